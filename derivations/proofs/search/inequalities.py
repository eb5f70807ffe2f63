"""Inequalities: a difference is brought to a form whose sign can be seen."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from derivations import kernel
from derivations import terms as t
from derivations.proofs.checking import holds
from derivations.proofs.moves.choice import Mover
from derivations.proofs.moves.move import Move
from derivations.proofs.phrases import Phrase
from derivations.proofs.school.algebra import ZERO, excess, negated, ordered
from derivations.proofs.school.surface import atoms, parts, same
from derivations.proofs.school.tidying import gathered
from derivations.proofs.search.chains import arriving, walk
from derivations.proofs.search.equations import through
from derivations.proofs.search.paths import Goal, Strategy, after, pruned, search
from derivations.proofs.search.signs import COMPLETING, Signs
from derivations.proofs.steps import DEFINITION, UNEXPLAINED, Chain, Reason, Step
from derivations.proofs.wording import strongest
from derivations.terms import Relation, Sign, Term
from derivations.theory.theorem import Waypoint

_STRATEGY = Strategy(positions=36)
_PLAIN = Reason("the sign of each part is plain")


def _distinct(reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    """Each reason once, and of the bounds on n only the highest."""
    kept = strongest(reason.about for reason in reasons if isinstance(reason.about, Relation))
    return tuple(
        r for r in dict.fromkeys(reasons) if not isinstance(r.about, Relation) or r.about in kept
    )


def _unfoldings(start: Term) -> Iterator[list[Move]]:
    """Definitions alone, one layer more each time."""
    moves: list[Move] = []
    term = start
    while names := [atom for atom in atoms(term).values() if isinstance(atom, t.Named)]:
        outer = [name for name in names if not isinstance(name.definition, t.Total)] or names
        moves = moves + [Move(name, name.definition, Reason(DEFINITION, name)) for name in outer]
        term = after(moves, (start, ZERO))[0]
        yield moves


def _by_moves(start: Term, sign: Sign, mover: Mover, signs: Signs) -> Chain | None:
    goal = Goal(
        reached=lambda term, _: signs.showing(term, sign) is not None,
        glimpsed=lambda term, _: signs.reasons(gathered(term), sign) is not None,
    )
    sides = start, ZERO
    moves = search(sides, mover, _STRATEGY, goal)
    if moves is None:
        unfolded = (moves for moves in _unfoldings(start) if goal.reached(*after(moves, sides)))
        if (moves := next(unfolded, None)) is None:
            return None
        moves = pruned(moves, sides, goal)
    return arriving(walk(start, moves, tidy=False), after(moves, sides)[0])


def _targets(start: Term, mover: Mover, signs: Signs) -> Iterator[Term | None]:
    """Forms that the kernel finds: a multiple of a known gap, or squares and a remainder."""
    known = mover.known
    summaries, rows = known.fit.summaries, t.free_indices(start)
    yield signs.completed(start)
    for bound, _ in known.bounds(start) if rows and signs.cites else ():
        if t.free_indices(*bound.sides) == rows:
            with suppress(kernel.Unproved):
                ratio = kernel.express(t.Quotient(start, excess(bound)), summaries, known.model)
                if signs.why(ratio) is not None:
                    yield t.Times(ratio, excess(bound))
    # The signs of the means, SXX, the slope and SSE do not constrain each other.
    for vocabulary in ([*summaries[:-2], known.fit.slope, known.fit.sse], summaries):
        with suppress(kernel.Unproved):
            yield signs.completed(kernel.express(start, vocabulary, known.model))


def _by_target(start: Term, sign: Sign, mover: Mover, signs: Signs) -> Chain | None:
    for target in _targets(start, mover, signs):
        if target is not None and signs.reasons(target, sign) is not None:
            if same(start, target):
                return Chain(start, (Step(target, (COMPLETING,)),))
            chain = through(start, [(target, "")], mover)
            plain = [signs.reasons(term, sign) is not None for term in chain.terms]
            return Chain(start, chain.steps[: plain.index(True)]) if any(plain) else chain
    return None


def signed_chain(
    start: Term, sign: Sign, mover: Mover, signs: Signs, route: Sequence[Waypoint]
) -> Chain:
    """A chain that ends in `> 0` or `>= 0`."""
    if route:
        chain = through(start, route, mover)
    else:
        found = _by_moves(start, sign, mover, signs) or _by_target(start, sign, mover, signs)
        chain = found or Chain(start, ())
    chain = Chain(start, (*chain.steps, *(signs.showing(chain.terms[-1], sign) or ())))
    if chain.steps and chain.terms[-1] == 0:
        return chain
    reasons = signs.reasons(chain.terms[-1], sign)
    why = (UNEXPLAINED,) if reasons is None else _distinct(reasons) or (_PLAIN,)
    return Chain(start, (*chain.steps, Step(ZERO, why, sign)))


def _has_roots(term: Term) -> bool:
    return any(
        isinstance(part, t.Root | t.Absolute)
        or (isinstance(part, t.Named) and _has_roots(part.definition))
        for part in parts(gathered(term))
    )


def _by_squaring(inner: Term, bound: Term, sign: Sign, mover: Mover, signs: Signs) -> Chain | None:
    """-bound <= inner <= bound, from their squares."""
    if inner == 0 or not (_has_roots(inner) or _has_roots(bound)) or signs.why(bound) is None:
        return None
    small, large = (gathered(t.Power(side, 2)) for side in (inner, bound))
    gap = excess(Relation(small, "<=", large))
    if not holds(Relation(gap, sign, ZERO), mover.known.model):
        return None
    since: Phrase = ("It",) if bound.is_Rational else ("Since ", bound, " is not negative, it")
    chain = signed_chain(gap, sign, mover, signs, ())
    before = (*since, " is enough to compare the squares.")
    return replace(chain, before=before) if chain.is_explained else None


def inequality_chain(claim: Relation, mover: Mover, route: Sequence[Waypoint]) -> Chain:
    if claim.sign == "!=":
        is_larger = holds(replace(claim, sign=">"), mover.known.model)
        claim = replace(claim, sign=">" if is_larger else "<")
    signs = Signs(mover.known)
    small, large = ordered(claim)
    sign: Sign = ">=" if "=" in claim.sign else ">"
    if small != 0 and (reasons := signs.reasons(excess(claim), sign)):
        return Chain(claim.left, (Step(claim.right, _distinct(reasons), claim.sign),))
    for inner, bound in () if route else [(small, large), (large, gathered(negated(small)))]:
        if bound != 0 and (squared := _by_squaring(inner, bound, sign, mover, signs)):
            return squared
    chain = signed_chain(excess(claim), sign, mover, signs, route)
    return chain if small == 0 else replace(chain, before=("Look at the difference.",))
