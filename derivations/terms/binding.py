"""Which symbols are free in a term, and substitution that never captures one."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, count

from sympy import Tuple

from derivations.terms.nodes import (
    At,
    Covariance,
    Datum,
    Derivative,
    Expectation,
    Index,
    Optimum,
    Repeated,
    Term,
    Variable,
    Variance,
    as_term,
    at,
)


def subterms(term: Term, only: Callable[[Term], bool] | None = None) -> Iterator[Term]:
    """Each distinct part of a term once, definitions included, outermost and leftmost first.

    A part that fails the test `only` is left out with all that it holds.
    """
    seen, pending = set(), [term]
    while pending:
        part = pending.pop()
        if part not in seen and (only is None or only(part)):
            seen.add(part)
            yield part
            pending.extend(reversed(part.args))


@lru_cache(maxsize=1 << 16)
def free(term: Term) -> frozenset[Term]:
    """The variables and indices that nothing in the term binds."""
    match term:
        case Variable() | Index():
            return frozenset([term])
        case Repeated(body, index, lower, upper):
            return free(body) - {index} | free(lower) | free(upper)
        case Optimum(objective, variables):
            return free(objective) - set(variables)
        case At(body, variables, values):
            return free(body) - set(variables) | free(values)
    return frozenset().union(*map(free, term.args))


@lru_cache(maxsize=1 << 16)
def _symbols(term: Term) -> frozenset[Term]:
    if isinstance(term, Variable):
        return frozenset([term])
    inner = frozenset().union(*map(_symbols, term.args))
    return inner | {Datum(term.name, 0)} if isinstance(term, Datum) else inner


def symbols_of(*terms: Term) -> frozenset[Term]:
    """The variables and columns that occur. A column is given as its `Datum` at position 0."""
    return frozenset().union(*map(_symbols, terms))


def has_expectation(*terms: Term) -> bool:
    kinds = Expectation | Variance | Covariance
    return any(isinstance(part, kinds) for term in terms for part in subterms(term))


def free_indices(*terms: Term) -> list[Term]:
    found = {symbol for term in terms for symbol in free(term) if isinstance(symbol, Index)}
    return sorted(found, key=lambda index: index.name)


def fresh_index(taken: Iterable[Term]) -> Term:
    """The first of i, j, k, ... that is not taken."""
    names = chain("ijklm", (f"i_{{{number}}}" for number in count(1)))
    avoid = set(taken)
    return next(index for index in map(Index, names) if index not in avoid)


def substitute(term: Term, values: Mapping[Term, Term | int]) -> Term:
    """Replace free variables and indices, all at once.

    >>> from derivations.terms import Total, i, j, k, n
    >>> substitute(Total(i * j, i, 1, n), {j: i}) == Total(k * i, k, 1, n)
    True
    """
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        live = {old: as_term(new) for old, new in values.items() if old in free(part)}
        if not live:
            return part
        if part not in done:
            done[part] = replace(part, live)
        return done[part]

    def replace(part: Term, live: dict[Term, Term]) -> Term:
        incoming = frozenset().union(*map(free, live.values()))
        match part:
            case Variable() | Index():
                return live[part]
            case Repeated(body, index, lower, upper):
                bound = fresh_index(incoming | free(body)) if index in incoming else index
                inner = {old: new for old, new in live.items() if old != index}
                if bound != index:
                    inner[index] = bound
                return part.func(substitute(body, inner), bound, visit(lower), visit(upper))
            case At(body, variables, points):
                outer = {old: new for old, new in live.items() if old not in free(variables)}
                return At(body, variables + Tuple(*outer), visit(points) + Tuple(*outer.values()))
            case Derivative() | Optimum():
                # The new value may depend on the variable, which must vary on its own first.
                if any(not isinstance(old, Index) and old != new for old, new in live.items()):
                    return at(part, live)
        return part.func(*map(visit, part.args))

    return visit(term)
