"""Signs that show at a glance."""

from sympy import pi

from derivations.terms import Named, Root, Times, i, j, k, n, total, unequal
from derivations.theory.model import w, x, y
from tests.derivations.kernel.cases import (
    a,
    b,
    c,
    cases,
    given,
    holds,
    is_proved,
    only_under,
    plain,
    sxx,
    sxy,
)

positive = given(w[i] > 0, a > 0, b > 0)


@cases(
    holds(a**2 >= 0, a**2 > 0, a >= 0, a**3 >= 0, a**2 <= 0, unequal(a**2, 0)),
    holds(a**2 + 1 > 0, a**2 - 1 > 0, a**2 + a > 0, a**2 + 1 > 1),
    holds(a**2 + abs(b - c) + 1 > 0, a**2 + abs(b - c) > 0),
    holds(a - a >= 0, a - a > 0),
    holds(1 / a**2 > 0, 1 / a > 0, b**2 / a**2 > 0, -(1 / a**2) > 0),
    holds(sxx >= 0, sxx > 0, sxy >= 0, total(x[i] ** 3) >= 0),
    holds(Times(pi, a**2) >= 0, Times(pi, a) >= 0),
    holds(
        total(x[i] ** 2 / y[i] ** 2) >= 0,
        total(x[i] ** 2 / y[i] ** 3) >= 0,
        total(x[i] ** 2 / y[i]) >= 0,
    ),
    only_under(total(x[i] ** 2 / w[i]) >= 0, positive, plain),
    holds(
        total(w[i] * (x[i] - a) ** 2) >= 0,
        total(y[i] * (x[i] - a) ** 2) >= 0,
        total(w[i] * (x[i] - a)) >= 0,
        model=positive,
    ),
    holds(a**4 + b**4 / 2 + c**4 / 3 >= 0, a**4 - b**4 / 2 >= 0),
    holds(total(w[i] * (x[i] - a) ** 4) >= 0, total(y[i] * (x[i] - a) ** 4) >= 0, model=positive),
    holds(
        total(Named("q", w[i] * (x[i] - a) ** 4)) >= 0,
        total(Named("q", (x[i] - a) ** 3)) >= 0,
        model=positive,
    ),
    holds(
        total((y[i] * (x[i] - a) ** 2) ** 2 * Named("q", w[i] * (x[i] - a) ** 2)) >= 0,
        model=positive,
    ),
)
def test_sums_of_squares(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(unequal(-(a**2) - 1, 0), unequal(a, 0), unequal(a - a, 0)),
    holds(unequal(a**2 + 1, 0), unequal(a**2 - 1, 0)),
    only_under(unequal(a, b), given(unequal(a, b)), given(a >= b), given(unequal(a, 0))),
    holds(unequal(1 / (n - 4), 0), unequal(a / (n - 4), 0)),
    only_under(a**2 > 0, given(abs(a) > 0), given(abs(a) >= 0)),
    only_under(a > b, given(a >= b, unequal(a, b)), given(a >= b), given(unequal(a, b))),
    holds(unequal(a**2 + a + 1, 0), unequal(a**2 + a - 2, 0)),
    holds(unequal(0, a**2 + a + 1), unequal(0, a**2 + a)),
)
def test_not_zero(claim, model, true):
    assert is_proved(claim, model) == true


@cases(holds(n > 2, n > 3, n < 10, 1 / (n - 4) > 0), holds(n >= 3, n >= 4, unequal(n, 3)))
def test_the_least_n(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(x[j] + 1 > 0, x[j] - 1 > 1, y[j] + 1 > 0, model=given(x[i] >= 1)),
    holds(x[j] > y[j], x[j] > y[k], model=given(x[i] > y[i])),
    holds(x[1] + 0 * total(y[j] * total(Root(x[i]) * y[j]), j) >= 0, x[1] + 0 * Root(x[2]) >= 0),
)
def test_facts_for_every_row(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    only_under(
        b >= 0, given(a > 0, a * b >= 0), given(a < 0, a * b >= 0), given(a >= 0, a * b >= 0)
    ),
    only_under(b <= 0, given(a < 0, a * b >= 0), given(a > 0, a * b >= 0)),
)
def test_factors_of_known_sign(claim, model, true):
    assert is_proved(claim, model) == true
