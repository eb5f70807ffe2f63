"""Putting a model's assumptions to use. Leaving one unused can only lose a proof."""

from collections.abc import Iterator

from derivations.kernel import functions, rows
from derivations.kernel.algebra import ANY_ROW, LAST, Form, Kind, Unproved
from derivations.kernel.compound import nested_atoms
from derivations.kernel.conditions import factors_of
from derivations.kernel.facts import Level
from derivations.kernel.normal import Normaliser, Scope
from derivations.kernel.polynomials import coefficients, degrees
from derivations.terms import (
    Datum,
    Index,
    Model,
    Negative,
    Power,
    Quotient,
    Relation,
    Sign,
    Term,
    free_indices,
    has_expectation,
    n,
    subterms,
    symbols_of,
)

# Signs are tried at each n up to the least, so a higher bound is kept only as a plain fact.
LARGEST_LEAST_N = 100


def bearing_on(terms: list[Term], model: Model) -> list[Relation]:
    """The assumptions that share a symbol with some terms, directly or through one another."""
    symbols = symbols_of(*terms) | (model.symbols if has_expectation(*terms) else set())
    indices, found = set(free_indices(*terms)), set()
    for _ in model.assumptions:
        for relation in model.assumptions:
            own = symbols_of(*relation.sides) - {n}
            own |= model.symbols if has_expectation(*relation.sides) else set()
            if own & symbols or (not own and indices.issuperset(free_indices(*relation.sides))):
                found.add(relation)
                symbols |= own
    return [relation for relation in model.assumptions if relation in found]


def columns_kept_whole(terms: list[Term], assumptions: list[Relation]) -> set[str]:
    """The columns that are divided by, or of which something is assumed row by row."""
    parts = [part for r in assumptions for side in r.sides for part in factors_of(side)]
    for term in terms:
        for part in subterms(term):
            match part:
                case Quotient(_, below) | Power(below, Negative()):
                    parts += factors_of(below)
                case Power(below, power) if power.is_Rational and power < 0:
                    parts += factors_of(below)
    return {part.name for part in parts if isinstance(part, Datum) and free_indices(part)}


def assume(normaliser: Normaliser, assumptions: list[Relation], indices: list[Term]) -> Scope:
    """Take the assumptions as known, and give each of the claim's free indices its place."""
    places = {index: LAST + 1 + number for number, index in enumerate(indices)}
    general = [r for r in assumptions if symbols_of(*r.sides) - {n} or not free_indices(*r.sides)]
    on_indices = [relation for relation in assumptions if relation not in general]
    for relation in on_indices:
        if relation.sign == "=" and all(side in places for side in relation.sides):
            kept, merged = places[relation.left], places[relation.right]
            places = {index: kept if p == merged else p for index, p in places.items()}
    scope = Scope(tuple(places.items()))
    for relation in on_indices:
        _restrict_indices(normaliser, relation, scope)
    bounds = [relation for relation in general if relation.sign != "="]
    equations = [relation for relation in general if relation.sign == "="]
    # Bounds come first to settle the signs in the equations, and again to be restated after them.
    for relation in bounds + equations + (bounds if equations else []):
        own = free_indices(*relation.sides)
        if len(own) <= 1:
            any_row = Scope(tuple((index, ANY_ROW) for index in own))
            large, small = (normaliser.form(side, any_row) for side in larger_first(relation))
            gap = (large - small).cancelled()
            if relation.sign == "=":
                _solve(normaliser, gap)
            else:
                _bound(normaliser, gap, relation.sign)
    return scope


def larger_first(relation: Relation) -> tuple[Term, Term]:
    return (relation.right, relation.left) if relation.sign in ("<", "<=") else relation.sides


def _contradiction() -> Unproved:
    return Unproved("the assumptions contradict each other")


def _restrict_indices(normaliser: Normaliser, relation: Relation, scope: Scope) -> None:
    if relation.sign in ("!=", "<", ">") and all(
        isinstance(side, Index) or side == n or (side.is_Integer and side > 0)
        for side in relation.sides
    ):
        algebra = normaliser.algebra
        first, second = (normaliser.place(side, scope) for side in relation.sides)
        if first == second:
            raise _contradiction()
        if atom := rows.delta(algebra, first, second).lone_atom:
            algebra.rules[atom] = algebra.zero


def _bound(normaliser: Normaliser, gap: Form, sign: Sign) -> None:
    facts = normaliser.facts
    if sign == "!=":
        if not gap.top:
            raise _contradiction()
        facts.learn_nonzero(gap)
        return
    level = Level.POSITIVE if sign in ("<", ">") else Level.NONNEGATIVE
    if normaliser.signs.level(-gap, depth=0) + level > Level.POSITIVE:
        raise _contradiction()
    facts.learn(gap, level)
    least = (normaliser.algebra.n - gap).constant
    if least is not None and least.denominator == 1 and least < LARGEST_LEAST_N:
        facts.least_n = max(facts.least_n, int(least) + (level == Level.POSITIVE))


def solutions(gap: Form) -> Iterator[tuple[int, Form, Form]]:
    """Each way to write gap = 0 as a t = b for an atom t, as (slot, a, b), the best first."""
    algebra, nested = gap.algebra, {shape for shape, _ in nested_atoms(gap)}

    def rank(slot: int) -> tuple[bool, bool, bool, int, int]:
        shape, lead = algebra.atoms[slot].shape, algebra.form(coefficients(gap.top, slot)[1])
        plain = Form(algebra, lead.top, gap.bottom).constant is not None
        weight = sum(degrees(shape.content.top).values()) if shape.content else 0
        return shape.kind != Kind.SIZE, shape.kind != Kind.VARIABLE, plain, weight, slot

    linear = [
        s
        for s, degree in degrees(gap.top).items()
        if degree == 1 and algebra.atoms[s].shape not in nested
    ]
    for slot in sorted(linear, key=rank, reverse=True):
        rest, lead = map(algebra.form, coefficients(gap.top, slot))
        yield slot, lead, -rest


def _solve(normaliser: Normaliser, gap: Form) -> None:
    """Solve an assumed equation for one atom, which then gives way to its value everywhere."""
    algebra, facts, signs = normaliser.algebra, normaliser.facts, normaliser.signs
    if not gap.top:
        return
    if facts.never_zero(gap):
        raise _contradiction()
    choices = [(slot, b / a) for slot, a, b in solutions(gap) if facts.never_zero(a)]
    for slot, degree in degrees(gap.top).items():  # sigma^2 = c, where sigma is positive
        if degree == 2 and not choices and facts.glance(algebra.ring.gens[slot]):
            c, b, a = coefficients(gap.top, slot)
            if not b and a.is_ground and not nested_atoms(gap):
                choices.append((slot, functions.root(-algebra.form(c) / a.LC, signs)))
    for slot, value in choices:
        atom = algebra.atoms[slot]
        others = {shape for shape, _ in value.atoms.values()}
        covers = atom.places == (ANY_ROW,) if ANY_ROW in gap.places else True
        indexing = atom.shape.kind in (Kind.DELTA, Kind.ORDER, Kind.ROW)
        if covers and not indexing and atom.shape not in others:
            if level := facts.glance(algebra.ring.gens[slot]):
                facts.learn(value, level)
            algebra.rules = {
                old: rule.replaced({slot: value}) for old, rule in algebra.rules.items()
            }
            algebra.rules[atom] = value
            normaliser.done.clear()
            return
    facts.learn(gap, Level.NONNEGATIVE)
    facts.learn(-gap, Level.NONNEGATIVE)
