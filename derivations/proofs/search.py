"""The search for moves that bring the two sides of a claim together."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import inf
from typing import NamedTuple

from derivations.proofs.moves.choice import Mover
from derivations.proofs.moves.move import Move
from derivations.proofs.surface import differences, key, replace, same, size
from derivations.terms import Term

Sides = tuple[Term, Term]

_LARGEST = 160
_CARE = 0.7


class Strategy(NamedTuple):
    """How many positions to visit, and how many atoms of each to try moves on.

    `greed` is the weight of the work still to do. It falls once there is a proof, so as to find a
    shorter one.
    """

    positions: int
    width: int = 3
    greed: float = 2.0


class Goal(NamedTuple):
    """Tests on the two sides. `glimpsed` is the quicker, and may miss some that are `reached`."""

    reached: Callable[[Term, Term], bool]
    glimpsed: Callable[[Term, Term], bool]


MEETING = Goal(same, same)


class _Position(NamedTuple):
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
    return reading + move.toll + len(move.via) / 2 + 0.1 * (there[1] is not here[1])


def _total_price(path: list[Move], here: Sides) -> float:
    """The price of the moves, and of the algebra that is left to the reader at the end."""
    price = 0.0
    for move in path:
        there = after([move], here)
        price, here = price + _price(move, here, there), there
    left, right = map(size, here)
    return price + 0.05 * abs(left - right) + 0.02 * (left + right)


def _successors(here: Sides, mover: Mover, width: int) -> Iterator[tuple[Move, Sides]]:
    for move in mover.options(here, differences(*here).values(), width):
        there = after([move], here)
        if sum(map(size, there)) <= _LARGEST:
            yield move, there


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
                budget, weight = min(budget, len(seen) + budget // 3), min(weight, _CARE)
                queue = sorted(p._replace(outlook=p.spent + weight * p.to_do) for p in queue)
            path, budget = pruned(path, sides, goal), budget - 1
            if (price := _total_price(path, sides)) < least:
                best, least = path, price
            continue
        seen.add(place)
        for move, there in _successors(here, mover, width):
            cost = spent + _price(move, here, there)
            if cost < least and tuple(map(key, there)) not in seen:
                pending = () if goal.glimpsed(*there) else differences(*there).values()
                to_do = sum(map(mover.effort, pending if weight else ())) + bool(pending) / 2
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
