"""Cauchy-Schwarz and its relatives."""

from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.terms import equal, i, j, n, total, unequal
from derivations.theory.model import sigma, simple, w, weighted_fit, x, y
from tests.derivations.kernel.cases import (
    U,
    X,
    Y,
    a,
    b,
    cases,
    e,
    given,
    h,
    holds,
    intercept,
    is_proved,
    joint,
    only_under,
    plain,
    slope,
    sse,
    sxx,
    sxy,
    syy,
    usual,
    x_bar,
    z,
)

positive = given(w[i] > 0, a > 0, b > 0)


@cases(
    holds(total(x[i] ** 2) >= n * x_bar**2, total(x[i] ** 2) >= 2 * n * x_bar**2),
    holds(
        total(x[i] * y[i]) ** 2 <= total(x[i] ** 2) * total(y[i] ** 2),
        total(x[i] * y[i]) <= total(x[i] ** 2) * total(y[i] ** 2),
    ),
    holds(
        2 * abs(sxy) <= sxx + syy, 3 * sxy <= sxx + syy, 2 * sxy <= sxx - syy, 2 * sxy < sxx + syy
    ),
    holds(
        total(e[i] * z[i]) ** 2 <= sse * total(z[i] ** 2),
        total(e[i] * z[i]) ** 2 * total(z[i] ** 2) <= sse,
        total(e[i] * z[i]) ** 2 <= sse * total(z[i] ** 3),
    ),
)
def test_sums(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds((x[i] - x_bar) ** 2 <= (n - 1) / n * sxx, (x[i] - x_bar) ** 2 <= 3 * sxx / 4),
    holds(x[i] ** 2 <= total(x[j] ** 2, j), x[i] ** 2 <= sxx, x[i] <= total(x[j], j)),
    holds(e[i] ** 2 <= (1 - h(i, i)) * sse, e[i] ** 2 <= h(i, i) * sse, e[i] ** 2 <= sse / n),
    holds(h(i, j) ** 2 <= h(i, i) * h(j, j), h(i, j) >= 0, h(i, j) ** 2 < h(i, i) * h(j, j)),
    holds(e[i] ** 2 <= sse, e[i] ** 2 < sse, 2 * e[i] ** 2 <= sse),
    holds(x[1] ** 2 <= total(x[i] ** 2), 2 * x[1] ** 2 <= total(x[i] ** 2)),
    holds((x[1] - x[2]) ** 2 <= 2 * sxx, (x[1] - x[2]) ** 2 <= sxx),
    holds((e[1] - e[2]) ** 2 <= 2 * sse, (e[1] - e[2]) ** 2 <= sse),
)
def test_single_rows(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(
        total(w[i]) * total(1 / w[i]) >= n**2, total(w[i]) * total(1 / w[i]) > n**2, model=positive
    ),
    only_under(total(w[i] * x[i]) ** 2 <= total(w[i]) * total(w[i] * x[i] ** 2), positive, plain),
    holds(weighted_fit.r_squared <= 1, weighted_fit.r_squared < 1, model=weighted_fit.model),
    holds(
        total(y[i] * x[i] ** 2) * total(y[i]) >= total(y[i] * x[i]) ** 2,
        total(z[i] * x[i] ** 2) * total(z[i]) >= total(z[i] * x[i]) ** 2,
        model=given(y[i] >= 0),
    ),
    only_under(
        total(z[i] * x[i]) ** 2 <= total(z[i]) * total(z[i] * x[i] ** 2),
        given(z[i] > 0),
        given(unequal(z[i], 0)),
    ),
)
def test_weights(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(total(abs(e[i])) / n <= simple.rmse, total(abs(e[i])) / n >= simple.rmse),
    holds(
        abs(total(x[i])) <= total(abs(x[i])),
        total(x[i]) < total(abs(x[i])),
        total(abs(x[i])) <= 2 * total(x[i]),
    ),
    holds(
        total(x[i] ** 2) <= total(abs(x[i])) ** 2,
        total(x[i] ** 2) <= total(x[i]) ** 2,
        total(x[i] ** 2) <= total(abs(x[i])),
    ),
    only_under(total(abs(x[i]) / y[i]) >= total(x[i]), given(equal(y[i], 1)), plain),
)
def test_absolute_values(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(Var(slope) > 0, Var(slope) > sigma**2, Cov(slope, intercept) <= 0, model=usual),
    holds(E(U[i] ** 4) >= sigma**4, E(U[i] ** 4) >= 3 * sigma**4, E(U[i] ** 3) >= 0, model=usual),
    holds(Cov(X, Y) ** 2 <= Var(X) * Var(Y), Cov(X, Y) <= Var(X), Var(X) > 0, model=joint),
    holds(E(X**2) >= E(X) ** 2, E(X**2) >= E(X), E(X * Y) >= 0, model=joint),
    holds(
        E(U[i] ** 3) ** 2 <= sigma**2 * E(U[i] ** 4), E(U[i] ** 3) ** 2 <= E(U[i] ** 4), model=usual
    ),
)
def test_moments(claim, model, true):
    assert is_proved(claim, model) == true
