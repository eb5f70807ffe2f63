"""An equation as rules for rewriting."""

from collections.abc import Mapping
from itertools import permutations

from derivations import terms as t
from derivations.proofs.school import algebra
from derivations.proofs.school.surface import atoms, is_compound, key, remembered, renamed, shown
from derivations.terms import Relation, Term

_MOST_TERMS_TO_SOLVE = 4


@remembered
def names_in(term: Term) -> tuple[Term, ...]:
    return tuple(part for part in t.subterms(term) if isinstance(part, t.Named))


def point_of(name: Term, function: Term) -> dict[Term, Term] | None:
    """The arguments that make a function, such as S(alpha, beta) or e_i, into this name."""
    if not isinstance(name, t.Named) or name.label != function.label:
        return None
    point = dict(zip(function.arguments, name.arguments, strict=False))
    return point if key(renamed(function, point)) == key(name) else None


@remembered
def rules_from(equation: Relation) -> list[tuple[Term, Term]]:
    """Each side as the other, and each sum or name that the equation is easily solved for."""
    found = [(old, new) for old, new in permutations(equation.sides) if isinstance(old, t.Node)]
    try:
        gap = algebra.spread(t.Plus(equation.left, t.Negative(equation.right)))
    except algebra.TooLong:
        return found
    for monomial, number in gap.items() if len(gap) <= _MOST_TERMS_TO_SOLVE else ():
        sums = [power for power in monomial if isinstance(power[0], t.Total) and power[1] > 0]
        unknown = [power for power in monomial if power[0] != t.n]
        if sums and all(exponent < 0 for _, exponent in set(unknown) - {sums[0]}):
            unknown = sums[:1]
        if len(unknown) == 1 and unknown[0][1] == 1 and not is_compound(atom := unknown[0][0]):
            scale = t.Quotient(atom, algebra.build({monomial: -number}))
            rest = [
                algebra.times(algebra.build({m: c}), scale) for m, c in gap.items() if m != monomial
            ]
            if atom not in equation.sides and not isinstance(atom, t.Derivative):
                found.append((atom, algebra.build(algebra.spread(algebra.plus(rest)))))
    return [
        (old, new)
        for old, new in found
        if key(old) not in atoms(new) and _has_calculus(old) >= _has_calculus(new)
    ]


def _has_calculus(term: Term) -> bool:
    """A derivative or a moment is never brought in where there was none."""
    return any(isinstance(part, (*algebra.MOMENTS, t.Derivative)) for part in shown(term))


@remembered
def instances(relation: Relation) -> list[Relation]:
    """A relation in the indices i and j, and its diagonal if it has both."""
    indices = t.free_indices(*relation.sides)
    renamings = [dict(zip(indices, (t.i, t.j), strict=False))]
    renamings += [dict.fromkeys(indices, t.i)] * (len(indices) == 2)
    return [reindexed(relation, new) for new in renamings]


def reindexed(relation: Relation, rows: Mapping[Term, Term]) -> Relation:
    return Relation(renamed(relation.left, rows), relation.sign, renamed(relation.right, rows))


@remembered
def renamings(term: Term) -> list[tuple[Term, dict[Term, Term]]]:
    """The term in the indices i and j, each with the way back."""
    indices = t.free_indices(term)
    orders = permutations(indices) if len(indices) <= 2 else []
    backs = [dict(zip((t.i, t.j), order, strict=False)) for order in orders]
    return [(renamed(term, {old: new for new, old in b.items()}), b) for b in backs]
