"""What follows from an assumption, and not from a weaker one."""

from fractions import Fraction

import pytest

from derivations import kernel
from derivations.terms import Covariance as Cov
from derivations.terms import (
    Delta,
    Exp,
    Law,
    Model,
    Negative,
    Relation,
    Root,
    as_term,
    equal,
    i,
    j,
    k,
    n,
    total,
    unequal,
)
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.model import alpha, beta, w, x, y
from tests.derivations.kernel.cases import (
    U,
    X,
    Y,
    a,
    b,
    c,
    cases,
    given,
    holds,
    intercept,
    is_proved,
    joint,
    only_under,
    plain,
    same,
    slope,
    sxx,
    usual,
    x_bar,
    y_bar,
)

half = as_term(Fraction(1, 2))
positive = given(w[i] > 0, a > 0, b > 0)


@cases(
    only_under(
        equal(intercept, y_bar),
        usual.assuming(equal(x_bar, 0)),
        usual,
        usual.assuming(equal(x[1], 0)),
    ),
    only_under(
        equal(E(slope), 0), usual.assuming(equal(beta, 0)), usual, usual.assuming(equal(alpha, 0))
    ),
    only_under(
        equal(total(w[i] * x[i]), n * x_bar),
        given(equal(w[i], 1)),
        given(equal(w[1], 1)),
        given(equal(total(w[i]), n)),
    ),
    only_under(
        equal(Var(X + Y), Var(X) + Var(Y)),
        joint.assuming(equal(Cov(X, Y), 0)),
        joint.assuming(equal(E(X), 0)),
    ),
    only_under(equal(total(a), 12 * a), given(equal(n, 12)), given(n >= 12)),
    only_under(
        equal(a, 2),
        given(a > 0, equal(a**2, 4)),
        given(equal(a**2, 4)),
        given(a < 0, equal(a**2, 4)),
    ),
    only_under(equal(b, 0), given(unequal(a, 0), equal(a * b, 0)), given(equal(a * b, 0))),
    only_under(equal(a, c + 2), given(equal(a, b + 1), equal(b, c + 1)), given(equal(a, b + 1))),
    same(b, 1 / a, a, 1, model=given(a > 0, equal(a * b, 1))),
    same(a, half, 2, 1, model=given(a > 0, equal(4 * a**2, 1))),
    only_under(
        equal(a, Root(2)),
        given(a > 0, equal(a**2, 2)),
        given(a > 0, equal(a**2 + a, 2)),
        given(a > 0, equal(a**2 * b**2 + a**2, 2)),
    ),
    same(x[1] ** 3, x[1] ** 2 * x[1], x[1] * x[2] ** 3, x[2] * a, model=given(equal(x[i] ** 2, a))),
    same(x[1], x[1], x[2], a, model=given(equal(abs(x[i]), a))),
    only_under(b > 0, given(a > 0, equal(b, a)), given(a >= 0, equal(b, a))),
    only_under(a > 0, given(b > 0, equal(a, b)), given(b >= 0, equal(a, b))),
    same(x[j] + x[2], 2 * a, a, x[j], model=given(equal(x[i], a))),
    same(x[j], 2 * y[j], 2 * y[k], 2 * y[1], model=given(equal(x[i], 2 * y[i]))),
    only_under(
        equal(a, 3), Model((Law(X, a),)).assuming(equal(E(X), 3)), joint.assuming(equal(E(X), 3))
    ),
    same(w[j], sxx, 0, model=given(equal(w[i], sxx))),
    holds(a >= b, a >= 0, b >= 0, a > b, model=given(equal(a, b))),
    holds(a >= 0, a > 0, model=given(equal(sxx, a))),
    holds(a > 0, a > 1, model=given(equal(Exp(b), a))),
    holds(a + b > 0, a > 0, model=given(a + b > -5, a + c > 0, equal(b, c))),
    same(a, Root(b**4 + 1), b**4 + 1, model=given(a > 0, equal(a**2, b**4 + 1))),
    same(total(x[i]), n * (n + 1) / 2, n, model=given(equal(x[i], i))),
)
def test_equations(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    only_under(
        equal(Cov(U[i], U[j]), 0),
        usual.assuming(unequal(i, j)),
        usual,
        usual.assuming(unequal(i, k)),
        usual.assuming(i <= j),
    ),
    only_under(equal(x[i], x[j]), given(equal(i, j)), plain, given(i < j)),
    only_under(equal(Delta(i, j), 0), given(i < j), given(i >= j), given(unequal(i, 1))),
    only_under(
        equal(Delta(i, 1) + Delta(j, n), 0),
        given(i > 1, unequal(j, n)),
        given(i > 0, unequal(j, n)),
        given(i > 1, unequal(j, 3)),
    ),
    same(x[i] + x[k], x[j] + x[k], 2 * x[j], 2 * x[k], model=given(equal(i, j))),
    holds(x[i] ** 2 >= 0, x[i] >= 0, model=given(i > 0, i < n / 2)),
)
def test_restricted_indices(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    only_under(equal(abs(a), a), given(a >= 0), given(a <= 0), given(unequal(a, 0)), given(a > -1)),
    only_under(
        equal(total(abs(w[i])), total(w[i])), positive, given(w[1] > 0), given(total(w[i]) > 0)
    ),
    only_under(n > 4, given(n >= 5), given(n >= 4), given(n > 3), plain),
    only_under(a > 0, given(a > b, b >= 0), given(a >= b, b >= 0), given(a > b)),
    only_under(a * b >= 0, given(a <= 0, b < 0), given(a <= 0, b > 0), given(a**2 * b >= 0)),
    only_under(
        b >= 0, given(a**2 * b >= 0, unequal(a, 0)), given(a**2 * b >= 0), given(b / a >= 0)
    ),
    only_under(a > 0, given(Relation(as_term(0), "<", a)), given(Relation(as_term(0), "<=", a))),
    only_under(n**2 > 4 * n, given(n > 4), given(n >= 4), given(2 * n > 7)),
    only_under(equal(Delta(4, n), 0), given(n > 4), given(n >= 4), given(n > 3), given(n < 5)),
    only_under(equal(Delta(4, n), 0), given(n >= 5), given(n >= Fraction(7, 2))),
)
def test_bounds(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(total((y[i] - x[i]) * x[i] ** -1), total(y[i] * x[i] ** -1) - n, total(y[i] * x[i] ** -1)),
    same(total((y[i] - x[i]) * x[i] ** Negative(1)), total(y[i] * x[i] ** Negative(1)) - n, 0),
    same(total((y[i] - x[i]) / x[i]) + 1 / a, total(y[i] / x[i]) - n + 1 / b * b / a, 0),
)
def test_columns_that_are_divided_by(claim, model, true):
    assert is_proved(claim, model) == true


def test_an_assumption_on_two_rows_is_not_used_for_one():
    uncorrelated = Model(dependent=(y[i],)).assuming(equal(Cov(y[i], y[j]), 0), unequal(i, j))
    with pytest.raises(kernel.Unproved):
        kernel.prove(equal(Var(y[1]), 0), uncorrelated)
