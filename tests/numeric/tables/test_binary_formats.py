from datetime import date, datetime
from decimal import Decimal

import openpyxl
import polars as pl
import pytest
import xlwt

from numeric.tables import parquet
from numeric.tables.table import TableError


def write_xlsx(path, sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)


def write_xls(path, sheets):
    book, dated = xlwt.Workbook(), xlwt.easyxf(num_format_str="YYYY-MM-DD")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, cells in enumerate(rows):
            for place, cell in enumerate(cells):
                if cell == "#DIV/0!":
                    sheet.row(number).set_cell_error(place, 7)
                else:
                    sheet.write(number, place, cell, *[dated] * isinstance(cell, date))
    book.save(path)


@pytest.fixture(params=[write_xlsx, write_xls])
def workbook(request, tmp_path):
    return lambda **sheets: request.param(tmp_path / "table", sheets)


def test_a_table_is_found_on_its_sheet(workbook, read):
    table = [["Trial"], [], [None, "day", "y"], [None, datetime(2024, 1, 2), 1.234567890123e-12]]
    workbook(notes=[["Read me"]], data=[*table, [], [None, date(2024, 1, 3), "2.5"]])
    assert read()[0] == {
        "row": [4, 6],
        "x": [date(2024, 1, 2), date(2024, 1, 3)],
        "y": [1.234567890123e-12, 2.5],
    }


def test_a_choice_of_sheet_is_stated_or_made(workbook, read):
    workbook(
        first=[["x", "y"], [1, 2], [3, 4]], second=[["x", "y"], *([k, k] for k in range(1200))]
    )
    assert "Read the sheet 'first'" in read()[1]
    assert read(sheet="Second")[0]["row"] == list(range(2, 1202))
    with pytest.raises(TableError, match="The sheets are 'first', 'second'"):
        read(sheet="third")


@pytest.mark.parametrize("cell", ["#DIV/0!", True, "n.d."])
def test_a_cell_that_is_no_number_is_an_error(workbook, read, cell):
    workbook(data=[["x", "y"], [1, 2], [2, cell], [3, 4]])
    with pytest.raises(TableError, match=f"row 3, column 'y': '{cell}' is not a number"):
        read()


def test_a_stored_number_ignores_the_decimal_mark(workbook, read):
    workbook(data=[["x", "y"], [1, 1.234], [2, "5,678"]])
    assert read(decimal=",")[0]["y"] == [1.234, 5.678]


def test_parquet_is_read_in_slices_whatever_its_names(tmp_path, read, monkeypatch):
    monkeypatch.setattr(parquet, "_SLICE_CELLS", 1)
    x = [None if k == 2000 else Decimal(k) / 4 for k in range(2500)]
    with (tmp_path / "a[1]*").open("wb") as file:
        pl.DataFrame({"^x.*$": x, "*": range(2500), "0": [[1]] * 2500}).write_parquet(file)
    columns, notes = read(name="a[1]*")
    assert columns["x"] == [k / 4 for k in columns["y"]]
    assert (len(columns["x"]), notes.endswith("row 2001.")) == (2499, True)
    with pytest.raises(TableError, match="'0' holds List values"):
        read(name="a[1]*", x="0", y="*")


@pytest.mark.parametrize("start", [b"PK\3\4", b"\xd0\xcf\x11\xe0", b"PAR1\x15"])
def test_a_damaged_file_is_refused(read, start):
    with pytest.raises(TableError, match="damaged"):
        read(start + b"cut short")


def test_a_formula_with_no_value_is_not_an_empty_cell(tmp_path, read):
    write_xlsx(tmp_path / "table", {"data": [["x", "y"], [1, 2], [], [2, 5], ["=A4+1", "=B4*2"]]})
    with pytest.raises(TableError, match=r"row 5, column 'x': '=A4\+1' is a formula"):
        read()


def test_a_hidden_sheet_comes_last_and_a_styled_cell_is_empty(tmp_path, read):
    book = openpyxl.Workbook()
    for sheet, group in (book.active, 7), (book.create_sheet(), 1.125):
        for row in ["g", "x", "y"], [group, 1, 2], [group, 2, 5], [group, 3]:
            sheet.append(row)
        sheet["C4"].number_format = "0.00"
    book.active, book.worksheets[0].sheet_state = 1, "hidden"
    book.save(tmp_path / "table")
    columns, notes = read(by="g")
    assert columns["by"] == ["1.125"] * 2 and "Dropped 1 row" in notes


def test_parquet_has_no_blank_rows_and_no_dates_for_weights(tmp_path, read):
    frame = pl.DataFrame({"x": [1, None], "y": [2, None], "day": [date(2024, 1, 2), None]})
    frame.write_parquet(tmp_path / "table")
    assert "Dropped 1 row" in read()[1]
    with pytest.raises(TableError, match="'day' holds Date values"):
        read(weights="day")
