"""A proof lists what it rests on, and there is none where nothing is defined."""

from fractions import Fraction
from functools import reduce

import pytest

from derivations import kernel
from derivations.terms import (
    ArgMin,
    Delta,
    Derivative,
    Exp,
    Expectation,
    Index,
    Law,
    Log,
    Model,
    Negative,
    Point,
    Power,
    Product,
    Root,
    Total,
    Variable,
    Varies,
    at,
    equal,
    i,
    j,
    n,
    total,
    unequal,
)
from derivations.theory.model import beta, sigma, simple, w, x, y
from derivations.theory.sample import correlation
from tests.derivations.kernel.cases import a, b, given, plain, usual

x_varies, y_varies = Varies(x[i]), Varies(y[i])


def itself(term):
    return equal(term, term)


@pytest.mark.parametrize(
    ("term", "conditions"),
    [
        (a * b, []),
        (a / a, [unequal(a, 0)]),
        (0 * (1 / (a * b**2)), [unequal(a, 0), unequal(b, 0)]),
        (Power(a - 1, -2), [unequal(a - 1, 0)]),
        (1 / (a**2 + 1), []),
        (Root(a) ** 2, [a >= 0]),
        (1 / Root(a), [a >= 0, unequal(a, 0)]),
        (Log(a), [a > 0]),
        (Log(a**2), [a**2 > 0]),
        (a**b, [a > 0]),
        (Log(simple.sxx), [x_varies]),
        (Derivative(Log(a), a), [a > 0]),
        (Derivative(b + 1 / a, b), [unequal(a, 0)]),
        (at(b, {a: 1 / b}), [unequal(b, 0)]),
        (Derivative(Derivative(abs(a), a), b), [unequal(a, 0)]),
        (Derivative(a**0, a), []),
        (Derivative(Power(a, Negative(2)), a), [unequal(a, 0)]),
        (Derivative(a, x[5]), [n > 4]),
        (1 / a**0, []),
        (Power(a, Fraction(1, 2)), [a >= 0]),
        (Root(Delta(i, j)) + x[n], []),
        (1 / (n - 2) + 1 / (2 * n - 1), [n > 2]),
        (total(y[i] / x[i]), [unequal(x[i], 0)]),
        (simple.slope, [x_varies]),
        (1 / simple.syy, [y_varies]),
        (1 / total((x[i] - simple.x_mean) ** 3), [unequal(total((x[i] - simple.x_mean) ** 3), 0)]),
        (correlation(x, y), [x_varies, y_varies]),
        (simple.sigma_estimate, [x_varies, n > 2]),
        (1 / simple.slope_se, [x_varies, unequal(simple.sse, 0), n > 2]),
        (1 / (n - 1), [n > 1]),
        (1 / (n - 4), [unequal(n - 4, 0)]),
        (1 / (n + 1), []),
        (Root(n - 2), [n > 2]),
        (x[5], [n > 4]),
        (Expectation(y[i]), [sigma > 0]),
    ],
)
def test_conditions_are_listed_even_when_they_cancel(term, conditions):
    assert set(kernel.prove(itself(term), usual).conditions) == set(conditions)


@pytest.mark.parametrize(
    ("term", "may_be_narrow"),
    [
        (Log(a) / b, False),
        (Power(a, n), True),
        (Log(a) + Power(a, n), False),
        (Power(1 / a**2, n), False),
        (Power(simple.sxx, n), True),
        (Product(x[i], i, 1, n), True),
        (Product(1 / x[i], i, 1, 2), False),
        (total(1 / x[i]), False),
        (Total(1 / x[i], i, 1, 2), False),
        (Total(1 / a, j, i + 1, n), True),
        (1 / x[i] + Total(x[i] / x[i], i, 2, n), True),
        (Total(a, i, 4, n), False),
        (Total(a, i, 5, n), True),
        (Derivative(abs(a), a), True),
        (at(Derivative(Log(a), a), {a: 1 / b}), False),
    ],
)
def test_conditions_that_may_ask_more_than_the_claim_does_are_marked(term, may_be_narrow):
    assert kernel.prove(itself(term), plain).may_be_narrow is may_be_narrow


def test_a_bound_on_n_is_listed_when_a_sign_needs_it():
    assert kernel.prove(n**2 > 2 * n, plain).conditions == (n > 2,)
    assert kernel.prove(equal(Delta(2, n), 0), plain).conditions == (n > 2,)
    assert kernel.prove(Delta(i, j) * x[n] ** 2 >= 0, plain).conditions == ()


def test_assumptions_are_listed_only_where_they_bear_on_the_claim():
    model = given(equal(a, b), b > 0, w[i] > 0, unequal(i, j))
    assert set(kernel.prove(a > 0, model).conditions) == {equal(a, b), b > 0}


def test_a_condition_in_some_rows_is_not_taken_for_all():
    some = 0 * Total(Root(x[i]) ** 2, i, 2, n) + 0 * Root(x[j]) + 0 * Root(x[2])
    with pytest.raises(kernel.Unproved):
        kernel.prove(equal(some + abs(x[1]), x[1]), plain)
    assert kernel.prove(equal(0 * total(Root(x[i])) + abs(x[1]), x[1]), plain)


def test_what_is_learnt_in_part_of_the_rows_stays_there():
    some = 0 * Total(x[i] / x[i], i, 2, n)
    with pytest.raises(kernel.Unproved):
        kernel.prove(x[1] ** 2 + some > 0, plain)
    assert kernel.prove(x[1] ** 2 + 0 * total(x[i] / x[i]) > 0, plain)


@pytest.mark.parametrize(
    ("claim", "model", "reason"),
    [
        (itself(1 / (a - a)), plain, "always 0"),
        (itself(1 / total(simple.residuals[i])), usual, "always 0"),
        (itself(1 / beta), usual.assuming(equal(beta, 0)), "always 0"),
        (itself(Root(-(a**2) - 1)), plain, "never defined"),
        (itself(Log(-(a**2))), plain, "never defined"),
        (Power((3 * a - 17) ** 2, n) > 0, plain, "leave out"),
        (-Product(x[i] ** 2, i, 1, n) < 0, plain, "leave out"),
        (unequal(Power(a**2 - 2, n), 0), plain, "leave out"),
        (itself(x[0]), plain, "subscript"),
        (itself(x[i + j]), plain, "subscript"),
        (itself(x[n + 1]), plain, "subscript"),
        (itself(Total(x[i], i, 0, n)), plain, "subscript"),
        (itself(Total(x[i], i, 1, n + 1)), plain, "subscript"),
        (itself(Total(x[i], i, 1, n - 2)), plain, "limit"),
        (itself(Total(x[i] * x[i + 1], i, 1, n - 1)), plain, "subscript"),
        (equal(at(x[1], {x[1]: a}), x[1]), plain, "a value for this quantity"),
        (equal(at(total(a), {n: a}), n * a), plain, "a value for this quantity"),
        (itself(Total(1 / x[i], i, 2, n)), plain, "rows left out"),
        (itself(Total(Root(x[i]), i, 2, n)), plain, "rows left out"),
        (itself(Total(abs(Log(x[i])), i, 2, n)), plain, "rows left out"),
        (equal(a, 5), given(equal(a, 1), equal(a, 2)), "contradict"),
        (equal(a, 5), given(a > 0, a < 0), "contradict"),
        (equal(a, 5), given(a > 0, a <= 0), "contradict"),
        (equal(a, 5), given(a > 0, equal(a, 0)), "contradict"),
        (equal(a, 5), given(unequal(a, 1), equal(a, 1)), "contradict"),
        (equal(x[i], x[j]), given(equal(i, j), unequal(i, j)), "contradict"),
        (itself(Expectation(y[i] / y[i])), usual, "random denominator"),
        (itself(Expectation(1 / (y[i] ** 2 + 1))), usual, "random denominator"),
        (itself(Expectation(total(1 / (y[i] ** 2 + 1)))), usual, "random denominator"),
        (itself(Expectation(simple.r_squared)), usual, "random denominator"),
        (itself(Expectation(Root(y[i]) ** 2)), usual, "of a random quantity"),
        (itself(Expectation(simple.sigma_estimate)), usual, "of a random quantity"),
        (itself(Expectation(total(abs(y[i])))), usual, "of a random quantity"),
        (itself(Expectation(a)), Model((Law(a), Law(a))), "two laws"),
        (itself(Expectation(a)), Model((Law(a),), (a,)), "two laws"),
        (itself(Expectation(a)), Model((Law(a, b), Law(b))), "stated in random"),
        (equal(Derivative(Expectation(y[i]), beta), 0), usual, "under an expectation"),
        (itself(at(Expectation(a), {a: y[1]})), usual, "under an expectation"),
        (equal(Derivative(total(a), n), 0), plain, "derivative"),
        (equal(Derivative(a**3, a**3), 0), plain, "derivative"),
        (equal(Derivative(ArgMin((a - b) ** 2, a), b), 0), plain, "derivative or substitution"),
        (equal(ArgMin(a**2 + b**2 + b**4, a, b), Point(0, 0)), plain, "quadratic"),
        (equal(ArgMin(a**2 + Exp(Root(a**2 + 1)), a), 0), plain, "quadratic"),
        (itself(Total(total(abs(1 / (x[i] + y[j])), j), i, 2, n)), plain, "rows left out"),
        (itself(ArgMin(Exp(a) - a, a)), plain, "quadratic"),
        (itself(ArgMin(Exp(a) - a + a**2 * Exp(b), a)), plain, "quadratic"),
        (equal(ArgMin(0 * a, a), 0), plain, "just one optimum"),
        (equal(ArgMin((a + b) ** 2, a, b), Point(0, 0)), plain, "just one optimum"),
        (equal(ArgMin(b**2 * a**2, a), 0), plain, "just one optimum"),
        (equal(ArgMin(a**2 * (a / a), a), 0), plain, "quadratic"),
        (equal(ArgMin(a**2, a), Point(0, 0)), plain, "coordinates"),
        (itself(total(abs(x[i] + x[j] + x[1] + x[2] + x[3]))), plain, "limit of 4 indices"),
        (itself(Total(x[j] * abs(x[1] + y[j] + x[2] + x[3]), j, 1, i)), plain, "limit of 4 ind"),
        (itself(Root(2**512 + 1)), plain, "limit of 512 bits"),
        (itself((a + b) ** 9999), plain, "limit of degree"),
        (itself(Power(10, Power(10, 10))), plain, "limit of 40000 bits"),
        (
            itself(sum(sum(map(Variable, "abcdefgh"), m) ** 6 for m in range(50))),
            plain,
            "limit of work",
        ),
        (itself(sum((Variable(f"v{m}") for m in range(300)), a)), plain, "distinct quantities"),
    ],
)
def test_refusals_give_their_reason(claim, model, reason):
    with pytest.raises(kernel.Unproved, match=reason):
        kernel.prove(claim, model)


def test_deep_nesting_is_refused():
    with pytest.raises(kernel.Unproved, match="nesting"):
        kernel.prove(itself(reduce(lambda term, _: -term, range(5000), a)), plain)


def test_twenty_nested_sums_are_worked_out():
    indices = [Index(f"i{m}") for m in range(20)]
    nested = reduce(lambda body, index: total(body * x[index], index), indices, a)
    assert kernel.prove(equal(nested, a * total(x[i]) ** 20), plain).conditions == ()
