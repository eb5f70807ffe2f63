"""A single statement in the default notation."""

from collections.abc import Sequence
from dataclasses import replace

from derivations.decide import Decision
from derivations.documents.judging.challenges import diagnose
from derivations.documents.judging.directives import assume_step, put_in_force, steps_of
from derivations.documents.judging.steps import SIGNS, Step
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.leads import Role
from derivations.documents.outline.survey import Survey
from derivations.latex.symbols import INDEX_LETTERS, symbols_in
from derivations.latex.syntax import Unreadable
from derivations.verdicts import Verdict

# Letters that need no definition: they are any numbers, or any random variables.
_ARBITRARY = frozenset("abcxyXYZ")
_ALGEBRA = frozenset([*"abcxyz", "log", "exp"])
_QUOTED = 80


def read_statement(
    latex: str, *, assume: Sequence[str] = (), define: Sequence[str] = ()
) -> list[Decision]:
    r"""The decision on each link of a chain. Raises a `ValueError` if a link cannot be read.

    A condition may follow, as in `\text{ for } i \ne j`.

    >>> [str(link.verdict) for link in read_statement(r"0 \le R^2 \le 1/2")]
    ['proved', 'refuted']
    """
    return [_decide(trial) for trial in _trials(latex, assume, define)]


def statement_hints(
    latex: str, *, assume: Sequence[str] = (), define: Sequence[str] = ()
) -> list[str]:
    r"""For each link, the small edit or the usual assumption that would make it true, or nothing.

    >>> statement_hints(r"SST = SSR - SSE")
    ['it holds with SSE in place of -SSE on the right']
    """
    return [diagnose(trial, _decide(trial))[0] for trial in _trials(latex, assume, define)]


def _trials(latex: str, assume: Sequence[str], define: Sequence[str]) -> list[Trial]:
    steps, claims = steps_of(latex), []
    given = [step for text in (*assume, *define) for step in steps_of(text)]
    scope = Scope(_survey_for([*steps, *given]), strict=True)
    put_in_force(scope, assume, define)
    if not steps:
        raise Unreadable(f"'{latex[:_QUOTED]}' has no relation sign")
    for step in steps:
        if step.statement is steps[0].statement or not _is_condition(step):
            claims.append(step)
        elif not _is_range(step):
            assume_step(step, scope, latex)
    mentions = [s for step in steps for s in step.sentence.statements if not s.signs]
    stray = any(s.sides[0].latex not in INDEX_LETTERS for s in mentions) and not any(
        map(_is_range, steps)
    )
    if stray or any(step.sign not in SIGNS for step in claims):
        raise Unreadable(f"'{latex[:_QUOTED]}' is not a chain of equations and inequalities")
    return [Trial(step, scope) for step in claims]


def _survey_for(steps: list[Step]) -> Survey:
    """In plain algebra, x and y are any numbers, and no new point of the regression."""
    if all(s.is_plain and s.base in _ALGEBRA for step in steps for s in step.symbols):
        return Survey(regression=False, indexed=frozenset(), barred=frozenset())
    usual = Survey()
    columns = {s.base for step in steps for s in step.symbols if s.indices}
    return replace(usual, indexed=usual.indexed | columns)


def _is_condition(step: Step) -> bool:
    about_rows = all(str(symbol) in (*INDEX_LETTERS, "n") for symbol in step.symbols)
    return about_rows or step.role is not Role.CLAIM


def _is_range(step: Step) -> bool:
    """i = 1, ..., n"""
    return step.sign == "=" and str(step.left) in INDEX_LETTERS and len(step.symbols) == 1


def _decide(trial: Trial) -> Decision:
    if trial.first is None:
        raise Unreadable(trial.problem)
    if trial.proof:
        return trial.proof[1]
    reason = _undefined(trial)
    if not reason:
        outcome = trial.refutation()
        if outcome.decision:
            return outcome.decision
        reason = outcome.reason
    model = trial.in_force(trial.first)
    return Decision(trial.first.relation, model, Verdict.UNDECIDED, reason=reason)


def _undefined(trial: Trial) -> str:
    """A symbol on one side alone is more likely a name that we do not know than any number."""
    left, right = ({str(symbol) for symbol in symbols_in(side)} for side in trial.step.sides)
    lone = {str(side) for side in trial.step.sides}
    for symbol in trial.findings.unknown:
        if symbol not in (left & right) | (_ARBITRARY - lone):
            return f"{symbol} has no definition"
    return next((bar for bar in trial.findings.grave_doubts if "definition" in bar), "")
