"""Fits of data that come in chunks."""

from dataclasses import dataclass
from functools import partial, reduce
from operator import itemgetter
from typing import Any, Self

import numpy as np

from numeric.columns import Array
from numeric.errors import DataError
from numeric.fit_tables import FitTable, table_numbers
from numeric.fitting import checked
from numeric.keys import Keys, as_keys, read_keys, sorting
from numeric.result import Fit
from numeric.samples import Labels, Missing, Sample, check_options, read_sample
from numeric.summaries import Exact
from numeric.sums.exact import Sums, exact_sums
from numeric.sums.threads import MOST_ROWS
from numeric.tallies import Tallies

# A group's fixed cost is that of sorting and adding up this many rows.
_ROWS_FOR_A_GROUP, _SORTED_ROWS = 2**13, 2**16


def _counted(labels: Labels) -> str:
    return f"{labels.x_unit}s ({labels.x_kind})" if labels.x_unit else labels.x_kind


@dataclass(frozen=True)
class Tally:
    """The exact sums of some rows. `labels` is None until there has been a row."""

    sums: Sums = Sums()  # noqa: RUF009 (it is immutable)
    labels: Labels | None = None

    @classmethod
    def of(cls, sums: Sums, sample: Sample) -> Self:
        if not len(sample):
            return cls()
        weights = None if sample.weights is None else sample.compact().weights
        logs = 0.0 if weights is None else weights.sum_of_logs()
        return cls(sums, sample.labels._replace(log_weights=logs))

    @property
    def rows(self) -> int:
        """With those that were dropped."""
        return int(self.sums.n) + (self.labels.dropped if self.labels else 0)

    def merged(self, other: Tally) -> Tally:
        mine, theirs = self.labels, other.labels
        if mine is None or theirs is None:
            return other if mine is None else self
        if mine.weighted != theirs.weighted:
            raise DataError("some chunks have weights and others do not")
        if self.sums.n and other.sums.n and _counted(mine) != _counted(theirs):
            raise DataError(
                f"{mine.x_name} counts {_counted(mine)} in one chunk "
                f"and {_counted(theirs)} in another"
            )
        logs = (mine.log_weights or 0.0) + (theirs.log_weights or 0.0)
        labels = (mine if self.sums.n else theirs)._replace(
            dropped=mine.dropped + theirs.dropped, log_weights=logs
        )
        return Tally(self.sums.merged(other.sums), labels)

    def fit(self, has_intercept: bool) -> Fit:
        return Fit(Exact(self.sums, has_intercept), self.labels or Labels())


_NO_ROWS = Tally()


class Stream:
    """The options that every chunk of a stream shares."""

    def __init__(
        self, *, intercept: bool = True, missing: Missing = "raise", compiled: bool = True
    ) -> None:
        check_options(intercept, missing)
        self.intercept, self.missing = bool(intercept), missing
        self._sums = partial(exact_sums, compiled=compiled)

    def _check_same_model(self, other: Self) -> None:
        if not isinstance(other, type(self)):
            raise DataError(f"cannot merge {type(other).__name__} into {type(self).__name__}")
        if other.intercept != self.intercept:
            raise DataError("cannot merge a fit with an intercept and a fit without one")


class Accumulator(Stream):
    """Exact sums that grow chunk by chunk, in constant memory.

    However the rows are cut up, ordered or merged, the fit has the same bits as `fit` of them all.
    It can be pickled. Give each thread its own, and merge them. `compiled=False` spares the start
    of Numba where it can, which pays in a process that adds fewer than some 20 million rows.

    >>> first = Accumulator().add([1, 2], [1, 3])
    >>> second = Accumulator().add([3], [4]).add([4], [8])
    >>> first.merge(second).fit().slope
    2.2
    """

    _tally = _NO_ROWS

    def add(
        self, x: Any, y: Any, *, data: Any = None, weights: Any = None, first_row: int | None = None
    ) -> Self:
        """Take in a chunk, given as for `fit`. A chunk that is refused changes nothing.

        An error counts rows from `first_row`, which by default is the number of rows so far.
        """
        first_row = self._tally.rows if first_row is None else first_row
        sample = read_sample(x, y, weights, data)
        chunk = Tally.of(*sample.apply(self._sums, self.missing, first_row))
        self._tally = self._tally.merged(chunk)
        return self

    def merge(self, other: Self) -> Self:
        """Take in the rows of another accumulator, which stays as it is."""
        self._check_same_model(other)
        self._tally = self._tally.merged(other._tally)
        return self

    def fit(self) -> Fit:
        """The fit of the rows so far. Raises `DataError` if they determine no line."""
        return checked(self._tally.fit(self.intercept))


class GroupAccumulator(Stream):
    """An `Accumulator` for each key. Its memory grows with the number of keys alone.

    >>> groups = GroupAccumulator().add([0, 0], [1, 5], by=["a", "b"])
    >>> groups.add([1, 1], [3, 4], by=["a", "b"]).fit().columns["slope"]
    array([ 2., -1.])
    """

    def __init__(
        self, *, intercept: bool = True, missing: Missing = "raise", compiled: bool = True
    ) -> None:
        super().__init__(intercept=intercept, missing=missing, compiled=compiled)
        self._places: dict[Any, int] = {}
        self._groups = Tallies()
        # Of the whole stream, only the labels and whether any row has been fitted.
        self._whole = _NO_ROWS
        self._names: tuple[str, ...] = ("by",)
        self._rows = self._keyless = 0

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle may hold a `Tally` for each key, in place of the table."""
        tallies = state.pop("_tallies", {})
        vars(self).update(vars(GroupAccumulator()) | state)
        if tallies:
            self._whole = reduce(Tally.merged, tallies.values())
            keys = [key if len(key) > 1 else key[0] for key in tallies]
            rows = [(*t.sums, t.labels.dropped, t.labels.log_weights) for t in tallies.values()]
            self._enter(keys, Tallies(np.array(rows, object)))

    def add(
        self,
        x: Any,
        y: Any,
        *,
        by: Any,
        data: Any = None,
        weights: Any = None,
        first_row: int | None = None,
    ) -> Self:
        """As `Accumulator.add`, with `by` as for `fit_many`."""
        first_row = self._rows if first_row is None else first_row
        sample = read_sample(x, y, weights, data)
        keys = read_keys(by, data, x, sample.x, self.missing, first_row)
        (codes, groups), sample = sample.apply(partial(self._add_up, keys), self.missing, first_row)
        if len(codes):
            fitted = len(sample) - sample.labels.dropped
            self._agree(Tally(Sums(n=fitted), sample.labels), tuple(keys.labels))
            self._enter(as_keys({name: v[codes] for name, v in keys.labels.items()}), groups)
        elif len(sample) and not self._places:
            self._names = tuple(keys.labels)
        self._rows, self._keyless = self._rows + len(sample), self._keyless + keys.keyless()
        return self

    def _add_up(self, keys: Keys, sample: Sample) -> tuple[Array, Tallies]:
        """The rows are sorted in pieces that stay in the cache, if the groups are few."""
        add_up = partial(Tallies.of, compiled=self._sums.keywords["compiled"])
        size = min(max(_SORTED_ROWS, _ROWS_FOR_A_GROUP * len(keys)), MOST_ROWS)
        if len(sample) <= size:
            return add_up(sample, keys)
        groups, used = Tallies(), np.zeros(len(keys), bool)
        for start in range(0, len(sample), size):
            rows = slice(start, start + size)
            codes, piece = add_up(sample[rows], Keys(keys.codes[rows], keys.labels))
            groups.add(codes, piece)
            used[codes] = True
        return np.flatnonzero(used), groups[np.flatnonzero(used)]

    def merge(self, other: Self) -> Self:
        """Take in the rows of another accumulator, which stays as it is."""
        self._check_same_model(other)
        if other._places or (other._rows and not self._places):
            self._agree(other._whole, other._names)
            self._enter(list(other._places), other._groups[np.arange(len(other._places))])
        self._rows, self._keyless = self._rows + other._rows, self._keyless + other._keyless
        return self

    def _agree(self, whole: Tally, names: tuple[str, ...]) -> None:
        """Even groups that share no key must agree on weights and units."""
        if self._places and len(names) != len(self._names):
            raise DataError(f"cannot merge groups by {names} and groups by {self._names}")
        self._whole = self._whole.merged(whole)
        self._names = self._names if self._places else names

    def _enter(self, keys: list[Any], groups: Tallies) -> None:
        known = self._places
        places = np.array([known.setdefault(key, len(known)) for key in keys], np.intp)
        self._groups.add(places, groups)

    def fit(self) -> FitTable:
        """The fits of the rows so far, in sorted order of their keys."""
        rows = self._places if len(self._names) > 1 else list(zip(self._places))
        labels = {
            name: np.fromiter(map(itemgetter(place), rows), object, len(rows))
            for place, name in enumerate(self._names)
        }
        order = sorting(labels)
        groups = self._groups[order]
        records = groups.records(self.intercept)
        fit_at = partial(groups.fit, self._whole.labels or Labels(), self.intercept, records)
        numbers = table_numbers(records, np.arange(len(order)), fit_at)
        labels = {name: keys[order] for name, keys in labels.items()}
        return FitTable(labels, numbers, fit_at, self._keyless)
