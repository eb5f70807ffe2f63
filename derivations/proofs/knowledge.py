"""What a proof may use: definitions, assumptions and the theorems that come before it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property

from derivations import terms as t
from derivations.proofs.chance import Chance
from derivations.proofs.phrases import Citation
from derivations.proofs.rules import instances, names_in, renamings, rules_from
from derivations.proofs.steps import (
    ASSUMPTION,
    BY_DEFINITION,
    DEFINITION,
    EARLIER_PART,
    REARRANGED,
    Reason,
)
from derivations.proofs.surface import Key, key, remembered
from derivations.terms import Condition, Model, Relation, Term
from derivations.theory.catalogue import appendix, theorems
from derivations.theory.model import Regression, simple
from derivations.theory.theorem import Theorem

Rule = tuple[Term, Term, Reason]


def _citing(theorem: Theorem) -> Reason:
    return Reason(theorem=Citation(theorem.name, theorem.title))


@remembered
def _symbols(relation: Relation) -> frozenset[Term]:
    return t.symbols_of(*relation.sides)


@remembered
def _has_expectation(relation: Relation) -> bool:
    return t.has_expectation(*relation.sides)


@remembered
def _divides_by_sxx(term: Term) -> bool:
    quotients = (part for part in t.subterms(term) if isinstance(part, t.Quotient))
    return any(simple.sxx in names_in(quotient.denominator) for quotient in quotients)


@dataclass(frozen=True)
class Knowledge:
    """`conditions` and `names` are the claim's own conditions and named quantities.

    `before` names the theorem being proved, and `parts` are those of its claims that are done.
    """

    model: Model
    fit: Regression
    conditions: tuple[Condition, ...] = ()
    names: tuple[Term, ...] = ()
    before: str = ""
    parts: tuple[Relation, ...] = ()
    banned: frozenset[Reason] = frozenset()

    @cached_property
    def chance(self) -> Chance:
        return Chance(self.model)

    @cached_property
    def summaries(self) -> set[Key]:
        return {key(term) for term in self.fit.summaries}

    @cached_property
    def earlier(self) -> dict[str, Theorem]:
        """The appendix has a notation of its own, so it is cited only from within."""
        if not self.before:
            return {name: each for name, each in theorems.items() if each.chapter not in appendix}
        return dict(list(theorems.items())[: list(theorems).index(self.before)])

    def rule(self, name: str) -> Reason | None:
        """A general rule as a reason, once the catalogue has proved it."""
        return _citing(self.earlier[name]) if name in self.earlier else None

    def applies(self, theorem: Theorem, claim: Relation) -> bool:
        """Whether one of a theorem's claims holds under this model, in this notation."""
        if theorem.slip or theorem.regression not in (None, self.fit):
            return False
        model, used = theorem.model, _symbols(claim)
        for assumption in model.assumptions:
            if assumption not in self.model.assumptions and _symbols(assumption) <= used:
                return False
        needed = [law for law in model.laws if t.symbols_of(law.subject) <= used]
        if _has_expectation(claim) and (
            model.dependent or not all(map(self.chance.covers, needed))
        ):
            return False
        return all(map(self._agrees, names_in(t.Point(*claim.sides))))

    @cached_property
    def _meanings(self) -> dict[str, Key]:
        return {name.label: key(name) for name in self.names if not name.arguments}

    def _agrees(self, name: Term) -> bool:
        return self._meanings.get(name.label, key(name)) == key(name)

    @cached_property
    def facts(self) -> list[tuple[Relation, Reason]]:
        """The assumptions, the usable claims of earlier theorems, and definitions."""
        stated = [(fact, Reason(ASSUMPTION, fact)) for fact in self.model.assumptions]
        for theorem in self.earlier.values():
            claims = [claim for claim in theorem.claims if self.applies(theorem, claim)]
            stated += [(claim, _citing(theorem)) for claim in claims]
        stated += [
            (part, Reason(f"{EARLIER_PART}{number}")) for number, part in enumerate(self.parts, 1)
        ]
        return [(each, reason) for fact, reason in stated for each in instances(fact)]

    @cached_property
    def _table(self) -> dict[Key, list[Rule]]:
        table: dict[Key, list[Rule]] = defaultdict(list)
        for fact, reason in self.facts:
            if fact.sign == "=" and not any(isinstance(s, t.Optimum) for s in fact.sides):
                for old, new in rules_from(fact):
                    is_solved = reason.theorem and old not in fact.sides
                    cited = replace(reason, words=REARRANGED) if is_solved else reason
                    table[key(old)].append((old, new, cited))
        mentioned = (name for fact, _ in self.facts for s in fact.sides for name in names_in(s))
        for name in dict.fromkeys([*self.names, *self.fit.summaries, *mentioned]):
            if isinstance(name, t.Named) and self._agrees(name):
                for each in instances(t.equal(name, name.definition))[:1]:
                    for old, new in rules_from(each):
                        if old != each.left and (old == each.right or isinstance(old, t.Total)):
                            table[key(old)].insert(0, (old, new, Reason(DEFINITION, each.left)))
        return table

    @cached_property
    def rewritings(self) -> Callable[[Term], list[Rule]]:
        """What a definition, an assumption or a theorem says that a term equals.

        Where the x_i may all be equal, there is no fitted line to bring in.
        """
        has_line = t.Varies(simple.x.row) in self.conditions or any(
            map(_divides_by_sxx, self.names)
        )

        def usable(term: Term) -> list[Rule]:
            is_free = has_line or _divides_by_sxx(term)
            return [rule for rule in self._rules(term) if is_free or not _divides_by_sxx(rule[1])]

        return cache(usable)

    def _rules(self, term: Term) -> Iterator[Rule]:
        if isinstance(term, t.Named):
            for _, twin, reason in self._table.get(key(term.definition), ()):
                is_twin = isinstance(twin, t.Named) and key(twin.definition) == key(term.definition)
                if is_twin and reason.words == DEFINITION and key(twin) != key(term):
                    yield term, twin, Reason(BY_DEFINITION, t.equal(term, twin))
            yield term, term.definition, Reason(DEFINITION, term)
        seen = set()
        for standard, back in [*renamings(term), *self._as_function(term)]:
            for old, value, reason in self._table.get(key(standard), ()):
                new = t.substitute(value, back)
                if key(new) not in seen and t.free(new) & {t.i, t.j} <= t.free(term):
                    seen.add(key(new))
                    if reason.words == DEFINITION:
                        reason = Reason(DEFINITION, t.substitute(reason.about, back))
                    yield t.substitute(old, back), new, reason

    def _as_function(self, term: Term) -> Iterator[tuple[Term, dict[Term, Term]]]:
        """S or the log-likelihood at some point, as the function and the point."""
        for function in (self.fit.sum_of_squares, self.fit.log_likelihood):
            if isinstance(term, t.Named) and term.label == function.label:
                point = dict(zip(function.arguments, term.arguments, strict=True))
                if key(t.substitute(function, point)) == key(term):
                    yield function, point

    def bounds(self, term: Term) -> list[tuple[Relation, Reason]]:
        """The known inequalities, in the term's own indices."""
        return self._bounds_in(t.Point(*t.free_indices(term)))

    @cached_property
    def _bounds_in(self) -> Callable[[Term], list[tuple[Relation, Reason]]]:
        def moved(rows: Term) -> list[tuple[Relation, Reason]]:
            return [
                (
                    Relation(
                        t.substitute(fact.left, back), fact.sign, t.substitute(fact.right, back)
                    ),
                    reason,
                )
                for fact, reason in self.facts
                for back in [back for _, back in renamings(rows)] or [{}]
                if fact.sign not in ("=", "!=") and {*t.free_indices(*fact.sides)} <= {*back}
            ]

        return cache(moved)
