"""What is left of the rows: sums that settle every statistic, and how to get them cheaply."""

import math
from itertools import count
from typing import Any, TypeAlias

import numpy as np
from gmpy2 import mpq

from numeric.columns import Array
from numeric.layout import COUNT, HIGH, LOW, RECORD, STATISTICS, SUMS, VALUES, X_SHIFT, Y_SHIFT
from numeric.quantities import Quantities
from numeric.rational import to_float
from numeric.samples import Sample
from numeric.sums import Sums, exact_sums, numba_is_running
from numeric.threads import in_shares

# A script that fits a few small tables is done sooner without starting Numba.
_FEW_ROWS, _FEW_FITS = 64, 1000
_small_fits = count()
# From this size on, a trial on a few rows shows whether the quick pass is worth making.
TRIAL_FROM, _TRIAL_ROWS = 2**16, 256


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
        return sums.quantities(self.has_intercept, mpq(fields[X_SHIFT]), mpq(fields[Y_SHIFT]))


class Exact:
    """Exact sums, from which each statistic is worked out when it is read."""

    def __init__(self, sums: Sums, has_intercept: bool) -> None:
        self.sums, self.has_intercept = sums, has_intercept
        self._quantities = sums.quantities(has_intercept)

    def __reduce__(self) -> tuple[Any, ...]:
        return Exact, (self.sums, self.has_intercept)

    @property
    def n(self) -> int:
        return int(self.sums.n)

    def value(self, place: int) -> float:
        try:
            return to_float(getattr(self._quantities, STATISTICS[place]))
        except ZeroDivisionError:
            return math.nan

    def quantities(self) -> Quantities:
        return self._quantities


Summary: TypeAlias = Settled | Exact


def wants_numba(rows: int) -> bool:
    return rows >= _FEW_ROWS or numba_is_running() or next(_small_fits) >= _FEW_FITS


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


def _quick_summary(sample: Sample, has_intercept: bool) -> Settled | None:
    from numeric.compiled.records import merge, settle

    trial = sample if len(sample) < TRIAL_FROM else sample[:: len(sample) // _TRIAL_ROWS | 1]
    record = np.zeros(RECORD)
    _add_rows(trial.compact(), record, has_intercept)
    if not settle(record, has_intercept):
        return None
    if trial is sample:
        return Settled(record, has_intercept)

    def add_up(starts: range) -> Array:
        share = np.zeros(RECORD)
        share[X_SHIFT], share[Y_SHIFT] = record[X_SHIFT], record[Y_SHIFT]
        for chunk in sample.chunks(starts):
            _add_rows(chunk, share, False)
        return share

    total, *others = in_shares(add_up, sample, exact=False)
    for other in others:
        merge(total, other)
    return Settled(total, has_intercept) if settle(total, has_intercept) else None


def _add_rows(chunk: Sample, record: Array, may_shift: bool) -> None:
    from numeric.compiled.quick import quick_pass

    if not len(chunk):
        return
    x, y, *w = chunk.float_arrays()
    quick_pass(x.itemsize, bool(w))(x, y, *w or [None], record, may_shift)
