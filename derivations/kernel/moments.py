"""Expectations of polynomials in random quantities and in their sums over the rows.

Rows are independent, so the joint cumulant of several sums is the sum of their cumulants row by
row. A single row is a sum against Kronecker's delta, which allows for two indices being equal.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import comb, prod

from derivations.kernel.algebra import ANY_ROW, Algebra, Atom, Form, Kind, Shape, Unproved
from derivations.kernel.compound import compound, fresh_places, opened
from derivations.kernel.polynomials import degrees
from derivations.kernel.rows import delta
from derivations.kernel.sums import total

Counts = tuple[int, ...]


@dataclass(frozen=True)
class Noise:
    """What is known of an independent quantity's deviation from its mean, in any row."""

    variance: Form | None
    normal: bool
    identical: bool


Noises = dict[Shape, Noise]


def expectation(form: Form, noises: Noises) -> Form:
    terms = _by_monomial(form.cancelled())
    return form.algebra.add(rest * _moment(part, noises) for part, rest in terms)


def _by_monomial(form: Form) -> list[tuple[Form, Form]]:
    """Each monomial in the random atoms, with its fixed coefficient."""
    terms = form.split([slot for slot, atom in form.atoms.items() if atom.shape.random])
    if any(part.bottom for part, _ in terms):
        raise Unproved("a random denominator is outside the method")
    return terms


def _moment(term: Form, noises: Noises) -> Form:
    """The expectation of one monomial in random atoms."""
    algebra = term.algebra
    (row,) = fresh_places(1, term.places)
    apart, dependent, summands, counts = algebra.one, algebra.one, [], []
    for slot, power in degrees(term.top).items():
        atom = shape, places = algebra.atoms[slot]
        if shape.kind == Kind.DEPENDENT:
            dependent *= algebra.monomial([slot], [power])
        elif shape.kind == Kind.NOISE and not places:
            apart *= _noise_moment(algebra, atom, power, noises)
        elif shape.kind == Kind.NOISE:
            summands.append(delta(algebra, row, places[0]) * algebra.atom(shape, row) ** power)
            counts.append(1)
        elif shape.kind == Kind.SUM:
            summand, bound = opened(atom, term.places)
            if bound != (row,) or not _is_noise_of_row(summand, row):
                rest = term.replaced({slot: algebra.one}) * algebra.monomial([slot], [power - 1])
                return total(expectation(rest * summand, noises), bound)
            summands.append(summand)
            counts.append(power)
        else:
            raise Unproved("a root or other function of a random quantity is outside the method")
    if dependent.atoms:
        apart *= _unknown_moment(dependent)
    return apart * _moment_of_sums(summands, tuple(counts), row, noises) if counts else apart


def _is_noise_of_row(summand: Form, row: int) -> bool:
    random = [atom for atom in summand.atoms.values() if atom.shape.random]
    return all(shape.kind == Kind.NOISE and places == (row,) for shape, places in random)


def _moment_of_sums(summands: list[Form], counts: Counts, row: int, noises: Noises) -> Form:
    """E of a product of sums, where the sum of each summand over the row is raised to its count."""
    algebra = summands[0].algebra

    def convolve(
        cumulant: Callable[[Counts], Form],
        moment: Callable[[Counts], Form],
        whole: Counts,
        proper: bool,
    ) -> Form:
        algebra.charge(10 * prod(count + 1 for count in whole))
        terms = (
            (cumulant(block), rest, ways)
            for block, rest, ways in _blocks(whole)
            if any(rest) or not proper
        )
        return algebra.add(first * moment(rest) * ways for first, rest, ways in terms if first.top)

    @cache
    def row_moment(some: Counts) -> Form:
        term = algebra.multiply(s**count for s, count in zip(summands, some, strict=True))
        return _row_expectation(term, noises)

    @cache
    def row_cumulant(some: Counts) -> Form:
        return row_moment(some) - convolve(row_cumulant, row_moment, some, proper=True)

    @cache
    def cumulant(some: Counts) -> Form:
        return total(row_cumulant(some), (row,))

    @cache
    def moment(some: Counts) -> Form:
        return convolve(cumulant, moment, some, proper=False) if any(some) else algebra.one

    return moment(counts)


def _blocks(counts: Counts) -> Iterator[tuple[Counts, Counts, int]]:
    """Each block that holds the first factor, what is left, and how many ways it can be chosen."""
    first = next(place for place, count in enumerate(counts) if count)
    others = [count - (place == first) for place, count in enumerate(counts)]
    for chosen in product(*(range(count + 1) for count in others)):
        block = tuple(count + (place == first) for place, count in enumerate(chosen))
        rest = tuple(count - taken for count, taken in zip(counts, block, strict=True))
        yield block, rest, prod(map(comb, others, chosen, strict=True))


def _row_expectation(form: Form, noises: Noises) -> Form:
    """The expectation of a polynomial in the noises of one row, which are independent."""
    algebra, terms = form.algebra, []
    for part, rest in _by_monomial(form):
        powers = degrees(part.top).items()
        moments = (_noise_moment(algebra, algebra.atoms[s], power, noises) for s, power in powers)
        terms.append(rest * algebra.multiply(moments))
    return algebra.add(terms)


def _noise_moment(algebra: Algebra, atom: Atom, power: int, noises: Noises) -> Form:
    noise = noises[atom.shape]
    if power == 1 or (noise.normal and power % 2):
        return algebra.zero
    if noise.normal and power > 2:
        variance = _noise_moment(algebra, atom, 2, noises)
        return variance ** (power // 2) * prod(range(1, power, 2))
    if power == 2 and noise.variance:
        return noise.variance.moved({ANY_ROW: atom.places[0]}) if atom.places else noise.variance
    places = (1,) if noise.identical and atom.places else atom.places
    return _unknown_moment(algebra.atom(atom.shape, *places) ** power)


def _unknown_moment(monomial: Form, _: tuple[int, ...] = ()) -> Form:
    return compound(Kind.MOMENT, monomial, _unknown_moment)
