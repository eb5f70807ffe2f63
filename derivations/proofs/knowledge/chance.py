"""Which parts of a term are random under a model, and their laws."""

from dataclasses import replace

from derivations import terms as t
from derivations.proofs.school import algebra
from derivations.proofs.school.surface import Key, key, remembered, renamed
from derivations.proofs.steps import Reason, citing
from derivations.terms import Law, Model, Term
from derivations.theory.catalogue import theorems


class Chance:
    """`rules` names the theorems about any random variables that have been proved so far."""

    def __init__(self, model: Model, rules: frozenset[str]) -> None:
        self.model, self._rules = model, rules
        self._laws: dict[frozenset[Term], Law | None] = {
            t.symbols_of(subject): None for subject in model.dependent
        }
        self._laws |= {t.symbols_of(law.subject): law for law in model.laws}

    def rule(self, name: str) -> Reason | None:
        return citing(theorems[name]) if name in self._rules else None

    def covers(self, needed: Law) -> bool:
        """Whether the model says at least what another law does."""

        def moments(law: Law) -> list[Key | None]:
            return [part if part is None else key(part) for part in (law.mean, law.variance)]

        own = self._laws.get(t.symbols_of(needed.subject))
        if own is None or moments(own) != moments(needed):
            return False
        return own.normal >= needed.normal and own.identical >= needed.identical

    def law(self, subject: Term) -> Law | None:
        """The law of one random variable or value, in that value's row."""
        if isinstance(subject, t.Variable):
            return self._laws.get(frozenset([subject]))
        law = self._laws.get(t.symbols_of(t.Datum(subject.name, 0)))
        if law is None:
            return None
        row = {t.i: subject.position}
        mean, variance = (p if p is None else renamed(p, row) for p in (law.mean, law.variance))
        return replace(law, subject=subject, mean=mean, variance=variance)

    def sources(self, term: Term) -> frozenset[Term]:
        """The random variables and values in a term. A value under a sum is put in row 0."""
        return frozenset(leaf for leaf, symbol in _leaves(term) if symbol in self._laws)

    def is_random(self, term: Term) -> bool:
        return bool(self.sources(term))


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
