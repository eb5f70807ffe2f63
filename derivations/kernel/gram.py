"""Cauchy-Schwarz and its relatives: the principal minors of a Gram matrix are not negative."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations

from derivations.kernel.algebra import ANY_ROW, Form, Kind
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
        if atom.shape.kind == Kind.SUM and atom.shape.binds == 1 and not atom.places:
            summand = content_of(atom)
            weight, vector = _as_weighted_square(summand)
            if facts.glance(weight.top):
                columns.setdefault(weight, []).append(vector)
            if any(inner.shape.square for inner in summand.atoms.values()):
                columns.setdefault(algebra.one, []).append(summand)
        elif atom.shape.kind == Kind.MOMENT:
            weight, vector = _as_weighted_square(content_of(atom))
            if weight == algebra.one:
                variables.append(vector)
                variables += [algebra.atom(a.shape, *a.places) for a in vector.atoms.values()]
    rows = [delta(algebra, ANY_ROW, place) for place in sorted(form.places) if place > 0]
    for weight, vectors in columns.items():
        yield from _minors([algebra.one, *vectors, *rows], partial(_weighted_total, weight))
    if variables:
        yield from _minors([algebra.one, *variables], partial(expectation, noises=noises))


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
