"""The verdict on one step of a document: the order in which its readings are tried."""

from derivations.documents.judging import laws, naming
from derivations.documents.judging.challenges import challenge
from derivations.documents.judging.definitions import Subject, define, subject_in
from derivations.documents.judging.forms import by_its_form
from derivations.documents.judging.givens import GIVEN, is_given, suppose
from derivations.documents.judging.steps import Outcome, Step, assumed
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.cues import Role


def judge(step: Step, scope: Scope) -> Outcome:
    """Decide a step, and put in force whatever it defines or assumes."""
    trial = Trial(step, scope)
    if outcome := by_its_form(trial):
        return outcome
    subject = subject_in(step, scope) if step.opens else None
    if subject and (outcome := naming.introduce(subject, trial) or naming.choose(subject, trial)):
        return outcome
    if (
        outcome := _proof(subject, trial)
        or laws.state_moment(step, scope)
        or naming.name_result(trial)
    ):
        return outcome
    if subject and (outcome := naming.redefine(subject, trial)):
        return outcome
    return suppose(trial) if is_given(subject, trial) else challenge(trial)


def _proof(subject: Subject | None, trial: Trial) -> Outcome | None:
    """A proof, unless the step is one of the assumptions that the proof would rest on."""
    if trial.proof is None:
        return None
    step, (candidate, decision) = trial.step, trial.proof
    alone = len(step.statement.signs) == 1
    if step.role is not Role.CLAIM and alone and laws.is_of_errors(step, trial.scope):
        return assumed("it is part of the model")
    if step.role in GIVEN and decision.model.assumptions != candidate.model.assumptions:
        return suppose(trial)
    trial.learn()
    if subject and step.role is Role.DEFINITION and subject.kind == "letter" and not subject.own:
        _keep(subject, trial)
    return candidate.outcome(decision)


def _keep(subject: Subject, trial: Trial) -> None:
    """A letter that is defined as usual keeps that meaning, where a later model would change it."""
    if subject.usual is None or (subject.usual.shaky and len(subject.usual.meanings) == 1):
        define(subject, trial.step, trial.scope)
