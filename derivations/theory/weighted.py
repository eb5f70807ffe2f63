"""Unequal variances and weighted least squares."""

from derivations.terms import ArgMin, Law, Model, Point, data, equal, i, total
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.model import alpha, beta, sigma, simple, x, y
from derivations.theory.model import weighted_fit as fit
from derivations.theory.theorem import theorem

sigma_i, e = data(r"\sigma")[i], fit.residuals
unequal_variances = Model((Law(y[i], simple.line(x[i]), sigma_i**2),), assumptions=(sigma_i > 0,))

heteroskedastic_slope_variance = theorem(
    "Variance of the ordinary slope under unequal variances",
    equal(Var(simple.slope), total((x[i] - simple.x_mean) ** 2 * sigma_i**2) / simple.sxx**2),
    model=unequal_variances,
)
weighted_normal_equations = theorem(
    "The weighted normal equations",
    equal(fit.total(e[i]), 0),
    equal(fit.total(x[i] * e[i]), 0),
    fit=fit,
)
weighted_minimum = theorem(
    "The weighted estimates are the unique minimum",
    equal(Point(fit.intercept, fit.slope), ArgMin(fit.sum_of_squares, alpha, beta)),
    fit=fit,
)
weighted_decomposition = theorem(
    "Weighted sums of squares split in two", equal(fit.sst, fit.ssr + fit.sse), fit=fit
)
weighted_unbiased = theorem(
    "The weighted estimates are unbiased",
    fit.derived(E(fit.slope)),
    fit.derived(E(fit.intercept)),
    fit=fit,
)
weighted_slope_variance = theorem(
    "Variance of the weighted slope", fit.derived(Var(fit.slope)), fit=fit
)
weighted_intercept_variance = theorem(
    "Variance of the weighted intercept",
    equal(Var(fit.intercept), sigma**2 * (1 / fit.size + fit.x_mean**2 / fit.sxx)),
    fit=fit,
)
weighted_expected_sse = theorem("The expected weighted SSE", fit.derived(E(fit.sse)), fit=fit)
