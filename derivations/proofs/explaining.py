"""A proof for people of any claim that the kernel proves."""

from collections.abc import Sequence
from dataclasses import replace

from derivations import kernel
from derivations import terms as t
from derivations.decide import Decision
from derivations.proofs.algebra import excess
from derivations.proofs.chains import shortened
from derivations.proofs.checking import unchecked_steps
from derivations.proofs.equations import equation_chains, through
from derivations.proofs.inequalities import inequality_chain
from derivations.proofs.knowledge import Knowledge
from derivations.proofs.moves.choice import Mover
from derivations.proofs.optima import optimum_chains
from derivations.proofs.rules import names_in
from derivations.proofs.steps import UNEXPLAINED, Chain, Proof, Reason, Step
from derivations.proofs.surface import key
from derivations.terms import Model, Relation
from derivations.theory.model import simple, through_origin, weighted_fit
from derivations.theory.theorem import Theorem, Waypoint
from derivations.verdicts import Verdict

_ATTEMPTS = 3
_FEW_STEPS = 3


def explain(claim: Relation, model: Model, theorem: Theorem | None = None) -> Proof:
    """The steps that prove a claim. Raises `kernel.Unproved` if the kernel does not prove it.

    A claim of the catalogue cites only the theorems before its own, however it was asked for.

    >>> from derivations.proofs.phrases import spoken
    >>> proof = explain(t.equal(simple.sse, simple.sst * (1 - simple.r_squared)), simple.model)
    >>> [spoken(step.why) for step in proof.steps]
    ['definition of R²', 'cancelling']
    """
    conditions = kernel.prove(claim, model).conditions
    names = names_in(t.Point(*claim.sides, *(s for fact in model.assumptions for s in fact.sides)))
    fits = (fit for fit in (weighted_fit, through_origin) if {fit.slope, fit.size} & {*names})
    fit = (theorem.regression if theorem else next(fits, None)) or simple
    known = Knowledge(model, fit, conditions, names)
    if theorem:
        done = theorem.claims[: theorem.claims.index(claim)]
        return _checked(
            claim, replace(known, before=theorem.name, parts=done), theorem.route(claim)
        )
    for each in known.earlier.values():
        for stated in each.claims:
            if _gist(stated) == _gist(claim) and known.applies(each, stated):
                is_turned = claim.sign == "=" and key(claim.left) != key(stated.left)
                route = each.route(stated)
                guided = t.equal(claim.right, claim.left) if is_turned and route else claim
                return replace(
                    _checked(guided, replace(known, before=each.name), route), claim=claim
                )
    proof = _checked(claim, known)
    if name := _restated(proof, known):
        deeper = _checked(claim, replace(known, before=name))
        return deeper if deeper.is_explained else proof
    return proof


def proofs_of(decisions: Sequence[Decision], theorem: Theorem | None) -> tuple[Proof | None, ...]:
    """A proof for each decision, or None where the claim is not proved."""
    return tuple(
        explain(each.claim, each.model, theorem) if each.verdict is Verdict.PROVED else None
        for each in decisions
    )


def _gist(relation: Relation) -> object:
    if relation.sign in ("=", "!="):
        return frozenset(map(key, relation.sides)), relation.sign
    return key(excess(relation)), "=" in relation.sign


def _restated(proof: Proof, known: Knowledge) -> str | None:
    """The theorem that an equation only puts in other words. To cite it would beg the question."""
    if proof.claim.sign != "=" or len(proof.citations) != 1 or len(proof.steps) > _FEW_STEPS:
        return None
    theorem = known.earlier[proof.citations[0].name]
    subjects = {key(claim.left) for claim in theorem.claims}
    return theorem.name if subjects & set(map(key, proof.claim.sides)) else None


def _checked(claim: Relation, known: Knowledge, route: Sequence[Waypoint] = ()) -> Proof:
    """Search again, without the reasons at fault, if the kernel does not bear out a step."""
    for _ in range(_ATTEMPTS):
        chains = map(shortened, _chains(claim, Mover(known), route))
        proof = Proof(claim, known.model, known.conditions, tuple(chains))
        if (fault := next(unchecked_steps(proof), None)) is None:
            return proof
        known = replace(known, banned=known.banned | {*fault.reasons})
    whole = Chain(claim.left, (Step(claim.right, (UNEXPLAINED,), claim.sign),))
    return replace(proof, chains=(whole,))


def _chains(claim: Relation, mover: Mover, route: Sequence[Waypoint]) -> list[Chain]:
    left, right = claim.sides
    if isinstance(left, t.Optimum) or isinstance(right, t.Optimum):
        return optimum_chains(claim, mover, route)
    if claim.sign != "=":
        return [inequality_chain(claim, mover, route)]
    if isinstance(left, t.Point):
        pairs = zip(left.args, right.args, strict=True)
        return [chain for pair in pairs for chain in _chains(t.equal(*pair), mover, ())]
    if route:
        return [through(left, [*route, (right, "")], mover)]
    chains = equation_chains(left, right, mover)
    if not chains[0].steps:
        return [Chain(left, (Step(right, (Reason("the two sides are the same"),)),))]
    return chains
