"""The one best point of a quadratic."""

from derivations.terms import ArgMax, ArgMin, Exp, Point, equal, i, total
from derivations.terms import Expectation as E
from derivations.theory.model import alpha, beta, y
from tests.derivations.kernel.cases import (
    S,
    X,
    a,
    b,
    c,
    cases,
    ell,
    holds,
    intercept,
    is_proved,
    joint,
    same,
    slope,
    usual,
    y_bar,
)


@cases(
    holds(
        equal(ArgMin(a**2 + b**2 + c**2, a, b, c), Point(0, 0, 0)),
        equal(ArgMin(a**2 + (b**2 - 1) ** 2 + b, a, b), Point(0, 0)),
    ),
    same(ArgMin((a - 1 / b) ** 2, a), 1 / b, b),
    same(ArgMin(total((y[i] - a) ** 2), a), y_bar, y[1], 0),
    same(ArgMax(-((a - b) ** 2), a), b, -b),
    same(ArgMin(E((X - a) ** 2), a), E(X), 0, model=joint),
    same(
        ArgMin(S, alpha, beta),
        Point(intercept, slope),
        Point(slope, intercept),
        Point(y_bar, slope),
        model=usual,
    ),
    same(
        ArgMin(S, beta, alpha),
        Point(slope, intercept),
        Point(intercept, slope),
        model=usual.assuming(equal(beta, 0)),
    ),
    same(ArgMax(Exp(ell), alpha, beta), Point(intercept, slope), Point(intercept, 0), model=usual),
    holds(
        equal(ArgMax(ell, alpha, beta), ArgMin(S, alpha, beta)),
        equal(ArgMax(S, alpha, beta), Point(intercept, slope)),
        equal(ArgMin(a**3, a), 0),
        equal(ArgMin(a**2 - b**2, a, b), Point(0, 0)),
        equal(ArgMin(c * a**2, a), 0),
        model=usual,
    ),
    same(ArgMin(a**2 + 1, a), 0, 1),
    same(ArgMin(Exp(b) * (a - 1) ** 2 - 1, a), 1, 0),
)
def test_optima(claim, model, true):
    assert is_proved(claim, model) == true
