"""Rows of text with a cell too few or too many, whose other cells may be in the wrong columns.

Many files leave out the empty cells at the end of a row, or end a row with a spare separator. So a
row is refused only if its cells would also suit the columns beside those that they are in, and
neither the sizes of its numbers nor the habits of the file show that they are in their own.
"""

import math
from collections.abc import Collection

import polars as pl

from numeric.tables.cells import kinds_of
from numeric.tables.choosing import kind, label, sample_cells
from numeric.tables.table import LENGTH, ROW, Table, TableError, quoted


def _numbers(cells: pl.Series) -> pl.Series:
    """Good enough to judge their size."""
    if cells.dtype == pl.String:
        cells = cells.str.strip_chars().str.replace(",", ".")
    return cells.cast(pl.Float64, strict=False)


def _is_foreign(cells: pl.Series, column: pl.Series) -> pl.Series:
    """Which cells lie further from a column's numbers than those span."""
    numbers, known = _numbers(cells), _numbers(column).drop_nulls().drop_nans().to_numpy()
    low, high = (known.min(), known.max()) if len(known) > 2 else (-math.inf, math.inf)
    return ~numbers.is_between(2 * low - high, 2 * high - low).fill_null(True)


class Shifts:
    """`chosen` are the places of the columns that are read."""

    def __init__(self, table: Table, chosen: Collection[int]) -> None:
        self._table, self._last, self._width = table, max(chosen), len(table.names)
        lengths = table.sample[LENGTH].filter(table.sample[LENGTH] > 1)
        self._usual = max(self._width, min(lengths.mode(), default=0))
        places = range(self._last, self._width)
        self._kinds = {place: kind(table, place) for place in places}
        self._filled = {at: len(sample_cells(table, at)) / max(1, len(lengths)) for at in places}
        # A program that leaves out empty last cells does so every time, and never writes one.
        whole, short = table.sample[LENGTH] == self._usual, lengths < self._usual
        last = table.sample[str(self._width - 1)].filter(whole).str.strip_chars()
        self._trims = short.sum() > 1 and self._usual == self._width and (last != "").all()

    def refuse(self, cells: pl.DataFrame, fitted: pl.Series) -> None:
        """Raise `TableError` for the first such row among those that are `fitted`."""
        odd = cells[LENGTH] != self._usual
        if not odd.any():
            return
        doubtful = [
            (row, length)
            for (length,), rows in cells.filter(odd).partition_by(LENGTH, as_dict=True).items()
            for shift in self._shifts(length)
            for row in self._movable(self._unexplained(rows, shift, cells), length, shift, fitted)
        ]
        if doubtful:
            row, length = min(doubtful)
            name = quoted(label(self._table, self._last))
            raise TableError(
                f"row {row} has {length} cells where {self._usual} are expected, so its cell for "
                f"{name} may belong to another column: correct the row, or give --ragged if it "
                "differs only in empty cells at its end"
            )

    def _shifts(self, length: int) -> set[int]:
        """How far to the right of its place the last chosen cell may belong."""
        if length > self._usual:
            # What the extra separator pushed out of the table was an empty cell.
            return {-1} if self._filled[self._width - 1] < 1 else set()
        return {
            shift
            for shift in (1, self._usual - length)
            if self._usual_kind(self._last + shift) == self._kinds[self._last]
        }

    def _unexplained(self, rows: pl.DataFrame, shift: int, cells: pl.DataFrame) -> pl.DataFrame:
        """Of some odd rows among the `cells`, those that may lack more than their last ones."""
        if shift < 0:
            return rows
        whole, own = cells.filter(cells[LENGTH] == self._usual), str(self._last)
        beside = str(min(self._last + shift, self._width - 1))
        here, there = _is_foreign(rows[own], whole[own]), _is_foreign(rows[own], whole[beside])
        return rows.filter(here & ~there if self._trims else here | ~there)

    def _usual_kind(self, place: int) -> str:
        return self._kinds[place] if self._filled.get(place, 0) >= 0.5 else "empty"

    def _movable(self, rows: pl.DataFrame, length: int, shift: int, fitted: pl.Series) -> pl.Series:
        """The number of the first row whose later cells would suit the columns `shift` away."""
        places = range(self._last + 1, min(length, self._width))
        if shift < 0 and not places:
            return rows[ROW].clear()
        for place in places:
            found, target = kinds_of(rows[str(place)]), place + shift
            suits = found == self._usual_kind(target)
            if target != self._last:
                misplaced = (found != self._kinds[place]) & (found == self._kinds.get(target, ""))
                suits |= misplaced | (found == "empty")
            if not (rows := rows.filter(suits)).height:
                break
        return rows[ROW].filter(rows[ROW].is_in(fitted.implode())).head(1)
