"""A claim, with the assumptions that bear on it and the numbers that must be chosen for it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from gmpy2 import mpq
from sympy import Rational

from derivations.counterexamples import reals
from derivations.counterexamples.reals import Real
from derivations.counterexamples.relations import (
    index_names,
)
from derivations.counterexamples.unknowns import (
    Subject,
    Unknown,
    averaged,
    has_two_readings,
    subject_of,
    unknowns,
    value_of,
)
from derivations.terms import (
    At,
    Covariance,
    Datum,
    Expectation,
    Index,
    Law,
    Log,
    Model,
    Point,
    Power,
    Relation,
    Root,
    Term,
    Variable,
    Variance,
    as_term,
    equal,
    free,
    i,
    n,
    substitute,
    subterms,
    symbols_of,
)


@dataclass(frozen=True)
class Problem:
    claim: Relation
    model: Model

    def _unknowns(self, relation: Relation) -> set[Unknown]:
        return unknowns(self.model, *relation.sides)

    @cached_property
    def _stated(self) -> dict[Relation, set[Unknown]]:
        """Each assumption with its unknowns. Identical errors must have the same variance."""
        shared = [
            equal(law.variance, substitute(law.variance, {i: 1}))
            for law in self.model.laws
            if law.identical and law.variance is not None and i in free(law.variance)
        ]
        return {a: self._unknowns(a) for a in (*self.model.assumptions, *shared)}

    @cached_property
    def on_random(self) -> list[Relation]:
        """Assumptions such as Y > 0. For a claim about E[Y], they are meant of every outcome."""
        random = set(map(value_of, averaged(self.model, *self.claim.sides)))
        return [assumption for assumption, own in self._stated.items() if own & random]

    @cached_property
    def _linked(self) -> tuple[list[Relation], set[Unknown]]:
        needs = dict(self._stated)
        for a in self.on_random:
            needs[a] = needs[a] | unknowns(self.model, Expectation(a.left), Expectation(a.right))
        return _connected(self._unknowns(self.claim), needs)

    @cached_property
    def assumptions(self) -> list[Relation]:
        """Those that share an unknown with the claim, or with another that does."""
        return self._linked[0]

    @cached_property
    def unknowns(self) -> tuple[Unknown, ...]:
        return tuple(sorted(self._linked[1]))

    @cached_property
    def _on_indices(self) -> dict[Relation, set[str]]:
        restricting = [a for a, own in self._stated.items() if not own and index_names(a)]
        return {assumption: set(index_names(assumption)) for assumption in restricting}

    @cached_property
    def rows(self) -> tuple[list[Relation], list[str]]:
        """The restrictions on the claim's free indices, and the names of all those indices."""
        restrictions, names = _connected(set(index_names(self.claim)), self._on_indices)
        return restrictions, sorted(names)

    @cached_property
    def background(self) -> list[Problem]:
        """The other assumptions, in groups. Some data must meet them too, but it is not shown."""
        left = {a: own for a, own in self._stated.items() if a not in self._on_indices}
        left = {a: own for a, own in left.items() if a not in self.assumptions}
        groups = []
        while left:
            first = next(iter(left))
            group = dict.fromkeys([first, *_connected(left[first], left)[0]])
            left = {a: own for a, own in left.items() if a not in group}
            groups.append(Problem(first, replace(self.model, assumptions=tuple(group))))
        return groups

    @cached_property
    def uses_n(self) -> bool:
        relations = [self.claim, *self.assumptions]
        return (
            any(unknown.subject.is_column for unknown in self.unknowns)
            or any(index_names(a) or n in free(a.left) | free(a.right) for a in relations)
            or any(isinstance(part, Datum) for part in self._parts)
        )

    @cached_property
    def limits_n(self) -> bool:
        """Whether some assumption is about the sample size alone."""
        return any(group.uses_n and not group.unknowns for group in self.background)

    @cached_property
    def averaged(self) -> list[Subject]:
        """The random quantities whose distributions matter."""
        relations = [self.claim, *self.assumptions]
        return averaged(self.model, *(side for a in relations for side in a.sides))

    @cached_property
    def is_ambiguous(self) -> bool:
        """Whether its expectations can be read in two ways, so that no failure is certain."""
        stated = (
            term for law in self._laws for term in (law.mean, law.variance) if term is not None
        )
        # A law in terms of another random quantity says nothing of how the two vary together.
        if any(subject_of(symbol) in self.averaged for symbol in symbols_of(*stated)):
            return True
        return bool(self.averaged) and any(has_two_readings(self.model, p) for p in self._parts)

    @cached_property
    def _laws(self) -> list[Law]:
        return [law for law in self.model.laws if subject_of(law.subject) in self.averaged]

    @cached_property
    def _parts(self) -> list[Term]:
        return list(subterms(Point(*self.claim.sides)))

    @cached_property
    def marks(self) -> tuple[Real, ...]:
        """The numbers that are written in the claim and the assumptions."""
        stated = Point(*(side for a in self.model.assumptions for side in a.sides))
        parts = [*self._parts, *subterms(stated)]
        numbers = {abs(mpq(part.p, part.q)) for part in parts if isinstance(part, Rational)}
        return tuple(sorted(v for v in numbers - {0, 1, 2} if reals.bits(v) < 1000)[:20])

    @cached_property
    def domain(self) -> list[Relation]:
        """What the claim's roots, logs, powers and variances need in order to have a value."""
        binders = (Expectation, Variance, Covariance, At)
        hidden = {p for part in self._parts if isinstance(part, binders) for p in subterms(part)}
        needs = []
        for part in self._parts:
            is_radical = isinstance(part, Power) and not part.exponent.is_Integer
            if (is_radical or isinstance(part, Root | Log)) and part not in hidden:
                need = Relation(part.args[0], ">=" if isinstance(part, Root) else ">", as_term(0))
                own = self._unknowns(need)
                needs += [need] if own and own <= set(self.unknowns) else []
        spreads = [law.variance for law in self._laws if law.variance is not None]
        return needs[::-1] + [Relation(spread, ">", as_term(0)) for spread in spreads]

    @cached_property
    def positive(self) -> frozenset[Unknown]:
        """The variables, and the whole columns, that are assumed to be above 0."""
        found = set()
        for a in self.assumptions:
            for symbol, zero, sign in (a.left, a.right, ">"), (a.right, a.left, "<"):
                is_column = isinstance(symbol, Datum) and isinstance(symbol.position, Index)
                if zero == 0 and a.sign == sign and (is_column or isinstance(symbol, Variable)):
                    found.add(value_of(subject_of(symbol)))
        return frozenset(found)


def _connected[T](
    start: Iterable[T], links: dict[Relation, set[T]]
) -> tuple[list[Relation], set[T]]:
    """The relations that can be reached from the start, and everything that they mention."""
    reached = set(start)
    while more := [own for own in links.values() if own & reached and not own <= reached]:
        reached = reached.union(*more)
    return [relation for relation, own in links.items() if own & reached], reached
