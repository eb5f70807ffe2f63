import pytest

from numeric.tables.table import TableError

NUMBERS = "x,y,z\n1,2,7\n2,5,8\n4,6,3\n"
NOTES = "x,y,note\n1,2,\n2,5,late\n4,6,\n"
BOTH = "x,y,z,note\n1,2,7,\n2,5,8,late\n4,6,3,\n"


@pytest.mark.parametrize(
    "content",
    [
        NUMBERS + "5,9\n",
        NUMBERS.replace("\n", ",\n") + "5,9,\n",
        NUMBERS.replace("\n", ",\n").replace("z,", "z") + "5,9,\n",
        BOTH + "5,9\n",
        BOTH + "5,9,\n",
        BOTH + "5,9,early\n",
        NOTES + "5,1,200,\n",
        "x,y,z\n1,2,700\n2,5,800\n4,6,750\n5,720\n6,7\n7,4\n",
        NUMBERS + "5,9\n6,7\n7,4,\n",
    ],
)
def test_a_row_whose_cells_may_have_moved_is_refused(read, content):
    with pytest.raises(TableError, match=r"row 5 has \d cells where \d are expected.*'y'"):
        read(content, x="x", y="y")
    assert read(content, x="x", y="y", ragged=True)[0]["x"][:4] == [1, 2, 4, 5]


@pytest.mark.parametrize(
    "content",
    [
        NUMBERS + "5,9,\n",
        NUMBERS + "5,9,1,\n",
        NUMBERS.replace("\n", ",\n") + "5,9,1\n",
        NOTES + "5,9\n",
        NOTES + "5,9,,\n",
        NOTES + "5,9,early,\n",
        BOTH + "5,9,1\n",
        "x,y,seldom\n1,2\n2,5,8\n4,6\n5,9\n",
        "x,y,site,note\n1,2,a\n2,5,b,late\n4,6,a\n5,9,b\n",
    ],
)
def test_cells_that_suit_only_their_own_columns_are_read(read, content):
    assert read(content, x="x", y="y")[0]["y"] == [2, 5, 6, 9]


@pytest.mark.parametrize(
    "content",
    [
        NUMBERS + "5,9\n6,7\n",
        "x,y,z\n1,2,700\n2,5,800\n4,6,750\n5,9\n6,7,710\n",
        "x;y;z\n1;2;70,5\n2;5;80,1\n4;6;75,2\n5;9\n6;7;71,0\n",
    ],
)
def test_empty_last_cells_may_be_left_out_by_habit_or_where_sizes_show_it(read, content):
    assert read(content, x="x", y="y")[0]["y"] == [2, 5, 6, 9, 7]


def test_a_row_that_lacks_a_chosen_cell_is_dropped(read):
    assert "Dropped 1 row" in read(NUMBERS + "5,9\n", x="x", y="z")[1]


@pytest.mark.parametrize("name", ["a", '"a,b"'])
def test_a_short_row_is_found_far_down(read, name):
    content = "n,x,y,z\n" + f"{name},1,2,3\n{name},2,5,\n{name},3,4,1\n" * 4000
    assert len(read(content, x="x", y="y")[0]["x"]) == 12_000
    with pytest.raises(TableError, match="row 12002 has 3 cells"):
        read(content + f"{name},5,9\n{name},1,2,3\n", x="x", y="y")
