"""The search for moves that bring the two sides of a claim together."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, count, pairwise
from math import inf
from typing import NamedTuple

from derivations.proofs.moves.choice import Mover
from derivations.proofs.moves.move import Move
from derivations.proofs.school.surface import differences, key, replace, same, size
from derivations.terms import Term

Sides = tuple[Term, Term]

_LARGEST = 160
# Once there is a proof: the greed, and the further positions, with which to look for a better.
_CARE, _POLISH = 0.85, 16


class Strategy(NamedTuple):
    """How many positions to visit, and how many atoms of each to try moves on.

    `greed` is the weight of the work still to do. It falls once there is a proof, so as to find a
    shorter one. With no greed, the cheapest positions come first.
    """

    positions: int
    width: int = 2
    greed: float = 2.0


class Goal(NamedTuple):
    """Tests on the two sides. `glimpsed` is the quicker, and may miss some that are `reached`."""

    reached: Callable[[Term, Term], bool]
    glimpsed: Callable[[Term, Term], bool]


MEETING = Goal(same, same)


class _Position(NamedTuple):
    """The two sides after some moves. `outlook` adds the weighted work `to_do` to that `spent`."""

    outlook: float
    age: int
    spent: float
    to_do: float
    sides: Sides
    path: list[Move]


def after(moves: Iterable[Move], sides: Sides) -> Sides:
    left, right = sides
    for move in moves:
        change = {move.source: move.result}
        left, right = replace(left, change), replace(right, change)
    return left, right


def _price(move: Move, here: Sides, there: Sides) -> float:
    """Few short lines read best, and so does work on the left side."""
    lines = [new for old, new in zip(here, there, strict=True) if new is not old]
    reading = sum(1 + 0.03 * size(line) for line in lines)
    on_the_way = sum(0.25 + 0.02 * size(form) for form, _ in move.via)
    return reading + on_the_way + move.toll + 0.1 * (there[1] is not here[1])


def _spent(path: list[Move], sides: Sides) -> float:
    stops = accumulate(path, lambda here, move: after([move], here), initial=sides)
    return sum(_price(move, *pair) for move, pair in zip(path, pairwise(stops), strict=True))


def total_price(path: list[Move], sides: Sides) -> float:
    """The price of the moves, and of the algebra that is left to the reader at the end."""
    left, right = map(size, after(path, sides))
    return _spent(path, sides) + 0.05 * abs(left - right) + 0.02 * (left + right)


def _one_sided(path: list[Move], sides: Sides) -> Iterator[list[Move]]:
    """Each start of a path on one side alone. A move from there may spare the other side."""
    for side in sides:
        own: list[Move] = []
        for move in path:
            if (moved := replace(side, {move.source: move.result})) is not side:
                side, own = moved, [*own, move]
                yield own


def _successors(here: Sides, mover: Mover, width: int) -> Iterator[tuple[Move, Sides]]:
    for move in mover.options(here, differences(*here).values(), width):
        there = after([move], here)
        if sum(map(size, there)) <= _LARGEST:
            yield move, there


def _to_do(sides: Sides, mover: Mover, greed: float) -> float:
    """With no greed, the least that one more move can cost."""
    if not greed:
        return 1.1
    pending = differences(*sides)
    return mover.effort(pending) + bool(pending) / 2


def search(
    sides: Sides, mover: Mover, strategy: Strategy, goal: Goal = MEETING, avoid: Iterable[Term] = ()
) -> list[Move] | None:
    """A cheap list of moves that reaches the goal, if the strategy finds one.

    The left side never goes back to a term in `avoid`.
    """
    budget, width, weight = strategy
    ages = count()
    queue = [_Position(0, next(ages), 0, 0, sides, [])]
    seen: set[tuple[str, ...]] = set()
    behind = {*map(key, avoid)} - {key(sides[0])}
    best, least = None, inf
    while queue and len(seen) < budget and queue[0].outlook <= least:
        *_, spent, _, here, path = heapq.heappop(queue)
        if (place := tuple(map(key, here))) in seen or place[0] in behind:
            continue
        if goal.reached(*here):
            if best is None:
                budget, weight = min(budget, len(seen) + _POLISH), min(weight, _CARE)
                queue = [p._replace(outlook=p.spent + weight * p.to_do) for p in queue]
                queue += (
                    _Position(0, next(ages), _spent(own, sides), 0, after(own, sides), own)
                    for own in _one_sided(path, sides)
                )
                queue.sort()
            path, budget = pruned(path, sides, goal), budget - 1
            if (price := total_price(path, sides)) < least:
                best, least = path, price
            continue
        seen.add(place)
        for move, there in _successors(here, mover, width):
            cost = spent + _price(move, here, there)
            if cost < least and tuple(map(key, there)) not in seen:
                to_do = 0.0 if goal.glimpsed(*there) else _to_do(there, mover, weight)
                found = cost + (weight or 1) * to_do, next(ages), cost, to_do, there, [*path, move]
                heapq.heappush(queue, _Position(*found))
    return best


def pruned(path: list[Move], sides: Sides, goal: Goal = MEETING) -> list[Move]:
    """Without the moves that the goal does not need."""
    for move in reversed(path):
        unlike = [other for other in path if key(other.source) != key(move.source)]
        for shorter in (unlike, [other for other in path if other is not move]):
            if len(shorter) < len(path) and goal.reached(*after(shorter, sides)):
                path = shorter
                break
    return path
