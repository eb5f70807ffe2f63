"""Passes over a file: one for the sums, one for findings, and one for a picture."""

import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from typing import Any

import polars as pl
lazy from rich.console import Console
lazy from rich.progress import Progress as Bar

from numeric.accumulators import Accumulator, GroupAccumulator
from numeric.columns import Array
from numeric.columns.reading import read_column
from numeric.result import Fit
from numeric.samples import Rows
from numeric.tables.selection import Selection
from numeric.tables.table import ROW, Progress, TableError

Key = str | None
Reader = Callable[[Rows], None]
_FRAMES_AHEAD, _GROUPED_ROWS = 4, 1 << 20


@contextmanager
def _bar(title: str) -> Iterator[Progress]:
    """A progress bar, which shows only in a terminal and for a file of several chunks."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    bar = Bar(console=Console(stderr=True), transient=True)
    task, chunks = bar.add_task(title, total=1), 0

    def advance(share: float) -> None:
        nonlocal chunks
        if (chunks := chunks + 1) == 2 and share < 1:
            bar.start()
        bar.update(task, completed=share)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


def _read_ahead(selection: Selection, title: str) -> Generator[pl.DataFrame]:
    """Another thread reads ahead, so that parsing goes on while the rows are worked on."""
    with _bar(title) as progress:
        frames, reader = selection.frames(progress), ThreadPoolExecutor(1)
        try:
            coming = deque(reader.submit(next, frames, None) for _ in range(_FRAMES_AHEAD))
            while (frame := coming.popleft().result()) is not None:
                coming.append(reader.submit(next, frames, None))
                yield frame
        finally:
            reader.shutdown(cancel_futures=True)


def _frames(selection: Selection, title: str) -> Iterator[pl.DataFrame]:
    """A frame has a fixed cost for each group in it, so those of a grouped fit are joined."""
    least = _GROUPED_ROWS if "by" in selection.names else 0
    with closing(_read_ahead(selection, title)) as frames:
        for frame in frames:
            while frame.height < least and (more := next(frames, None)) is not None:
                frame = pl.concat([frame, more], how="vertical_relaxed")
            yield frame


def _natural(keys: Sequence[str]) -> list[str]:
    with suppress(ValueError):
        return sorted(keys, key=float)
    return sorted(keys)


def fit_all(selection: Selection, intercept: bool) -> dict[Key, Fit]:
    """A fit for each group, or one under the key None."""
    names = selection.names
    sums: Any = (GroupAccumulator if "by" in names else Accumulator)(
        intercept=intercept, compiled=False
    )
    for frame in _frames(selection, "Fitting"):
        data: dict[str, Array] = {names[role]: frame[role].to_numpy() for role in ("x", "y")}
        others = {role: frame[role] for role in ("weights", "by") if role in names}
        sums.add(names["x"], names["y"], data=data, **others)
    fits = sums.fit()
    return {key: fits[key] for key in _natural(list(fits))} if "by" in names else {None: fits}


def _rows(frame: pl.DataFrame) -> Rows:
    x, y, *weights = (
        read_column(frame[role].to_numpy(), role) for role in ("x", "y", "weights") if role in frame
    )
    return Rows(x, y, weights[0] if weights else None, frame[ROW].to_numpy() - 1)


def feed(
    selection: Selection, fits: Mapping[Key, Fit], readers: Mapping[Key, Reader], title: str
) -> None:
    """Show each reader the rows of its group."""
    if not readers:
        return
    count = 0
    for frame in _frames(selection, title):
        count += frame.height
        parts: Any = frame.partition_by("by", as_dict=True) if "by" in frame else {(None,): frame}
        for key, read in readers.items():
            if (key,) in parts:
                read(_rows(parts[key,]))
    if count != sum(fit.n for fit in fits.values()):
        raise TableError("it changed while it was being read")
