"""Refuting a step, if no fair doubt remains that it is an error."""

from dataclasses import replace

from derivations.counterexamples import Witness
from derivations.decide import Decision, proves
from derivations.documents.judging import confidence
from derivations.documents.judging.confidence import Doubt
from derivations.documents.judging.edits import Weight
from derivations.documents.judging.neighbours import (
    is_detour,
    settle_by_later_steps,
)
from derivations.documents.judging.repairs import find_repair
from derivations.documents.judging.special_cases import special_case
from derivations.documents.judging.steps import Outcome, Step, is_numeric, undecided
from derivations.documents.judging.trials import Candidate, Trial
from derivations.latex.syntax import ZERO
from derivations.terms import Quotient, equal, subterms
from derivations.verdicts import Verdict

NO_VALUE = "a denominator is 0 for all data"
_SHORTEST_DECISIVE = 4


def challenge(trial: Trial, *known: Doubt) -> Outcome:
    """The caller may know of more reasons to think that the step is no error."""
    candidate = trial.first
    if candidate is None:
        return undecided(trial.problem)
    unsure = Outcome(Verdict.UNDECIDED, relation=candidate.relation, names=candidate.names)
    if bar := next(confidence.bars(trial, candidate), ""):
        return replace(unsure, reason=bar)
    grave = next(confidence.grave_doubts(trial, candidate), "")
    if grave and not has_decisive_slip(trial):
        return replace(unsure, reason=grave)
    outcome = trial.refutation()
    decision = outcome.decision
    if decision is None or decision.counterexample is None:
        if hint := _mend_division_by_zero(trial):
            return replace(unsure, reason=NO_VALUE, hint=hint)
        unknown = (f"{symbol} has no definition" for symbol in trial.findings.unknown)
        return next((replace(unsure, reason=reason) for reason in unknown), outcome)
    if _fails_only_at_the_edge(trial, decision.counterexample):
        return replace(unsure, reason="it fails only where the two sides are equal")
    if excuse := trial.excuse():
        if settle_by_later_steps(trial):
            return challenge(Trial(trial.step, trial.scope, literal=trial.literal), *known)
        return replace(unsure, reason=f"it holds if {excuse}")
    if _may_be_a_value(trial.step, decision, decision.counterexample):
        known = (*known, Doubt("it may be a worked value"))
    doubt = confidence.strongest_doubt(trial, candidate, known)
    hint, weight = diagnose(trial, decision, slight=doubt.needs < Weight.TELLING)
    if weight < doubt.needs and not is_detour(trial):
        return replace(unsure, reason=f"it does not hold in general, but {doubt.reason}", hint=hint)
    return replace(outcome, hint=hint)


def diagnose(trial: Trial, decision: Decision, *, slight: bool = True) -> tuple[str, Weight]:
    """How to mend a refuted step, and how strongly that shows it to be a slip of the pen."""
    witness = decision.counterexample
    if witness is None:
        return "", Weight.NONE
    if repair := find_repair(trial, witness, Weight.TELLING):
        return repair.hint, repair.weight
    case = special_case(decision, trial.context.regression)
    if slight and (not case or confidence.slight_slips_count(trial)):
        repair = find_repair(trial, witness, Weight.SLIGHT, most=Weight.SLIGHT)
    return (repair.hint, repair.weight) if repair else (case, Weight.NONE)


def has_decisive_slip(trial: Trial) -> bool:
    """In a short formula even a sign proves little, as in x = -x."""
    long_enough = trial.step.length >= _SHORTEST_DECISIVE
    return long_enough and find_repair(trial, None, Weight.DECISIVE) is not None


def _mend_division_by_zero(trial: Trial) -> str:
    """A side with no value has no counterexample, but a slip of the pen may explain it."""
    if not all(_divides_by_zero(c) for c in trial.candidates() if c.fair):
        return ""
    repair = find_repair(trial, None, Weight.TELLING)
    return repair.hint if repair else ""


def _divides_by_zero(candidate: Candidate) -> bool:
    parts = (part for side in candidate.relation.sides for part in subterms(side))
    divisors = {part.denominator for part in parts if isinstance(part, Quotient)}
    return any(proves(equal(divisor, 0), candidate.model) for divisor in divisors)


def _fails_only_at_the_edge(trial: Trial, witness: Witness) -> bool:
    if trial.step.sign not in ("<", ">") or witness.left != witness.right:
        return False
    loose = Trial(replace(trial.step, sign=trial.step.sign + "="), trial.scope)
    return loose.refutation().verdict is not Verdict.REFUTED


def _may_be_a_value(step: Step, decision: Decision, witness: Witness) -> bool:
    """A side that is set to a number other than 0 may be a worked value, unless it is constant."""
    if step.sign != "=" or not is_numeric(step.right) or step.right == ZERO:
        return False
    constant = equal(decision.claim.left, witness.left)
    return not (witness.left.is_Rational and proves(constant, decision.model))
