"""Statements that give a distribution."""

from dataclasses import replace
from typing import NamedTuple

from derivations.documents.judging.assumptions import lifetime
from derivations.documents.judging.challenges import challenge
from derivations.documents.judging.confidence import Doubt
from derivations.documents.judging.laws import as_row, moment_node, put_moment, unconditional
from derivations.documents.judging.steps import (
    Outcome,
    Step,
    assumed,
    context_for,
    undecided,
)
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.fits import subject_name
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline import cues
from derivations.documents.outline.kinds import Kind
from derivations.latex.symbols import Symbol, symbol_of, symbols_in
from derivations.latex.syntax import (
    TWO,
    ZERO,
    Node,
    bracketed,
    head,
    is_round,
    name,
    parts_of,
    raised_to,
)
from derivations.verdicts import Verdict

_NORMAL = ("N", "Normal", "NID", "Norm", "Gaussian", "normal")


class _Law(NamedTuple):
    """`words` are those of its name, and any that stand over its sign."""

    family: list[Node]
    arguments: list[Node]
    words: str

    @property
    def is_normal(self) -> bool:
        return bool(self.family) and head(self.family[-1]) in _NORMAL and "log" not in self.words


def _law_in(step: Step) -> _Law:
    *family, bracket = parts_of("product", step.right or ZERO)
    words = " ".join([*map(str, family), step.statement.signs[step.link].note]).replace("{", " ")
    listed = parts_of("list", bracket.parts[0]) if is_round(bracket) else ()
    return _Law(family, [a.parts[1] if a.kind == "relation" else a for a in listed], words)


def state_distribution(step: Step, scope: Scope) -> Outcome:
    """X ~ N(mean, variance) gives both moments. Of any other law nothing is known."""
    subject, roles = symbol_of(step.left and unconditional(step.left)), scope.roles
    observed = (*roles.errors, *roles.responses, *roles.predictors)
    if subject is None or subject.accents or (scope.regression and subject.base not in observed):
        return _of_a_statistic(step, scope)
    subject = as_row(subject) if subject.tag == "n" else subject
    law = _law_in(step)
    identical = bool(cues.FACTS[Kind.IDENTICAL].search(law.words))
    _note_sampling(subject, law.is_normal, identical, scope)
    moments = law.arguments
    if len(moments) == 2 and (
        law.is_normal or not law.family or (identical and moments[0] == ZERO)
    ):
        centre, spread = moments
        _note_moments(
            subject,
            centre,
            raised_to(spread, TWO) if spread == name(r"\sigma") else spread,
            step,
            scope,
        )
    else:
        scope.note(Kind.DOUBT, "the text gives a distribution that is not read")
    return assumed("it gives a distribution")


def _note_sampling(subject: Symbol, normal: bool, identical: bool, scope: Scope) -> None:
    if identical or (normal and subject.indices):
        scope.note(Kind.INDEPENDENT)
    if identical:
        scope.note(Kind.IDENTICAL)
        if not scope.regression:
            scope.note(Kind.SAMPLE, subject=subject.base.lower())
    of_errors = scope.regression and subject.base not in scope.roles.predictors
    if normal and (subject.indices or of_errors):
        scope.note(Kind.NORMAL, level=lifetime(Kind.NORMAL, scope))
    elif normal:
        scope.note(Kind.NORMAL_LAW, subject=subject_name(subject.stem))


def _note_moments(subject: Symbol, centre: Node, spread: Node, step: Step, scope: Scope) -> None:
    if not (scope.regression and (centre == ZERO or step.statement.ordinal in scope.survey.lines)):
        put_moment("E", subject, centre, step, context_for(step, scope))
    if subject.indices or not (scope.regression and scope.survey.matrices):
        put_moment("Var", subject, spread, step, context_for(step, scope))
    elif any(symbol.base.isupper() and symbol.base != "I" for symbol in symbols_in(spread)):
        scope.note(Kind.UNREAD_MOMENTS, "the errors have a covariance matrix")


def _of_a_statistic(step: Step, scope: Scope) -> Outcome:
    """A normal law is refuted by its mean or its variance. It is never proved."""
    if not scope.fact(Kind.NORMAL):  # An exact distribution suggests normal errors.
        scope.note(Kind.NORMAL, lapsed=True)
    law, outside = _law_in(step), "the distribution of a statistic is outside the method"
    approximate = step.statement.signs[step.link].note
    if approximate or not (step.left and law.is_normal and len(law.arguments) == 2):
        return undecided(outside)
    subject, (centre, spread) = step.left, law.arguments

    def trial(operator: str, value: Node) -> Trial:
        left = moment_node(operator, subject)
        return Trial(replace(step, left=left, sign="=", right=value), scope)

    deviation = trial("Var", raised_to(bracketed(spread), TWO))
    moments = [trial("E", centre), deviation if deviation.proof else trial("Var", spread)]
    unproved = [moment for moment in moments if not moment.proof]
    for moment in unproved:
        outcome = challenge(moment, Doubt("it may be approximate"))
        if outcome.verdict is Verdict.REFUTED:
            return outcome
    return undecided(outside + ("" if unproved else ", but its mean and variance are right"))
