"""The exact sums of any rows."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial, reduce
from operator import add, mul
from typing import NamedTuple

import numpy as np
from gmpy2 import mpq

from numeric.columns import Array
from numeric.compiled import MAY_COMPILE, is_started
from numeric.compiled.layout import LINE
from numeric.errors import UnusableRows
from numeric.quantities import Quantities
from numeric.rational import Rational
from numeric.samples import Sample
from numeric.sums import slices
from numeric.sums.threads import LEAST_CHUNK, chunk_size, in_threads, spans
lazy from numeric.compiled.exact import six_sums

# Starting Numba takes as long as adding up this many rows in Python. A stream has many chunks.
_START_UP_ROWS = 200_000
_PYTHON_ROWS = _START_UP_ROWS // 100
# Below this, Python is quicker than NumPy too.
_NUMPY_ROWS = 100
_ZERO = mpq(0)
_AXIS = dict.fromkeys(LINE, _ZERO)


class Sums(NamedTuple):
    """The sums of w, w x, w y, w x^2, w x y and w y^2, and the number of rows."""

    weight: Rational = _ZERO
    sum_x: Rational = _ZERO
    sum_y: Rational = _ZERO
    sum_xx: Rational = _ZERO
    sum_xy: Rational = _ZERO
    sum_yy: Rational = _ZERO
    n: Rational = _ZERO

    def merged(self, other: Sums) -> Sums:
        """The sums of both sets of rows, by the theorem `merged_sums`."""
        return Sums._make(map(add, self, other, strict=True))

    def quantities(self, has_intercept: bool, line: Mapping[str, Rational] = _AXIS) -> Quantities:
        """For sums of deviations from a line, given by the names in layout.LINE."""
        return Quantities(dict(zip(self._fields, self, strict=True), **line), has_intercept)


def is_worth_compiling(rows: int, least: int = _PYTHON_ROWS) -> bool:
    return is_started() or (MAY_COMPILE and rows >= least)


def are_worth_compiling(sizes: Array, *, weighted: bool, compiled: bool) -> bool:
    """For groups of these sizes. Each may be too small to start Numba, and yet all be slow."""
    if compiled:
        return is_worth_compiling(sizes.sum())
    in_python = sizes[sizes < (_PYTHON_ROWS if weighted else _NUMPY_ROWS)]
    return is_worth_compiling(in_python.sum(), _START_UP_ROWS)


def exact_sums(sample: Sample, *, compiled: bool = True) -> Sums:
    """Raises `UnusableRows` if the sample has any.

    With `compiled` off, only weights and very wide ranges of sizes start Numba.
    """
    if len(sample) <= LEAST_CHUNK:
        return scaled(_chunk_sums(sample, compiled), sample)
    size = chunk_size(sample, exact=True)

    def add_up(span: tuple[int, int]) -> Sums:
        chunks = sample.chunks(*span, size)
        return reduce(Sums.merged, (_chunk_sums(chunk, compiled) for chunk in chunks), Sums())

    shares = spans(len(sample)) if compiled else [(0, len(sample))]
    return scaled(reduce(Sums.merged, in_threads(add_up, shares)), sample)


def scaled(sums: Sums, sample: Sample) -> Sums:
    """From the sums of the columns' `values` to those of the numbers that they stand for."""
    x, y, w = sample.x.scale, sample.y.scale, 1 if sample.weights is None else sample.weights.scale
    if x == y == w == 1:
        return sums
    return Sums._make(
        map(mul, sums, (w, w * x, w * y, w * x * x, w * x * y, w * y * y, 1), strict=True)
    )


def _chunk_sums(chunk: Sample, compiled: bool) -> Sums:
    if not len(chunk := chunk.compact()):
        return Sums()
    check_weights(chunk)
    if all(column.values.dtype.kind != "O" for column in chunk.columns):
        arrays = whole_columns(chunk) if is_worth_compiling(len(chunk)) else []
        if not (compiled and arrays) and chunk.weights is None and len(chunk) >= _NUMPY_ROWS:
            with suppress(OverflowError):
                return _sliced_sums(chunk)
        if arrays:
            return array_sums(*arrays)
    return _python_sums(chunk)


def check_weights(sample: Sample) -> None:
    if sample.weights is not None and not sample.weights.values.min(initial=1) > 0:
        raise UnusableRows


def _python_sums(chunk: Sample) -> Sums:
    try:
        x, y, *weights = [column.rationals() for column in chunk.columns]
    except ValueError, OverflowError:  # NaN or infinity
        raise UnusableRows from None
    times = partial(map, mul, strict=True)
    wx, wy = ([*times(*weights, x)], [*times(*weights, y)]) if weights else (x, y)
    terms = *weights, wx, wy, times(wx, x), times(wx, y), times(wy, y)
    n, sums = mpq(len(x)), [sum(column, _ZERO) for column in terms]
    return Sums._make([*sums, n] if weights else [n, *sums, n])


def whole_columns(chunk: Sample) -> list[Array]:
    """The columns as the compiled pass takes them, or nothing if it cannot take them all."""
    arrays = []
    for column in chunk.columns:
        floats, kind = column.fits_floats(), column.values.dtype.kind
        if not floats and (kind == "O" or (kind == "u" and column.values.max() >= 2**63)):
            return []
        arrays.append(np.ascontiguousarray(column.values, np.float64 if floats else np.int64))
    return arrays


def array_sums(*columns: Array) -> Sums:
    """For contiguous arrays of float64 or int64: x, y and perhaps the weights."""
    return Sums._make((*six_sums(*columns), mpq(len(columns[0]))))


def _sliced_sums(chunk: Sample) -> Sums:
    n = mpq(len(chunk))
    return Sums._make((n, *slices.pair_sums(chunk.x.parts(), chunk.y.parts()), n))
