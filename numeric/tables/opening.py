"""From a file name to a table. A file's first bytes decide its format, not its name."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from numeric.tables.delimited import open_delimited
from numeric.tables.parquet import open_parquet
from numeric.tables.table import Hints, Table, TableError
from numeric.tables.workbook import open_workbook

_ZIP, _OLE = b"PK\3\4", b"\xd0\xcf\x11\xe0"


def _rereadable(name: str, scratch: Path) -> Path:
    """The file, or a copy of what a pipe holds: findings need a second look at the rows."""
    if name != "-" and Path(name).is_file():
        return Path(name)
    copy = scratch / "input"
    with sys.stdin.buffer if name == "-" else open(name, "rb") as source, copy.open("wb") as target:
        first = source.read(1 << 16)
        if first and not first.strip(b"\0"):
            raise TableError("it holds nothing but zero bytes")
        target.write(first)
        shutil.copyfileobj(source, target)
    return copy


@contextmanager
def open_table(name: str, hints: Hints) -> Iterator[Table]:
    """The table in a local file, or on standard input if the name is "-"."""
    with TemporaryDirectory(prefix="olsfit") as folder:
        try:
            path = _rereadable(name, Path(folder))
            with path.open("rb") as file:
                magic = file.read(5)
        except OSError as error:
            raise TableError(f"it cannot be read: {error.strerror}") from None
        if not magic:
            raise TableError("there is no table: it is empty")
        if magic.startswith((_ZIP, _OLE)):
            yield open_workbook(path, hints, zipped=magic.startswith(_ZIP))
        elif hints.sheet is not None:
            raise TableError("--sheet was given, but this is not a workbook")
        elif magic in (b"PAR1\x15", b"PAR1\0"):
            yield open_parquet(path)
        else:
            yield open_delimited(path, hints)
