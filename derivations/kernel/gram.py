"""Cauchy-Schwarz and its relatives: the principal minors of a Gram matrix are not negative."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import combinations

from derivations.kernel.algebra import ANY_ROW, Atom, Form, Kind
from derivations.kernel.compound import content_of
from derivations.kernel.facts import Facts
from derivations.kernel.moments import Noises, expectation
from derivations.kernel.rows import delta
from derivations.kernel.sums import total

VECTOR_LIMIT, MINOR_LIMIT = 6, 4


def minors(form: Form, facts: Facts, noises: Noises) -> Iterator[Form]:
    """Forms that are never negative, made from the sums and moments in a form."""
    algebra = form.algebra
    columns: dict[Form, list[Form]] = {}
    variables = []
    for atom in form.atoms.values():
        if _is_simple_sum(atom):
            summand = content_of(atom)
            weight, vector = _as_weighted_square(summand)
            if not weight.bottom and facts.glance(weight.top):
                columns.setdefault(weight, []).append(vector)
            if any(inner.shape.square for inner in summand.atoms.values()):
                columns.setdefault(algebra.one, []).append(summand)
        elif atom.shape.kind == Kind.MOMENT:
            weight, vector = _as_weighted_square(content_of(atom))
            if weight == algebra.one:
                variables.append(vector)
                variables += [algebra.atom(a.shape, *a.places) for a in vector.atoms.values()]
    rows = _rows(form)
    for weight, vectors in columns.items():
        yield from _minors([algebra.one, *vectors, *rows], partial(_weighted_total, weight))
    if variables:
        yield from _minors([algebra.one, *variables], partial(expectation, noises=noises))


def of_summands(form: Form, columns: Iterable[Form]) -> Iterator[Form]:
    """Cauchy-Schwarz and the triangle inequality, for columns as the claim writes them."""
    algebra = form.algebra
    add_up = partial(_weighted_total, algebra.one)
    vectors = [column for column in columns if _sums_within(add_up(column**2), form)]
    for u, v in combinations([*vectors[:VECTOR_LIMIT], *_rows(form)], 2):
        yield add_up(u**2) * add_up(v**2) - add_up(u * v) ** 2
    for size in map(content_of, filter(_is_simple_sum, form.atoms.values())):
        if size.lone_atom and size.lone_atom.shape.kind == Kind.ABSOLUTE:
            value = content_of(size.lone_atom)
            yield from (add_up(size - value), add_up(size + value))
            yield add_up(size) ** 2 - add_up(value**2)


def _is_simple_sum(atom: Atom) -> bool:
    return atom.shape.kind == Kind.SUM and atom.shape.binds == 1 and not atom.places


def _sums_within(part: Form, form: Form) -> bool:
    return all(slot in form.atoms for slot in part.slots_of(Kind.SUM))


def _rows(form: Form) -> list[Form]:
    """The columns that pick out each row that a form names, and the difference of two rows."""
    rows = [delta(form.algebra, ANY_ROW, place) for place in sorted(form.places) if place > 0]
    return [rows[0] - rows[1], *rows] if len(rows) == 2 else rows


def _weighted_total(weight: Form, form: Form) -> Form:
    return total(weight * form, (ANY_ROW,))


def _as_weighted_square(monomial: Form) -> tuple[Form, Form]:
    """A polynomial w and a form v, with w v^2 equal to the monomial apart from a number."""
    algebra = monomial.algebra
    powers = algebra.factor(monomial.top)[1] | {p: -e for p, e in monomial.bottom.items()}
    weight = algebra.multiply(algebra.form(part) for part, power in powers.items() if power % 2)
    return weight, algebra.multiply(algebra.form(p) ** (power // 2) for p, power in powers.items())


def _minors(candidates: list[Form], average: Callable[[Form], Form]) -> Iterator[Form]:
    vectors = tuple(dict.fromkeys(candidates))[:VECTOR_LIMIT]
    algebra = vectors[0].algebra
    entry = cache(lambda u, v: average(u * v))

    @cache
    def determinant(rows: tuple[Form, ...], columns: tuple[Form, ...]) -> Form:
        if not rows:
            return algebra.one
        return algebra.add(
            entry(rows[0], column)
            * determinant(rows[1:], columns[:k] + columns[k + 1 :])
            * (-1) ** k
            for k, column in enumerate(columns)
        )

    for size in range(2, MINOR_LIMIT + 1):
        for chosen in combinations(vectors, size):
            yield determinant(chosen, chosen)
