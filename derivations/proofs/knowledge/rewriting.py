"""What a definition, an assumption or a theorem says that a term equals."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, permutations, starmap

from derivations import terms as t
from derivations.proofs.knowledge.known import Knowledge
from derivations.proofs.knowledge.rules import (
    instances,
    names_in,
    point_of,
    renamings,
    rules_from,
)
from derivations.proofs.school.algebra import ZERO
from derivations.proofs.school.centring import at_the_means
from derivations.proofs.school.surface import Key, atoms, is_full, key, remembered, renamed, shown
from derivations.proofs.steps import (
    ASSUMPTION,
    AVERAGING,
    BY_DEFINITION,
    DEFINITION,
    REARRANGED,
    Reason,
)
from derivations.terms import Relation, Term
from derivations.theory.model import simple

Rule = tuple[Term, Term, Reason]


@remembered
def _divides_by_sxx(term: Term) -> bool:
    if isinstance(term, t.Quotient) and simple.sxx in names_in(term.denominator):
        return True
    return any(map(_divides_by_sxx, term.args))


@remembered
def _rules_of_fact(fact: Relation, reason: Reason) -> list[Rule]:
    if fact.sign != "=" or any(isinstance(side, t.Optimum) for side in fact.sides):
        return []
    solved = replace(reason, words=REARRANGED) if reason.theorem else reason
    return [(old, new, reason if old in fact.sides else solved) for old, new in rules_from(fact)]


@remembered
def _rules_of_name(name: Term) -> list[Rule]:
    """A definition from right to left, and solved for the sum that it holds."""
    stated = instances(t.equal(name, name.definition))[0]
    return [
        (old, new, Reason(DEFINITION, stated.left))
        for old, new in rules_from(stated)
        if old != stated.left and (old == stated.right or isinstance(old, t.Total))
    ]


class Rewriter:
    """`rules(term)` gives each known form of the term, with what it equals and why."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self.rules = known, cache(self._usable)
        self._has_line = t.Varies(simple.x.row) in known.conditions or any(
            map(_divides_by_sxx, known.names)
        )
        self._table: dict[Key, list[Rule]] = defaultdict(list)
        for rule in chain.from_iterable(starmap(_rules_of_fact, known.facts)):
            self._table[key(rule[0])].append(rule)
        mentioned = (name for fact, _ in known.facts for s in fact.sides for name in names_in(s))
        for name in dict.fromkeys([*known.names, *known.fit.summaries, *mentioned]):
            if isinstance(name, t.Named) and known.agrees(name):
                for rule in _rules_of_name(name):
                    self._table[key(rule[0])].insert(0, rule)

    def _usable(self, term: Term) -> list[Rule]:
        """Where the x_i may all be equal, there is no fitted line to bring in."""
        return [
            (old, new, reason)
            for old, new, reason in chain(self._by_definition(term), self._from_table(term))
            if self._has_line or _divides_by_sxx(term) or not _divides_by_sxx(new)
        ]

    def _by_definition(self, term: Term) -> Iterator[Rule]:
        if isinstance(term, t.Named):
            yield from self._twins(term)
            yield term, term.definition, Reason(DEFINITION, term)
            yield from self._averages(term)
        elif is_full(term):
            yield from self._as_sum_of_squares(term)

    def _twins(self, name: Term) -> Iterator[Rule]:
        """Other names with the same definition, as SYY is to SST."""
        for _, twin, reason in self._table.get(key(name.definition), ()):
            is_twin = isinstance(twin, t.Named) and key(twin.definition) == key(name.definition)
            if is_twin and reason.words == DEFINITION and key(twin) != key(name):
                yield name, twin, Reason(BY_DEFINITION, t.equal(name, twin))

    def _averages(self, name: Term) -> Iterator[Rule]:
        """The mean of a column that is linear in x and y, from their means."""
        fit = self.known.fit
        for row in shown(name.definition):
            is_column = isinstance(row, t.Named | t.Datum) and t.free_indices(row) == [t.i]
            if is_column and key(fit.total(row) / fit.size) == key(name.definition):
                for _, value, reason in self.rules(row):
                    given, mean = t.equal(row, value), at_the_means(value, t.i, self.known.means)
                    is_given = reason in (Reason(DEFINITION, row), Reason(ASSUMPTION, given))
                    if is_given and mean is not None:
                        yield name, mean, Reason(AVERAGING, row)

    def _as_sum_of_squares(self, total: Term) -> Iterator[Rule]:
        """The sum of squares about a sloping line in other letters, as S at that point."""
        function = self.known.fit.sum_of_squares
        letters = [part for part in atoms(total.body).values() if isinstance(part, t.Variable)]
        if 0 < len(letters) <= 2 and {*letters}.isdisjoint(function.arguments):
            for point in permutations([*letters, ZERO], len(function.arguments)):
                value = renamed(function, dict(zip(function.arguments, point, strict=True)))
                if point[-1] != 0 and key(value.definition) == key(total):
                    yield total, value, Reason(DEFINITION, value)

    def _from_table(self, term: Term) -> Iterator[Rule]:
        """The table has rows i and j, and S and the log-likelihood at alpha and beta."""
        functions = self.known.fit.sum_of_squares, self.known.fit.log_likelihood
        points = [(each, point) for each in functions if (point := point_of(term, each))]
        seen = set()
        for standard, back in renamings(term) + points:
            for old, value, reason in self._table.get(key(standard), ()):
                new = renamed(value, back)
                is_new = key(new) not in seen and key(term) not in atoms(new)
                if is_new and t.free(new) & {t.i, t.j} <= t.free(term):
                    seen.add(key(new))
                    if reason.words == DEFINITION:
                        reason = Reason(DEFINITION, renamed(reason.about, back))
                    yield renamed(old, back), new, reason
