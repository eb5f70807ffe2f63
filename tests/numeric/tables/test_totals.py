import pytest

from numeric.tables.table import TableError

ROWS = "3,12\n5,19\n6,31\n8,30\n9,41\n11,47\n"
LONGER = ROWS + "12,50\n15,66\n"


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS + "42,180\n", "row 8 holds the sum of 'x' and the sum of 'y' over the rows above"),
        (ROWS + "\n42,180\n6,6\n,\n", "row 9 holds the sum"),
        ("42,180\n" + ROWS, "row 2 holds the sum .* below"),
        (ROWS + "8,NA\n50,180\n", "row 9 holds the sum"),
        ("1.2,10.4\n2.3,20.1\n3.1,29.9\n4.4,41.3\n11.1,101.6\n", "row 6 holds the sum"),
        ("1.5,-2.25\n-3.25,1.5\n2.5,4.75\n-1.75,-3.5\n2.25,1.25\n1.25,1.75\n", "row 7 holds"),
        ("".join(f"{k},{2 * k}\n" for k in [*range(1, 11), 55]), "row 12 holds the sum"),
        (LONGER + "0,296\n", "row 10 holds the sum of 'y' over"),
        (LONGER + "8.625,37\n69,296\n", "row 1[01] holds"),
        (LONGER + "8.625,296\n", "the mean of 'x' and the sum of 'y'"),
        (ROWS + "1,5\n6.142857,26.42857\n", "the mean of 'x' and the mean of 'y'"),
        ("3,12\n5,19\n6,31\n14,62\n8,30\n9,41\n17,71\n", "row 5 is the sum .* row 8"),
        pytest.param(ROWS * 4000 + "168000,720000\n", "row 24002 holds the sum", id="long"),
    ],
)
def test_a_total_without_a_label_is_refused(read, rows, message):
    with pytest.raises(TableError, match=message):
        read("x,y\n" + rows)
    assert "holds" not in read("x,y\n" + rows, keep_totals=True)[1]


@pytest.mark.parametrize(
    "x",
    [
        [1, 2, 3, 4],
        [1, 2, 3, 1, 2, 3, 1],
        [-2, -1, 1, 2, -3, 3, 0],
        [1, -1, 1, 1, -1, -1, 1, 1],
        [2**k for k in range(14)],
        [1, 1, 2, 3, 5, 8, 13, 21],
        [*range(1, 15), 100],
        [0, 5, 10, 15, 20, 50],
        [100, 40, 30, 20, 10],
        [2**k for k in range(36)],
        [1, 2, 3, 6, 12, 24, 48, 96, 192, 384],
        [10_000, 50_000, 20_000, 40_000, 30_000],
        [-150, 150, -75, 75, 125, 125],
        [100, 225] * 4 + [162.5],
    ],
)
def test_rows_that_add_up_by_design_are_data(read, x):
    assert read("x,y\n" + "".join(f"{k},{2 * k}\n" for k in x))[0]["x"] == x


def test_a_last_row_that_may_add_up_by_chance_gets_a_note(read):
    assert "Row 4 was fitted, though it holds the sum of 'x'" in read("x,y\n1,2\n2,4\n3,6\n")[1]
    standards = "x,y\n0,0.001\n5,0.101\n10,0.199\n15,0.302\n20,0.398\n50,1.001\n"
    assert "Row 7 was fitted, though" in read(standards)[1]
    minutes = "".join(f"{k},{k % 4 + 3}\n" for k in [*range(1, 16), 120])
    assert "Row 17 was fitted, though" in read("x,y\n" + minutes)[1]
    assert "Row 2 was fitted, though" in read("x,y\n10,20\n4,8\n3,6\n2,4\n1,2\n")[1]
    assert "though" not in read("x,y\n0,1\n5,9\n10,22\n15,31\n20,39\n50,97\n")[1]


def test_a_total_that_is_not_fitted_with_the_others_does_no_harm(read):
    assert "Dropped 1 row" in read("x,y\n" + LONGER + ",296\n")[1]
    grouped = "".join(f"a,{row}\n" for row in ROWS.split())
    assert read("g,x,y\n" + grouped + "all,42,180\n", by="g")[0]["by"][-1] == "all"


def test_a_label_in_any_language_is_no_disguise(read):
    labelled = "".join(f"a,{row}\n" for row in ROWS.split())
    with pytest.raises(TableError, match="row 8 holds the sum"):
        read("n,x,y\n" + labelled + "Gesamt,42,180\n")
