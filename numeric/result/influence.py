"""Results for each row: fitted values, residuals, leverage and influence.

The generated formulas run on rows that are centred and scaled, so neither an offset nor a unit
costs accuracy. The few rows at which they would still cancel are worked out in rationals.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from gmpy2 import mpfr, mpq

from numeric.columns import Array, Column
from numeric.errors import DataError
from numeric.quantities import Quantities
from numeric.rational import Rational, sqrt, to_float
from numeric.result.estimates import Estimates
from numeric.result.inference import has_scatter, residual_df, rounded
from numeric.samples import Rows, Sample
from numeric.sums import exact_sums

# Rows at a time, so that the arrays in between stay in the processor's cache.
_BATCH = 1 << 15
# Below this SSE / SST, plain subtraction leaves a residual fewer than 12 digits.
_NEARLY_EXACT = mpq(1, 10**8)
# A difference this small against its terms has lost three digits.
_CANCELLED = 1e-3
_HALF_BITS = 26


def batches(rows: Rows) -> Iterator[Rows]:
    """The rows in pieces, each with its positions."""
    count = len(rows.x)
    for start in range(0, count, _BATCH):
        part = slice(start, min(start + _BATCH, count))
        weights = None if rows.weights is None else rows.weights[part]
        positions = np.arange(start, part.stop) if rows.positions is None else rows.positions[part]
        yield Rows(rows.x[part], rows.y[part], weights, positions)


def in_units(column: Column, centre: Rational, unit: Rational) -> Array:
    """(value - centre) / unit, as floats."""
    return Column(column.name, column.values, column.scale / mpq(unit)).floats(centre / mpq(unit))


def exact_value(column: Column, row: int) -> Rational:
    return column[row : row + 1].rationals()[0] * column.scale


def _pieces(value: Rational, bits: int, count: int) -> Iterator[float]:
    """Floats of so many bits each, whose sum is close to a rational."""
    for _ in range(count):
        piece = mpq(mpfr(value, bits))
        value -= piece
        yield to_float(piece)


def _close_residuals(line: Quantities, x: Column, y: Column, unit: Rational) -> Array:
    """(y - intercept - slope x) / unit, in twice the precision: no product or sum is rounded."""
    if "O" in (x.values.dtype.kind, y.values.dtype.kind):
        heights = np.array(x.rationals(), object) * (line.slope * x.scale) + line.intercept
        return in_units(Column("", np.array(y.rationals(), object) * y.scale - heights), 0, unit)
    terms: list[Any] = [*y.parts(), *_pieces(-line.intercept / mpq(y.scale), 53, 3)]
    slopes = list(_pieces(-line.slope * x.scale / y.scale, _HALF_BITS, 5))
    for part in x.parts():
        high = (part.view(np.int64) & -(1 << _HALF_BITS + 1)).view(np.float64)
        terms += [half * slope for half in (high, part - high) for slope in slopes if slope]
    total, lost = terms[0], 0.0
    for term in terms[1:]:
        before, total = total, total + term
        taken = total - before
        lost = lost + ((before - (total - taken)) + (term - taken))
    return in_units(Column("", total + lost, y.scale), 0, unit)


@dataclass(frozen=True)
class Units:
    """The centres and units in which a fit's total weight, SXX and SSE are all 1."""

    fit: Estimates

    def __post_init__(self) -> None:
        if reason := self.fit.why_no_line():
            raise DataError(reason)

    @cached_property
    def centre(self) -> tuple[Rational, Rational]:
        line = self.fit.precise
        return (line.x_mean, line.y_mean) if self.fit.has_intercept else (mpq(0), mpq(0))

    @cached_property
    def x_unit(self) -> Rational:
        return sqrt(self.fit.precise.sxx / self.fit.precise.weight)

    @cached_property
    def y_unit(self) -> Rational:
        line = self.fit.precise
        return sqrt((line.sse or line.syy) / line.weight) or mpq(1)

    @cached_property
    def _constants(self) -> dict[str, float]:
        slope = to_float(self.fit.precise.slope * self.x_unit / self.y_unit)
        ones = dict.fromkeys(("weight", "sxx", "sse"), 1.0)
        return ones | {"n": np.float64(self.fit.n), "slope": slope, "x_mean": 0.0, "y_mean": 0.0}

    @cached_property
    def _nearly_exact(self) -> bool:
        return bool(self.fit.precise.sse < _NEARLY_EXACT * self.fit.precise.sst)

    def given(self, **values: Any) -> Quantities:
        """The formulas in these units."""
        return Quantities(self._constants | values, self.fit.has_intercept)

    def standardised(self, rows: Rows) -> Quantities:
        """The formulas for these rows."""
        line = self.fit.precise
        x = in_units(rows.x, self.centre[0], self.x_unit)
        weight = 1 / self.fit.n if rows.weights is None else in_units(rows.weights, 0, line.weight)
        known = {"row_x": x, "row_weight": weight}
        if not line.sse:
            return self.given(**known, residual=np.zeros_like(x))
        if self._nearly_exact:
            return self.given(**known, residual=_close_residuals(line, rows.x, rows.y, self.y_unit))
        return self.given(**known, row_y=in_units(rows.y, self.centre[1], self.y_unit))

    def in_y(self, values: Array) -> Array:
        """Differences in y, back in the data's own unit."""
        return values * to_float(self.y_unit)

    def heights(self, x: Column) -> Array:
        """The line at each x."""
        line = self.given(point=in_units(x, self.centre[0], self.x_unit))
        heights: Array = self.in_y(line.prediction) + to_float(self.centre[1])
        return heights


def fitted(fit: Estimates) -> Array:
    units = Units(fit)
    return np.concatenate([units.heights(batch.x) for batch in batches(fit.rows())])


def residuals(fit: Estimates) -> Array:
    units = Units(fit)
    return np.concatenate(
        [units.in_y(units.standardised(batch).residual) for batch in batches(fit.rows())]
    )


def leverage(fit: Estimates) -> Array:
    units = Units(fit)
    parts = [units.standardised(batch).leverage for batch in batches(fit.rows())]
    values: Array = np.concatenate(parts)
    return values.clip(max=1.0)


def deletion(fit: Estimates, name: str) -> Array:
    """`studentized` or `cooks_distance`, which compare a row with the fit of the others."""
    units, rows = Units(fit), fit.rows()
    if not has_scatter(fit) or (name == "studentized" and residual_df(fit) < 2):
        return np.full(fit.n, math.nan)
    parts, doubts = [], []
    with np.errstate(divide="ignore", invalid="ignore"):
        for batch in map(units.standardised, batches(rows)):
            parts.append(getattr(batch, name))
            doubts.append(~(np.maximum(batch.leverage, batch.sse_drop) < 1 - _CANCELLED))
    values: Array = np.concatenate(parts)
    if len(doubtful := np.flatnonzero(np.concatenate(doubts))):
        sums = exact_sums(Sample(rows.x, rows.y, rows.weights))
        for row in doubtful.tolist():
            exact = sums.quantities(fit.has_intercept)
            vars(exact).update(
                row_x=exact_value(rows.x, row),
                row_y=exact_value(rows.y, row),
                row_weight=mpq(1) if rows.weights is None else exact_value(rows.weights, row),
            )
            values[row] = rounded(exact, name)
            if math.isnan(values[row]) and exact.leverage < 1:  # The others lie exactly on a line.
                values[row] = math.inf if exact.residual > 0 else -math.inf
    return values
