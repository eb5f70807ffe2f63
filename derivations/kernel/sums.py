"""Sums over all n rows. The sum of each monomial in the data is an atom."""

from sympy import QQ, bernoulli, binomial

from derivations.kernel.algebra import Form, Kind
from derivations.kernel.compound import compound, opened
from derivations.kernel.polynomials import degrees
from derivations.kernel.rows import row_number


def total(form: Form, bound: tuple[int, ...]) -> Form:
    """The sum of a form as each bound place runs from 1 to n."""
    form = form.cancelled()
    parts = form.split(_slots_at(form, set(bound)))
    return form.algebra.add(rest * _monomial_total(monomial, bound) for monomial, rest in parts)


def _slots_at(form: Form, places: set[int]) -> list[int]:
    return [slot for slot, atom in form.atoms.items() if places.intersection(atom.places)]


def _without(bound: tuple[int, ...], *places: int) -> tuple[int, ...]:
    return tuple(place for place in bound if place not in places)


def _monomial_total(term: Form, bound: tuple[int, ...]) -> Form:
    """The sum of a monomial whose numerator's atoms each have a bound place."""
    algebra = term.algebra
    algebra.charge(20)
    if not bound:
        return term
    if idle := [place for place in bound if place not in term.places]:
        return algebra.n ** len(idle) * total(term, _without(bound, *idle))
    below = {slot for part in term.bottom for slot in degrees(part)}
    for slot, power in degrees(term.top).items():
        atom = algebra.atoms[slot]
        kind, mine = atom.shape.kind, [place for place in atom.places if place in bound]
        if kind == Kind.DELTA:
            (other,) = _without(atom.places, mine[0])
            return total(term.moved({mine[0]: other}), _without(bound, mine[0]))
        if kind == Kind.SUM and slot not in below:
            inner, more = opened(atom, term.places)
            rest = term.replaced({slot: algebra.one}) * algebra.monomial([slot], [power - 1])
            return total(rest * inner, bound + more)
        for place in mine:
            if slot in below or _slots_at(term, {place}) != [slot]:
                continue
            if (value := _known_total(term, slot, power, place)) is not None:
                return total(term.replaced({slot: algebra.one}) * value, _without(bound, place))
    if len(tied := _tied_to_first(term, bound)) < len(bound):
        return total(total(term, tied), _without(bound, *tied))
    return compound(Kind.SUM, term, total, bound)


def _known_total(term: Form, slot: int, power: int, place: int) -> Form | None:
    """The sum of a power of one atom over one place, where it has a closed form."""
    algebra = term.algebra
    shape, places = algebra.atoms[slot]
    if shape.kind == Kind.DEVIATION and power == 1:
        return algebra.zero
    if shape.kind == Kind.ORDER:
        (other,) = _without(places, place)
        later_less_earlier = algebra.n + 1 - row_number(algebra, other) * 2
        return later_less_earlier if place == places[0] else -later_less_earlier
    if shape.kind == Kind.ROW:  # Faulhaber's formula
        return algebra.add(
            algebra.n ** (power + 1 - k) * QQ.convert(binomial(power + 1, k) * bernoulli(k, 1))
            for k in range(power + 1)
        ) / (power + 1)
    return None


def _tied_to_first(term: Form, bound: tuple[int, ...]) -> tuple[int, ...]:
    """The bound places that the first is tied to, by sharing an atom or a denominator."""
    groups = [set(atom.places) for atom in term.atoms.values()]
    groups += [set(term.algebra.form(part).places) for part in term.bottom]
    tied = {bound[0]}
    for _ in bound:
        tied = tied.union(*(group for group in groups if group & tied)).intersection(bound)
    return tuple(place for place in bound if place in tied)


def defined_on_all_rows(form: Form, place: int | None = None) -> bool:
    """Whether nothing that depends on a place (or on any) could be undefined in some row."""

    def varies(places: frozenset[int] | tuple[int, ...]) -> bool:
        return bool(places) if place is None else place in places

    if any(varies(form.algebra.form(part).places) for part in form.bottom):
        return False
    return all(
        shape.kind not in (Kind.ROOT, Kind.LOG)
        and (shape.content is None or defined_on_all_rows(shape.content))
        for shape, places in form.atoms.values()
        if varies(places)
    )
