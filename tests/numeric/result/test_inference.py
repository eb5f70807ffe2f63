"""Tests, intervals, predictions and criteria, against R's `lm` and NIST."""

import csv
import math
import sys
from datetime import date, datetime
from pathlib import Path

import numpy as np
import pytest

from numeric import Accumulator, DataError, examples, fit

DATA = Path(__file__).parents[2] / "data"
SPEED, DIST = np.loadtxt(DATA / "cars.csv", delimiter=",", skiprows=1).T
CASES = {f"anscombe{k}": (*examples.anscombe(k).values(), {}) for k in (1, 2, 3, 4)} | {
    "galton": (*examples.galton().values(), {}),
    "cars": (SPEED, DIST, {}),
    "cars_through_origin": (SPEED, DIST, {"intercept": False}),
    "cars_weights_1_over_speed": (SPEED, DIST, {"weights": 1 / SPEED}),
}


def reference(case):
    with (DATA / "r_lm_reference.csv").open() as file:
        return {row[1]: float(row[2]) for row in csv.reader(file) if row[0] == case}


@pytest.mark.parametrize("case", CASES)
def test_every_result_of_r(case):
    x, y, options = CASES[case]
    line, expected = fit(x, y, **options), reference(case)
    ours = line.to_dict() | vars(line.predict(expected["at"])) | {"at": expected["at"]}
    for name in "leverage", "cooks_distance", "studentized":
        ours[f"{name}_row3"] = getattr(line, name)[2]
    assert len(expected) > 20
    assert {name: ours[name] for name in expected} == pytest.approx(expected, rel=5e-11, abs=0)


def test_the_certified_analysis_of_variance_of_norris():
    table = fit("x", "y", data=examples.norris()).anova
    assert (table["regression"].df, table["residual"].df, table["total"].df) == (1, 34, 35)
    assert table["regression"].f == pytest.approx(5436385.54079785, rel=1e-13)
    assert table["residual"].mean_square == pytest.approx(0.782864662630069, rel=1e-13)


def test_a_streamed_fit_has_everything_but_its_rows():
    sums = Accumulator()
    for part in slice(20), slice(20, None):
        sums.add(SPEED[part], DIST[part], weights=1 / SPEED[part])
    line = sums.fit()
    assert line.aic == pytest.approx(reference("cars_weights_1_over_speed")["aic"], rel=1e-11)
    assert "not checked: this fit was streamed" in str(line)
    assert line.to_dict()["findings"] is None
    for name in "residuals", "fitted", "leverage", "studentized", "cooks_distance", "findings":
        with pytest.raises(DataError, match="streamed"):
            getattr(line, name)


def test_changed_arrays_spoil_the_rows_and_not_the_summary():
    y = DIST.copy()
    line = fit(SPEED, y)
    before = line.residuals[0], line.slope_p
    y[0] += 1
    with pytest.raises(DataError, match="changed after the fit"):
        assert line.residuals[0] == before[0]
    assert line.to_dict()["slope_p"] == before[1]
    assert "changed after the fit" in " ".join(str(line).split())


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [([1, 2, 4], [0.1] * 3, "exactly on the line"), ([1, 3], [2, 8], "2 points")],
)
def test_an_undefined_p_has_a_reason(x, y, reason):
    result = fit(x, y).to_dict()
    assert math.isnan(result["slope_p"])
    assert reason in result["reasons"]["slope_p"]


def test_an_exact_line_has_the_limits_of_t_and_p():
    line = fit([1, 2, 4], [-3, -6, -12])
    assert (line.slope_t, line.f, line.slope_p) == (-math.inf, math.inf, 0)
    assert line.confidence_intervals()["slope"] == (-3, -3)


@pytest.mark.parametrize(("x_scale", "y_scale"), [(1e100, 1e100), (1e-300, 1e300), (1e200, 1e-200)])
def test_p_does_not_depend_on_scale(x_scale, y_scale):
    line = fit(x_scale * np.array([1, 2, 3, 4]), y_scale * np.array([1, 3, 2, 4]))
    assert line.slope_p == pytest.approx(0.2, rel=2e-15)


def test_a_p_that_underflows_is_a_bound_and_never_zero():
    k = np.arange(200)
    line = fit(k, k + (-1.0) ** k)
    assert line.slope_p == sys.float_info.min
    assert "bound" in line.to_dict()["reasons"]["slope_p"]
    assert "< 1e-307" in str(line)


@pytest.mark.parametrize("options", [{}, {"intercept": False}, {"weights": 1 / SPEED}])
def test_many_predictions_agree_with_single_ones(options):
    line = fit(SPEED, DIST, **options)
    many = line.predict([*range(1, 40), None], level=0.9)
    for name, value in vars(line.predict(21, level=0.9)).items():
        assert getattr(many, name)[20] == pytest.approx(value, rel=1e-14)
        assert math.isnan(getattr(many, name)[-1])


def test_predictions_keep_their_digits_far_from_zero():
    start = 1_700_000_000_000_000_000
    near, far = (fit(offset + np.arange(4), [1, 3, 4, 8]) for offset in (0, start))
    points = np.arange(40)
    assert far.predict(start + 5) == near.predict(5)
    assert far.predict(start + points).new_low == pytest.approx(near.predict(points).new_low)


def test_a_prediction_converts_times_to_the_unit_of_the_fit():
    line = fit([date(2024, 1, day) for day in (1, 2, 4)], [1, 2, 4])
    assert line.predict(datetime(2024, 1, 5, 12)).value == 5.5
    with pytest.raises(DataError, match="holds dates"):
        line.predict(5)


@pytest.mark.parametrize("level", [0, 1, 95, math.nan, "0.95"])
def test_a_bad_level_is_refused(level):
    with pytest.raises(DataError, match="level must lie between 0 and 1"):
        fit(SPEED, DIST).confidence_intervals(level=level)


@pytest.mark.parametrize("x", ["21", math.inf, [[1, 2], [3, 4]], date(2024, 1, 1)])
def test_a_bad_point_is_refused(x):
    with pytest.raises(DataError):
        fit(SPEED, DIST).predict(x)
