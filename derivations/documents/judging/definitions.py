"""Steps of the form `symbol = formula`: definitions, picks of a usual meaning, redefinitions."""

from dataclasses import dataclass, replace
from itertools import islice

from derivations.documents.judging.steps import Outcome, Step, context_for, is_numeric
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning import functions
from derivations.documents.meaning.calculus import differentiates, estimates_in
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.moments import operator_of
from derivations.documents.meaning.readings import Findings, Reading, Readings
from derivations.documents.meaning.scope import Definition, Scope
from derivations.documents.meaning.statistics import Usual
from derivations.documents.meaning.vocabulary import authored, usual
from derivations.documents.outline.cues import Role
from derivations.documents.outline.sentences import Sentence, Statement
from derivations.documents.outline.survey import subject_of
from derivations.latex.symbols import INDEX_LETTERS, Symbol, symbols_in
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
from derivations.verdicts import Verdict

_NEAR = 6
_MOST_READINGS = 4
_MOST_AHEAD = 12


@dataclass(frozen=True)
class Subject:
    """The side of a step that is a lone symbol, its square, or a function with its arguments."""

    symbol: Symbol
    squared: bool
    arguments: Node | None
    formulas: tuple[Node | None, ...]
    usual: Usual | None
    own: Definition | None
    known: bool


def subject_in(step: Step, scope: Scope, on_right: bool = False) -> Subject | None:
    node = step.right if on_right else step.left
    found = subject_of(node)
    if node is None or found is None or step.sign not in ("=", ":=", "=:", "=="):
        return None
    symbol, exponent, arguments = found
    context = context_for(step, scope)
    if exponent not in (None, TWO) or symbol.base in ("...", "sum", "prod", "log", "exp"):
        return None
    later = [side.node for side in step.statement.sides[step.link + 1 :]]
    formulas = (step.left,) if on_right else tuple(later)
    try:
        if arguments is None:
            standard, own = usual(symbol, context), scope.definitions.get(symbol.key)
            known = bool(standard or authored(symbol, context))
        elif operator_of(parts_of("product", node), context) or not _is_function(
            symbol, arguments, context
        ):
            return None
        else:
            standard, own = None, _own_function(symbol, arguments, context)
            known = _has_value(node, context)
    except Unreadable:
        return None
    return Subject(symbol, exponent == TWO, arguments, formulas, standard, own, known)


def _is_function(symbol: Symbol, arguments: Node, context: Context) -> bool:
    simple = all(subject_of(item) for item in functions.arguments_in(arguments))
    return simple and functions.is_call(symbol, arguments, context)


def _own_function(symbol: Symbol, arguments: Node, context: Context) -> Definition | None:
    count = len(functions.arguments_in(arguments))
    earlier = reversed(context.scope.functions.get(symbol.key, []))
    return next((found for found in earlier if len(found.parameters or ()) == count), None)


def _has_value(node: Node, context: Context) -> bool:
    try:
        context.term(node)
    except Unreadable:
        return False
    return True


def define(
    subject: Subject, step: Step, scope: Scope, tentative: bool = False, numbers: bool = False
) -> Definition:
    """Give a symbol the first of its formulas that can be read."""
    symbol, ordinal = subject.symbol, step.statement.ordinal
    definition = Definition(
        symbol, (), Findings(), None, ordinal, scope.section, tentative=tentative
    )
    for formula in subject.formulas:
        if (
            formula
            and (numbers or not is_numeric(formula))
            and (read := _read(subject, formula, step, scope, definition))
        ):
            definition = read
            break
    if subject.arguments is None:
        scope.definitions[symbol.key] = definition
        _note_transformed(definition, scope)
        return definition
    if not definition.terms:
        count = len(functions.arguments_in(subject.arguments))
        definition = replace(definition, parameters=(i,) * count)
    scope.functions[symbol.key] = [*scope.functions.get(symbol.key, [])[-_MOST_AHEAD:], definition]
    return definition


def _read(
    subject: Subject, formula: Node, step: Step, scope: Scope, blank: Definition
) -> Definition | None:
    symbol = subject.symbol
    rows = [Index(index) for index in symbol.indices]
    if subject.arguments is None and any(found.key == symbol.key for found in symbols_in(formula)):
        return None

    def translate(reading: Reading) -> tuple[Term, tuple[Term, ...]]:
        context = context_for(step, scope, reading)
        term = context.term(formula)
        nodes = functions.arguments_in(subject.arguments) if subject.arguments else []
        parameters = tuple(functions.parameter_of(node, context) for node in nodes)
        if reading.varying or (nodes and set(parameters) & estimates_in(context).keys()):
            term = term.xreplace(estimates_in(context))
            parameters = tuple(
                parameter.xreplace(estimates_in(context)) for parameter in parameters
            )
        if isinstance(term, Optimum | Point) or set(free_indices(term)) - {
            *rows,
            *free_indices(*parameters),
        }:
            raise Unreadable("the formula has more to it than the symbol")
        return term, parameters

    found = list(islice(((r, made) for r, made in Readings(translate) if r.fair), _MOST_READINGS))
    if not found:
        return None
    findings, parameters = Findings(), found[0][1][1]
    for reading, _ in found:
        findings.absorb(reading.findings)
    if subject.arguments:
        for node in functions.arguments_in(subject.arguments):
            findings.unknown.pop(str(node), None)
    rooted = (
        not subject.squared and not parameters and all(isinstance(t, Root) for _, (t, _) in found)
    )
    squared = (subject.squared and not parameters) or rooted
    label = symbol.key + "^2" * squared
    if parameters:
        label += "(" + ", ".join(f"#{len(rows) + k + 1}" for k in range(len(parameters))) + ")"
    bodies = dict.fromkeys(term.argument if rooted else term for _, (term, _) in found)
    if subject.squared and parameters:
        bodies = dict.fromkeys(map(Root, bodies))
    terms = tuple(Named(label, body, *rows, *parameters) for body in bodies)
    return replace(
        blank,
        terms=terms,
        findings=findings,
        formula=formula,
        squared=squared,
        parameters=parameters or None,
    )


def _note_transformed(definition: Definition, scope: Scope) -> None:
    """A centred or rescaled copy of x or y may be what the estimates now come from."""
    symbol = definition.symbol
    if definition.terms and len(symbol.indices) == 1 and "hat" not in symbol.accents:
        role = {"x": "x", "z": "x", "y": "y"}.get(symbol.base.lower())
        if role and not definition.squared:
            row = substitute(definition.terms[0], {Index(symbol.indices[0]): i})
            scope.note("transformed", Column(symbol.stem, row), role)


def defined(definition: Definition, redefined: bool = False) -> Outcome:
    symbol = definition.symbol
    if not definition.terms:
        return Outcome(Verdict.UNDECIDED, f"it gives {symbol} a meaning that could not be read")
    notes = (f"{symbol} is redefined here",) * redefined
    return Outcome(Verdict.DEFINED, f"it defines {symbol}", notes=notes)


def picked(subject: Subject, step: Step, scope: Scope) -> str | None:
    """The usual meaning that a formula agrees with."""
    if subject.usual is None or (subject.own and not subject.own.tentative):
        return None
    tags = [*subject.usual.meanings, *subject.usual.picked]
    for tag in tags if len(tags) > 1 else ():
        trial = Trial(step, scope, {("pick", subject.symbol.key): tag})
        if trial.proof:
            return tag
    return None


def pick(subject: Subject, tag: str, scope: Scope) -> None:
    scope.picks[subject.symbol.key] = tag
    if subject.usual and subject.usual.family:
        scope.picks[subject.usual.family] = tag
        scope.confirmed.discard(("meaning", subject.usual.family))


def look_ahead(statement: Statement, sentence: Sentence, scope: Scope, depth: int = 0) -> None:
    """Put in force the definitions, further on, of the symbols that a statement uses."""
    symbols = {symbol for node in statement.nodes for symbol in symbols_in(node)}
    for symbol in [s for s in symbols if "bar" in s.accents[-1:]]:
        symbols.add(replace(symbol.inner, tags=(), indices=("i",)))
    opening = subject_of(statement.sides[0].node) if statement.signs else None
    for key in sorted({symbol.key for symbol in symbols}):
        if (
            key in scope.definitions
            or key in scope.functions
            or key in scope.picks
            or key in scope.foreseen
        ):
            continue
        if opening and opening[0].key == key and statement.signs[0].text in ("=", ":=", "=="):
            continue
        ahead = scope.survey.equation_after(key, statement.ordinal)
        if (
            ahead
            and depth < _MOST_AHEAD
            and ahead.role in (Role.CLAIM, Role.DEFINITION, Role.GLOSS)
        ):
            _foresee(Step.at(ahead, sentence, 0), statement, scope, depth)


def _foresee(step: Step, user: Statement, scope: Scope, depth: int) -> None:
    subject = subject_in(step, scope)
    if subject is None or is_numeric(step.right) or str(subject.symbol) in INDEX_LETTERS:
        return
    if subject.symbol in symbols_in(step.right or ZERO):
        return
    symbol, said = subject.symbol, step.role is not Role.CLAIM
    near = step.statement.ordinal - user.ordinal <= _NEAR
    if subject.usual and subject.usual.kind != "weights":
        scope.foreseen[symbol.key] = ""
        if tag := picked(subject, step, scope):
            scope.foreseen[symbol.key] = scope.foreseen[subject.usual.family or symbol.key] = tag
            if near and said:
                pick(subject, tag, scope)
            return
        overrules = subject.usual.kind in ("letter", "estimator") and step.role is Role.DEFINITION
        if not (near and (overrules or (said and subject.usual.shaky))) or Trial(step, scope).proof:
            return
    elif (
        (subject.known and not subject.usual)
        or not (said or not symbol.is_plain or symbol.is_word)
        or (symbol.is_plain and any(map(differentiates, user.nodes)) and not said)
    ):
        return
    scope.foreseen[symbol.key] = ""
    look_ahead(step.statement, step.sentence, scope, depth + 1)
    findings = define(subject, step, scope).findings
    if not near:
        (findings.doubts if said else findings.bars)[f"{symbol} is defined only further on"] = None
