"""The error bounds hold. A bound that was too small would rarely show in a rounded statistic."""

from functools import cache

import numpy as np
import pytest
from gmpy2 import mpq

from numeric.compiled.grouped import add_groups
from numeric.compiled.layout import HIGH, LINE, LOW, RADIUS, RECORD, SUMS, TILT, Y_SHIFT
from numeric.compiled.quick import quick_pass
from tests.numeric.exact_fit import hard_data

N = 2100
DATA = {
    name: [np.array(column, float) for column in columns] for name, columns in hard_data(N).items()
}
# Every rounding in a sum of equal terms errs the same way.
DATA["repeated"] = [np.resize([0.1, 0.1, 0.1, -0.7], N), np.full(N, 1 / 3)]
WEIGHTS = np.random.default_rng(2).lognormal(size=N)


@cache
def products(name, weighted):
    """The exact weighted sums of the products of 1, x and y."""
    rows = np.vectorize(mpq, [object])([np.ones(N), *DATA[name], WEIGHTS**weighted])
    return (rows[:3] * rows[3]) @ rows[:3].T


def assert_bounded(record, name, weighted):
    if not np.isfinite(record[: RADIUS + len(SUMS)]).all():
        return False
    x_shift, y_shift, tilt = (mpq(record[place]) for place in LINE.values())
    # From 1, x and y to 1, dx and dy.
    change = np.array([[1, 0, 0], [-x_shift, 1, 0], [tilt * x_shift - y_shift, -tilt, 1]], object)
    sums = (change @ products(name, weighted) @ change.T)[np.triu_indices(3)]
    for place, exact in enumerate([*sums, N]):
        found = mpq(record[HIGH + place]) + mpq(record[LOW + place])
        assert abs(found - exact) <= mpq(record[RADIUS + place]), (name, SUMS[place])
    return True


def plain(x, y, w, record):
    quick_pass(8, w is not None, False, False)(x, y, w, None, record, True, None)


def tilted(x, y, w, record):
    record[Y_SHIFT], record[TILT] = 0.1, 0.3
    quick_pass(8, w is not None, False, True)(x, y, w, None, record, False, 0.3)


def masked(x, y, w, record):
    """Among rows that must be left out."""
    kept = np.arange(N + N // 2) % 3 > 0
    columns = np.full((3, len(kept)), np.nan)
    columns[:, kept] = x, y, np.ones(N) if w is None else w
    x, y, weights = columns
    quick_pass(8, w is not None, True, False)(
        x, y, None if w is None else weights, kept, record, False, None
    )


def grouped(x, y, w, record):
    add_groups(np.zeros(N, np.int64), [x, y, w], None, record, True, range(1))


def grouped_and_tilted(x, y, w, record):
    add_groups(np.zeros(N, np.int64), [x, y, w], np.array([0.3]), record, True, range(1))


@pytest.mark.parametrize("add_rows", [plain, tilted, masked, grouped, grouped_and_tilted])
@pytest.mark.parametrize("w", [None, WEIGHTS], ids=["unweighted", "weighted"])
def test_each_sum_lies_within_its_bound(add_rows, w):
    bounded = set()
    for name, (x, y) in DATA.items():
        record = np.zeros(RECORD)
        add_rows(x, y, w, record)
        if assert_bounded(record, name, w is not None):
            bounded.add(name)
    assert {"ordinary", "repeated", "exact but for rounding", "every magnitude", "tiny"} < bounded
