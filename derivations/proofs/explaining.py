"""A proof for people of any claim that the kernel proves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from derivations import kernel
from derivations import terms as t
from derivations.proofs.chains import shortened
from derivations.proofs.equations import equation_chains, through
from derivations.proofs.inequalities import inequality_chain, optimum_chains, unequal_chain
from derivations.proofs.knowledge import Knowledge, excess, names_in
from derivations.proofs.moves.choice import Mover
from derivations.proofs.steps import UNEXPLAINED, Chain, Proof, Reason, Step
from derivations.proofs.surface import key
from derivations.terms import Condition, Model, Relation
from derivations.theory.model import simple, through_origin, weighted_fit
from derivations.theory.theorem import Theorem, Waypoint

_ATTEMPTS = 4


def explain(claim: Relation, model: Model, theorem: Theorem | None = None) -> Proof:
    """The steps that prove a claim. Raises `kernel.Unproved` if the kernel does not prove it.

    A claim of the catalogue cites only the theorems before its own, however it was asked for.

    >>> from derivations.proofs.phrases import spoken
    >>> proof = explain(t.equal(simple.ssr, simple.slope * simple.sxy), simple.model)
    >>> [spoken(step.why) for step in proof.steps]
    """
    conditions = _proved(claim, model).conditions
    known = _knowledge(claim, model, theorem)
    is_in_book = theorem is not None
    stated, theorem = (claim, theorem) if theorem else _in_catalogue(claim, known)
    waypoints: Sequence[Waypoint] = ()
    if theorem:
        done = theorem.claims[: theorem.claims.index(stated)] if is_in_book else ()
        known = replace(known, before=theorem.name, parts=done)
        waypoints = next((route.waypoints for route in theorem.routes if route.claim == stated), ())
    for _ in range(_ATTEMPTS):
        chains = [
            shortened(chain)
            for chain in _chains(stated if waypoints else claim, Mover(known), waypoints)
        ]
        proof = Proof(claim, model, conditions, tuple(chains))
        if not (faults := list(_unchecked(proof))):
            return proof
        known = known.without(faults[0].reasons)
    whole = Chain(claim.left, (Step(claim.right, (UNEXPLAINED,), claim.sign),))
    return Proof(claim, model, conditions, (whole,))


def _knowledge(claim: Relation, model: Model, theorem: Theorem | None) -> Knowledge:
    names = names_in(t.Point(*claim.sides, *(s for fact in model.assumptions for s in fact.sides)))
    fits = (fit for fit in (weighted_fit, through_origin) if {fit.sxx, fit.sxy} & set(names))
    return Knowledge(model, theorem.regression or simple if theorem else next(fits, simple), names)


def _in_catalogue(claim: Relation, known: Knowledge) -> tuple[Relation, Theorem | None]:
    """The first theorem that says the same, so that the claim is not proved by citing itself."""

    def gist(relation: Relation) -> object:
        if relation.sign == "=":
            return frozenset(key(side) for side in relation.sides)
        return key(excess(relation)), "=" in relation.sign

    for theorem in known.earlier.values():
        for stated in theorem.claims:
            if gist(stated) == gist(claim) and known.applies(theorem, stated):
                return stated, theorem
    return claim, None


def _chains(claim: Relation, mover: Mover, waypoints: Sequence[Waypoint]) -> list[Chain]:
    left, right = claim.sides
    if isinstance(left, t.Optimum) or isinstance(right, t.Optimum):
        return optimum_chains(claim, mover, waypoints)
    if claim.sign == "!=":
        return [unequal_chain(claim, mover)]
    if claim.sign != "=":
        return [inequality_chain(claim, mover, waypoints)]
    if isinstance(left, t.Point):
        pairs = zip(left.args, right.args, strict=True)
        return [chain for pair in pairs for chain in _chains(t.equal(*pair), mover, ())]
    if waypoints:
        return [through(left, [*waypoints, (right, "")], mover)]
    chains = equation_chains(left, right, mover)
    return (
        chains
        if chains[0].steps
        else [Chain(left, (Step(right, (Reason("the two sides are the same"),)),))]
    )


@lru_cache(maxsize=4096)
def _proved(claim: Relation, model: Model) -> kernel.Proved:
    return kernel.prove(claim, model)


def _as_relation(condition: Condition) -> Relation:
    if isinstance(condition, t.Varies):
        row = t.Column("", condition.row)
        return t.total((row[t.i] - t.total(row[t.j], t.j) / t.n) ** 2) > 0
    return condition


def _conditions(claim: Relation, model: Model) -> tuple[Condition, ...] | None:
    try:
        return _proved(claim, model).conditions
    except kernel.Unproved:
        return None


def _is_granted(condition: Condition, proof: Proof) -> bool:
    """Whether a step's condition is one of the proof's own, perhaps in other words."""
    usual = [t.n > least for least in range(proof.model.least_n)]
    if condition in (*proof.conditions, *usual):
        return True
    needed = _as_relation(condition)
    return any(
        _conditions(t.equal(excess(given), excess(needed)), proof.model) is not None
        for given in map(_as_relation, proof.conditions)
        if given.sign == needed.sign
    )


def _follows(claim: Relation, proof: Proof) -> bool:
    """Whether the kernel proves a claim with no conditions beyond the proof's own."""
    granted = proof.model.assuming(*map(_as_relation, proof.conditions))
    for model in dict.fromkeys([proof.model, granted]):
        needs = _conditions(claim, model)
        if needs is not None and all(_is_granted(need, proof) for need in needs):
            return True
    return False


def _unchecked(proof: Proof) -> Iterator[Step]:
    for chain in proof.chains:
        for link, step in zip(chain.links, chain.steps, strict=True):
            if not _follows(link, proof):
                yield step
