"""The trial of a problem on one sample."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from derivations.counterexamples import samples
from derivations.counterexamples.chance import distributions, expectations
from derivations.counterexamples.evaluation import bare, open_scope
from derivations.counterexamples.limits import NoValue, Undefined, Unsure, Work
from derivations.counterexamples.optima import Comparison, compare_optimum, coordinates
from derivations.counterexamples.problem import Problem
from derivations.counterexamples.reals import ONE, ZERO, Real
from derivations.counterexamples.relations import (
    ALLOWED,
    certainly_not,
    each_row,
    in_every_row,
    in_this_row,
    sides,
)
from derivations.counterexamples.scopes import Scope
from derivations.counterexamples.solving import Solver
from derivations.counterexamples.unknowns import Sample
from derivations.terms import Optimum, Point, Relation

# In these attempts the sample is steered to the wrong side of an inequality, if that comes cheap.
_AIMED, _AIMED_STEPS = (23, 25, 97), 6000


@dataclass(frozen=True)
class Trial:
    """A sample that meets the assumptions, with the claim's sides at these indices."""

    sample: Sample
    indices: dict[str, int]
    comparison: Comparison


def attempt(problem: Problem, size: int, number: int, work: Work) -> Trial:
    """Try the claim on one of a fixed series of samples. It raises `NoValue` if it cannot."""
    work.spend(60 + sum(20 + 4 * unknown.length(size) for unknown in problem.unknowns))
    marks = problem.marks if number > samples.GENERIC else ()
    sample = samples.sample(problem.unknowns, problem.positive, marks, size, number)
    if number in _AIMED and problem.claim.sign != "=":
        with suppress(NoValue):
            aim = [_opposite(problem.claim)]
            return try_on(problem, sample, work.share(_AIMED_STEPS), number, aim)
    try:
        return try_on(problem, sample, work, number)
    except Undefined:
        if not problem.domain or number % 4 != 1:
            raise
    return try_on(problem, sample, work, number, problem.domain)


def _opposite(claim: Relation) -> Relation:
    rest = {-1, 0, 1} - ALLOWED[claim.sign]
    return replace(claim, sign=next(sign for sign, signs in ALLOWED.items() if signs == rest))


def try_on(
    problem: Problem, sample: Sample, work: Work, number: int = 0, wished: Sequence[Relation] = ()
) -> Trial:
    """Make the sample meet the assumptions, then compare the sides at all rows allowed.

    The attempt's `number` varies the way in which the assumptions are solved.
    """
    order = sorted(problem.assumptions, key=lambda assumption: assumption.sign == "=")
    if number % 3 == 2 and len(order) > 1:
        Random(number).shuffle(order)
    scope = Solver(problem.model, work, number).settle(sample, order, wished)
    distributions(scope, problem.averaged)  # raises if a law cannot hold on this sample
    found = [(indices, _compare(problem, scope)) for indices in _allowed_rows(problem, scope)]
    if not found:
        raise Unsure("no rows meet the assumptions")
    indices, comparison = next((pair for pair in found if pair[1].fails), found[0])
    if comparison.fails and not _is_fair(problem, scope.world.sample, work):
        comparison = comparison._replace(fails=False, better=())
    return Trial(scope.world.sample, indices, comparison)


def _allowed_rows(problem: Problem, scope: Scope) -> Iterator[dict[str, int]]:
    restrictions, names = problem.rows
    for indices in each_row(scope, names):
        if all(in_this_row(scope, restriction) for restriction in restrictions):
            yield indices


def _compare(problem: Problem, scope: Scope) -> Comparison:
    sign, (left, right) = problem.claim.sign, map(bare, problem.claim.sides)
    if sign == "=" and (isinstance(left, Optimum) or isinstance(right, Optimum)):
        return compare_optimum(scope, left, right, problem.model.assumptions)
    if sign == "=" and isinstance(left, Point) and isinstance(right, Point):
        first, second = coordinates(scope, left), coordinates(scope, right)
        if len(first) != len(second):
            raise Unsure("the two sides have different numbers of coordinates")
        fails = any(certainly_not(a, sign, b) for a, b in zip(first, second, strict=True))
        return Comparison(tuple(first), tuple(second), fails)
    a, b = sides(scope, problem.claim)
    return Comparison(a, b, certainly_not(a, sign, b))


def _is_fair(problem: Problem, sample: Sample, work: Work) -> bool:
    """Whether a failure on this sample counts, however the author meant the model."""
    if problem.is_ambiguous:
        return False
    relevant = [a for a in problem.on_random if a in problem.assumptions]

    def broken(draw: Scope) -> list[Real]:
        return [ZERO if all(in_every_row(draw, a) for a in relevant) else ONE]

    with suppress(NoValue):
        return not relevant or not expectations(open_scope(sample, problem.model, work), broken)[0]
    return False
