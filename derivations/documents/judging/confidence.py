"""How far a counterexample can be trusted to show an error, and not a misreading.

A bar rules a refutation out. A doubt allows one only if a slip of the pen explains the step.
"""

from collections.abc import Iterator

from derivations.documents.judging.steps import Step, is_numeric
from derivations.documents.judging.trials import Candidate, Trial
from derivations.documents.outline import cues
from derivations.documents.outline.cues import Role
from derivations.latex.symbols import powered, symbols_in
from derivations.terms import Covariance, Datum, Variance, has_expectation, subterms, symbols_of
from derivations.theory.model import alpha, beta, sigma, simple


def bars(trial: Trial, candidate: Candidate) -> Iterator[str]:
    step, scope, claim = trial.step, trial.scope, candidate.relation
    statement, findings = step.statement, trial.findings
    yield from findings.bars
    for kind in ("special data", "other model" if candidate.context.regression else "doubt"):
        if fact := scope.fact(kind):
            yield fact.value
    if scope.holds("wider model"):
        yield "the text has turned to a model that is outside the method"
    if not has_expectation(*claim.sides):
        left, right = ({str(symbol) for symbol in symbols_in(side)} for side in step.sides)
        slips = {str(s) for s in step.symbols if s.base in scope.survey.barred}
        for symbol in findings.unknown.keys() - (left & right) - slips:
            yield f"{symbol} has no definition"
    if claim.sign == "!=":
        yield "it may mean only that the two sides need not be equal"
    if statement.fragment:
        yield "it is only a part of a formula"
    if found := cues.DENIES.search(step.sentence.text):
        yield f'the text says "{found[0]}", so it may not be asserted'
    if "?" in statement.signs[step.link].note:
        yield "it is put as a question"
    averages = has_expectation(*claim.sides)
    for kind in ("unread", "unread moments")[: 1 + averages]:
        if (fact := scope.fact(kind)) and not fact.lapsed:
            yield fact.value
    if not (candidate.context.regression or scope.survey.statistical or scope.survey.barred):
        yield "nothing in the text says that it should hold for all values"
    spread = any(isinstance(part, Variance | Covariance) for part in subterms(claim.left))
    observed = not has_expectation(claim.right) and Datum("y", 0) in symbols_of(claim.right)
    if spread and observed and cues.ESTIMATES.search(step.sentence.text):
        yield "it may give an estimate of the left side"


def doubts(trial: Trial, candidate: Candidate) -> Iterator[str]:
    step, scope, claim = trial.step, trial.scope, candidate.relation
    statement, findings = step.statement, trial.findings
    if findings.unknown:
        yield f"{next(iter(findings.unknown))} has no definition"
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
    for kind in ("doubt", "wider model", "unread", "unread moments"):
        if fact := scope.fact(kind):
            yield fact.value or "the text has turned to a wider model"
    centred = any(simple.x_mean in fact.value.sides for fact in scope.all("relation"))
    if (fact := scope.fact("centring")) and not centred:
        yield fact.value
    weighed = scope.holds("Var", "errors") or scope.holds("weighted")
    if (fact := scope.fact("unequal")) and has_expectation(*claim.sides) and not weighed:
        yield fact.value
    described = not statement.formula.display and cues.DESCRIBES.search(step.sentence.text)
    if any(map(is_numeric, step.sides)) and (described or scope.fact("values")):
        yield "it may be a value or a condition"
    if claim.sign != "=" and not statement.formula.display and len(statement.signs) < 2:
        yield "it may be a condition"
    if claim.sign != "=" and {alpha, beta, sigma} & symbols_of(*claim.sides):
        yield "it may be a condition or a confidence interval"
    if not candidate.context.regression:
        yield from _outside_regression(trial, candidate)


def _opens_with_symbol(step: Step) -> bool:
    return step.left is not None and powered(step.left) is not None


def _outside_regression(trial: Trial, candidate: Candidate) -> Iterator[str]:
    scope, claim, model = trial.scope, candidate.relation, candidate.model
    if scope.survey.regression:
        yield "it is outside the regression that the text is about"
    if scope.holds("solving"):
        yield "it may be an equation that is being solved"
    averages = has_expectation(*claim.sides)
    sampled = model.laws and any(any(scope.all(kind)) for kind in ("sample", "E", "Var"))
    if averages and not sampled:
        if fact := scope.fact("qualified"):
            yield fact.value
        if not all(map(has_expectation, claim.sides)) or claim.sign != "=":
            yield "the text may say more about these random variables"
        if any(isinstance(quantity, Datum) for quantity in model.dependent):
            yield "the text may say how the rows depend on each other"
    elif not averages and not any(isinstance(part, Datum) for part in symbols_of(*claim.sides)):
        yield "nothing in the text says that it should hold for all values"
