"""The verdict on one claim: the kernel and the search for a counterexample, held together."""

from dataclasses import dataclass
from functools import lru_cache

from derivations import kernel
from derivations.counterexamples import Witness, find_counterexample, probe
from derivations.terms import Condition, Model, Relation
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
    """A proof counts only beside one data set that fits the model and bears the claim out."""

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
    if proof.may_be_narrow and find_counterexample(claim, model, steps=BRIEF_SEARCH):
        return undecided("it fails on data that the proof would have to leave out")
    return Decision(claim, model, Verdict.PROVED, proof.conditions)
