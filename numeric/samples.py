"""The rows of one fit: its columns side by side, and which rows take part."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_
from typing import Any, Literal, NamedTuple, Self

import numpy as np

from numeric.columns import Array, Column, Kind
from numeric.columns.reading import library, read_column
from numeric.errors import DataError, UnusableRows

type Missing = Literal["raise", "drop"]
MISSING_FAULT = 'is missing{1}: pass missing="drop" to leave out incomplete rows'


class Labels(NamedTuple):
    """What a fit remembers about its rows, besides their sums."""

    x_name: str = "x"
    y_name: str = "y"
    x_unit: str | None = None
    x_kind: Kind = Kind.NUMBERS
    weighted: bool = False
    dropped: int = 0
    # The likelihood needs the sum of log w. Only a stream, which loses its rows, keeps it.
    log_weights: float | None = None


class Rows(NamedTuple):
    """The rows that were fitted. `positions` are theirs in the input, or None if that is all."""

    x: Column
    y: Column
    weights: Column | None
    positions: Array | None


@dataclass(slots=True)
class Sample:
    """Columns of one length. `kept` marks the rows that take part, once `screened` has looked."""

    x: Column
    y: Column
    weights: Column | None = None
    kept: Array | None = None
    positions: Array | None = None

    @property
    def columns(self) -> tuple[Column, ...]:
        return (self.x, self.y) if self.weights is None else (self.x, self.y, self.weights)

    @property
    def labels(self) -> Labels:
        dropped = 0 if self.kept is None else len(self) - int(np.count_nonzero(self.kept))
        x, weighted = self.x, self.weights is not None
        return Labels(x.name, self.y.name, x.unit, x.kind, weighted, dropped)

    def __len__(self) -> int:
        return len(self.x.values)

    def __getitem__(self, rows: slice | Array) -> Self:
        weights = None if self.weights is None else self.weights[rows]
        kept = None if self.kept is None else self.kept[rows]
        return type(self)(self.x[rows], self.y[rows], weights, kept)

    def compact(self) -> Self:
        """Only the rows that take part."""
        return self if self.kept is None else type(self)(self.x, self.y, self.weights)[self.kept]

    def chunks(self, start: int, stop: int, size: int) -> Iterator[Self]:
        """Some of the rows, in pieces."""
        for first in range(start, stop, size):
            yield self[first : min(first + size, stop)]

    def float_arrays(self) -> list[Array]:
        """The values of each column, contiguous: all float32 if they are that, or else float64."""
        arrays = [column.values for column in self.columns]
        single = all(array.dtype == np.float32 for array in arrays)
        return [
            np.ascontiguousarray(array, np.float32 if single else np.float64) for array in arrays
        ]

    def rows(self) -> Rows:
        compact, positions = self.compact(), self.positions
        if self.kept is not None:
            positions = np.flatnonzero(self.kept) if positions is None else positions[self.kept]
        return Rows(compact.x, compact.y, compact.weights, positions)

    def apply[T](
        self, add_up: Callable[[Self], T], missing: Missing, first_row: int = 0
    ) -> tuple[T, Self]:
        """What `add_up` makes of the usable rows, and the sample that marks them.

        Clean data are read once, because screening waits until `add_up` raises `UnusableRows`.
        """
        if all(column.absent is None for column in self.columns):
            with suppress(UnusableRows):
                return add_up(self), self
        screened = self.screened(missing, first_row)
        return add_up(screened), screened

    def screened(self, missing: Missing, first_row: int = 0) -> Self:
        """Leave out rows of weight 0, as R does, and with missing="drop" the incomplete rows.

        Raises `DataError` for any other row that cannot be used, counting from `first_row`.
        """
        kept = reduce(and_, (column.usable() for column in self.columns))
        if self.weights is not None:
            kept &= self.weights.values > 0
        if not len(unusable := np.flatnonzero(~kept)):
            return self
        self[unusable]._check_droppable(unusable + first_row, missing)
        return replace(self, kept=kept)

    def _check_droppable(self, rows: Array, missing: Missing) -> None:
        """For rows that cannot be used, which have these numbers."""
        unexcused = np.ones(len(self), bool)

        def refuse(column: Column, faulty: Array, fault: str) -> None:
            if (faulty := faulty & unexcused).any():
                first, count = int(faulty.argmax()), int(np.count_nonzero(faulty))
                value = column.values[first] * column.scale
                more = f" (the first of {count})" if count > 1 else ""
                raise DataError(f"{column.name}[{rows[first]}] " + fault.format(value, more))

        for column in self.columns:
            gaps = column.missing()
            if missing == "raise":
                refuse(column, gaps, MISSING_FAULT)
            unexcused &= ~gaps
        if self.weights is not None:
            refuse(self.weights, self.weights.values < 0, "is {}{}: a weight cannot be negative")
            unexcused &= self.weights.values != 0
        if unexcused.any():
            for column in self.columns:
                refuse(column, ~column.usable(), "is {}{}: a fit needs finite values")


def check_options(intercept: object, missing: object) -> None:
    if missing not in ("raise", "drop"):
        raise DataError(f'missing must be "raise" or "drop", not {missing!r}')
    if not isinstance(intercept, bool | np.bool_):
        raise DataError(f"intercept must be True or False, not {intercept!r}")


def column_names(data: Any) -> list[Any]:
    if isinstance(data, Mapping):
        return list(data)
    if isinstance(data, np.ndarray) and data.dtype.names:
        return list(data.dtype.names)
    if hasattr(data, "collect_schema"):
        return list(data.collect_schema())
    names = getattr(data, "column_names", None) if library(data) == "pyarrow" else None
    if names is None and (names := getattr(data, "columns", None)) is None:
        raise DataError(
            f"data must be a data frame or a dict of columns, not {type(data).__name__}"
        )
    return list(names)


def look_up(values: Any, data: Any, role: str) -> tuple[Any, str]:
    """The column that `values` is, or that it names in `data`, and what to call it."""
    if data is None or not isinstance(values, str | int):
        return values, role
    if values not in (names := column_names(data)):
        listed = ", ".join(map(repr, names[:20])) + (", ..." if len(names) > 20 else "")
        raise DataError(f"data has no column {values!r} for {role}: its columns are {listed}")
    if names.count(values) > 1:
        raise DataError(f"data has {names.count(values)} columns called {values!r}")
    if hasattr(data, "collect"):  # a lazy frame
        data = data.select(values).collect()
    return data[values], str(values)


def check_aligned(*named: tuple[Any, str]) -> None:
    """Refuse pandas objects whose rows carry different labels."""
    indexed = [
        (v.index, name) for v, name in named if library(v) == "pandas" and hasattr(v, "iloc")
    ]
    for index, name in indexed[1:]:
        if not index.equals(indexed[0][0]):
            raise DataError(
                f"{indexed[0][1]} and {name} have different indexes, so pairing them by position "
                "could be wrong: align them, or pass .to_numpy() of each"
            )


def check_length(x: Column, name: str, length: int) -> None:
    if length != len(x):
        raise DataError(f"{x.name} has {len(x)} values but {name} has {length}")


def read_sample(x: Any, y: Any, weights: Any = None, data: Any = None, y_name: str = "y") -> Sample:
    """The columns of a call to `fit`, checked against each other but not yet row by row."""
    named = [look_up(x, data, "x"), look_up(y, data, y_name)]
    if weights is not None:
        named.append(look_up(weights, data, "weights"))
    first, *others = [read_column(values, name) for values, name in named]
    for column in others:
        check_length(first, column.name, len(column))
        if column.unit:
            raise DataError(f"{column.name} holds dates or times, and only x may")
    check_aligned(*named)
    return Sample(first, *others)  # type: ignore[arg-type]
