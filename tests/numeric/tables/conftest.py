import polars as pl
import pytest

from numeric.tables.opening import open_table
from numeric.tables.selection import Selection
from numeric.tables.table import Hints


@pytest.fixture
def read(tmp_path):
    """The chosen columns of a file, and the notes on it. With no content, the file is as it is."""

    def read(content=None, *, name="table", header=None, sheet=None, decimal=None, **roles):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        with open_table(str(path), Hints(tuple(roles.values()), header, sheet, decimal)) as table:
            selection = Selection(table, roles, decimal)
            frame = pl.concat(selection.frames(), how="vertical_relaxed")
        return frame.to_dict(as_series=False), " ".join(selection.notes)

    return read
