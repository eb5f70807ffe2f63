"""Inequalities and optima: a difference is brought to a form whose sign can be seen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from derivations import kernel
from derivations import terms as t
from derivations.proofs import algebra
from derivations.proofs.chains import arriving, walk
from derivations.proofs.equations import through
from derivations.proofs.knowledge import excess
from derivations.proofs.moves.choice import Mover
from derivations.proofs.moves.move import Move
from derivations.proofs.phrases import Phrase
from derivations.proofs.search import after, pruned, search
from derivations.proofs.signs import Signs
from derivations.proofs.steps import DEFINITION, UNEXPLAINED, Chain, Reason, Step
from derivations.proofs.surface import atoms, parts
from derivations.proofs.tidying import gathered
from derivations.terms import Relation, Sign, Term
from derivations.theory.theorem import Waypoint

_POSITIONS = 30
_PLAIN = Reason("no term is negative")


def _unfoldings(start: Term) -> Iterator[list[Move]]:
    """Definitions alone, one layer more each time."""
    moves: list[Move] = []
    term = start
    while names := [atom for atom in atoms(term).values() if isinstance(atom, t.Named)]:
        outer = [name for name in names if not isinstance(name.definition, t.Total)] or names
        moves = moves + [Move(name, name.definition, Reason(DEFINITION, name)) for name in outer]
        term = after(moves, (start, algebra.ZERO))[0]
        yield moves


def _by_moves(start: Term, mover: Mover, signs: Signs) -> Chain | None:
    def is_plain(term: Term, _: Term) -> bool:
        return signs.showing(term) is not None

    sides = start, algebra.ZERO
    moves = search(sides, mover, _POSITIONS, is_plain)
    if moves is None:
        unfolded = (moves for moves in _unfoldings(start) if is_plain(*after(moves, sides)))
        if (moves := next(unfolded, None)) is None:
            return None
        moves = pruned(moves, sides, is_plain)
    return arriving(walk(start, moves, tidy=False), after(moves, sides)[0])


def _by_squares(start: Term, mover: Mover, signs: Signs) -> Chain | None:
    """The kernel writes the term in quantities whose signs do not constrain each other."""
    fit = mover.known.fit
    for vocabulary in ([], [*fit.summaries[:-2], fit.slope, fit.sse], fit.summaries):
        try:
            form = kernel.express(start, vocabulary, mover.known.model) if vocabulary else start
        except kernel.Unproved:
            continue
        if (target := signs.completed(form)) is not None:
            chain = through(start, [(target, "")], mover)
            if not vocabulary and len(chain.steps) == 1:
                return Chain(start, (Step(target, (Reason("completing the square"),)),))
            return chain
    return None


def _signed(
    start: Term, sign: Sign, mover: Mover, signs: Signs, waypoints: Sequence[Waypoint]
) -> Chain:
    """A chain that ends in `> 0` or `>= 0`."""
    if waypoints:
        found: Chain | None = through(start, waypoints, mover)
    else:
        found = _by_moves(start, mover, signs) or _by_squares(start, mover, signs)
    chain = found or Chain(start, ())
    chain = Chain(start, (*chain.steps, *(signs.showing(chain.terms[-1]) or ())))
    reasons = signs.why(chain.terms[-1])
    if chain.steps and chain.terms[-1] == 0:
        return chain
    why = (UNEXPLAINED,) if reasons is None else tuple(dict.fromkeys(reasons)) or (_PLAIN,)
    return Chain(start, (*chain.steps, Step(algebra.ZERO, why, sign)))


def _has_roots(term: Term) -> bool:
    return any(
        isinstance(part, t.Root | t.Absolute)
        or (isinstance(part, t.Named) and _has_roots(part.definition))
        for part in parts(gathered(term))
    )


def _is_explained(chain: Chain) -> bool:
    return all(UNEXPLAINED not in step.reasons for step in chain.steps)


def inequality_chain(claim: Relation, mover: Mover, waypoints: Sequence[Waypoint] = ()) -> Chain:
    signs = Signs(mover.known)
    small, large = claim.sides if "<" in claim.sign else claim.sides[::-1]
    sign: Sign = ">=" if "=" in claim.sign else ">"
    squares = [gathered(t.Power(side, 2)) for side in (small, large)]
    gap = excess(Relation(squares[0], "<=", squares[1]))
    is_rooted = _has_roots(small) or (_has_roots(large) and small != 0)
    if (
        is_rooted
        and signs.why(large) is not None
        and _holds(Relation(gap, sign, algebra.ZERO), mover)
    ):
        chain = _signed(gap, sign, mover, signs, waypoints)
        words: Phrase = ("Since ", large, " is not negative, it is enough to compare the squares.")
        if _is_explained(chain):
            return replace(
                chain,
                before=("It is enough to compare the squares.",) if large.is_Rational else words,
            )
    chain = _signed(excess(claim), sign, mover, signs, waypoints)
    return chain if small == 0 else replace(chain, before=("Look at the difference.",))


def _holds(claim: Relation, mover: Mover) -> bool:
    try:
        kernel.prove(claim, mover.known.model)
    except kernel.Unproved:
        return False
    return True


def unequal_chain(claim: Relation, mover: Mover) -> Chain:
    """One side is shown to be the larger."""
    larger = Relation(claim.left, ">", claim.right)
    return inequality_chain(larger if _holds(larger, mover) else replace(larger, sign="<"), mover)


def optimum_chains(claim: Relation, mover: Mover, waypoints: Sequence[Waypoint]) -> list[Chain]:
    """Every other point is worse than the claimed one, by a sum of squares."""
    optima = [side for side in claim.sides if isinstance(side, t.Optimum)]
    fit = mover.known.fit
    estimates = [fit.at_fit(variable) for variable in optima[0].variables]
    guess = t.Point(*estimates) if estimates[1:] else estimates[0]
    point = next((side for side in claim.sides if side not in optima), guess)
    if optima[1:] and not _holds(t.equal(point, optima[0]), mover):
        return [Chain(claim.left, (Step(claim.right, (UNEXPLAINED,)),))]
    return [_worse_elsewhere(optimum, point, mover, waypoints) for optimum in optima]


def _worse_elsewhere(
    optimum: Term, point: Term, mover: Mover, waypoints: Sequence[Waypoint]
) -> Chain:
    objective, variables = optimum.objective, optimum.variables
    coordinates = point.args if isinstance(point, t.Point) else [point]
    before: Phrase = ("Compare the value at ", point, " with the value at any other point.")
    if any(isinstance(part, t.Exp) for part in t.subterms(objective)) and not any(
        isinstance(part, t.Log) for part in t.subterms(objective)
    ):
        objective, before = t.Log(objective), (*before, " Taking logarithms keeps their order.")
    best = t.substitute(objective, dict(zip(variables, coordinates, strict=True)))
    gap = excess(Relation(objective, ">=" if isinstance(optimum, t.ArgMin) else "<=", best))
    chain = _signed(gap, ">=", mover, Signs(mover.known, cites=False), waypoints)
    unknowns = t.Point(*variables) if variables[1:] else variables[0]
    closing = (
        "The difference is 0 only if every square is 0, that is, at ",
        t.equal(unknowns, point),
        ".",
    )
    return replace(chain, before=before, after=closing)
