"""Syntax to terms."""

from collections.abc import Sequence
from fractions import Fraction

from derivations.documents.meaning import calculus, functions, moments, sums, vectors
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.readings import Option
from derivations.documents.meaning.vocabulary import meaning, value
from derivations.latex.cursor import MAX_DEPTH
from derivations.latex.symbols import INDEX_LETTERS, powered
from derivations.latex.syntax import (
    MATRIX_ALGEBRA,
    TWO,
    Node,
    Unreadable,
    is_repeated,
    is_round,
    name,
    parts_of,
)
from derivations.terms import (
    Absolute,
    Exp,
    Index,
    Negative,
    Plus,
    Point,
    Power,
    Quotient,
    Root,
    Term,
    Times,
    as_term,
)

MAX_SIZE = 20_000
_OPERATORS = (
    sums.repeated,
    calculus.operator,
    moments.moment,
    moments.of_the_population,
    functions.elementary,
    vectors.inner_product,
    functions.call,
)


def translate(node: Node, context: Context) -> Term:
    """The term for a piece of syntax under the context's reading, or `Unreadable`."""
    context.reading.size += 1
    if context.reading.size > MAX_SIZE:
        raise Unreadable(f"reading it passes the limit of {MAX_SIZE} steps")
    match node.kind:
        case "sum":
            terms = [translate(term, context) for term in sums.gathered(node.parts, context)]
            return Plus(*terms) if len(terms) > 1 else terms[0]
        case "neg":
            return Negative(translate(node.parts[0], context))
        case "list":
            return Point(*(translate(item, context) for item in node.parts))
    return _product(calculus.prepared(parts_of("product", node)), context)


def _product(factors: Sequence[Node], context: Context) -> Term:
    found: list[Term] = []
    while factors:
        if factors[0].kind == "times":
            factors = factors[1:]
            if not factors:
                raise Unreadable("a product has no second factor")
        elif factors[0].kind == "slash":
            context = context.but(depth=context.depth + 1)
            divisor, factors = _divisor(factors[1:], context)
            found = [Quotient(_times(found), divisor)]
        else:
            term, factors = _factor(factors, context)
            found.append(term)
    return _times(found)


def _times(factors: list[Term]) -> Term:
    if not factors:
        raise Unreadable("a quotient lacks a part")
    return Times(*factors) if len(factors) > 1 else factors[0]


def _divisor(factors: Sequence[Node], context: Context) -> tuple[Term, Sequence[Node]]:
    """a/bc is a/(bc) to some authors and (a/b)c to others."""
    if not factors or factors[0].kind in ("times", "slash"):
        raise Unreadable("a quotient lacks a part")
    first, rest = _factor(factors, context)
    found = [first]
    if rest and rest[0].kind not in ("times", "slash"):
        options = [Option("all", "a slash divides by all that follows it"), Option("one")]
        summed = is_repeated(rest[0]) or is_round(rest[0])
        if context.choose(("slash", tuple(factors)), *options[:: -1 if summed else 1]) == "all":
            while rest and rest[0].kind not in ("times", "slash"):
                term, rest = _factor(rest, context)
                found.append(term)
    return _times(found), rest


def _factor(factors: Sequence[Node], context: Context) -> tuple[Term, Sequence[Node]]:
    """The first factor with whatever it applies to, and the factors that are left."""
    if context.depth > MAX_DEPTH:
        raise Unreadable(f"the formula is nested deeper than the limit of {MAX_DEPTH}")
    if factors[0].kind == "neg":
        term, rest = _factor([factors[0].parts[0], *factors[1:]], context)
        return Negative(term), rest
    if factors[0].kind == "number" and factors[1:] and factors[1].kind == "number":
        raise Unreadable("two numbers stand side by side")
    for operator in _OPERATORS:
        if applied := operator(factors, context):
            return applied
    return _atom(factors[0], context), factors[1:]


def _atom(node: Node, context: Context) -> Term:
    if node.kind == "name" and node.text in context.bound:
        return Index(node.text)
    if node.kind == "name" and node.text in INDEX_LETTERS[:2] and context.scope.survey.indexed:
        return Index(node.text)
    if node.kind == "sup" and node.parts[0] == name("e") and not node.parts[1].text.isdecimal():
        return Exp(translate(node.parts[1], context))
    if found := powered(node):
        symbol, exponent = found
        if exponent is None:
            return value(symbol, context)
        if symbol.is_plain and symbol.base in (*context.bound, *INDEX_LETTERS[:2]):
            return Power(_atom(name(symbol.base), context), translate(exponent, context))
        term, squared = meaning(symbol, context)
        if squared and exponent.text in ("2", "4", "6"):
            return term if exponent == TWO else Power(term, int(exponent.text) // 2)
        return Power(value(symbol, context) if squared else term, translate(exponent, context))
    return _compound(node, context)


def _compound(node: Node, context: Context) -> Term:
    match node:
        case Node("number", digits):
            return as_term(Fraction(digits))
        case Node("frac", _, (above, below)):
            return Quotient(translate(above, context), translate(below, context))
        case Node("root", _, (body,)):
            return Root(translate(body, context))
        case Node("root", _, (body, degree)):
            return _higher_root(translate(body, context), translate(degree, context))
        case Node("sup", _, (base, exponent)):
            return vectors.squared_norm(node, context) or Power(
                translate(base, context), translate(exponent, context)
            )
        case Node("bracket", "|", (body,)):
            return Absolute(translate(body, context))
        case Node("bracket", _, (body,)) if is_round(node):
            return translate(body, context)
        case Node("accent", "bar", (body,)) | Node("bracket", "<", (body,)) if body.kind != "list":
            return sums.average(node, body, context)
        case Node("mark", "T") | Node("bracket", "||"):
            raise Unreadable(MATRIX_ALGEBRA)
    raise Unreadable(f"{node} is outside the notation that is read")


def _higher_root(radicand: Term, degree: Term) -> Term:
    """An odd root is also defined below 0, where a fractional power is not."""
    if degree.is_Integer and degree % 2:
        size = Absolute(radicand)
        return Quotient(radicand, size) * Power(size, Quotient(1, degree))
    return Power(radicand, Quotient(1, degree))
