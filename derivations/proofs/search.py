"""The search for moves that bring the two sides of a claim together."""

import heapq
from collections.abc import Callable, Iterable
from itertools import count
from math import inf

from derivations.proofs.moves.choice import Mover
from derivations.proofs.moves.move import Move
from derivations.proofs.steps import REARRANGED
from derivations.proofs.surface import differences, is_compound, key, replace, same, size
from derivations.terms import Term

Sides = tuple[Term, Term]
Goal = Callable[[Term, Term], bool]

_LARGEST = 160
_GREED, _CARE = 2.0, 0.9
_SECOND_THOUGHTS = 3


def after(moves: Iterable[Move], sides: Sides) -> Sides:
    left, right = sides
    for move in moves:
        change = {move.source: move.result}
        left, right = replace(left, change), replace(right, change)
    return left, right


def _price(move: Move, here: Sides, there: Sides) -> float:
    """Few short lines read best, and so does work on the left side."""
    indirect = len(move.via) + (move.reason.words == REARRANGED) + is_compound(move.source) / 4
    lines = [new for old, new in zip(here, there, strict=True) if new is not old]
    return (
        0.5 * indirect
        + sum(1 + 0.03 * size(line) for line in lines)
        + 0.1 * (there[1] is not here[1])
    )


def _total_price(path: list[Move], here: Sides) -> float:
    """The price of the moves, and of the algebra that is left to the reader at the end."""
    price = 0.0
    for move in path:
        there = after([move], here)
        price, here = price + _price(move, here, there), there
    left, right = map(size, here)
    return price + 0.05 * abs(left - right) + 0.02 * (left + right)


def search(
    sides: Sides, mover: Mover, budget: int, goal: Goal = same, avoid: Iterable[Term] = ()
) -> list[Move] | None:
    """A cheap list of moves that reaches the goal, if one is found within `budget` positions.

    The left side never goes back to a term in `avoid`.
    """
    order = count()
    queue: list[tuple[float, int, float, Sides, list[Move]]] = [(0, next(order), 0, sides, [])]
    seen: set[tuple[str, str]] = set()
    behind = {*map(key, avoid)} - {key(sides[0])}
    best, least, greed = None, inf, _GREED
    while queue and len(seen) < budget:
        _, _, cost, here, path = heapq.heappop(queue)
        place = key(here[0]), key(here[1])
        if place in seen or place[0] in behind or cost >= least:
            continue
        if goal(*here):
            if best is None:  # with a proof in hand, look for a shorter one with more care
                budget, greed = min(budget, len(seen) + budget // _SECOND_THOUGHTS), _CARE
                queue = sorted((c + (f - c) * _CARE / _GREED, o, c, *r) for f, o, c, *r in queue)
            path, budget = pruned(path, sides, goal), budget - 1
            if (price := _total_price(path, sides)) < least:
                best, least = path, price
            continue
        seen.add(place)
        for move in mover.options(here, differences(*here).values(), width=3):
            there = after([move], here)
            spent = cost + _price(move, here, there)
            is_new = (key(there[0]), key(there[1])) not in seen
            if is_new and spent < least and sum(map(size, there)) <= _LARGEST:
                rest = (
                    0
                    if same(*there)
                    else 0.5 + sum(map(mover.effort, differences(*there).values()))
                )
                heapq.heappush(
                    queue, (spent + greed * rest, next(order), spent, there, [*path, move])
                )
    return best


def pruned(path: list[Move], sides: Sides, goal: Goal) -> list[Move]:
    """Without the moves that the goal does not need."""
    for move in reversed(path):
        alike = [other for other in path if key(other.source) != key(move.source)]
        for shorter in (alike, [other for other in path if other is not move]):
            if len(shorter) < len(path) and goal(*after(shorter, sides)):
                path = shorter
                break
    return path
