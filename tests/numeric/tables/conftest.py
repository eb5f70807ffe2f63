import polars as pl
import pytest

from numeric.tables.opening import open_table
from numeric.tables.selection import Selection
from numeric.tables.table import Hints


@pytest.fixture
def read(tmp_path):
    """The chosen columns of a file, and the notes on it. With no content, the file is as it is."""

    def read(content=None, *, name="table", **options):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        roles = {role: options.pop(role) for role in ("x", "y", "weights", "by") if role in options}
        hints = Hints(tuple(roles.values()), **options)
        with open_table(str(path), hints) as table:
            selection = Selection(table, roles, hints)
            frame = pl.concat(selection.frames(), how="vertical_relaxed")
        return frame.to_dict(as_series=False), " ".join(selection.notes)

    return read
