"""How far a counterexample can be trusted to show an error, and not a misreading.

A bar rules a refutation out. A doubt allows one only if a slip of the pen explains the step, and
the graver the doubt, the weightier the slip must be.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from derivations.documents.judging.departures import (
    ANOTHER_FIT,
    has_stated_variances,
    is_of_another_fit,
)
from derivations.documents.judging.edits import Weight
from derivations.documents.judging.neighbours import has_proved_neighbour, is_aside
from derivations.documents.judging.steps import Step, is_numeric
from derivations.documents.judging.trials import Candidate, Trial
from derivations.documents.outline import cues
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.leads import Role
from derivations.latex.symbols import powered, symbols_in
from derivations.terms import (
    Covariance,
    Datum,
    Exp,
    Log,
    Relation,
    Term,
    Variance,
    free_indices,
    has_expectation,
    subterms,
    symbols_of,
)
from derivations.theory.model import alpha, beta, sigma, simple

_LONG = 7
_OF_MOMENTS = (Kind.UNREAD_MOMENTS, Kind.CONTRARY_MOMENTS)


class Doubt(NamedTuple):
    """A reason to think that a false step is no error, and the slip that outweighs it."""

    reason: str
    needs: Weight = Weight.TELLING


def strongest_doubt(trial: Trial, candidate: Candidate, known: Sequence[Doubt]) -> Doubt:
    """Of those that are not grave. With none, no slip is needed."""
    found = [*map(Doubt, _doubts(trial, candidate)), *known]
    if mild := next(_mild_doubts(trial), ""):
        usual = Weight.SLIGHT if slight_slips_count(trial) else Weight.TELLING
        found.append(Doubt(mild, Weight.DECISIVE if is_aside(trial) else usual))
    return max(found, key=lambda doubt: doubt.needs, default=Doubt("", Weight.NONE))


def slight_slips_count(trial: Trial) -> bool:
    """A short formula on its own is as likely to be a special case as to have a slight slip."""
    return trial.step.length >= _LONG or has_proved_neighbour(trial)


def bars(trial: Trial, candidate: Candidate) -> Iterator[str]:
    step, claim = trial.step, candidate.relation
    if claim.sign == "!=":
        yield "it may mean only that the two sides need not be equal"
    if step.statement.fragment:
        yield "it is only a part of a formula"
    if denial := step.sentence.denial:
        yield f'the text says "{denial}", so it may not be asserted'
    if "?" in step.statement.signs[step.link].note or step.sentence.text.rstrip().endswith("?"):
        yield "it is put as a question"
    if trial.scope.holds(Kind.SOME_ROWS) and len(free_indices(*claim.sides)) > 1:
        yield "it may hold only for some of the indices"
    if step.statement.is_alternative:
        yield "it is one of several cases"
    if is_of_another_fit(step, candidate):
        yield ANOTHER_FIT


def grave_doubts(trial: Trial, candidate: Candidate) -> Iterator[str]:
    """Only a decisive slip outweighs these."""
    step, scope, claim = trial.step, trial.scope, candidate.relation
    findings, averages = trial.findings, has_expectation(*claim.sides)
    yield from findings.grave_doubts
    if step.statement.premise_is_unread:
        yield "it follows from a formula that could not be decided"
    if fact := scope.fact(Kind.OTHER_MODEL if candidate.context.regression else Kind.DOUBT):
        yield fact.value
    if any(cues.KNOWN_COEFFICIENT.search(sentence.text) for sentence in step.sentence.context):
        yield "the text takes a coefficient as known"
    if scope.holds(Kind.WIDER_MODEL):
        yield "the text has turned to a model that is outside the method"
    if not averages:
        left, right = ({str(symbol) for symbol in symbols_in(side)} for side in step.sides)
        slips = {str(s) for s in step.symbols if s.base in scope.survey.barred}
        for symbol in findings.unknown:
            if symbol not in (left & right) | slips:
                yield f"{symbol} has no definition"
    for kind in (Kind.SPECIAL_DATA, Kind.UNREAD, *_OF_MOMENTS * averages):
        if (fact := scope.fact(kind)) and not fact.lapsed:
            yield fact.value
    if (fact := scope.fact(Kind.RESTRICTED)) and averages and _is_of_variables(candidate):
        yield fact.value
    if not (candidate.context.regression or scope.survey.statistical or scope.survey.barred):
        yield "nothing in the text says that it should hold for all values"
    spread = any(isinstance(part, Variance | Covariance) for part in subterms(claim.left))
    if spread and _is_observed(claim.right) and cues.ESTIMATES.search(step.sentence.text):
        yield "it may give an estimate of the left side"


def _doubts(trial: Trial, candidate: Candidate) -> Iterator[str]:
    step, scope, claim = trial.step, trial.scope, candidate.relation
    statement, findings = step.statement, trial.findings
    for symbol in findings.unknown:
        if not _is_any_constant(symbol, trial, candidate):
            yield f"{symbol} has no definition"
    yield from findings.doubts
    if statement.unsure:
        yield "it is not clear where the formula starts and ends"
    if hedge := step.sentence.hedge:
        yield f'the text says "{hedge}", so it may hold only in a special case'
    if statement.implies or (step.role is Role.GLOSS and not _opens_with_symbol(step)):
        yield "it may be a condition"
    note = statement.signs[step.link].note
    if any(map(str.isalpha, note)) and "ref" not in note and "set" not in note:
        yield "it may rest on what is written over its sign"
    for kind in (Kind.DOUBT, Kind.SPECIAL_DATA, Kind.WIDER_MODEL, Kind.UNREAD, *_OF_MOMENTS):
        if fact := scope.fact(kind):
            yield fact.value or "the text has turned to a wider model"
    centred = any(simple.x_mean in fact.value.sides for fact in scope.all(Kind.RELATION))
    if (fact := scope.fact(Kind.CENTRING)) and not centred:
        yield fact.value
    for kind in cues.DEPARTURES if has_expectation(*claim.sides) else ():
        if (fact := scope.fact(kind)) and not (
            kind == Kind.UNEQUAL and has_stated_variances(scope)
        ):
            yield fact.value
    described = not statement.formula.display and cues.DESCRIBES.search(step.sentence.text)
    if any(map(is_numeric, step.sides)) and (described or scope.fact(Kind.VALUES)):
        yield "it may be a value or a condition"
    if claim.sign != "=" and not statement.formula.display and len(statement.signs) < 2:
        yield "it may be a condition"
    if claim.sign != "=" and {alpha, beta, sigma} & symbols_of(*claim.sides):
        yield "it may be a condition or a confidence interval"
    if candidate.context.regression:
        yield from _in_regression(claim)
    else:
        yield from _outside_regression(trial, candidate)


def _mild_doubts(trial: Trial) -> Iterator[str]:
    yield from trial.findings.mild_doubts
    for word in trial.step.sentence.unfamiliar_words[:1]:
        yield f'the words around it, such as "{word}", may state a condition'


def _is_of_variables(candidate: Candidate) -> bool:
    """Whether a step is about random variables such as X and Y, with no rows of data."""
    return not any(isinstance(part, Datum) for part in symbols_of(*candidate.relation.sides))


def _is_any_constant(symbol: str, trial: Trial, candidate: Candidate) -> bool:
    """In a rule such as Var(aX) = a^2 Var(X), nobody needs to be told what a is."""
    rule = _is_of_variables(candidate) and all(map(has_expectation, candidate.relation.sides))
    shared = all(symbol in map(str, symbols_in(side)) for side in trial.step.sides)
    return rule and shared and symbol in "abcd" and symbol not in trial.scope.survey.equations


def _in_regression(claim: Relation) -> Iterator[str]:
    parts = [part for side in claim.sides for part in subterms(side)]
    inside = symbols_of(*(part for part in parts if isinstance(part, Log | Exp)))
    if any(isinstance(part, Datum) for part in inside) and sigma not in inside:
        yield "it may be about a fit to transformed data"
    by_row = any(isinstance(part, Variance | Covariance) and free_indices(part) for part in parts)
    if by_row and any(map(_is_observed, claim.sides)):
        yield "a variance in it may be that of the sample"


def _is_observed(side: Term) -> bool:
    return not has_expectation(side) and Datum("y", 0) in symbols_of(side)


def _opens_with_symbol(step: Step) -> bool:
    return step.left is not None and powered(step.left) is not None


def _outside_regression(trial: Trial, candidate: Candidate) -> Iterator[str]:
    scope, claim, model = trial.scope, candidate.relation, candidate.model
    if scope.survey.regression:
        yield "it is outside the regression that the text is about"
    if scope.holds(Kind.SOLVING):
        yield "it may be an equation that is being solved"
    averages = has_expectation(*claim.sides)
    sampled = model.laws and any(
        any(scope.all(kind)) for kind in (Kind.SAMPLE, Kind.MEAN, Kind.VARIANCE)
    )
    if averages and not sampled:
        if fact := scope.fact(Kind.QUALIFIED):
            yield fact.value
        if not all(map(has_expectation, claim.sides)) or claim.sign != "=":
            yield "the text may say more about these random variables"
        if any(isinstance(quantity, Datum) for quantity in model.dependent):
            yield "the text may say how the rows depend on each other"
    elif not averages and _is_of_variables(candidate):
        yield "nothing in the text says that it should hold for all values"
