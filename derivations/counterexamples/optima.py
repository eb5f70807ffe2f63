"""Claims about where an objective is best. A strictly better point refutes one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from gmpy2 import mpq

from derivations.counterexamples import reals
from derivations.counterexamples.evaluation import bare, evaluator, scope_at, value_at
from derivations.counterexamples.limits import NoValue, Unsure
from derivations.counterexamples.polynomials import constant, exponents, terms_of, unit
from derivations.counterexamples.reals import ONE, ZERO, Real
from derivations.counterexamples.relations import certainly_not, met
from derivations.counterexamples.scopes import Scope
from derivations.counterexamples.solving import solve_linear
from derivations.terms import ArgMin, Optimum, Point, Relation, Term, free

_STEPS = (ONE, mpq(1, 10), mpq(10), mpq(1, 10**6), mpq(10**6), mpq(1, 10**24))


class Comparison(NamedTuple):
    """The two sides' values. `better` gives the variables of a point that beats the claimed one."""

    left: Real
    right: Real
    fails: bool
    better: tuple[tuple[Term, Real], ...] = ()


def coordinates(scope: Scope, side: Term) -> list[Real]:
    parts = side.coordinates if isinstance(side, Point) else [side]
    return [constant(evaluator(part)(scope)) for part in parts]


def compare_optimum(
    scope: Scope, left: Term, right: Term, assumptions: Sequence[Relation]
) -> Comparison:
    """Look for a better point than the one that an equation with an optimum in it claims."""
    if not isinstance(right, Optimum):
        return _challenge(scope, left, coordinates(scope, right), assumptions)
    if not isinstance(left, Optimum):
        return _swapped(compare_optimum(scope, right, left, assumptions))
    if (point := _vertex(scope, right)) is not None:
        return _challenge(scope, left, point, assumptions)
    if (point := _vertex(scope, left)) is not None:
        return _swapped(_challenge(scope, right, point, assumptions))
    # Neither best point is known, so all that can be seen is that both objectives have a value.
    for trial in (ONE, mpq(1, 2), mpq(10), -ONE):
        with suppress(NoValue):
            a, b = (_height(scope, side, [trial] * len(side.variables)) for side in (left, right))
            return Comparison(a, b, fails=False)
    raise Unsure("no point was found at which both objectives have a value")


def _swapped(comparison: Comparison) -> Comparison:
    return comparison._replace(left=comparison.right, right=comparison.left)


def _height(scope: Scope, optimum: Term, point: Sequence[Real]) -> Real:
    return constant(value_at(scope, optimum.objective, optimum.variables, point))


def _challenge(
    scope: Scope, optimum: Term, point: list[Real], assumptions: Sequence[Relation]
) -> Comparison:
    variables = optimum.variables
    if len(point) != len(variables):
        raise Unsure("the two sides have different numbers of coordinates")
    bound = frozenset().union(*(free(bare(variable)) for variable in variables))
    # An assumption such as sigma > 0 may be meant to limit the search, so both points must meet it.
    limits = [a for a in assumptions if bound & (free(a.left) | free(a.right))]
    claimed = _height(scope, optimum, point)
    if met(scope_at(scope, variables, point), *limits):
        for rival in _rivals(scope, optimum, point):
            scope.world.work.spend(30)
            with suppress(NoValue):
                height = _height(scope, optimum, rival)
                beats = certainly_not(
                    height, ">=" if isinstance(optimum, ArgMin) else "<=", claimed
                )
                if beats and met(scope_at(scope, variables, rival), *limits):
                    better = tuple(zip(variables, rival, strict=True))
                    return Comparison(height, claimed, True, better)
    return Comparison(claimed, claimed, fails=False)


def _rivals(scope: Scope, optimum: Term, point: list[Real]) -> Iterator[list[Real]]:
    if (vertex := _vertex(scope, optimum)) is not None:
        yield vertex
        if not any(a - b for a, b in zip(vertex, point, strict=True)):
            return
    axes = [[ONE if a == b else ZERO for a in range(len(point))] for b in range(len(point))]
    diagonals = [[ONE] * len(point), [ONE, *[-ONE] * (len(point) - 1)]] if len(point) > 1 else []
    for step in _STEPS:
        for direction in axes + diagonals:
            for way in (step, -step):
                yield [_moved(a, way * part) for a, part in zip(point, direction, strict=True)]


def _moved(start: Real, step: Real) -> Real:
    """About one step on. An irrational start is rounded first, since fractions read better."""
    if step and not isinstance(start, mpq):
        start = round(mpq(reals.bounds(start)[0]) / step) * step
    return start + step


def _vertex(scope: Scope, optimum: Term) -> list[Real] | None:
    """The one best point, if the objective is quadratic and has one."""
    world = scope.world
    slots = [world.slot((Optimum, place)) for place in range(len(optimum.variables))]
    with suppress(NoValue):
        point = [world.variable(slot) for slot in slots]
        value = value_at(scope, optimum.objective, optimum.variables, point)
        terms = terms_of(value if isinstance(optimum, ArgMin) else -value)
        if any(c and sum(degree for _, degree in exponents(m)) > 2 for m, c in terms.items()):
            return None
        rows = [
            [terms.get(unit(a) + unit(b), ZERO) * mpq(2 if a == b else 1) for b in slots]
            + [-terms.get(unit(a), ZERO)]
            for a in slots
        ]
        if _positive_definite([row[:-1] for row in rows]):
            solution = solve_linear(rows, world.work)
            return [solution[place] for place in range(len(slots))]
    return None


def _positive_definite(matrix: list[list[Real]]) -> bool:
    if not matrix:
        return True
    (corner, *top), *rest = matrix
    if reals.sign(corner) <= 0:
        return False
    scale = reals.reciprocal(corner)
    return _positive_definite(
        [[a - row[0] * scale * b for a, b in zip(row[1:], top, strict=True)] for row in rest]
    )
