"""The exact pass: the six sums of x, y and any weights, with no rounding at all.

In a block of rows, each value is cut into three whole numbers of 23 bits on a grid that the
block's largest value sets. Floats multiply and add such numbers exactly. The few values that are
too small for the grid are done one by one. Everything ends in six long integers.
"""

import math
from collections.abc import Sequence
from functools import reduce
from itertools import combinations_with_replacement, product
from operator import and_
from typing import Any

import numpy as np
from gmpy2 import mpq

from numeric.compiled.compiling import Kernel, subroutine, traced
from numeric.compiled.lanes import WIDTH, Lanes, Memory, Several
from numeric.compiled.longs import (
    COUNT,
    DIGITS,
    POINT,
    deposit,
    deposit_row,
    pack,
    unpacked,
    used_digits,
)
from numeric.errors import UnusableRows

_LIMB = 23
# A running sum gains little more than 3 * 2^44 in a step, so it stays below 2^53.
_BLOCK = 128 * WIDTH
# Three limbs hold all 53 bits of a value that is at least so many units of the top limb.
_FLOOR = 2.0 ** (52 - 2 * _LIMB)
# A 64-bit integer is a float without these bits, which are then added to its last limb.
_LOW_BITS = 2**11 - 1
_COLUMNS = {"f": "const float64[]", "i": "const int64[]"}

# x, y and the weights, if there are any.
type Columns = tuple[Memory, Memory, Memory | None]
# The name of a column or a product of columns, and a depth. A limb is worth 2^(-23 depth) units.
type Limb = tuple[str, int]
# For each running sum, the products of limbs that it adds. Its key is the place of its long
# integer, and the power of 2 that it is worth.
type Plan = dict[tuple[int, int], list[tuple[Limb, ...]]]


def _limbs(name: str) -> list[Limb]:
    return [(name, depth) for depth in (range(3) if len(name) == 1 else range(-1, 5))]


def _plan(*sums: str) -> Plan:
    """For sums that are given by their factors. A square's cross terms count twice."""
    plan: Plan = {}
    for target, factors in enumerate(map(str.split, sums)):
        square = factors[1:] == factors[:1]
        terms = (
            combinations_with_replacement(_limbs(factors[0]), 2)
            if factors and square
            else product(*map(_limbs, factors))
        )
        for term in filter(None, terms):
            worth = (square and term[0] != term[1]) - _LIMB * sum(depth for _, depth in term)
            plan.setdefault((target, worth), []).append(term)
    return plan


_PLANS = _plan("", "x", "y", "x x", "x y", "y y"), _plan("w", "wx", "wy", "wx x", "wx y", "wy y")
_PLAIN_KEYS, _WEIGHTED_KEYS = (np.array([*plan]) for plan in _PLANS)


@traced
def _zeros(zero: Lanes, w: Memory | None) -> Several:
    return (zero,) * len(_PLANS[bool(w)])


def _extent(column: Memory | None, row: Lanes, stop: Lanes) -> Lanes:
    """Integers all have one grid, which is fine enough for any of them. No weights have unit 1."""
    if column is None:
        return row.like(2 ** (_LIMB - 2))
    return row.like(2**63) if column.holds_integers else abs(column.load_padded(row, stop, 0))


@traced
def _widest(widest: Several, columns: Columns, row: Lanes, stop: Lanes) -> Several:
    pairs = zip(widest, columns, strict=True)
    return tuple(top.max(_extent(column, row, stop)) for top, column in pairs)


@traced
def _largest(values: Lanes) -> Lanes:
    return values.largest().lane(0)


def _cut(column: Memory, row: Lanes, stop: Lanes, scale: Lanes) -> tuple[Several, Lanes]:
    """Three limbs for each value, and whether they hold all of it."""
    column.prefetch(row, _BLOCK)
    whole = column.holds_integers
    value = column.load_bits(row, stop, ~_LOW_BITS) if whole else column.load_padded(row, stop, 0)
    top = (value * scale).rounded()
    rest = (value * scale - top) * 2**_LIMB
    middle = rest.rounded()
    last = (rest - middle) * 2**_LIMB
    if whole:
        last = column.load_bits(row, stop, _LOW_BITS).fma(scale * 4**_LIMB, last)
    least = value.like(0 if whole else _FLOOR) / scale
    return (top, middle, last), (abs(value) >= least) | value.equals(0)


def _multiplied(first: Several, second: Several) -> Several:
    """The six limbs of a product, by long multiplication from the last."""
    carry, limbs = first[0].like(0), []
    for depth in reversed(range(5)):
        total = carry
        for p in range(max(0, depth - 2), min(depth, 2) + 1):
            total = first[p].fma(second[depth - p], total)
        carry = (total * 2.0**-_LIMB).rounded()
        limbs.append(carry.fma(-(2**_LIMB), total))
    return carry, *reversed(limbs)


@traced
def _step(
    running: Several, columns: Columns, row: Lanes, stop: Lanes, scales: Several
) -> tuple[Several, Lanes]:
    """Add the rows that fit the grid. The number has a bit for each lane that does not."""
    cuts = [_cut(c, row, stop, scale) for c, scale in zip(columns, scales, strict=True) if c]
    fits = reduce(and_, (fits for _, fits in cuts))
    x, y, *weights = (tuple(fits.choose(limb, 0) for limb in limbs) for limbs, _ in cuts)
    factors = {"x": x, "y": y}
    for w in weights:
        factors |= {"w": w, "wx": _multiplied(w, x), "wy": _multiplied(w, y)}
    limbs = dict(pair for k, v in factors.items() for pair in zip(_limbs(k), v, strict=True))
    sums = []
    for total, terms in zip(running, _PLANS[len(weights)].values(), strict=True):
        for first, *second in terms:
            total = limbs[first].fma(limbs[second[0]], total) if second else total + limbs[first]
        sums.append(total)
    return tuple(sums), fits.false_lanes()


@traced
def _totals(running: Several) -> Several:
    return tuple(lanes.whole_total() for lanes in running)


@subroutine
def _grid(top: float) -> tuple[int, float]:
    """The power of 2 that the top limbs count, and what scales a value to that unit."""
    unit = max(math.frexp(top)[1], -1000) - (_LIMB - 1)
    return unit, math.ldexp(1.0, -unit)


@subroutine
def _add_rows(x: Any, y: Any, w: Any, first: int, last: int, digits: Any, left: Any) -> bool:
    """Say whether the values are finite. `left` is room for the rows that do not fit a grid."""
    columns, keys = (x, y, w), _PLAIN_KEYS if w is None else _WEIGHTED_KEYS
    if w is None:
        deposit(digits, 0, last - first, 0)
    for start in range(first, last, _BLOCK):
        stop = min(start + _BLOCK, last)
        running = _zeros(0.0, w)
        widest = running[0], running[0], running[0]
        for row in range(start, stop, WIDTH):
            widest = _widest(widest, columns, row, stop)
        tops = _largest(widest[0]), _largest(widest[1]), _largest(widest[2])
        if max(tops) == math.inf:
            return False
        (x_unit, x_scale), (y_unit, y_scale) = _grid(tops[0]), _grid(tops[1])
        (w_unit, w_scale), stragglers = _grid(tops[2]), 0
        for row in range(start, stop, WIDTH):
            running, lanes = _step(running, columns, row, stop, (x_scale, y_scale, w_scale))
            left[stragglers] = row << WIDTH | lanes
            stragglers += lanes != 0
        units = 0, x_unit, y_unit, 2 * x_unit, x_unit + y_unit, 2 * y_unit
        for k, total in enumerate(_totals(running)):
            deposit(digits, keys[k, 0], total, w_unit + units[keys[k, 0]] + keys[k, 1])
        for k in range(stragglers):
            for lane in range(WIDTH):
                row = (left[k] >> WIDTH) + lane
                if left[k] >> lane & 1 and not deposit_row(digits, x, y, w, row):
                    return False
    return True


@Kernel
def _add_up(x: Any, y: Any, w: Any, packed: Any) -> tuple[int, int]:
    """Give the lowest digit of the packed sums, and their length: 0 if a value is not finite."""
    digits, left = np.zeros(COUNT * DIGITS, np.int64), np.empty(_BLOCK // WIDTH, np.int64)
    if not _add_rows(x, y, w, np.int64(0), len(x), digits, left):
        return 0, 0
    lowest, length = used_digits(digits)
    pack(digits, lowest, length, packed, np.int64(0))
    return lowest, length


@Kernel
def _add_runs(x: Any, y: Any, w: Any, ends: Any, lowest: int, length: int, packed: Any) -> bool:
    digits, left = np.zeros(COUNT * DIGITS, np.int64), np.empty(_BLOCK // WIDTH, np.int64)
    for run in range(len(ends) - 1):
        if not _add_rows(x, y, w, ends[run], ends[run + 1], digits, left):
            return False
        pack(digits, lowest, length, packed, run * COUNT * length)
    return True


def _types(x: Any, y: Any, w: Any) -> tuple[str, str, str]:
    weights = "none" if w is None else _COLUMNS[w.dtype.kind]
    return _COLUMNS[x.dtype.kind], _COLUMNS[y.dtype.kind], weights


def six_sums(x: Any, y: Any, w: Any = None) -> list[Any]:
    """In the order of layout.SUMS, for up to 2^24 rows of contiguous float64 or int64."""
    packed = np.empty(COUNT * DIGITS, np.uint32)
    lowest, length = _add_up[*_types(x, y, w), "uint32[]"](x, y, w, packed)
    if not length:
        raise UnusableRows
    raw, size = packed[: COUNT * length].astype(">u4").tobytes(), 4 * length
    denominator = 1 << (POINT - 32 * lowest)
    return [
        mpq(int.from_bytes(raw[start : start + size], signed=True), denominator)
        for start in range(0, COUNT * size, size)
    ]


def _bit_range(column: Any) -> tuple[int, int]:
    """Powers of 2 below any limb's unit and above any value. 1 lies between them."""
    if column is None:
        return 0, 0
    exponents = np.frexp(column)[1] if column.dtype.kind == "f" else np.array([64])
    return int(exponents.min(initial=0)) - 3 * _LIMB, int(exponents.max(initial=0))


def sums_of_runs(columns: Sequence[Any], ends: Any) -> tuple[Any, Any]:
    """`six_sums` of the rows from each end to the next, as whole numbers, and their unit."""
    x, y, w = [*columns, None][:3]
    (x_low, x_high), (y_low, y_high), (w_low, w_high) = map(_bit_range, (x, y, w))
    lowest = (POINT + 2 * min(x_low, y_low) + w_low) // 32
    length = (POINT + 2 * max(x_high, y_high) + w_high) // 32 - lowest + 3
    packed = np.empty((len(ends) - 1) * COUNT * length, np.uint32)
    kernel = _add_runs[*_types(x, y, w), "const int64[]", "int64", "int64", "uint32[]"]
    if not kernel(x, y, w, ends, lowest, length, packed):
        raise UnusableRows
    return unpacked(packed, length).reshape(-1, COUNT), mpq(1, 1 << (POINT - 32 * lowest))
