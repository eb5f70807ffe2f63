"""What a proof may use: definitions, assumptions and the theorems that come before it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import permutations

from derivations import terms as t
from derivations.proofs import algebra
from derivations.proofs.phrases import Citation
from derivations.proofs.steps import (
    ASSUMPTION,
    BY_DEFINITION,
    DEFINITION,
    EARLIER_PART,
    REARRANGED,
    Reason,
)
from derivations.proofs.surface import Key, atoms, is_compound, key, remembered
from derivations.terms import Law, Model, Relation, Term
from derivations.theory.catalogue import theorems
from derivations.theory.model import Regression
from derivations.theory.theorem import Theorem

Rule = tuple[Term, Term, Reason]
_MOST_TERMS_TO_SOLVE = 4


def citing(theorem: Theorem) -> Reason:
    return Reason(theorem=Citation(theorem.name, theorem.title))


def excess(inequality: Relation) -> Term:
    """The larger side less the smaller."""
    small, large = inequality.sides if "<" in inequality.sign else inequality.sides[::-1]
    if large == 0:
        return algebra.negated(small)
    if isinstance(small, t.Negative):
        return t.Plus(large, small.argument)
    return algebra.plus([large, algebra.ZERO if small == 0 else t.Negative(small)])


@remembered
def names_in(term: Term) -> tuple[Term, ...]:
    return tuple(part for part in t.subterms(term) if isinstance(part, t.Named))


@remembered
def _rewritings(equation: Relation) -> list[tuple[Term, Term]]:
    """Each side as the other, and each sum or named quantity that the equation is easily solved for."""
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
            if atom not in equation.sides:
                found.append((atom, algebra.build(algebra.spread(algebra.plus(rest)))))
    return [(old, new) for old, new in found if key(old) not in atoms(new)]


@remembered
def _instances(relation: Relation) -> list[Relation]:
    """A relation in the indices i and j, and its diagonal if it has both."""
    indices = t.free_indices(*relation.sides)
    renamings = [dict(zip(indices, (t.i, t.j), strict=False))]
    renamings += [dict.fromkeys(indices, t.i)] * (len(indices) == 2)
    return [
        Relation(t.substitute(relation.left, new), relation.sign, t.substitute(relation.right, new))
        for new in renamings
    ]


def _implies(law: Law, needed: Law) -> bool:
    def described(each: Law) -> list[Key | None]:
        return [part if part is None else key(part) for part in (each.mean, each.variance)]

    stronger = law.normal >= needed.normal and law.identical >= needed.identical
    return law.subject == needed.subject and described(law) == described(needed) and stronger


@dataclass(frozen=True)
class Knowledge:
    """`names` are the claim's own named quantities.

    `before` names the theorem being proved, and `parts` are those of its claims that are done.
    """

    model: Model
    fit: Regression
    names: tuple[Term, ...] = ()
    before: str = ""
    parts: tuple[Relation, ...] = ()
    banned: frozenset[Reason] = frozenset()

    def without(self, reasons: Iterable[Reason]) -> "Knowledge":
        return replace(self, banned=self.banned | frozenset(reasons))

    @cached_property
    def earlier(self) -> dict[str, Theorem]:
        end = list(theorems).index(self.before) if self.before else None
        return dict(list(theorems.items())[:end])

    def rule(self, name: str) -> Reason | None:
        """A general rule as a reason, once the catalogue has proved it."""
        return citing(self.earlier[name]) if name in self.earlier else None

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
            model.dependent
            or not all(any(_implies(law, other) for law in self.model.laws) for other in needed)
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
            stated += [(claim, citing(theorem)) for claim in claims]
        stated += [(part, Reason(EARLIER_PART, part)) for part in self.parts]
        return [(each, reason) for fact, reason in stated for each in _instances(fact)]

    @cached_property
    def _table(self) -> dict[Key, list[Rule]]:
        table: dict[Key, list[Rule]] = defaultdict(list)
        for fact, reason in self.facts:
            if fact.sign == "=" and not any(isinstance(s, t.Optimum) for s in fact.sides):
                for old, new in _rewritings(fact):
                    is_solved = reason.theorem and old not in fact.sides
                    cited = replace(reason, words=REARRANGED) if is_solved else reason
                    table[key(old)].append((old, new, cited))
        mentioned = (name for fact, _ in self.facts for s in fact.sides for name in names_in(s))
        for name in dict.fromkeys([*self.names, *self.fit.summaries, *mentioned]):
            if isinstance(name, t.Named) and self._agrees(name):
                for each in _instances(t.equal(name, name.definition))[:1]:
                    for old, new in _rewritings(each):
                        if old != each.left and (old == each.right or isinstance(old, t.Total)):
                            table[key(old)].insert(0, (old, new, Reason(DEFINITION, each.left)))
        return table

    def rewritings(self, term: Term) -> Iterator[Rule]:
        """What a definition, an assumption or a theorem says that the term equals."""
        if isinstance(term, t.Named):
            for _, twin, reason in self._table.get(key(term.definition), ()):
                is_twin = isinstance(twin, t.Named) and key(twin.definition) == key(term.definition)
                if is_twin and reason.words == DEFINITION and key(twin) != key(term):
                    yield term, twin, Reason(BY_DEFINITION, t.equal(term, twin))
            yield term, term.definition, Reason(DEFINITION, term)
        seen = set()
        for standard, back in [*_renamings(term), *self._as_function(term)]:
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

    def bounds(self, term: Term) -> Iterator[tuple[Relation, Reason]]:
        """The known inequalities, in the term's own indices."""
        renamings = [back for _, back in _renamings(term)] or [{}]
        for fact, reason in self.facts:
            for back in renamings if fact.sign not in ("=", "!=") else ():
                if set(t.free_indices(*fact.sides)) <= set(back):
                    left, right = (t.substitute(side, back) for side in fact.sides)
                    yield Relation(left, fact.sign, right), reason

    @cached_property
    def _laws(self) -> dict[frozenset[Term], Law | None]:
        joint = {t.symbols_of(subject): None for subject in self.model.dependent}
        return joint | {t.symbols_of(law.subject): law for law in self.model.laws}

    def law(self, subject: Term) -> Law | None:
        """The law of one random variable or value, in that value's row."""
        if isinstance(subject, t.Variable):
            return self._laws.get(frozenset([subject]))
        law = self._laws.get(t.symbols_of(t.Datum(subject.name, 0)))
        if law is None:
            return None
        row = {t.i: subject.position}
        mean, variance = (
            p if p is None else t.substitute(p, row) for p in (law.mean, law.variance)
        )
        return replace(law, subject=subject, mean=mean, variance=variance)

    def sources(self, term: Term) -> frozenset[Term]:
        """The random variables and values in a term. A value under a sum is put in row 0."""
        random = self._laws
        return frozenset(leaf for leaf, symbol in _leaves(term) if symbol in random)

    def is_random(self, term: Term) -> bool:
        return bool(self.sources(term))


@cache
def _symbols(relation: Relation) -> frozenset[Term]:
    return t.symbols_of(*relation.sides)


@cache
def _has_expectation(relation: Relation) -> bool:
    return t.has_expectation(*relation.sides)


@remembered
def _leaves(term: Term) -> frozenset[tuple[Term, frozenset[Term]]]:
    if isinstance(term, t.Variable | t.Datum):
        subject = t.Datum(term.name, 0) if isinstance(term, t.Datum) else term
        return frozenset([(term, frozenset([subject]))])
    if isinstance(term, algebra.MOMENTS):
        return frozenset()
    inner = frozenset().union(*map(_leaves, term.args))
    if isinstance(term, t.Repeated):
        return frozenset(
            (t.Datum(leaf.name, 0) if term.index in t.free(leaf) else leaf, symbol)
            for leaf, symbol in inner
        )
    return inner


@remembered
def _renamings(term: Term) -> list[tuple[Term, dict[Term, Term]]]:
    """The term in the indices i and j, each with the way back."""
    indices = t.free_indices(term)
    orders = permutations(indices) if len(indices) <= 2 else []
    backs = [dict(zip((t.i, t.j), order, strict=False)) for order in orders]
    return [(t.substitute(term, {old: new for new, old in b.items()}), b) for b in backs]
