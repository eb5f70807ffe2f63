"""Bring any term to a fraction of polynomials in atoms, with a Lean proof of each move.

Two terms are equal when their difference has the numerator 0. The atoms are the parameters, the
indices, and the sums and means of single monomials that no rule makes simpler.
"""

from dataclasses import replace
from functools import reduce

from sympy import Integer

from derivations.proofs.lean import assumptions, conditions, moments, sums
from derivations.proofs.lean.algebra import cancelled
from derivations.proofs.lean.limits import MOST_DEPTH, TooLarge
from derivations.proofs.lean.linearity import expand
from derivations.proofs.lean.positions import offset, shifted
from derivations.proofs.lean.script import OMEGA, Block, Frac, Identities
from derivations.proofs.lean.statement import Statement
from derivations.proofs.lean.syntax import (
    ONE,
    ZERO,
    Apply,
    Cast,
    Cov,
    Mean,
    Var,
    applied,
    field_relation,
    text,
)
from derivations.terms import (
    Delta,
    Index,
    Negative,
    Plus,
    Power,
    Quotient,
    Relation,
    Term,
    Times,
    Total,
    equal,
    free,
    unequal,
)


class Prover:
    """The state of the proof of one case of one claim."""

    def __init__(self, statement: Statement, identities: Identities) -> None:
        self.statement, self.identities = statement, identities
        self.rules: list[assumptions.Rule] = []
        self.letters: set[tuple[type, Term]] = set()  # monomials, under a sum or under E
        self.summands: list[Total] = []  # the sums from 1 that are atoms
        self._depth = 0

    def difference(self, left: Term, right: Term, block: Block) -> Frac:
        """left - right, in the simplest form that the assumptions allow."""
        fraction = self.lowest(Plus(left, Negative(right)), block)
        return assumptions.reduced(self, fraction, block)

    def lowest(self, term: Term, block: Block) -> Frac:
        block = block.owner(term)
        fraction = block.values[term] = self.cancel(self.value(term, block), block)
        return fraction

    def cancel(self, fraction: Frac, block: Block) -> Frac:
        if fraction.lowest:
            return fraction
        common, numerator, denominator = cancelled(fraction.numerator, fraction.denominator)
        if (numerator, denominator) == (fraction.numerator, fraction.denominator):
            return replace(fraction, lowest=True)
        proof = block.have(self.identities.cancel(fraction, common, numerator, denominator))
        return Frac(numerator, denominator, proof, lowest=True)

    def value(self, term: Term, block: Block) -> Frac:
        block = block.owner(term)
        if term not in block.values:
            if self._depth >= MOST_DEPTH:
                raise TooLarge(MOST_DEPTH, "levels of nesting")
            self._depth += 1
            try:
                block.values[term] = self._evaluate(term, block)
            finally:
                self._depth -= 1
        return block.values[term]

    def atom(self, term: Term, block: Block) -> Frac:
        return assumptions.reduced(self, Frac(term, lowest=True), block)

    def rewrite(self, term: Term, new: Term, proof: str, block: Block) -> Frac:
        """The value of a term, given the proof that it equals a simpler one."""
        step = block.have(proof, field_relation(equal(term, new)))
        fraction = self.value(new, block)
        if fraction.proof:
            fraction = self.lowest(new, block)
        return replace(fraction, proof=block.have(f"Frac.rewrite {step} {fraction}"))

    def _evaluate(self, term: Term, block: Block) -> Frac:
        match term:
            case Integer():
                return Frac(term, lowest=True)
            case Plus((first, *rest)):
                start = self.value(first, block)
                return reduce(lambda total, part: self._add(total, part, block), rest, start)
            case Times(factors):
                return reduce(_multiply, [self.value(factor, block) for factor in factors])
            case Negative(argument):
                a = self.value(argument, block)
                return Frac(Negative(a.numerator), a.denominator, a.proof and f"(Frac.neg {a})")
            case Power(base, exponent):
                return self._power(base, exponent, block)
            case Quotient():
                return self._divide(term, block)
            case Apply():
                return self._apply(term, block)
            case Cast():
                return self._cast(term, block)
            case Delta():
                return self._delta(term, block)
            case Var() | Cov():
                return self.rewrite(term, moments.unfolded(term), "rfl", block)
            case Mean() if (Mean, term.body) in self.letters:
                return moments.of_monomial(self, term, block)
            case Total() if block.bounds.entails(Relation(term.upper, "<", term.lower)):
                return self.rewrite(term, ZERO, f"Sum.empty {OMEGA}", block)
            case Total() if (Total, term.body) in self.letters:
                return sums.of_monomial(self, term, block)
        return expand(self, term, block)

    def _add(self, a: Frac, part: Term, block: Block) -> Frac:
        minus = isinstance(part, Negative)
        b = self.value(part.argument if minus else part, block)
        lemma = "Frac.sub" if minus else "Frac.add"

        def added(first: Term, second: Term) -> Term:
            start = first.terms if isinstance(first, Plus) else (first,)
            if minus:
                return Plus(*start, Negative(second))
            # Lean reads a + -b and a - b as different terms.
            return Plus(*start, Times(second) if isinstance(second, Negative) else second)

        if a.denominator == b.denominator:
            proof = (a.proof or b.proof) and f"({lemma}Like {a} {b})"
            return Frac(added(a.numerator, b.numerator), a.denominator, proof)
        numerator = added(Times(a.numerator, b.denominator), Times(b.numerator, a.denominator))
        total = Frac(numerator, Times(a.denominator, b.denominator), f"({lemma} {a} {b})")
        return total if ONE in (a.denominator, b.denominator) else self.cancel(total, block)

    def _power(self, base: Term, exponent: Term, block: Block) -> Frac:
        if not self.value(base, block).proof:
            return Frac(Power(base, exponent))
        a = self.lowest(base, block)
        parts = Power(a.numerator, exponent), Power(a.denominator, exponent)
        return Frac(*parts, f"(Frac.pow {a} {exponent})")

    def _divide(self, term: Quotient, block: Block) -> Frac:
        a, b = self.value(term.numerator, block), self.lowest(term.denominator, block)
        nonzero = conditions.of_denominator(self, term, b, block)
        parts = Times(a.numerator, b.denominator), Times(a.denominator, b.numerator)
        return self.cancel(Frac(*parts, f"(Frac.div {a} {b} {nonzero})"), block)

    def _apply(self, term: Apply, block: Block) -> Frac:
        if definition := self.statement.definitions.get(term.name):
            proof = applied(definition.name, *term.arguments)
            return self.rewrite(term, definition.at(term.arguments), proof, block)
        simpler = Apply(term.name, *map(block.simplest, term.arguments))
        if simpler == term:
            return self.atom(term, block)
        function = text(Apply(term.name, Index("·"), *term.arguments[1:]))
        return self.rewrite(term, simpler, f"congrArg ({function}) {OMEGA}", block)

    def _cast(self, term: Cast, block: Block) -> Frac:
        """Move a cast to the leaves of an integer term."""
        match term.argument:
            case Index() as index:
                if (simpler := block.simplest(index)) == index:
                    return self.atom(term, block)
                return self.rewrite(term, Cast(simpler), f"congrArg _ {OMEGA}", block)
            case Integer() as value:
                new, lemma = value, f"ofNat {value}"
            case Negative(argument):
                new, lemma = Negative(Cast(argument)), "neg _"
            case Plus((only,)) | Times((only,)):
                return self.value(Cast(only), block)
            case Plus((*rest, Negative(last))):
                new, lemma = Plus(Cast(Plus(*rest)), Negative(Cast(last))), "sub _ _"
            case whole:
                *rest, last = whole.args
                new = whole.func(Cast(whole.func(*rest)), Cast(last))
                lemma = "add _ _" if isinstance(whole, Plus) else "mul _ _"
        return self.rewrite(term, new, f"Lean.Grind.Ring.intCast_{lemma}", block)

    def _delta(self, term: Delta, block: Block) -> Frac:
        """A delta that is not settled is written with its innermost index alone, and first."""
        if block.bounds.entails(equal(*term.args)):
            return self.rewrite(term, ONE, f"Delta.same {OMEGA}", block)
        if block.bounds.entails(unequal(*term.args)):
            return self.rewrite(term, ZERO, f"Delta.apart {OMEGA}", block)
        first, second = sorted(
            map(block.simplest, term.args),
            key=lambda end: (-len(block.owner(end).chain), not free(end), text(end)),
        )
        base, step = offset(first) or (first, 0)
        simpler = Delta(base, shifted(second, -step))
        if simpler == term:
            return Frac(term, lowest=True)
        return self.rewrite(term, simpler, f"Delta.congr {OMEGA}", block)


def _multiply(a: Frac, b: Frac) -> Frac:
    numerator = Times(a.numerator, b.numerator)
    if a.denominator == ONE:
        return Frac(numerator, b.denominator, (a.proof or b.proof) and f"(Frac.mulWhole {a} {b})")
    return Frac(numerator, Times(a.denominator, b.denominator), f"(Frac.mul {a} {b})")
