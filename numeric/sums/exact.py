"""The exact sums of any rows."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, reduce
from importlib import import_module
from itertools import product
from operator import add, mul
from typing import Any, NamedTuple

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

    def merged(self, other: "Sums") -> "Sums":
        """The sums of both sets of rows, by the theorem `merged_sums`."""
        return Sums._make(map(add, self, other))

    def quantities(self, has_intercept: bool, line: Mapping[str, Rational] = _AXIS) -> Quantities:
        """For sums of deviations from a line, given by the names in layout.LINE."""
        return Quantities(dict(zip(self._fields, self, strict=True), **line), has_intercept)


def is_worth_compiling(rows: int, least: int = _PYTHON_ROWS) -> bool:
    return is_started() or (MAY_COMPILE and rows >= least)


def prepare_for(sizes: Array, *, weighted: bool) -> None:
    """Start Numba if groups of these sizes, each too small to do so, are slow enough together."""
    in_python = sizes[sizes < (_PYTHON_ROWS if weighted else _NUMPY_ROWS)]
    if MAY_COMPILE and in_python.sum() > _START_UP_ROWS:
        _exact_pass()


def exact_sums(sample: Sample, *, compiled: bool = True) -> Sums:
    """Raises `UnusableRows` if the sample has any.

    With `compiled` off, only weights and very wide ranges of sizes start Numba.
    """
    if len(sample) <= LEAST_CHUNK:
        return _scaled(_chunk_sums(sample, compiled), sample)
    size = chunk_size(sample, exact=True)

    def add_up(span: tuple[int, int]) -> Sums:
        chunks = sample.chunks(*span, size)
        return reduce(Sums.merged, (_chunk_sums(chunk, compiled) for chunk in chunks), Sums())

    shares = spans(len(sample)) if compiled else [(0, len(sample))]
    return _scaled(reduce(Sums.merged, in_threads(add_up, shares)), sample)


def _scaled(sums: Sums, sample: Sample) -> Sums:
    """From the sums of the columns' `values` to those of the numbers that they stand for."""
    x, y, w = sample.x.scale, sample.y.scale, 1 if sample.weights is None else sample.weights.scale
    if x == y == w == 1:
        return sums
    return Sums._make(map(mul, sums, (w, w * x, w * y, w * x * x, w * x * y, w * y * y, 1)))


def _chunk_sums(chunk: Sample, compiled: bool) -> Sums:
    if not len(chunk := chunk.compact()):
        return Sums()
    if chunk.weights is not None and not chunk.weights.values.min() > 0:
        raise UnusableRows
    if all(column.values.dtype.kind != "O" for column in chunk.columns):
        compiles = is_worth_compiling(len(chunk))
        if not (compiled and compiles) and chunk.weights is None and len(chunk) >= _NUMPY_ROWS:
            with suppress(OverflowError):
                return _sums_of_parts(chunk, slices.pair_sums)
        if compiles and chunk.weights is None and (arrays := _whole_columns(chunk)):
            return array_sums(*arrays)
        if compiles:
            with suppress(OverflowError):
                return _sums_of_parts(chunk, _exact_pass().pair_sums)
    return _python_sums(chunk)


def _python_sums(chunk: Sample) -> Sums:
    try:
        x, y, *weights = [column.rationals() for column in chunk.columns]
    except (ValueError, OverflowError):  # NaN or infinity
        raise UnusableRows from None
    wx, wy = ([*map(mul, *weights, x)], [*map(mul, *weights, y)]) if weights else (x, y)
    terms = *weights, wx, wy, map(mul, wx, x), map(mul, wx, y), map(mul, wy, y)
    n, sums = mpq(len(x)), [sum(column, _ZERO) for column in terms]
    return Sums._make([*sums, n] if weights else [n, *sums, n])


def _whole_columns(chunk: Sample) -> list[Array]:
    """x and y as the compiled pass takes them, or nothing if either must be cut into parts."""
    arrays = []
    for column in chunk.x, chunk.y:
        if not (floats := column.fits_floats()) and column.values.dtype.kind != "i":
            return []
        arrays.append(np.ascontiguousarray(column.values, np.float64 if floats else np.int64))
    return arrays


def array_sums(x: Array, y: Array) -> Sums:
    """For contiguous arrays of float64 or int64."""
    n = mpq(len(x))
    return Sums._make((n, *_exact_pass().pair_sums(x, y), n))


@cache
def _exact_pass() -> Any:
    return import_module("numeric.compiled.exact")


def _sums_of_parts(chunk: Sample, pair_sums: Callable[[Array, Array], list[Rational]]) -> Sums:
    """Each column, and each column times the weights, is a sum of arrays of floats."""
    n = mpq(len(chunk))
    x, y, *weights = [column.parts() for column in chunk.columns]
    if len(x) == len(y) == 1 and not weights:
        return Sums._make((n, *pair_sums(*x, *y), n))

    # One pass over two arrays gives five sums, so most of those wanted are known already.
    known: dict[Any, Rational] = {}

    def dot(left: Sequence[Array], right: Sequence[Array]) -> Rational:
        for a, b in product(left, right):
            if (id(a), id(b)) not in known:
                p, q = id(a), id(b)
                known.update(zip([p, q, (p, p), (p, q), (q, q)], pair_sums(a, b), strict=True))
                known[q, p] = known[p, q]
        return sum(known[id(a), id(b)] for a, b in product(left, right))

    def total(parts: Sequence[Array]) -> Rational:
        return sum(known[id(part)] for part in parts)

    def weighted(parts: list[Array]) -> list[Array]:
        if not weights:
            return parts
        return [
            array for pair in product(*weights, parts) for array in _exact_pass().products(*pair)
        ]

    wx, wy = weighted(x), weighted(y)
    xy, xx, yy = dot(wx, y), dot(wx, x), dot(wy, y)
    if weights:
        dot(*weights, *weights)
    return Sums(total(*weights) if weights else n, total(wx), total(wy), xx, xy, yy, n)
