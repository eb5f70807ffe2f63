"""Expectations, exactly.

Each error takes at most three values, unless it is normal. An argument that is a polynomial in
the errors is averaged through their moments. Any other is averaged over every outcome of the
errors that it depends on, which cannot be done for normal ones.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from gmpy2 import double_fac, mpq

from derivations.counterexamples import reals
from derivations.counterexamples.limits import ImpossibleLaw, Unsure
from derivations.counterexamples.polynomials import (
    NotPolynomial,
    Polynomial,
    Value,
    exponents,
    root,
    terms_of,
    unit,
    whole_power,
)
from derivations.counterexamples.reals import ONE, ZERO, Real
from derivations.counterexamples.scopes import Cell, Scope, Source
from derivations.counterexamples.unknowns import (
    JOINT_OUTCOMES,
    Role,
    Subject,
    joint_table,
    parameter,
)
from derivations.terms import i

# Values with their probabilities.
type Outcomes = list[tuple[Value, Real]]


@dataclass(frozen=True)
class Error:
    """A deviation from a mean. `shape` is its distribution at variance 1, or None if normal."""

    variance: Value
    shape: Outcomes | None

    def outcomes(self) -> Outcomes:
        if self.shape is None:
            raise Unsure("only polynomials in normal errors can be averaged")
        scale = root(self.variance)
        return [(scale * value, chance) for value, chance in self.shape]

    def moment(self, degree: int) -> Value:
        if self.shape is None:
            standard = ZERO if degree % 2 else mpq(double_fac(degree - 1))
        else:
            standard = sum((whole_power(v, degree) * chance for v, chance in self.shape), ZERO)
        even = standard * whole_power(self.variance, degree // 2)
        return even * root(self.variance) if degree % 2 and standard else even


def standard_shape(above: Real, below: Real) -> Outcomes:
    """The one distribution on -below, 0 and above that has mean 0 and variance 1."""
    if min(reals.sign(above), reals.sign(below)) <= 0 or reals.sign(above * below - ONE) < 0:
        raise Unsure("no distribution has that shape")
    up, down = (reals.reciprocal(side * (above + below)) for side in (above, below))
    outcomes = [(-below, down), (ZERO, ONE - up - down), (above, up)]
    return [(value, chance) for value, chance in outcomes if chance]


def distribution(scope: Scope, source: Source, row: int) -> tuple[Value, Error]:
    """The mean of an independent quantity, and its error."""
    law, world = source.law, scope.world
    if known := scope.memo.get(key := (law.subject, row)):
        return known[0], known[1]
    world.work.spend(50)
    mean, variance = (
        world.numbers(parameter(role, law), row)[0]
        if stated is None
        else scope.with_indices({i.name: row}, stated)
        for role, stated in ((Role.MEAN, source.mean), (Role.VARIANCE, source.variance))
    )
    if reals.sign(terms_of(variance).get(0, ZERO)) < 0:
        raise ImpossibleLaw("a variance is negative")
    shape = None if law.normal else standard_shape(*world.numbers(parameter(Role.SHAPE, law), row))
    scope.memo[key] = found = mean, Error(variance, shape)
    return found


def distributions(
    scope: Scope, subjects: Iterable[Subject]
) -> dict[tuple[Subject, int], tuple[Value, Error]]:
    """Row by row, for the independent subjects. It raises `NoValue` if a law cannot hold."""
    world = scope.world
    return {
        (subject, row): distribution(scope, world.sources[subject], row)
        for subject in subjects
        if subject in world.sources
        for row in subject.rows(world.sample.n)
    }


class Draw(Scope):
    """The inside of an expectation. Errors are polynomial variables until a value is `chosen`."""

    __slots__ = ("chosen", "errors", "moments", "outside")

    def __init__(self, outside: Scope, chosen: dict[int, Value]) -> None:
        super().__init__(outside.world, outside)
        self.level += 1
        self.outside, self.chosen = outside, chosen
        self.errors: dict[int, Error] = {}
        self.moments: dict[tuple[int, int], Value] = {}

    @property
    def joint_slot(self) -> int:
        """The slot whose chosen value is the outcome that all dependent quantities share."""
        return self.world.slot(self.level)

    def look_up(self, cell: Cell) -> Value:
        name, row = cell
        subject = Subject(name, row > 0)
        if subject in self.world.dependent:
            if self.joint_slot not in self.chosen:
                raise NotPolynomial({self.joint_slot})
            return self.world.numbers(joint_table(subject), row)[self.chosen[self.joint_slot]]
        if subject not in self.world.sources:
            return self.outside[cell]
        slot = self.world.slot((self.level, cell))
        mean, self.errors[slot] = distribution(self.outside, self.world.sources[subject], row)
        return mean + (self.chosen[slot] if slot in self.chosen else self.world.variable(slot))

    def outcomes(self, slot: int) -> Outcomes:
        if slot in self.errors:
            return self.errors[slot].outcomes()
        return [(outcome, mpq(1, JOINT_OUTCOMES)) for outcome in range(JOINT_OUTCOMES)]

    def average(self, value: Value) -> Value:
        """Replace each power of an error by its moment."""
        if not isinstance(value, Polynomial):
            return value
        self.world.work.spend(5 * len(value.terms))
        total: Value = Polynomial({}, value.work)
        for monomial, coefficient in value.terms.items():
            powers = [pair for pair in exponents(monomial) if pair[0] in self.errors]
            if any(degree == 1 for _, degree in powers):
                continue
            for slot, degree in powers:
                if (slot, degree) not in self.moments:
                    self.world.work.spend(25)
                    self.moments[slot, degree] = self.errors[slot].moment(degree)
                coefficient = coefficient * self.moments[slot, degree]
                monomial -= degree * unit(slot)
            total += (
                coefficient * Polynomial({monomial: ONE}, value.work) if monomial else coefficient
            )
        return self.outside.settled(total)


def expectations(
    scope: Scope,
    arguments: Callable[[Scope], Sequence[Value]],
    chosen: dict[int, Value] | None = None,
) -> list[Value]:
    """The expectation of each of the values that `arguments` computes."""
    if chosen:
        draw = Draw(scope, chosen)
    elif (draw := scope.memo.get(Draw)) is None:  # type: ignore[assignment]
        draw = scope.memo[Draw] = Draw(scope, {})
    try:
        return [draw.average(value) for value in arguments(draw)]
    except NotPolynomial as obstacle:
        slots = sorted(obstacle.slots & {*draw.errors, draw.joint_slot})
        if not slots:
            raise
    tables = [draw.outcomes(slot) for slot in slots]
    scope.world.work.spend(prod(map(len, tables)) * (20 + 3 * len(slots)))
    parts = []
    for outcome in product(*tables):
        values, chances = zip(*outcome, strict=True)
        given = expectations(scope, arguments, draw.chosen | dict(zip(slots, values, strict=True)))
        parts.append([prod(chances, start=value) for value in given])
    return [sum(column, ZERO) for column in zip(*parts, strict=True)]
