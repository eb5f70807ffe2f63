"""Moves that rest on the independence of the rows."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from sympy.utilities.iterables import multiset_partitions

from derivations import terms as t
from derivations.proofs.checking import holds
from derivations.proofs.knowledge.chance import Chance
from derivations.proofs.moves.move import Move
from derivations.proofs.school import algebra
from derivations.proofs.school.algebra import ONE, ZERO, factors, plus, scaled, times
from derivations.proofs.school.surface import is_full, key, renamed, same
from derivations.proofs.steps import Reason
from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Term
from derivations.terms import Variance as Var

_INDEPENDENCE = Reason("independence")
_ADD = Reason("variances of independent terms add")
_SAME_ROW = Reason("independence: only terms from the same row covary")
_PRODUCTS = Reason("independence: products with an unpaired error have mean 0")
_QUADRATIC = Reason("variance of a quadratic form in independent errors")
_MIXED = Reason("independence: only products of three errors from one row are left")
_NORMAL = Reason("moments of a normal distribution")
_HIGHEST_ORDER = 4


class _Rows(NamedTuple):
    """coefficient * part, where the part is random through one row alone, or a sum of such."""

    coefficient: Term
    part: Term
    row: Term
    is_summed: bool

    def at(self, row: Term) -> tuple[Term, Term]:
        moved = {self.row: row} if isinstance(self.row, t.Index) else {}
        coefficient = renamed(self.coefficient, moved) if self.is_summed else self.coefficient
        return coefficient, renamed(self.part, moved)


def _rows(term: Term, chance: Chance) -> _Rows | None:
    body = term.body if is_full(term) else term
    sources = chance.sources(body)
    if not all(isinstance(source, t.Datum) and chance.law(source) for source in sources):
        return None
    positions = {source.position for source in sources}
    if len(positions) != 1 or 0 in positions or (is_full(term) and positions != {term.index}):
        return None
    pairs = algebra.constants_apart(body, chance.is_random)
    return _Rows(*pairs[0], positions.pop(), is_full(term)) if pairs else None


def _meeting(rows: list[_Rows], taken: frozenset[Term]) -> tuple[Term, Term, list[Term], bool]:
    """The row where all factors meet, their coefficient and parts there, and if it is summed."""
    fixed = list(dict.fromkeys(each.row for each in rows if not each.is_summed))
    fixed.sort(key=lambda row: isinstance(row, t.Index))
    row = fixed[0] if fixed else t.fresh_index(taken)
    coefficients, parts = zip(*(each.at(row) for each in rows), strict=True)
    deltas = [t.Delta(row, other) for other in fixed[1:]]
    return row, times(*coefficients, *deltas), list(parts), not fixed


def moves(term: Term, chance: Chance) -> Iterator[Move]:
    if isinstance(term, E):
        yield from _product_of_errors(term, chance)
    elif isinstance(term, Cov) and _are_apart(term.first, term.second, chance):
        if chance.rule("variance_of_independent_sum"):
            yield Move(term, ZERO, _INDEPENDENCE)
    elif all(rows := [_rows(side, chance) for side in term.args]):
        found = [each for each in rows if each] * (2 if isinstance(term, Var) else 1)
        if any(each.is_summed for each in found) or found[0].row != found[1].row:
            row, coefficient, (first, second), is_summed = _meeting(found, t.free(term))
            value = scaled(coefficient, Var(first) if same(first, second) else Cov(first, second))
            reason = _ADD if isinstance(term, Var) else _SAME_ROW
            yield Move(term, t.total(value, row) if is_summed else value, reason)
    else:
        yield from _quadratic_moments(term, chance)


def _are_apart(first: Term, second: Term, chance: Chance) -> bool:
    """Whether two terms rest on different independent quantities."""
    ours, theirs = chance.sources(first), chance.sources(second)

    def differ(one: Term, other: Term) -> bool:
        if not (chance.law(one) or chance.law(other)):
            return False
        if one.name != other.name or isinstance(one, t.Variable):
            return bool(one.name != other.name)
        rows = one.position, other.position
        if 0 in rows or rows[0] == rows[1]:
            return False
        return holds(t.equal(t.Delta(*rows), 0), chance.model)

    return all(differ(one, other) for one in ours for other in theirs)


def error_law(term: Term, chance: Chance) -> t.Law | None:
    """The law behind a term that is a random value less its mean."""
    sources = chance.sources(term)
    law = chance.law(*sources) if len(sources) == 1 else None
    if law is None or law.mean is None or law.variance is None:
        return None
    written = term.definition if isinstance(term, t.Named) else term
    return law if same(written, law.subject - law.mean) else None


def is_error_moment(term: Term, chance: Chance) -> bool:
    """Whether it is like E[U_i^3], of which the model says nothing."""
    parts = factors(term.argument) if isinstance(term, E) else []
    return len(parts) > 2 and len(set(parts)) == 1 and error_law(parts[0], chance) is not None


def _cumulant(error: Term, order: int, law: t.Law) -> Term:
    if order == 2:
        return law.variance
    if law.normal:
        return ZERO
    return E(error**3) if order == 3 else E(error**4) - times(3, t.Power(law.variance, 2))


def _product_of_errors(term: Term, chance: Chance) -> Iterator[Move]:
    """Multiplied out, only the products in which the errors pair up or coincide are left."""
    parts = factors(term.argument)
    if (
        len(parts) == 2
        and all(map(chance.is_random, parts))
        and _are_apart(parts[0], parts[1], chance)
    ):
        yield Move(term, E(parts[0]) * E(parts[1]), _INDEPENDENCE)
    rows = [
        each for part in parts if (each := _rows(part, chance)) and error_law(each.part, chance)
    ]
    if len(rows) != len(parts) or len(rows) < 2:
        return
    law = error_law(rows[0].part, chance)
    if law and len({key(part) for part in parts}) == 1 and not rows[0].is_summed:
        if law.normal and len(parts) > 2:
            spread = t.Power(law.variance, len(parts) // 2)
            value = ZERO if len(parts) % 2 else times(prod(range(1, len(parts), 2)), spread)
            yield Move(term, value, _NORMAL)
        return

    def joint(block: list[int]) -> Term:
        row, coefficient, errors, is_summed = _meeting([rows[p] for p in block], t.free(term))
        here, *others = (error_law(error, chance) for error in errors)
        if here is None or any(other != here for other in others):
            return ZERO
        value = _cumulant(errors[0], len(block), here)
        value = value if value == ZERO else scaled(coefficient, value)
        return t.total(value, row) if is_summed and value != ZERO else value

    if len(rows) <= _HIGHEST_ORDER:
        groupings = (g for g in multiset_partitions(len(rows)) if min(map(len, g)) > 1)
        products = plus(t.Times(ONE, *map(joint, blocks)) for blocks in groupings)
        yield Move(term, algebra.build(algebra.spread(products)), _PRODUCTS)


def _quadratic_form(term: Term, chance: Chance) -> tuple[Term, list[Term], list[t.Law]] | None:
    """The entry, errors and laws of sum_ij a_ij U_i U_j, if a is symmetric."""
    if not (is_full(term) and is_full(term.body)):
        return None
    first, second = term.index, term.body.index
    pairs = algebra.constants_apart(term.body.body, chance.is_random)
    if len(pairs) != 1:
        return None
    [(entry, random)] = pairs
    errors = sorted(factors(random), key=lambda error: first not in t.free(error))
    laws = [law for error in errors if (law := error_law(error, chance))]
    is_symmetric = same(entry, renamed(entry, {first: second, second: first}))
    is_paired = [t.free_indices(law.subject) for law in laws] == [[first], [second]]
    return (entry, errors, laws) if is_symmetric and is_paired and len(errors) == 2 else None


def _quadratic_moments(term: Term, chance: Chance) -> Iterator[Move]:
    """A quadratic form's variance, and its covariance with a linear form."""
    for quadratic, other in ((term.args[0], term.args[-1]), (term.args[-1], term.args[0])):
        if (form := _quadratic_form(quadratic, chance)) is None:
            continue
        entry, (error, _), (law, other_law) = form
        first, second = quadratic.index, quadratic.body.index
        diagonal = algebra.at_row(entry, second, first)
        if isinstance(term, Var):
            squares = times(law.variance, other_law.variance, t.Power(entry, 2))
            value = 2 * t.total(t.total(squares, second), first)
            if not law.normal:
                value += t.total(times(t.Power(diagonal, 2), _cumulant(error, 4, law)), first)
            yield Move(term, value, _QUADRATIC)
        elif (rows := _rows(other, chance)) and rows.is_summed and same(rows.at(first)[1], error):
            body = times(rows.at(first)[0], diagonal, _cumulant(error, 3, law))
            yield Move(term, t.total(body, first), _MIXED)
        return
