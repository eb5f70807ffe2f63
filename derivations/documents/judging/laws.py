"""Statements that give a random quantity its mean, its variance or its distribution."""

from dataclasses import replace

from derivations.documents.judging.assumptions import lifetime
from derivations.documents.judging.definitions import define, subject_in
from derivations.documents.judging.steps import (
    Outcome,
    Step,
    assumed,
    context_for,
    is_numeric,
    undecided,
)
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.moments import operator_of
from derivations.documents.meaning.readings import Findings
from derivations.documents.meaning.scope import Definition, Scope
from derivations.documents.outline import cues
from derivations.documents.outline.cues import Role
from derivations.documents.outline.sentences import Sentence, Statement
from derivations.latex.symbols import Symbol, symbol_of, symbols_in
from derivations.latex.syntax import (
    TWO,
    ZERO,
    Node,
    Unreadable,
    head,
    is_round,
    name,
    parts_of,
)
from derivations.terms import (
    Datum,
    Index,
    Named,
    Term,
    free,
    free_indices,
    has_expectation,
    i,
    substitute,
    symbols_of,
)
from derivations.theory.model import sigma, x0

_NORMAL = ("N", "Normal", "NID", "Norm", "Gaussian", "normal")


def moment_of(node: Node | None, context: Context) -> tuple[str, list[Symbol]] | None:
    """The kind and the subjects of a side such as Var(X_i) or E[u | x]."""
    factors = parts_of("product", node) if node else ()
    if (
        len(factors) != 2
        or not is_round(factors[1])
        or not symbol_of(factors[0])
        or factors[0].kind != "name"
    ):
        return None
    content = factors[1].parts[0]
    subjects = [
        symbol_of(s)
        for s in parts_of("list", content.parts[0] if content.kind == "given" else content)
    ]
    plain = [subject for subject in subjects if subject and not subject.accents]
    kind = operator_of(factors, context)
    return (kind, plain) if kind and len(plain) == len(subjects) else None


def is_of_errors(step: Step, scope: Scope) -> bool:
    """Whether a step opens with a moment of the errors or of the sample, as assumptions do."""
    context = context_for(step, scope)
    found = moment_of(step.left, context) if step.opens else None
    if found is None:
        return False
    subject = found[1][0]
    return subject.base in scope.roles.errors if context.regression else bool(subject.indices)


def state_moment(step: Step, scope: Scope) -> Outcome | None:
    """Take a moment that could not be proved as part of the model, if it can be one."""
    context = context_for(step, scope)
    for side, other in ((step.left, step.right), (step.right, step.left)):
        if (
            step.sign == "="
            and (found := moment_of(side, context))
            and not moment_of(other, context)
        ):
            kind, subjects = found
            if _state(kind, subjects[0], other, step, context):
                return assumed("it is part of the model")
    return None


def _state(kind: str, subject: Symbol, value: Node | None, step: Step, context: Context) -> bool:
    scope = context.scope
    try:
        term = context.term(value) if value else None
    except Unreadable:
        term = None
    if term is not None and (
        has_expectation(term) or any("hat" in s.accents for s in symbols_in(value or ZERO))
    ):
        return False
    if term is not None and subject.indices:
        term = substitute(term, {Index(subject.indices[0]): i})
    if context.regression:
        return _state_of_errors(kind, subject, term, step, context)
    name = subject.stem.lower() if subject.stem in ("X", "Y") else subject.stem
    if subject.tag in ("1", "n") and scope.holds("identical"):
        name = subject.base.lower()
    elif not subject.indices and not scope.fact("sample", name) and step.sign != "sim":
        return False
    stated = scope.holds(kind, name) or (
        scope.holds("sample", name) and not context.reading.findings.unknown
    )
    if (
        kind not in ("E", "Var")
        or term is None
        or (stated and step.role is Role.CLAIM and step.sign != "sim")
    ):
        return False
    if (subject.indices or subject.tags) and not free_indices(term):
        scope.note("sample", subject=name)
    _note(kind, name, term, context)
    return True


def _note(kind: str, subject: str, term: Term, context: Context) -> None:
    findings = context.reading.findings
    for part in symbols_of(term):
        context.scope.note("arbitrary", subject=part.name, level=lifetime(kind, context.scope))
    context.scope.note(
        kind,
        (term, replace(findings, unknown={}, random={})),
        subject,
        level=lifetime(kind, context.scope),
    )


def _state_of_errors(
    kind: str, subject: Symbol, term: Term | None, step: Step, context: Context
) -> bool:
    scope, unknown = context.scope, context.reading.findings.unknown
    roles = scope.roles
    if subject.base not in roles.errors:
        fixed = (
            term is not None and bool(unknown) and not free_indices(term) and x0 not in free(term)
        )
        if (
            kind == "E"
            and fixed
            and subject.indices
            and subject.base in (*roles.responses, *roles.predictors)
        ):
            scope.note("sample", subject=subject.base.lower())
            return (
                _state(
                    kind,
                    subject,
                    step.right if step.sign == "=" else name(r"\mu"),
                    step,
                    context.but(regression=False),
                )
                or True
            )
        if kind != "Var" or subject.base not in roles.responses:
            return False
    said = step.role in (Role.SUPPOSITION, Role.CONDITION) or step.sign == "sim"
    varies = term is not None and (bool(free_indices(term)) or x0 in free(term))
    alias = subject_in(step, scope, on_right=True) if kind == "Var" and step.sign == "=" else None
    if alias and not alias.known and not alias.symbol.indices and not alias.arguments:
        named = Named(alias.symbol.stem + "^2" * alias.squared, sigma**2)
        scope.definitions[alias.symbol.key] = Definition(
            alias.symbol, (named,), Findings(), None, 0, scope.section, alias.squared
        )
        return True
    if kind == "Var" and term is not None and (unknown or varies or said or term == sigma**2):
        if term.is_Rational and term != 1:
            scope.note("values")
            return True
        if Datum("w", 0) in symbols_of(term) and not scope.fact("weighted"):
            scope.note("weighted", lapsed=True, level=lifetime(kind, scope))
        _note(kind, "errors", substitute(term, {x0: Datum("x", i)}), context)
        return True
    if term is None or unknown or said:
        scope.note("unread moments", "an assumption about the errors could not be read")
        return True
    return False


def state_distribution(step: Step, scope: Scope) -> Outcome:
    """X ~ N(mean, variance) gives both moments. Of any other law we know nothing."""
    left = step.left.parts[0] if step.left and step.left.kind == "given" else step.left
    subject = symbol_of(left)
    factors = (
        [f for f in parts_of("product", step.right) if f.kind != "name" or f is not None]
        if step.right
        else []
    )
    if (
        subject is None
        or subject.accents
        or (scope.regression and not _is_observed(subject, scope))
    ):
        return undecided("the distribution of a statistic is outside the method")
    if subject.tag == "n":
        subject = replace(subject, tags=(), indices=("i",))
    words = "".join(str(factor) for factor in factors[:-1]) + step.statement.signs[step.link].note
    normal = len(factors) > 1 and head(factors[-2]) in _NORMAL and "log" not in words
    if cues.FACTS["identical"].search(words.replace("{", " ")) or (
        normal and subject.indices and not scope.regression
    ):
        scope.note("independent")
        if cues.FACTS["identical"].search(words.replace("{", " ")):
            scope.note("identical")
            if not scope.regression:
                scope.note("sample", subject=subject.base.lower())
    moments = parts_of("list", factors[-1].parts[0]) if factors and is_round(factors[-1]) else ()
    if len(moments) != 2 or not (
        normal or len(factors) == 1 or ("iid" in words.lower() and moments[0] == ZERO)
    ):
        scope.note("doubt", "the text gives a distribution that is not read")
        return assumed("it gives a distribution")
    if normal and (subject.indices or scope.regression):
        scope.note("normal", level=lifetime("normal", scope))
    elif normal:
        scope.note(
            "normal law", subject=subject.stem.lower() if subject.stem in "XY" else subject.stem
        )
    centre, spread = (node.parts[1] if node.kind == "relation" else node for node in moments)
    if spread == name(r"\sigma"):
        spread = Node("sup", "", (spread, TWO))
    if not (scope.regression and (centre == ZERO or step.statement.ordinal in scope.survey.lines)):
        _state("E", subject, centre, step, context_for(step, scope))
    if not (scope.regression and scope.survey.matrices and not subject.indices):
        _state("Var", subject, spread, step, context_for(step, scope))
    elif any(symbol.base.isupper() and symbol.base != "I" for symbol in symbols_in(spread)):
        scope.note("unread moments", "the errors have a covariance matrix")
    return assumed("it gives a distribution")


def _is_observed(subject: Symbol, scope: Scope) -> bool:
    roles = scope.roles
    return subject.base in (*roles.errors, *roles.responses) or (
        subject.base in roles.predictors and bool(subject.indices or subject.tags)
    )


def hear_moments(sentence: Sentence, scope: Scope) -> None:
    """Read "X has mean m and variance v" as E[X] = m and Var(X) = v."""
    subject = None
    for statement in sentence.statements:
        node = statement.sides[0].node
        kind = next((k for k, words in cues.MOMENTS.items() if words.search(statement.lead)), None)
        if node is None or (statement.signs and kind):
            continue
        if kind is None:
            symbol = symbol_of(node)
            if (
                symbol
                and not symbol.accents
                and (symbol.base in "XYZxyz" or symbol.base in scope.roles.errors)
            ):
                subject = (
                    replace(symbol, tags=(), indices=("i",))
                    if symbol.tag in ("1", "n")
                    or (
                        symbol.is_plain
                        and symbol.base in scope.survey.indexed
                        and symbol.base.islower()
                    )
                    else symbol
                )
        elif subject or (scope.regression and cues.ABOUT_THE_FIT.search(sentence.text)):
            value = Node("sup", "", (node, TWO)) if kind == "sd" else node
            _hear_moment(
                "E" if kind == "E" else "Var",
                subject or Symbol(scope.roles.errors[0], indices=("i",)),
                value,
                statement,
                sentence,
                scope,
            )


def _hear_moment(
    kind: str, subject: Symbol, value: Node, statement: Statement, sentence: Sentence, scope: Scope
) -> None:
    variable = name(subject.base)
    if subject.indices:
        variable = Node("sub", "", (variable, name("i")))
    moment = Node("product", "", (name(kind), Node("bracket", "[", (variable,))))
    step = Step(
        replace(statement, role=Role.GLOSS, signs=[], earlier=[]), sentence, 0, moment, "=", value
    )
    context = context_for(step, scope)
    if (
        context.regression
        and (kind == "E" or is_numeric(value))
        and subject.base in scope.roles.errors
    ):
        return
    if (
        not _state(kind, subject, value, step, context)
        and not context.regression
        and not subject.tags
    ):
        named = subject_in(step, scope, on_right=True)
        if named and not named.known and not named.own:
            define(named, step, scope)
        elif is_numeric(value):
            scope.note("doubt", "the text gives the value of a moment")
