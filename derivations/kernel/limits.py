"""Sums and products with unusual limits or subscripts, rewritten as plainer ones."""

from sympy import Integer

from derivations.kernel.algebra import Unproved
from derivations.kernel.rows import LISTED_ROWS
from derivations.terms import (
    Datum,
    Exp,
    Index,
    Log,
    Named,
    Negative,
    Plus,
    Product,
    Term,
    Times,
    Total,
    free,
    n,
    substitute,
    subterms,
)


def offset(term: Term) -> tuple[Term | None, int]:
    """A subscript or limit as an index or n (or neither) plus a whole number."""
    match term:
        case Integer():
            return None, int(term)
        case Named(_, definition):
            return offset(definition)
        case Negative(Integer() as number):
            return None, -int(number)
        case Plus(terms):
            parts = list(map(offset, terms))
            bases = [base for base, _ in parts if base is not None]
            if len(bases) <= 1:
                return bases[0] if bases else None, sum(shift for _, shift in parts)
    if isinstance(term, Index) or term == n:
        return term, 0
    raise Unproved("a subscript or a sum's limit is outside the method")


def plainer(term: Term) -> Term | None:
    """An equal term, or None if this is a sum that runs over rows and no further."""
    body, index, lower, upper = term.args
    (start, first), (end, last) = offset(lower), offset(upper)
    if start is None and end is None and last - first < LISTED_ROWS:
        terms = (substitute(body, {index: row}) for row in range(first, last + 1))
        return Times(1, *terms) if isinstance(term, Product) else Plus(0, *terms)
    if isinstance(term, Product):
        return Exp(Total(Log(body), index, lower, upper))
    shifts = _shifts(body, index)
    if len(shifts) > 1 and isinstance(body, Plus | Negative):
        return body.func(*(Total(part, index, lower, upper) for part in body.args))
    if len(shifts) == 1 and (shift := shifts.pop()):
        moved = substitute(body, {index: Plus(index, -shift)})
        return Total(moved, index, Plus(lower, shift), Plus(upper, shift))
    # An index and n are at least 1, so the terms that are taken out here are in the sum.
    if start is None and first == 0 and end is not None and last >= -1:
        return Plus(substitute(body, {index: 0}), Total(body, index, 1, upper))
    if start is None and first <= 2 and end == n and last == 1:
        return Plus(Total(body, index, lower, n), substitute(body, {index: upper}))
    return None


def _shifts(body: Term, index: Term) -> set[int]:
    """The numbers that are added to an index in subscripts."""
    parts = subterms(body, only=lambda part: index in free(part))
    return {offset(part.position)[1] for part in parts if isinstance(part, Datum)}
