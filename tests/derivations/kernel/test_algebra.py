"""Ratios of polynomials."""

from derivations.terms import Delta, Negative, Power, Root, i, j, total
from derivations.theory.model import x
from tests.derivations.kernel.cases import a, b, cases, given, holds, is_proved, same


@cases(
    same(1 / (10**24 * a**2 - 1), 1 / ((10**12 * a - 1) * (10**12 * a + 1)), 1 / (10**12 * a - 1)),
    same(Power(0, 0), 1, 0),
    same(Power(a, Negative(2)), 1 / a**2, a**2),
    same(total(1 / Root(x[i])), total(Root(x[i]) / x[i]), total(Root(x[i]))),
    same(1 / (1 + Delta(i, j)), 1 - Delta(i, j) / 2, 1, 1 - Delta(i, j)),
)
def test_fractions_and_whole_powers(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(1 / (a**30 + a + 1) * (a**30 + a + 1), 1, 1 / (a**30 + a + 1)),
    holds((a**30 + a + 1) * b**2 >= 0, (a**30 + a - 1) * b**2 >= 0, model=given(a >= 0)),
)
def test_polynomials_too_large_to_factor(claim, model, true):
    assert is_proved(claim, model) == true
