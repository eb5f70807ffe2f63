import pytest
import sympy

from derivations.decide import decide
from derivations.terms import (
    At,
    Derivative,
    Quotient,
    Root,
    Total,
    Variable,
    as_term,
    at,
    declared_signs,
    equal,
    free,
    from_sympy,
    i,
    j,
    k,
    n,
    substitute,
    to_sympy,
    total,
)
from derivations.theory.model import simple, x

a, b = Variable("a"), Variable("b")


def test_terms_stay_as_written():
    assert a / a == Quotient(a, a)
    assert Root(a) ** 2 != a
    assert a + b != b + a


def test_text_is_never_parsed_and_floats_are_refused():
    assert Variable("__import__('os')").name == "__import__('os')"
    with pytest.raises(TypeError, match="Fraction"):
        a * 0.1


def test_terms_print_as_they_are_built():
    assert repr(Derivative(-a, a)) == "Derivative(Negative(Variable(a)), Variable(a))"


def test_a_relation_has_no_truth_value():
    with pytest.raises(TypeError, match="truth value"):
        bool(a < b)


def test_substitution_leaves_a_bound_index_and_reaches_the_limits():
    assert substitute(x[i] + Total(x[i], i, 1, i), {i: j}) == x[j] + Total(x[i], i, 1, j)
    assert free(Total(x[i], i, j, n)) == {j, n}


def test_substitution_renames_an_index_that_would_capture():
    assert substitute(total(x[i] * x[j]), {j: i}) == total(x[k] * x[i], k)


def test_substitution_waits_for_a_derivative():
    assert isinstance(substitute(Derivative(a * b, a), {b: a}), At)


def test_substitution_leaves_a_variable_whose_square_is_set():
    term = at(a + b, {a**2: as_term(4)})
    assert decide(equal(substitute(term, {a: 7, b: 1}), 3), simple.model).verdict == "proved"


def test_sympy_relations_are_decided():
    X, (r, size) = sympy.IndexedBase("x"), sympy.symbols("r n")
    sum_x = sympy.Sum(X[r], (r, 1, size))
    centred = sympy.Sum((X[r] - sum_x / size) ** 2, (r, 1, size))
    beta = sympy.Symbol("beta")
    claims = {
        sympy.Eq(centred, simple.sxx): "proved",
        sympy.Eq(centred, sympy.Sum(X[r] ** 2, (r, 1, size)) - sum_x**2): "refuted",
        sympy.Le(X[r] ** 2, sympy.Sum(X[r] ** 2, (r, 1, size)), evaluate=False): "proved",
        sympy.Eq(sympy.Derivative(sympy.exp(2 * beta), beta), 2 * sympy.exp(2 * beta)): "proved",
        sympy.Eq(sympy.sqrt(beta**2), beta): "refuted",
        sympy.Eq(sympy.log(beta, 2, evaluate=False), sympy.log(beta)): "refuted",
        sympy.Eq(sympy.Sum(sympy.KroneckerDelta(r, 1, (1, size)), (r, 1, size)), 1): "proved",
    }
    assert {c: decide(from_sympy(c), simple.model).verdict for c in claims} == claims


def test_declared_signs_of_variables_and_columns_become_assumptions():
    r, size = sympy.symbols("r n", positive=True, integer=True)
    X, low = sympy.IndexedBase("x", nonnegative=True), sympy.Symbol("a", negative=True)
    relation = sympy.Sum(X[r], (r, 1, size)) >= low * sympy.Symbol("b") ** 2
    assert set(declared_signs(relation)) == {x[i] >= 0, a < 0}


@pytest.mark.parametrize("bad", [sympy.true, sympy.Eq(sympy.sin(sympy.Symbol("t")), 0)])
def test_what_sympy_has_and_we_lack_is_refused(bad):
    with pytest.raises(ValueError, match="SymPy"):
        from_sympy(bad)


def test_to_sympy_stops_at_names():
    sxx, sxy = sympy.symbols("SXX SXY")
    assert to_sympy(1 - Root(simple.slope.definition)) == 1 - sympy.sqrt(sxy / sxx)
    with pytest.raises(ValueError, match="Total"):
        to_sympy(total(x[i]))
