"""Regression through the origin.

With no intercept there is one normal equation, and sums of squares are taken about zero.
"""

from derivations.terms import ArgMin, equal, i, total
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.decomposition import decomposition
from derivations.theory.minimum import pythagoras
from derivations.theory.model import beta, x
from derivations.theory.model import through_origin as fit
from derivations.theory.theorem import Derived, slip, theorem

e = fit.residuals

origin_normal_equation = theorem(
    "The normal equation through the origin",
    equal(total(x[i] * e[i]), 0),
    equal(total(fit.fitted[i] * e[i]), 0),
    fit=fit,
)
slip_origin_residual_sum = slip(
    "A slip: the residuals still add up to zero", equal(total(e[i]), 0), fit=fit
)
origin_excess = theorem(
    "What any other line through the origin loses",
    equal(fit.at_fit(fit.sum_of_squares), fit.sse),
    pythagoras(fit),
    equal(total((fit.fitted[i] - beta * x[i]) ** 2), (fit.slope - beta) ** 2 * fit.sxx),
    fit=fit,
)
origin_slope = theorem(
    "The least-squares slope through the origin",
    equal(ArgMin(fit.sum_of_squares, beta), fit.slope),
    fit=fit,
)
origin_decomposition = theorem(
    "Sums of squares about zero split in two", decomposition(fit), fit=fit
)
origin_slope_unbiased = theorem(
    "The slope through the origin is unbiased", Derived(E(fit.slope)), fit=fit
)
origin_slope_variance = theorem(
    "Variance of the slope through the origin", Derived(Var(fit.slope)), fit=fit
)
origin_expected_ssr = theorem("The expected SSR through the origin", Derived(E(fit.ssr)), fit=fit)
origin_expected_sse = theorem(
    "Through the origin, SSE has n - 1 degrees of freedom", Derived(E(fit.sse)), fit=fit
)
