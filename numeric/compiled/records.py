"""From the sums in a record to its statistics, with the proof that they are correctly rounded."""

from collections.abc import Callable
from functools import reduce
from operator import and_
from typing import Any

from numeric.compiled.balls import Ball
from numeric.compiled.compiling import Kernel, traced
from numeric.compiled.lanes import WIDTH, Lanes, Memory, steps
from numeric.layout import (
    HIGH,
    LOW,
    RADIUS,
    RECORD,
    SETTLED,
    STATISTICS,
    SUMS,
    VALUES,
    X_SHIFT,
    Y_SHIFT,
)
from numeric.quantities import Quantities

_BLOCKS = HIGH, LOW, RADIUS


def _load_sums(table: Memory, record: Lanes) -> Ball:
    return Ball(*(table.load(record, block) for block in _BLOCKS))


def add_sums(table: Memory, record: Lanes, sums: Ball) -> None:
    """Add one lane to each of a record's sums, and keep the shift that lies among them."""
    held, order = _load_sums(table, record), [*range(WIDTH - 1), 2 * WIDTH - 1]
    for block, new, old in zip(_BLOCKS, (held + sums).parts(), held.parts(), strict=True):
        table.store(new.shuffled(order, old), record, block)


@traced
def _merge_records(table: Memory, record: Lanes, other: Memory) -> None:
    add_sums(table, record, _load_sums(other, record))


@Kernel
def _merge(table: Any, other: Any) -> None:
    for record in range(0, len(table), RECORD):
        _merge_records(table, record, other)


def merge(table: Any, other: Any) -> None:
    """Add to each record the sums of other rows about the same shift."""
    _merge["float64[]", "float64[]"](table, other)


@traced
def _settle_eight(
    table: Memory, start: Lanes, stop: Lanes, step: Lanes, has_intercept: Lanes | None
) -> None:
    records = steps(start, stop, step)
    given = {
        name: Ball(*(table.gather(records, block + place) for block in _BLOCKS))
        for place, name in enumerate(SUMS)
    }
    given["x_shift"] = Ball.exactly(table.gather(records, X_SHIFT))
    given["y_shift"] = Ball.exactly(table.gather(records, Y_SHIFT))
    quantities = Quantities(given, has_intercept is not None)
    values = [given["n"].like(getattr(quantities, name)) for name in STATISTICS]
    for place, value in enumerate(values):
        table.scatter(value.high, records, VALUES + place)
    table.scatter(reduce(and_, map(Ball.is_settled, values)).choose(1, 0), records, SETTLED)


@Kernel
def _settle(table: Any, has_intercept: Any) -> Any:
    for start in range(0, len(table), WIDTH * RECORD):
        _settle_eight(table, start, len(table), RECORD, has_intercept)
    return table[SETTLED] == 1


def settler(has_intercept: bool) -> Callable[..., bool]:
    # None is a type of its own, so each model is compiled alone, and only if it is used.
    return _settle["float64[]", "boolean" if has_intercept else "none"]


def settle(table: Any, has_intercept: bool) -> bool:
    """Fill in every record's statistics, and say whether the first record's are settled."""
    return settler(has_intercept)(table, has_intercept or None)
