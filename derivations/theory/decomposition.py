"""Sums of squares and R squared."""

from derivations.terms import Root, equal, n
from derivations.theory.model import simple, x, y
from derivations.theory.sample import correlation, standard_deviation
from derivations.theory.theorem import slip, theorem

sst, ssr, sse = simple.sst, simple.ssr, simple.sse
r_squared, adjusted, y_hat = simple.r_squared, simple.adj_r_squared, simple.fitted

sst_decomposition = theorem("The total sum of squares splits in two", equal(sst, ssr + sse))
ssr_from_slope = theorem("SSR from the slope", equal(ssr, simple.slope**2 * simple.sxx))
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
    "R squared is the squared correlation of x and y", equal(r_squared, correlation(x, y) ** 2)
)
r_squared_fitted_correlation = theorem(
    "R squared is the squared correlation of y and its fit",
    equal(r_squared, correlation(y, y_hat) ** 2),
)
slip_r_squared_unsquared = slip(
    "R squared is not the correlation itself", equal(r_squared, correlation(y, y_hat))
)
r_squared_range = theorem("R squared lies between 0 and 1", r_squared >= 0, r_squared <= 1)
adjusted_r_squared = theorem(
    "Adjusted R squared from R squared", equal(adjusted, 1 - (1 - r_squared) * ((n - 1) / (n - 2)))
)
adjusted_r_squared_range = theorem(
    "The range of adjusted R squared",
    adjusted >= -(1 / (n - 2)),
    adjusted <= r_squared,
    adjusted <= 1,
)
slip_adjusted_r_squared_nonnegative = slip("Adjusted R squared can be negative", adjusted >= 0)
