"""Moves on sums and products over the rows."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from gmpy2 import mpq
from sympy import Integer

from derivations import kernel
from derivations import terms as t
from derivations.kernel.limits import plainer
from derivations.proofs.moves import linear
from derivations.proofs.moves.calculus import LOGARITHMS, split_logs
from derivations.proofs.moves.move import Move
from derivations.proofs.school import algebra
from derivations.proofs.school.algebra import ONE
from derivations.proofs.school.centring import Means, about_the_means
from derivations.proofs.school.surface import (
    atoms,
    is_full,
    key,
    renamed,
    replace,
    same,
    shown,
    size,
)
from derivations.proofs.school.tidying import gathered
from derivations.proofs.steps import Reason
from derivations.terms import Term

LINEARITY = Reason("linearity of sums")
_CONSTANT_OUT = Reason("taking a constant out of the sum", backwards="linearity of sums")
_ABOUT_THE_MEANS = Reason("adding and subtracting the means", backwards="simplifying")
_EQUAL_TERMS = Reason("a sum of equal terms")
_SYMMETRY = Reason("by symmetry, each pair occurs twice in the full sum")
_RANGE = Reason("comparing with the sum over all rows")
_WRITTEN_OUT = Reason("writing out the terms")
ORDER = Reason("changing the order of summation")
_FEW = 4


def sum_moves(term: Term, means: Means) -> Iterator[Move]:
    body, index, lower, upper = term.args
    if same(body, algebra.ZERO):
        yield Move(term, algebra.ZERO, Reason("every term is 0"))
    elif is_full(term) and index in atoms(body).values() and not t.symbols_of(body):
        with suppress(kernel.Unproved):
            closed = kernel.express(term, [], t.Model())
            yield Move(term, closed, Reason("the formulas for sums of powers of {}", index))
    elif isinstance(lower, Integer) and isinstance(upper, Integer) and upper - lower < _FEW:
        rows = (renamed(body, {index: row}) for row in range(lower, upper + 1))
        yield Move(term, algebra.plus(rows), _WRITTEN_OUT)
    else:
        yield from _one_row(term) if is_full(term) else _whole_range(term)
        yield from _shifted(term)
        yield from _split(term, means)
        yield from _double(term) if is_full(term) and isinstance(body, t.Total) else ()


def _alike(term: Term, body: Term) -> Term:
    """A sum over the same range. If it depends on no other row, its index is i."""
    index = term.index
    if is_full(term) and t.free_indices(body) == [index] and not any(map(is_full, shown(body))):
        return t.total(renamed(body, {index: t.i}))
    return t.Total(body, *term.args[1:])


def _split(term: Term, means: Means) -> Iterator[Move]:
    body, count = split_logs(term.body), gathered(t.Plus(term.upper, -term.lower, 1))

    def varies(part: Term) -> bool:
        return term.index in t.free(part)

    def by_linearity(combination: linear.Combination, forms: list[tuple[Term, Reason]]) -> Move:
        result = linear.applied(combination, partial(_alike, term), count)
        via = tuple((t.Total(form, *term.args[1:]), reason) for form, reason in forms)
        is_scaling = len(combination) == 1 and combination[0][1] != ONE
        return Move(term, result, _CONSTANT_OUT if is_scaling else LINEARITY, via)

    if not varies(body):
        yield Move(term, algebra.times(count, body), _EQUAL_TERMS)
        return
    logs = [] if body == term.body else [(body, LOGARITHMS)]
    for combination in linear.combinations(body, varies):
        yield by_linearity(combination, logs or linear.expansion(body, combination))
    if is_full(term) and (centred := _centred(term, means)) != term.body:
        combination = linear.of_deviations(centred, varies)
        why = _ABOUT_THE_MEANS if size(centred) > size(body) + 2 else linear.REGROUPING
        yield by_linearity(combination, [(centred, why), *linear.expansion(centred, combination)])


def _centred(term: Term, means: Means) -> Term:
    """The body of a sum of squares or products, with both brackets taken about the means."""
    brackets = [factor for factor in algebra.factors(term.body) if isinstance(factor, t.Plus)]
    if len(brackets) != 2:
        return term.body
    centred = {bracket: about_the_means(bracket, term.index, means) for bracket in brackets}
    return term.body if None in centred.values() else replace(term.body, centred)


def _plain_rows(term: Term) -> Term:
    """x_{(i - 1) + 1} as x_i."""
    if isinstance(term, t.Datum):
        return t.Datum(term.name, gathered(term.position))
    if isinstance(term, t.Named):
        return t.Named(term.label, _plain_rows(term.definition), *map(gathered, term.arguments))
    return term.func(*map(_plain_rows, term.args)) if isinstance(term, t.Node) else term


def _shifted(term: Term) -> Iterator[Move]:
    """A sum over x_{i + c} as one over x_i."""
    with suppress(kernel.Unproved):
        if isinstance(moved := plainer(term), t.Total):
            body, index, *limits = moved.args
            result = t.Total(_plain_rows(body), index, *map(gathered, limits))
            yield Move(term, result, Reason("shifting the index"))


def _one_row(term: Term) -> Iterator[Move]:
    """A factor delta_ij picks one term out of the sum."""
    for delta in atoms(term.body).values():
        is_factor = key(replace(term.body, {delta: algebra.ZERO})) == key(algebra.ZERO)
        if isinstance(delta, t.Delta) and delta.args.count(term.index) == 1 and is_factor:
            [row] = set(delta.args) - {term.index}
            value = algebra.at_row(term.body, term.index, row)
            reason = Reason("only row {} contributes to the sum", row)
            yield Move(term, algebra.times(value), reason)


def _double(term: Term) -> Iterator[Move]:
    """A sum over all pairs, or over the pairs on one side of the diagonal."""
    outer, (body, inner, *limits) = term.index, term.body.args
    if is_full(term.body):
        yield Move(term, t.total(t.total(body, outer), inner), ORDER)
    halves = [(ONE, outer - 1), (outer + 1, t.n), (ONE, outer), (outer, t.n)]
    for place, half in enumerate(halves):
        if all(map(same, half, limits, strict=True)):
            opposite = (renamed(end, {outer: inner}) for end in halves[place ^ 1])
            yield Move(term, t.total(t.Total(body, outer, *opposite), inner), ORDER)
            if same(body, renamed(body, {outer: inner, inner: outer})):
                whole = t.total(t.total(body, inner), outer)
                diagonal = t.total(renamed(body, {inner: outer}), outer)
                if not same(diagonal.body, algebra.ZERO):
                    whole = whole + diagonal if outer in half else whole - diagonal
                yield Move(term, t.Times(t.Quotient(1, 2), whole), _SYMMETRY)


def _whole_range(term: Term) -> Iterator[Move]:
    """A sum that leaves out the first or last few rows."""
    body, index, lower, upper = term.args
    short = algebra.build(algebra.spread(t.n - upper))
    if all(isinstance(end, Integer) and 0 <= end < _FEW for end in (lower - 1, short)):
        rows = [*range(1, lower), *(t.n - back if back else t.n for back in range(short))]
        missing = (t.Negative(renamed(body, {index: row})) for row in rows)
        yield Move(term, algebra.plus([t.total(body, index), *missing]), _RANGE)


def product_moves(term: Term) -> Iterator[Move]:
    """Constants come out as powers, and exponentials as the exponential of a sum."""
    body, index, lower, upper = term.args
    if (lower, upper) != (1, t.n):
        return
    [(monomial, number)] = algebra.expand(body, algebra.never).items() or [((), mpq(0))]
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
