"""Means and variances of the estimators.

Now the responses are random, and the estimates with them. The x values stay fixed. Nothing here
needs the errors to be normal.
"""

from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Root, data, equal, i, n, total
from derivations.terms import Variance as Var
from derivations.theory.model import alpha, beta, sigma, simple, x, y
from derivations.theory.sample import standard_deviation
from derivations.theory.theorem import Derived, theorem, via

slope, intercept = simple.slope, simple.intercept
x_bar, y_bar, sxx = simple.x_mean, simple.y_mean, simple.sxx
sigma_hat, c, U = simple.sigma_estimate, data("c"), simple.errors
linear_unbiased = simple.model.assuming(equal(total(c[i]), 0), equal(total(c[i] * x[i]), 1))
distance = total((c[i] - (x[i] - x_bar) / sxx) ** 2)

error_moments = theorem(
    "Mean and variance of an error", equal(E(U[i]), 0), equal(Var(U[i]), sigma**2)
)
error_mean_square = theorem("The mean square of an error", equal(E(U[i] ** 2), sigma**2))
slope_error = theorem(
    "The slope in terms of the errors",
    equal(slope, beta + total((x[i] - x_bar) * U[i]) / sxx),
)
slope_unbiased = theorem("The slope is unbiased", equal(E(slope), beta))
expected_mean_response = theorem("The expected mean response", equal(E(y_bar), simple.line(x_bar)))
intercept_unbiased = theorem("The intercept is unbiased", equal(E(intercept), alpha))
slope_variance = theorem("Variance of the slope", Derived(Var(slope)))
mean_response_variance = theorem("Variance of the mean response", Derived(Var(y_bar)))
mean_slope_covariance = theorem(
    "The mean response and the slope are uncorrelated", Derived(Cov(y_bar, slope))
)
response_covariances = theorem(
    "Covariances of one response with the mean and the slope",
    Derived(Cov(y[i], y_bar)),
    equal(Cov(y[i], slope), sigma**2 * (x[i] - x_bar) / sxx),
)
intercept_variance = theorem(
    "Variance of the intercept", equal(Var(intercept), sigma**2 * (1 / n + x_bar**2 / sxx))
)
intercept_slope_covariance = theorem(
    "Covariance of the intercept and the slope", Derived(Cov(intercept, slope))
)
unbiased_weights = theorem(
    "The distance from the least-squares weights",
    equal(distance, total(c[i] ** 2) - 1 / sxx),
    model=linear_unbiased,
    idea="The two assumptions are what makes a weighted sum of the responses unbiased for the "
    "slope. Compare its weights with those of least squares.",
)
gauss_markov = theorem(
    "The Gauss-Markov theorem for the slope",
    via(
        Var(total(c[i] * y[i])) >= Var(slope),
        sigma**2 * (total(c[i] ** 2) - 1 / sxx),
        sigma**2 * distance,
    ),
    model=linear_unbiased,
    idea="No linear unbiased estimator of the slope varies less than least squares does.",
)
expected_ssr = theorem("The expected SSR", equal(E(simple.ssr), sigma**2 + beta**2 * sxx))
expected_sst = theorem("The expected SST", equal(E(simple.sst), (n - 1) * sigma**2 + beta**2 * sxx))
expected_sse = theorem("The expected SSE", equal(E(simple.sse), (n - 2) * sigma**2))
sigma_squared_unbiased = theorem(
    "Dividing SSE by n - 2 gives an unbiased variance", Derived(E(simple.variance_estimate))
)
sample_variance_bias = theorem(
    "The plain sample variance is too large",
    equal(E(standard_deviation(y) ** 2), sigma**2 + beta**2 * sxx / (n - 1)),
)
slope_standard_error = theorem(
    "The slope's standard error estimates its standard deviation",
    equal(simple.slope_se, sigma_hat / sigma * Root(Var(slope))),
)
intercept_standard_error = theorem(
    "The intercept's standard error estimates its standard deviation",
    equal(simple.intercept_se, sigma_hat / sigma * Root(Var(intercept))),
)
