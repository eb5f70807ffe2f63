"""Proofs that a term is not 0.

A denominator of the user's becomes a hypothesis of the theorem, unless the bounds on n and the
indices settle it. Any other denominator has to be a product of factors of those.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from itertools import product

from sympy import Integer

from derivations.proofs.lean.algebra import atoms, factors, monomial, quotient
from derivations.proofs.lean.limits import NotExportable, RandomDenominator
from derivations.proofs.lean.positions import linear
from derivations.proofs.lean.script import OMEGA, Block, Frac, cited
from derivations.proofs.lean.statement import Hypothesis
from derivations.proofs.lean.syntax import (
    ATOM,
    ONE,
    OUTCOME,
    SIZE,
    ZERO,
    Apply,
    Cast,
    Range,
    Ratio,
    canonical,
    field_relation,
    number,
    text,
)
from derivations.terms import (
    Plus,
    Power,
    Quotient,
    Term,
    Times,
    free,
    substitute,
    subterms,
    unequal,
)
lazy from derivations.proofs.lean.fields import Prover


def of_denominator(prover: Prover, term: Quotient, value: Frac, block: Block) -> str:
    if value.numerator == ZERO:
        raise NotExportable("a denominator is always 0")
    return nonzero(prover, term.denominator, block, may_state=not isinstance(term, Ratio))


def nonzero(prover: Prover, term: Term, block: Block, *, may_state: bool = False) -> str:
    block = block.owner(term)
    if term not in block.nonzero:
        proof = _prove(prover, term, block, may_state)
        block.nonzero[term] = block.have(proof, field_relation(unequal(term, 0)))
    return block.nonzero[term]


def _prove(prover: Prover, term: Term, block: Block, may_state: bool) -> str:
    match term:
        case Integer():
            return f"Nonzero.nat {term} (by decide)"
        case Times(parts):
            proofs = [nonzero(prover, part, block, may_state=may_state) for part in parts]
            return reduce(lambda first, second: f"(Nonzero.mul {first} {second})", proofs)
        case Power(base, exponent) if exponent:
            return f"Nonzero.pow {nonzero(prover, base, block, may_state=may_state)} {exponent}"
    if not may_state or not any(isinstance(part, Apply) for part in subterms(term)):
        with suppress(*[NotExportable] * may_state):
            return _by_factors(prover, term, block)
    for condition in prover.statement.conditions:
        for instance, proof in instances(condition, condition.relation.left, term, block):
            if canonical(instance) == canonical(term):
                return proof
    return _state(prover, term, block)


def _state(prover: Prover, term: Term, block: Block) -> str:
    """Make it a hypothesis, for all the rows of the sums that it stands in."""
    statement, used, ranges = prover.statement, free(term), list[Range]()
    for outer in reversed(block.chain[1:]):
        if outer.indices[0] in used:
            if not outer.limits:
                raise RandomDenominator
            ranges.insert(0, outer.limits)
            used |= free(outer.limits.lower) | free(outer.limits.upper)
    names: dict[Term, Term] = {}
    for span in ranges:
        names[span.index] = statement.spare_index(term, *used, *names.values())
    renamed = tuple(span.at(names) for span in ranges)
    name = statement.names.fresh(f"{term.name}_ne" if isinstance(term, Apply) else "nonzero")
    statement.conditions.append(Hypothesis(name, unequal(substitute(term, names), 0), renamed))
    return cited(name, names)


def instances(
    hypothesis: Hypothesis, pattern: Term, target: Term, block: Block
) -> Iterator[tuple[Term, str]]:
    """The pattern at the rows that the target mentions, with the hypothesis applied to them."""
    known = {index for outer in block.chain for index in outer.indices}
    outcomes = {OUTCOME, *(outer.indices[0] for outer in block.chain[1:] if not outer.limits)}
    rows = {row for part in subterms(target) if isinstance(part, Apply) for row in part.arguments}
    rows = {row for row in rows | free(target) | {ONE} if free(row) <= known - outcomes}
    indices = [span.index for span in hypothesis.ranges]
    for choice in product(sorted(rows | {SIZE}, key=text), repeat=len(indices)):
        values = dict(zip(indices, choice, strict=True))
        if all(block.bounds.entails(*span.at(values).facts()) for span in hypothesis.ranges):
            yield substitute(pattern, values), cited(hypothesis.name, choice)


def _by_factors(prover: Prover, term: Term, block: Block) -> str:
    fraction = prover.lowest(term, block)
    constant, found = factors(fraction.numerator)
    if not constant:
        raise NotExportable("a denominator is always 0")
    if not fraction.proof and monomial(found, constant) == term and found.total() == 1 == constant:
        return _irreducible(prover, term, block)
    for factor in found:
        owner = block.owner(factor)
        if factor not in owner.nonzero:
            owner.nonzero[factor] = owner.have(_irreducible(prover, factor, owner))
    whole = monomial(found, abs(constant))
    ring = prover.identities.equal(
        whole, Times(number(1 if constant > 0 else -1), fraction.numerator)
    )
    return f"Frac.nonzero {fraction} (Nonzero.factor {nonzero(prover, whole, block)} {ring})"


def _irreducible(prover: Prover, factor: Term, block: Block) -> str:
    for multiple, proof in _known_nonzero(prover, factor, block):
        fraction = prover.lowest(multiple, block)
        if fraction.numerator != ZERO and (rest := quotient(fraction.numerator, factor)):
            ring = prover.identities.equal(fraction.numerator, Times(rest, factor))
            return f"Nonzero.factor (Frac.num {fraction} {proof}) {ring}"
    raise NotExportable("the proof divides by a quantity that the conditions do not keep from 0")


def _known_nonzero(prover: Prover, factor: Term, block: Block) -> Iterator[tuple[Term, str]]:
    if all(isinstance(atom, Cast) for atom in atoms(factor)):
        integer = factor.xreplace({atom: atom.argument for atom in atoms(factor)})
        if linear(integer) and block.bounds.entails(unequal(integer, 0)):
            yield Cast(integer), f"(Nonzero.int {text(integer, ATOM)} {OMEGA})"
    for condition in list(prover.statement.conditions):
        yield from instances(condition, condition.relation.left, Plus(factor), block)
