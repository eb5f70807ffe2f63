"""The cheapest pass over the rows that settles a fit: quick, tilted or exact."""

from collections.abc import Callable
from functools import cache, partial
from itertools import count

import numpy as np

from numeric.columns import Array
from numeric.compiled import MAY_COMPILE
from numeric.compiled.layout import (
    HIGH,
    LINE,
    R_SQUARED,
    RECORD,
    SLOPE,
    TILT,
    X_SHIFT,
    Y_SHIFT,
)
from numeric.samples import Sample, read_sample
from numeric.summaries import Exact, Settled, Summary
from numeric.sums.exact import array_sums, exact_sums, is_worth_compiling
from numeric.sums.threads import chunk_size, in_threads, spans
lazy from numeric.compiled.compiling import unchecked
lazy from numeric.compiled.quick import quick_pass
lazy from numeric.compiled.records import merger, settler

# A script that fits a few small tables is done sooner without starting Numba.
_FEW_ROWS, _FEW_FITS = 64, 1000
_fits_so_far = count()
# From this size on, a trial on a few rows shows whether the quick pass is worth making.
_TRIAL_FROM, _TRIAL_ROWS = 2**16, 256
# An R² above this calls for the tilted pass, if the quick one has not settled the fit.
NEARLY_EXACT = 0.9999
# Adds some rows to a record, and is told whether it may choose the shift.
type Pass = Callable[[Array, bool], None]


def wants_numba(rows: int) -> bool:
    if rows >= _FEW_ROWS:
        return MAY_COMPILE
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
    """`summarise` for contiguous float64 arrays and an intercept, with the least overhead."""
    rows = len(x)
    if rows < _TRIAL_FROM:
        add_rows, settle = _plain_passes()
        first = np.zeros(RECORD)
        add_rows(x, y, None, None, first, True, None)
        if settle(first):
            return Settled(first, True)
        record = _refined(first, partial(_add_floats, x, y), True)
        return Exact(array_sums(x, y), True) if record is None else Settled(record, True)

    def add_span(start: int, stop: int, share: Array) -> None:
        _add_floats(x[start:stop], y[start:stop], share, False)

    trial = _trial_rows(rows)
    record = _settled(partial(_add_floats, x[trial].copy(), y[trial].copy()), True)
    summary = None if record is None else _in_full(record, rows, add_span, True)
    return summary or Exact(exact_sums(read_sample(x, y)), True)


def _quick_summary(sample: Sample, has_intercept: bool) -> Settled | None:
    def add_span(start: int, stop: int, share: Array) -> None:
        for chunk in sample.chunks(start, stop, chunk_size(sample, exact=False)):
            _add_rows(chunk, share, False)

    trial = sample if len(sample) < _TRIAL_FROM else sample[_trial_rows(len(sample))]
    record = _settled(partial(_add_rows, trial.compact()), has_intercept)
    if record is None:
        return None
    if trial is sample:
        return Settled(record, has_intercept)
    return _in_full(record, len(sample), add_span, has_intercept)


def _trial_rows(rows: int) -> slice:
    return slice(None, None, rows // _TRIAL_ROWS | 1)


def _settled(add_rows: Pass, has_intercept: bool) -> Array | None:
    """The record of the quick pass, or else of the tilted pass, if either settles the fit."""
    record = np.zeros(RECORD)
    add_rows(record, has_intercept)
    return record if settler(has_intercept)(record) else _refined(record, add_rows, has_intercept)


def _refined(record: Array, add_rows: Pass, has_intercept: bool) -> Array | None:
    if (tilted := _tilted(record, has_intercept)) is None:
        return None
    add_rows(tilted, False)
    return tilted if settler(has_intercept)(tilted) else None


def _in_full(
    trial: Array, rows: int, add_span: Callable[[int, int, Array], None], has_intercept: bool
) -> Settled | None:
    """The pass that settled the trial, about the same line, over all the rows."""

    def add_up(span: tuple[int, int]) -> Array:
        share = np.zeros(RECORD)
        for place in LINE.values():
            share[place] = trial[place]
        add_span(*span, share)
        return share

    total, *others = in_threads(add_up, spans(rows))
    for other in others:
        merger()(total, other)
    return Settled(total, has_intercept) if settler(has_intercept)(total) else None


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


def _add_floats(
    x: Array,
    y: Array,
    record: Array,
    may_shift: bool,
    w: Array | None = None,
    kept: Array | None = None,
) -> None:
    tilt = record.item(TILT) or None
    add_rows = quick_pass(x.itemsize, w is not None, kept is not None, tilt is not None)
    add_rows(x, y, w, kept, record, may_shift, tilt)


def _add_rows(chunk: Sample, record: Array, may_shift: bool) -> None:
    if len(chunk):
        x, y, *weights = chunk.float_arrays()
        _add_floats(x, y, record, may_shift, weights[0] if weights else None, chunk.kept)


@cache
def _plain_passes() -> tuple[Callable[..., None], Callable[[Array], bool]]:
    return unchecked(quick_pass(8, False, False, False)), unchecked(settler(True))
