"""Definitions that come after the symbol's first use, as in a "where" clause."""

from dataclasses import replace

from derivations.documents.judging.definitions import Subject, define, pick, picked, subject_in
from derivations.documents.judging.steps import Step, is_numeric
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.leads import Role
from derivations.documents.outline.sentences import Sentence, Statement
from derivations.documents.outline.survey import opening_symbol
from derivations.latex.symbols import INDEX_LETTERS, symbols_in

_NEAR = 6
_MOST_NESTED = 12


def look_ahead(statement: Statement, sentence: Sentence, scope: Scope, depth: int = 0) -> None:
    """Put in force the next definition of each symbol that a statement uses and nothing defines."""
    symbols = {symbol for node in statement.nodes for symbol in symbols_in(node)}
    symbols |= {
        replace(s.inner, tags=(), indices=("i",)) for s in symbols if "bar" in s.accents[-1:]
    }
    settled = (scope.definitions, scope.functions, scope.picks, scope.foreseen)
    for key in sorted({symbol.key for symbol in symbols - {opening_symbol(statement)}}):
        if depth == _MOST_NESTED or any(key in table for table in settled):
            continue
        ahead = scope.survey.equation_after(key, statement.ordinal)
        if ahead and ahead.role in (Role.CLAIM, Role.DEFINITION, Role.GLOSS):
            near = ahead.ordinal - statement.ordinal <= _NEAR
            _foresee(Step.at(ahead, sentence, 0), near, scope, depth)


def _foresee(step: Step, near: bool, scope: Scope, depth: int) -> None:
    subject = subject_in(step, scope)
    if subject is None or is_numeric(step.right) or subject.is_circular:
        return
    symbol, said = subject.symbol, step.role is not Role.CLAIM
    if subject.usual and subject.kind != "weights":
        scope.foreseen[symbol.key] = ""
        if _foresee_pick(subject, step, near and said, scope) or not (
            near and _overrules(subject, step, scope)
        ):
            return
    elif not _is_new_name(subject, said, near):
        return
    scope.foreseen[symbol.key] = ""
    look_ahead(step.statement, step.sentence, scope, depth + 1)
    findings = define(subject, step, scope).findings
    if not near:
        doubts = findings.doubts if said else findings.grave_doubts
        doubts[f"{symbol} is defined only further on"] = None


def _foresee_pick(subject: Subject, step: Step, binding: bool, scope: Scope) -> bool:
    """A usual meaning that is picked far ahead is only one more fair reading here."""
    tag = picked(subject, step, scope)
    if tag and subject.usual:
        scope.foreseen[subject.symbol.key] = tag
        scope.foreseen[subject.usual.family or subject.symbol.key] = tag
        if binding:
            pick(subject, tag, scope)
    return tag is not None


def _overrules(subject: Subject, step: Step, scope: Scope) -> bool:
    defining = step.role is Role.DEFINITION and subject.kind in ("letter", "estimator")
    glossed = step.role is Role.GLOSS and subject.usual is not None and subject.usual.shaky
    return (defining or glossed) and not Trial(step, scope).proof


def _is_new_name(subject: Subject, said: bool, near: bool) -> bool:
    """A plain letter that is set equal to something, with no defining word, may be a solution."""
    symbol = subject.symbol
    if (subject.known and not subject.usual) or str(symbol) in INDEX_LETTERS:
        return False
    if subject.arguments:
        return near
    return said or symbol.is_word or not symbol.is_plain or (near and symbol.base[1:].istitle())
