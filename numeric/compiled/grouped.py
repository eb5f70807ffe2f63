"""The quick pass for rows in any order of groups, and numbers for their keys.

A row adds to all of its group's sums at once, one in each lane. The shift is the group's first row.
"""

import math
from typing import Any

import numpy as np

from numeric.compiled.balls import LEAST_SUM, ROUNDING, UNIT, Ball, two_sum
from numeric.compiled.compiling import Kernel, traced
from numeric.compiled.lanes import Lanes, Memory, Pair, packed
from numeric.layout import COUNT, HIGH, LOW, RADIUS, RECORD, X_SHIFT, Y_SHIFT

_BLOCK, _AHEAD = 2048, 24
# The low parts are folded into the high ones once in this many rows.
_TIDY = 64


@traced
def _prefetch(table: Memory, record: Lanes, shifts: Memory, shift: Lanes) -> None:
    table.prefetch(record, HIGH)
    table.prefetch(record, LOW)
    shifts.prefetch(shift)


@traced
def _is_positive(w: Memory | None, row: Lanes, one: Lanes) -> Lanes:
    return ((w.spread(row) if w else one) > 0).all()


@traced
def _add_row(
    table: Memory, record: Lanes, dx: Pair, dy: Pair, w: Memory | None, row: Lanes
) -> None:
    """The lanes of `left` times those of `right` are the terms, in the order of layout.SUMS."""
    (x, x_low), (y, y_low) = two_sum(*dx), two_sum(*dy)
    zero = x.like(0)
    left = Ball(packed([1, x, y, x, x, y, 1]), packed([0, x_low, y_low, x_low, x_low, y_low]), zero)
    right = Ball(packed([1, 1, 1, x, y, y, 1]), packed([0, 0, 0, x_low, y_low, y_low]), zero)
    if w:
        left *= Ball.exactly(packed([*[w.spread(row)] * 6, 1]))
    terms = left * right
    high, lost = two_sum(table.load(record, HIGH), terms.high)
    table.store(high, record, HIGH)
    table.store(table.load(record, LOW) + (lost + terms.low), record, LOW)


@traced
def _tidy(table: Memory, record: Lanes) -> None:
    high, low = two_sum(table.load(record, HIGH), table.load(record, LOW))
    table.store(high, record, HIGH)
    table.store(low, record, LOW)


@traced
def _bound(table: Memory, record: Lanes) -> None:
    """Let S be the sum of the terms' sizes, which Cauchy and Schwarz bound.

    A low part stays under (_TIDY + 2) UNIT S, and each row errs by a UNIT of that. The products err
    by ROUNDING S in all.
    """
    roots = (table.load(record, HIGH) + LEAST_SUM).sqrt()
    sizes = roots.shuffled([0, 0, 0, 3, 3, 5, 6, 6]) * roots.shuffled([0, 3, 5, 3, 5, 5, 6, 6])
    error = table.spread(record, COUNT) * ((_TIDY + 4) * UNIT**2) + 2 * ROUNDING
    table.store(sizes * error, record, RADIUS)


@Kernel
def _add_groups(
    codes: Any, x: Any, y: Any, w: Any, table: Any, shifts: Any, first: int, stop: int, rows: Any
) -> bool:
    # An unsigned index spares Numba's test for a negative one.
    at = np.uint64
    for start in range(0, len(codes), _BLOCK):
        found = 0
        for row in range(start, min(start + _BLOCK, len(codes))):
            rows[at(found)] = row
            found += (first <= codes[at(row)]) & (codes[at(row)] < stop)
        for place in range(found):
            coming = codes[at(rows[at(min(place + _AHEAD, found - 1))])]
            _prefetch(table, coming * RECORD, shifts, 2 * coming)
            row = rows[at(place)]
            if not _is_positive(w, row, 1.0):
                return False
            record, shift = codes[at(row)] * RECORD, 2 * codes[at(row)]
            point = np.float64(x[at(row)]), np.float64(y[at(row)])
            if math.isnan(shifts[at(shift)]):
                shifts[at(shift)], shifts[at(shift + 1)] = point
            dx, dy = (point[0], -shifts[at(shift)]), (point[1], -shifts[at(shift + 1)])
            if int(table[at(record + COUNT)]) & (_TIDY - 1) == _TIDY - 1:
                _tidy(table, record)
            _add_row(table, record, dx, dy, w, row)
    for code in range(first, stop):
        record = code * RECORD
        _tidy(table, record)
        _bound(table, record)
        table[record + X_SHIFT], table[record + Y_SHIFT] = shifts[2 * code], shifts[2 * code + 1]
    return True


def add_groups(codes: Any, columns: list[Any], table: Any, shifted: bool, groups: range) -> bool:
    """Fill the empty records of some groups, from contiguous columns x, y and perhaps w.

    It is false if a weight is not positive.
    """
    x, y, w = [*columns, None][:3]
    arrays = [f"const {a.dtype.name}[]" if a is not None else "none" for a in (codes, x, y, w)]
    kernel = _add_groups[*arrays, "float64[]", "float64[]", "int64", "int64", "int64[]"]
    shifts, rows = np.empty(2 * groups.stop), np.empty(_BLOCK, np.int64)
    shifts[2 * groups.start :] = math.nan if shifted else 0
    return bool(kernel(codes, x, y, w, table, shifts, groups.start, groups.stop, rows))


@Kernel
def _number(keys: Any, codes: Any, slots: Any, distinct: Any, bits: int) -> int:
    """Number the keys as they appear. Give how many there are, or -1 if `distinct` is too short."""
    count = 0
    for row in range(len(keys)):
        key = keys[row]
        mixed = np.uint64(key ^ (key >> 32)) * np.uint64(0x9E3779B97F4A7C15)
        slot = np.int64(mixed >> np.uint64(64 - bits))
        while slots[slot] >= 0 and distinct[slots[slot]] != key:
            slot = (slot + 1) & (len(slots) - 1)
        if slots[slot] < 0:
            if count == len(distinct):
                return -1
            slots[slot], distinct[count] = count, key
            count += 1
        codes[row] = slots[slot]
    return count


def number_keys(keys: Any) -> tuple[Any, Any]:
    """A code for each of some contiguous int64 keys, and the key of each code."""
    kernel = _number["const int64[]", "int32[]", "int32[]", "int64[]", "int64"]
    codes, bits = np.empty(len(keys), np.int32), 11
    while True:
        distinct = np.empty(2 ** (bits - 2), np.int64)
        count = kernel(keys, codes, np.full(2**bits, -1, np.int32), distinct, bits)
        if count >= 0:
            return codes, distinct[:count]
        bits += 2
