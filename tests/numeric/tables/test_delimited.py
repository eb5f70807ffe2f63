import csv
import io
import re
from datetime import date, datetime

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from numeric.tables.table import TableError

CLEAN = "größe,y\n1.5,2\n2,-4.25\n3,1000\n"
BODY = CLEAN.partition("\n")[2]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")
SAVED = {
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r", 2),
    "no last line end": CLEAN.strip(),
    "blank rows": CLEAN.replace("\n", "\n\n  \n,\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "aligned": "  größe     y\n    1.5     2\n      2 -4.25 \n      3  1000\n",
    "padded": CLEAN.replace(",", " , "),
    "quoted": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "decimal commas": GERMAN,
    "thousands": GERMAN.replace("1000", "1.000,0"),
    "thin spaces": GERMAN.replace("1000", "1\u202f000"),
    "typeset minus": CLEAN.replace("-", "−"),
    "stated separator": "sep=;\n" + GERMAN,
    "title": "Trial 7, second run\n\n" + CLEAN,
    "details": "Exported,2024-01-31\nRows,3\n" + CLEAN,
    "row numbers": ",größe,y\n0,1.5,2\n1,2,-4.25\n2,3,1000\n",
    "remarks": 'größe,y,note\n1.5,2,"a,\nb"\n2,-4.25,5" nail\n3,1000\n',
    "BOM": CLEAN.encode("utf-8-sig"),
    "Windows": CLEAN.encode("cp1252"),
    "Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(read, way):
    columns, notes = read(SAVED[way])
    assert (columns["x"], columns["y"]) == ([1.5, 2, 3], [2, -4.25, 1000])
    assert "Took 'größe' as x and 'y' as y." in notes
    assert "Dropped" not in notes


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "4,about 5\n", "row 5, column 'y': 'about 5' is not a number"),
        (CLEAN + "4,inf\n", "row 5, column 'y': 'inf' is not a finite number"),
        ("x,y\nm,kg\n" + BODY, "row 2, column 'x': 'm' is not a number. .* --header 2"),
        ("x,y\n?,5\n" + BODY, r"row 2, column 'x': '\?' is not a number$"),
        (CLEAN + "4,5,5\n", "row 5 has 3 cells but the table has 2 columns"),
        ("x y z\n1 2 3\n4 5\n", "row 3 has 2 cells"),
        ('x,y\n1,"1,234"\n2,999\n', "'1,234' may mean 1.234 or 1234"),
        ("x;y\n1;1.234\n2;999\n", "'1.234' may mean 1.234 or 1234"),
        (GERMAN + "4;1.234\n", "'1.234' may mean"),
        (CLEAN + '4.5,"2,5"\n', "'2,5' does not have the decimal mark"),
        ("t,y\n1/2/2024,1\n2/2/2024,2\n", "may have the day or the month first"),
        ("t,y\n2024-02-28,1\n2024-02-30,2\n", "row 3, column 't': '2024-02-30' is not a date"),
        ('x,y,z\n1,2,"\n2,4,"\n3,7,a\n', "row 2 has a quotation mark"),
        ('x,y,z\n1,2,a\n2,4,"b\n', "row 3 has a quotation mark"),
        ("n,x,y\na,1,2\nb,2,4\nTotal,3,6\n", "row 4 is labelled 'Total'"),
        ("n,x,y\nSum:,3,6\na,1,2\nb,2,4\n", "row 2 is labelled 'Sum:'"),
        ("n,x,y\na,1,2\nb,2,4\n MEAN,1.5,3\n", "row 4 is labelled ' ?MEAN'"),
        ("n,x,y\n" + "a,1,2\nb,2,4\nSubtotal,3,6\n" * 2, "row 4 is labelled 'Subtotal'"),
        ("n,x,y\na,1,2\nb,2,4\nTotal,3,6\nAverage,1.5,3\n", "row 4 is labelled 'Total'"),
        ("x\ty\n1\t950\n2\t1.200\n", "'1.200' may mean"),
        ("t,y\n2024-01-31 00:00:00.1234567,1\n9999-12-31 00:00:00,2\n", "years 1678 to 2261"),
        ("a,b,c\n1,2,3\n", "--x and --y. The columns are:\n  'a': numbers\n  'b'"),
        ("x,y\n1,5%\n", "'y': text, such as '5%' in row 2"),
        ("x,y\nNA,1\n2,\n", "no row can be fitted"),
        ("x,y\n", "a header but no rows"),
        ("\n \n", "it is empty"),
        (bytes(range(256)), "or text in UTF-8"),
        pytest.param("1" * 6_000_000, "a line is longer than", id="endless line"),
    ],
)
def test_a_refusal_names_its_cause(read, content, message):
    with pytest.raises(TableError, match=message):
        read(content)


def test_dropped_rows_are_counted_and_named(read):
    columns, notes = read("x,y,w\n1,2,1\nNA,NA,NA\n\n3,,1\n4,5,0\nn/a,1,1\n6,7,2\n", weights="w")
    assert columns["row"] == [2, 8]
    assert "Dropped 3 rows with an empty or NA cell: rows 3, 5, 7." in notes
    assert "Dropped 1 row with weight 0: row 6." in notes
    with pytest.raises(TableError, match="row 3, column 'w': '-1' is a negative weight"):
        read("x,y,w\n1,2,1\n3,4,-1\n", weights="w")


def test_options_settle_what_is_in_doubt(read):
    ambiguous = "x;y\n1;1.234\n2;999\n"
    assert [read(ambiguous, decimal=mark)[0]["y"][0] for mark in ".,"] == [1.234, 1234]
    assert read("0,1\n" + BODY)[0]["row"] == [1, 2, 3, 4]
    assert read("0,1\n" + BODY, header=1)[0]["row"] == [2, 3, 4]
    assert read(CLEAN, x=" Y", y="1")[0]["x"] == [2, -4.25, 1000]
    with pytest.raises(TableError, match="columns 1 and 2 are all called 'a'"):
        read("a,a\n" + BODY, x="a")


def test_a_row_of_data_is_not_taken_for_the_header(read):
    rows = "a,1,2\nb,2,3\nc,3,7\n"
    assert read(rows)[0]["row"] == [1, 2, 3]
    assert read("n,x,y\n" + rows, x="2", y="3")[0]["row"] == [2, 3, 4]
    assert read("Yields\ncountry,2019,2020\n" + rows, x="2019", y="2020")[0]["row"] == [3, 4, 5]


def test_na_is_a_name_among_names_and_missing_among_numbers(read):
    assert read("g,x,y\nNA,1,2\nEU,2,4\n,3,7\n", by="g")[0]["by"] == ["NA", "EU"]
    assert read("g,x,y\nNA,1,2\n01,2,4\n", by="g")[0]["by"] == ["01"]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1700000000000000001", 1700000000000000001),
        ("1 700 000 000 000 000 001", 1700000000000000001),
        ("2024/1/31", date(2024, 1, 31)),
        ("31/01/2024", date(2024, 1, 31)),
        ("1/31/2024", date(2024, 1, 31)),
        ("02.01.2024", date(2024, 1, 2)),
        ("2024-01-31 8:30", datetime(2024, 1, 31, 8, 30)),
        ("2024-01-31T08:30:00.5+01:00", datetime(2024, 1, 31, 7, 30, 0, 500000)),
    ],
)
def test_times_are_read_exactly(read, cell, value):
    assert read(f"t,y\n{cell},1\n")[0]["x"] == [value]


NUMBERS = ["1", "-2.5", " 3 ", "4e2", '"5"', "", "NA", "nan", " ", "x", '"6', "7,"]
REMARKS = ["a", "", '"a,b"', '"a\nb"', '"say ""a"""', '5" nail', ' "a,b"', '"', "é"]
LINES = st.tuples(
    *map(st.sampled_from, (NUMBERS[:9], NUMBERS, REMARKS, ["\n", "\r\n", "\r", "\n\n"]))
)


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(LINES, max_size=8), st.integers(8, 60))
def test_no_row_is_lost_wherever_blocks_end(read, monkeypatch, lines, size):
    """The truth is Python's `csv` on the whole file."""
    monkeypatch.setattr("numeric.tables.text.BLOCK_BYTES", size)
    for name in "text.FIRST_BLOCK_BYTES", "delimited._SAMPLE_BYTES":
        monkeypatch.setattr(f"numeric.tables.{name}", 24)
    text = "x,y,z\n0.5,0.5,a\n0.5,1,b\n" + "".join(",".join(line[:3]) + line[3] for line in lines)
    expected, dropped, usable = [], 0, True
    try:
        rows = csv.reader(io.StringIO(text, newline=None), skipinitialspace=True, strict=True)
        for number, row in enumerate(list(rows)[1:], 2):
            usable &= not "".join(row[3:]).strip()
            pair = [float(cell.strip().replace("NA", "") or "nan") for cell in row[:2]]
            if "nan" not in map(str, pair) and len(pair) == 2:
                expected.append((number, *pair))
            else:
                dropped += bool("".join(row).strip())
    except csv.Error, ValueError:
        usable = False
    try:
        columns, notes = read(text, keep_totals=True)
    except TableError as error:
        assert not usable or "quotation mark" in str(error)
    else:
        assert usable
        assert list(zip(*columns.values(), strict=True)) == expected
        assert (f"Dropped {dropped} row" in notes) == bool(dropped)


def test_a_late_number_in_doubt_is_not_guessed(read):
    with pytest.raises(TableError, match=r"row 20002, column 'y': '1\.234' may mean"):
        read("x;y\n" + "1,5;2,5\n" * 20_000 + "1,5;1.234\n")


def test_a_label_that_recurs_is_a_category(read):
    assert read("n,x,y\nmean,1,2\nmean,2,4\nmax,3,5\n")[0]["x"] == [1, 2, 3]
    assert read("n,x,y\na,1,2\nTotal,2,4\nb,3,5\n", by="n")[0]["x"] == [1, 2, 3]


def test_numbers_as_names(read):
    assert read("2019,2020\n" + BODY, x="2020", y="2019")[0]["x"] == [2, -4.25, 1000]
    assert read(",0,1\n0,1.5,2\n1,2,5\n")[0]["x"] == [1.5, 2]
    assert "If it is data, give --header 0" in read("1,?\n" + BODY)[1]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
@pytest.mark.parametrize("rows", [0, 10_921, 11_000], ids=["first", "across pieces", "late"])
def test_the_encoding_shows_wherever_the_first_accent_is(read, encoding, rows):
    text = "g,x,y\n" + "a,1,2\n" * rows + "abc°C,2,5\n"
    assert read(text.encode(encoding), by="g")[0]["by"][-1] == "abc°C"
