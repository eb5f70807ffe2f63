"""The text of a proof: nested blocks of steps, and the identities that `grind` checks alone."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from textwrap import indent

from derivations.proofs.lean.algebra import Ring
from derivations.proofs.lean.limits import MOST_STEPS, NotExportable, TooLarge
from derivations.proofs.lean.positions import Bounds, negated
from derivations.proofs.lean.syntax import ATOM, ONE, SIZE, Apply, Range, subscript, text
from derivations.terms import Index, Negative, Plus, Relation, Term, Times, free

OMEGA = "(by omega)"
# A simpler term, with the proof that it is equal.
Rewriting = tuple[Term, str]


def cited(name: str, rows: Iterable[Term]) -> str:
    """A hypothesis about all rows, applied to these."""
    return f"({' '.join([name, *(f'{text(row, ATOM)} {OMEGA}' for row in rows)])})"


@dataclass(frozen=True)
class Frac:
    """A term as a fraction of polynomials. With no proof, the term is its own numerator."""

    numerator: Term
    denominator: Term = ONE
    proof: str | None = None
    lowest: bool = False

    def __str__(self) -> str:
        return self.proof or f"(Frac.self ({text(self.numerator)} : K))"


class Cases(Exception):
    """The proof must take two cases by a relation between indices, in the block that has them."""

    def __init__(self, relation: Relation, block: Block) -> None:
        self.relation, self.block = relation, block


class Identities:
    """Polynomial identities over plain variables. `grind` gets each with no hypothesis in sight."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def equal(self, left: Term, right: Term, *bound: Term) -> str:
        space = Ring(left, right)
        if space.read(left) != space.read(right):
            raise NotExportable("two forms of one quantity do not agree under the assumptions")
        variables = [atom for atom in space.atoms if atom not in bound]
        names = {atom: subscript("a", place) for place, atom in enumerate(variables, 1)}
        binders = f" {{{' '.join(names.values())} : K}}" if names else ""
        binders += "".join(f" ({text(atom)} : K)" for atom in bound)
        names |= {atom: text(atom) for atom in bound}
        first = text(left, 0, names) if names else f"({text(left)} : K)"
        statement = f"{binders} :\n    {first}\n    = {text(right, 0, names)}"
        return self._names.setdefault(statement, subscript("ring", len(self._names) + 1))

    def cancel(self, fraction: Frac, common: Term, numerator: Term, denominator: Term) -> str:
        """The proof for a new fraction, whose parts are the old ones without a common factor."""
        z = Apply(subscript("z", 0))
        before = Plus(fraction.numerator, Negative(Times(z, fraction.denominator)))
        after = Plus(numerator, Negative(Times(z, denominator)))
        return f"(Frac.cancel {fraction} {self.equal(before, Times(common, after), z)})"

    def cited_in(self, proofs: str) -> str:
        used = set(re.findall("ring[₀-₉]+", proofs))
        lemmas = ((name, claim) for claim, name in self._names.items() if name in used)
        return "\n".join(f"theorem {name}{claim} := by grobner" for name, claim in lemmas)


class Block:
    """The steps that share some indices: those of the claim, and one more for each open sum or E.

    Each step goes to the outermost block that has its indices, so that it is proved only once.
    """

    def __init__(
        self,
        indices: tuple[Term, ...],
        facts: tuple[Relation, ...],
        parent: Block | None = None,
        limits: Range | None = None,
    ) -> None:
        self.indices, self.parent, self.limits = indices, parent, limits
        self.chain: tuple[Block, ...] = (*parent.chain, self) if parent else (self,)
        self.bounds: Bounds = Bounds(parent.bounds.facts + facts if parent else facts)
        self.values: dict[Term, Frac] = {}
        self.nonzero: dict[Term, str] = {}
        self._steps: list[str] = []
        self._numbers: Iterator[int] = parent._numbers if parent else count(1)

    def enter(self, limits: tuple[Term, Term] | None) -> Block:
        """A block for a new index between limits or, with none, for a new outcome."""
        index = Index(subscript("k" if limits else "ω", len(self.chain)))
        span = Range(index, *limits) if limits else None
        return Block((index,), span.facts() if span else (), self, span)

    def owner(self, term: Term) -> Block:
        used = (block for block in reversed(self.chain) if not free(term).isdisjoint(block.indices))
        return next(used, self.chain[0])

    def simplest(self, position: Term) -> Term:
        bases = (index for block in self.chain for index in block.indices)
        return self.bounds.simplest(position, (SIZE, *bases))

    def decide(self, relation: Relation) -> bool:
        if self.bounds.entails(relation):
            return True
        if self.bounds.entails(negated(relation)):
            return False
        raise Cases(relation, self.owner(Plus(*relation.sides)))

    def have(self, proof: str, statement: str = "") -> str:
        if (step := next(self._numbers)) > MOST_STEPS:
            raise TooLarge(MOST_STEPS, "steps")
        name = subscript("h", step)
        self._steps.append(f"have {name}{f' : {statement}' if statement else ''} := {proof}")
        return name

    def close(self, proof: str, *opening: str) -> str:
        """The steps as a tactic proof that ends with this one."""
        return "by\n" + indent("\n".join([*opening, *self._steps, f"exact {proof}"]), "  ")

    def generalised(self, proof: str, statement: str) -> tuple[str, str]:
        """A proof and its statement, for every value of the block's index."""
        index = text(self.indices[0])
        if self.limits:
            return self.close(proof, f"intro {index} _"), f"{self.limits.for_all()} {statement}"
        return self.close(proof, f"intro {index}"), f"∀ {index} : Ω, {statement}"
