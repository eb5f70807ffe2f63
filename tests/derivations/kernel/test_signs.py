"""The search for a reason why an inequality holds."""

from fractions import Fraction

from derivations.terms import Exp, Log, Root, at, equal, i, j, total
from derivations.theory.model import alpha, beta, sigma, simple, w, x, y
from tests.derivations.kernel.cases import (
    a,
    b,
    c,
    cases,
    e,
    ell,
    given,
    holds,
    intercept,
    is_proved,
    only_under,
    slope,
    sxx,
    sxy,
    syy,
    usual,
)

positive = given(w[i] > 0, a > 0, b > 0)


@cases(
    holds(a**2 + b**2 >= 2 * a * b, a**2 + b**2 > 2 * a * b, a**2 + b**2 >= 3 * a * b),
    holds(a**2 + a + 1 > 0, a**2 + 3 * a + 1 > 0, a**2 + 2 * a + 1 > 0, -(a**2) + a - 1 > 0),
    holds(
        sxx * a**2 + 2 * sxy * a + syy >= 0,
        sxx * a**2 + 3 * sxy * a + syy >= 0,
        sxx * a**2 - syy >= 0,
    ),
    holds(a**2 + 2 * a * b + 2 * b**2 + c**2 >= 0, a**2 + 2 * a * b + 9 * b**2 / 10 + c**2 >= 0),
    holds(
        b**2 * a**2 + 2 * a * b * c + 2 * c**2 >= 0,
        -(b**2 * a**2) - c**2 >= 0,
        0 * a**2 + (b**2 - abs(b) ** 2) * a**2 - 1 >= 0,
    ),
    only_under(sxx * a**2 + c >= 0, given(c >= 0), given(sxx * c >= 0), given(a * c >= 0)),
    only_under(
        b * a**2 + c >= 0,
        given(b >= 0, c >= 0),
        given(b * c >= 0, c >= 0),
        given(b * c >= 0, b >= 0),
    ),
    holds(
        a**2 + 2 * a * b + 2 * b**2 + 2 * b * c + 2 * c**2 >= 0,
        a**2 + 2 * a * b + 2 * b**2 + 3 * b * c + 2 * c**2 >= 0,
    ),
    holds(
        (total(x[i] ** 2 + y[i] - b)) ** 2 + abs(y[2]) + 1 > 0, total(x[i] - b) ** 2 + abs(y[2]) > 0
    ),
    holds((x[i] - e[i]) ** 2 + abs(y[1]) + 1 > 0, (x[i] - e[i]) ** 2 + abs(y[1]) > 0),
)
def test_completing_the_square(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(abs(a) >= a, abs(a) > a, abs(a) <= a, abs(a) > 0),
    holds(abs(a + b) <= abs(a) + abs(b), abs(a + b) >= abs(a) - b, abs(a + b) < abs(a) + abs(b)),
    holds(Root(a * b) <= (a + b) / 2, Root(a * b) < (a + b) / 2, Root(a * b) <= a, model=positive),
    holds(Root(2) < Fraction(3, 2), Root(2) < Fraction(7, 5), Root(2) > Fraction(3, 2)),
    holds(
        abs(a) * b + b >= 0,
        abs(a) * b - b >= 0,
        abs(a) * c + b >= 0,
        b - abs(a) >= 0,
        model=given(b >= 0),
    ),
    holds((a**2 + a + 1) * abs(b) + c**2 + c + 1 > 0, (a**2 + a - 1) * abs(b) + c**2 + c + 1 > 0),
    holds(a**4 + a**2 + 1 + b**2 >= abs(b), a**4 + a**2 + b**2 >= abs(b)),
    holds(a**2 + b + 1 > 2 * a * Root(b), a**2 + b > 2 * a * Root(b)),
    holds(abs(a + a**2) <= abs(a) + a**2, abs(a + a**2) <= abs(a)),
    holds(abs(y[j] + y[j] ** 2) <= abs(y[j]) + y[j] ** 2, abs(y[j] + y[j] ** 2) <= abs(y[j])),
)
def test_squaring_a_root(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(
        a**2 >= 2 * a,
        a**2 >= 3 * a,
        a**2 > 2 * a,
        4 * a >= a**2,
        7 * a - a**2 >= 10,
        model=given(a >= 2),
    ),
    holds(
        a**2 - 4 * a + 3 >= 0, a**2 - 8 * a + 15 >= 0, a**2 - 7 * a + 12 >= 0, model=given(a >= 3)
    ),
    holds(a + b >= 3, a + b >= 5, model=given(a >= 2, b >= 2)),
    holds(a + b + c >= 5, a + b + c >= 7, model=given(a >= 2, b >= 2, c >= 2)),
    holds(a**2 - 5 * a + 5 >= 0, a**2 - 5 * a + 3 >= 0, model=given(a >= 4)),
    holds((b + 1) * (a - 1) + c > 0, b * (a - 1) + c > 0, model=given(a > 1, b >= 0, c >= 0)),
    holds((b - 1) * (a - 1) + c > 0, (b - 2) * (a - 1) + c > 0, model=given(a > 1, b >= 2, c >= 0)),
    holds(1 / y[j] + a >= 0, 1 + a * y[j] >= 0, model=given(x[i] + a >= 0, equal(x[i], 1 / y[i]))),
)
def test_slack_in_a_bound(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(a + b + 2 * c >= 0, a + b + 3 * c >= 0, model=given(a >= 0, b >= 0, c**2 <= a * b)),
    only_under(
        1 + c >= 0,
        given(c**2 <= 1),
        given(c**2 + c <= 1),
        given(a * c**2 <= 1),
        given(c**2 >= 1),
        given(c**2 / 4 <= 1),
    ),
    only_under(
        a + 3 * c >= 0,
        given(a >= 0, 9 * c**2 <= a**2),
        given(9 * c**2 <= a**2),
        given(a >= 0, 4 * c**2 <= a**2),
    ),
    holds(a + c >= 0, a + 3 * c >= 0, model=given(a >= 2, c**2 <= 1)),
)
def test_a_bounded_square(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(
        (a - 1) * (b - 1) >= 0,
        (a - 1) * (1 - b) >= 0,
        (a - 1) * (b - 1) * (c - 1) >= 0,
        (a - 1) * (c - 1) >= 0,
        (a - 1) * (b - 3) >= 0,
        model=given(a >= 2, b >= 2),
    ),
    holds(
        (a - 1) * (b - 1) <= 0,
        (a - 1) * (b - 1) >= 0,
        (a - 1) * (c + 1) <= 0,
        (c + 1) * (b - 1) <= 0,
        model=given(a <= 0, b >= 2),
    ),
    only_under((abs(a) - b) / (abs(a) + b) >= 0, given(a**2 >= b**2), given(a**2 <= b**2)),
)
def test_products(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(Exp(a) > 0, Exp(a) > 1, Log(a) > 0),
    holds(Log(a) <= a - 1, Log(a) < a - 1, Log(a) >= a - 1, Log(a) <= a - 2),
    holds(a**2 - 2 * Log(a) >= 1, a**2 - 3 * Log(a) >= 1, a - Log(a) ** 2 >= 1, a + Log(a) >= 1),
    holds(
        simple.at_fit(ell) >= ell, simple.at_fit(ell) > ell, simple.at_fit(ell) <= ell, model=usual
    ),
    holds(
        at(ell, {alpha: intercept, beta: slope, sigma: simple.rmse}) >= ell,
        at(ell, {alpha: intercept, beta: slope, sigma: simple.sigma_estimate}) >= ell,
        model=usual,
    ),
    holds(Exp(simple.at_fit(ell)) >= Exp(ell), Exp(simple.at_fit(ell)) <= Exp(ell), model=usual),
    holds(a + b - Log(a) - Log(b) >= 1 + a + b - a * b, a * Log(a) + Log(b) >= 0),
)
def test_logarithms_and_exponentials(claim, model, true):
    assert is_proved(claim, model) == true
