"""A proof for people of any claim that the kernel proves."""

from collections.abc import Sequence
from dataclasses import replace

from derivations import terms as t
from derivations.decide import Decision
from derivations.proofs.checking import unchecked_steps
from derivations.proofs.knowledge.known import Knowledge
from derivations.proofs.knowledge.rules import names_in
from derivations.proofs.moves.choice import Mover
from derivations.proofs.school.algebra import excess
from derivations.proofs.school.surface import key
from derivations.proofs.search.chains import shortened
from derivations.proofs.search.equations import equation_chains, through
from derivations.proofs.search.inequalities import inequality_chain
from derivations.proofs.search.optima import optimum_chains
from derivations.proofs.steps import (
    ASSUMPTION,
    EARLIER_PART,
    UNEXPLAINED,
    Chain,
    Proof,
    Reason,
    Step,
)
from derivations.terms import Relation
from derivations.theory.model import simple, through_origin, weighted_fit
from derivations.theory.theorem import Theorem, Waypoint
from derivations.verdicts import Verdict

_ATTEMPTS = 3
_FEW_STEPS = 3


def explain(decision: Decision, theorem: Theorem | None = None) -> Proof | None:
    """The steps that prove a claim, or None if it is not proved.

    A claim of the catalogue cites only the theorems before its own, however it was asked for.

    >>> from derivations.decide import decide
    >>> from derivations.proofs.phrases import spoken
    >>> claim = t.equal(simple.sse, simple.sst * (1 - simple.r_squared))
    >>> [spoken(step.why) for step in explain(decide(claim, simple.model)).steps]
    ['definition of R²', 'cancelling']
    """
    if decision.verdict is not Verdict.PROVED:
        return None
    claim, model, conditions = decision.claim, decision.model, decision.conditions
    names = names_in(t.Point(*claim.sides, *(s for fact in model.assumptions for s in fact.sides)))
    fits = (fit for fit in (weighted_fit, through_origin) if {fit.slope, fit.size} & {*names})
    fit = (theorem.regression if theorem else next(fits, None)) or simple
    known = Knowledge(model, fit, conditions, names)
    if theorem:
        done = theorem.claims[: theorem.claims.index(claim)]
        parts = tuple((part, Reason(f"{EARLIER_PART}{k}")) for k, part in enumerate(done, 1))
        known = replace(known, before=theorem.name, lemmas=parts)
        return _checked(claim, known, theorem.route(claim))
    for each, stated in known.citable:
        if _gist(stated) == _gist(claim):
            is_turned = claim.sign == "=" and key(claim.left) != key(stated.left)
            route = each.route(stated)
            guided = t.equal(claim.right, claim.left) if is_turned and route else claim
            return replace(_checked(guided, replace(known, before=each.name), route), claim=claim)
    proof = _checked(claim, known)
    if name := _restated(proof, known):
        deeper = _checked(claim, replace(known, before=name))
        return deeper if deeper.is_explained else proof
    return proof


def _gist(relation: Relation) -> object:
    if relation.sign in ("=", "!="):
        return frozenset(map(key, relation.sides)), relation.sign
    return key(excess(relation)), "=" in relation.sign


def _restated(proof: Proof, known: Knowledge) -> str | None:
    """The theorem that an equation only puts in other words. To cite it would beg the question."""
    if proof.claim.sign != "=" or len(proof.citations) != 1 or len(proof.steps) > _FEW_STEPS:
        return None
    if any(reason.words == ASSUMPTION for step in proof.steps for reason in step.reasons):
        return None
    theorem = known.earlier[proof.citations[0].name]
    subjects = {key(claim.left) for claim in theorem.claims}
    return theorem.name if subjects & set(map(key, proof.claim.sides)) else None


def _checked(claim: Relation, known: Knowledge, route: Sequence[Waypoint] = ()) -> Proof:
    """Search again, without the reasons at fault, if the kernel does not bear out a step."""
    for _ in range(_ATTEMPTS):
        chains = map(shortened, _chains(claim, Mover(known), route))
        proof = Proof(claim, known.model, known.conditions, tuple(chains))
        if not (faults := unchecked_steps(proof)):
            return proof
        known = replace(known, banned=known.banned | {*faults[0].reasons})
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
