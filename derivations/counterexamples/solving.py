"""Change a sample until it meets the assumptions.

Each move here is a guess, such as that an equation is linear in one column. A guess is kept only
if the assumptions are then seen to hold, so a bad one can lose a witness but cannot invent one.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from gmpy2 import mpq

from derivations.counterexamples import reals
from derivations.counterexamples.evaluation import bare, open_scope
from derivations.counterexamples.limits import NoValue, Unsure, Work
from derivations.counterexamples.polynomials import weight
from derivations.counterexamples.reals import ONE, ZERO, Real, reciprocal
from derivations.counterexamples.relations import ALLOWED, all_sides, certainly, index_names, met
from derivations.counterexamples.scopes import Scope
from derivations.counterexamples.unknowns import Sample, Unknown, unknowns
from derivations.terms import Datum, Model, Quotient, Relation, Variable

# How far inside its boundary an inequality is aimed.
_MARGINS = (ONE, mpq(1, 2), mpq(1, 1000), ZERO)


def solve_linear(rows: list[list[Real]], work: Work) -> dict[int, Real]:
    """Solve rows of coefficients that end with their right side. Unknowns left out are 0."""
    solved: dict[int, list[Real]] = {}
    for row in rows:
        for place, earlier in solved.items():
            row = _eliminated(row, earlier, place, work)
        pivot = next((place for place, entry in enumerate(row[:-1]) if entry), None)
        if pivot is not None:
            scale = reciprocal(row[pivot])
            row = [entry * scale for entry in row]
            solved = {place: _eliminated(old, row, pivot, work) for place, old in solved.items()}
            solved[pivot] = row
    return {place: row[-1] for place, row in solved.items()}


def _eliminated(row: list[Real], other: list[Real], place: int, work: Work) -> list[Real]:
    work.spend(1 + len(row) * weight(row[place]) if row[place] else 1)
    return [a - row[place] * b for a, b in zip(row, other, strict=True)] if row[place] else row


def _cleared(relation: Relation) -> Relation:
    """a / b = 0 as a = 0, which is more often linear."""
    left = bare(relation.left)
    if relation.sign == "=" and relation.right == 0 and isinstance(left, Quotient):
        return _cleared(Relation(left.numerator, "=", relation.right))
    return relation


@dataclass(frozen=True)
class Solver:
    """`variant` picks the unknown that is solved for, and how near a boundary the data are put."""

    model: Model
    work: Work
    variant: int = 0

    def scope(self, sample: Sample) -> Scope:
        return open_scope(sample, self.model, self.work)

    def settle(
        self, sample: Sample, required: Sequence[Relation], wished: Sequence[Relation] = ()
    ) -> Scope:
        """Data near the sample that meet what is required and, if that is easy, what is wished."""
        scope, kept = self.scope(sample), list[Relation]()
        for goal in wished:
            if (repaired := self._repair(scope, goal, kept)) is not None:
                scope = repaired
                kept.append(goal)
        kept = []
        for goal in required:
            if (repaired := self._repair(scope, goal, kept)) is None:
                raise Unsure("no way was found to meet an assumption")
            scope = repaired
            kept.append(goal)
        return scope

    def _repair(self, scope: Scope, goal: Relation, kept: list[Relation]) -> Scope | None:
        if met(scope, goal):
            return scope
        starts = [scope.world.sample]
        if goal.sign == "=" and index_names(goal):
            starts.append(_levelled(starts[0], unknowns(self.model, *goal.sides)))
        for move in (move for start in starts for move in self._moves(start, _cleared(goal), kept)):
            self.work.spend(40)
            with suppress(NoValue):
                if met(moved := self.scope(move()), goal, *kept):
                    return moved
        return None

    def _moves(
        self, sample: Sample, goal: Relation, kept: list[Relation]
    ) -> Iterator[Callable[[], Sample]]:
        left, right = (
            sorted(unknowns(self.model, side) & sample.numbers.keys(), key=_preference)
            for side in (goal.left, goal.right)
        )
        if goal.sign == "=":
            for place, (side, own) in enumerate([(goal.left, left), (goal.right, right)]):
                if isinstance(bare(side), Variable | Datum) and len(own) == 1:
                    yield partial(self._copied, sample, goal, own[0], 1 - place)
        equations = [_cleared(relation) for relation in kept if relation.sign == "="]
        involved = list(dict.fromkeys(left + right))[:: -1 if self.variant % 4 == 2 else 1]
        first = self.variant // 8 % len(_MARGINS)
        for margin in [ZERO] if goal.sign == "=" else _MARGINS[first:] + _MARGINS[:first]:
            gap = margin * max(ALLOWED[goal.sign], key=abs)
            for unknown in involved:
                yield partial(self._shifted, sample, goal, gap, equations, [unknown])
            for unknown in involved:
                for degree in (1, 2, -1, -2):
                    yield partial(self._scaled, sample, goal, gap, unknown, degree)
            if equations:
                everything = sorted(sample.numbers, key=_preference)
                yield partial(self._shifted, sample, goal, gap, equations, everything)

    def _copied(self, sample: Sample, goal: Relation, unknown: Unknown, side: int) -> Sample:
        """Read the equation as a definition of the unknown."""
        values = tuple(pair[side] for pair in all_sides(self.scope(sample), goal))
        if len(values) != len(sample.numbers[unknown]):
            raise Unsure("the equation does not define each row")
        return sample.changed({unknown: values})

    def _shifted(
        self,
        sample: Sample,
        goal: Relation,
        gap: Real,
        equations: list[Relation],
        free: list[Unknown],
    ) -> Sample:
        """Make left - right equal to the gap, as if it were linear in the free unknowns."""
        pairs = all_sides(self.scope(sample), goal)
        aimed = [goal.sign == "=" or not certainly(a, goal.sign, b) for a, b in pairs]

        def misses(trial: Sample) -> list[Real]:
            scope = self.scope(trial)
            own = zip(all_sides(scope, goal), aimed, strict=True)
            others = [a - b for equation in equations for a, b in all_sides(scope, equation)]
            return [a - b - gap for (a, b), is_aimed in own if is_aimed] + others

        start = misses(sample)
        cells = [(u, place) for u in free for place in reversed(range(len(sample.numbers[u])))]
        cells = cells[: 4 * len(start) + 8] if len(free) == 1 else cells
        moved = [misses(_added(sample, {cell: ONE})) for cell in cells]
        rows = [[after[at] - miss for after in moved] + [-miss] for at, miss in enumerate(start)]
        steps = solve_linear(rows, self.work)
        return _added(sample, {cells[place]: step for place, step in steps.items()})

    def _scaled(
        self, sample: Sample, goal: Relation, gap: Real, unknown: Unknown, degree: int
    ) -> Sample:
        """Multiply the unknown by t, as if left - right were a + b t^degree."""

        def times(factor: Real) -> Sample:
            return sample.changed({unknown: tuple(v * factor for v in sample.numbers[unknown])})

        before, after = (all_sides(self.scope(trial), goal) for trial in (sample, times(mpq(2))))
        row = next((at for at, (a, b) in enumerate(before) if not certainly(a, goal.sign, b)), 0)
        (left, right), (new_left, new_right) = before[row], after[row]
        slope = ((new_left - left) - (new_right - right)) * reciprocal(mpq(2) ** degree - 1)
        factor = (slope - left + right + gap) * reciprocal(slope)
        factor = reciprocal(factor) if degree < 0 else factor
        return times(reals.root(factor) if abs(degree) == 2 else factor)


def _preference(unknown: Unknown) -> tuple[bool, Unknown]:
    """A variable is cheaper to solve for than a column."""
    return unknown.by_row, unknown


def _levelled(sample: Sample, columns: set[Unknown]) -> Sample:
    """Every row like the last, so that an equation for all rows is a single equation."""
    rows = {u: values for u, values in sample.numbers.items() if u in columns and u.by_row}
    return sample.changed({u: values[-u.width :] * sample.n for u, values in rows.items()})


def _added(sample: Sample, steps: dict[tuple[Unknown, int], Real]) -> Sample:
    numbers = {unknown: list(sample.numbers[unknown]) for unknown, _ in steps}
    for (unknown, place), step in steps.items():
        numbers[unknown][place] += step
    return sample.changed({unknown: tuple(values) for unknown, values in numbers.items()})
