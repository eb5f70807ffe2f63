"""The lecture's formulas in the order that a student would work them out."""

from collections.abc import Iterator
from dataclasses import dataclass

from derivations.terms import Root, Term, i, n
from derivations.theory.inference import formulas
from derivations.theory.model import Regression, x, y
from derivations.theory.sample import correlation, standard_deviation

_RAW_SUMS = ["sxx_raw_sums", "sxy_raw_sums"]
_ORIGIN = "one_pass_through_origin"


@dataclass(frozen=True)
class Step:
    """`quantity` equals `formula`, which holds only sums and earlier quantities.

    `theorem` is its name in the catalogue. With none, the formula is the quantity's definition.
    """

    title: str
    quantity: Term
    formula: Term
    theorem: str | None = None


def raw_sums(fit: Regression) -> list[Term]:
    """Of x, y, x squared, x y and y squared."""
    return [*map(fit.total, (x[i], y[i], x[i] ** 2, x[i] * y[i], y[i] ** 2))]


def _defined(title: str, quantity: Term, theorem: str | None = None) -> Step:
    return Step(title, quantity, quantity.definition, theorem)


def _centred(fit: Regression) -> Iterator[Step]:
    sum_x, sum_y, sum_xx, sum_xy, sum_yy = raw_sums(fit)
    size, x_mean, y_mean = fit.size, fit.x_mean, fit.y_mean
    square, product = ["weighted_shifted_sums"] * 2 if fit.weights else _RAW_SUMS
    yield Step("Mean of x", x_mean, sum_x / size)
    yield Step("Mean of y", y_mean, sum_y / size)
    yield Step("Centred sum of squares of x", fit.sxx, sum_xx - size * x_mean**2, square)
    yield Step("Centred sum of products", fit.sxy, sum_xy - size * x_mean * y_mean, product)
    yield Step("Centred sum of squares of y", fit.syy, sum_yy - size * y_mean**2, square)


def _other_routes(fit: Regression) -> Iterator[Step]:
    """The ordinary slope, two more ways."""
    sum_x, sum_y, sum_xx, sum_xy, _ = raw_sums(fit)
    raw = (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x**2)
    r, s_x, s_y = correlation(x, y), standard_deviation(x), standard_deviation(y)
    yield Step("Slope, from the raw sums", fit.slope, raw, "slope_raw_sums")
    yield _defined("Standard deviation of x", s_x)
    yield _defined("Standard deviation of y", s_y)
    yield _defined("Correlation", r)
    yield Step("Slope, from the correlation", fit.slope, r * s_y / s_x, "slope_from_correlation")


def steps(fit: Regression) -> Iterator[Step]:
    ordinary = fit.has_intercept and not fit.weights

    def cite(plain: str, weighted: str, origin: str | None = None) -> str | None:
        if fit.has_intercept:
            return plain if ordinary else weighted
        return None if fit.weights and origin != _ORIGIN else origin

    one_pass = "weighted_one_pass_statistics", _ORIGIN
    if fit.has_intercept:
        yield from _centred(fit)
    yield _defined("Slope", fit.slope, cite("unique_minimum", "weighted_minimum", "origin_slope"))
    if ordinary:
        yield from _other_routes(fit)
    if fit.has_intercept:
        yield _defined("Intercept", fit.intercept, cite("unique_minimum", "weighted_minimum"))
    yield Step("Total sum of squares", fit.sst, fit.syy)
    if ordinary:
        yield Step("Regression sum of squares", fit.ssr, fit.slope**2 * fit.sxx, "ssr_from_slope")
    else:
        yield Step("Regression sum of squares", fit.ssr, fit.slope * fit.sxy, cite("", *one_pass))
    split = cite("sst_decomposition", "weighted_decomposition", _ORIGIN)
    yield Step("Sum of squared residuals", fit.sse, fit.sst - fit.ssr, split)
    unbiased = cite("sigma_squared_unbiased", "weighted_expected_sse", "origin_expected_sse")
    yield _defined("Variance of the errors", fit.variance_estimate, unbiased)
    yield Step("Residual standard error", fit.sigma_estimate, Root(fit.variance_estimate))
    yield _defined("Root mean squared error", fit.rmse)
    variance = cite("slope_standard_error", "weighted_slope_variance", "origin_slope_variance")
    yield _defined("Standard error of the slope", fit.slope_se, variance)
    if fit.has_intercept:
        variance = cite("intercept_standard_error", "weighted_intercept_variance")
        yield _defined("Standard error of the intercept", fit.intercept_se, variance)
    yield _defined("Coefficient of determination", fit.r_squared)
    explained = cite("r_squared_explained", *one_pass)
    yield Step("The same, as the share explained", fit.r_squared, fit.ssr / fit.sst, explained)
    if ordinary:
        squared = correlation(x, y) ** 2
        yield Step(
            "The same, from the correlation", fit.r_squared, squared, "r_squared_correlation"
        )
    yield _defined("Adjusted for the degrees of freedom", fit.adj_r_squared)
    inference = formulas(fit)
    yield _defined("t statistic of the slope", inference["slope_t"])
    yield _defined("F statistic", inference["f"])
    if ordinary:
        yield _defined("Greatest log-likelihood", inference["log_likelihood"], "log_likelihood")
