"""Six long fixed-point integers, in which the exact pass gathers its sums.

Digit k of the j-th is at k * COUNT + j. A digit is worth 32 bits and has 64, so carries can wait.
"""

import math
from typing import Any

import numpy as np

from numeric.compiled.compiling import subroutine

# There is room for the product of any three floats. Bit POINT is worth 1.
COUNT, DIGITS, POINT = 6, 216, 110 * 32
_MASK = 2**32 - 1


@subroutine
def deposit(digits: Any, target: int, value: int, exponent: int) -> None:
    """Add value * 2^exponent to one of the integers."""
    at = np.uint64  # An unsigned index spares Numba's test for a negative one.
    place, offset = target + COUNT * ((exponent + POINT) >> 5), (exponent + POINT) & 31
    low, high = (value & _MASK) << offset, (value >> 32) << offset
    digits[at(place)] += low & _MASK
    digits[at(place + COUNT)] += (low >> 32) + (high & _MASK)
    digits[at(place + 2 * COUNT)] += high >> 32


@subroutine
def _halves(value: Any) -> tuple[tuple[int, int], tuple[int, int]]:
    """Two whole numbers, neither beyond 2^31, each with its power of 2. They add up to `value`."""
    if isinstance(value, float):
        fraction, exponent = math.frexp(value)
        whole, exponent = int(fraction * 2.0**53), exponent - 53
    else:
        whole, exponent = value, 0
    low = ((whole & _MASK) ^ 2**31) - 2**31
    return (low, exponent), ((whole >> 32) + (low < 0), exponent + 32)


@subroutine
def _deposit_weighted(digits: Any, target: int, value: int, exponent: int, weight: Any) -> None:
    if weight is None:
        deposit(digits, target, value, exponent)
    else:
        for a, a_power in _halves(value):
            for b, b_power in weight:
                deposit(digits, target, a * b, exponent + a_power + b_power)


@subroutine
def _deposit_point(digits: Any, x: Any, y: Any, weight: Any) -> None:
    point = _halves(x), _halves(y)
    for p in range(2):
        for a, a_power in point[p]:
            _deposit_weighted(digits, 1 + p, a, a_power, weight)
            for q in range(p, 2):
                for b, b_power in point[q]:
                    _deposit_weighted(digits, 3 + p + q, a * b, a_power + b_power, weight)


@subroutine
def deposit_row(digits: Any, x: Any, y: Any, w: Any, row: int) -> bool:
    """Add a row's terms, if they are finite. Without weights, the caller counts the rows."""
    if not (math.isfinite(x[row]) and math.isfinite(y[row])):
        return False
    if w is None:
        _deposit_point(digits, x[row], y[row], None)
    else:
        if not math.isfinite(w[row]):
            return False
        weight = _halves(w[row])
        for half, power in weight:
            deposit(digits, 0, half, power)
        _deposit_point(digits, x[row], y[row], weight)
    return True


@subroutine
def used_digits(digits: Any) -> tuple[int, int]:
    """The lowest digit in use, and how many from there hold every integer with its carries."""
    lowest, highest = POINT // 32, POINT // 32
    for place in range(DIGITS):
        used = 0
        for target in range(COUNT):
            used |= digits[place * COUNT + target]
        if used:
            lowest, highest = min(lowest, place), max(highest, place)
    return lowest, highest - lowest + 3


@subroutine
def pack(digits: Any, lowest: int, length: int, packed: Any, start: int) -> None:
    """Move the integers to `packed`, end to end, in two's complement with the top digit first."""
    for target in range(COUNT):
        carry = 0
        for place in range(length):
            carry += digits[(lowest + place) * COUNT + target]
            packed[start + (target + 1) * length - 1 - place] = carry & _MASK
            carry >>= 32
    digits[lowest * COUNT : (lowest + length) * COUNT] = 0


def unpacked(packed: Any, length: int) -> Any:
    """An array of Python's integers."""
    raw = packed.astype(">u4").view(f"V{4 * length}").tolist()
    numbers = np.fromiter(map(int.from_bytes, raw), object, len(raw))
    return np.subtract(numbers, 1 << 32 * length, out=numbers, where=packed[::length] >= 2**31)
