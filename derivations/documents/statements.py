"""A single statement in the default notation."""

from collections.abc import Sequence

from derivations.decide import Decision
from derivations.documents.judging.directives import assume as put_in_force
from derivations.documents.judging.directives import assume_step, declare, steps_of
from derivations.documents.judging.repairs import hint_for
from derivations.documents.judging.steps import SIGNS, Step
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.cues import Role
from derivations.documents.outline.survey import Survey
from derivations.latex.symbols import INDEX_LETTERS, symbols_in
from derivations.latex.syntax import Unreadable
from derivations.verdicts import Verdict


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
    return [hint_for(trial, _decide(trial))[0] for trial in _trials(latex, assume, define)]


def _trials(latex: str, assume: Sequence[str], define: Sequence[str]) -> list[Trial]:
    scope = Scope(Survey(), strict=True)
    for text in define:
        declare(text, scope)
    for text in assume:
        put_in_force(text, scope)
    steps = steps_of(latex)
    claims = [
        step for step in steps if step.statement is steps[0].statement or not _qualifies(step)
    ]
    for step in steps:
        if step not in claims and not _is_range(step):
            assume_step(step, scope, latex)
    if not claims:
        raise Unreadable(f"'{latex[:80]}' has no relation sign")
    for step in claims:
        if (step.statement.unsure and len(step.statement.signs) < 2) or step.sign not in SIGNS:
            raise Unreadable(f"'{latex[:80]}' is not a chain of equations and inequalities")
    return [Trial(step, scope) for step in claims]


def _about_rows(step: Step) -> bool:
    return all(symbol.base in (*INDEX_LETTERS, "n") and symbol.is_plain for symbol in step.symbols)


def _qualifies(step: Step) -> bool:
    return step.role is not Role.CLAIM or _about_rows(step)


def _is_range(step: Step) -> bool:
    return (
        _about_rows(step) and step.sign == "=" and len(step.symbols) == 1 and str(step.left) != "n"
    )


def _decide(trial: Trial) -> Decision:
    if trial.first is None:
        raise Unreadable(trial.problem)
    if trial.proof:
        return trial.proof[1]
    claim, model = trial.first.relation, trial.in_force(trial.first)
    left, right = ({str(symbol) for symbol in symbols_in(side)} for side in trial.step.sides)
    reason = next((bar for bar in trial.findings.bars if "definition" in bar), "")
    for symbol in trial.findings.unknown:
        if (symbol not in left & right and symbol not in ("a", "b", "c", "X", "Y", "Z")) or (
            symbol in ("a", "b", "c") and {symbol} in (left, right)
        ):
            reason = f"{symbol} has no definition"
    if reason:
        return Decision(claim, model, Verdict.UNDECIDED, reason=reason)
    outcome = trial.refutation()
    return outcome.decision or Decision(claim, model, Verdict.UNDECIDED, reason=outcome.reason)
