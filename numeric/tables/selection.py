"""The chosen columns of a table as numbers, with an account of every row."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

import polars as pl

from numeric.errors import DataError
from numeric.tables.cells import (
    AMBIGUOUS,
    MISSING,
    Dates,
    Numbers,
    is_value,
    may_be_grouped,
    shown_mark,
)
from numeric.tables.choosing import choose, kind, label, sample_cells
from numeric.tables.shifts import Shifts
from numeric.tables.table import LENGTH, ROW, Hints, Progress, Table, TableError, cells_of, quoted
from numeric.tables.totals import Totals, refuse_labelled

_UNSUITED = {"by": (pl.Duration,), "weights": (pl.Boolean, pl.Date, pl.Datetime, pl.Duration)}
_MOST_NAMED, _HEADER_WITHIN = 5, 20


@dataclass
class Dropped:
    """The rows that were left out for one reason."""

    reason: str
    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, rows: pl.Series) -> None:
        self.count += len(rows)
        self.first += rows.head(_MOST_NAMED - len(self.first)).to_list()

    def __str__(self) -> str:
        rows = "row" if self.count == 1 else "rows"
        listed = ", ".join(map(str, self.first)) + " and others" * (self.count > _MOST_NAMED)
        return f"Dropped {self.count:,} {rows} with {self.reason}: {rows} {listed}."


def _blank(column: pl.Series) -> pl.Series:
    if column.dtype == pl.String:
        return column.str.strip_chars().fill_null("") == ""
    return column.is_null()


def _without_missing(text: pl.Series) -> pl.Series:
    return text.set(text.str.to_lowercase().is_in(MISSING).fill_null(False), None)


class Selection:
    """Frames with the columns `ROW`, "x", "y" and, if asked for, "weights" and "by".

    A row is either yielded, or counted in `dropped`, or wholly blank, or the cause of an error.
    """

    def __init__(self, table: Table, names: Mapping[str, str | None], hints: Hints) -> None:
        if not table.sample.height:
            raise TableError("the table has a header but no rows")
        self._table, self._hints = table, hints
        self._places, self._chosen = choose(table, names)
        self.names = {role: label(table, place) for role, place in self._places.items()}
        if self.names["x"] == self.names["y"]:
            for role in "xy":
                self.names[role] += f" (column {self._places[role] + 1})"
        self._dropped: list[Dropped] = []
        self._doubts: list[str] = []
        self._numbered_groups = "by" in self._places and kind(table, self._places["by"]) != "text"
        cells = {role: sample_cells(table, at) for role, at in self._places.items() if role != "by"}
        default = shown_mark(cell for column in cells.values() for cell in column)
        doubtful = table.point_may_group or any(map(may_be_grouped, cells.values()))
        if default is None and not doubtful:
            default = "."
        self._styles = {
            role: Dates.of(column)
            if role == "x" and kind(table, self._places[role]) == "dates"
            else Numbers.of(column, stated=hints.decimal, default=default)
            for role, column in cells.items()
        }

    @property
    def dropped(self) -> int:
        return sum(rows.count for rows in self._dropped)

    @property
    def notes(self) -> list[str]:
        """What was decided for the user, and what the last reading left out."""
        dropped = [str(rows) for rows in self._dropped if rows.count]
        return [*self._table.notes, *self._chosen, *dropped, *self._doubts]

    def point(self, text: str) -> tuple[Any, Any]:
        """An x that the user has typed: as it is to be shown, and its value."""
        text, column = text.strip(), self._styles["x"]
        style: Dates | Numbers = Dates.of([text])
        lasting = self._table.sample[str(self._places["x"])].dtype == pl.Duration
        if isinstance(column, Numbers):
            style = Numbers.of([text], stated=self._hints.decimal, default=column.mark)
        elif lasting:
            style = Numbers.of([text], stated=self._hints.decimal, default=".")
        values = style.read(pl.Series([text or "?"]))
        if values.has_nulls():
            raise DataError(f"--predict {quoted(text)} {style.fault(text)}")
        if isinstance(style, Dates):
            return text, values.to_numpy()[0]
        if not abs(number := values[0]) < (timedelta.max.total_seconds() if lasting else math.inf):
            raise DataError(f"--predict {quoted(text)} is out of range")
        return number, timedelta(seconds=number) if lasting else number

    def frames(self, progress: Progress = lambda share: None) -> Iterator[pl.DataFrame]:
        self._dropped = [Dropped("an empty or NA cell"), Dropped("weight 0")]
        table, places = self._table, self._places
        plain = {
            places[role]: None if style.whole else style.mark
            for role, style in self._styles.items()
            if isinstance(style, Numbers) and places[role] != places.get("by")
        }
        may_shift = LENGTH in table.sample and not self._hints.ragged
        shifts = Shifts(table, places.values()) if may_shift else None
        totals = None if self._hints.keep_totals else Totals(self.names)
        empty = True
        for cells in table.frames(plain, progress):
            read = cells.select(ROW, **{role: self._read(role, cells) for role in places})
            frame = self._usable(read, cells)
            if shifts:
                shifts.refuse(cells, frame[ROW])
            if totals:
                others = cells.drop(map(str, set(places.values())))
                refuse_labelled(others, frame[ROW], table.sample)
                totals.add(read)
            if frame.height:
                empty = False
                yield frame
        if empty:
            raise TableError(" ".join(["no row can be fitted.", *self.notes]))
        self._doubts = totals.check() if totals else []

    def _usable(self, frame: pl.DataFrame, cells: pl.DataFrame) -> pl.DataFrame:
        """Drop and count the rows that cannot be fitted."""
        missing, weightless = self._dropped
        if any(column.has_nulls() for column in frame):
            kept = frame.select(pl.all_horizontal(pl.all().is_not_null())).to_series()
            gaps, frame = cells.filter(~kept), frame.filter(kept)
            blank = pl.all_horizontal(map(_blank, cells_of(gaps)))
            missing.add(gaps.filter(~blank)[ROW] if self._table.has_blank_rows else gaps[ROW])
        if "weights" in frame:
            weightless.add(frame[ROW].filter(frame["weights"] == 0))
            frame = frame.filter(frame["weights"] != 0)
        return frame

    def _read(self, role: str, cells: pl.DataFrame) -> pl.Series:
        column = cells[str(self._places[role])]
        unsuited = _UNSUITED.get(role, ())
        if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Time, *unsuited):
            raise TableError(f"{quoted(self.names[role])} holds {column.dtype.base_type()} values")
        if role == "by":
            keys = column.cast(pl.String).str.strip_chars()
            if self._numbered_groups:  # A workbook gives 1.125 as 1.125e0.
                keys = keys.str.replace(f"^({AMBIGUOUS})e0$", "$1")
            # Among names, NA may be Namibia or North America.
            return _without_missing(keys) if self._numbered_groups else keys.replace("", None)
        if column.dtype in (pl.String, pl.Categorical, pl.Enum, pl.Decimal, pl.Int128, pl.Null):
            text = _without_missing(column.cast(pl.String).str.strip_chars())
            style = self._styles[role]
            column = style.read(text)
            if (bad := (column.is_null() & text.is_not_null()).arg_true()).len():
                cell = text[bad[0]]
                raise self._fault(role, cells[ROW][bad[0]], cell, style.fault(cell))
        if column.dtype.is_float() and not column.is_finite().all():
            column = column.fill_nan(None)
            self._require(role, cells, column, column.is_finite(), "is not a finite number")
        if role == "weights":
            self._require(role, cells, column, column >= 0, "is a negative weight")
        return column

    def _require(
        self, role: str, cells: pl.DataFrame, column: pl.Series, good: pl.Series, fault: str
    ) -> None:
        if (bad := (~good).arg_true()).len():
            raise self._fault(role, cells[ROW][bad[0]], column[bad[0]], fault)

    def _fault(self, role: str, row: int, cell: object, fault: str) -> TableError:
        top = self._table.sample.head(_HEADER_WITHIN).filter(pl.col(ROW) == row)
        texts = [str(other) for other in next(cells_of(top).iter_rows(), ()) if other]
        if len(texts) > 1 and not any(map(is_value, texts)):
            fault += f". If this row holds names or units, give --header {row}"
        return TableError(f"row {row}, column {quoted(self.names[role])}: {quoted(cell)} {fault}")
