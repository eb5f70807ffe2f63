"""From the sums in a record to its statistics, with the proof that they are correctly rounded."""

from collections.abc import Callable
from functools import partial, reduce
from operator import and_
from typing import Any

from numeric.compiled.balls import Ball
from numeric.compiled.compiling import Kernel, traced
from numeric.compiled.lanes import WIDTH, Lanes, Memory, steps
from numeric.compiled.layout import (
    HIGH,
    LINE,
    LOW,
    RADIUS,
    RECORD,
    SETTLED,
    STATISTICS,
    SUMS,
    VALUES,
)
from numeric.quantities import Quantities

_BLOCKS = HIGH, LOW, RADIUS


def _load_sums(table: Memory, record: Lanes) -> Ball:
    return Ball(*(table.load(record, block) for block in _BLOCKS))


def add_sums(table: Memory, record: Lanes, sums: Ball) -> None:
    """Add one lane to each of a record's sums, and keep the line that lies among them."""
    held, order = _load_sums(table, record), [*range(WIDTH - 1), 2 * WIDTH - 1]
    for block, new, old in zip(_BLOCKS, (held + sums).parts(), held.parts(), strict=True):
        table.store(new.shuffled(order, old), record, block)


@traced
def _merge_records(table: Memory, record: Lanes, other: Memory) -> None:
    add_sums(table, record, _load_sums(other, record))


@Kernel
def _merge(table: Any, other: Any) -> None:
    _merge_records(table, 0, other)


def merger() -> Callable[..., None]:
    """What adds to a record the sums of other rows about the same line."""
    return _merge["float64[]", "float64[]"]


def _settle_eight(
    table: Memory, start: Lanes, stop: Lanes, step: Lanes, has_intercept: bool
) -> None:
    records = steps(start, stop, step)
    given = {
        name: Ball(*(table.gather(records, block + place) for block in _BLOCKS))
        for place, name in enumerate(SUMS)
    }
    given |= {name: Ball.exactly(table.gather(records, place)) for name, place in LINE.items()}
    quantities = Quantities(given, has_intercept)
    values = [given["n"].like(getattr(quantities, name)) for name in STATISTICS]
    for place, value in enumerate(values):
        table.scatter(value.high, records, VALUES + place)
    table.scatter(reduce(and_, map(Ball.is_settled, values)).choose(1, 0), records, SETTLED)


_with_intercept = traced(partial(_settle_eight, has_intercept=True))
_through_origin = traced(partial(_settle_eight, has_intercept=False))


@Kernel
def _settle_with_intercept(table: Any) -> Any:
    for start in range(0, len(table), WIDTH * RECORD):
        _with_intercept(table, start, len(table), RECORD)
    return table[SETTLED] == 1


@Kernel
def _settle_through_origin(table: Any) -> Any:
    for start in range(0, len(table), WIDTH * RECORD):
        _through_origin(table, start, len(table), RECORD)
    return table[SETTLED] == 1


def settler(has_intercept: bool) -> Callable[..., bool]:
    """What fills in a table's statistics, and says whether its first record's are settled."""
    return (_settle_with_intercept if has_intercept else _settle_through_origin)[("float64[]",)]
