"""Parquet files, read in slices."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import polars as pl

from numeric.tables.table import SAMPLE_ROWS, Progress, Table, TableError, numbered, quoted

_SLICE_CELLS = 1 << 20


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise TableError(f"it is a damaged Parquet file: {quoted(error)}") from None


def open_parquet(path: Path) -> Table:
    with _reading():
        # An absolute path with no globbing names one local file, whatever its characters.
        scan = pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False)
        names = scan.collect_schema().names()
        height = scan.select(pl.len()).collect().item()
        scan = scan.rename({name: str(place) for place, name in enumerate(names)})
        sample = numbered(scan.head(SAMPLE_ROWS).collect(), 1)
    step = max(SAMPLE_ROWS, _SLICE_CELLS // max(1, len(names)))

    def frames(plain: dict[int, str | None], progress: Progress) -> Iterator[pl.DataFrame]:
        for start in range(0, height, step):
            with _reading():
                frame = scan.slice(start, step).collect()
            progress((start + frame.height) / height)
            yield numbered(frame, start + 1)

    return Table(names, sample, frames, has_blank_rows=False)
