from itertools import product

import pytest
import sympy
from sympy import Rational

from derivations.counterexamples import NoValue, find_counterexample, probe
from derivations.terms import (
    ArgMax,
    ArgMin,
    Derivative,
    Index,
    Law,
    Log,
    Model,
    Plus,
    Point,
    Power,
    Root,
    Variable,
    data,
    equal,
    i,
    j,
    n,
    substitute,
    total,
    unequal,
)
from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.model import alpha, beta, sigma, simple, w, x, y
from derivations.theory.sample import correlation, standard_deviation

fit, model = simple, simple.model
a, b, X, Y = map(Variable, "abXY")
c, e, errors = data("c"), fit.residuals, fit.errors
joint = Model(dependent=(X, Y))


def test_plain_data_come_first():
    witness = find_counterexample(equal(fit.r_squared, correlation(y, fit.fitted)), model)
    assert witness.columns == {"x": (0, 1, 2), "y": (0, 2, 1)}
    assert (witness.left, witness.right) == (Rational(1, 4), Rational(1, 2))
    assert witness.variables == {}
    assert witness.value(fit.slope_se) == sympy.sqrt(3) / 2
    assert not witness.holds


@pytest.mark.parametrize(("share", "least"), [("1/2", 3), ("2/3", 4), ("7/8", 9), ("29/30", 31)])
def test_n_is_the_smallest(share, least):
    """One row's leverage about the mean is at most 1 - 1/n, and reaches that."""
    witness = find_counterexample((x[i] - fit.x_mean) ** 2 <= Rational(share) * fit.sxx, model)
    assert witness.n == least
    assert sorted(witness.columns["x"])[-1] <= 2


def test_an_identity_that_holds_for_ten_rows_is_refuted_with_eleven():
    vanishing = total(x[i])
    for size in range(3, 11):
        vanishing *= n - size
    assert find_counterexample(equal(vanishing, 0), model).n == 11


@pytest.mark.parametrize(
    ("claim", "fails"),
    [
        (equal(Root(a**2), a), lambda a, b: a < 0),
        (equal((a + b) ** 2, a**2 + b**2), lambda a, b: a * b != 0),
        (a**2 + b**2 > 2 * a * b, lambda a, b: a == b),
        (a * b <= a + b, lambda a, b: a * b > a + b),
    ],
)
def test_no_counterexample_has_smaller_whole_numbers(claim, fails):
    found = find_counterexample(claim, Model())
    least = min(max(map(abs, p)) for p in product(range(-4, 5), repeat=2) if fails(*p))
    assert max(map(abs, found.variables.values())) == least
    assert found.n is None


@pytest.mark.parametrize(
    "claim",
    [
        fit.sse > 0,
        fit.r_squared >= Rational(1, 10**9),
        fit.sxx >= Rational(1, 10**20) * abs(x[1] - x[2]),
        fit.sse <= Power(10, 50),
        equal(Root(fit.ssr), fit.slope * Root(fit.sxx)),
        equal(Root(fit.sse) + Rational(1, 10**40), fit.rmse * Root(n)),
        fit.hat(i, i) < 1,
        fit.hat(i, j) >= Rational(-3, 10),
        fit.sse < fit.sum_of_squares,
        fit.at_fit(fit.log_likelihood) <= 100,
        abs(y[i] - fit.y_mean) <= 10 * standard_deviation(y),
        abs(e[i]) <= 3 * fit.sigma_estimate,
        abs(fit.sxy) < Root(fit.sxx) * Root(fit.syy),
        Log(n) < 12,
        unequal(7 * a, 1234),
        equal(E(errors[i] ** 3), 0),
        equal(E(errors[i] ** 4), E(errors[j] ** 4)),
        E(errors[i] ** 4) <= 50 * sigma**4,
        equal(E(fit.sigma_estimate), sigma),
        equal(Plus(Rational(1, 2), Rational(1, 3)), Rational(2, 5)),
    ],
)
def test_claims_that_fail_only_narrowly_are_refuted(claim):
    witness = find_counterexample(claim, model)
    sign = "==" if claim.sign == "=" else claim.sign
    assert sympy.Rel(witness.left, witness.right, sign) is sympy.false
    assert (witness.value(claim.left), witness.value(claim.right)) == (witness.left, witness.right)


@pytest.mark.parametrize(
    "assumptions",
    [
        [equal(fit.x_mean, 0)],
        [equal(total(c[i]), 0), equal(total(c[i] * x[i]), 1)],
        [equal(total(w[i]), 1), w[i] > 0, equal(total(w[i] * x[i]), 7)],
        [equal(fit.x_mean, 0), equal(standard_deviation(x), 1)],
        [equal(w[i], 1 / x[i] ** 2)],
        [equal(c[i] ** 2, sigma**2), equal(c[i] * w[i], x[1])],
        [equal(c[i], Log(x[i]))],
        [equal(fit.slope, 0), equal(a, fit.sse)],
        [x[i] > 100, x[i] < 101],
        [equal(n, 57), equal(x[n], 5)],
        [equal(2 * n, 70)],
        [equal(a**2, 2), a < 0, equal(x[1], a)],
    ],
)
@pytest.mark.parametrize("search", [find_counterexample, probe])
def test_assumptions_are_solved_for(assumptions, search):
    witness = search(equal(fit.sxx, 12345), model.assuming(*assumptions))
    for relation, row in product(assumptions, range(1, witness.n + 1)):
        gap = witness.value(substitute(relation.left - relation.right, {i: row}))
        assert {"=": gap == 0, ">": gap > 0, "<": gap < 0}[relation.sign]


@pytest.mark.parametrize(
    ("claim", "given", "otherwise"),
    [
        (equal(fit.intercept, fit.y_mean), model.assuming(equal(fit.x_mean, 0)), model),
        (equal(E(fit.ssr), sigma**2), model.assuming(equal(beta, 0)), model),
        (equal(Cov(y[i], y[j]), 0), model.assuming(unequal(i, j)), model),
        (equal(Var(errors[i] ** 2), 2 * sigma**4), model.with_normal_errors(), model),
        (equal(Var(X + Y), Var(X) + Var(Y)), joint.assuming(equal(Cov(X, Y), 0)), joint),
        (equal(E(X * Y), E(X) * E(Y)), Model(laws=(Law(X), Law(Y))), joint),
        (E(X) > 0, joint.assuming(X > 0), joint),
        (equal(E(Y), 2 * E(X)), joint.assuming(equal(Y, 2 * X)), joint),
        (
            equal(E(y[i] ** 3), E(y[1] ** 3)),
            Model(laws=(Law(y[i], identical=True),)),
            Model(laws=(Law(y[i]),)),
        ),
        (equal(total(e[i] ** 2) ** 2, 2 * total(e[i] ** 4)), model.assuming(equal(n, 3)), model),
    ],
)
def test_a_claim_is_refuted_only_without_the_assumption_that_makes_it_true(claim, given, otherwise):
    assert probe(claim, given).holds
    assert find_counterexample(claim, given) is None
    assert not find_counterexample(claim, otherwise).holds


@pytest.mark.parametrize(
    ("claim", "assumptions"),
    [
        (equal(a, 1), [a > 2, a < 2]),
        (equal(a, 1), [b > 2, b < 2]),
        (equal(a, 1), [n < 3]),
        (equal(fit.slope, 1), [equal(fit.sxx, 0)]),
        (equal(x[i], x[j]), [i < j, j < i]),
        (equal(1 / total(e[i]), 1), []),
        (equal(x[i + 1], 0), []),
    ],
)
def test_with_no_admissible_data_there_is_no_witness(claim, assumptions):
    assert probe(claim, model.assuming(*assumptions)) is None
    assert find_counterexample(claim, model.assuming(*assumptions)) is None


@pytest.mark.parametrize(
    "term", [x[25], total(Log(x[i])), Log(a - 50) + Log(51 - a), Root(-1 - a), 1 / (n - 4), x[a]]
)
def test_a_probe_finds_where_a_term_is_defined(term):
    witness = probe(equal(term, term), model)
    assert witness.holds
    assert witness.left.is_real


def test_an_assumption_is_solved_another_way_if_the_first_leaves_a_side_undefined():
    for kept, zero in (a, b), (b, a):
        witness = probe(equal(1 / kept, 1), Model().assuming(equal(a * b, 0)))
        assert witness.variables[zero.name] == 0


def test_distributions_meet_their_law_and_give_the_values_shown():
    witness = find_counterexample(equal(E(errors[2] ** 3), 0), model)
    values = witness.variables
    for row, law in enumerate(witness.distributions):
        centre = values[alpha.name] + values[beta.name] * witness.columns["x"][row]
        moments = [sum(p * (v - centre) ** k for (v,), p in law.outcomes) for k in range(4)]
        assert law.subjects == (y[row + 1],)
        assert moments[:3] == [1, 0, values[sigma.name] ** 2]
        assert row != 1 or moments[3] == witness.left != 0
    assert len(witness.distributions) == witness.n
    assert "y" not in witness.columns


def test_a_law_must_be_possible_even_in_the_rows_that_a_claim_leaves_out():
    proportional = Model(laws=(Law(y[i], a, x[i]),))
    assert find_counterexample(Var(y[1]) + x[2] >= 0, proportional) is None
    assert min(probe(Var(y[1]) + x[2] >= 0, proportional).columns["x"]) >= 0


def test_dependent_variables_have_one_joint_distribution():
    witness = find_counterexample(equal(E(X * Y), E(X) * E(Y)), joint)
    (law,) = witness.distributions
    assert sum(p * u * v for (u, v), p in law.outcomes) == witness.left != witness.right


def test_a_false_optimum_is_beaten():
    least_squares = ArgMin(fit.sum_of_squares, alpha, beta)
    witness = find_counterexample(equal(least_squares, Point(fit.y_mean, fit.slope)), model)
    assert witness.better == {alpha.name: witness.value(fit.intercept), beta.name: Rational(1, 2)}
    assert witness.left == witness.value(fit.sse) < witness.right
    likeliest = ArgMax(fit.log_likelihood, alpha, beta, sigma)
    for scale, is_false in (fit.sigma_estimate, True), (fit.rmse, False):
        claim = equal(Point(fit.intercept, fit.slope, scale), likeliest)
        assert (find_counterexample(claim, model) is not None) == is_false
    for kind, is_false in (ArgMin, True), (ArgMax, False):
        claim = equal(least_squares, kind(fit.log_likelihood, alpha, beta))
        assert (find_counterexample(claim, model) is not None) == is_false


def test_a_claim_that_is_true_if_the_law_stays_put_is_not_refuted():
    gap = y[1] - beta * x[1]
    assert (
        find_counterexample(equal(Derivative(E(gap**2), beta), -2 * E(x[1] * gap)), model) is None
    )
    assert not find_counterexample(equal(Derivative(E(fit.slope), beta), 0), model).holds


def test_a_witness_gives_no_value_to_what_it_does_not_hold():
    witness = find_counterexample(equal(a, b), model)
    for term in (fit.sxx, 1 / (a - a), Index("m")):
        with pytest.raises(NoValue):
            witness.value(term)


def test_oversized_claims_are_given_up():
    nested, squared, deep = Plus(*(x[Index(f"i{k}")] for k in range(20))), a + 2, a
    for k in range(20):
        nested = total(nested, Index(f"i{k}"))
    for _ in range(60):
        squared = Plus(Power(squared, 2), 2)
    for _ in range(5000):
        deep = abs(deep)
    for term in (nested, squared, deep, Power(10, Power(10, 10))):
        assert probe(equal(term, -1), model) is None
        assert find_counterexample(equal(term, -1), model) is None


def test_a_law_in_terms_of_another_random_quantity_refutes_nothing_about_both():
    layered = Model((Law(X), Law(Y, mean=2 * X)))
    assert find_counterexample(equal(E(Y), 2 * E(X)), layered) is None
    assert find_counterexample(equal(E(Y), 3 * X), layered)


@pytest.mark.parametrize(
    ("claim", "assumptions"),
    [
        (equal(total(abs(w[i])), total(w[i])), [w[1] > 0]),
        (a + b + X >= 7, [a >= 2, b >= 2, X >= 2]),
        (a**2 - 7 * a + 12 >= 0, [a >= 3]),
    ],
)
def test_data_go_as_far_as_the_assumptions_allow(claim, assumptions):
    assert find_counterexample(claim, Model().assuming(*assumptions))
