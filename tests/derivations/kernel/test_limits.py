"""Sums with other limits, and products."""

from derivations.terms import Delta, Exp, Log, Named, Product, Total, i, j, k, n, total
from derivations.theory.model import w, x, y
from tests.derivations.kernel.cases import (
    a,
    b,
    cases,
    given,
    is_proved,
    pairs,
    same,
    sxx,
    x_bar,
    y_bar,
)

positive = given(w[i] > 0, a > 0, b > 0)


@cases(
    same(Total(x[i], i, 2, n), n * x_bar - x[1], n * x_bar, n * x_bar - x[2]),
    same(
        Total(x[i], i, 3, n),
        n * x_bar - x[1] - x[2],
        n * x_bar - x[2],
        n * x_bar - x[1] - x[2] - x[3],
    ),
    same(Total(x[i], i, 1, n - 1), n * x_bar - x[n], n * x_bar, (n - 1) * x_bar),
    same(Total(x[i], i, 1, 3), x[1] + x[2] + x[3], x[1] + x[2], n * x_bar),
    same(Total(x[i], i, 3, 2), 0, x[2] + x[3], -x[2]),
    same(Total(1, i, 0, n), n + 1, n),
    same(Total(i, i, 0, n - 1), n * (n - 1) / 2, n * (n + 1) / 2),
    same(Total(i, i, 1, n + 1), (n + 1) * (n + 2) / 2, n * (n + 1) / 2),
    same(Total(x[i], i, 1, 12), Total(x[j], j, 1, 11) + x[12], Total(x[j], j, 1, 11)),
    same(Total(x[i], i, Named("m", 2), n), n * x_bar - x[1], n * x_bar),
    same(Total(i, i, 11, 14), 50, 39),
    same(Total(i, i, 2, n + 1), (n + 1) * (n + 2) / 2 - 1, (n + 1) * (n + 2) / 2),
    same(Total(y[i] / x[j], i, 2, n), (n * y_bar - y[1]) / x[j], n * y_bar / x[j]),
)
def test_numbers_as_limits(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Total(x[i + 1], i, 0, n - 1), n * x_bar, n * x_bar - x[1], n * x_bar - x[n]),
    same(Total(x[i] - x[i - 1], i, 2, n), x[n] - x[1], 0, x[1] - x[n], x[n] - x[2]),
    same(
        Total(i * x[i + 1], i, 1, n - 1),
        total((i - 1) * x[i]),
        total(i * x[i]),
        total((i + 1) * x[i]),
    ),
    same(Total(x[i + 1] * y[2], i, 0, n - 1), n * x_bar * y[2], n * x_bar * y[1]),
)
def test_shifted_subscripts(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Total(1, j, 1, i), i, i - 1, n),
    same(Total(1, j, i + 1, n), n - i, n - i + 1, i),
    same(Total(x[j], j, 1, i) + Total(x[j], j, i, n), n * x_bar + x[i], n * x_bar),
    same(Total(x[k], k, i, j) * Delta(i, j), x[i] * Delta(i, j), 0),
    same(total(Total((x[i] - x[j]) ** 2, j, 1, i - 1)), n * sxx, 2 * n * sxx, sxx),
    same(
        total(Total(x[i] * y[j], j, 1, i)),
        total(Total(x[i] * y[j], i, j, n), j),
        total(Total(x[j] * y[i], j, 1, i)),
        pairs(x[i] * y[j]) / 2,
    ),
    same(
        2 * total(Total(x[i] * x[j], j, i + 1, n)),
        total(x[i]) ** 2 - total(x[i] ** 2),
        total(x[i]) ** 2,
    ),
    same(
        total(Total(x[i] * y[j] * a, j, 1, i)) + total(Total(a * x[i] * y[j], j, i + 1, n)),
        a * n**2 * x_bar * y_bar,
        a * n * x_bar * y_bar,
        x_bar * y_bar,
    ),
    same(
        total(Total(x[j], j, 1, i) ** 2),
        total(Total(x[j], j, 1, i) * Total(x[k], k, 1, i)),
        total(Total(x[j], j, 1, i)),
        total(Total(x[j] ** 2, j, 1, i)),
    ),
    same(
        total(Total(x[j], j, 1, i) * Total(y[j], j, 1, i)),
        total(Total(y[j], j, 1, i) * Total(x[k], k, 1, i)),
        total(Total(x[j] * y[j], j, 1, i)),
    ),
    same(
        total(Total(x[i], j, 1, i) * Total(1, k, i, n)),
        total(x[i] * i * (n - i + 1)),
        total(x[i] * i * (n - i)),
    ),
    same(
        Total(x[i], i, j, 2),
        Delta(j, 1) * (x[1] + x[2]) + Delta(j, 2) * x[2],
        Delta(j, 1) * x[1],
        x[1] + x[2],
    ),
    same(total(Total(x[i], i, 1, i)), total((n + 1 - j) * x[j], j), total(i * x[i]), n**2 * x_bar),
)
def test_indices_as_limits(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Product(a, i, 1, n), a**n, a, a * n, model=positive),
    same(Product(x[i], i, 1, 2), x[1] * x[2], x[1] + x[2]),
    same(Product(x[i], i, 2, 1), 1, 0),
    same(Log(Product(w[i], i, 1, n)), total(Log(w[i])), Log(total(w[i])), model=positive),
    same(Product(Exp(x[i]), i, 1, n), Exp(n * x_bar), Exp(x_bar), total(Exp(x[i]))),
)
def test_products(claim, model, true):
    assert is_proved(claim, model) == true
