"""Fits of data that come in chunks."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np

from numeric.errors import DataError
from numeric.fitting import checked
from numeric.groups.keys import Keys, as_keys, read_keys, sorting
from numeric.groups.table import FitTable
from numeric.result import Fit
from numeric.samples import Labels, Missing, Sample, check_options, read_sample
from numeric.sums.exact import Sums, exact_sums, prepare_for
from numeric.sums.summaries import Exact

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

    def merged(self, other: "Tally") -> "Tally":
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
        self._tallies: dict[tuple[Any, ...], Tally] = {}
        self._names: tuple[str, ...] = ("by",)
        self._rows = self._keyless = 0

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
        by_code, _ = sample.apply(partial(self._add_up, keys), self.missing, first_row)
        named = [*zip(*(as_keys({name: v}) for name, v in keys.labels.items()), strict=True)]
        tallies = {named[code]: tally for code, tally in by_code.items()}
        return self._take(tallies, tuple(keys.labels), len(sample), keys.keyless())

    def _add_up(self, keys: Keys, sample: Sample) -> dict[int, Tally]:
        """The rows are sorted in pieces that stay in the cache, if the groups are few."""
        tallies: dict[int, Tally] = {}
        size = max(_SORTED_ROWS, _ROWS_FOR_A_GROUP * len(keys))
        for start in range(0, len(sample), size):
            rows = slice(start, start + size)
            part = Keys(keys.codes[rows], keys.labels)
            prepare_for(part.sizes, weighted=sample.weights is not None)
            for code, group in part.split(sample[rows]):
                tally = Tally.of(self._sums(group), group)
                tallies[code] = tallies.get(code, _NO_ROWS).merged(tally)
        return tallies

    def merge(self, other: Self) -> Self:
        """Take in the rows of another accumulator, which stays as it is."""
        self._check_same_model(other)
        return self._take(other._tallies, other._names, other._rows, other._keyless)

    def _take(
        self, tallies: dict[tuple[Any, ...], Tally], names: tuple[str, ...], rows: int, keyless: int
    ) -> Self:
        if self._tallies and tallies:
            if len(names) != len(self._names):
                raise DataError(f"cannot merge groups by {names} and groups by {self._names}")
            # Even groups that share no key must agree on weights and units.
            next(iter(self._tallies.values())).merged(next(iter(tallies.values())))
        merged = {key: self._tallies.get(key, _NO_ROWS).merged(new) for key, new in tallies.items()}
        self._names = self._names if self._tallies or not rows else names
        self._tallies |= merged
        self._rows, self._keyless = self._rows + rows, self._keyless + keyless
        return self

    def fit(self) -> FitTable:
        """The fits of the rows so far, in sorted order of their keys."""
        labels = {
            name: np.fromiter((key[place] for key in self._tallies), object)
            for place, name in enumerate(self._names)
        }
        order, tallies = sorting(labels), list(self._tallies.values())
        fits = [tallies[place].fit(self.intercept) for place in order]
        return FitTable.of(
            {name: keys[order] for name, keys in labels.items()}, fits, self._keyless
        )
