"""Roots, absolute values, logarithms and exponentials."""

from fractions import Fraction

from derivations.terms import Exp, Log, Power, Root, Times, as_term, i, n, total, unequal
from derivations.theory.model import simple, w, x, y
from derivations.theory.sample import correlation
from tests.derivations.kernel.cases import a, b, c, cases, given, is_proved, same, sxx, x_bar

half = as_term(Fraction(1, 2))
semiprime = (2**255 - 19) * (2**192 - 2**64 - 1)  # too large to factor
positive = given(w[i] > 0, a > 0, b > 0)


@cases(
    same(Root(a**2), abs(a), a, -a),
    same(Root(a**4), a**2, abs(a), -(a**2)),
    same(Root(a**6), abs(a) ** 3, a**3),
    same(Root(Times(8, a**2)), 2 * Root(2) * abs(a), 2 * Root(2) * a, 4 * abs(a), Root(2) * abs(a)),
    same(Root(a**2 / 2), abs(a) / Root(2), abs(a) / 2, abs(a) * Root(2)),
    same(Root(a * b), Root(a) * Root(b), Root(a) + Root(b), a * b),
    same(Root(a * b) ** 2, a * b, abs(a) * b),
    same(Root(-a) * Root(-b), Root(a * b), -Root(a * b)),
    same(Root(a**2 * b) ** 2, a**2 * b, a**2),
    same(Root(1 / a**2), 1 / abs(a), 1 / a, abs(a)),
    same(1 / Root(a), Root(a) / a, Root(a), 1 / a),
    same(1 / (1 + Root(a)) * (1 - a), 1 - Root(a), 1 + Root(a)),
    same(Root(Root(a**4)), abs(a), a),
    same(
        correlation(y, simple.fitted), abs(correlation(x, y)), correlation(x, y), simple.r_squared
    ),
    same(Root(36 * a / 25), 6 * Root(a) / 5, Root(a), 6 * Root(a), 4 * Root(a) / 5),
    same(Root(Times(81, a**2)), 9 * abs(a), 6 * abs(a)),
    same(Root(semiprime) ** 2, semiprime, semiprime + 1),
    same(Root(1 / (a * b)) ** 2, 1 / (a * b), 1 / a, 1 / b, a * b),
    same(
        Root(c / (a * b)) * abs(a * b),
        Root(a * b * c),
        Root(c),
        Root(a * c),
        Root(b * c),
        model=given(unequal(c, 0)),
    ),
    same(Root(b * (a**2 + 1) ** 2), (a**2 + 1) * Root(b), Root(b)),
    same(Root(a / b**2), Root(a) / abs(b), Root(a) / b),
    same(Root(a * b), Root(a) * Root(b), Root(a), model=given(a >= 0, b >= 0)),
    same(Root(b * c * (a**2 + 1) ** 2), (a**2 + 1) * Root(b * c), Root(b * c)),
)
def test_roots(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(abs(-2 * a * b), 2 * abs(a) * abs(b), -2 * abs(a * b), 2 * a * b),
    same(abs(a - b), abs(b - a), a - b, abs(a) - abs(b)),
    same(abs(-sxx), sxx, -sxx),
    same(abs(1 - n), n - 1, 1 - n),
    same(abs(a / b), abs(a) / abs(b), abs(a) / b),
    same(total(abs(x[i]) ** 2), total(x[i] ** 2), total(abs(x[i])) ** 2),
    same(abs(1 - a), a - 1, 1 - a, 2 * a - 2, model=given(a >= 2)),
    same(abs(a - 3), 3 - a, a - 3, 6 - 2 * a, model=given(a <= 2)),
    same(abs(a - b), a - b, b - a, model=given(a >= c, c >= b)),
    same(Root((a - b) ** 2), b - a, a - b, model=given(a <= c, c <= b)),
    same(abs(a**2 * b), a**2 * abs(b), abs(a * b), a**2 * b),
    same(abs(a**4 * b), a**4 * abs(b), 4 * abs(a * b)),
    same(abs(a**3), a**2 * abs(a), a**3),
)
def test_absolute_values(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Log(a**2), 2 * Log(abs(a)), Log(abs(a)), Log(abs(a)) ** 2),
    same(
        Log(12 * a / b),
        2 * Log(2) + Log(3) + Log(a) - Log(b),
        Log(6) + Log(a) - Log(b),
        Log(12) + Log(a) + Log(b),
        model=positive,
    ),
    same(Log(Root(a)), Log(a) / 2, Log(a), Root(Log(a) ** 2)),
    same(Log(Exp(a)), a, abs(a)),
)
def test_logarithms(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Exp(a) * Exp(b), Exp(a + b), Exp(a * b), Exp(a) + Exp(b)),
    same(Exp(a) / Exp(b), Exp(a - b), Exp(a + b)),
    same(Root(Exp(a)), Exp(a / 2), Exp(a)),
    same(Exp(3 * Log(a) / 2), a * Root(a), a, a**3),
    same(Exp(-Log(a)), 1 / a, -a, a),
    same(Exp(Log(a**2) / 2), abs(a), a),
    same(a ** (n - 1) * a, a**n, a ** (n + 1)),
    same(Power(a, -half), 1 / Root(a), Root(a)),
    same(Power(a, Fraction(1, 3)) ** 3, a, a**3),
    same(Exp(2 * Log(a) + 3 * Log(b)), a**2 * b**3, a**2, b**3),
    same(Exp(Log(a) / b) * Exp(Log(a)), a * Exp(Log(a) / b), a**2, a),
    same(Root(Exp(a - a) + 3), 2, Root(3)),
    same(1 / (Exp(a) - 1), -1 / (1 - Exp(a)), 1 / abs(Exp(a) - 1), 1 / (1 - Exp(a))),
    same(Log(1 + Exp(Log(a))), Log(1 + a), Log(a)),
    same(total(Power(x[i], Fraction(1, 3)) ** 3), n * x_bar, total(x[i] ** 3)),
)
def test_exponentials_and_powers(claim, model, true):
    assert is_proved(claim, model) == true
