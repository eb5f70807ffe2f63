"""Moves on sums and products over the rows."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from sympy import Integer

from derivations import kernel
from derivations import terms as t
from derivations.proofs import algebra
from derivations.proofs.algebra import ONE
from derivations.proofs.moves import linear
from derivations.proofs.moves.calculus import LOGARITHMS, split_logs
from derivations.proofs.moves.move import Move
from derivations.proofs.steps import Reason
from derivations.proofs.surface import atoms, key, replace, same, shown
from derivations.terms import Term

LINEARITY = Reason("linearity of sums")
_CONSTANT_OUT = Reason("taking a constant out of the sum", backwards="linearity of sums")
_EQUAL_TERMS = Reason("a sum of equal terms")
_SYMMETRY = Reason("by symmetry, each pair occurs twice in the full sum")
_RANGE = Reason("comparing with the sum over all rows")
_WRITTEN_OUT = Reason("writing out the terms")
ORDER = Reason("changing the order of summation")
_FEW = 4


def is_full(term: Term) -> bool:
    return isinstance(term, t.Total) and term.lower == 1 and term.upper == t.n


def sum_moves(term: Term) -> Iterator[Move]:
    body, index, lower, upper = term.args
    if same(body, algebra.ZERO):
        yield Move(term, algebra.ZERO, Reason("every term is 0"))
    elif is_full(term) and index in atoms(body).values() and not t.symbols_of(body):
        with suppress(kernel.Unproved):
            closed = kernel.express(term, [], t.Model())
            yield Move(term, closed, Reason("the formulas for sums of powers of {}", index))
    elif isinstance(lower, Integer) and isinstance(upper, Integer) and upper - lower < _FEW:
        rows = (t.substitute(body, {index: row}) for row in range(lower, upper + 1))
        yield Move(term, algebra.plus(rows), _WRITTEN_OUT)
    elif is_full(term):
        yield from _one_row(term)
        yield from _split(term)
        yield from _triangle(term)
        if is_full(body):
            yield Move(term, t.total(t.total(body.body, index), body.index), ORDER)
    else:
        yield from _whole_range(term)


def _over_rows(body: Term, index: Term) -> Term:
    """A sum that depends on no other row is written with the index i."""
    if t.free_indices(body) == [index] and not any(map(is_full, shown(body))):
        return t.total(t.substitute(body, {index: t.i}))
    return t.total(body, index)


def _split(term: Term) -> Iterator[Move]:
    index, body = term.index, split_logs(term.body)

    def varies(part: Term) -> bool:
        return index in t.free(part)

    if not varies(body):
        yield Move(term, algebra.times(t.n, body), _EQUAL_TERMS)
        return
    logs = [] if body == term.body else [(body, LOGARITHMS)]
    for combination in linear.combinations(body, varies):
        result = linear.applied(combination, lambda part: _over_rows(part, index), t.n)
        forms = logs or linear.expansion(body, combination)
        via = tuple((t.total(form, index), reason) for form, reason in forms)
        is_scaling = len(combination) == 1 and combination[0][1] != ONE
        yield Move(term, result, _CONSTANT_OUT if is_scaling else LINEARITY, via)


def _one_row(term: Term) -> Iterator[Move]:
    """A factor delta_ij picks one term out of the sum."""
    for delta in atoms(term.body).values():
        is_factor = key(replace(term.body, {delta: algebra.ZERO})) == key(algebra.ZERO)
        if isinstance(delta, t.Delta) and delta.args.count(term.index) == 1 and is_factor:
            [row] = set(delta.args) - {term.index}
            value = algebra.at_row(term.body, term.index, row)
            reason = Reason("only row {} contributes to the sum", row)
            yield Move(term, algebra.times(value), reason)


def _triangle(term: Term) -> Iterator[Move]:
    """A symmetric sum over the pairs on one side of the diagonal."""
    outer, inner = term.index, term.body
    if not isinstance(inner, t.Total) or is_full(inner):
        return
    body = inner.body
    halves = [(ONE, outer - 1, -1), (outer + 1, t.n, -1), (ONE, outer, 1), (outer, t.n, 1)]
    if same(body, t.substitute(body, {outer: inner.index, inner.index: outer})):
        for lower, upper, sign in halves:
            if same(lower, inner.lower) and same(upper, inner.upper):
                whole = t.total(t.total(body, inner.index), outer)
                diagonal = t.substitute(body, {inner.index: outer})
                if not same(diagonal, algebra.ZERO):
                    whole = whole + algebra.times(t.as_term(sign), t.total(diagonal, outer))
                yield Move(term, t.Times(t.Quotient(1, 2), whole), _SYMMETRY)


def _whole_range(term: Term) -> Iterator[Move]:
    """A sum that leaves out the first or last few rows."""
    body, index, lower, upper = term.args
    short = algebra.build(algebra.spread(t.n - upper))
    if all(isinstance(end, Integer) and 0 <= end < _FEW for end in (lower - 1, short)):
        rows = [*range(1, lower), *(t.n - back if back else t.n for back in range(short))]
        missing = (t.Negative(t.substitute(body, {index: row})) for row in rows)
        yield Move(term, algebra.plus([t.total(body, index), *missing]), _RANGE)


def product_moves(term: Term) -> Iterator[Move]:
    """Constants come out as powers, and exponentials as the exponential of a sum."""
    body, index, lower, upper = term.args
    if (lower, upper) != (1, t.n):
        return
    [(monomial, number)] = algebra.expand(body, algebra.never).items() or [((), Fraction(0))]
    fixed = algebra.build({tuple(p for p in monomial if index not in t.free(p[0])): number})
    factors = [] if fixed == ONE else [t.Power(fixed, t.n)]
    for factor, exponent in monomial:
        if isinstance(factor, t.Exp) and index in t.free(factor):
            factors.append(t.Exp(t.total(algebra.times(exponent, factor.argument), index)))
        elif index in t.free(factor):
            factors.append(algebra.times(t.Power(t.Product(factor, index, 1, t.n), exponent)))
    result = factors[0] if len(factors) == 1 else t.Times(ONE, *factors)
    if key(result) != key(term):
        yield Move(term, algebra.times(result), Reason("multiplying factor by factor"))
