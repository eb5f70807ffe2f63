"""What every file format is turned into."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import polars as pl

from numeric.errors import DataError

SAMPLE_ROWS = 1000
ROW, LENGTH = "row", "length"
Cells = list[str]
Progress = Callable[[float], None]


class TableError(DataError):
    """A file that cannot be read as a table. The message names the cause and the place."""


@dataclass(frozen=True)
class Hints:
    """What the user has said about a file. Everything else is worked out from its first rows."""

    names: tuple[str, ...] = ()
    header: int | None = None
    sheet: str | None = None
    decimal: str | None = None
    keep_totals: bool = False
    ragged: bool = False


@dataclass(frozen=True)
class Table:
    """Named columns, which can be read any number of times.

    A frame has the columns "0", "1", ... and `ROW`, the row's number as a spreadsheet shows it.
    That of a text file also has `LENGTH`, the number of cells that the row was written with.
    `frames(plain, progress)` yields every row. `plain` maps the columns that hold ordinary numbers
    to their decimal mark (None for whole numbers), so that a reader may parse them itself.
    """

    names: list[str]
    sample: pl.DataFrame
    frames: Callable[[dict[int, str | None], Progress], Iterator[pl.DataFrame]]
    notes: tuple[str, ...] = ()
    point_may_group: bool = False
    has_blank_rows: bool = True


def quoted(text: object) -> str:
    """A cell or a name for a message: short, and with no control characters."""
    shown = str(text)
    return repr(shown if len(shown) <= 60 else shown[:57] + "...")


def folded(name: str) -> str:
    """A name without its padding and case, however its accents are encoded."""
    return unicodedata.normalize("NFC", " ".join(name.split())).casefold()


def filled_width(cells: Sequence[str]) -> int:
    """The number of cells up to the last that is not blank."""
    return next((place for place in range(len(cells), 0, -1) if cells[place - 1].strip()), 0)


def frame_of(rows: Iterable[Cells], width: int, first: int) -> pl.DataFrame:
    """Rows of text, numbered from `first`, as a frame. Short rows end in empty cells."""
    even = [row if len(row) == width else (row + [""] * width)[:width] for row in rows]
    schema = {str(place): pl.String for place in range(width)}
    return numbered(pl.DataFrame(even, schema, orient="row"), first)


def cells_of(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.drop(ROW, LENGTH, strict=False)


def numbered(frame: pl.DataFrame, first: int) -> pl.DataFrame:
    return frame.with_columns(pl.int_range(first, first + frame.height).alias(ROW))
