import operator

import sympy
from gmpy2 import mpq
from hypothesis import given
from hypothesis import strategies as st

from derivations.counterexamples import reals

positive = st.fractions(min_value="1/50", max_value=50, max_denominator=50).map(mpq)
leaves = st.one_of(
    positive,
    st.just(reals.PI),
    *(positive.map(function) for function in (reals.root, reals.log, reals.exp)),
)
numbers = st.recursive(
    leaves,
    lambda parts: st.one_of(
        *(st.builds(op, parts, parts) for op in (operator.add, operator.sub, operator.mul)),
        parts.map(reals.absolute),
        parts.map(lambda value: reals.reciprocal(mpq(-1) - value * value)),
    ),
    max_leaves=4,
)


def rational(end):
    return sympy.Rational(*map(int, end.as_integer_ratio()))


@given(numbers)
def test_bounds_hold_the_exact_value(value):
    low, high = map(rational, reals.bounds(value))
    truth, slack = reals.exact(value).evalf(300), sympy.Rational(1, 10**200)
    assert low - slack <= truth <= high + slack


@given(positive, positive)
def test_roots_multiply_and_cancel_exactly(a, b):
    assert reals.is_zero(reals.root(a) * reals.root(b) - reals.root(a * b))
    assert reals.is_zero(reals.root(4 * a) - reals.root(a) - reals.root(a))


def test_a_hidden_zero_has_no_certain_sign_but_a_tiny_number_does():
    zero = reals.log(mpq(6)) - reals.log(mpq(2)) - reals.log(mpq(3))
    assert reals.signs(zero) == {-1, 0, 1}
    assert reals.signs(zero + mpq(1, 10**60)) == {1}
