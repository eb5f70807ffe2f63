"""Unequal variances and weighted least squares.

When the variances differ, the ordinary slope has another variance. If they are known up to a
factor, each row is weighted by the inverse of its own, and the earlier proofs carry over.
"""

from derivations.terms import ArgMin, Law, Model, Point, data, equal, i, n, total
from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.decomposition import decomposition
from derivations.theory.minimum import distance_between_lines, pythagoras
from derivations.theory.model import alpha, beta, sigma, simple, x, y
from derivations.theory.model import weighted_fit as fit
from derivations.theory.theorem import Derived, theorem, via

sigma_i, e = data(r"\sigma")[i], fit.residuals
dx, dy = x[i] - fit.x_mean, y[i] - fit.y_mean
unequal_variances = Model((Law(y[i], simple.line(x[i]), sigma_i**2),), assumptions=(sigma_i > 0,))

heteroskedastic_slope_variance = theorem(
    "Variance of the ordinary slope under unequal variances",
    equal(Var(simple.slope), total((x[i] - simple.x_mean) ** 2 * sigma_i**2) / simple.sxx**2),
    model=unequal_variances,
)
weighted_deviations = theorem(
    "Weighted deviations add up to zero", equal(fit.total(dx), 0), equal(fit.total(dy), 0), fit=fit
)
weighted_one_sided = theorem(
    "Weighted sums with one factor centred",
    via(
        equal(fit.sxx, fit.total(dx * x[i])),
        fit.total(dx**2),
        (fit.total(dx * x[i] - fit.x_mean * dx), "multiplying out one factor"),
    ),
    equal(fit.sxy, fit.total(dx * y[i])),
    equal(fit.sxy, fit.total(x[i] * dy)),
    fit=fit,
)
weighted_raw_sums = theorem(
    "Weighted centred sums from raw sums",
    equal(fit.sxx, fit.total(x[i] ** 2) - fit.size * fit.x_mean**2),
    equal(fit.sxy, fit.total(x[i] * y[i]) - fit.size * fit.x_mean * fit.y_mean),
    equal(fit.syy, fit.total(y[i] ** 2) - fit.size * fit.y_mean**2),
    fit=fit,
)
weighted_fitted_centred = theorem(
    "The weighted fit about the mean", equal(fit.fitted[i] - fit.y_mean, fit.slope * dx), fit=fit
)
weighted_normal_equations = theorem(
    "The weighted normal equations",
    equal(fit.total(e[i]), 0),
    equal(fit.total(x[i] * e[i]), 0),
    equal(fit.total(fit.fitted[i] * e[i]), 0),
    fit=fit,
)
weighted_excess = theorem(
    "What any other line loses, with weights",
    equal(fit.at_fit(fit.sum_of_squares), fit.sse),
    pythagoras(fit),
    distance_between_lines(fit),
    fit=fit,
)
weighted_minimum = theorem(
    "The weighted estimates are the unique minimum",
    equal(Point(fit.intercept, fit.slope), ArgMin(fit.sum_of_squares, alpha, beta)),
    fit=fit,
)
weighted_decomposition = theorem(
    "Weighted sums of squares split in two", decomposition(fit), fit=fit
)
weighted_ssr = theorem(
    "The weighted SSR from the slope", equal(fit.ssr, fit.slope**2 * fit.sxx), fit=fit
)
weighted_mean_response = theorem(
    "Mean and variance of the weighted mean",
    equal(E(fit.y_mean), fit.line(fit.x_mean)),
    Derived(Var(fit.y_mean)),
    fit=fit,
)
weighted_unbiased = theorem(
    "The weighted estimates are unbiased",
    Derived(E(fit.slope)),
    Derived(E(fit.intercept)),
    fit=fit,
)
weighted_slope_variance = theorem(
    "Variance of the weighted slope", Derived(Var(fit.slope)), fit=fit
)
weighted_mean_slope_covariance = theorem(
    "The weighted mean and slope are uncorrelated", Derived(Cov(fit.y_mean, fit.slope)), fit=fit
)
weighted_intercept_variance = theorem(
    "Variance of the weighted intercept",
    equal(Var(fit.intercept), sigma**2 * (1 / fit.size + fit.x_mean**2 / fit.sxx)),
    fit=fit,
)
weighted_expected_sums = theorem(
    "The expected weighted SSR and SST",
    equal(E(fit.ssr), sigma**2 + beta**2 * fit.sxx),
    equal(E(fit.sst), (n - 1) * sigma**2 + beta**2 * fit.sxx),
    fit=fit,
)
weighted_expected_sse = theorem("The expected weighted SSE", Derived(E(fit.sse)), fit=fit)
