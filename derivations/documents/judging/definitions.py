"""Giving a symbol a meaning: the author's own formula, or one of its usual meanings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from derivations.documents.judging.steps import Step, context_for, is_numeric
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning import functions
from derivations.documents.meaning.calculus import estimates_in
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.moments import operator_of
from derivations.documents.meaning.readings import Findings, Reading, Readings
from derivations.documents.meaning.scope import Definition, Scope
from derivations.documents.meaning.statistics import Usual
from derivations.documents.meaning.vocabulary import authored, usual
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.survey import subject_of
from derivations.latex.symbols import Symbol, symbols_in
from derivations.latex.syntax import TWO, ZERO, Node, Unreadable, parts_of
from derivations.terms import (
    Column,
    Index,
    Named,
    Optimum,
    Point,
    Root,
    Term,
    free_indices,
    i,
    substitute,
)

_MOST_READINGS = 4
_MOST_OVERLOADS = 12


@dataclass(frozen=True)
class Subject:
    """The side of a step that is a lone symbol, its square, or a function with its arguments.

    `formulas` are the sides that it is said to equal. `usual` and `own` are the standard meanings
    and the author's definition that it has so far, and it is `known` if it has any value.
    """

    symbol: Symbol
    squared: bool
    arguments: tuple[Node, ...]
    formulas: tuple[Node | None, ...]
    known: bool
    usual: Usual | None = None
    own: Definition | None = None

    @property
    def kind(self) -> str:
        """How freely it may be redefined, as for `Usual`."""
        if self.own and not self.own.tentative:
            return "letter"
        if self.usual:
            return self.usual.kind
        return "statistic" if self.known and self.symbol.accents and not self.own else "letter"

    @property
    def is_circular(self) -> bool:
        return self.is_in(self.formulas[0] or ZERO)

    def is_in(self, formula: Node) -> bool:
        return not self.arguments and any(s.key == self.symbol.key for s in symbols_in(formula))


def subject_in(step: Step, scope: Scope, on_right: bool = False) -> Subject | None:
    node = step.right if on_right else step.left
    found = subject_of(node)
    if node is None or found is None or step.sign not in ("=", ":=", "=:", "=="):
        return None
    symbol, exponent, content = found
    if exponent not in (None, TWO) or symbol.base in ("...", "sum", "prod", "log", "exp"):
        return None
    context = context_for(step, scope)
    later = tuple(side.node for side in step.statement.sides[step.link + 1 :])
    subject = Subject(symbol, exponent == TWO, (), (step.left,) if on_right else later, False)
    try:
        if content:
            return _function(subject, node, content, context)
        standard = usual(symbol, context)
        free = scope.fact(Kind.ARBITRARY, symbol.stem)
        known = bool(standard or authored(symbol, context) or (on_right and free and free.value))
    except Unreadable:
        return None
    return replace(subject, known=known, usual=standard, own=scope.definitions.get(symbol.key))


def _function(subject: Subject, node: Node, content: Node, context: Context) -> Subject | None:
    arguments = tuple(functions.arguments_in(content))
    if operator_of(parts_of("product", node), context) or not all(map(subject_of, arguments)):
        return None
    if not functions.is_call(subject.symbol, content, context):
        return None
    own = context.scope.function(subject.symbol.key, len(arguments))
    subject = replace(subject, arguments=arguments, own=own)
    try:
        context.term(node)
    except Unreadable:
        return subject
    return replace(subject, known=True)


def define(
    subject: Subject, step: Step, scope: Scope, *, tentative: bool = False, numbers: bool = False
) -> Definition:
    """Give a symbol the first of its formulas that can be read. A number is only a worked value,
    unless `numbers` is set."""
    symbol, ordinal = subject.symbol, step.statement.ordinal
    definition = Definition(symbol, (), Findings(), None, ordinal, scope.section)
    definition = replace(definition, parameters=(i,) * len(subject.arguments), tentative=tentative)
    usable = (
        f for f in subject.formulas if f and not subject.is_in(f) and (numbers or not is_numeric(f))
    )
    readable = (_read(subject, formula, step, scope, definition) for formula in usable)
    definition = next(filter(None, readable), definition)
    if subject.arguments:
        overloads = scope.functions.get(symbol.key, [])[-_MOST_OVERLOADS:]
        scope.functions[symbol.key] = [*overloads, definition]
    else:
        scope.definitions[symbol.key] = definition
        _note_transformed(definition, scope)
    return definition


def _read(
    subject: Subject, formula: Node, step: Step, scope: Scope, blank: Definition
) -> Definition | None:
    def translate(reading: Reading) -> list[Term]:
        return _body_and_parameters(subject, formula, context_for(step, scope, reading))

    fair = (found for found in Readings(translate) if found[0].fair)
    readings = list(islice(fair, _MOST_READINGS))
    if not readings:
        return None
    findings, parameters = Findings(), tuple(readings[0][1][1:])
    for reading, _ in readings:
        findings.absorb(reading.findings)
    for argument in subject.arguments:
        findings.unknown.pop(str(argument), None)
        for doubt in _doubts_about(argument, step, scope):
            findings.doubts.pop(doubt, None)
            findings.mild_doubts.pop(doubt, None)
    terms, squared = _labelled(subject, [made[0] for _, made in readings], parameters)
    return replace(
        blank,
        terms=terms,
        findings=findings,
        formula=formula,
        squared=squared,
        parameters=parameters,
    )


def _doubts_about(argument: Node, step: Step, scope: Scope) -> list[str]:
    """What would be in doubt about a function's argument, were it not a mere placeholder."""
    context = context_for(step, scope)
    with suppress(Unreadable):
        context.term(argument)
    return [*context.reading.findings.doubts, *context.reading.findings.mild_doubts]


def _body_and_parameters(subject: Subject, formula: Node, context: Context) -> list[Term]:
    """A function of the estimates, as in Q(b0, b1), is a function of any coefficients."""
    body = context.side(formula)
    parameters = [functions.parameter_of(node, context) for node in subject.arguments]
    rows = {*map(Index, subject.symbol.indices), *free_indices(*parameters)}
    if isinstance(body, Optimum | Point) or set(free_indices(body)) - rows:
        raise Unreadable("the formula has more to it than the symbol")
    estimates = estimates_in(context) if parameters or context.reading.varying else {}
    if context.reading.varying or estimates.keys() & set(parameters):
        return [term.xreplace(estimates) for term in (body, *parameters)]
    return [body, *parameters]


def _labelled(
    subject: Subject, bodies: Sequence[Term], parameters: tuple[Term, ...]
) -> tuple[tuple[Term, ...], bool]:
    """Each body under the symbol's name, and whether they are of its square.

    A root is kept as its square, so that E[s^2] has no root in it.
    """
    rows, label = [Index(index) for index in subject.symbol.indices], subject.symbol.key
    squared = subject.squared
    if parameters:
        places = range(len(rows) + 1, len(rows) + len(parameters) + 1)
        label += "(" + ", ".join(f"#{place}" for place in places) + ")"
        bodies, squared = [Root(body) if squared else body for body in bodies], False
    elif not squared and all(isinstance(body, Root) for body in bodies):
        bodies, squared = [body.argument for body in bodies], True
    named = (Named(label + "^2" * squared, body, *rows, *parameters) for body in bodies)
    return tuple(dict.fromkeys(named)), squared


def _note_transformed(definition: Definition, scope: Scope) -> None:
    """A centred or rescaled copy of x or y may be what the estimates now come from."""
    symbol = definition.symbol
    role = {"x": "x", "z": "x", "y": "y"}.get(symbol.base.lower())
    column = len(symbol.indices) == 1 and "hat" not in symbol.accents and not definition.squared
    if role and column and definition.terms:
        row = substitute(definition.terms[0], {Index(symbol.indices[0]): i})
        scope.note(Kind.TRANSFORMED, Column(symbol.stem, row), role)


def picked(subject: Subject, step: Step, scope: Scope) -> str | None:
    """The usual meaning that a formula agrees with, if the symbol has more than one."""
    if subject.usual is None or (subject.own and not subject.own.tentative):
        return None
    tags, question = [*subject.usual.meanings, *subject.usual.picked], ("pick", subject.symbol.key)
    agreeing = (tag for tag in tags if Trial(step, scope, {question: tag}).proof)
    return next(agreeing, None) if len(tags) > 1 else None


def pick(subject: Subject, tag: str, scope: Scope) -> None:
    scope.picks[subject.symbol.key] = tag
    if subject.usual and subject.usual.family:
        scope.picks[subject.usual.family] = tag
        scope.confirmed.discard(("meaning", subject.usual.family))
