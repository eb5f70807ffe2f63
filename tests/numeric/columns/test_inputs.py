"""Input as people have it, and input that other fitters get wrong."""

import dataclasses
import datetime as dt
import math
import pickle
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pytest

from numeric import Accumulator, DataError, fit
from tests.numeric.exact_fit import assert_exact, assert_same, noisy_line

X, Y = [0, 1, 2, 3], [1, 3, 4, 8]


def test_constant_y():
    line = fit([1, 2, 4], [0.1, 0.1, 0.1])
    assert (line.slope, line.intercept, line.sse) == (0, 0.1, 0)
    assert math.isnan(line.r) and math.isnan(line.r_squared)
    assert set(line.reasons) == {"r", "r_squared", "adj_r_squared"}
    assert "y is constant" in line.reasons["r"]


def test_two_points():
    line = fit([1, 3], [2, 8])
    assert (line.slope, line.intercept) == (3, -1)
    assert set(line.reasons) == {"sigma", "slope_se", "intercept_se", "adj_r_squared"}
    assert math.isnan(line.sigma) and "2 points" in line.reasons["sigma"]


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        ([1, 2, 4], [3, 6, 12], {"slope": 3, "intercept": 0, "sse": 0, "r": 1}),
        (1800000000 + np.arange(4), Y, {"intercept": -3959999999.3, "r_squared": 121 / 130}),
        (np.int32([0, 50000, 100000]), [1, 2, 4], {"slope": 3e-5, "intercept": 5 / 6}),
        (1700000000000000000 + np.arange(4), Y, {"slope": 2.2}),
        ([10**30 + k for k in X], Y, {"slope": 2.2}),
        ([2.0**60, 2**60 + 1, 2**60 + 2, 2**60 + 3], Y, {"slope": 2.2}),
        ([2**63 - 2 + k for k in X], Y, {"slope": 2.2}),
        (2.0**332 * np.r_[1, 2, 3, 4], 2.0**332 * np.r_[1, 3, 2, 4], {"slope": 0.8, "r": 0.8}),
        *(
            (map(kind, ["0.1", "0.2", "0.4"]), map(kind, ["1.3", "1.6", "2.2"]), {"slope": 3})
            for kind in (Decimal, Fraction)
        ),
    ],
)
def test_nothing_is_rounded_first(x, y, expected):
    line = fit(x, y)
    assert {name: getattr(line, name) for name in expected} == expected


@pytest.mark.parametrize(
    "x",
    [
        *(np.array(X, kind) for kind in [*"bBhHiIqQefdgO", ">f8", ">i8"]),
        tuple(X),
        range(4),
        [[k] for k in X],
        [np.uint8(0), True, Decimal(2), np.float16(3)],
        np.array([0.0, 9, 1, 9, 2, 9, 3])[::2],
        np.array([3.0, 2, 1, 0])[::-1],
        np.array(X)[:, None],
        np.ma.array(X),
        *(pd.Series(X, dtype=kind) for kind in ["int64", "Int64", "Float32", "category", object]),
        pd.Index(X),
        pd.array(X),
        pd.DataFrame({"a": X}),
        *(pl.Series(X, dtype=kind) for kind in [pl.UInt8, pl.Float32, pl.Int128, pl.Decimal]),
        pl.DataFrame({"a": X}),
    ],
)
def test_kinds_of_column(x):
    assert_exact(fit(x, Y), X, Y)


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize(
    "x",
    [
        [0.5, 1, None, 3.25],
        (-1, 0, 1, 2**53 - 1),
        [0.5, 2, 3, 2**53 + 1],
        [0.5, 2, 3, -(2**64)],
        [0.5, True, Decimal("0.1"), Fraction(1, 3)],
        [Decimal("0.25"), None, 7, Decimal("-1E+3")],
        [Decimal(1) / 3, Decimal(2) / 3, Decimal("1e9"), 1],
        [Decimal("1e-200"), Decimal("1e200"), 1, 2],
    ],
)
def test_a_list_is_read_exactly_with_or_without_numba(monkeypatch, started, x):
    monkeypatch.setattr("numeric.columns.sequences.is_started", lambda: started)
    pairs = [pair for pair in zip(x, Y, strict=True) if pair[0] is not None]
    assert_exact(fit(x, Y, missing="drop"), *zip(*pairs, strict=True))


def test_decimals_as_weights():
    w = [Decimal(text) for text in ("0.5", "0.25", "2", "1.125")]
    line, floats = fit(X, Y, weights=w), fit(X, Y, weights=map(float, w))
    assert_same(line, floats)
    assert line.aic == floats.aic
    assert line.leverage == pytest.approx(floats.leverage)


def test_long_doubles_keep_their_extra_bits():
    x = 1 + np.finfo(np.longdouble).eps * np.array(X, np.longdouble)
    assert fit(x, Y).slope == 2.2 / float(np.finfo(np.longdouble).eps)


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame, pl.LazyFrame])
def test_names_in_data(frame):
    data = frame({"speed": X, "dist": Y, "w": [1, 2, 1, 2]})
    line = fit("speed", "dist", data=data, weights="w")
    assert_exact(line, X, Y, [1, 2, 1, 2])
    assert (line.x_name, line.y_name, line.weighted) == ("speed", "dist", True)
    with pytest.raises(DataError, match=r"no column 'sped' for x: its columns are 'speed', 'dist'"):
        fit("sped", "dist", data=data)


DAYS = [dt.date(1970, 1, 2 + k) for k in X]
SECONDS = [dt.datetime(1970, 1, 1, 0, 0, 1 + k) for k in X]


@pytest.mark.parametrize(
    ("x", "unit"),
    [
        *((kind(DAYS), "day") for kind in (list, pl.Series, pd.Series)),
        (np.array(DAYS, "M8[D]"), "day"),
        *((kind(SECONDS), "second") for kind in (list, pl.Series, pd.Series, pd.DatetimeIndex)),
        (np.array(SECONDS, "M8[ns]"), "second"),
        (list(np.array(SECONDS, "M8[ms]")), "second"),
        (pd.Series(SECONDS).dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"), "second"),
        (pl.Series(SECONDS).dt.convert_time_zone("Asia/Tokyo"), "second"),
        *((kind([s.time() for s in SECONDS]), "second") for kind in (list, pl.Series)),
        *(
            (kind([dt.timedelta(seconds=1 + k) for k in X]), "second")
            for kind in (list, pl.Series, pd.Series)
        ),
    ],
)
def test_dates_and_times(x, unit):
    line = fit(x, Y)
    assert_exact(line, [1, 2, 3, 4], Y)
    assert line.x_unit == unit and f"per {unit}" in repr(line)


def test_nanoseconds_and_months():
    times = pd.Timestamp("2024-01-01") + pd.to_timedelta(X, "ns")
    assert fit(times, Y).slope == fit(list(times), Y).slope == 2.2e9
    assert fit(np.array(["2023-01", "2023-02"], "M8[M]"), [0, 31]).slope == 1


GAPS = [1, None, 3, 5]


@pytest.mark.parametrize(
    "x",
    [
        GAPS,
        np.array(GAPS, float),
        np.ma.array([1, -7, 3, 5], mask=[0, 1, 0, 0]),
        np.ma.array([1, np.inf, 3, 5], mask=[0, 1, 0, 0]),
        np.ma.array([1, "n/a", 3, 5], object, mask=[0, 1, 0, 0]),
        [Decimal(1), Decimal("NaN"), 3, 5],
        [1, pd.NA, 3, 5],
        np.array([1, "NaT", 3, 5], "m8[s]"),
        [day and dt.date(1970, 1, 1 + day) for day in GAPS],
        *(pd.Series(GAPS, dtype=kind) for kind in ["Int64", "Float64", object]),
        *(pl.Series(GAPS, dtype=kind) for kind in [pl.Int64, pl.Float64, pl.Date]),
    ],
)
def test_missing_values(x):
    with pytest.raises(DataError, match=r'x\[1\] is missing.*missing="drop"'):
        fit(x, [4, 90, 8, 12])
    line = fit(x, [4, 90, 8, 12], missing="drop")
    assert (line.n, line.dropped, line.slope, line.intercept) == (3, 1, 2, 2)
    assert line.rows().positions.tolist() == [0, 2, 3]


@pytest.mark.parametrize("n", [100, 70_001])
def test_bad_values_in_the_compiled_passes(n):
    x, y = noisy_line(n)
    clean = fit(x[:-1], y[:-1])
    y[-1] = np.nan
    assert_same(fit(x, y, missing="drop"), clean)
    with pytest.raises(DataError, match=rf"y\[{n - 1}\] is missing"):
        fit(x, y)
    y[-1] = -np.inf
    with pytest.raises(DataError, match=rf"y\[{n - 1}\] is -inf"):
        fit(x, y, missing="drop")
    y[-1], w = 1, np.ones(n)
    w[-1] = 0
    assert_same(fit(x, y, weights=w), clean)
    w[-1] = -1e-9
    with pytest.raises(DataError, match=rf"weights\[{n - 1}\] is -1e-09.*negative"):
        fit(x, y, weights=w)


@pytest.mark.parametrize(
    ("x", "y", "options", "message"),
    [
        ([0.1] * 3, [1, 2, 4], {}, "x is constant"),
        (np.full(99, 0.1), np.arange(99.0), {}, "x is constant"),
        ([0, 0], [1, 2], {"intercept": False}, "x is 0 in every row"),
        ([1, 2, 3, 4, 5], Y, {}, "x has 5 values but y has 4"),
        ([], [], {}, "at least 2 points"),
        ([1, None], [1, 2], {"missing": "drop"}, "at least 2 points.* 1 after dropping 1"),
        ([1, 2, "3", 4], Y, {}, r"x\[2\] is the text '3'"),
        (X, pd.Series(list("abcd"), name="kind"), {}, r"kind\[0\] is the text 'a'"),
        (np.array(X) * 1j, Y, {}, "not a real number"),
        ([Decimal("inf"), 1, 2, 3], Y, {}, "finite"),
        ([Decimal("1e999999999"), 1, 2, 3], Y, {}, "limit"),
        ("speed", "dist", {}, "give data="),
        (set(X), Y, {}, "not set"),
        (3, 4, {}, "not int"),
        (X, np.ones((4, 2)), {}, "fit_many"),
        ([[1, 2], [3]], [1, 2], {}, "one column"),
        (X, DAYS, {}, "only x may"),
        ([*SECONDS[:3], SECONDS[3].replace(tzinfo=dt.UTC)], Y, {}, r"x\[3\] is .* a time zone"),
        ([*DAYS[:3], 5], Y, {}, r"x\[3\] is a number, but x\[0\] is a date"),
        (np.array(X, "m8[M]"), Y, {}, "months"),
        (X, Y, {"weights": [1, 1, 1]}, "weights has 3"),
        (X, Y, {"weights": [1, np.nan, 1, 1]}, r"weights\[1\] is missing"),
        (X, Y, {"weights": [1, np.inf, 1, 1]}, r"weights\[1\] is inf"),
        (X, Y, {"weights": [0, 0, 0, 0]}, "at least 2 points"),
        (X, Y, {"missing": "omit"}, "missing must be"),
        (X, Y, {"intercept": "no"}, "intercept must be"),
        (pd.Series(X), pd.Series(Y, index=[3, 2, 1, 0]), {}, "different indexes"),
    ],
)
def test_refusals(x, y, options, message):
    with pytest.raises(DataError, match=message):
        fit(x, y, **options)


def test_series_may_share_any_index():
    assert fit(pd.Series(X, list("zzab")), pd.Series(Y, list("zzab"))).slope == 2.2


def test_a_fit_is_frozen_and_can_be_pickled():
    for line in fit(X, Y), fit(*noisy_line(100)):
        with pytest.raises(dataclasses.FrozenInstanceError):
            line.slope = 0
        assert line.precise.sxx > 0
        assert_same(pickle.loads(pickle.dumps(line)), line)


@pytest.mark.parametrize("value", [0.5, np.nan])
def test_rows_notice_a_change(value):
    x, y = noisy_line(100)
    line, slope = fit(x, y), fit(x, y).slope
    assert np.array_equal(line.rows().y.floats(), y)
    y[7] = value
    assert line.slope == slope
    with pytest.raises(DataError, match="changed after the fit"):
        line.rows()


def test_rows_notice_a_change_that_leaves_the_statistics_as_they_are():
    x = np.array([1.0, 2, 4])
    line = fit(x, np.ones(3))
    x[0] = 3
    with pytest.raises(DataError, match="changed after the fit"):
        line.rows()


TIMES = {
    "numbers": np.arange(4),
    "dates": pd.date_range("2024-01-01", periods=4),
    "zoned": pd.date_range("2024-01-01", periods=4, tz="Asia/Tokyo"),
    "durations": pd.timedelta_range("1D", periods=4),
}


@pytest.mark.parametrize("kind", TIMES)
def test_kinds_of_time_do_not_mix(kind):
    x, y = TIMES[kind], [1, 3, 4, 8]
    assert fit(x, y).predict(x[1]).value == 2.9
    for other in (values for name, values in TIMES.items() if name != kind):
        with pytest.raises(DataError, match="the x to predict at must too"):
            fit(x, y).predict(other[1])
        with pytest.raises(DataError, match="in one chunk"):
            Accumulator().add(x, y).add(other, y)


@pytest.mark.parametrize(
    ("x", "message"),
    [
        (np.arange(2).astype("m8"), "has no unit"),
        (bytearray(b"ab"), "not bytearray"),
        ([[1, [2]], [3]], r"its shape is \(2, 2\)"),
        (pd.DataFrame(np.eye(2), columns=["a", "a"]), r"its shape is \(2, 2\)"),
    ],
)
def test_odd_columns_are_refused(x, message):
    with pytest.raises(DataError, match=message):
        fit(x, [1, 2])


def test_a_name_must_pick_one_column():
    with pytest.raises(DataError, match="2 columns called 'a'"):
        fit("a", "b", data=pd.DataFrame(np.eye(3), columns=["a", "a", "b"]))
