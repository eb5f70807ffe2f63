"""The quick pass: every sum to about 86 bits, with a bound on its error.

A running sum starts from an anchor that is larger than anything it will gather. It then stays
within a factor of 2 of the anchor, so the difference of two successive values is exact (Sterbenz's
lemma), and one fused multiply-add recovers what the step lost. That is four instructions for a
compensated product, where a double-double sum takes ten. The anchors are a guess, which each block
of rows checks afterwards. A block that outgrew them runs again, from the cache.

A nearly exact line needs more bits than that, because SSE is then a small difference. The tilted
pass takes a first estimate of the line off y, and leaves little to cancel.
"""

import math
from collections.abc import Callable
from functools import cache
from operator import add
from typing import Any

from numeric.compiled.balls import LEAST_SUM, UNDERFLOW, UNIT, Ball, two_product, two_sum
from numeric.compiled.compiling import Kernel, traced
from numeric.compiled.lanes import WIDTH, Lanes, Memory, Pair, Several, steps, transposed
from numeric.compiled.layout import RADIUS, X_SHIFT, Y_SHIFT
from numeric.compiled.records import add_sums

_STEPS = 256
_BLOCK = _STEPS * WIDTH
_AHEAD = 1024

# x, y, the weights if there are any, and which rows take part if some do not.
type Columns = tuple[Memory, Memory, Memory | None, Memory | None]
# Gives eight values of a column, with some padding if it has no more.
type Reading = Callable[[Memory, Lanes | float], Lanes]
# The shift in x and in y, and the tilt if there is one.
type Line = tuple[Lanes, Lanes, Lanes | None]
# The running sums, in the order of layout.SUMS, and what `_is_sound` checks when there are
# weights: the plain sums of dx^2 and dy^2, and the largest value of -w.
type Running = tuple[tuple[Pair, ...], Several]


def _sample(column: Memory, start: Lanes, stop: Lanes, step: Lanes) -> Lanes:
    return column.gather(steps(start, stop, step))


@traced
def _choose_shift(column: Memory, start: Lanes, stop: Lanes, step: Lanes) -> Lanes:
    """A value to take off a column that lies far from 0, and 0 for any other."""
    sample = _sample(column, start, stop, step)
    middle = sample.shuffled([WIDTH // 2] * WIDTH)
    return (abs(sample - middle).largest() * 256 < abs(middle)).choose(middle, 0).lane(0)


def _values(column: Memory, kept: Memory | None, read: Reading, blank: Lanes | float) -> Lanes:
    """`blank` stands in for the rows that are left out, as for those past the end."""
    values = read(column, blank)
    return (read(kept, 0) > 0).choose(values, blank) if kept else values


def _point(columns: Columns, line: Line, read: Reading) -> Pair:
    """A row that is not there lies on the line, so it adds nothing."""
    x, y, _, kept = columns
    return _values(x, kept, read, line[0]), _values(y, kept, read, line[1])


def _deviations(x: Lanes, y: Lanes, line: Line) -> tuple[Lanes, Lanes, Lanes | None]:
    """dx, and dy with its low part if the line is tilted.

    With E = |dy| + 2 UNIT |tilt dx|, that low part is under 3 UNIT E, and errs by 6 UNIT^2 E.
    """
    x_shift, y_shift, tilt = line
    dx = x - x_shift
    if tilt is None:
        return dx, y - y_shift, None
    (height, height_low), (rise, rise_low) = two_sum(y, -y_shift), two_product(tilt, dx)
    (gap, gap_low), (rest, rest_low) = two_sum(height, -rise), two_sum(height_low, -rise_low)
    dy, dy_low = two_sum(gap, rest)
    return dx, dy, dy_low + (gap_low + rest_low)


def _covering_tilt(limits: Several, line: Line) -> Several:
    """With a tilt, the sum of w E^2 must stay within 9/4 of the limit for dy^2."""
    w, x, y = limits
    return w, x, y.max(x * (4 * UNIT * line[2]) * (4 * UNIT * line[2])) if line[2] else y


@traced
def _guess_limits(
    columns: Columns, line: Line, start: Lanes, stop: Lanes, step: Lanes, length: Lanes
) -> Several:
    """Limits on what a lane of a block adds to the sums of w, w dx^2 and w dy^2."""

    def read(column: Memory, _: Lanes | float) -> Lanes:
        return _sample(column, start, stop, step)

    w, kept = columns[2:]
    dx, dy, _ = _deviations(*_point(columns, line, read), line)
    weight = abs(_values(w, kept, read, 0)).largest() * length if w else length
    spreads = (4 * weight * (d * d).largest() + LEAST_SUM for d in (dx, dy))
    return _covering_tilt((weight * (2 if w else 1) + LEAST_SUM, *spreads), line)


@traced
def _anchors(limits: Several) -> Several:
    """By Cauchy and Schwarz, the three limits bound every partial sum of the signed terms too."""
    w, x, y = (limit.sqrt() for limit in limits)
    return limits[0], 4 * w * x, 4 * w * y, limits[1], 4 * x * y, limits[2]


@traced
def _start_block(anchors: Several) -> Running:
    zero = anchors[0].like(0)
    return tuple((anchor, zero) for anchor in anchors), (zero, zero, zero.like(-math.inf))


def _add_product(running: Pair, a: Lanes, b: Lanes, *small: tuple[Lanes | None, Lanes]) -> Pair:
    """Add a b, and any much smaller products whose first factor is there."""
    high, low = running
    total = a.fma(b, high)
    lost = a.fma(b, high - total)
    for first, second in small:
        lost = first.fma(second, lost) if first else lost
    return total, low + lost


@traced
def _step(
    running: Running, columns: Columns, line: Line, row: Lanes, stop: Lanes, one: Lanes
) -> Running:
    def read(column: Memory, padding: Lanes | float) -> Lanes:
        return column.load_padded(row, stop, padding)

    (sw, sx, sy, sxx, sxy, syy), checks = running
    weights, kept = columns[2:]
    for column in filter(None, columns):
        column.prefetch(row, _AHEAD)
    dx, dy, dy_low = _deviations(*_point(columns, line, read), line)
    w, wx, wx_low, wy, wy_low = one, dx, None, dy, None
    if weights:
        w = _values(weights, kept, read, 0)
        (wx, wx_low), (wy, wy_low) = two_product(w, dx), two_product(w, dy)
        sw = _add_product(sw, w, one)
        lightest = checks[2].max(-_values(weights, kept, read, 1))
        checks = dx.fma(dx, checks[0]), dy.fma(dy, checks[1]), lightest
    sums = (
        sw,
        _add_product(sx, w, dx),
        _add_product(sy, w, dy, (dy_low, w)),
        _add_product(sxx, wx, dx, (wx_low, dx)),
        _add_product(sxy, wx, dy, (wx_low, dy), (dy_low, wx)),
        _add_product(syy, wy, dy, (wy_low, dy), (dy_low, wy + wy)),
    )
    return sums, checks


def _gathered(running: Running, limits: Several) -> Several:
    sums = running[0]
    return tuple(sums[place][0] - limit for place, limit in zip((0, 3, 5), limits, strict=True))


@traced
def _outgrew(running: Running, limits: Several) -> Lanes:
    w, x, y = (sum_ > limit for sum_, limit in zip(_gathered(running, limits), limits, strict=True))
    return (w | x | y).choose(1, 0).largest().lane(0)


@traced
def _raised(running: Running, limits: Several, line: Line) -> Several:
    pairs = zip(_gathered(running, limits), limits, strict=True)
    return _covering_tilt(tuple(limit.max(4 * sum_).largest() for sum_, limit in pairs), line)


@traced
def _is_sound(running: Running, limits: Several, line: Line, weights: Memory | None) -> Lanes:
    """Whether the weights were positive and taking off the shift was exact."""
    checks = running[1]
    squares = checks[:2] if weights else _gathered(running, limits)[1:]
    # The running sums of squares lose at most UNIT of their limit in each step.
    slack = [limit * (0 if weights else 2 * _STEPS * UNIT) for limit in limits[1:]]
    sound = checks[2] < 0
    # A tilted pass takes off the shift in y exactly, whatever it is.
    centres = line[:1] if line[2] else line[:2]
    for centre, square, lost in zip(centres, squares, slack, strict=False):
        sound &= centre.equals(0) | (square + lost + UNDERFLOW < centre * centre / 5)
    return sound.all()


@traced
def _no_totals(zero: Lanes) -> tuple[Several, ...]:
    return ((zero, zero, zero),) * 6


@traced
def _add_block(
    totals: tuple[Several, ...], running: Running, anchors: Several, length: Lanes
) -> tuple[Several, ...]:
    """A step loses at most 2 UNIT of the anchor, and 3 with weights.

    Recovering that, and adding it to k such losses, errs by at most (k + 3) UNIT of one loss.
    The low parts of a tilted pass come to 10 UNIT of the anchor in all, and err by 50 UNIT^2 of it.
    """
    error = 2 * UNIT**2 * (length + 8) * (length + 8)
    blocks = (
        Ball(*two_sum(high - anchor, low), anchor * error)
        for (high, low), anchor in zip(running[0], anchors, strict=True)
    )
    return tuple((Ball(*sum_) + block).parts() for sum_, block in zip(totals, blocks, strict=True))


@traced
def _add_to_record(
    record: Memory, start: Lanes, totals: tuple[Several, ...], count: Lanes, weights: Memory | None
) -> None:
    """Each sum is spread over the lanes. Transposed, the sums are one to a lane."""
    zero = count.like(0)
    rows = count / WIDTH, zero, zero
    sums = totals[0] if weights else rows, *totals[1:], rows, (zero, zero, zero)
    balls = list(map(Ball, *map(transposed, zip(*sums, strict=True)), strict=True))
    while len(balls) > 1:
        balls = list(map(add, balls[::2], balls[1::2], strict=True))
    add_sums(record, start, balls[0])


@Kernel
def _add_rows(x: Any, y: Any, w: Any, kept: Any, record: Any, may_shift: bool, tilt: Any) -> None:
    """Add one or more rows to a record's sums. Rows that this cannot bound make the bound infinite.

    With `may_shift`, which is for an empty record, it first chooses the shift. `tilt` is the
    record's own, or None to save work if that is 0. `kept` marks the rows to add, or is None.
    """
    count, columns = len(x), (x, y, w, kept)
    stride = max(1, (count - 1) // (WIDTH - 1))
    if may_shift:
        record[X_SHIFT] = _choose_shift(x, 0, count, stride)
        record[Y_SHIFT] = _choose_shift(y, 0, count, stride)
    line = record[X_SHIFT], record[Y_SHIFT], tilt
    length = float(min(_STEPS, count // WIDTH + 1))
    limits = _guess_limits(columns, line, 0, count, stride, length)
    anchors, totals = _anchors(limits), _no_totals(0.0)
    # The adders are the bottleneck. A 1 that the compiler cannot see gives the multipliers a share.
    one = length / length
    start = 0
    while start < count:
        stop = min(start + _BLOCK, count)
        running, row = _start_block(anchors), start
        # Most data need no shift, and with a literal 0 the compiler drops the subtractions.
        if line[0] == line[1] == 0:
            while row + 2 * WIDTH <= stop:
                for at in (row, row + WIDTH):
                    running = _step(running, columns, (0.0, 0.0, tilt), at, at + WIDTH, one)
                row += 2 * WIDTH
        while row < stop:
            running = _step(running, columns, line, row, stop, one)
            row += WIDTH
        if _outgrew(running, limits):
            limits = _raised(running, limits, line)
            anchors = _anchors(limits)
        elif _is_sound(running, limits, line, w):
            totals = _add_block(totals, running, anchors, length)
            start = stop
        else:
            record[RADIUS] = math.inf
            return
    _add_to_record(record, 0, totals, float(count if kept is None else kept.sum()), w)


@cache
def quick_pass(itemsize: int, weighted: bool, masked: bool, tilted: bool) -> Any:
    """`_add_rows`, compiled for contiguous columns of float64 or float32."""
    column = f"const float{8 * itemsize}[]"
    weights, kept = column if weighted else "none", "const boolean[]" if masked else "none"
    tilt = "float64" if tilted else "none"
    return _add_rows[column, column, weights, kept, "float64[]", "boolean", tilt]
