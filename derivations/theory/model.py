"""The straight-line model and the quantities of its least-squares fit."""

from dataclasses import dataclass
from functools import cache, cached_property

from sympy import pi

from derivations.kernel import express
from derivations.terms import (
    Column,
    Derivative,
    Exp,
    Law,
    Log,
    Model,
    Named,
    Root,
    Term,
    Times,
    Variable,
    as_term,
    at,
    column,
    data,
    i,
    j,
    n,
    substitute,
    total,
)
from derivations.theory.sample import centred_sum, mean, size, weighted

x, y, w = data("x"), data("y"), data("w")
alpha, beta, sigma = Variable(r"\alpha"), Variable(r"\beta"), Variable(r"\sigma")
x0, y0 = Variable("x_0"), Variable("Y_0")


def normal_density(value: Term, centre: Term, variance: Term) -> Term:
    return 1 / Root(Times(2, pi, variance)) * Exp(-((value - centre) ** 2 / (2 * variance)))


@dataclass(frozen=True)
class Regression:
    """Y_i = alpha + beta x_i + U_i, where Var(U_i) is sigma^2, or sigma^2 / w_i with weights.

    With no intercept alpha is 0, and sums of squares are taken about 0, as in R.
    """

    has_intercept: bool = True
    weights: Column | None = None
    x: Column = x
    y: Column = y

    def total(self, term: Term) -> Term:
        return total(weighted(term, self.weights))

    def line(self, point: Term, intercept: Term = alpha, slope: Term = beta) -> Term:
        return intercept + slope * point if self.has_intercept else slope * point

    @property
    def coefficients(self) -> tuple[Term, ...]:
        return (alpha, beta) if self.has_intercept else (beta,)

    @cached_property
    def error_variance(self) -> Term:
        return sigma**2 / self.weights[i] if self.weights else sigma**2

    @cached_property
    def model(self) -> Model:
        """Independent errors of mean 0. Y_0 is a new response at x_0, with weight 1."""
        laws = Law(y[i], self.line(x[i]), self.error_variance), Law(y0, self.line(x0), sigma**2)
        positive = (sigma, self.weights[i]) if self.weights else (sigma,)
        return Model(laws, assumptions=tuple(term > 0 for term in positive))

    def _gap(self, intercept: Term, slope: Term) -> Term:
        above = self.y[i] - intercept if self.has_intercept else self.y[i]
        return above - slope * self.x[i]

    @cached_property
    def errors(self) -> Column:
        return column("U", self._gap(alpha, beta))

    @cached_property
    def sum_of_squares(self) -> Term:
        """S(alpha, beta). Use `substitute` for its value at another point."""
        label = "S(#1, #2)" if self.has_intercept else "S(#1)"
        return Named(label, self.total(self._gap(alpha, beta) ** 2), *self.coefficients)

    @cached_property
    def log_likelihood(self) -> Term:
        label = r"\ell(#1, #2)" if self.has_intercept else r"\ell(#1)"
        density = normal_density(self.y[i], self.line(self.x[i]), self.error_variance)
        return Named(label, total(Log(density)), *self.coefficients)

    # The sums that summarise the data.

    @cached_property
    def size(self) -> Term:
        return size(self.weights)

    @cached_property
    def x_mean(self) -> Term:
        return mean(self.x, self.weights)

    @cached_property
    def y_mean(self) -> Term:
        return mean(self.y, self.weights)

    def _moment(self, u: Column, v: Column) -> Term:
        if self.has_intercept:
            return centred_sum(u, v, self.weights)
        return self.total(u[i] ** 2 if u == v else u[i] * v[i])

    @cached_property
    def sxx(self) -> Term:
        return self._moment(self.x, self.x)

    @cached_property
    def sxy(self) -> Term:
        return self._moment(self.x, self.y)

    @cached_property
    def syy(self) -> Term:
        return self._moment(self.y, self.y)

    @cached_property
    def summaries(self) -> tuple[Term, ...]:
        centre = (self.size, self.x_mean, self.y_mean) if self.has_intercept else ()
        return *centre, self.sxx, self.sxy, self.syy

    # The fit.

    def _solution(self, coefficient: Term) -> Term:
        """The equations are solved once for each kind of fit, and the sums then exchanged."""
        plain = Regression(self.has_intercept, w if self.weights else None)
        exchange = dict(zip(plain.summaries, self.summaries, strict=True))
        return solve_normal_equations(plain)[coefficient].xreplace(exchange)

    @cached_property
    def slope(self) -> Term:
        return Named(r"\hat{\beta}", self._solution(beta))

    @cached_property
    def intercept(self) -> Term:
        value = substitute(self._solution(alpha), {beta: self.slope}) if self.has_intercept else 0
        return Named(r"\hat{\alpha}", value)

    def at_fit(self, term: Term) -> Term:
        """A term with the estimates in place of the coefficients."""
        return substitute(term, {alpha: self.intercept, beta: self.slope})

    def prediction(self, point: Term) -> Term:
        return self.line(point, self.intercept, self.slope)

    @cached_property
    def fitted(self) -> Column:
        return column(rf"\hat{{{self.y.label}}}", self.prediction(self.x[i]))

    @cached_property
    def residuals(self) -> Column:
        return column("e", self.y[i] - self.fitted[i])

    def spread(self, first: Term, second: Term) -> Term:
        """The covariance of the predictions at two points, in units of sigma^2."""
        if self.has_intercept:
            first, second = first - self.x_mean, second - self.x_mean
        product = first**2 if first == second else first * second
        return 1 / self.size + product / self.sxx if self.has_intercept else product / self.sxx

    def hat(self, row: Term = i, other: Term = j) -> Term:
        """The hat matrix: the weight of one row's response in another row's fitted value."""
        value = self.spread(self.x[row], self.x[other])
        return Named(
            "h_{#1 #2}", self.weights[other] * value if self.weights else value, row, other
        )

    # How well it fits.

    def _about_centre(self, values: Column) -> Term:
        return self.total((values[i] - self.y_mean if self.has_intercept else values[i]) ** 2)

    @cached_property
    def sst(self) -> Term:
        return Named("SST", self._about_centre(self.y))

    @cached_property
    def ssr(self) -> Term:
        return Named("SSR", self._about_centre(self.fitted))

    @cached_property
    def sse(self) -> Term:
        return Named("SSE", self.total(self.residuals[i] ** 2))

    @cached_property
    def residual_df(self) -> Term:
        return n - len(self.coefficients)

    @cached_property
    def total_df(self) -> Term:
        return n - 1 if self.has_intercept else n

    @cached_property
    def variance_estimate(self) -> Term:
        return Named(r"\hat{\sigma}^2", self.sse / self.residual_df)

    @cached_property
    def sigma_estimate(self) -> Term:
        return Named(r"\hat{\sigma}", Root(self.variance_estimate))

    @cached_property
    def rmse(self) -> Term:
        return Named("RMSE", Root(self.sse / self.size))

    @cached_property
    def r_squared(self) -> Term:
        return Named("R^2", 1 - self.sse / self.sst)

    @cached_property
    def adj_r_squared(self) -> Term:
        return Named("adjR^2", 1 - self.variance_estimate / (self.sst / self.total_df))

    @cached_property
    def slope_se(self) -> Term:
        return Named(r"se(\hat{\beta})", self.sigma_estimate / Root(self.sxx))

    @cached_property
    def intercept_se(self) -> Term:
        value = self.sigma_estimate * Root(1 / self.size + self.x_mean**2 / self.sxx)
        return Named(r"se(\hat{\alpha})", value if self.has_intercept else 0)


@cache
def solve_normal_equations(fit: Regression) -> dict[Term, Term]:
    """Set each derivative of S to 0 in turn: alpha comes out in terms of beta, and then beta."""
    solved: dict[Term, Term] = {}
    for unknown in fit.coefficients:
        equation = at(Derivative(fit.sum_of_squares, unknown), solved)
        # The equation is linear, f(t) = f(0) + t f', so its root is -f(0) / f'.
        root = -(at(equation, {unknown: as_term(0)}) / Derivative(equation, unknown))
        solved[unknown] = express(root, fit.summaries, fit.model)
    return solved


simple = Regression()
through_origin = Regression(has_intercept=False)
weighted_fit = Regression(weights=w)
