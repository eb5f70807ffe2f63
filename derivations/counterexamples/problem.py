"""A claim with the assumptions that bear on it, and the trial of both on one sample."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import TypeVar

from gmpy2 import mpq
from sympy import Rational

from derivations.counterexamples import reals, samples
from derivations.counterexamples.chance import distributions, expectations
from derivations.counterexamples.evaluation import bare, open_scope
from derivations.counterexamples.limits import NoValue, Undefined, Unsure, Work
from derivations.counterexamples.optima import Comparison, compare_optimum, coordinates
from derivations.counterexamples.reals import ONE, ZERO, Real
from derivations.counterexamples.relations import (
    ALLOWED,
    certainly_not,
    each_row,
    in_every_row,
    in_this_row,
    index_names,
    sides,
)
from derivations.counterexamples.scopes import Scope
from derivations.counterexamples.solving import Solver
from derivations.counterexamples.unknowns import (
    Sample,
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
    Log,
    Model,
    Optimum,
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
)

T = TypeVar("T")
# In these attempts the sample is steered to the wrong side of an inequality, if that comes cheap.
_AIMED, _AIMED_STEPS = (23, 25, 97), 6000


@dataclass(frozen=True)
class Trial:
    """A sample that meets the assumptions, with the claim's sides at these indices."""

    sample: Sample
    indices: dict[str, int]
    comparison: Comparison


@dataclass(frozen=True)
class Problem:
    claim: Relation
    model: Model

    def _unknowns(self, relation: Relation) -> set[Unknown]:
        return unknowns(self.model, relation.left, relation.right)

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
    def _on_random(self) -> list[Relation]:
        """Assumptions such as Y > 0. For a claim about E[Y], they are meant of every outcome."""
        random = set(map(value_of, averaged(self.model, self.claim.left, self.claim.right)))
        return [assumption for assumption, own in self._stated.items() if own & random]

    @cached_property
    def _linked(self) -> tuple[list[Relation], set[Unknown]]:
        needs = dict(self._stated)
        for a in self._on_random:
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
    def _rows(self) -> tuple[list[Relation], list[str]]:
        restrictions, names = _connected(set(index_names(self.claim)), self._on_indices)
        return restrictions, sorted(names)

    @cached_property
    def background(self) -> list["Problem"]:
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
        return averaged(self.model, *(side for a in relations for side in (a.left, a.right)))

    @cached_property
    def _parts(self) -> list[Term]:
        return list(subterms(Point(self.claim.left, self.claim.right)))

    @cached_property
    def marks(self) -> tuple[Real, ...]:
        """The numbers that are written in the claim and the assumptions."""
        stated = Point(*(side for a in self.model.assumptions for side in (a.left, a.right)))
        parts = [*self._parts, *subterms(stated)]
        numbers = {abs(mpq(part.p, part.q)) for part in parts if isinstance(part, Rational)}
        return tuple(sorted(v for v in numbers - {0, 1, 2} if reals.bits(v) < 1000)[:20])

    @cached_property
    def _domain(self) -> list[Relation]:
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
        laws = [law for law in self.model.laws if subject_of(law.subject) in self.averaged]
        spreads = [law.variance for law in laws if law.variance is not None]
        return needs[::-1] + [Relation(spread, ">", as_term(0)) for spread in spreads]

    @cached_property
    def _positive(self) -> frozenset[Unknown]:
        found = set()
        for a in self.assumptions:
            for symbol, zero, sign in (a.left, a.right, ">"), (a.right, a.left, "<"):
                if zero == 0 and a.sign == sign and isinstance(symbol, Variable | Datum):
                    found.add(value_of(subject_of(symbol)))
        return frozenset(found)

    def attempt(self, size: int, number: int, work: Work) -> Trial:
        """Try the claim on one of a fixed series of samples. It raises `NoValue` if it cannot."""
        work.spend(60 + sum(20 + 4 * unknown.length(size) for unknown in self.unknowns))
        marks = self.marks if number > samples.GENERIC else ()
        sample = samples.sample(self.unknowns, self._positive, marks, size, number)
        if number in _AIMED and self.claim.sign != "=":
            allowed = {-1, 0, 1} - ALLOWED[self.claim.sign]
            opposite = next(sign for sign, signs in ALLOWED.items() if signs == allowed)
            with suppress(NoValue):
                aim = [replace(self.claim, sign=opposite)]
                return self.trial(sample, work.share(_AIMED_STEPS), number, aim)
        try:
            return self.trial(sample, work, number)
        except Undefined:
            if not self._domain or number % 4 != 1:
                raise
        return self.trial(sample, work, number, self._domain)

    def trial(
        self, sample: Sample, work: Work, number: int = 0, wished: Sequence[Relation] = ()
    ) -> Trial:
        """Make the sample meet the assumptions, then compare the sides at all rows allowed."""
        order = sorted(self.assumptions, key=lambda assumption: assumption.sign == "=")
        if number % 3 == 2 and len(order) > 1:
            Random(number).shuffle(order)
        scope = Solver(self.model, work, backwards=number % 4 == 2).settle(sample, order, wished)
        distributions(scope, self.averaged)
        found = [(indices, self._compare(scope)) for indices in self._allowed_rows(scope)]
        if not found:
            raise Unsure("no rows meet the assumptions")
        indices, comparison = next((pair for pair in found if pair[1].fails), found[0])
        if comparison.fails and not self._is_fair(scope.world.sample, work):
            comparison = comparison._replace(fails=False, better=())
        return Trial(scope.world.sample, indices, comparison)

    def _allowed_rows(self, scope: Scope) -> Iterator[dict[str, int]]:
        restrictions, names = self._rows
        for indices in each_row(scope, names):
            if all(in_this_row(scope, restriction) for restriction in restrictions):
                yield indices

    def _compare(self, scope: Scope) -> Comparison:
        left, sign, right = bare(self.claim.left), self.claim.sign, bare(self.claim.right)
        if sign == "=" and (isinstance(left, Optimum) or isinstance(right, Optimum)):
            return compare_optimum(scope, left, right, self.model.assumptions)
        if sign == "=" and isinstance(left, Point) and isinstance(right, Point):
            first, second = coordinates(scope, left), coordinates(scope, right)
            if len(first) != len(second):
                raise Unsure("the two sides have different numbers of coordinates")
            fails = any(certainly_not(a, sign, b) for a, b in zip(first, second, strict=True))
            return Comparison(tuple(first), tuple(second), fails)
        a, b = sides(scope, self.claim)
        return Comparison(a, b, certainly_not(a, sign, b))

    def _is_fair(self, sample: Sample, work: Work) -> bool:
        """Whether a failure on this sample counts, however the author meant the model."""
        if self.averaged and any(has_two_readings(self.model, part) for part in self._parts):
            return False
        relevant = [a for a in self._on_random if a in self.assumptions]

        def broken(draw: Scope) -> list[Real]:
            return [ZERO if all(in_every_row(draw, a) for a in relevant) else ONE]

        with suppress(NoValue):
            return not relevant or not expectations(open_scope(sample, self.model, work), broken)[0]
        return False


def _connected(start: Iterable[T], links: dict[Relation, set[T]]) -> tuple[list[Relation], set[T]]:
    """The relations that can be reached from the start, and everything that they mention."""
    reached = set(start)
    while more := [own for own in links.values() if own & reached and not own <= reached]:
        reached = reached.union(*more)
    return [relation for relation, own in links.items() if own & reached], reached
