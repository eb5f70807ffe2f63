import datetime as dt
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

from numeric import DataError, GroupAccumulator, fit, fit_many
from tests.numeric.exact_fit import assert_same, hard_data, noisy_line, statistics

N = 3001
HARD = hard_data(120)
X, Y = noisy_line(N)
CODES = np.random.default_rng(1).integers(0, 7, N)


def assert_table(table, x, y, keys, weights=None, **options):
    assert list(table) == sorted(set(keys.tolist()))
    for place, key in enumerate(table):
        rows = keys == key
        line = fit(x[rows], y[rows], weights=None if weights is None else weights[rows], **options)
        assert_same(table[key], line)
        expected = statistics(line) | {"n": line.n}
        np.testing.assert_equal({name: table.columns[name][place] for name in expected}, expected)


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (X, Y),
        (1e12 + X + 1e9 * CODES, Y),
        (X, np.where(CODES == 3, 2 * X, Y)),
        (X, CODES * (1 + X) + 1e-9 * Y),
        (1e170 * X, 1e-170 * Y),
        (np.arange(N) + 2**62, Y),
        (np.arange(N).astype("M8[s]").astype("M8[ns]"), Y),
        (np.arange(N).astype("M8[ms]"), Y),
    ],
)
@pytest.mark.parametrize("keys", [CODES, np.sort(CODES)])
def test_each_group_is_its_own_fit(x, y, keys):
    assert_table(fit_many(x, y, by=keys), x, y, keys)


@pytest.mark.parametrize("intercept", [True, False])
def test_weights(intercept):
    w = np.arange(N) % 5 / 3
    table = fit_many(X, Y, by=CODES, weights=w, intercept=intercept)
    assert_table(table, X, Y, CODES, w, intercept=intercept)
    assert not any(table.columns["reason"])


@pytest.mark.parametrize("kind", [pl.Categorical, pl.Enum(list("zgfedcba"))])
def test_polars_categories(kind):
    keys = np.array(list("abcdefg"))[CODES]
    assert_table(fit_many(X, Y, by=pl.Series(keys.tolist(), dtype=kind)), X, Y, keys)


def test_many_sparse_keys():
    keys = np.arange(N) // 4 * -(10**12 + 1)
    for y in Y[:-1], 0.1 + 0.3 * X[:-1] + 1e-9 * Y[:-1]:
        assert_table(fit_many(X[:-1], y, by=keys[:-1]), X[:-1], y, keys[:-1])


LETTERS = list("abcdefg")


@pytest.mark.parametrize(
    "labels",
    [
        LETTERS,
        [-0.5, 0.0, 1, 2, 3, 4, 5],
        list(range(-3, 4)),
        [dt.date(2020, 1, day) for day in range(1, 8)],
    ],
)
@pytest.mark.parametrize("kind", [list, np.array, pd.Series, pl.Series])
def test_kinds_of_key(labels, kind):
    table = fit_many(
        X,
        Y,
        by=kind([labels[code] for code in CODES])
        if kind is not pl.Series
        else pl.Series(labels, strict=False).gather(CODES),
    )
    assert list(table) == labels
    assert_same(table[labels[2]], fit(X[CODES == 2], Y[CODES == 2]))


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame])
def test_several_keys(frame):
    data = frame({"x": X, "y": Y, "site": np.array(LETTERS)[CODES], "odd": np.arange(N) % 2})
    table = fit_many("x", "y", by=["site", "odd"], data=data)
    assert list(table)[:3] == [("a", 0), ("a", 1), ("b", 0)]
    rows = np.flatnonzero((CODES == 1) & (np.arange(N) % 2 == 1))
    assert_same(table["b", 1], fit(X[rows], Y[rows]))
    assert table["b", 1].rows().positions.tolist() == rows.tolist()
    for library in "pandas", "polars":
        assert list(table.to_frame(library).columns)[:4] == ["site", "odd", "n", "intercept"]


def test_degenerate_groups_do_not_stop_the_rest():
    x, y = [1, 2, 4, 5, 5, 1, None], [1, 3, 4, 1, 2, 1, 1]
    table = fit_many(x, y, by=list("aaabbcd"), missing="drop")
    assert np.isnan(table.columns["slope"]).tolist() == [False, True, True, True]
    assert table.columns["reason"].tolist() == [
        None,
        "x is constant, so the slope is undefined",
        "a fit needs at least 2 points, and there are 1",
        "a fit needs at least 2 points, and there are 0 after dropping 1",
    ]


@pytest.mark.parametrize("kind", [list, pd.Series, pl.Series])
@pytest.mark.parametrize("key", ["a", 1, 1.5])
def test_missing_keys(kind, key):
    by = kind([key, None, key])
    with pytest.raises(DataError, match=r"by\[1\] is missing"):
        fit_many([0, 1, 2], [0, 9, 4], by=by)
    table = fit_many([0, 1, 2], [0, 9, 4], by=by, missing="drop")
    assert (len(table), table[key].slope, table.dropped) == (1, 2, 1)


def test_bad_rows_are_named_by_their_place_in_the_input():
    y = np.where(np.arange(N) == 77, np.nan, Y)
    with pytest.raises(DataError, match=r"y\[77\] is missing"):
        fit_many(X, y, by=CODES)
    assert_table(fit_many(X, y, by=CODES, missing="drop"), X, y, CODES, missing="drop")
    with pytest.raises(DataError, match="x has 3001 values but by has 3000"):
        fit_many(X, Y, by=CODES[1:])


def test_no_rows_give_an_empty_table():
    assert fit_many([], [], by=[]).columns["slope"].tolist() == []


def test_columns_of_y():
    columns = {"up": Y, "flat": np.ones(N), "down": -Y}
    tables = [
        fit_many(X, np.column_stack(list(columns.values()))),
        fit_many(X, pd.DataFrame(columns)),
        fit_many("x", list(columns), data=pl.DataFrame(columns | {"x": X})),
    ]
    assert [list(table) for table in tables] == [[0, 1, 2], list(columns), list(columns)]
    for table in tables:
        for line, y in zip(table.values(), columns.values(), strict=True):
            assert_same(line, fit(X, y))
        assert "is constant" in table.columns["reason"][1]


def test_many_short_columns_of_y():
    x, y, w = X[:50], Y[:2000].reshape(50, 40).copy(), np.arange(50) % 5
    y[:, 1], y[:, 2], y[7, 3] = 2 * x, 4, np.nan
    table = fit_many(x, y, weights=w, missing="drop")
    for k, line in table.items():
        alone = fit(x, y[:, k], weights=w, missing="drop")
        assert_same(line, alone)
        assert (line.y_name, line.dropped) == (f"y[:, {k}]", alone.dropped)
        np.testing.assert_equal(line.rows().positions, alone.rows().positions)
    with pytest.raises(DataError, match=r"y\[:, 3\]\[7\] is missing"):
        fit_many(x, y)


def test_streamed_groups(monkeypatch):
    for name in "_SORTED_ROWS", "_ROWS_FOR_A_GROUP":
        monkeypatch.setattr(f"numeric.accumulators.{name}", 100)
    first = GroupAccumulator().add(X[:5], Y[:5], by=CODES[:5]).add(X[5:99], Y[5:99], by=CODES[5:99])
    second = GroupAccumulator().add(X[99:], Y[99:], by=CODES[99:])
    assert_table(first.merge(second).fit(), X, Y, CODES)
    with pytest.raises(DataError, match=r"y\[3002\] is missing"):
        first.add([1, 2], [1, None], by=[1, 2])
    assert_table(first.fit(), X, Y, CODES)


@pytest.mark.parametrize("case", sorted(set(HARD) - {"mostly 0", "nanoseconds"}))
@pytest.mark.parametrize("weights", [None, "mild", "wild"])
def test_streamed_groups_of_hard_data(case, weights):
    (x, y), keys = HARD[case], CODES[:120] % 3
    w = {None: None, "mild": np.arange(120) % 7 / 3, "wild": np.exp(90 * X[:120])}[weights]
    stream = GroupAccumulator()
    for rows in slice(4), slice(4, 50), slice(50, None):
        stream.add(x[rows], y[rows], by=keys[rows], weights=None if w is None else w[rows])
    assert_table(stream.fit(), x, y, keys, w)


def test_streamed_groups_whose_chunks_hold_different_kinds_of_number():
    chunks = [Decimal("0.1"), Decimal("2.25")], [0.3, -7.5], [Fraction(1, 3), 4], [2**60 + 1, 9]
    stream = GroupAccumulator()
    for k, x in enumerate(chunks):
        stream.add(x, Y[2 * k : 2 * k + 2], by=[0, 1])
    x = np.array(chunks, object).ravel()
    assert_table(stream.fit(), x, Y[:8], np.arange(8) % 2)


def test_streamed_groups_count_their_own_gaps_and_weights():
    stream = GroupAccumulator(missing="drop")
    stream.add([1, 2, None, 4, 5], [1, 3, 2, 2, 2], by=[*"aabc", None], weights=[2, 3, 4, 0, 9])
    before = stream.fit()
    table = stream.merge(stream).add([3], [3], by=["b"], weights=[5]).fit()
    counts = [(line.n, line.dropped, round(np.exp(line.log_weights))) for line in table.values()]
    assert (counts, table.dropped) == ([(4, 0, 36), (1, 2, 5), (0, 2, 1)], 2)
    assert before["a"].n == 2


def test_equal_times_are_one_key_whatever_their_unit():
    day, groups = dt.datetime(2024, 1, 31), GroupAccumulator()
    for k, unit in enumerate(["s", "ns"]):
        groups.add([k], [3 * k], by=np.array([day], f"M8[{unit}]"))
    table = groups.fit()
    assert list(table) == [day]
    assert table[np.datetime64(day, "ns")].slope == table[pd.Timestamp(day)].slope == 3


@pytest.mark.parametrize("by", [{"a", "b"}, {0: "a", 1: "a"}])
def test_keys_must_be_in_the_order_of_the_rows(by):
    with pytest.raises(DataError, match="by must be a column of keys"):
        fit_many([1, 2], [3, 4], by=by)


def test_columns_of_keys_may_have_numbers_for_names():
    frame = pd.DataFrame([[0, 1, 7, 8], [1, 3, 7, 8], [2, 5, 7, 8]])
    assert fit_many(0, 1, by=[2, 3], data=frame)[7, 8].slope == 2


def test_only_pandas_holds_keys_of_mixed_types():
    table = fit_many([1, 2], [3, 4], by=[1, "a"])
    assert list(table.to_frame()["by"]) == [1, "a"]
    with pytest.raises(DataError, match="polars cannot hold these keys"):
        table.to_frame("polars")
