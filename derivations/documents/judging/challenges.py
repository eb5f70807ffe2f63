"""Refuting a step, if no fair doubt remains that it is an error."""

from dataclasses import replace

from derivations.counterexamples import Witness
from derivations.decide import Decision, proves
from derivations.documents.judging import confidence
from derivations.documents.judging.repairs import find_repair, hint_for
from derivations.documents.judging.steps import Outcome, Step, is_numeric, undecided
from derivations.documents.judging.trials import Candidate, Trial
from derivations.latex.syntax import ZERO
from derivations.terms import Quotient, equal, subterms
from derivations.verdicts import Verdict

NO_VALUE = "a denominator is 0 for all data"


def challenge(trial: Trial, doubt: str = "") -> Outcome:
    """`doubt` is one more reason, known to the caller, to think that the step is no error."""
    candidate = trial.first
    if candidate is None:
        return undecided(trial.problem)
    unsure = Outcome(Verdict.UNDECIDED, relation=candidate.relation, names=candidate.names)
    if bar := next(confidence.bars(trial, candidate), ""):
        return replace(unsure, reason=bar)
    doubt = next(confidence.doubts(trial, candidate), doubt)
    outcome = trial.refutation()
    decision = outcome.decision
    if decision is None or decision.counterexample is None:
        if hint := _mend_division_by_zero(trial):
            return replace(unsure, reason=NO_VALUE, hint=hint)
        return replace(unsure, reason=doubt) if trial.findings.unknown else outcome
    if _fails_only_at_the_edge(trial, decision.counterexample):
        return replace(unsure, reason="it fails only where the two sides are equal")
    if excuse := trial.excuse():
        return replace(unsure, reason=f"it holds if {excuse}")
    if _may_be_a_value(trial.step, decision, decision.counterexample):
        doubt = doubt or "it may be a worked value"
    hint, telling = hint_for(trial, decision)
    if doubt and not telling:
        return replace(unsure, reason=f"it does not hold in general, but {doubt}", hint=hint)
    return replace(outcome, hint=hint)


def _mend_division_by_zero(trial: Trial) -> str:
    """A side with no value has no counterexample, but a slip of the pen may explain it."""
    if not all(_divides_by_zero(c) for c in trial.candidates() if c.fair):
        return ""
    repair = find_repair(trial, None)
    return f"it holds with {repair.words}" if repair and repair.telling else ""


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
