"""The quick pass for rows in any order of groups, and numbers and an order for their keys.

A row adds to all of its group's sums at once, one in each lane. A group's shift is one of its
own rows.
"""

from typing import Any

import numpy as np

from numeric.compiled.balls import LEAST_SUM, ROUNDING, UNIT, Ball, two_sum
from numeric.compiled.compiling import Kernel, traced
from numeric.compiled.lanes import WIDTH, Lanes, Memory, transposed
from numeric.compiled.layout import COUNT, HIGH, LOW, RADIUS, RECORD, TILT, X_SHIFT, Y_SHIFT

# A block is a power of 2 and a leap is odd, so leaps visit each of its places once.
_BLOCK, _LEAP = 512, 197
# A group's low parts are folded into its high parts once in this many of its rows.
_TIDY = 64
# The rows of a block are staged as columns that start at these places.
_SPAN = _BLOCK + WIDTH
_X, _Y, _X_SHIFT, _Y_SHIFT, _TILT, _W = range(0, 6 * _SPAN, _SPAN)


@traced
def _prefetch(table: Memory, record: Lanes) -> None:
    table.prefetch(record, HIGH)
    table.prefetch(record, LOW)


@traced
def _stage(staged: Memory, place: Lanes, column: Memory | None, row: Lanes) -> None:
    if column:
        staged.scatter(column.spread(row), [place])


@traced
def _add_eight(
    table: Memory,
    records: Memory,
    staged: Memory,
    place: Lanes,
    stop: Lanes,
    w: Memory | None,
    tilts: Memory | None,
) -> Lanes:
    """Add the staged rows from `place`, and say whether their weights are positive."""
    present = place.lanes_below(stop)

    def column(start: int, padding: float = 0) -> Lanes:
        return present.choose(staged.load(place, start), padding)

    count = present.choose(1, 0)
    dx = Ball(*two_sum(column(_X), -column(_X_SHIFT)), count.like(0))
    dy = Ball(*two_sum(column(_Y), -column(_Y_SHIFT)), count.like(0))
    if tilts:
        dy -= Ball.exactly(column(_TILT)) * dx
    weight = Ball.exactly(column(_W) if w else count)
    wx, wy = (weight * dx, weight * dy) if w else (dx, dy)
    terms = weight, wx, wy, wx * dx, wx * dy, wy * dy, Ball.exactly(count), dx.like(0)
    highs, lows = transposed([t.high for t in terms]), transposed([t.low for t in terms])
    targets = [records.item_at(place, lane) for lane in range(WIDTH)]
    for record, high, low in zip(targets, highs, lows, strict=True):
        total, lost = two_sum(table.load(record, HIGH), high)
        rest = table.load(record, LOW) + (lost + low)
        table.store(total, record, HIGH)
        table.store(rest, record, LOW)
    return (column(_W, 1) > 0 if w else count >= 0).all()


@traced
def _tidy(table: Memory, record: Lanes) -> None:
    high, low = two_sum(table.load(record, HIGH), table.load(record, LOW))
    table.store(high, record, HIGH)
    table.store(low, record, LOW)


@traced
def _bound(table: Memory, record: Lanes, tilts: Memory | None, code: Lanes) -> None:
    """Let S be the sum of the terms' sizes, which Cauchy and Schwarz bound.

    A low part stays under (_BLOCK + _TIDY + 2) UNIT S, and each row errs by a UNIT of that. The
    products err by ROUNDING S in all. Taking off a tilt errs by a column of length at most `slip`.
    """
    roots = (table.load(record, HIGH) + LEAST_SUM).sqrt()
    sizes = roots.shuffled([0, 0, 0, 3, 3, 5, 6, 6]) * roots.shuffled([0, 3, 5, 3, 5, 5, 6, 6])
    error = table.spread(record, COUNT) * ((_BLOCK + _TIDY + 4) * UNIT**2) + 2 * ROUNDING
    radius, tilt = sizes * error, tilts.spread(code) if tilts else roots.like(0)
    if tilts:
        x_length, y_length = (roots.shuffled([lane] * WIDTH) for lane in (3, 5))
        slip = 2 * ROUNDING * (y_length + 2 * abs(tilt) * x_length)
        # It moves the sums of y, x y and y^2, which are in lanes 2, 4 and 5.
        lengths = roots.shuffled([0, 0, 0, 3, 3, 13, 6, 6], 2 * y_length + slip)
        radius += (lengths * slip).shuffled([8, 8, 2, 8, 4, 5, 8, 8], roots.like(0))
    table.store(radius, record, RADIUS)
    table.scatter(tilt, [record], TILT)


@Kernel
def _add_groups(
    codes: Any, x: Any, y: Any, w: Any, tilts: Any, table: Any, shifted: bool, first: int, stop: int
) -> bool:
    at = np.uint64  # An unsigned index spares Numba's test for a negative one.
    # Each group's shift, and its number of rows so far.
    seen = np.zeros(3 * (stop - first))
    staged = np.zeros(_W + _SPAN)
    rows, records = np.zeros(_SPAN, np.int64), np.zeros(_SPAN, np.int64)
    for start in range(0, len(codes), _BLOCK):
        # Find the block's rows that belong to these groups, without a branch.
        found = 0
        for row in range(start, min(start + _BLOCK, len(codes))):
            rows[at(found)] = row
            found += int(at(codes[at(row)] - first) < at(stop - first))
        # Sorted keys come in runs. Shuffled, a row need not wait for the sums of the one before.
        leap = _LEAP if found == _BLOCK else 1
        for rank in range(found):
            row, place = rows[at(rank)], rank * leap & _BLOCK - 1
            records[at(place)] = codes[at(row)]
            staged[at(_X + place)], staged[at(_Y + place)] = x[at(row)], y[at(row)]
            _stage(staged, _W + place, w, row)
            _stage(staged, _TILT + place, tilts, codes[at(row)])
        # Give each row its group's shift, and tidy the groups that are due.
        for place in range(found):
            record, mine = records[at(place)] * RECORD, 3 * (records[at(place)] - first)
            _prefetch(table, record)
            count, shift = seen[at(mine + 2)], (seen[at(mine)], seen[at(mine + 1)])
            if int(count) & _TIDY - 1 == 0:
                if count:
                    _tidy(table, record)
                elif shifted:
                    shift = staged[at(_X + place)], staged[at(_Y + place)]
                    seen[at(mine)], seen[at(mine + 1)] = shift
            seen[at(mine + 2)], records[at(place)] = count + 1, record
            staged[at(_X_SHIFT + place)], staged[at(_Y_SHIFT + place)] = shift
        # The lanes past the last row add 0 to a record that no other thread touches.
        for place in range(found, found + WIDTH):
            records[at(place)] = first * RECORD
        for place in range(0, found, WIDTH):
            if not _add_eight(table, records, staged, place, found, w, tilts):
                return False
    for code in range(first, stop):
        record, mine = code * RECORD, 3 * (code - first)
        _tidy(table, record)
        _bound(table, record, tilts, code)
        table[record + X_SHIFT], table[record + Y_SHIFT] = seen[mine], seen[mine + 1]
    return True


def add_groups(
    codes: Any, columns: list[Any], tilts: Any, table: Any, shifted: bool, groups: range
) -> bool:
    """Fill the empty records of some groups, from contiguous columns x, y and perhaps w.

    `tilts` has one for each code, or is None. The result is false if a weight is not positive.
    """
    x, y, w = [*columns, None][:3]
    arrays = [
        f"const {a.dtype.name}[]" if a is not None else "none" for a in (codes, x, y, w, tilts)
    ]
    kernel = _add_groups[*arrays, "float64[]", "boolean", "int64", "int64"]
    return bool(kernel(codes, x, y, w, tilts, table, shifted, groups.start, groups.stop))


@Kernel
def _order(codes: Any, places: Any, order: Any) -> None:
    for row in range(len(codes)):
        order[places[codes[row] + 1]] = row
        places[codes[row] + 1] += 1


def order_rows(codes: Any, ends: Any) -> Any:
    """A stable sort by counting. `ends` has the end of each code's rows, from that of code -1."""
    order = np.empty(len(codes), np.int64)
    _order[f"const {codes.dtype.name}[]", "int64[]", "int64[]"](codes, np.r_[0, ends], order)
    return order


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
