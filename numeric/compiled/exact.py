"""The exact pass: sums and sums of products of two columns, with no rounding at all.

In a block of rows, each value is cut into three whole numbers of 23 bits on a grid that the
block's largest value sets. Floats multiply and add such numbers exactly. The few values that are
too small for the grid are done one by one. Everything ends in five long fixed-point integers.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from gmpy2 import mpq

from numeric.compiled.balls import two_product
from numeric.compiled.compiling import Kernel, subroutine, traced
from numeric.compiled.lanes import WIDTH, Lanes, Memory, Several
from numeric.errors import UnusableRows

_LIMB = 23
# A running sum gains little more than 3 * 2^44 in a step, so it stays below 2^53.
_BLOCK = 128 * WIDTH
# Three limbs hold all 53 bits of a value that is at least so many units of the top limb.
_FLOOR = 2.0 ** (52 - 2 * _LIMB)
# The long integers have digits of 32 bits, and room for the product of any two floats.
_DIGITS, _POINT, _MASK = 144, 72 * 32, 2**32 - 1
_A, _B, _AA, _AB, _BB = range(5)
# A 64-bit integer is a float without these bits, which are then added to its last limb.
_LOW_BITS = 2**11 - 1
_COLUMNS = {"f": "const float64[]", "i": "const int64[]"}

# Each running sum: its long integer, and the products of limbs that it adds. Limbs 3 to 5 are b's.
_SQUARE = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)]
_PLAN: list[tuple[int, Sequence[tuple[int, ...]]]] = [
    *((_A + limb // 3, [(limb,)]) for limb in range(6)),
    *((_AA, [(p, q)]) for p, q in _SQUARE),
    *((_BB, [(3 + p, 3 + q)]) for p, q in _SQUARE),
    *((_AB, [(p, 3 + d - p) for p in range(3) if 0 <= d - p < 3]) for d in range(5)),
]
_TARGETS = tuple(target for target, _ in _PLAN)
# The power of 2 that each is worth, below the top limbs. A square's cross terms count twice.
_WORTH = tuple(
    (target in (_AA, _BB) and len(set(limbs)) == 2) - _LIMB * sum(limb % 3 for limb in limbs)
    for target, (limbs, *_) in _PLAN
)


@traced
def _zeros(zero: Lanes) -> Several:
    return (zero,) * len(_PLAN)


@traced
def _widest(widest: Several, a: Memory, b: Memory, row: Lanes, stop: Lanes) -> Several:
    """Integers all have one grid, which is fine enough for any of them."""
    return tuple(
        top.like(2**63) if column.holds_integers else top.max(abs(column.load_padded(row, stop, 0)))
        for top, column in zip(widest, (a, b), strict=True)
    )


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


@traced
def _step(
    running: Several, a: Memory, b: Memory, row: Lanes, stop: Lanes, scales: Several
) -> tuple[Several, Lanes]:
    """Add the rows that fit the grid. The number has a bit for each lane that does not."""
    (of_a, a_fits), (of_b, b_fits) = _cut(a, row, stop, scales[0]), _cut(b, row, stop, scales[1])
    fits = a_fits & b_fits
    limbs, sums = [fits.choose(limb, 0) for limb in of_a + of_b], []
    for total, (_, terms) in zip(running, _PLAN, strict=True):
        for first, *second in terms:
            total = limbs[first].fma(limbs[second[0]], total) if second else total + limbs[first]
        sums.append(total)
    return tuple(sums), fits.false_lanes()


@traced
def _totals(running: Several) -> Several:
    return tuple(lanes.whole_total() for lanes in running)


@subroutine
def _deposit(digits: Any, target: int, value: int, exponent: int) -> None:
    """Add value * 2^exponent to one of the long integers. Carries wait until the end."""
    place, offset = target * _DIGITS + ((exponent + _POINT) >> 5), (exponent + _POINT) & 31
    low, high = (value & _MASK) << offset, (value >> 32) << offset
    digits[place] += low & _MASK
    digits[place + 1] += (low >> 32) + (high & _MASK)
    digits[place + 2] += high >> 32


@subroutine
def _halves(value: Any) -> tuple[int, int, int]:
    """A number as (high * 2^32 + low) * 2^exponent, where neither half is beyond 2^31."""
    if isinstance(value, float):
        fraction, exponent = math.frexp(value)
        whole, exponent = int(fraction * 2.0**53), exponent - 53
    else:
        whole, exponent = value, 0
    low = ((whole & _MASK) ^ 2**31) - 2**31
    return low, (whole >> 32) + (low < 0), exponent


@subroutine
def _deposit_row(digits: Any, a: Any, b: Any) -> None:
    row = _halves(a), _halves(b)
    for p in range(2):
        for i in range(2):
            half, exponent = row[p][i], row[p][2] + 32 * i
            _deposit(digits, _A + p, half, exponent)
            for q in range(p, 2):
                for j in range(2):
                    _deposit(digits, _AA + p + q, half * row[q][j], exponent + row[q][2] + 32 * j)


@Kernel
def _add_up(a: Any, b: Any, digits: Any, packed: Any) -> tuple[int, int]:
    """Leave the five sums end to end in `packed`. Give their lowest digit and their length.

    The length is 0 if a value is not finite.
    """
    for start in range(0, len(a), _BLOCK):
        stop = min(start + _BLOCK, len(a))
        running = _zeros(0.0)
        widest = running[0], running[0]
        for row in range(start, stop, WIDTH):
            widest = _widest(widest, a, b, row, stop)
        a_top, b_top = _largest(widest[0]), _largest(widest[1])
        if a_top == math.inf or b_top == math.inf:
            return 0, 0
        # The top limbs count units of 2^a_unit and 2^b_unit.
        a_unit = max(math.frexp(a_top)[1], -1000) - (_LIMB - 1)
        b_unit = max(math.frexp(b_top)[1], -1000) - (_LIMB - 1)
        scales = math.ldexp(1.0, -a_unit), math.ldexp(1.0, -b_unit)
        stragglers = 0
        for row in range(start, stop, WIDTH):
            running, left = _step(running, a, b, row, stop, scales)
            # Until the end, `packed` is room for the rows that were left.
            packed[stragglers] = (row - start) << WIDTH | left
            stragglers += left != 0
        units, totals = (a_unit, b_unit, 2 * a_unit, a_unit + b_unit, 2 * b_unit), _totals(running)
        for k in range(len(totals)):
            _deposit(digits, _TARGETS[k], totals[k], units[_TARGETS[k]] + _WORTH[k])
        for k in range(stragglers):
            for lane in range(WIDTH):
                if packed[k] >> lane & 1:
                    row = start + (packed[k] >> WIDTH) + lane
                    if not (math.isfinite(a[row]) and math.isfinite(b[row])):
                        return 0, 0
                    _deposit_row(digits, a[row], b[row])

    lowest, highest = _POINT // 32, _POINT // 32
    for place in range(_DIGITS):
        used = 0
        for target in range(5):
            used |= digits[target * _DIGITS + place]
        if used:
            lowest, highest = min(lowest, place), max(highest, place)
    length = highest - lowest + 3
    for target in range(5):
        carry = 0
        for place in range(length):
            carry += digits[target * _DIGITS + lowest + place]
            packed[target * length + place] = carry & _MASK
            carry >>= 32
    return lowest, length


def pair_sums(a: Any, b: Any) -> list[Any]:
    """The sums of a, b, a^2, a b and b^2, for under 2^26 contiguous float64 or int64."""
    digits, packed = np.zeros(5 * _DIGITS, np.int64), np.empty(5 * _DIGITS, np.uint32)
    kernel = _add_up[_COLUMNS[a.dtype.kind], _COLUMNS[b.dtype.kind], "int64[]", "uint32[]"]
    lowest, length = kernel(a, b, digits, packed)
    if not length:
        raise UnusableRows
    raw, size = packed.astype("<u4", copy=False).tobytes(), 4 * length
    denominator = 1 << (_POINT - 32 * lowest)
    return [
        mpq(int.from_bytes(raw[start : start + size], "little", signed=True), denominator)
        for start in range(0, 5 * size, size)
    ]


@traced
def _multiply_eight(
    w: Memory, a: Memory, high: Memory, low: Memory, row: Lanes, stop: Lanes
) -> Lanes:
    values = a.load_padded(row, stop, 0)
    product, error = two_product(w.load_padded(row, stop, 0), values)
    high.store(product, row)
    low.store(error, row)
    return (((abs(product) > 2.0**-960) & (abs(product) < math.inf)) | values.equals(0)).all()


@Kernel
def _multiply(w: Any, a: Any, high: Any, low: Any) -> bool:
    exact = True
    for row in range(0, len(a), WIDTH):
        exact &= _multiply_eight(w, a, high, low, row, len(a))
    return exact


def products(w: Any, a: Any) -> list[Any]:
    """Two arrays whose sum is exactly w * a. Raises OverflowError if floats cannot hold them."""
    high, low = np.empty(len(a) + WIDTH), np.empty(len(a) + WIDTH)
    if not _multiply["const float64[]", "const float64[]", "float64[]", "float64[]"](
        w, a, high, low
    ):
        raise OverflowError
    return [high[: len(a)], low[: len(a)]]
