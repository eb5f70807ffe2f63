"""The line at new values of x, with intervals for the mean there and for a new response."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from gmpy2 import mpq

from numeric.columns import Array, Column
from numeric.columns.reading import read_column
from numeric.columns.times import SECONDS_IN
from numeric.errors import DataError
from numeric.rational import to_float
from numeric.result.estimates import Estimates
from numeric.result.inference import quantile, with_inputs
from numeric.result.influence import Units, in_units

# So few points are worked out in rationals, and rounded once.
_FEW_POINTS = 16
_MODERATE = 1e300


@dataclass(frozen=True)
class Prediction:
    """Floats for one x, and arrays for several.

    `mean_low` to `mean_high` is the confidence interval for the line's height. `new_low` to
    `new_high` is the prediction interval for one new response, of weight 1.
    """

    value: Any
    mean_low: Any
    mean_high: Any
    new_low: Any
    new_high: Any


def _points(fit: Estimates, values: Any) -> Column:
    """New values of x, in the unit of the fitted ones."""
    points = read_column(values, "x")
    if points.kind != fit.x_kind and not points.missing().all():
        raise DataError(
            f"{fit.x_name} holds {fit.x_kind}, so the x to predict at must too, not {points.kind}"
        )
    if points.values.dtype.kind == "f" and (infinite := np.isinf(points.values)).any():
        raise DataError(f"x[{infinite.argmax()}] is infinite: a prediction needs a finite x")
    if points.unit is None or fit.x_unit is None:
        return points
    return replace(
        points, scale=points.scale * mpq(SECONDS_IN[points.unit], SECONDS_IN[fit.x_unit])
    )


def _ends(value: Any, mean: Any, new: Any) -> list[Any]:
    return [value, value - mean, value + mean, value - new, value + new]


def _exactly(fit: Estimates, points: Column, t: float) -> Array:
    table = np.full((5, len(points)), math.nan)
    for place, value in enumerate(points.rationals()):
        at = with_inputs(fit, point=value * points.scale)
        table[0, place] = to_float(at.prediction)
        if math.isfinite(t):
            vars(at)["quantile"] = mpq(t)
            table[:, place] = [*map(to_float, _ends(at.prediction, at.mean_margin, at.new_margin))]
    return table


def _in_floats(units: Units, points: Column, t: float) -> list[Array]:
    fit = units.fit
    # In the fit's own weights, since a new response has weight 1 among those.
    weight = to_float(fit.precise.weight)
    if not 1 / _MODERATE < weight < _MODERATE:
        return list(_exactly(fit, points, t))
    with np.errstate(over="ignore", invalid="ignore"):
        point = in_units(points, units.centre[0], units.x_unit)
        at = units.given(point=point, quantile=t, sigma=fit.sigma, weight=weight, sxx=weight)
        ends = _ends(units.heights(points), at.mean_margin, at.new_margin)
    # A step on the way can overflow where the result does not.
    if (far := ~np.isfinite(ends[-1 if math.isfinite(t) else 0])).any():
        for end, exact in zip(ends, _exactly(fit, points[far], t), strict=True):
            end[far] = exact
    return ends


def at_points(fit: Estimates, points: Column, level: float) -> Prediction:
    """For a column in the unit of the fitted x."""
    units, t, missing = Units(fit), quantile(fit, level), points.missing()
    known = points[~missing] if missing.any() else points
    table: Any = (
        _exactly(fit, known, t) if len(known) <= _FEW_POINTS else _in_floats(units, known, t)
    )
    if missing.any():
        found, table = table, np.full((5, len(points)), math.nan)
        table[:, ~missing] = found
    return Prediction(*table)


def predict(fit: Estimates, x: Any, level: float) -> Prediction:
    if isinstance(x, str | bytes):
        raise DataError(f"x is the text {x!r}: give a number, a date, or a column of them")
    if getattr(x, "shape", None) != () and hasattr(x, "__iter__"):
        return at_points(fit, _points(fit, x), level)
    one = at_points(fit, _points(fit, [x[()] if isinstance(x, np.ndarray) else x]), level)
    return Prediction(*(float(values[0]) for values in vars(one).values()))
