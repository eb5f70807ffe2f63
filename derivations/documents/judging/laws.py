"""Statements that give a random quantity its mean or its variance."""

from dataclasses import replace

from derivations.documents.judging.assumptions import lifetime
from derivations.documents.judging.definitions import define, subject_in
from derivations.documents.judging.steps import (
    Outcome,
    Step,
    assumed,
    context_for,
    is_numeric,
)
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import subject_name
from derivations.documents.meaning.moments import operator_of
from derivations.documents.meaning.readings import Findings
from derivations.documents.meaning.scope import Definition, Scope
from derivations.documents.outline import cues
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.leads import Role
from derivations.documents.outline.sentences import Sentence
from derivations.latex.symbols import Symbol, symbol_of, symbols_in
from derivations.latex.syntax import (
    TWO,
    ZERO,
    Node,
    Unreadable,
    is_round,
    name,
    parts_of,
    product,
    raised_to,
    subscripted,
)
from derivations.terms import (
    Datum,
    Delta,
    Index,
    Named,
    Term,
    equal,
    free,
    free_indices,
    has_expectation,
    i,
    substitute,
    subterms,
    symbols_of,
)
from derivations.theory.model import sigma, x, x0


def unconditional(node: Node) -> Node:
    return node.parts[0] if node.kind == "given" else node


def as_row(symbol: Symbol) -> Symbol:
    """X_1 and X_n, as in a list of the sample, stand for any row."""
    return replace(symbol, tags=(), indices=("i",)) if symbol.tag in ("1", "n") else symbol


def moment_node(operator: str, subject: Node) -> Node:
    return product(name(operator), Node("bracket", "[", (subject,)))


def moment_of(node: Node | None, context: Context) -> tuple[str, list[Symbol]] | None:
    """The kind and the subjects of a side such as Var(X_i) or E[u | x]."""
    factors = parts_of("product", node) if node else ()
    if len(factors) != 2 or factors[0].kind != "name" or not is_round(factors[1]):
        return None
    subjects = [symbol_of(item) for item in parts_of("list", unconditional(factors[1].parts[0]))]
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
        found = moment_of(side, context) if step.sign == "=" else None
        if (
            found
            and not moment_of(other, context)
            and put_moment(found[0], found[1][0], other, step, context)
        ):
            return assumed("it is part of the model")
    return None


def put_moment(
    kind: str, subject: Symbol, value: Node | None, step: Step, context: Context
) -> bool:
    """Put in force that a moment of the subject has a value. The result says if it could be."""
    try:
        term = context.term(value) if value else None
    except Unreadable:
        term = None
    if term is not None:
        if has_expectation(term) or any("hat" in s.accents for s in symbols_in(value or ZERO)):
            return False
        term = substitute(term, {Index(index): i for index in subject.indices[:1]})
    if context.regression and not _leaves_the_line(kind, subject, term, context):
        return _state_of_errors(kind, subject, term, step, context)
    return term is not None and _state_of_sample(kind, subject, term, step, context)


def _leaves_the_line(kind: str, subject: Symbol, term: Term | None, context: Context) -> bool:
    """E[Y_i] = mu, in notes on regression, turns to one sample."""
    roles = context.scope.roles
    if kind != "E" or term is None or subject.base not in (*roles.responses, *roles.predictors):
        return False
    level = not free_indices(term) and x0 not in free(term)
    return level and bool(subject.indices and context.reading.findings.unknown)


def _state_of_sample(kind: str, subject: Symbol, term: Term, step: Step, context: Context) -> bool:
    scope, drawn = context.scope, step.sign == "sim"
    subject = as_row(subject) if scope.holds(Kind.IDENTICAL) else subject
    letter = subject_name(subject.stem)
    sampled = scope.holds(Kind.SAMPLE, letter)
    if kind == "Cov" and (sampled or subject.tags) and term != 0:
        scope.note(Kind.UNREAD_MOMENTS, "the text may say how the rows depend on each other")
    if kind not in ("E", "Var") or not (subject.indices or sampled or drawn):
        return False
    known = scope.holds(Kind(kind), letter) or (sampled and not context.reading.findings.unknown)
    if known and step.role is Role.CLAIM and not drawn:
        return False
    if subject.indices and not free_indices(term):
        scope.note(Kind.SAMPLE, subject=letter)
    note_moment(Kind(kind), letter, term, scope, context.reading.findings)
    return True


def note_moment(kind: Kind, subject: str, term: Term, scope: Scope, findings: Findings) -> None:
    """The symbols that a law is stated in may have any values."""
    level = lifetime(kind, scope)
    for part in symbols_of(term):
        scope.note(Kind.ARBITRARY, "in a law", subject=part.name, level=level)
    scope.note(kind, (term, replace(findings, unknown={}, random={})), subject, level=level)


def _state_of_errors(
    kind: str, subject: Symbol, term: Term | None, step: Step, context: Context
) -> bool:
    scope, findings = context.scope, context.reading.findings
    if subject.base not in (*scope.roles.errors, *(scope.roles.responses if kind == "Var" else ())):
        return False
    if kind == "Var" and _names_the_variance(step, scope):
        return True
    meant = (
        step.role in (Role.SUPPOSITION, Role.CONDITION)
        or step.sign == "sim"
        or bool(findings.unknown)
    )
    if kind != "Var" and meant and _is_contrary(kind, term):
        scope.note(Kind.CONTRARY_MOMENTS, "the text gives the errors a mean or a covariance")
        return True
    if kind != "Var" or term is None:
        if meant or term is None:
            scope.note(Kind.UNREAD_MOMENTS, "an assumption about the errors could not be read")
        return meant or term is None
    if not (meant or free_indices(term) or x0 in free(term) or term == sigma**2):
        return False
    if term.is_Rational and term != 1:
        scope.note(Kind.VALUES)
        scope.note(Kind.RELATION, equal(sigma**2, term), "variance", lapsed=True)
        return True
    if Datum("w", 0) in symbols_of(term) and not scope.fact(Kind.WEIGHTED):
        scope.note(Kind.WEIGHTED, lapsed=True, level=lifetime(Kind.VARIANCE, scope))
    note_moment(Kind.VARIANCE, "errors", substitute(term, {x0: x[i]}), scope, findings)
    return True


def _is_contrary(kind: str, term: Term | None) -> bool:
    """Whether the model rules this moment out. A covariance may be of an error with itself."""
    if term is None or term == 0:
        return False
    return kind == "E" or not (
        term == sigma**2 or any(isinstance(p, Delta) for p in subterms(term))
    )


def _names_the_variance(step: Step, scope: Scope) -> bool:
    """Var(u_i) = tau^2 only gives sigma another name."""
    alias = subject_in(step, scope, on_right=True) if step.sign == "=" else None
    if alias is None or alias.known or alias.symbol.indices or alias.arguments:
        return False
    symbol = alias.symbol
    term = Named(symbol.stem + "^2" * alias.squared, sigma**2)
    definition = Definition(symbol, (term,), Findings(), None, 0, scope.section, alias.squared)
    scope.definitions[symbol.key] = definition
    return True


def hear_moments(sentence: Sentence, scope: Scope) -> None:
    """Read "X has mean m and variance v" as E[X] = m and Var(X) = v."""
    of_errors = scope.regression and cues.ABOUT_THE_FIT.search(sentence.text)
    subject = Symbol(scope.roles.errors[0], indices=("i",)) if of_errors else None
    for statement in sentence.statements:
        node = statement.sides[0].node
        kind = next((k for k, words in cues.MOMENTS.items() if words.search(statement.lead)), None)
        quantity = _random_quantity(node, scope)
        if kind is None or (quantity and statement.lead.split()[-1] == "of"):
            subject = quantity or subject
        elif node and subject and not statement.signs:
            written = subscripted(name(subject.base), name("i"))
            quantity_node = written if subject.indices else name(subject.base)
            moment = moment_node("E" if kind == "E" else "Var", quantity_node)
            value = raised_to(node, TWO) if kind == "sd" else node
            gloss = replace(statement, role=Role.GLOSS, earlier=[])
            _hear_moment(subject, Step(gloss, sentence, 0, moment, "=", value), scope)


def _random_quantity(node: Node | None, scope: Scope) -> Symbol | None:
    symbol = symbol_of(node)
    if symbol is None or symbol.accents or symbol.base not in (*"XYZxyz", *scope.roles.errors):
        return None
    column = symbol.is_plain and symbol.base.islower() and symbol.base in scope.survey.indexed
    return replace(symbol, indices=("i",)) if column else as_row(symbol)


def _hear_moment(subject: Symbol, step: Step, scope: Scope) -> None:
    regression = context_for(step, scope).regression
    if regression and is_numeric(step.right):
        return
    if state_moment(step, scope) or regression or subject.tags:
        return
    named = subject_in(step, scope, on_right=True)
    if named and not (named.known or named.own):
        define(named, step, scope)
    elif is_numeric(step.right):
        scope.note(Kind.DOUBT, "the text gives the value of a moment")
