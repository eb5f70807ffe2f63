"""Minima and maxima: every other point is worse, by a sum of squares."""

from collections.abc import Sequence
from dataclasses import replace

from derivations import terms as t
from derivations.proofs.checking import holds
from derivations.proofs.moves.choice import Mover
from derivations.proofs.phrases import Phrase
from derivations.proofs.school.algebra import excess
from derivations.proofs.search.inequalities import signed_chain
from derivations.proofs.search.signs import Signs
from derivations.proofs.steps import UNEXPLAINED, Chain, Step
from derivations.proofs.wording import point_term
from derivations.terms import Relation, Term
from derivations.theory.theorem import Waypoint


def _unknowns(optimum: Term, mover: Mover) -> Sequence[Term]:
    """The line's own letters where they will do, so that theorems about them apply."""
    usual = mover.known.fit.coefficients
    is_line = len(usual) == len(optimum.variables) > 1 and t.free(optimum).isdisjoint(usual)
    return usual if is_line and {*usual}.isdisjoint(optimum.variables) else optimum.variables


def optimum_chains(claim: Relation, mover: Mover, route: Sequence[Waypoint]) -> list[Chain]:
    optima = [side for side in claim.sides if isinstance(side, t.Optimum)]
    estimates = point_term([*map(mover.known.fit.at_fit, _unknowns(optima[0], mover))])
    point = next((side for side in claim.sides if side not in optima), estimates)
    if optima[1:] and not holds(t.equal(point, optima[0]), mover.known.model):
        return [Chain(claim.left, (Step(claim.right, (UNEXPLAINED,)),))]
    return [_worse_elsewhere(optimum, point, mover, route) for optimum in optima]


def _worse_elsewhere(optimum: Term, point: Term, mover: Mover, route: Sequence[Waypoint]) -> Chain:
    unknowns = _unknowns(optimum, mover)
    objective = optimum.objective
    before: Phrase = (
        "Compare the value at ",
        point,
        " with that at any point ",
        point_term(unknowns),
        ".",
    )
    kinds = {type(part) for part in t.subterms(objective)}
    if t.Exp in kinds and t.Log not in kinds:
        objective, before = t.Log(objective), (*before, " Taking logarithms keeps their order.")
    anywhere, best = (
        t.substitute(objective, dict(zip(optimum.variables, values, strict=True)))
        for values in (unknowns, point.args if isinstance(point, t.Point) else [point])
    )
    gap = excess(Relation(anywhere, ">=" if isinstance(optimum, t.ArgMin) else "<=", best))
    chain = signed_chain(gap, ">=", mover, Signs(mover.known, cites=False), route)
    closing = ("The difference is 0 only where every square is 0, and that is only at ", point, ".")
    return replace(chain, before=before, after=closing)
