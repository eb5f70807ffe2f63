"""Rows of text with a cell too few or too many, whose other cells may be in the wrong columns.

Many files leave out the empty cells at the end of a row, or end a row with a spare separator. So a
row is refused only if its cells would also suit the columns beside those that they are in.
"""

from collections.abc import Collection

import polars as pl

from numeric.tables.cells import kinds_of
from numeric.tables.choosing import kind, label, sample_cells
from numeric.tables.table import LENGTH, ROW, Table, TableError, quoted


class Shifts:
    """`chosen` are the places of the columns that are read."""

    def __init__(self, table: Table, chosen: Collection[int]) -> None:
        self._table, self._last, self._width = table, max(chosen), len(table.names)
        lengths = table.sample[LENGTH].filter(table.sample[LENGTH] > 1)
        self._usual = max(self._width, min(lengths.mode(), default=0))
        places = range(self._last, self._width)
        self._kinds = {place: kind(table, place) for place in places}
        self._filled = {at: len(sample_cells(table, at)) / max(1, len(lengths)) for at in places}

    def refuse(self, cells: pl.DataFrame, fitted: pl.Series) -> None:
        """Raise `TableError` for the first such row among those that are `fitted`."""
        odd = cells[LENGTH] != self._usual
        if not odd.any():
            return
        doubtful = [
            (row, length)
            for (length,), rows in cells.filter(odd).partition_by(LENGTH, as_dict=True).items()
            for shift in self._shifts(length)
            for row in self._movable(rows, length, shift, fitted).head(1)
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

    def _usual_kind(self, place: int) -> str:
        return self._kinds[place] if self._filled.get(place, 0) >= 0.5 else "empty"

    def _movable(self, rows: pl.DataFrame, length: int, shift: int, fitted: pl.Series) -> pl.Series:
        """The numbers of the rows whose later cells would suit the columns `shift` away."""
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
        return rows[ROW].filter(rows[ROW].is_in(fitted.implode()))
