"""Excel workbooks. Cells become text, so that the rules for CSV apply to them too."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, time
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

import polars as pl
lazy import openpyxl
lazy import xlrd
lazy from openpyxl.cell.read_only import EMPTY_CELL

from numeric.tables.cells import AMBIGUOUS
from numeric.tables.layout import data_rows, find_layout
from numeric.tables.table import (
    SAMPLE_ROWS,
    Cells,
    Hints,
    Table,
    TableError,
    filled_width,
    folded,
    frame_of,
    quoted,
)

Sheets = dict[str, Iterator[Sequence[object]]]
_AMBIGUOUS = re.compile(AMBIGUOUS)


def _text(value: object, mark: str) -> str:
    if isinstance(value, float):
        text = str(int(value)) if value.is_integer() and abs(value) < 2**53 else repr(value)
        # With an exponent, 1.234 cannot be taken for 1234.
        return text.replace(".", mark) + "e0" * bool(_AMBIGUOUS.fullmatch(text))
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return "" if value is None else str(value)


def _xlsx_sheets(path: Path) -> Sheets:
    @cache
    def book(*, values: bool) -> Any:
        content = io.BytesIO(path.read_bytes())
        opened = openpyxl.load_workbook(content, read_only=True, data_only=values)
        for sheet in opened.worksheets:
            sheet.reset_dimensions()  # Some programs state too small a size, which would hide rows.
        return opened

    def formulas(name: str) -> Iterator[tuple[int, Any]]:
        yield from enumerate(book(values=False)[name].iter_rows(values_only=True))

    def rows(name: str) -> Iterator[Sequence[object]]:
        """A formula that was never worked out looks empty, so it is looked up and given as text."""
        written = formulas(name)
        for number, cells in enumerate(book(values=True)[name].iter_rows()):
            row = [cell.value for cell in cells]
            gaps = [
                at
                for at, cell in enumerate(cells)
                if row[at] is None and cell is not EMPTY_CELL and cell.data_type == "n"
            ]
            if gaps:
                texts = next(found for at, found in written if at == number)
                for at in gaps:
                    row[at] = getattr(texts[at], "text", texts[at])  # An array formula has .text.
            yield row

    hidden_last = sorted(book(values=True).worksheets, key=lambda s: s.sheet_state != "visible")
    return {sheet.title: rows(sheet.title) for sheet in hidden_last}


def _xls_sheets(path: Path) -> Sheets:
    book = xlrd.open_workbook(file_contents=path.read_bytes(), logfile=io.StringIO())
    readers = {
        xlrd.XL_CELL_DATE: lambda value: xlrd.xldate_as_datetime(value, book.datemode),
        xlrd.XL_CELL_ERROR: xlrd.error_text_from_code.get,
        xlrd.XL_CELL_BOOLEAN: bool,
        xlrd.XL_CELL_NUMBER: float,
    }
    return {
        sheet.name: (
            [readers.get(cell.ctype, str)(cell.value) for cell in row] for row in sheet.get_rows()
        )
        for sheet in sorted(book.sheets(), key=lambda sheet: sheet.visibility)
    }


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions.
            yield
    except Exception as error:  # The readers pass on whatever their ZIP and XML parsers raise.
        raise TableError(
            f"it is not an Excel workbook, or is damaged or encrypted: {quoted(error)}"
        ) from None


def _choose_sheet(heads: dict[str, list[Cells]], hints: Hints) -> str:
    """The sheet that was asked for, or the first with numbers, preferring the named columns."""
    if hints.sheet is not None:
        for name in heads:
            if folded(name) == folded(hints.sheet):
                return name
        listed = ", ".join(map(quoted, heads))
        raise TableError(f"there is no sheet {quoted(hints.sheet)}. The sheets are {listed}")
    if not heads:
        raise TableError("the workbook has no sheet of cells")

    def merit(name: str) -> tuple[int, int]:
        cells = {folded(cell) for row in heads[name] for cell in row}
        return len(cells & set(map(folded, hints.names))), min(2, data_rows(heads[name]))

    return max(heads, key=merit)


def open_workbook(path: Path, hints: Hints, *, zipped: bool) -> Table:
    with _reading():
        sheets = _xlsx_sheets(path) if zipped else _xls_sheets(path)

    def take(sheet: str, count: int) -> list[Cells]:
        with _reading():
            rows = list(islice(sheets[sheet], count))
        return [[_text(value, hints.decimal or ".") for value in row] for row in rows]

    heads = {name: take(name, SAMPLE_ROWS) for name in sheets}
    name = _choose_sheet(heads, hints)
    width = max(map(filled_width, heads[name]), default=0)
    head = [(row + [""] * width)[:width] for row in heads[name]]
    layout = find_layout(head, hints)
    sample = frame_of(head[layout.skip :], width, layout.skip + 1)

    @cache
    def whole() -> pl.DataFrame:
        parts, first = [sample], len(head) + 1
        while rows := take(name, 10 * SAMPLE_ROWS):
            parts.append(frame_of(rows, width, first))
            first += len(rows)
        return pl.concat(parts)

    notes = layout.notes
    if hints.sheet is None and sum(data_rows(rows) > 0 for rows in heads.values()) > 1:
        notes = (f"Read the sheet {quoted(name)}. Choose another with --sheet.", *notes)
    return Table(layout.names, sample, lambda plain, progress: iter([whole()]), notes)
