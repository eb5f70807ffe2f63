"""The linearity of sums and of E: take either through a polynomial, down to its monomials."""

from collections import Counter

from derivations.proofs.lean.algebra import atoms, cancelled, factors, monomial, partial_fractions
from derivations.proofs.lean.assumptions import reduced
from derivations.proofs.lean.limits import RandomDenominator
from derivations.proofs.lean.script import Block, Cases, Frac
from derivations.proofs.lean.sums import cut, is_tied
from derivations.proofs.lean.syntax import (
    ONE,
    SIZE,
    ZERO,
    Ratio,
    body_at,
    field_relation,
    rebound,
    text,
)
from derivations.terms import Delta, Plus, Repeated, Term, Times, Total, equal, free
lazy from derivations.proofs.lean.fields import Prover


def expand(prover: Prover, term: Repeated, block: Block) -> Frac:
    is_sum = isinstance(term, Total)
    inner = block.enter((term.lower, term.upper) if is_sum else None)
    (index,) = inner.indices
    body = body_at(term, index)
    try:
        pieces, fixed, proof = _split(prover, body, term, inner)
    except Cases as split:
        if split.block is not inner:
            raise
        return prover.rewrite(term, *cut(term, split.relation, index, block), block)
    singles = [rebound(term.func(letter, index, term.lower, term.upper)) for _, letter in pieces]
    prover.letters.update((term.func, single.body) for single in singles)
    if pieces == [(ONE, body)] and fixed == ONE:
        return prover.rewrite(term, singles[0], "rfl", block)

    grouped = Plus(*(Times(*piece) for piece in pieces))
    spread = Plus(*(Times(c, single) for (c, _), single in zip(pieces, singles, strict=True)))
    linear = "Sum.linear" if is_sum else "hE.linear"
    chain = f"{linear}.next <| " * (len(pieces) - 1) + f"{linear}.first"
    if fixed == ONE:
        proof = f"Frac.whole ({proof})"
    else:
        grouped, spread = Ratio(grouped, fixed), Ratio(spread, fixed)
        chain = f"{linear}.over <| {chain}"
    step = block.have(*inner.generalised(proof, field_relation(equal(body, grouped))))
    inside = f"Sum.congr {step}" if is_sum else f"congrArg E (funext {step})"
    return prover.rewrite(term, spread, f"({inside}).trans ({chain})", block)


def _split(
    prover: Prover, body: Term, term: Repeated, inner: Block
) -> tuple[list[tuple[Term, Term]], Term, str]:
    """The body as (c1 * m1 + c2 * m2 + ...) / d, where only the m vary, and the proof of that."""
    (index,) = inner.indices
    fraction = reduced(prover, prover.value(body, inner), inner)
    common, numerator, denominator = cancelled(fraction.numerator, fraction.denominator)
    constant, below = factors(denominator)
    moving = Counter({factor: count for factor, count in below.items() if index in free(factor)})
    if moving and not isinstance(term, Total):
        raise RandomDenominator
    fixed = monomial(below - moving, constant)
    varying = frozenset(atom for atom in atoms(Plus(numerator, *moving)) if index in free(atom))
    pieces = [
        (coefficient, _letter(powers, under, term, index))
        for coefficient, powers, under in partial_fractions(numerator, moving, varying)
    ] or [(ZERO, ONE)]
    grouped = Plus(*(Times(*piece) for piece in pieces))
    if not moving:
        proof = prover.identities.cancel(fraction, common, grouped, fixed)
        return pieces, fixed, f"Frac.quotient {proof}"
    other = prover.lowest(grouped, inner)
    proof = prover.identities.cancel(
        fraction, common, other.numerator, Times(fixed, other.denominator)
    )
    return pieces, fixed, f"Frac.regroup {proof} {other}"


def _letter(powers: dict[Term, int], denominator: Term, term: Repeated, index: Term) -> Term:
    """A monomial in the atoms that vary. The factor that a rule will take out stands last.

    Under a sum that is a delta, or else an inner sum that is tied to the index. Under E it is a
    sum, and those over all rows are left for later, because a delta can always be sifted from them.
    """
    ordered = sorted(powers, key=text)
    if isinstance(term, Total):
        marked = [atom for atom in ordered if isinstance(atom, Delta)]
        marked += [atom for atom in ordered if is_tied(atom, index)]
    else:
        marked = [atom for atom in ordered if isinstance(atom, Total)]
        marked.sort(key=lambda atom: atom.upper == SIZE)
    last = marked[0] if marked else None
    rest = Counter(powers) - Counter([last])
    # The order of the factors must not depend on the name of the index.
    named = rebound(term.func(Plus(ONE, *rest), index, term.lower, term.upper))
    neutral = monomial(dict(zip(named.body.terms[1:], rest.values(), strict=True)))
    letter = body_at(term.func(neutral, *named.args[1:]), index)
    if denominator != ONE:
        letter = Ratio(letter, denominator)
    return letter if last is None else Times(letter, last)
