"""Sums of squares and R squared.

The spread of the responses about their mean is partly explained by the line, and partly not.
"""

from derivations.terms import Plus, Root, equal, i, n
from derivations.theory.model import Regression, simple, x, y
from derivations.theory.sample import centred_sum, correlation, standard_deviation
from derivations.theory.theorem import Route, slip, theorem, via

sst, ssr, sse = simple.sst, simple.ssr, simple.sse
r_squared, adjusted, y_hat = simple.r_squared, simple.adj_r_squared, simple.fitted


def decomposition(fit: Regression) -> Route:
    e, fitted = fit.residuals[i], fit.fitted[i]
    explained = fitted - fit.y_mean if fit.has_intercept else fitted
    return via(
        equal(fit.sst, fit.ssr + fit.sse),
        (
            fit.total((Plus(explained, y[i] - fitted)) ** 2),
            "adding and subtracting the fitted value",
        ),
        fit.total(Plus(explained, e) ** 2),
        fit.total(explained**2) + 2 * fit.total(explained * e) + fit.total(e**2),
        fit.ssr + 2 * fit.total(explained * e) + fit.sse,
    )


sst_decomposition = theorem(
    "The total sum of squares splits in two",
    decomposition(simple),
    idea="Add and subtract the fitted value. The cross term vanishes by the normal equations.",
)
ssr_from_slope = theorem("SSR from the slope", equal(ssr, simple.slope**2 * simple.sxx))
ssr_from_sums = theorem(
    "SSR from centred sums",
    equal(ssr, simple.sxy**2 / simple.sxx),
    equal(ssr, simple.slope * simple.sxy),
)
fitted_centred_sums = theorem(
    "The centred sums of the fitted values",
    equal(centred_sum(y_hat, y_hat), ssr),
    equal(centred_sum(y, y_hat), ssr),
)
sse_from_sums = theorem(
    "SSE from centred sums", equal(sse, simple.syy - simple.sxy**2 / simple.sxx)
)
rmse_and_sigma = theorem(
    "RMSE against the residual standard error",
    equal(simple.rmse, simple.sigma_estimate * Root((n - 2) / n)),
    simple.rmse <= simple.sigma_estimate,
)
r_squared_explained = theorem("R squared is the share explained", equal(r_squared, ssr / sst))
r_squared_variances = theorem(
    "R squared as a ratio of variances",
    equal(r_squared, standard_deviation(y_hat) ** 2 / standard_deviation(y) ** 2),
    equal(r_squared, 1 - simple.rmse**2 / (sst / n)),
)
r_squared_correlation = theorem(
    "R squared is the squared correlation of x and y",
    via(equal(r_squared, correlation(x, y) ** 2), simple.sxy**2 / (simple.sxx * simple.syy)),
)
r_squared_fitted_correlation = theorem(
    "R squared is the squared correlation of y and its fit",
    equal(r_squared, correlation(y, y_hat) ** 2),
)
slip_r_squared_unsquared = slip(
    "A slip: R squared without the square",
    equal(r_squared, correlation(y, y_hat)),
    idea="The square is easily lost. The two agree only when the fit is perfect.",
)
r_squared_range = theorem(
    "R squared lies between 0 and 1", via(r_squared >= 0, ssr / sst), via(r_squared <= 1, sse / sst)
)
adjusted_r_squared = theorem(
    "Adjusted R squared from R squared", equal(adjusted, 1 - (1 - r_squared) * ((n - 1) / (n - 2)))
)
adjusted_r_squared_range = theorem(
    "The range of adjusted R squared",
    adjusted >= -(1 / (n - 2)),
    adjusted <= r_squared,
    adjusted <= 1,
)
slip_adjusted_r_squared_nonnegative = slip(
    "A slip: adjusted R squared is never negative",
    adjusted >= 0,
    idea="It is negative whenever the line explains too little to pay for its slope.",
)
