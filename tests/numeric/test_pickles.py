"""Each file in pickles/ holds `samples()` as that release pickled them."""

import pickle
from decimal import Decimal
from pathlib import Path

import numpy as np
import pytest

from numeric import Accumulator, Fit, FitTable, GroupAccumulator, fit, fit_many
from tests.numeric.exact_fit import assert_same

ROWS = np.arange(66)
X, Y, KEYS = ROWS / 8, ROWS**2 % 17 + ROWS / 4, ROWS % 3


def samples():
    gaps = np.where(ROWS == 5, np.nan, Y)
    frame = {"x": X, "y": gaps, "a": KEYS, "b": ["p", "q"] * 33, "w": ROWS % 5}
    options = {"data": frame, "weights": "w"}
    return {
        "fit": fit(X, Y),
        "exact fit": fit(ROWS[:9].astype("M8[D]"), [Decimal(k**2) / 10 for k in range(9)]),
        "weighted fit": fit("x", "y", missing="drop", intercept=False, **options),
        "streamed fit": Accumulator().add(X, Y).fit(),
        "groups": fit_many("x", "y", by=["a", "b"], missing="drop", **options),
        "columns": fit_many(X[:9], np.c_[Y, Y**2][:9]),
        "streamed groups": GroupAccumulator().add(X, Y, by=KEYS).fit(),
        "accumulator": Accumulator(missing="drop").add("x", "y", **options),
        "one key": GroupAccumulator(compiled=False).add(X, Y, by=KEYS),
        "two keys": GroupAccumulator(missing="drop").add("x", "y", by=["a", "b"], **options),
    }


def assert_alike(old, new):
    assert type(old) is type(new)
    if isinstance(new, Fit):
        assert_same(old, new)
        assert (str(old), old.log_weights) == (str(new), pytest.approx(new.log_weights))
    elif isinstance(new, FitTable):
        np.testing.assert_equal(dict(old.columns), dict(new.columns))
        for key in new:
            assert_alike(old[key], new[key])
    else:
        assert_alike(old.merge(new).fit(), new.merge(new).fit())


@pytest.mark.parametrize("release", ["0.1.0"])
def test_the_pickles_of_a_release_load_whole(release):
    stored = pickle.loads((Path(__file__).parent / "pickles" / f"{release}.pickle").read_bytes())
    for name, new in samples().items():
        assert_alike(stored[name], new)


def test_pickles_load_whole():
    for new in samples().values():
        assert_alike(pickle.loads(pickle.dumps(new)), new)
