"""The steps from one side of an equation to the other."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import inf
from operator import itemgetter

from derivations import kernel
from derivations import terms as t
from derivations.proofs.moves.choice import Mover
from derivations.proofs.moves.move import Move
from derivations.proofs.school.algebra import ZERO
from derivations.proofs.school.surface import differences, same, shown, size
from derivations.proofs.school.tidying import simplest
from derivations.proofs.search.chains import arriving, linked, turned, walk
from derivations.proofs.search.paths import Goal, Strategy, after, pruned, search, total_price
from derivations.proofs.steps import DEFINITION, UNEXPLAINED, WORKED_OUT, Chain, Reason, Step
from derivations.terms import Term
from derivations.theory.theorem import Waypoint

_USUAL = Strategy(positions=110)
_NEARBY = Strategy(positions=12, greed=0)
# One atom at a time, so that easy moves elsewhere cannot use up the positions.
_HARDEST_FIRST = Strategy(positions=60, width=1, greed=1.5)
# The price of a proof that is not worth a second search.
_CHEAP = 16
_FEW_STEPS = 2
_HEAVY = 16
_LONG_LINE = 35


def _halves(
    left: Term, right: Term, mover: Mover, avoid: Sequence[Term] = ()
) -> tuple[Chain, Chain]:
    """A chain from each side. Algebra alone makes their ends equal.

    Only the way to a waypoint has terms to `avoid`. It is likely to be short.
    """
    sides, found = (left, right), []
    for strategy in (_NEARBY, _USUAL, _HARDEST_FIRST) if avoid else (_USUAL, _HARDEST_FIRST):
        if (moves := search(sides, mover, strategy, avoid=avoid)) is not None:
            found.append((total_price(moves, sides), moves))
            if found[-1][0] <= _CHEAP:
                break
    if not found:
        return Chain(left, (Step(right, (UNEXPLAINED,)),)), Chain(right, ())
    _, moves = min(found, key=itemgetter(0))
    return walk(left, moves), walk(right, moves)


def through(start: Term, waypoints: Sequence[Waypoint], mover: Mover) -> Chain:
    """One chain that passes each waypoint in turn."""
    chain = Chain(start, ())
    for stop, words in waypoints:
        last = chain.terms[-1]
        if words and isinstance(last, t.Named) and same(last.definition, stop):
            chain = Chain(start, (*chain.steps, Step(last.definition, (Reason(DEFINITION, last),))))
        forward, backward = _halves(chain.terms[-1], stop, mover, chain.terms)
        if words:
            forward = arriving(forward, backward.terms[-1], Reason(words))
        chain = Chain(start, chain.steps + linked(forward, turned(backward)).steps)
    return chain


def _surprise(forward: Chain, backward: Chain) -> float:
    """How hard it is to foresee a chain that goes out along one half and back along the other."""
    growth = size(backward.terms[-1]) - size(forward.terms[-1]) if backward.steps else 0
    return len(backward.steps) + max(growth - 2, 0) / 3


def _burden(chains: Sequence[Chain]) -> float:
    """How much there is to read. Long lines count for more than their length."""
    if not all(chain.is_explained for chain in chains):
        return inf
    return sum(1 + (size(s.term) / _LONG_LINE) ** 3 for chain in chains for s in chain.steps)


def equation_chains(left: Term, right: Term, mover: Mover) -> list[Chain]:
    """The steps in one go or, where that is hard to follow, with side calculations first."""
    direct = _joined(*_halves(left, right, mover))
    if _burden(direct) <= _HEAVY:
        return direct
    others = _in_pieces(left, right, mover), _summaries_first(left, right, mover)
    return min([direct, *filter(None, others)], key=_burden)


def _summaries_first(left: Term, right: Term, mover: Mover) -> list[Chain]:
    """Where an assumption gives a column, as in y_i = a + b x_i, work out its sums first."""
    known = mover.known
    given = t.symbols_of(*(fact.left for fact in known.model.assumptions if _gives_column(fact)))
    others = [each for each in known.fit.summaries if given.isdisjoint(t.symbols_of(each))]
    lemmas = []
    for summary in (each for each in known.fit.summaries if each not in others):
        with suppress(kernel.Unproved):
            lemmas.append(t.equal(summary, kernel.express(summary, others, known.model)))
    if not lemmas:
        return []
    informed = replace(known, lemmas=(*known.lemmas, *((each, WORKED_OUT) for each in lemmas)))
    chains = _joined(*_halves(left, right, Mover(informed)))
    used = {part for chain in chains for term in chain.terms for part in shown(term)}
    pieces = (through(each.left, [(each.right, "")], mover) for each in lemmas if each.left in used)
    return _introduced([*pieces], chains)


def _gives_column(fact: t.Relation) -> bool:
    return fact.sign == "=" and isinstance(fact.left, t.Datum)


def _introduced(pieces: list[Chain], chains: list[Chain]) -> list[Chain]:
    """Side calculations and then the main one, with the words that lead into each."""
    if not pieces:
        return chains
    return [
        replace(pieces[0], before=("First work out the pieces.",)),
        *pieces[1:],
        replace(chains[0], before=chains[0].before or ("Now put them in.",)),
        *chains[1:],
    ]


def _side_calculations(sides: tuple[Term, Term], mover: Mover) -> list[Chain]:
    """Each sum, moment or name that takes several steps, worked out on its own."""

    def is_done(term: Term, _: Term) -> bool:
        return all(map(mover.is_settled, differences(term, ZERO).values()))

    chains, done = [], Goal(is_done, lambda *_: False)
    for atom in differences(*sides).values():
        moves = search((atom, ZERO), mover, _HARDEST_FIRST, done)
        if moves and len(moves) > 1:
            chain = walk(atom, moves)
            chains.append(arriving(chain, simplest(chain.terms[-1])))
    return chains


def _in_pieces(left: Term, right: Term, mover: Mover) -> list[Chain]:
    pieces = _side_calculations((left, right), mover)
    if not pieces:
        return []
    opening = [Move(piece.start, piece.terms[-1], WORKED_OUT) for piece in pieces]
    rest = search(after(opening, (left, right)), mover, _USUAL)
    if rest is None:
        return []
    moves = pruned(opening + rest, (left, right))
    needed = [piece for piece, move in zip(pieces, opening, strict=True) if move in moves]
    halves = []
    for side in (left, right):
        own = next((piece for piece in needed if piece.start == side), None)
        chain = walk(side, moves)
        if own:  # a side that is one such piece is worked out in place
            needed.remove(own)
            chain = Chain(side, own.steps + chain.steps[1:])
        halves.append(chain)
    return _introduced(needed, _joined(*halves))


def _joined(forward: Chain, backward: Chain) -> list[Chain]:
    """One chain where that reads well, and otherwise one from each side."""
    from_left, from_right = _surprise(forward, backward), _surprise(backward, forward)
    if from_left <= min(_FEW_STEPS, from_right + 1):
        return [linked(forward, turned(backward))]
    if from_right <= _FEW_STEPS or not forward.steps:
        chain = linked(backward, turned(forward))
        return [replace(chain, before=("Start from the right side.",))]
    ends = [forward.terms[-1], backward.terms[-1]]
    common = min([*map(simplest, ends), *ends], key=size)
    return [
        replace(arriving(forward, common), before=("Work on the left side.",)),
        replace(arriving(backward, common), before=("The right side comes to the same.",)),
    ]
