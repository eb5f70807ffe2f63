"""What a proof may use: definitions, assumptions and the theorems that come before it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from derivations import terms as t
from derivations.proofs.knowledge.chance import Chance
from derivations.proofs.knowledge.rules import (
    instances,
    names_in,
    reindexed,
    renamings,
)
from derivations.proofs.school.centring import Means
from derivations.proofs.school.surface import Key, key, remembered
from derivations.proofs.steps import (
    ASSUMPTION,
    Reason,
    citing,
)
from derivations.terms import Condition, Model, Relation, Term
from derivations.theory.catalogue import appendix, theorems
from derivations.theory.model import Regression
from derivations.theory.theorem import Theorem

# Proofs under one model share its `Chance`, and so the moves that were found with it.
_chance = remembered(Chance)


@remembered
def _symbols(relation: Relation) -> frozenset[Term]:
    return t.symbols_of(*relation.sides)


@remembered
def _has_expectation(relation: Relation) -> bool:
    return t.has_expectation(*relation.sides)


@dataclass(frozen=True)
class Knowledge:
    """`conditions` and `names` are the claim's own conditions and named quantities.

    `before` names the theorem being proved, and `lemmas` are what has been shown on the way.
    """

    model: Model
    fit: Regression
    conditions: tuple[Condition, ...] = ()
    names: tuple[Term, ...] = ()
    before: str = ""
    lemmas: tuple[tuple[Relation, Reason], ...] = ()
    banned: frozenset[Reason] = frozenset()

    @cached_property
    def chance(self) -> Chance:
        general = (name for name, each in self.earlier.items() if each.regression is None)
        return _chance(self.model, frozenset(general))

    @cached_property
    def summaries(self) -> set[Key]:
        return {key(term) for term in self.fit.summaries}

    @cached_property
    def means(self) -> Means:
        fit = self.fit
        return ((fit.x, fit.x_mean), (fit.y, fit.y_mean)) if fit.has_intercept else ()

    @cached_property
    def earlier(self) -> dict[str, Theorem]:
        """The appendix has a notation of its own, so it is cited only from within."""
        if not self.before:
            return {name: each for name, each in theorems.items() if each.chapter not in appendix}
        return dict(list(theorems.items())[: list(theorems).index(self.before)])

    @cached_property
    def citable(self) -> list[tuple[Theorem, Relation]]:
        """The claims of earlier theorems that hold for this fit and model, in this notation."""
        return [
            (theorem, claim)
            for theorem in self.earlier.values()
            if not theorem.slip and theorem.regression in (None, self.fit)
            for claim in theorem.claims
            if self._carries_over(claim, theorem.model)
        ]

    def _carries_over(self, claim: Relation, model: Model) -> bool:
        used = _symbols(claim)
        for assumption in model.assumptions:
            if assumption not in self.model.assumptions and _symbols(assumption) <= used:
                return False
        needed = [law for law in model.laws if t.symbols_of(law.subject) <= used]
        if _has_expectation(claim) and (
            model.dependent or not all(map(self.chance.covers, needed))
        ):
            return False
        return all(map(self.agrees, names_in(t.Point(*claim.sides))))

    @cached_property
    def _meanings(self) -> dict[str, Key]:
        return {name.label: key(name) for name in self.names if not name.arguments}

    def agrees(self, name: Term) -> bool:
        """Whether the claim leaves the name's label this meaning."""
        return self._meanings.get(name.label, key(name)) == key(name)

    @cached_property
    def facts(self) -> list[tuple[Relation, Reason]]:
        """The assumptions, the usable claims of earlier theorems, and the lemmas."""
        stated = [(fact, Reason(ASSUMPTION, fact)) for fact in self.model.assumptions]
        stated += [(claim, citing(theorem)) for theorem, claim in self.citable]
        stated += self.lemmas
        return [(each, reason) for fact, reason in stated for each in instances(fact)]

    @cached_property
    def _inequalities(self) -> list[tuple[Relation, Reason]]:
        return [(fact, reason) for fact, reason in self.facts if fact.sign not in ("=", "!=")]

    def bounds(self, term: Term) -> Iterator[tuple[Relation, Reason]]:
        """The known inequalities, in the term's own indices."""
        ways = [back for _, back in renamings(t.Point(*t.free_indices(term)))] or [{}]
        for fact, reason in self._inequalities:
            rows = {*t.free_indices(*fact.sides)}
            yield from ((reindexed(fact, back), reason) for back in ways if rows <= back.keys())
