"""Results for each row, against refits without that row in exact fractions."""

import math
from fractions import Fraction

import numpy as np
import pytest

from derivations.kernel import prove
from derivations.terms import equal, i
from derivations.theory.inference import formulas
from derivations.theory.model import Regression, w, x0
from numeric import examples, fit

RANDOM = np.random.default_rng(0)
STEPS, NOISE = np.arange(70), RANDOM.normal(size=70)
CASES = {
    "ordinary": (RANDOM.normal(size=70), NOISE),
    "timestamps": (1.8e9 + STEPS / 8, 1.8e9 + STEPS + NOISE),
    "nanoseconds": (1_700_000_000_000_000_000 + STEPS, STEPS + NOISE),
    "nearly exact": (STEPS / 7, 3 + STEPS / 3 + 1e-12 * NOISE),
    "a clock's drift": (1.8e9 + 1e4 * STEPS, 1.8e9 + 1.00001e4 * STEPS + 1e-5 * NOISE),
    "gross outlier": (STEPS, np.append(NOISE[1:], 1e9)),
    "far x": (np.append(STEPS[1:], 10**9), NOISE),
    "extreme scale": (1e-170 * STEPS, 1e170 * NOISE),
    "fractions": (
        [Fraction(k, 7) for k in range(9)],
        [k + Fraction(k % 3, 10**30) for k in range(9)],
    ),
}


def exact_line(rows, intercept):
    size = sum(w for _, _, w in rows)
    x_mean, y_mean = (intercept * sum(row[k] * row[2] for row in rows) / size for k in (0, 1))
    sxx = sum(w * (x - x_mean) ** 2 for x, _, w in rows)
    slope = sum(w * (x - x_mean) * y for x, y, w in rows) / sxx

    def height(x):
        return y_mean + slope * (x - x_mean)

    variance = sum(w * (y - height(x)) ** 2 for x, y, w in rows) / (len(rows) - 1 - intercept)
    return height, lambda x: intercept / size + (x - x_mean) ** 2 / sxx, variance


@pytest.mark.parametrize(("weighted", "intercept"), [(False, True), (True, True), (True, False)])
@pytest.mark.parametrize("case", CASES)
def test_rows_keep_their_digits(case, weighted, intercept):
    xs, ys = CASES[case]
    weights = 1 + np.arange(len(xs)) % 3 * weighted
    line = fit(xs, ys, weights=weights if weighted else None, intercept=intercept)
    columns = ([*map(Fraction, np.array(column).tolist())] for column in (xs, ys, weights))
    rows = list(zip(*columns, strict=True))
    height, spread, variance = exact_line(rows, intercept)
    for k in 3, len(rows) - 1:
        x, y, weight = rows[k]
        other, other_spread, other_variance = exact_line(rows[:k] + rows[k + 1 :], intercept)
        t_squared = (y - other(x)) ** 2 / (other_variance * (1 / weight + other_spread(x)))
        moved = sum(v * (height(u) - other(u)) ** 2 for u, _, v in rows)
        t = math.sqrt(t_squared) * (1 if y > other(x) else -1)
        assert line.residuals[k] == pytest.approx(float(y - height(x)), abs=1e-11 * line.sigma)
        assert line.fitted[k] == pytest.approx(float(height(x)), rel=1e-12)
        assert line.leverage[k] == pytest.approx(float(weight * spread(x)), rel=1e-13)
        assert line.studentized[k] == pytest.approx(t, rel=1e-10)
        cook = moved / ((1 + intercept) * variance)
        assert line.cooks_distance[k] == pytest.approx(float(cook), rel=1e-10)


def test_a_row_of_leverage_one_has_no_studentized_residual():
    line = fit("x", "y", data=examples.anscombe(4))
    assert np.flatnonzero(np.isnan(line.studentized)).tolist() == [7]
    assert np.flatnonzero(np.isnan(line.cooks_distance)).tolist() == [7]


def test_the_one_row_off_an_exact_line_is_infinitely_far():
    assert fit([1, 2, 3, 4], [1, 2, 3, 0]).studentized[3] == -math.inf


def test_dropped_rows_have_no_results():
    line = fit([1, None, 3, 5], [4, 90, 8, 12], missing="drop")
    assert (line.fitted.tolist(), line.residuals.tolist()) == ([4, 8, 12], [0, 0, 0])


@pytest.mark.parametrize("weights", [None, w])
@pytest.mark.parametrize("has_intercept", [True, False])
def test_the_stable_formulas_equal_their_definitions(has_intercept, weights):
    model = Regression(has_intercept, weights)
    terms = formulas(model)
    definitions = {
        "prediction": model.prediction(x0),
        "residual": model.residuals[i],
        "leverage": model.hat(i, i),
    }
    for name, definition in definitions.items():
        claim = equal(terms[name], definition)
        assert prove(claim, model.model).claim == claim


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("powers", [(-1070, 0, 0), (1020, -1070, 0), (0, 0, -1074), (0, 0, 1021)])
def test_the_ends_of_the_floats_cost_nothing(powers):
    columns = np.array([[-9, 8, 9, 7, 6, 5], [1, 3, 2, 9, 4, 4], [1, 2, 1, 3, 2, 1]], float)
    x, y, w = map(np.ldexp, columns, powers, strict=True)
    extreme, plain = fit(x, y, weights=w), fit(*columns[:2], weights=columns[2])
    for name in "leverage", "studentized", "cooks_distance":
        assert getattr(extreme, name) == pytest.approx(getattr(plain, name), rel=1e-12)
    assert len(extreme.findings) == len(plain.findings)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("at", "weight"), [(1e200, 1), (5, 1e308), (5, 10**400)], ids=range(3))
def test_many_predictions_agree_with_one_at_any_scale(at, weight):
    line = fit([1, 2, 3, 4], [1, 3, 4, 8], weights=[weight] * 4)
    assert line.predict([at] * 20).mean_high[0] == pytest.approx(line.predict(at).mean_high)
    assert line.aic == pytest.approx(fit([1, 2, 3, 4], [1, 3, 4, 8]).aic)


def test_long_durations_are_not_shown_as_dates():
    ages = np.array([400, 401, 402, 403, 404, 405, 900], "m8[D]")
    summary = str(fit(ages, [1, 3, 2, 4, 3, 2, 50]))
    assert "(x = 900," in summary and "1970" not in summary
