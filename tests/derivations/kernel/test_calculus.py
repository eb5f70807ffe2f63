"""Derivatives, and values put in after them."""

import pytest

from derivations import kernel
from derivations.kernel.calculus import derivative
from derivations.terms import Covariance as Cov
from derivations.terms import (
    Derivative,
    Exp,
    Log,
    Named,
    Power,
    Product,
    Root,
    Total,
    as_term,
    at,
    equal,
    i,
    j,
    n,
    total,
)
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.model import alpha, beta, sigma, simple, x, y
from tests.derivations.kernel.cases import (
    S,
    U,
    X,
    Y,
    a,
    b,
    cases,
    ell,
    given,
    h,
    is_proved,
    joint,
    same,
    usual,
    x_bar,
    y_bar,
)


@cases(
    same(Derivative(Power(2 * a, b), a), b * Power(2 * a, b) / a, b * Power(2 * a, b) / (2 * a)),
    same(Derivative(Power(a, 3 * b), b), 3 * Log(a) * Power(a, 3 * b), Log(a) * Power(a, 3 * b)),
    same(Derivative(a**3 * b, a), 3 * a**2 * b, a**2 * b, a**3),
    same(Derivative(a**0 + Power(a, -1), a), -(1 / a**2), 1 / a**2),
    same(Derivative(b / a - a, a), -(b / a**2) - 1, b / a**2 - 1, -(b / a**2) + 1),
    same(Derivative(Root(a), a), 1 / (2 * Root(a)), 1 / Root(a)),
    same(Derivative(abs(2 * a), a), 2 * a / abs(a), 2, a / abs(a)),
    same(Derivative(Log(3 * a), a), 1 / a, 1 / (3 * a), 3 / a),
    same(Derivative(Exp(a**2), a), 2 * a * Exp(a**2), Exp(a**2)),
    same(Derivative(a**a, a), a**a * (Log(a) + 1), a**a, a**a * Log(a)),
    same(Derivative(Derivative(S, alpha), beta), 2 * n * x_bar, 0, 2 * n),
    same(Derivative(sigma**4, sigma**2), 2 * sigma**2, 4 * sigma**3, model=usual),
    same(
        Derivative(Product(Exp(a * x[i]), i, 1, n), a),
        n * x_bar * Exp(n * a * x_bar),
        Exp(n * a * x_bar),
    ),
    same(Derivative(U[i] ** 2, Named("b", beta)), -(2 * x[i] * U[i]), 0),
)
def test_rules(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Derivative(x[i] * y[i] + x[j], y[i]), x[i], x[i] + y[i], x[i] + 1),
    same(Derivative(total(y[i] * x[j]), y[i]), x[j], x[i]),
    same(Derivative(simple.fitted[i], y[j]), h(i, j), h(i, i), 0),
    same(Derivative(total(y[i] ** 2), y[i]), 2 * y[i], 2 * n * y_bar),
    same(Derivative(n * x[n], x[n]), n, n + x[n]),
)
def test_by_a_datum(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(simple.at_fit(Derivative(S, beta)), 0, Derivative(S, beta)),
    same(at(sigma**2 + sigma, {sigma**2: as_term(4)}), 6, sigma**2 + sigma, 20, model=usual),
    same(at(Derivative(a * b, a), {b: a}), a, 2 * a),
    same(Derivative(beta**2 + beta, beta), 1, 0, model=given(equal(beta, 0))),
)
def test_values_come_after_derivatives(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Derivative(E((X - a) ** 2), a), 2 * (a - E(X)), 0, model=joint),
    same(Derivative(Var(a * X), a), 2 * a * Var(X), a * Var(X), model=joint),
    same(Derivative(Cov(a * X, a * Y), a), 2 * a * Cov(X, Y), a * Cov(X, Y), model=joint),
    same(E(Derivative(ell, beta)), 0, beta, model=usual),
)
def test_derivatives_and_expectations(claim, model, true):
    assert is_proved(claim, model) == true


@pytest.mark.parametrize("term", [Total(1, i, 1, a), Total(1, i, a, n)])
def test_a_limit_cannot_be_varied(term):
    with pytest.raises(kernel.Unproved, match="derivative"):
        derivative(term, a)
