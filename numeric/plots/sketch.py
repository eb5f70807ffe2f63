"""What a picture needs from the rows of a fit: the points if they are few, or else counts."""

from collections.abc import Sequence

import numpy as np
from gmpy2 import mpq
from scipy.special import ndtri

from numeric.columns import Array
from numeric.errors import DataError
from numeric.findings.checks import Finding
from numeric.rational import sqrt, to_float
from numeric.result.estimates import Estimates
from numeric.result.influence import Units, batches
from numeric.samples import Rows

MOST_POINTS = 5000
X, Y, RESIDUAL, SCORE = range(4)
_BINS = (180, 130, 130, 4000)
# Floats cannot resolve an axis whose centre is this many of its spreads from 0.
_FAR = 10**10
# Matplotlib overflows on the way to an axis that reaches further.
_LARGEST = 1e300


class Sketch:
    """Feed every row of the fit to `measure`, and then every row to `add`.

    A point is x less `origin`, y, the weighted residual, and the standardized residual's arsinh,
    in which equal bins resolve both the middle and the tails.
    """

    def __init__(self, fit: Estimates) -> None:
        self.fit, self.units, self.dense = fit, Units(fit), fit.n > MOST_POINTS
        centre, spread = self.units.centre[0], self.units.x_unit
        self.origin = mpq(round(centre) if abs(centre) > _FAR * spread else 0)
        self.low, self.high = np.full(4, np.inf), np.full(4, -np.inf)
        self._wanted: list[int] = []
        self._points: list[Array] = []
        self.flagged: dict[int, Array] = {}
        self._counts: dict[int, Array] = {}

    def flag(self, findings: Sequence[Finding]) -> None:
        self._wanted = [position for finding in findings for position in finding.positions]

    def _located(self, batch: Rows) -> Array:
        scaled, line = self.units.standardised(batch), self.fit.precise
        weighted = scaled.residual * np.sqrt(scaled.row_weight)
        room = np.maximum(1 - scaled.leverage, 1e-9) / max(1, int(line.residual_df))
        residual = weighted * to_float(sqrt(line.sse))
        score = np.arcsinh(weighted / np.sqrt(room))
        return np.array([batch.x.floats(self.origin), batch.y.floats(), residual, score])

    def measure(self, rows: Rows) -> None:
        for points in map(self._located, batches(rows)):
            self.low = np.minimum(self.low, points.min(axis=1))
            self.high = np.maximum(self.high, points.max(axis=1))
            if not abs(points).max() < _LARGEST:
                raise DataError(f"a picture cannot show values beyond {_LARGEST}: change the units")

    def edges(self, axis: int) -> Array:
        low, high = self.low[axis], self.high[axis]
        margin = (abs(low) / 20 or 0.5) * (low == high)
        return np.linspace(low - margin, high + margin, _BINS[axis] + 1)

    def _bins(self, points: Array, axis: int) -> Array:
        low, high = self.edges(axis)[[0, -1]]
        places = (points[axis] - low) / (high - low) * _BINS[axis]
        bins: Array = np.minimum(places.astype(np.intp), _BINS[axis] - 1)
        return bins

    def add(self, rows: Rows) -> None:
        for batch in batches(rows):
            points, positions = self._located(batch), np.asarray(batch.positions)
            for place in np.flatnonzero(np.isin(positions, self._wanted)):
                self.flagged[int(positions[place]) + 1] = points[:, place].copy()
            if not self.dense:
                self._points.append(points)
                continue
            column = self._bins(points, X)
            for axis in Y, RESIDUAL, SCORE:
                bins, size = self._bins(points, axis), _BINS[axis]
                if axis != SCORE:
                    bins, size = bins * _BINS[X] + column, size * _BINS[X]
                self._counts[axis] = self._counts.get(axis, 0) + np.bincount(bins, minlength=size)

    @property
    def labelled(self) -> list[int]:
        """The flagged rows, worst first."""
        return [position + 1 for position in dict.fromkeys(self._wanted)]

    @property
    def points(self) -> Array:
        return np.hstack(self._points)

    def counts(self, axis: int) -> Array:
        """The number of rows in each cell, with x across."""
        return self._counts[axis].reshape(_BINS[axis], _BINS[X])

    def quantiles(self) -> tuple[Array, Array]:
        """Normal quantiles, and the standardized residuals that match them."""
        ranks: Array
        scores: Array
        if self.dense:
            edges, counts = self.edges(SCORE), self._counts[SCORE]
            scores = ((edges[1:] + edges[:-1]) / 2)[counts > 0]
            ranks = (counts.cumsum() - counts / 2)[counts > 0]
        else:
            scores, ranks = np.sort(self.points[SCORE]), np.arange(self.fit.n) + 0.5
        return ndtri(ranks / self.fit.n), np.sinh(scores)
