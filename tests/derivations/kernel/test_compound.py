"""One spelling for each atom, whatever its indices are called."""

from derivations.terms import Delta, Exp, Log, Root, Total, i, j, k, n, total
from derivations.theory.model import x, y
from tests.derivations.kernel.cases import a, cases, is_proved, pairs, same


@cases(
    same(
        total(Total(abs(x[i] - x[j]), j, 1, i)) * 2,
        pairs(abs(x[j] - x[i])),
        0,
        pairs(abs(x[i] + x[j])),
    ),
    same(pairs(abs(x[i] - y[j])), pairs(abs(y[i] - x[j])), pairs(abs(x[i] - y[i]))),
    same(pairs((x[i] - x[j]) * abs(x[i] - x[j])), 0, pairs((x[i] - x[j]) ** 2)),
    same(total(abs(x[i] + x[j] + x[1] + x[2])), total(abs(x[2] + x[1] + x[j] + x[k]), k), 0),
)
def test_swapped_indices(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(total(Delta(i, j) * Root(x[i] * x[j])), abs(x[j]), x[j]),
    same(total(Delta(i, j) * Log(x[i] + x[j])), Log(2) + Log(x[j]), Log(x[j]), Log(2)),
    same(total(Delta(i, j) * Exp(x[i] - x[j])), 1, 0, n),
    same(total(Delta(i, j) * abs(x[i] + x[j])), 2 * abs(x[j]), 2 * x[j]),
    same(total(Delta(i, j) * Exp(Log(a) * x[i] / x[j])), a, 1),
    same(total(Delta(j, k) * total(Delta(i, j) * abs(x[i] + x[k])), j), 2 * abs(x[k]), abs(x[k])),
)
def test_indices_that_meet(claim, model, true):
    assert is_proved(claim, model) == true
