"""What is left of the rows: sums that settle every statistic, and how to get them cheaply."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from gmpy2 import mpq

from numeric.columns import Array
from numeric.layout import (
    COUNT,
    HIGH,
    LINE,
    LOW,
    R_SQUARED,
    RECORD,
    SLOPE,
    STATISTICS,
    SUMS,
    TILT,
    VALUES,
    X_SHIFT,
    Y_SHIFT,
)
from numeric.quantities import Quantities
from numeric.rational import to_float
from numeric.samples import Sample
from numeric.sums import Sums, exact_sums, float_sums, is_worth_compiling
from numeric.threads import in_shares

# A script that fits a few small tables is done sooner without starting Numba.
_FEW_ROWS, _FEW_FITS = 64, 1000
_fits_so_far = count()
# From this size on, a trial on a few rows shows whether the quick pass is worth making.
TRIAL_FROM, _TRIAL_ROWS = 2**16, 256
# An R² above this calls for the tilted pass, if the quick one has not settled the fit.
NEARLY_EXACT = 0.9999


class Settled:
    """A record whose statistics the quick pass has shown to be correctly rounded."""

    def __init__(self, record: Array, has_intercept: bool) -> None:
        self.record, self.has_intercept = record, has_intercept

    @property
    def n(self) -> int:
        return int(self.record[COUNT])

    def value(self, place: int) -> float:
        value: float = self.record.item(VALUES + place)
        return value

    def quantities(self) -> Quantities:
        fields = self.record.tolist()
        sums = Sums._make(mpq(fields[HIGH + k]) + mpq(fields[LOW + k]) for k in range(len(SUMS)))
        return sums.quantities(
            self.has_intercept, {name: mpq(fields[at]) for name, at in LINE.items()}
        )


class Exact:
    """Exact sums, from which each statistic is worked out when it is read."""

    def __init__(self, sums: Sums, has_intercept: bool) -> None:
        self.sums, self.has_intercept = sums, has_intercept
        self._quantities = sums.quantities(has_intercept)
        self._values: dict[int, float] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Exact, (self.sums, self.has_intercept)

    @property
    def n(self) -> int:
        return int(self.sums.n)

    def value(self, place: int) -> float:
        if place not in self._values:
            try:
                self._values[place] = to_float(getattr(self._quantities, STATISTICS[place]))
            except ZeroDivisionError:
                self._values[place] = math.nan
        return self._values[place]

    def quantities(self) -> Quantities:
        return self._quantities


Summary: TypeAlias = Settled | Exact


def wants_numba(rows: int) -> bool:
    return is_worth_compiling(rows, _FEW_ROWS if next(_fits_so_far) < _FEW_FITS else 0)


def summarise(sample: Sample, has_intercept: bool) -> Summary:
    """Raises `UnusableRows` if the sample has any."""
    if is_plain(sample) and wants_numba(len(sample)):
        summary = _quick_summary(sample, has_intercept)
        if summary is not None:
            return summary
    return Exact(exact_sums(sample), has_intercept)


def is_plain(sample: Sample) -> bool:
    """Whether every value is a float64, or converts to one exactly."""
    return all(column.scale == 1 and column.fits_floats() for column in sample.columns)


def summarise_floats(x: Array, y: Array) -> Summary:
    """`summarise` for a fit with an intercept of under TRIAL_FROM contiguous float64 values."""
    record, settle = np.zeros(RECORD), _settler(True)
    _quick_pass(8, False, False)(x, y, None, record, True, None)
    if settle(record):
        return Settled(record, True)
    if (tilted := _tilted(record, True)) is not None:
        _quick_pass(8, False, True)(x, y, None, tilted, False, tilted.item(TILT))
        if settle(tilted):
            return Settled(tilted, True)
    return Exact(float_sums(x, y), True)


def _quick_summary(sample: Sample, has_intercept: bool) -> Settled | None:
    settle = _settler(has_intercept)
    trial = sample if len(sample) < TRIAL_FROM else sample[:: len(sample) // _TRIAL_ROWS | 1]
    record = _add_rows(trial.compact(), np.zeros(RECORD), has_intercept)
    if not settle(record):
        tilted = _tilted(record, has_intercept)
        if tilted is None or not settle(record := _add_rows(trial.compact(), tilted)):
            return None
    if trial is sample:
        return Settled(record, has_intercept)

    def add_up(chunks: Iterator[Sample]) -> Array:
        share = np.zeros(RECORD)
        for place in LINE.values():
            share[place] = record[place]
        for chunk in chunks:
            _add_rows(chunk, share)
        return share

    total, *others = in_shares(add_up, sample, exact=False)
    for other in others:
        _merger()(total, other)
    return Settled(total, has_intercept) if settle(total) else None


def _tilted(record: Array, has_intercept: bool) -> Array | None:
    """An empty record about the line that another one found, if that line is nearly exact."""
    if not record.item(R_SQUARED) > NEARLY_EXACT:
        return None
    tilted, slope = np.zeros(RECORD), record.item(SLOPE)
    tilted[TILT] = slope
    if has_intercept:
        # Any line gives the same fit, so rounding in this one does no harm.
        weight, sum_x, sum_y = record[HIGH : HIGH + 3].tolist()
        tilted[X_SHIFT] = record.item(X_SHIFT)
        tilted[Y_SHIFT] = record.item(Y_SHIFT) + (sum_y - slope * sum_x) / weight
    return tilted


def _add_rows(chunk: Sample, record: Array, may_shift: bool = False) -> Array:
    if len(chunk):
        (x, y, *w), tilt = chunk.float_arrays(), record.item(TILT)
        kernel = _quick_pass(x.itemsize, bool(w), bool(tilt))
        kernel(x, y, w[0] if w else None, record, may_shift, tilt or None)
    return record


@cache
def _quick_pass(itemsize: int, weighted: bool, tilted: bool) -> Callable[..., None]:
    from numeric.compiled.quick import quick_pass

    return quick_pass(itemsize, weighted, tilted)


@cache
def _settler(has_intercept: bool) -> Callable[[Array], bool]:
    from numeric.compiled.records import settler

    return settler(has_intercept)


@cache
def _merger() -> Callable[[Array, Array], None]:
    from numeric.compiled.records import merger

    return merger()
