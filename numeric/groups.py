"""Many fits in one call: one for each group of rows, or for each column of y."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from numeric.accumulators import GroupAccumulator
from numeric.columns import Array
from numeric.columns.reading import is_dask, library, read_column
from numeric.compiled.layout import COUNT, R_SQUARED, RECORD, SETTLED, SLOPE
from numeric.errors import DataError, UnusableRows
from numeric.fit_tables import FitTable, table_numbers
from numeric.fitting import fit_sample
from numeric.keys import Keys, read_keys, sorting
from numeric.result import Fit
from numeric.samples import Missing, Sample, check_options, column_names, look_up, read_sample
from numeric.summaries import Exact, Settled
from numeric.sums import Sums, exact_sums
from numeric.sums.passes import NEARLY_EXACT, is_plain, wants_numba
from numeric.sums.threads import in_threads, thread_count
lazy from numeric.compiled.grouped import add_groups
lazy from numeric.compiled.records import settler
lazy from numeric.partitions import accumulate

# The exact sums of one small group take as long as the quick pass over this many rows.
_ROWS_FOR_AN_EXACT_GROUP = 10_000
# So many columns of y, of so few rows, are fitted sooner as the groups of one long column.
_MANY_COLUMNS, _FEW_ROWS = 32, 400


def fit_many(
    x: Any,
    y: Any,
    *,
    by: Any = None,
    data: Any = None,
    weights: Any = None,
    intercept: bool = True,
    missing: Missing = "raise",
) -> FitTable:
    """A fit for each key in `by`, in sorted order, or without `by` for each column of `y`.

    The arguments are as for `fit`. `by` is a column of keys, or one or more names in `data`. A `y`
    of several columns is a 2-D array, a data frame, a dict of columns or a list of names in `data`.
    Rows that determine no line give NaN and a reason, and do not stop the rest.

    >>> table = fit_many([1, 2, 3, 5, 5], [2, 4, 7, 1, 2], by=["a", "a", "a", "b", "b"])
    >>> table["a"].slope, table["b"].slope
    (2.5, nan)
    >>> table.columns["reason"][1]
    'x is constant, so the slope is undefined'
    """
    check_options(intercept, missing)
    if is_dask(x, y, by, weights, data):
        if by is None:
            raise DataError("with Dask, fit_many needs by=: call fit for each column of y")
        empty = GroupAccumulator(intercept=intercept, missing=missing)
        return accumulate(empty, data, x=x, y=y, by=by, weights=weights).fit()
    if by is None:
        return _fit_columns(x, y, weights, data, bool(intercept), missing)
    sample = read_sample(x, y, weights, data)
    keys = read_keys(by, data, x, sample.x, missing, 0)
    return _Groups(sample, keys, bool(intercept), missing).table()


def _responses(y: Any, data: Any) -> Mapping[Any, Any]:
    if data is not None and isinstance(y, list | tuple):
        return {name: look_up(name, data, "y")[0] for name in y}
    if isinstance(y, Mapping) or (library(y) != "numpy" and hasattr(y, "columns")):
        names = column_names(y)
        if len(set(names)) < len(names):
            raise DataError("the columns of y must have different names")
        return {name: y[name] for name in names}
    table = y if isinstance(y, np.ndarray) else np.array(y, object)
    if table.ndim != 2:
        raise DataError("fit_many needs by=, or a y with a column for each fit")
    return dict(enumerate(table.T if type(table) is not np.matrix else np.asarray(table).T))


def _y_name(key: Any) -> str:
    return key if isinstance(key, str) else f"y[:, {key}]"


def _fit_columns(
    x: Any, y: Any, weights: Any, data: Any, has_intercept: bool, missing: Missing
) -> FitTable:
    responses, fits = _responses(y, data), []
    # Each fit reads these again, which for a list is slow and for an iterator impossible.
    x, weights = (
        read_column(values, role) if isinstance(values, list | tuple | Iterator) else values
        for values, role in ((x, "x"), (weights, "weights"))
    )
    numbers = type(y) is np.ndarray and y.dtype.kind in "fiu"
    if numbers and len(y) in range(1, _FEW_ROWS) and len(responses) >= _MANY_COLUMNS:
        with suppress(DataError):  # The loop names the column that is at fault.
            first = read_sample(x, responses[0], weights, data)
            return _Columns(first, y, has_intercept, missing).table()
    for key, values in responses.items():
        sample = read_sample(x, values, weights, data, _y_name(key))
        fits.append(fit_sample(sample, has_intercept, missing))
    return FitTable.of({"y": np.fromiter(responses, object)}, fits)


def _exact_groups(sample: Sample, keys: Keys, codes: Array) -> dict[int, Sums]:
    """The exact sums of the chosen groups."""
    if len(codes) < len(keys):
        chosen = np.zeros(len(keys) + 1, bool)  # The last is for rows with no key.
        chosen[codes] = True
        rows = np.flatnonzero(chosen[keys.codes])
        sample, keys = sample[rows], Keys(keys.codes[rows], keys.labels)
    return {code: exact_sums(group) for code, group in keys.split(sample)}


class _Groups:
    """One quick pass over all the groups, then exact sums for those that it did not settle."""

    def __init__(self, sample: Sample, keys: Keys, has_intercept: bool, missing: Missing) -> None:
        self.keys, self.has_intercept = keys, has_intercept
        self.dropped = keys.keyless() if missing == "drop" else 0
        sample = replace(sample, x=sample.x.simplified())
        (self.records, self.present, self.exact), self.sample = sample.apply(self._add_up, missing)

    def _add_up(self, sample: Sample) -> tuple[Array, Array, dict[int, Exact]]:
        quick = len(self.keys) and is_plain(sample) and wants_numba(len(sample))
        records = self._quick_passes(sample) if quick else _empty_table(len(self.keys))
        if quick and sample.kept is None:
            present = np.flatnonzero(records[:, COUNT])
        else:
            present = np.flatnonzero(self.keys.sizes)
        unsettled = present[records[present, SETTLED] == 0]
        sums = _exact_groups(sample, self.keys, unsettled) if len(unsettled) else {}
        return records, present, {code: Exact(sums[code], self.has_intercept) for code in sums}

    def _quick_passes(self, sample: Sample) -> Array:
        records = self._quick_pass(sample, None)
        unsettled = np.flatnonzero(records[:, SETTLED] == 0)
        lines = unsettled[
            (records[unsettled, R_SQUARED] > NEARLY_EXACT) & (records[unsettled, COUNT] > 2)
        ]
        if len(lines) * _ROWS_FOR_AN_EXACT_GROUP + records[lines, COUNT].sum() >= len(sample):
            records[lines] = self._quick_pass(sample, records[:, SLOPE].copy())[lines]
        return records

    def _quick_pass(self, sample: Sample, tilts: Array | None) -> Array:
        codes = self.keys.among(sample.kept).signed_codes()
        columns, records = sample.float_arrays(), _empty_table(len(self.keys))

        def add_up(groups: range) -> None:
            if not add_groups(codes, columns, tilts, records.ravel(), self.has_intercept, groups):
                raise UnusableRows
            settler(self.has_intercept)(records[groups.start : groups.stop].ravel())

        count = len(records)
        share = -(-count // thread_count(8 * len(sample)))
        in_threads(add_up, [range(at, min(at + share, count)) for at in range(0, count, share)])
        return records

    def table(self) -> FitTable:
        labels = {name: values[self.present] for name, values in self.keys.labels.items()}
        order = sorting(labels)
        codes = self.present[order]
        labels = {name: values[order] for name, values in labels.items()}
        fit_at = partial(self._fit, codes)
        return FitTable(labels, table_numbers(self.records, codes, fit_at), fit_at, self.dropped)

    def _fit(self, codes: Array, place: int) -> Fit:
        code = int(codes[place])
        summary = self.exact.get(code) or Settled(self.records[code], self.has_intercept)
        return Fit(summary, partial(self._rows, code))

    def _rows(self, code: int) -> Sample:
        positions = self.keys.rows(code)
        return replace(self.sample[positions], positions=positions)


class _Columns(_Groups):
    """The columns of a 2-D y, end to end, each beside the x and weights of the `first`."""

    def __init__(self, first: Sample, y: Array, has_intercept: bool, missing: Missing) -> None:
        self.height, columns = len(y), np.arange(y.shape[1])
        sample = first[np.tile(np.arange(self.height), len(columns))]
        sample.y = read_column(y.T.ravel(), "y")
        keys = Keys(columns.repeat(self.height), {"y": columns.astype(object)})
        super().__init__(sample, keys, has_intercept, missing)

    def _rows(self, code: int) -> Sample:
        rows = self.sample[code * self.height : (code + 1) * self.height]
        rows.y.name = _y_name(code)
        return rows


def _empty_table(count: int) -> Array:
    """Placed so that each block of a record is one line of the cache."""
    zeros = np.zeros(count * RECORD + 8)
    start = -zeros.ctypes.data % 64 // 8
    return zeros[start : start + count * RECORD].reshape(count, RECORD)
