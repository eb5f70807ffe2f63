"""One pass over the rows of a fit, which keeps what the checks need in fixed memory."""

import numpy as np

from numeric.columns import Array
from numeric.result.estimates import Estimates
from numeric.result.influence import Units, batches
from numeric.samples import Rows

KEPT_ROWS = 200
# The rows drawn for a robust slope, at most and at least, and for all groups together.
_MOST_DRAWN, _LEAST_DRAWN, _DRAWN_IN_ALL = 20_000, 1000, 400_000
# `x` and `y` are the data. The rest is in the fit's `Units`: `u` is x, and `z` the residual.
RECORD = np.dtype(
    [("position", np.int64)] + [(name, np.float64) for name in ("x", "y", "u", "z", "w", "score")]
)


def _dot(first: Array, second: Array) -> float:
    """Not by the BLAS, whose threads take far longer than this to wake on a busy machine."""
    return float(np.einsum("i,i", first, second))


class Extremes:
    """The rows with the highest scores so far, highest first."""

    def __init__(self, size: int) -> None:
        self.size, self.rows = size, np.empty(0, RECORD)

    def contenders(self, scores: Array) -> Array:
        least = self.rows["score"][-1] if len(self.rows) == self.size else -1
        places = np.flatnonzero(scores > least)
        if len(places) > self.size:
            places = places[np.argpartition(scores[places], -self.size)[-self.size :]]
        return places

    def add(self, records: Array) -> None:
        rows = np.concatenate([self.rows, records])
        self.rows = rows[np.lexsort((rows["position"], -rows["score"]))[: self.size]]


class Survey:
    """Feed it every row of the fit, in any pieces.

    The `rival` is the term that the line is tested against: x squared, or the intercept if the
    line has none. `rival_sums` are its weighted products with 1, u, itself and z. `spread_sums`
    are the plain products of 1, u and the squared residual over its own variance.
    """

    def __init__(self, fit: Estimates, groups: int = 1) -> None:
        self.fit, self.units, self.seen = fit, Units(fit), 0
        self.furthest, self.strongest = Extremes(KEPT_ROWS), Extremes(1)
        self.rival_sums, self.spread_sums = np.zeros(4), np.zeros((3, 3))
        self.resolution = np.zeros(2)
        self.distinct: set[object] = set()  # Values of x, until there are more than two.
        self._sample: list[Array] = []
        size = min(fit.n, _MOST_DRAWN, max(_LEAST_DRAWN, _DRAWN_IN_ALL // groups))
        self._drawn = np.arange(size)
        if size < fit.n:
            self._drawn = np.sort(np.random.default_rng(0).choice(fit.n, size, replace=False))

    @property
    def sample(self) -> Array:
        """All rows, or a seeded random choice of them."""
        return np.concatenate(self._sample)

    def rival(self, u: Array) -> Array:
        return u * u if self.fit.has_intercept else np.ones_like(u)

    def add(self, rows: Rows) -> None:
        kinds = [column.values.dtype for column in (rows.x, rows.y)]
        steps = [np.finfo(kind).eps if kind.kind == "f" else 0 for kind in kinds]
        self.resolution = np.maximum(self.resolution, steps)
        for batch in batches(rows):
            self._add_batch(batch)

    def _add_batch(self, batch: Rows) -> None:
        if len(self.distinct) <= 2:
            self.distinct.update(np.unique(batch.x.values)[:3].tolist())
        scaled = self.units.standardised(batch)
        u, z, w = scaled.row_x, scaled.residual, scaled.row_weight
        # A row of leverage 1 has no residual to speak of.
        vars(scaled)["leverage"] = np.minimum(scaled.leverage, 1 - 1e-9)
        drop = scaled.sse_drop
        rival = self.rival(u)
        weighted = w * rival
        self.rival_sums += [weighted.sum(), *(_dot(weighted, other) for other in (u, rival, z))]
        u_sum, drop_sum, cross = u.sum(), drop.sum(), _dot(u, drop)
        self.spread_sums += [
            [len(u), u_sum, drop_sum],
            [u_sum, _dot(u, u), cross],
            [drop_sum, cross, _dot(drop, drop)],
        ]

        def records(places: Array, scores: Array) -> Array:
            found = np.empty(len(places), RECORD)
            found["position"] = np.asarray(batch.positions)[places]
            found["x"], found["y"] = batch.x[places].floats(), batch.y[places].floats()
            found["u"], found["z"], found["score"] = u[places], z[places], scores[places]
            found["w"] = w[places] if batch.weights is not None else w
            return found

        # The share of SXX that would go with the row.
        share = weighted / np.maximum(1 - w, 1e-9) if self.fit.has_intercept else scaled.leverage
        for extremes, scores in (self.furthest, drop), (self.strongest, share):
            if len(places := extremes.contenders(scores)):
                extremes.add(records(places, scores))
        first, stop = np.searchsorted(self._drawn, (self.seen, self.seen + len(u)))
        if first < stop:
            self._sample.append(records(self._drawn[first:stop] - self.seen, drop))
        self.seen += len(u)
