"""Steps whose form alone says what they are: models, distributions, ranges and arithmetic."""

from derivations.documents.judging.arithmetic import judge_arithmetic
from derivations.documents.judging.distributions import state_distribution
from derivations.documents.judging.steps import SIGNS, Outcome, Step, assumed, is_numeric, undecided
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.equations import (
    COEFFICIENT_LETTERS,
    is_autoregression,
    is_other_model,
    is_wider_model,
    line_in,
    scales_its_error,
)
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.leads import Role
from derivations.latex.symbols import INDEX_LETTERS, symbol_of, symbols_in
from derivations.latex.syntax import Node
from derivations.latex.tokens import COMPUTED
from derivations.terms import Index, equal, unequal


def by_its_form(trial: Trial) -> Outcome | None:
    step, scope, left, right = trial.step, trial.scope, trial.step.left, trial.step.right
    if step.sign == "sim":
        return state_distribution(step, scope)
    if step.sign == "in":
        return assumed("it says where a value lies")
    if step.problem == COMPUTED:
        return assumed(COMPUTED)
    if is_numeric(left) and is_numeric(right) and step.sign != "propto":
        return judge_arithmetic(step, scope)
    if left and right and step.opens and (outcome := _model(trial, left, right)):
        return outcome
    if step.sign == "approx" and is_numeric(right):
        return assumed("it is a value")
    if step.sign not in SIGNS:
        return undecided("an approximation or a proportion is outside the method")
    if left and right and step.opens and _is_update(left, right):
        return assumed("it is an update, and no equation")
    if left and right and all(str(symbol) in INDEX_LETTERS for symbol in step.symbols):
        return _restrict_rows(step, scope)
    return None


def _is_update(left: Node, right: Node) -> bool:
    """b = b - rate * step, as in gradient descent."""
    symbol = symbol_of(left)
    if symbol is None or right.kind != "sum" or len(right.parts) != 2 or right.parts[0] != left:
        return False
    rate = next(symbols_in(right.parts[1]), symbol)
    return symbol.base in COEFFICIENT_LETTERS and rate.is_plain and rate.base != "sum"


def _restrict_rows(step: Step, scope: Scope) -> Outcome:
    indices = [Index(letter) for letter in sorted(map(str, step.symbols))]
    same = len(indices) == 2 and step.sign == "=" and step.statement.compares_rows
    if len(indices) == 2 and step.sign in ("!=", "<", ">"):
        scope.note(Kind.RELATION, unequal(*indices), "rows", brief=True)
    elif same:
        scope.note(Kind.RELATION, equal(*indices), "rows", brief=True)
    elif len(indices) == 2:
        scope.lapse(lambda fact: fact.subject == "rows")
    if len(indices) == 2 and step.sign != "!=" and not same:
        scope.note(Kind.SOME_ROWS, brief=True)
    return assumed("it gives the range of an index")


def _model(trial: Trial, left: Node, right: Node) -> Outcome | None:
    step, scope = trial.step, trial.scope
    if step.sign in ("=", "approx") and scope.survey.regression and is_wider_model(left, right):
        return _wider_model(step, right, scope)
    if not scope.regression:
        return None
    if step.statement.ordinal in scope.survey.lines:
        return _line(step, left, right, scope)
    level = scope.level if scope.survey.lines else min(0, scope.level)  # It may be the only one.
    if step.sign == "=" and scales_its_error(left, right, scope.roles.errors):
        scope.note(Kind.CONTRARY_MOMENTS, "the model scales its errors", level=level)
        return assumed("it states another model")
    errors = scope.roles.errors + ("e",) * (not scope.survey.lines)
    if is_autoregression(left, right, errors + scope.roles.responses):
        scope.note(Kind.CONTRARY_MOMENTS, "each row depends on the one before", level=level)
    if step.sign != "=" or not is_other_model(left, right, errors) or trial.proof:
        return None
    if any(symbol.base == r"\mu" for symbol in symbols_in(right)):
        scope.note(Kind.SAMPLE, subject="y")
    scope.note(Kind.OTHER_MODEL, "the text has turned to another model", level=level)
    if not scope.survey.lines and any(map(scope.roles.part_of, symbols_in(right))):
        scope.note(Kind.OTHER_FIT, level=level)
    return assumed("it states another model")


def _wider_model(step: Step, right: Node, scope: Scope) -> Outcome:
    """The matrix form may be the same line again, and a model in passing changes nothing."""
    matrices = not any(symbol.tags for symbol in symbols_in(right))
    if matrices or not (step.statement.formula.display or step.role is Role.SUPPOSITION):
        scope.note(Kind.DOUBT, "the text speaks of a wider model")
        numbered = (s for s in symbols_in(right) if s.base in COEFFICIENT_LETTERS and s.tags)
        if not all(map(scope.roles.part_of, numbered)):
            scope.note(Kind.UNREAD, "the text speaks of a wider model", brief=True)
    else:
        scope.note(Kind.WIDER_MODEL)
    return assumed("it states a model that is outside the method")


def _line(step: Step, left: Node, right: Node, scope: Scope) -> Outcome | None:
    """The model is assumed. The fitted line, a mean that follows or a function is judged."""
    line = line_in(left, step.sign, right)
    if line is None:
        return None
    estimated = bool(line.slope.accents) or line.slope.stem in scope.roles.estimates
    if line.response is None:
        first = step.statement.ordinal == next(iter(scope.survey.lines))
        stated = first and not estimated and str(left).startswith(("E", "y"))
        return assumed("it states the model") if stated else None
    # A text that has fitted values cannot mean that the rows themselves lie on the fitted line.
    unhatted = line.exact and line.response.base in scope.survey.hatted
    if estimated and (line.response.accents or line.error or unhatted):
        return None
    return assumed("it is the equation of a line" if estimated else "it states the model")
