"""CSV, TSV and their like, read in blocks.

Python's `csv` module says what a file means. Polars parses each block in which it provably agrees,
which is one where it finds a row of the right width on every line.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np
import polars as pl

from numeric.tables.cells import is_value
from numeric.tables.layout import Layout, data_rows, find_layout
from numeric.tables.table import (
    LENGTH,
    SAMPLE_ROWS,
    Cells,
    Hints,
    Progress,
    Table,
    TableError,
    filled_width,
    frame_of,
    numbered,
    quoted,
)
from numeric.tables.text import TextFile

_SAMPLE_BYTES = 1 << 20
_SEPARATORS = "\t;|, "


def _lines(block: bytes) -> list[str]:
    return io.StringIO(block.decode("utf-8-sig")).readlines()


def _split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[Cells]:
    if separator == " ":
        lines = (line.strip(" \n") + "\n" for line in lines)
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _separator(lines: list[str]) -> str:
    """The separator that leaves most cells whole. A comma loses a tie: it may be a decimal mark."""
    if stated := re.fullmatch(r'"?sep=([\t -/:-@|])"?\s*', "".join(lines[:1])):
        return stated[1]

    def merit(separator: str) -> tuple[int, ...]:
        rows = list(_split(lines, separator))
        divided = sum(len(row) > 1 for row in rows)
        valued = sum(len(row) > 1 and any(map(is_value, row)) for row in rows)
        return 2 * valued > len(rows) // 2, data_rows(rows) + divided

    best = max(_SEPARATORS[:-1], key=merit)
    return " " if merit(" ")[0] > merit(best)[0] else best


@dataclass(frozen=True)
class _Reader:
    file: TextFile
    separator: str
    layout: Layout

    def frames(self, plain: dict[int, str | None], progress: Progress) -> Iterator[pl.DataFrame]:
        row, held = 1, b""
        for block, share in self.file.blocks():
            block, held = held + block, b""
            # Only `csv` can skip a title.
            frame = self._quickly(block, plain, row) if row > self.layout.skip else None
            if frame is None:
                rows = self._carefully(block, row)
                if rows is None:
                    held = block
                    continue
                above = min(len(rows), max(0, self.layout.skip + 1 - row))
                row += above
                frame = self.frame(rows[above:], row)
            row += frame.height
            progress(share)
            yield frame
        if held:
            self._carefully(held, row, last=True)

    def _quickly(self, block: bytes, plain: dict[int, str | None], row: int) -> pl.DataFrame | None:
        padded = re.escape(self.separator.encode()) + b' +"'
        if b'"' in block and b' "' in block and re.search(padded, block):
            return None
        block += b"" if block.endswith(b"\n") else b"\n"
        lines = np.count_nonzero(np.frombuffer(block, np.uint8) == ord("\n"))
        comma = "," in plain.values()
        # Told of decimal commas, Polars still reads 1.234 as a decimal.
        if comma and (b"." in block or "." in plain.values()):
            plain = {}
        text = {str(place): pl.String() for place in range(self.layout.width)}
        typed = {str(place): pl.Float64() if mark else pl.Int64() for place, mark in plain.items()}
        for schema in text | typed, text:
            with suppress(pl.exceptions.PolarsError):
                frame = pl.read_csv(
                    block,
                    has_header=False,
                    separator=self.separator,
                    schema=schema,
                    decimal_comma=comma and self.separator != ",",
                )
                # Between spaces, an empty cell is only padding.
                padding = self.separator == " " and any(column.has_nulls() for column in frame)
                if frame.height != lines or padding:
                    return None
                return numbered(frame.with_columns(self._lengths(block, frame).alias(LENGTH)), row)
        return None

    def _lengths(self, block: bytes, frame: pl.DataFrame) -> pl.Expr:
        """The number of cells on each line. Polars ends a short row with nulls."""
        if not frame[:, -1].has_nulls():
            return pl.lit(frame.width, pl.Int64)
        characters = np.frombuffer(block, np.uint8)
        marks = characters[(characters == ord(self.separator)) | (characters == ord("\n"))]
        lengths = pl.lit(np.diff(np.flatnonzero(marks == ord("\n")), prepend=-1))
        inside = pl.col(pl.String).str.count_matches(self.separator, literal=True)
        return lengths - pl.sum_horizontal(0, inside) if b'"' in block else lengths

    def _carefully(self, block: bytes, row: int, *, last: bool = False) -> list[Cells] | None:
        """The rows of a block, or None if a quoted cell runs on into the next."""
        rows: list[Cells] = []
        try:
            rows.extend(_split(_lines(block), self.separator, strict=True))
        except csv.Error as error:
            if not last and "end of data" in str(error):
                return None
            raise TableError(
                f'row {row + len(rows)} has a quotation mark (") out of place, '
                f"or too long a cell: {error}"
            ) from None
        return rows

    def frame(self, rows: list[Cells], first: int) -> pl.DataFrame:
        width = self.layout.width
        for number, cells in enumerate(rows, first):
            # Between spaces an empty cell leaves no trace, so the rest would move left.
            short = self.separator == " " and len(cells) < width and any(cells)
            if short or (len(cells) > width and filled_width(cells) > width):
                raise TableError(
                    f"row {number} has {filled_width(cells)} cells but the table has {width} "
                    f"columns: {quoted(self.separator.join(cells))}"
                )
            if "\n" in "".join(cells) and self._swallows_rows(cells):
                raise TableError(
                    f'row {number} has a quotation mark (") that takes in the rows after it'
                )
        lengths = pl.Series(LENGTH, list(map(len, rows)), pl.Int64)
        return frame_of(rows, width, first).with_columns(lengths)

    def _swallows_rows(self, cells: Cells) -> bool:
        inside = [line.split(self.separator) for cell in cells for line in cell.split("\n")[1:]]
        return data_rows([row for row in inside if len(row) == self.layout.width]) > 0


def open_delimited(path: Path, hints: Hints) -> Table:
    file = TextFile.at(path)
    lines = _lines(file.head(_SAMPLE_BYTES))[:SAMPLE_ROWS]
    try:
        separator = _separator(lines[:200])
        rows = list(islice(_split(lines, separator), SAMPLE_ROWS))
    except csv.Error as error:
        raise TableError(f"it is not a table: {error}") from None
    layout = find_layout(rows, hints)
    reader = _Reader(file, separator, layout)
    sample = reader.frame(rows[layout.skip :], layout.skip + 1)
    return Table(
        layout.names, sample, reader.frames, layout.notes, point_may_group=separator == ";"
    )
