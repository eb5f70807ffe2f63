"""Fits of data that come in chunks."""

from dataclasses import dataclass
from typing import Any, Self

from numeric.errors import DataError
from numeric.fitting import checked
from numeric.result import Fit
from numeric.samples import Labels, Missing, Sample, check_options, read_sample
from numeric.summaries import Exact
from numeric.sums import Sums, exact_sums


@dataclass(frozen=True)
class Tally:
    """The exact sums of some rows. `labels` is None until there has been a row."""

    sums: Sums = Sums()  # noqa: RUF009 (it is immutable)
    labels: Labels | None = None

    @classmethod
    def of(cls, sums: Sums, sample: Sample) -> Self:
        return cls(sums, sample.labels if len(sample) else None)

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
        if self.sums.n and other.sums.n and mine.x_unit != theirs.x_unit:
            units = [f"{unit}s" if unit else "numbers" for unit in (mine.x_unit, theirs.x_unit)]
            raise DataError(
                f"{mine.x_name} counts {units[0]} in one chunk and {units[1]} in another"
            )
        unit = mine.x_unit if self.sums.n else theirs.x_unit
        labels = mine._replace(x_unit=unit, dropped=mine.dropped + theirs.dropped)
        return Tally(self.sums.merged(other.sums), labels)

    def fit(self, has_intercept: bool) -> Fit:
        return Fit(Exact(self.sums, has_intercept), self.labels or Labels())


class Stream:
    """The options that every chunk of a stream shares."""

    def __init__(self, *, intercept: bool = True, missing: Missing = "raise") -> None:
        check_options(intercept, missing)
        self.intercept, self.missing = bool(intercept), missing

    def _check_same_model(self, other: Self) -> None:
        if not isinstance(other, type(self)):
            raise DataError(f"cannot merge {type(other).__name__} into {type(self).__name__}")
        if other.intercept != self.intercept:
            raise DataError("cannot merge a fit with an intercept and a fit without one")


class Accumulator(Stream):
    """Exact sums that grow chunk by chunk, in constant memory.

    However the rows are cut up, ordered or merged, the fit has the same bits as `fit` of them all.
    It can be pickled. Give each thread its own, and merge them.

    >>> first = Accumulator().add([1, 2], [1, 3])
    >>> second = Accumulator().add([3], [4]).add([4], [8])
    >>> first.merge(second).fit().slope
    2.2
    """

    _tally = Tally()

    def add(self, x: Any, y: Any, *, data: Any = None, weights: Any = None) -> Self:
        """Take in a chunk, given as for `fit`. A chunk that is refused changes nothing.

        An error counts rows from the start of the first chunk.
        """
        return self.add_sample(read_sample(x, y, weights, data), self._tally.rows)

    def add_sample(self, sample: Sample, first_row: int) -> Self:
        chunk = Tally.of(*sample.apply(exact_sums, self.missing, first_row))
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
