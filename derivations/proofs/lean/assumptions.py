"""Assumed equations as rules that each eliminate one atom, or lower its degree."""

from contextlib import suppress
from dataclasses import dataclass

from derivations.proofs.lean.algebra import Ring, atoms, factors, monomial
from derivations.proofs.lean.conditions import instances, nonzero
from derivations.proofs.lean.limits import NotExportable
from derivations.proofs.lean.script import Block, Frac, cited
from derivations.proofs.lean.statement import Hypothesis
from derivations.proofs.lean.syntax import ONE, ZERO, Apply, Cast, Range, field_relation, text
from derivations.terms import Index, Plus, Power, Term, Times, equal, free, substitute, unequal
lazy from derivations.proofs.lean.fields import Prover


@dataclass(frozen=True)
class Rule:
    """`source` says that the polynomial is 0, and that the atom's leading coefficient is not."""

    source: Hypothesis
    polynomial: Term
    atom: Term
    leading: Term


def adopt(prover: Prover, assumption: Hypothesis, root: Block) -> None:
    """Add the rule for an assumption, if it can be solved for an atom that has all its indices."""
    blocks = [root]
    for _ in assumption.ranges:
        blocks.append(blocks[-1].enter((Range.lower, Range.upper)))
    block, rows = blocks[-1], [inner.indices[0] for inner in blocks[1:]]
    values = {span.index: row for span, row in zip(assumption.ranges, rows, strict=True)}
    left, right = (
        substitute(s, values) for s in (assumption.relation.left, assumption.relation.right)
    )
    gap = prover.difference(left, right, block)
    if gap.numerator == ZERO:
        return
    zero = f"(Frac.zero {gap} {cited(assumption.name, rows)})"
    polynomial, vanishes = _radical(prover, gap.numerator, zero, block)
    for atom, leading in _pivots(polynomial, rows):
        with suppress(NotExportable):
            proof = f"⟨{vanishes}, {nonzero(prover, leading, block)}⟩"
            claim = " ∧ ".join(map(field_relation, [equal(polynomial, 0), unequal(leading, 0)]))
            for inner in reversed(blocks[1:]):
                proof, claim = inner.generalised(proof, claim)
            source = Hypothesis(
                root.have(proof, claim), equal(polynomial, 0), tuple(map(Range, rows))
            )
            prover.rules.append(Rule(source, polynomial, atom, leading))
            root.values.clear()
            return


def _radical(prover: Prover, polynomial: Term, proof: str, block: Block) -> tuple[Term, str]:
    """If just one factor can be 0, it is: SSR = 0 gives SXY = 0."""
    constant, found = factors(polynomial)
    doubtful = []
    for factor in found if found.total() > 1 else ():
        try:
            nonzero(prover, factor, block)
        except NotExportable:
            doubtful.append(factor)
    if len(doubtful) != 1:
        return polynomial, proof
    (factor,) = doubtful
    raised = Power(factor, found.pop(factor))
    rest = monomial(found, constant)
    ring = prover.identities.equal(polynomial, Times(rest, raised))
    return factor, f"(Frac.root {proof} {nonzero(prover, rest, block)} {ring})"


def _pivots(polynomial: Term, rows: list[Term]) -> list[tuple[Term, Term]]:
    """Atoms to solve for, with their leading coefficients. The least degree and size come first.

    If no coefficient is known not to be 0, the last resort is plain division, marked by a 1.
    """
    space = Ring(polynomial)
    whole, found = space.read(polynomial), []
    for atom in space.atoms:
        if free(atom) >= set(rows):
            degree = whole.degree(space.read(atom))
            leading = space.write(whole.coeff_wrt(space.read(atom), degree))
            rank = degree, len(atoms(leading)), not isinstance(atom, Apply), -len(text(atom))
            found.append((rank, atom, leading))
    pivots = [(atom, leading) for _, atom, leading in sorted(found, key=lambda entry: entry[0])]
    return pivots + [(atom, ONE) for atom, _ in pivots[:1]]


def reduced(prover: Prover, fraction: Frac, block: Block) -> Frac:
    """Apply each rule to the numerator, by pseudo-division."""
    for rule in prover.rules:
        pattern = Plus(rule.polynomial, rule.atom, rule.leading)
        for instance, proof in instances(rule.source, pattern, fraction.numerator, block):
            if instance.terms[1] in atoms(fraction.numerator):
                fraction = _divided(prover, fraction, instance, proof, block)
    return fraction


def _divided(prover: Prover, fraction: Frac, instance: Plus, proof: str, block: Block) -> Frac:
    polynomial, atom, leading = instance.terms
    space = Ring(fraction.numerator, polynomial)
    dividend, divisor, variable = map(space.read, (fraction.numerator, polynomial, atom))
    count = dividend.degree(variable) - divisor.degree(variable) + 1
    if count < 1:
        return fraction
    scale = Power(leading, count)
    solved = divisor.coeff_wrt(variable, divisor.degree(variable)) == space.read(leading)
    remainder = (
        dividend.prem(divisor, variable) if solved else (space.read(scale) * dividend) % divisor
    )
    if remainder == dividend:
        return fraction
    multiple = space.write((space.read(scale) * dividend - remainder).exquo(divisor))
    rest = space.write(remainder)
    ring = prover.identities.equal(
        Times(scale, fraction.numerator), Plus(Times(multiple, polynomial), Times(rest))
    )
    step = f"(Frac.reduce {fraction} {proof}.1 (Nonzero.pow {proof}.2 {count}) {ring})"
    result = Frac(rest, Times(scale, fraction.denominator), step)
    if any(isinstance(atom, Cast) and not isinstance(atom.argument, Index) for atom in atoms(rest)):
        # The rule x_i = i gives, in row 2, the integer 2 that is yet to become a number of K.
        again = prover.value(rest, block)
        below = Times(result.denominator, again.denominator)
        result = Frac(again.numerator, below, f"(Frac.trans {result} {again})")
    return prover.cancel(result, block)
