"""The verdict on one claim: the kernel and the search for a counterexample, held together."""

from dataclasses import dataclass
from functools import lru_cache

from derivations import kernel
from derivations.counterexamples import Witness, find_counterexample, probe
from derivations.terms import Condition, Derivative, Model, Relation, Repeated, Term, n, subterms
from derivations.verdicts import Verdict

BRIEF_SEARCH = 60_000


@dataclass(frozen=True)
class Decision:
    claim: Relation
    model: Model
    verdict: Verdict
    conditions: tuple[Condition, ...] = ()
    counterexample: Witness | None = None
    reason: str = ""


def proves(claim: Relation, model: Model) -> Decision | None:
    """The decision if the claim is proved. It makes no search for a counterexample."""
    decision = _try_proof(claim, model)
    return decision if decision.verdict is Verdict.PROVED else None


@lru_cache(maxsize=1024)
def decide(claim: Relation, model: Model) -> Decision:
    """Prove a claim, refute it, or say why neither was possible."""
    decision = _try_proof(claim, model)
    if decision.verdict is not Verdict.PROVED and (witness := _refutation(claim, model)):
        return Decision(claim, model, Verdict.REFUTED, counterexample=witness)
    return decision


def _refutation(claim: Relation, model: Model) -> Witness | None:
    witness = find_counterexample(claim, model) or probe(claim, model)
    return witness if witness and not witness.holds else None


@lru_cache(maxsize=4096)
def _try_proof(claim: Relation, model: Model) -> Decision:
    """A proof counts only beside one data set that meets its conditions and bears it out."""

    def undecided(reason: str) -> Decision:
        return Decision(claim, model, Verdict.UNDECIDED, reason=reason)

    example = probe(claim, model)
    if example and not example.holds:
        return undecided("it fails on a trial data set")
    try:
        proof = kernel.prove(claim, model)
    except kernel.Unproved as failure:
        return undecided(str(failure))
    if example is None:
        return undecided("no data were found that meet the assumptions and define both sides")
    if _may_ask_too_much(proof) and find_counterexample(claim, model, steps=BRIEF_SEARCH):
        return undecided("it fails on data that the proof would have to leave out")
    return Decision(claim, model, Verdict.PROVED, proof.conditions)


def _may_ask_too_much(proof: kernel.Proved) -> bool:
    """Whether a condition may leave out data on which both sides are defined.

    The kernel takes a^n and products through logarithms, so it asks for positive terms, and it
    divides by them in their derivatives. It asks for the rows that a sum's limits name, and for a
    summand to be defined even where the sum is empty.
    """
    added = [
        c
        for c in proof.conditions
        if isinstance(c, Relation)
        and c not in proof.model.assumptions
        and not (c.left == n and c.sign == ">" and c.right < proof.model.least_n)
    ]
    parts = (part for side in proof.claim.sides for part in subterms(side))
    return bool(added) and (any(c.sign == ">" for c in added) or any(map(_is_delicate, parts)))


def _is_delicate(part: Term) -> bool:
    partial = isinstance(part, Repeated) and (part.lower, part.upper) != (1, n)
    return partial or isinstance(part, Derivative)
