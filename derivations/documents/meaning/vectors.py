"""The little of vectors that is a sum: x^T y, <x, y>, a dot product and the square of a norm."""

from collections.abc import Sequence

from derivations.documents.meaning.context import Context
from derivations.documents.meaning.sums import Applied
from derivations.latex.symbols import Symbol, symbols_in
from derivations.latex.syntax import (
    MATRIX_ALGEBRA,
    ONE,
    TWO,
    Node,
    Unreadable,
    name,
    parts_of,
    rewrite,
    subscripted,
)
from derivations.terms import Term, as_term, free, i, total


def inner_product(factors: Sequence[Node], context: Context) -> Applied:
    first = factors[0]
    if (
        first.kind == "bracket"
        and first.text == "<"
        and len(pair := parts_of("list", first.parts[0])) == 2
    ):
        return total(_component(pair[0], context) * _component(pair[1], context)), factors[1:]
    dotted = [factor.kind for factor in factors[1:2]] == ["times"] and len(factors) > 2
    if dotted and _is_bold(first) and _is_bold(factors[2]):
        return total(_component(first, context) * _component(factors[2], context)), factors[3:]
    if first.kind != "mark" or len(factors) < 2 or first.text not in ("T", "'"):
        return None
    if first.text == "'" and not (context.scope.survey.matrices and context.regression):
        return None
    return total(_component(first.parts[0], context) * _component(factors[1], context)), factors[2:]


def _is_bold(node: Node) -> bool:
    return any(symbol.is_bold for symbol in symbols_in(node))


def squared_norm(node: Node, context: Context) -> Term | None:
    base, exponent = node.parts
    if base.kind == "sub" and base.parts[1] == TWO:
        base = base.parts[0]
    if base.text != "||" or exponent != TWO:
        return None
    return total(_component(base.parts[0], context) ** 2)


def _component(vector: Node, context: Context) -> Term:
    """Row i of a vector that is made of columns of data."""
    ones = (ONE, subscripted(ONE, name(context.scope.survey.size)))
    if vector in ones:
        return as_term(1)

    def plain(part: Node) -> Node | None:
        if part.kind == "name" and (symbol := Symbol(part.text)).is_bold:
            return name(symbol.letter)
        return ONE if part in ones else None

    vector = rewrite(vector, plain)
    matrix = any(s.base in ("X", "A", "H", "P", "W") or s.indices for s in symbols_in(vector))
    findings = context.reading.findings
    unknown = len(findings.unknown)
    row = None if matrix or "i" in context.bound else context.term(vector, row=i)
    if (
        row is None
        or i not in free(row)
        or len(findings.unknown) > unknown
        or not (context.regression or context.scope.survey.barred)
    ):
        raise Unreadable(MATRIX_ALGEBRA)
    return row
