"""What is known of integer positions. Lean's `omega` proves each answer that is given here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import gcd, inf

from sympy import Integer

from derivations.proofs.lean.limits import MOST_ORDERS, TooLarge
from derivations.proofs.lean.syntax import ONE, ZERO, number
from derivations.terms import Index, Negative, Plus, Relation, Sign, Term, Times

# (u, v, c) says that u - v <= c, where u and v are indices or 0.
Gap = tuple[Term, Term, int]
OPPOSITE: dict[Sign, Sign] = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def negated(relation: Relation) -> Relation:
    return Relation(relation.left, OPPOSITE[relation.sign], relation.right)


@lru_cache(maxsize=1 << 12)
def linear(term: Term) -> dict[Term, int] | None:
    """The coefficients of a linear term, with the constant as that of 1."""
    if isinstance(term, Index | Integer):
        return {term: 1} if isinstance(term, Index) else {ONE: int(term)} if term else {}
    forms = [form for part in term.args if (form := linear(part)) is not None]
    if len(forms) < len(term.args) or not isinstance(term, Plus | Negative | Times):
        return None
    scale = -1 if isinstance(term, Negative) else 1
    if isinstance(term, Times):
        *constants, last = sorted(forms, key=lambda form: bool(form.keys() - {ONE}))
        for constant in constants:
            if constant.keys() - {ONE}:
                return None
            scale *= constant.get(ONE, 0)
        forms = [last]
    total: Counter[Term] = Counter()
    for form in forms:
        total.update(form)
    return {key: scale * count for key, count in total.items() if scale * count}


def offset(position: Term) -> tuple[Term, int] | None:
    """A position as an index, or 0, and a constant to add."""
    form = linear(position)
    if form is None:
        return None
    indices = [(key, count) for key, count in form.items() if key != ONE] or [(ZERO, 1)]
    return (indices[0][0], form.get(ONE, 0)) if [c for _, c in indices] == [1] else None


def shifted(position: Term, step: int) -> Term:
    base, constant = offset(position) or (position, 0)
    constant += step
    return number(constant) if base == ZERO else Plus(base, number(constant)) if constant else base


def _at_most(left: Term, right: Term, slack: int) -> list[Gap]:
    """left - right <= slack, or nothing if that is not a bound on a difference."""
    form = linear(Plus(left, Negative(right)))
    if form is None:
        return []
    counts = {key: count for key, count in form.items() if key != ONE}
    scale = gcd(*counts.values()) or 1
    ends = {count // scale: key for key, count in counts.items()}
    if len(ends) < len(counts) or ends.keys() - {1, -1}:
        return []
    return [(ends.get(1, ZERO), ends.get(-1, ZERO), (slack - form.get(ONE, 0)) // scale)]


def _cases(relation: Relation) -> list[list[Gap]]:
    left, right = relation.left, relation.right
    match relation.sign:
        case "=":
            return [_at_most(left, right, 0) + _at_most(right, left, 0)]
        case "!=":
            return [_at_most(left, right, -1), _at_most(right, left, -1)]
        case "<" | "<=":
            return [_at_most(left, right, -(relation.sign == "<"))]
    return [_at_most(right, left, -(relation.sign == ">"))]


def _closure(gaps: Sequence[Gap]) -> dict[tuple[Term, Term], float] | None:
    """The least bound on each difference, by Floyd and Warshall, or None if the gaps conflict."""
    ends = {ZERO, *(end for gap in gaps for end in gap[:2])}
    most = {(u, v): 0 if u == v else inf for u in ends for v in ends}
    for u, v, bound in gaps:
        most[u, v] = min(most[u, v], bound)
    for via, u, v in product(ends, repeat=3):
        most[u, v] = min(most[u, v], most[u, via] + most[via, v])
    return None if any(most[u, u] < 0 for u in ends) else most


class Bounds:
    def __init__(self, facts: Iterable[Relation]) -> None:
        self.facts = tuple(facts)

    @cached_property
    def _worlds(self) -> list[tuple[list[Gap], dict[tuple[Term, Term], float]]]:
        """The ways in which the facts can hold: each `!=` is either `<` or `>`."""
        worlds: list[list[Gap]] = [[]]
        for cases in map(_cases, self.facts):
            worlds = [gaps + case for gaps in worlds for case in cases]
            if len(worlds) > 1:
                worlds = [gaps for gaps in worlds if _closure(gaps)]
            if len(worlds) > MOST_ORDERS:
                raise TooLarge(MOST_ORDERS, "orders of the indices")
        return [(gaps, most) for gaps in worlds if (most := _closure(gaps))]

    def entails(self, *relations: Relation) -> bool:
        return not any(
            _closure(gaps + case)
            for relation in relations
            for case in _cases(negated(relation))
            for gaps, _ in self._worlds
        )

    def simplest(self, position: Term, bases: Iterable[Term]) -> Term:
        """The position as a constant or, failing that, from the first base that fixes it."""
        if (found := offset(position)) is None:
            return position
        index, constant = found
        for base in (ZERO, *bases):
            gaps = {
                gap
                for _, most in self._worlds
                for gap in (most.get((index, base), inf), -most.get((base, index), inf))
            }
            if len(gaps) == 1:
                return shifted(base, constant + int(gaps.pop()))
        return shifted(position, 0)
