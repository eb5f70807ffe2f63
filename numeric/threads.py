"""Sharing the rows of a large sample among the cores."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from numeric.samples import Sample

T = TypeVar("T")
S = TypeVar("S")

# A thread takes about 0.1 ms to start, and is worth that for this many rows.
_ROWS_FOR_A_THREAD = 2**20
# Rows that must be converted go in pieces that stay in the cache.
_CONVERTED, _IN_PLACE = 2**15, 2**24


def in_threads(work: Callable[[S], T], shares: Sequence[S]) -> list[T]:
    """Threads live for one call only, so there is nothing for a fork or another caller to upset."""
    if len(shares) == 1:
        return [work(shares[0])]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(len(shares) - 1) as pool:
        others = pool.map(work, shares[1:])
        return [work(shares[0]), *others]


def thread_count(rows: int) -> int:
    """Up to one for each core that the process may use, or up to NUMBA_NUM_THREADS."""
    if rows < 2 * _ROWS_FOR_A_THREAD:
        return 1
    from numeric.compiled.compiling import cores

    return min(cores(), rows // _ROWS_FOR_A_THREAD)


def in_shares(work: Callable[[range], T], sample: Sample, *, exact: bool) -> list[T]:
    """Call `work` in each thread, with the starts of the chunks that are its share."""
    rows = len(sample)
    if rows <= _CONVERTED:
        return [work(range(0, rows, _CONVERTED))]
    kind = np.float32 if sample.x.values.dtype == np.float32 and not exact else np.float64
    in_place = sample.kept is None and not (exact and sample.weights is not None)
    in_place &= all(c.values.flags.c_contiguous and c.values.dtype == kind for c in sample.columns)
    threads = thread_count(rows * (2 if exact else 1))
    share = -(-rows // threads)
    chunks = -(-share // (_IN_PLACE if in_place else _CONVERTED))
    starts = range(0, rows, -(-share // chunks))
    return in_threads(work, [starts[k * chunks : (k + 1) * chunks] for k in range(threads)])
