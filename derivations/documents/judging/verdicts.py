"""The verdict on one step of a document: the order in which its readings are tried."""

from dataclasses import replace

from derivations.documents.judging import departures, laws, naming
from derivations.documents.judging.challenges import challenge, has_decisive_slip
from derivations.documents.judging.definitions import Subject, define, subject_in
from derivations.documents.judging.forms import by_its_form
from derivations.documents.judging.givens import GIVEN, is_given, suppose
from derivations.documents.judging.neighbours import within_its_chain
from derivations.documents.judging.steps import Outcome, Step, assumed, undecided
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.leads import Role
from derivations.terms import has_expectation

_USUAL_MODEL = "the straight-line model holds"
_UNBRACKETED = "if the term is meant to be inside the sum, add brackets; if not, it may lack an n"


def judge(step: Step, scope: Scope) -> Outcome:
    """Decide a step, and put in force whatever it defines or assumes."""
    trial = Trial(step, scope)
    if outcome := by_its_form(trial):
        return outcome
    trial = within_its_chain(trial)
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
    if not is_given(subject, trial):
        return challenge(trial)
    # Nobody lays down a condition that is an identity but for one sign.
    if trial.first and has_decisive_slip(trial) and (outcome := challenge(trial)).decision:
        return outcome
    return suppose(trial)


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
    averages = candidate.context.regression and has_expectation(*candidate.relation.sides)
    if averages and (fact := trial.scope.fact(Kind.CONTRARY_MOMENTS)) and not fact.lapsed:
        return undecided(fact.value)
    if lacking := departures.needed(decision, trial.scope, withdrawn=True):
        return undecided(f"the text does not assume here that {lacking[0]}")
    if departures.is_of_another_fit(step, candidate):
        return undecided(departures.ANOTHER_FIT)
    if step.statement.cut_short and step.link == len(step.statement.signs) - 1:
        return undecided("it is only a part of a formula")
    trial.scope.unbracketed |= candidate.context.reading.unbracketed
    if candidate.context.reading.stretched and not trial.scope.unbracketed:
        doubtful = undecided("it holds only if a sum takes in the mean that follows it")
        return replace(doubtful, relation=candidate.relation, notes=(_UNBRACKETED,))
    trial.learn()
    trial.scope.last_proof = trial.scope.section
    if subject and step.role is Role.DEFINITION and subject.kind == "letter" and not subject.own:
        _keep(subject, trial)
    outcome = candidate.outcome(decision)
    provisos = departures.needed(decision, trial.scope, withdrawn=False)
    if averages and trial.scope.holds(Kind.OTHER_MODEL):
        provisos.append(_USUAL_MODEL)
    return replace(outcome, provisos=(*outcome.provisos, *provisos))


def _keep(subject: Subject, trial: Trial) -> None:
    """A letter that is defined as usual keeps that meaning, where a later model would change it."""
    if subject.usual is None or (subject.usual.shaky and len(subject.usual.meanings) == 1):
        define(subject, trial.step, trial.scope)
