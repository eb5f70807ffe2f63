"""Exact sums of floats by NumPy alone, which does 20 million rows in the time that Numba starts.

Each column is cut into slices, which are small whole numbers times one power of 2. Floats multiply
and add such numbers exactly, in any order, so one matrix product gives every sum.
"""

import math

import numpy as np
from gmpy2 import mpq

from numeric.columns import Array
from numeric.errors import UnusableRows
from numeric.rational import Rational

# A slice holds at most 2^19 of its units, so a sum of products holds at most 2^52 of theirs.
_BITS, _ROWS = 20, 2**14
_MOST_SLICES, _MOST_EXPONENT = 8, 300


def _cut(values: Array, slices: Array) -> int:
    """Fill the first rows of `slices` so that they add up to the values, and count those rows."""
    if not math.isfinite(top := max(values.max(), -values.min())):
        raise UnusableRows
    if abs(exponent := math.frexp(top)[1]) > _MOST_EXPONENT:
        raise OverflowError
    rest = values
    for count in range(1, _MOST_SLICES + 1):
        # Adding this rounds a value to the slice's unit, which is its last place.
        rounder, part = math.ldexp(1.5, exponent + 53 - _BITS * count), slices[count - 1]
        np.subtract(np.add(rest, rounder, out=part), rounder, out=part)
        rest = np.subtract(rest, part, out=slices[-1])
        if not (rest[0] or rest.any()):
            return count
    raise OverflowError


def _cut_all(parts: list[Array], rows: slice, slices: Array, start: int) -> slice:
    """Cut some rows of each part, and say which `slices` from `start` on now hold them."""
    stop = start
    for part in parts:
        stop += _cut(part[rows], slices[stop:])
    return slice(start, stop)


def pair_sums(a: list[Array], b: list[Array]) -> list[Rational]:
    """The sums of a, b, a^2, a b and b^2, where a and b are each the sum of some arrays.

    Raises OverflowError for a very wide range of sizes.

    >>> pair_sums([np.array([2.0**60, 1.0])], [np.array([1.0, 0.5])])[3] == 2**60 + mpq(1, 2)
    True
    """
    sums, count = [mpq(0)] * 5, len(a[0])
    room = np.empty((len(a + b) * _MOST_SLICES + 2, min(count, _ROWS)))
    room[ones := slice(1)] = 1
    for start in range(0, count, _ROWS):
        rows, slices = slice(start, start + _ROWS), room[:, : count - start]
        of_a = _cut_all(a, rows, slices, ones.stop)
        of_b = _cut_all(b, rows, slices, of_a.stop)
        products = slices[: of_b.stop] @ slices[: of_b.stop].T
        blocks = (ones, of_a), (ones, of_b), (of_a, of_a), (of_a, of_b), (of_b, of_b)
        for place, block in enumerate(blocks):
            sums[place] += sum(map(mpq, products[block].ravel().tolist()))
    return sums
