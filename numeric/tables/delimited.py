"""CSV, TSV and their like, read in blocks.

Python's `csv` module says what a file means. Polars parses each block in which it provably agrees,
which is one where it finds a row of the right width on every line.
"""

import csv
import io
import math
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import charset_normalizer
import numpy as np
import polars as pl

from numeric.tables.cells import is_value
from numeric.tables.layout import Layout, data_rows, find_layout
from numeric.tables.table import (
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

BLOCK_BYTES = 1 << 23
_LONGEST_LINE = 1 << 22
_HEAD_BYTES, _SAMPLE_BYTES = 1 << 16, 1 << 20
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]
_SEPARATORS = "\t;|, "


def _as_utf8(path: Path, scratch: Path) -> Path:
    """The file itself, or a copy of it in UTF-8 whose lines end in a line feed."""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    while len(head) > _HEAD_BYTES // 2 and head[-1] > 127:
        head = head[:-2]  # Not inside a character, in UTF-8 or in UTF-16.
    match = charset_normalizer.from_bytes(head, cp_isolation=_ENCODINGS, threshold=math.inf).best()
    if match is None or "\0" in str(match):
        raise TableError(
            "it is not Parquet, an Excel workbook, or text in UTF-8, UTF-16 or Windows-1252: "
            "unpack it if it is compressed, or save it as CSV in UTF-8"
        )
    if (match.encoding == "utf_8" or head.isascii()) and b"\n" in head:
        return path
    copy = scratch / "utf8"
    with (
        path.open(encoding=match.encoding, errors="backslashreplace") as source,
        copy.open("w", encoding="utf-8") as target,
    ):
        shutil.copyfileobj(source, target)
    return copy


def _blocks(path: Path, size: int) -> Iterator[bytes]:
    """The file in pieces that end where a line does."""
    with path.open("rb") as file:
        while True:
            # Finding the end first spares a copy of the block.
            start = file.tell()
            file.seek(size, io.SEEK_CUR)
            rest = len(file.readline(_LONGEST_LINE))
            if rest == _LONGEST_LINE:
                raise TableError(f"a line is longer than {_LONGEST_LINE:,} bytes")
            file.seek(start)
            if not (block := file.read(size + rest)):
                return
            yield block


def _lines(block: bytes) -> list[str]:
    return io.StringIO(block.decode("utf-8-sig", "backslashreplace"), newline=None).readlines()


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
class _Text:
    path: Path
    separator: str
    layout: Layout

    def frames(self, plain: dict[int, str | None], progress: Progress) -> Iterator[pl.DataFrame]:
        size, done, row, held = self.path.stat().st_size, 0, 1, b""
        for block in self._blocks():
            done += len(block)
            block, held = held + block, b""
            frame = self._quickly(block, plain, row) if row > self.layout.skip else None
            if frame is None:
                rows = self._carefully(block, row, last=done == size)
                if rows is None:
                    held = block
                    continue
                above = min(len(rows), max(0, self.layout.skip + 1 - row))
                row += above
                frame = self.frame(rows[above:], row)
            row += frame.height
            progress(done / size)
            yield frame

    def _blocks(self) -> Iterator[bytes]:
        """The first lines come alone, since only `csv` can skip a title."""
        blocks = _blocks(self.path, BLOCK_BYTES)
        first = next(blocks)
        end = first.find(b"\n", _HEAD_BYTES) + 1 or len(first)
        yield from filter(None, (first[:end], first[end:]))
        del first
        yield from blocks

    def _quickly(self, block: bytes, plain: dict[int, str | None], row: int) -> pl.DataFrame | None:
        padded = re.escape(self.separator.encode()) + b' +"'
        if b'"' in block and b' "' in block and re.search(padded, block):
            return None
        if b"\r" in block and block.count(b"\r") != block.count(b"\r\n"):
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
                return numbered(frame, row) if frame.height == lines and not padding else None
        return None

    def _carefully(self, block: bytes, row: int, *, last: bool) -> list[Cells] | None:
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
        return frame_of(rows, width, first)

    def _swallows_rows(self, cells: Cells) -> bool:
        inside = [line.split(self.separator) for cell in cells for line in cell.split("\n")[1:]]
        return data_rows([row for row in inside if len(row) == self.layout.width]) > 0


def open_delimited(path: Path, scratch: Path, hints: Hints) -> Table:
    path = _as_utf8(path, scratch)
    lines = _lines(next(_blocks(path, _SAMPLE_BYTES), b""))[:SAMPLE_ROWS]
    try:
        separator = _separator(lines[:200])
        rows = list(islice(_split(lines, separator), SAMPLE_ROWS))
    except csv.Error as error:
        raise TableError(f"it is not a table: {error}") from None
    layout = find_layout(rows, hints)
    text = _Text(path, separator, layout)
    sample = text.frame(rows[layout.skip :], layout.skip + 1)
    return Table(layout.names, sample, text.frames, layout.notes, point_may_group=separator == ";")
