"""What each symbol stands for, at one place in a term."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from gmpy2 import mpq

from derivations.counterexamples.limits import Unsure, Work
from derivations.counterexamples.polynomials import (
    INFINITESIMALS,
    SLOTS,
    Polynomial,
    Value,
    slots_of,
    unit,
)
from derivations.counterexamples.reals import ONE, ZERO, Real
from derivations.counterexamples.unknowns import Sample, Subject, Unknown, value_of
from derivations.terms import Law, n

# A name and a row. A variable has row 0.
type Cell = tuple[str, int]
type Evaluator = Callable[[Scope], Value]


class Source(NamedTuple):
    """A law with its mean and variance ready to evaluate."""

    law: Law
    mean: Evaluator | None
    variance: Evaluator | None


@dataclass
class World:
    """What all the scopes of one evaluation share."""

    sample: Sample
    sources: Mapping[Subject, Source]
    dependent: frozenset[Subject]
    work: Work
    slots: dict[Hashable, int] = field(default_factory=dict)

    def numbers(self, unknown: Unknown, row: int) -> tuple[Real, ...]:
        if unknown not in self.sample.numbers:
            raise Unsure(f"these data say nothing of {unknown.subject.name}")
        width = unknown.width
        start = (row - 1) * width if unknown.by_row else 0
        return self.sample.numbers[unknown][start : start + width]

    def slot(self, owner: Hashable) -> int:
        """The polynomial variable that is kept for the owner."""
        slot = self.slots.setdefault(owner, INFINITESIMALS + len(self.slots))
        if slot >= SLOTS:
            raise Unsure("too many quantities are random")
        return slot

    def variable(self, slot: int) -> Polynomial:
        return Polynomial({unit(slot): ONE}, self.work)


class Scope(dict[Cell, Value]):
    """The values of cells, which come from the enclosing scope unless they were set here.

    `order` counts the derivatives around this place, and `level` the expectations.
    """

    __slots__ = ("indices", "level", "memo", "order", "parent", "world")

    def __init__(self, world: World, parent: Scope | None = None) -> None:
        self.world, self.parent = world, parent
        self.memo: dict[Hashable, Value] = {}
        self.indices: dict[str, int] = {} if parent is None else parent.indices
        self.order: int = 0 if parent is None else parent.order
        self.level: int = 0 if parent is None else parent.level
        world.work.spend(8)

    def __missing__(self, cell: Cell) -> Value:
        self.world.work.spend(3)
        self[cell] = value = self.look_up(cell)
        return value

    def look_up(self, cell: Cell) -> Value:
        if self.parent is not None:
            return self.parent[cell]
        name, row = cell
        if cell == (n.name, 0):
            return mpq(self.world.sample.n)
        return self.world.numbers(value_of(Subject(name, row > 0)), row)[0]

    def inner(self) -> Scope:
        return Scope(self.world, self)

    def with_indices(self, indices: Mapping[str, int], evaluate: Evaluator) -> Value:
        before = dict(self.indices)
        self.indices.update(indices)
        try:
            return evaluate(self)
        finally:
            self.indices.clear()
            self.indices.update(before)

    def settled(self, value: Value) -> Value:
        """A plain number in place of a constant polynomial, unless a derivative is being taken."""
        if isinstance(value, Polynomial) and not self.order and not slots_of(value):
            return value.terms.get(0, ZERO)
        return value
