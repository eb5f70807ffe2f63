"""Row numbers, and two indices that may be equal."""

from derivations.terms import Delta, Model, equal, i, j, k, n, total
from derivations.theory.model import x
from tests.derivations.kernel.cases import a, cases, given, holds, is_proved, only_under, same


@cases(
    same(total(Delta(i, j) * x[i]), x[j], total(x[i]), x[1]),
    same(Delta(i, j) * x[i], Delta(j, i) * x[j], 0, x[j], Delta(i, j) * x[k]),
    same(Delta(i, j) ** 2, Delta(i, j), 0, 1),
    same(Delta(1, n), 0, 1),
    same(Delta(3, n) * x[3], Delta(3, n) * x[n], 0, x[n]),
    same(Delta(1, 2), 0, 1),
    same(total(Delta(i, n) * i), n, 1),
    same(total(Delta(i, 2) * i), 2, n),
    only_under(equal(Delta(1, n), 0), Model(least_n=2), Model(least_n=1)),
    same(Delta(i, j) * x[i] + Delta(2, n), Delta(i, j) * x[j], Delta(i, j) * x[j] + Delta(3, n)),
)
def test_kroneckers_delta(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(Delta(i, j) <= 1, Delta(i, j) < 1, Delta(i, j) > 0),
    holds(Delta(i, j) * a**2 >= 0, Delta(i, j) * a >= 0),
)
def test_cases_of_an_inequality(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    holds(i >= 1, i > 1, i < n),
    holds(i <= n, i <= n - 1, i + n <= 0, i >= n),
    holds(i <= a, i < a, model=given(a >= n)),
    holds(i + j <= 2 * n, i + j < 2 * n),
)
def test_bounds_on_a_row_number(claim, model, true):
    assert is_proved(claim, model) == true
