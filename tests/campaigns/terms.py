"""Random terms over the whole language, and random models."""

from dataclasses import dataclass, replace
from random import Random

from sympy import Rational, pi

from derivations.terms import (
    Absolute,
    Covariance,
    Datum,
    Delta,
    Derivative,
    Exp,
    Expectation,
    Law,
    Log,
    Model,
    Named,
    Negative,
    Plus,
    Power,
    Product,
    Quotient,
    Relation,
    Root,
    Times,
    Total,
    Variable,
    Variance,
    as_term,
    at,
    equal,
    i,
    j,
    k,
    n,
    total,
    unequal,
)
from derivations.theory.model import beta, sigma, simple, through_origin, w, weighted_fit, x, y

a, b, X, Y = map(Variable, "abXY")
SIGNS = ("=", "!=", "<", "<=", ">", ">=")
NUMBERS = [*map(Rational, (0, 1, 1, 2, 2, 3, -1, -2)), Rational(1, 2), pi]
EXPONENTS = [*map(Rational, (2, 2, 2, 2, 3, 4, 0, -1, -2)), Rational(1, 2), Rational(1, 3), n, a]

MODELS = [
    simple.model,
    simple.model,
    simple.model.with_normal_errors(),
    through_origin.model,
    weighted_fit.model,
    Model(),
    Model(least_n=1),
    Model(dependent=(X, Y)),
    Model(dependent=(X, y[i]), least_n=2),
    Model(laws=(Law(X), Law(Y, normal=True), Law(y[i]))),
    Model(laws=(Law(y[i], identical=True), Law(X, a, b**2)), dependent=(Y,), least_n=2),
    Model(laws=(Law(y[i], a, sigma**2, identical=True),), least_n=1),
    Model(laws=(Law(y[i], beta * x[i], x[i], normal=True),)),
]
ASSUMPTIONS = [
    *(a > 0, a < 0, a >= 0, a <= b, a > 1, a < 1, b > 0, a * b > 0, unequal(a, b), beta < 0),
    *(equal(a, 0), equal(a, b), equal(a**2, 4), equal(a * b, 0), equal(beta, 0), equal(sigma, 2)),
    *(x[i] > 0, x[i] >= 0, x[i] < 0, x[i] <= a, y[i] > 0, w[i] > 0, x[1] > 0, X > 0),
    *(equal(x[1], 0), equal(x[n], a), equal(x[i], i), equal(x[i] ** 2, x[i]), equal(w[i], 1)),
    *(equal(y[i], a + b * x[i]), equal(w[i] * x[i], 1), equal(x[i], x[j]), x[i] >= x[1]),
    *(equal(simple.x_mean, 0), equal(simple.y_mean, 0), equal(simple.sxx, 1), simple.sxy > 0),
    *(equal(simple.sxy, 0), equal(simple.sse, 0), equal(beta, simple.slope), equal(a, simple.sxx)),
    *(equal(total(w[i]), 1), equal(total(w[i] * x[i]), 0), total(x[i]) > 0),
    *(equal(n, 3), equal(n, 4), equal(n, a), n > 4, n < 5, n < 3, unequal(n, 3)),
    *(unequal(i, j), equal(i, j), i < j, i < n, i > 1, equal(i, 1), unequal(j, k), i <= j),
    *(equal(Covariance(X, Y), 0), equal(Expectation(X), 0), equal(Expectation(X), a)),
    *(equal(Variance(X), 1), equal(Expectation(y[i]), a), equal(Variance(y[i]), b)),
]
# Quantities whose signs bear on each other.
THEMES = [
    [a, b, a * b, a**2, sigma, n, n - 3],
    [x[i], x[j], x[1], x[n], x[i] ** 2, simple.x_mean, simple.sxx, w[i], w[i] * x[i], a],
    [i, j, n, Delta(i, j), Delta(i, 1), Delta(j, n), Total(1, k, i, j), Total(x[k] ** 2, k, 2, i)],
    [simple.sxx, simple.sxy, simple.syy, simple.sse, simple.slope, simple.hat(), simple.r_squared],
    [total(w[i]), total(w[i] * x[i]), total(w[i] * x[i] ** 2), total(abs(x[i])), w[i], n],
    [Expectation(X), Expectation(X**2), Variance(X), Covariance(X, Y), Variance(Y), X, a, b],
    [*(Expectation(simple.errors[r] ** p) for r in (i, 1) for p in (2, 3, 4)), sigma, x[i]],
]


def random_model(random: Random) -> Model:
    """Its assumptions may contradict each other."""
    count = random.choice((0, 0, 0, 1, 1, 2, 3))
    return random.choice(MODELS).assuming(*random.sample(ASSUMPTIONS, count))


@dataclass(frozen=True)
class Maker:
    """Makes terms in the given indices. `wild` is the chance of an unusual choice at each turn."""

    random: Random
    wild: float
    indices: tuple = ()
    fixed: bool = False

    def pick(self, usual, unusual=()):
        return self.random.choice(
            unusual if unusual and self.random.random() < self.wild else usual
        )

    def binding(self, index):
        return replace(self, indices=(*self.indices, index, index))

    def without(self, *indices):
        return replace(self, indices=tuple(each for each in self.indices if each not in indices))

    def position(self):
        if not self.indices:
            return as_term(self.pick((1, 2, n), (3, 4, n - 1, 0, n + 1)))
        index = self.pick(self.indices)
        return as_term(self.pick([index], (1, 2, n, 1, 2, n, index + 1, n + 1 - index)))

    def limits(self):
        near = [end for index in self.indices for end in (index, index + 1, index - 1)]
        lower = self.pick([1], (0, 1, 2, 2, 3, 5, n, *near))
        return as_term(lower), as_term(self.pick([n], (n, n, n - 1, n - 1, n + 1, 0, 2, 3, *near)))

    def leaf(self):
        usual = [a, b, n, simple.x_mean, simple.sxx]
        unusual = [sigma, beta, Delta(self.position(), self.position()), *self.indices]
        rows = [Datum(name, self.position()) for name in ("xxw" if self.fixed else "xxwyyy")]
        if not self.fixed:
            usual += [X, Y, simple.y_mean]
            unusual += [simple.slope, simple.sse, simple.residuals[self.position()]]
            rows.append(simple.errors[self.position()])
        return self.pick(usual + rows * 2 if self.indices else usual, unusual + rows)

    def term(self, depth=None):
        """Never a bare number, so that Python's operators on it build nodes."""
        depth = self.pick((0, 0, 1, 1, 2), (1, 2, 3)) if depth is None else depth
        if depth <= 0:
            return self.leaf()

        def part():
            return self.pick(NUMBERS) if self.random.random() < 0.2 else self.term(depth - 1)

        def repeated(kind):
            index = self.pick((i, j), (i, j, k))
            return kind(self.binding(index).term(depth - 1), index, *self.limits())

        usual = [
            lambda: Plus(part(), part()),
            lambda: Plus(part(), Negative(part())),
            lambda: Times(part(), part()),
            lambda: Power(part(), self.pick([2], EXPONENTS)),
            lambda: repeated(Total),
        ]
        unusual = [
            lambda: Quotient(part(), part()),
            lambda: self.pick((Root, Absolute, Log, Exp))(part()),
            lambda: self.pick((Root, Log))(Power(part(), 2)),
            lambda: self.pick((Expectation, Variance))(part()),
            lambda: Covariance(part(), part()),
            lambda: repeated(Product),
            lambda: Derivative(part(), self.variable()),
            lambda: at(part(), {self.variable(): part()}),
            lambda: Named("T", part()),
        ]
        return self.pick(usual, unusual)()

    def variable(self):
        rows = [Datum(name, self.position()) for name in "xy"]
        return self.pick((a, a, b), (beta, sigma, sigma**2, *rows))

    def relation(self):
        return Relation(self.term(), self.pick(SIGNS), self.pick((self.term(), as_term(0))))
