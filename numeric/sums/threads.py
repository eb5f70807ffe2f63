"""Sharing the rows of a large sample among the cores."""

import os
from collections.abc import Callable, Sequence
from functools import cache
from itertools import pairwise
lazy from concurrent.futures import Executor, ThreadPoolExecutor

import numpy as np

from numeric.samples import Sample
lazy from numeric.compiled.compiling import cores

_ROWS_FOR_A_THREAD = 2**18
# The caller adds up about this many rows in the time that another thread takes to wake and answer.
_HEAD_START = 100_000
# Rows that must be converted go in pieces that stay in the cache.
LEAST_CHUNK, MOST_ROWS = 2**15, 2**24


@cache
def _pool() -> Executor:
    return ThreadPoolExecutor(max(1, cores() - 1), "numeric")


if hasattr(os, "register_at_fork"):
    # A child has none of its parent's threads.
    os.register_at_fork(after_in_child=_pool.cache_clear)


def in_threads[S, T](work: Callable[[S], T], shares: Sequence[S]) -> list[T]:
    """The caller does the first share, and any that the pool is too busy to have started."""
    if len(shares) == 1:
        return [work(shares[0])]
    try:
        futures = [_pool().submit(work, share) for share in shares[1:]]
    except RuntimeError:  # Python is shutting down.
        return list(map(work, shares))
    first, others = work(shares[0]), zip(futures, shares[1:], strict=True)
    return [first, *(work(share) if task.cancel() else task.result() for task, share in others)]


def thread_count(rows: int) -> int:
    """Up to one for each core that the process may use, or up to NUMBA_NUM_THREADS."""
    return 1 if rows < 2 * _ROWS_FOR_A_THREAD else min(cores(), rows // _ROWS_FOR_A_THREAD)


def spans(rows: int) -> list[tuple[int, int]]:
    """Where each thread's share of the rows starts and stops."""
    threads = thread_count(rows)
    share = (rows - min(_HEAD_START, rows // 2)) // threads
    return list(pairwise([0, *range(rows - share * (threads - 1), rows, share or 1), rows]))


def chunk_size(sample: Sample, *, exact: bool) -> int:
    """How many rows to give the quick or the exact pass at a time."""
    kind = np.float32 if sample.x.values.dtype == np.float32 and not exact else np.float64
    in_place = not exact or sample.kept is None
    for column in sample.columns:
        long = exact and column.values.dtype == np.int64 and not column.fits_floats()
        in_place &= column.values.flags.c_contiguous and (long or column.values.dtype == kind)
    return MOST_ROWS if in_place else LEAST_CHUNK
