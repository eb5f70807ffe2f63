"""The quick pass: every sum to about 88 bits, with a bound on its error.

A running sum starts from an anchor that is larger than anything it will gather. It then stays
within a factor of 2 of the anchor, so the difference of two successive values is exact (Sterbenz's
lemma), and one fused multiply-add recovers what the step lost. That is four instructions for a
compensated product, where a double-double sum takes ten. The anchors are a guess, which each block
of rows checks afterwards. A block that outgrew them runs again, from the cache.
"""

import math
from collections.abc import Callable
from typing import Any, TypeAlias

from numeric.compiled.balls import LEAST_SUM, UNDERFLOW, UNIT, Ball, two_product, two_sum
from numeric.compiled.compiling import Kernel, traced
from numeric.compiled.lanes import WIDTH, Lanes, Memory, Pair, Several, packed, steps
from numeric.compiled.records import add_sums
from numeric.layout import RADIUS, X_SHIFT, Y_SHIFT

_STEPS = 128
_BLOCK = _STEPS * WIDTH
_AHEAD = 256

Columns: TypeAlias = tuple[Memory, Memory, Memory | None]
# The running sums, in the order of layout.SUMS, and what `_is_sound` checks when there are
# weights: the plain sums of dx^2 and dy^2, and the largest value of -w.
Running: TypeAlias = tuple[tuple[Pair, ...], Several]


def _sample(column: Memory, start: Lanes, stop: Lanes, step: Lanes) -> Lanes:
    return column.gather(steps(start, stop, step))


@traced
def _choose_shift(column: Memory, start: Lanes, stop: Lanes, step: Lanes) -> Lanes:
    """A value to take off a column that lies far from 0, and 0 for any other."""
    sample = _sample(column, start, stop, step)
    middle = sample.shuffled([WIDTH // 2] * WIDTH)
    return (abs(sample - middle).largest() * 256 < abs(middle)).choose(middle, 0).lane(0)


@traced
def _guess_limits(
    columns: Columns, shift: Pair, start: Lanes, stop: Lanes, step: Lanes, length: Lanes
) -> Several:
    """Limits on what a lane of a block adds to the sums of w, w dx^2 and w dy^2."""
    x, y, w = (column and _sample(column, start, stop, step) for column in columns)
    assert x and y
    dx, dy, w = x - shift[0], y - shift[1], w or x.like(1)
    weight = abs(w).largest() * length
    spreads = (4 * weight * (d * d).largest() + LEAST_SUM for d in (dx, dy))
    return weight * (2 if columns[2] else 1) + LEAST_SUM, *spreads


@traced
def _anchors(limits: Several) -> Several:
    """By Cauchy and Schwarz, the three limits bound every partial sum of the signed terms too."""
    w, x, y = (limit.sqrt() for limit in limits)
    return limits[0], 4 * w * x, 4 * w * y, limits[1], 4 * x * y, limits[2]


@traced
def _start_block(anchors: Several) -> Running:
    zero = anchors[0].like(0)
    return tuple((anchor, zero) for anchor in anchors), (zero, zero, zero.like(-math.inf))


def _add(running: Pair, term: Lanes) -> Pair:
    high, low = running
    total = high + term
    return total, low + (term - (total - high))


def _add_product(running: Pair, a: Lanes, b: Lanes, a_low: Lanes | None = None) -> Pair:
    high, low = running
    total = a.fma(b, high)
    lost = a.fma(b, high - total)
    return total, low + (a_low.fma(b, lost) if a_low else lost)


@traced
def _step(running: Running, columns: Columns, shift: Pair, row: Lanes, stop: Lanes) -> Running:
    (sw, sx, sy, sxx, sxy, syy), checks = running
    x, y, weights = columns
    for column in filter(None, columns):
        column.prefetch(row, _AHEAD)
    dx = x.load_padded(row, stop, shift[0]) - shift[0]
    dy = y.load_padded(row, stop, shift[1]) - shift[1]
    if weights is None:
        products = _add_product(sxx, dx, dx), _add_product(sxy, dx, dy), _add_product(syy, dy, dy)
        return (sw, _add(sx, dx), _add(sy, dy), *products), checks
    w = weights.load_padded(row, stop, 0)
    (wx, wx_low), (wy, wy_low) = two_product(w, dx), two_product(w, dy)
    sums = (
        _add(sw, w),
        _add_product(sx, w, dx),
        _add_product(sy, w, dy),
        _add_product(sxx, wx, dx, wx_low),
        _add_product(sxy, wx, dy, wx_low),
        _add_product(syy, wy, dy, wy_low),
    )
    lightest = checks[2].max(-weights.load_padded(row, stop, 1))
    return sums, (dx.fma(dx, checks[0]), dy.fma(dy, checks[1]), lightest)


def _gathered(running: Running, limits: Several) -> Several:
    sums = running[0]
    return tuple(sums[place][0] - limit for place, limit in zip((0, 3, 5), limits, strict=True))


@traced
def _outgrew(running: Running, limits: Several) -> Lanes:
    w, x, y = (sum_ > limit for sum_, limit in zip(_gathered(running, limits), limits, strict=True))
    return (w | x | y).choose(1, 0).largest().lane(0)


@traced
def _raised(running: Running, limits: Several) -> Several:
    pairs = zip(_gathered(running, limits), limits, strict=True)
    return tuple(limit.max(4 * sum_).largest() for sum_, limit in pairs)


@traced
def _is_sound(running: Running, limits: Several, shift: Pair, weights: Memory | None) -> Lanes:
    """Whether the weights were positive and taking off the shift was exact."""
    checks = running[1]
    squares = checks[:2] if weights else _gathered(running, limits)[1:]
    # The running sums of squares lose at most UNIT of their limit in each step.
    slack = (0, 0) if weights else [limit * (2 * _STEPS * UNIT) for limit in limits[1:]]
    sound = checks[2] < 0
    for centre, square, lost in zip(shift, squares, slack, strict=True):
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

    Recovering that, and adding it to k such losses, errs by at most (k + 2) UNIT of one loss.
    """
    error = 2 * UNIT**2 * (length + 3) * (length + 3)
    blocks = (
        Ball(*two_sum(high - anchor, low), anchor * error)
        for (high, low), anchor in zip(running[0], anchors, strict=True)
    )
    return tuple((Ball(*sum_) + block).parts() for sum_, block in zip(totals, blocks, strict=True))


def _across_lanes(balls: list[Ball]) -> Ball:
    """Lane k of the result is the sum of the lanes of the k-th of eight balls."""
    while len(balls) > 1:
        halves = [
            [
                Ball(*(a.shuffled(order, b) for a, b in zip(p.parts(), q.parts(), strict=True)))
                for order in (range(0, 2 * WIDTH, 2), range(1, 2 * WIDTH, 2))
            ]
            for p, q in zip(balls[::2], balls[1::2], strict=True)
        ]
        balls = [even + odd for even, odd in halves]
    return balls[0]


@traced
def _add_to_record(
    record: Memory, start: Lanes, totals: tuple[Several, ...], count: Lanes, weights: Memory | None
) -> None:
    balls, rows = [Ball(*total) for total in totals], Ball.exactly(packed([count]))
    sums = _across_lanes([balls[0] if weights else rows, *balls[1:], rows, rows.like(0)])
    add_sums(record, start, sums)


@Kernel
def _add_rows(x: Any, y: Any, w: Any, record: Any, may_shift: bool) -> None:
    """Add one or more rows to a record's sums. Rows that this cannot bound make the bound infinite.

    With `may_shift`, which is for an empty record, it first chooses the shift.
    """
    count, columns = len(x), (x, y, w)
    stride = max(1, (count - 1) // (WIDTH - 1))
    if may_shift:
        record[X_SHIFT] = _choose_shift(x, 0, count, stride)
        record[Y_SHIFT] = _choose_shift(y, 0, count, stride)
    shift = record[X_SHIFT], record[Y_SHIFT]
    length = float(min(_STEPS, count // WIDTH + 1))
    limits = _guess_limits(columns, shift, 0, count, stride, length)
    anchors, totals = _anchors(limits), _no_totals(0.0)
    start = 0
    while start < count:
        stop = min(start + _BLOCK, count)
        running, row = _start_block(anchors), start
        while row < stop:
            running = _step(running, columns, shift, row, stop)
            row += WIDTH
        if _outgrew(running, limits):
            limits = _raised(running, limits)
            anchors = _anchors(limits)
        elif _is_sound(running, limits, shift, w):
            totals = _add_block(totals, running, anchors, length)
            start = stop
        else:
            record[RADIUS] = math.inf
            return
    _add_to_record(record, 0, totals, float(count), w)


def quick_pass(itemsize: int, weighted: bool) -> Callable[..., None]:
    """`_add_rows`, compiled for contiguous columns of float64 or float32."""
    column = f"const float{8 * itemsize}[]"
    return _add_rows[column, column, column if weighted else "none", "float64[]", "boolean"]
