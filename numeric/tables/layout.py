"""Where the table starts among the first rows of a sheet or a text file."""

import re
from dataclasses import dataclass

from numeric.tables.cells import is_missing, is_value
from numeric.tables.table import Cells, Hints, TableError, filled_width, folded, quoted


@dataclass(frozen=True)
class Layout:
    """`header` is the number of the row of names, or 0 if there is none. `skip` rows precede
    the data, and `width` counts the columns that the header spans."""

    header: int
    skip: int
    names: list[str]
    width: int
    notes: tuple[str, ...]


def data_rows(rows: list[Cells]) -> int:
    """How many rows hold at least two numbers or dates."""
    return sum(sum(map(is_value, row)) >= 2 for row in rows)


def _cell(row: Cells, place: int) -> str:
    return row[place] if place < len(row) else ""


def _is_text(cell: str) -> bool:
    return not (is_missing(cell) or is_value(cell))


def _value_columns(rows: list[Cells]) -> list[int]:
    """The columns that hold numbers or dates in the rows that have most of them."""
    counts = [min(2, sum(map(is_value, row))) for row in rows]
    most = max(counts)
    body = [row for row, count in zip(rows, counts, strict=True) if count == most]
    return [
        place
        for place in range(max(map(len, body)))
        if sum(is_value(_cell(row, place)) - _is_text(_cell(row, place)) for row in body) > 0
    ]


def _may_be_names(row: Cells, columns: list[int]) -> bool:
    """A row with text may be, unless it has only numbers above the numbers, and not all years."""
    above = [cell for place in columns if not is_missing(cell := _cell(row, place))]
    years = all(re.fullmatch("(19|20)[0-9]{2}", cell.strip()) for cell in above)
    return any(map(_is_text, above)) or (years and any(map(_is_text, row)))


def _find_header(rows: list[Cells], wanted: set[str]) -> int:
    """The number of the header row, or 0.

    Of several rows of text just above the data this takes the first, since a bad row that is read
    as data is an error, while one that is taken for the header would be lost.
    """
    columns = _value_columns(rows)
    values = [sum(is_value(_cell(row, place)) for place in columns) for row in rows]
    start = next((at for at, count in enumerate(values) if count >= min(2, len(columns))), 0)
    # Names that are all numbers could also be a row of data further down.
    for at, row in enumerate(rows if any(map(_is_text, wanted)) else rows[: start + 1]):
        if len(wanted) > 1 and wanted <= set(map(folded, row)):
            return at + 1
    if len(rows[0]) > 2 and rows[0] == ["", *map(str, range(len(rows[0]) - 1))]:
        return 1  # What pandas calls columns that have no names.
    # A column of row labels often has no name.
    named = columns[1:] if len(columns) > 2 else columns
    full = [
        at
        for at in range(start)
        if not values[at] and all(_is_text(_cell(rows[at], place)) for place in named)
    ]
    if full:
        at = full[-1]
        while at - 1 in full:
            at -= 1
        return at + 1
    first = next((at for at, count in enumerate(values) if count), start)
    texts = [at for at in range(first + 1) if _may_be_names(rows[at], columns)]
    best = max(texts, key=lambda at: sum(bool(cell.strip()) for cell in rows[at]), default=-1)
    return best + 1


def find_layout(rows: list[Cells], hints: Hints) -> Layout:
    """The header and what lies above it.

    >>> layout = find_layout([["Trial 7"], [], ["dose ", "yield"], ["1", "2.5"]], Hints())
    >>> layout.header, layout.names
    (3, ['dose', 'yield'])
    """
    filled = [at for at, row in enumerate(rows) if filled_width(row)]
    if not filled:
        raise TableError("there is no table: it is empty")
    header = hints.header
    if header is None:
        positions = {str(place + 1) for place in range(max(map(len, rows)))}
        header = _find_header(rows, set(map(folded, hints.names)) - positions)
    elif header and header - 1 not in filled:
        raise TableError(f"row {header} is empty, so it is not the header")
    skip = header or filled[0]
    titles = rows[header - 1] if header else []
    width = len(titles) if header else max(map(len, rows))
    names = [" ".join(title.split()) for title in titles] + [""] * (width - len(titles))
    notes = []
    if above := [at for at in filled if at < header - 1]:
        first = next(cell for cell in rows[above[0]] if cell.strip())
        notes.append(f"The header is row {header}. Skipped what is above it, from {quoted(first)}.")
    if not header and hints.header is None:
        notes.append(
            f"There is no header, so row {skip + 1} is data. If it holds names, "
            f"give --header {skip + 1}."
        )
    if hints.header is None and any(map(is_value, titles)):
        notes.append(f"Row {header} is the header. If it is data, give --header 0.")
    return Layout(header, skip, names, width, tuple(notes))
