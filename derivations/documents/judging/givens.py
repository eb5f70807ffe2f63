"""Steps that are no claims: conditions, hypotheses and the values of a worked example."""

from dataclasses import replace

from derivations.documents.judging.definitions import Subject
from derivations.documents.judging.steps import Outcome, Step, assumed, is_numeric, numbers_in
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline import cues
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.leads import Role
from derivations.latex.symbols import powered, symbol_of, symbols_in
from derivations.latex.syntax import ONE, ZERO
from derivations.terms import (
    Datum,
    Named,
    Power,
    Relation,
    Term,
    Times,
    Total,
    equal,
    i,
    symbols_of,
    total,
)
from derivations.theory.model import alpha, beta, simple, x

GIVEN = (Role.SUPPOSITION, Role.CONDITION, Role.HYPOTHESIS)
# The statistics whose range is a theorem, by the start of their labels.
_BOUNDED = ("R^2", "adjR^2", "r_", "h_")
# "If this is 0" holds to the end of the section, and other conditions for their paragraph.
_USUALLY_ZERO = (simple.x_mean, simple.y_mean, total(x[i]), alpha, beta)
_LARGEST_CONSTANT = 4


def is_worked(step: Step) -> bool:
    """Whether a step holds numbers that only data could have put there."""
    numbers = [digits for side in step.sides for digits in numbers_in(side)]
    left, right = symbol_of(step.left), {s.base.lower() for s in symbols_in(step.right or ZERO)}
    if numbers and left and left.base.lower() == "y" and right == {"x"}:
        return True
    return any("." in digits or int(digits) > _LARGEST_CONSTANT for digits in numbers)


def is_given(subject: Subject | None, trial: Trial) -> bool:
    """Whether a step that cannot be proved is a condition or a value."""
    step, candidate = trial.step, trial.first
    if step.role in GIVEN or candidate is None:
        return step.role in GIVEN
    if subject and subject.kind == "data" and step.role in (Role.GLOSS, Role.DEFINITION):
        return True
    claim, regression = candidate.relation, candidate.context.regression
    line = regression and claim.sign == "=" and str(step.left) in trial.scope.roles.responses
    if line or is_worked(step) or not any(map(is_numeric, step.sides)):
        return line or is_worked(step)
    node, term = (step.right, claim.right) if is_numeric(step.left) else (step.left, claim.left)
    if claim.sign != "=":
        return not (isinstance(term, Named) and term.label.startswith(_BOUNDED))
    constraint = regression and isinstance(term, Total) and bool(trial.findings.unknown)
    aside = step.role is Role.GLOSS and not step.statement.formula.display
    return powered(node or ZERO) is not None or _is_raw_sum(term) or constraint or aside


def _is_raw_sum(term: Term) -> bool:
    if isinstance(term, Total | Power):
        return _is_raw_sum(term.args[0])
    return all(map(_is_raw_sum, term.args)) if isinstance(term, Times) else isinstance(term, Datum)


def suppose(trial: Trial) -> Outcome:
    """Take a relation as given, for as long as its words and its form suggest."""
    step, scope, role = trial.step, trial.scope, trial.step.role
    if trial.first is None:
        reason = "a condition in the text could not be read"
        scope.note(Kind.UNREAD, reason, brief=role is not Role.SUPPOSITION)
        return assumed("it is a condition")
    relation, unknown = trial.first.relation, bool(trial.findings.unknown)
    number = next((side for side in step.sides if is_numeric(side)), ZERO)
    exact = number == ZERO or (number == ONE and role is Role.SUPPOSITION)
    value = relation.sign == "=" and not (exact or unknown)
    constraint = unknown and any(isinstance(part, Datum) for part in symbols_of(*relation.sides))
    said = role not in (Role.CLAIM, Role.HYPOTHESIS) or step.statement.implies
    binding = (said or constraint) and not value
    if value:
        scope.note(Kind.VALUES)
    elif not trial.context.regression:
        scope.note(Kind.QUALIFIED, "the text states a condition")
    if role is Role.HYPOTHESIS and relation.sign == "=":
        _note_null(relation, scope)
    elif said and role is not Role.GLOSS:
        scope.release(relation.left)
    if relation.sign != "!=" and not scope.holds(Kind.WIDER_MODEL):
        lasting = constraint or _lasts(relation, step)
        brief = binding and not lasting
        scope.note(Kind.RELATION, relation, str(step.left), lapsed=not binding, brief=brief)
    kind = (
        "an assumption" if binding else "a hypothesis" if role in GIVEN and not value else "a value"
    )
    return replace(assumed(f"it is {kind}"), relation=relation)


def _note_null(hypothesis: Relation, scope: Scope) -> None:
    """What "under the null" means from here on."""
    if hypothesis == equal(beta, 0):
        scope.forget(Kind.OTHER_NULL)
    else:
        scope.note(Kind.OTHER_NULL, level=min(0, scope.level))
        scope.lapse(lambda fact: fact.subject == Kind.ZERO_SLOPE)


def _lasts(relation: Relation, step: Step) -> bool:
    usual = relation.sign == "=" and relation.left in _USUALLY_ZERO and relation.right == 0
    taken_up = step.role is Role.CONDITION and not cues.ONLY_IF.search(step.statement.lead)
    return step.role in (Role.SUPPOSITION, Role.DEFINITION) or (usual and taken_up)
