"""Values worked out by hand, or by SymPy, against the evaluator's."""

import pytest
import sympy
from gmpy2 import mpq
from sympy import Rational, pi

from derivations.counterexamples.evaluation import evaluator, open_scope
from derivations.counterexamples.limits import Undefined, Unsure, Work
from derivations.counterexamples.reals import exact
from derivations.counterexamples.unknowns import Role, Sample, Subject, Unknown, value_of
from derivations.terms import (
    Absolute,
    Delta,
    Derivative,
    Exp,
    Law,
    Log,
    Model,
    Plus,
    Power,
    Product,
    Quotient,
    Root,
    Times,
    Total,
    Variable,
    at,
    data,
    i,
    j,
    n,
    total,
)
from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var

x, y = data("x"), data("y")
a, s, X, Y = map(Variable, "asXY")
SKEWED = Model(laws=(Law(y[i], a * x[i], s**2),), dependent=(X, Y))
NORMAL = SKEWED.with_normal_errors()
U = y[1] - a * x[1]
NUMBERS = {
    value_of(Subject("x", True)): (1, 2, 4),
    value_of(Subject("y", True)): (3, 0, -1),
    value_of(Subject("a", False)): (-2,),
    value_of(Subject("s", False)): (3,),
    # Row 1's error is 2s with chance 1/5 and otherwise -s/2. The others are s or -s.
    Unknown(Role.SHAPE, Subject("y", True), True): (2, "1/2", 1, 1, 1, 1),
    Unknown(Role.JOINT, Subject("X", False), False): (0, 0, 1, 3),
    Unknown(Role.JOINT, Subject("Y", False), False): (1, 1, 0, 2),
}


def value(term, model=SKEWED):
    sample = Sample(3, {unknown: tuple(map(mpq, values)) for unknown, values in NUMBERS.items()})
    return exact(evaluator(term)(open_scope(sample, model, Work(100_000))))


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (total(x[i] * total(y[i])), 14),
        (total(total(x[i]) + i), 27),
        (total(Total(x[i], i, 1, i)), 11),
        (total(Total(x[i] * y[j], j, i + 1, n)), -3),
        (Total(x[i + 1], i, 0, n - 1), 7),
        (Total(i**2, i, -2, 5), 60),
        (Total(x[9], i, 3, 2), 0),
        (Product(x[9], i, 3, 2), 1),
        (Product(x[i] + 1, i, 1, n), 30),
        (total(Delta(i, 2) * x[i]), 2),
        (Power(0, 0), 1),
        (Power(0, Rational(1, 3)), 0),
        (a**n, -8),
        (a**a, Rational(1, 4)),
        (Power(-1, Power(10, 100)), 1),
        (Power(Rational(8, 27), Rational(-2, 3)), Rational(9, 4)),
        (Power(2, Rational(1, 3)), sympy.cbrt(2)),
        (Root(a**2), 2),
        (Root(8) - Root(2), sympy.sqrt(2)),
        (Root(Root(2) * Root(3) - Root(6)), 0),
        (Absolute(Root(2) - Root(3)), sympy.sqrt(3) - sympy.sqrt(2)),
        (Log(s * Exp(a)), sympy.log(3) - 2),
        (Times(2, pi), 2 * pi),
        (at(a * s, {a: s, s: a + 1}), -3),
    ],
)
def test_value(term, expected):
    assert value(term) == expected


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (Derivative(a**3 / s, a), 4),
        (Derivative(Derivative(a**3 * s**2, a), s), 72),
        (Derivative(Derivative(Derivative(1 / a, a), a), a), Rational(-3, 8)),
        (Derivative(a * Derivative(a + s, a), a), 1),
        (Derivative(Absolute(a), a), -1),
        (Derivative(Root(s), s), sympy.sqrt(3) / 6),
        (Derivative(Log(s), s**2), Rational(1, 18)),
        (Derivative(Derivative(s**4, s**2), s**2), 2),
        (Derivative(total(x[i] ** 2), x[3]), 8),
        (total(Derivative(total(x[i] * y[i]), x[i]) * i), 0),
        (at(Derivative(a**2, a), {a: 5 * a}), -20),
        (Derivative(Power(2, a), a), sympy.log(2) / 4),
        (Derivative(E(y[3]), a), 4),
        (E(Derivative(y[3], a)), 0),
        (Derivative(Var(y[1]), s), 6),
    ],
)
def test_derivative(term, expected):
    assert value(term) == expected


@pytest.mark.parametrize(
    ("term", "expected"),
    [
        (y[1] + E(y[1]), 1),
        (Var(total(y[i])), 27),
        (Cov(y[1], y[2]), 0),
        (E(U**3), Rational(81, 2)),
        (E((y[2] - E(y[2])) ** 3), 0),
        (E(Absolute(U)), Rational(12, 5)),
        (E(1 / y[2]), Rational(-4, 7)),
        (Var(E(y[1]) + a), 0),
        (E(at(E(a * y[1] ** 0), {a: U}) ** 2), 9),
        (E(X * Y), Rational(3, 2)),
        (Cov(X + y[1], Y + y[1]), Rational(19, 2)),
        (E(Absolute(X - E(X))), 1),
    ],
)
def test_expectation(term, expected):
    assert value(term) == expected


def test_normal_errors_have_normal_moments():
    assert [value(E(U**power), NORMAL) for power in (3, 4, 6)] == [0, 3 * 3**4, 15 * 3**6]


@pytest.mark.parametrize(
    "term",
    [
        x[0],
        x[n + 1],
        x[n / 2],
        Total(a, i, 1, n / 2),
        Times(0, Quotient(1, a + 2)),
        1 / (Root(2) * Root(8) - 4),
        Power(0, -1),
        Root(a),
        a ** Rational(1, 3),
        Log(a + 2),
        Log(a * Exp(s)),
        Derivative(a, a**2),
        E(1 / (y[2] + 1)),
        E(Root(U)),
    ],
)
def test_undefined(term):
    with pytest.raises(Undefined):
        value(term)


@pytest.mark.parametrize(
    "term",
    [
        1 / Plus(Log(2), Log(3), -Log(6)),
        Root(Plus(Log(2), Log(3), -Log(6))),
        Derivative(Absolute(a + 2), a),
        Derivative(Root((a + 2) ** 2), a),
        E(Absolute(U)),
        Power(10, Power(10, 10)),
        Exp(Exp(Exp(Exp(s)))),
        Total(a, i, 1, Power(10, 30)),
        E(total(y[i]) ** 9999),
    ],
)
def test_gives_no_value_that_it_is_unsure_of(term):
    with pytest.raises(Unsure):
        value(term, NORMAL)
