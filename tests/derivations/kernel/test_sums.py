"""Sums over all rows."""

from derivations.terms import i, j, k, n, total
from derivations.theory.model import x, y
from tests.derivations.kernel.cases import a, b, cases, is_proved, pairs, same, sxx, x_bar, y_bar


@cases(
    same(total(a), n * a, a, (n - 1) * a),
    same(total(x[i] - x_bar), 0, x_bar, 1),
    same(total((x[i] - x_bar) ** 2), sxx, 0, total(x[i] ** 2)),
    same(total(x[i] * total(x[i])), total(x[i]) ** 2, total(x[i] ** 2), n * total(x[i] ** 2)),
    same(total(x[j]), n * x[j], total(x[i]), x[j]),
    same(pairs(x[i] * y[j]), n**2 * x_bar * y_bar, total(x[i] * y[i]), n * x_bar * y_bar),
    same(total(x[i] - y[i]), n * (x_bar - y_bar), 0),
    same(total(total(x[i] * x[j]) * x[j], j), n * x_bar * total(x[i] ** 2), total(x[i]) ** 3),
)
def test_linearity(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(total(i), n * (n + 1) / 2, n * (n - 1) / 2, n * i),
    same(total(i**3), (n * (n + 1) / 2) ** 2, (n * (n - 1) / 2) ** 2),
)
def test_powers_of_the_index(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(total((y[i] - a * x[i]) / x[i]), total(y[i] / x[i]) - n * a, y_bar / x_bar - n * a),
    same(total(1 / x[i]) * a, total(a / x[j], j), a / total(x[i]), a * n / x_bar),
    same(total(x[i] / (x[i] + a)), total(x[j] / (a + x[j]), j), total(x[i] / (x[i] + b)), n),
)
def test_denominators(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(
        total(total(abs(x[i] - x[j]), j) * total(abs(y[i] - y[j]), j)),
        total(total(total(abs(x[i] - x[j]) * abs(y[i] - y[k])), j), k),
        pairs(abs(x[i] - x[j]) * abs(y[i] - y[j])),
    ),
    same(
        total(total(abs(x[i] - y[j]), j) ** 2),
        total(total(total(abs(x[i] - y[j]) * abs(x[i] - y[k])), j), k),
        pairs((x[i] - y[j]) ** 2),
    ),
)
def test_the_order_of_summation(claim, model, true):
    assert is_proved(claim, model) == true
