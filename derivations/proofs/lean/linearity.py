"""The linearity of sums and of E: take either through a polynomial, down to its monomials."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from derivations.proofs.lean.algebra import atoms, factors, monomial, partial_fractions
from derivations.proofs.lean.assumptions import reduced
from derivations.proofs.lean.limits import NotExportable
from derivations.proofs.lean.script import Block, Frac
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

if TYPE_CHECKING:
    from derivations.proofs.lean.fields import Prover


def expand(prover: Prover, term: Repeated, block: Block) -> Frac:
    is_sum = isinstance(term, Total)
    inner = block.enter((term.lower, term.upper) if is_sum else None)
    (index,) = inner.indices
    body = body_at(term, index)
    fraction = reduced(prover, prover.lowest(body, inner), inner)

    constant, below = factors(fraction.denominator)
    moving = Counter({factor: count for factor, count in below.items() if index in free(factor)})
    if moving and not is_sum:
        raise NotExportable("a denominator inside E, Var or Cov is random")
    fixed = monomial(below - moving, constant)
    found = atoms(Plus(fraction.numerator, *moving))
    varying = frozenset(atom for atom in found if index in free(atom))
    pieces = [
        (coefficient, _letter(powers, denominator, term, index))
        for coefficient, powers, denominator in partial_fractions(
            fraction.numerator, moving, varying
        )
    ] or [(ZERO, ONE)]
    grouped = Plus(*(Times(*piece) for piece in pieces))

    if moving:
        other = prover.lowest(grouped, inner)
        parts = other.numerator, Times(fixed, other.denominator)
        proof = f"Frac.regroup {prover.identities.cancel(fraction, ONE, *parts)} {other}"
    else:
        proof = f"Frac.quotient {prover.identities.cancel(fraction, ONE, grouped, fixed)}"
    binder = f"∀ {text(index)} : Int, {inner.limits} →" if is_sum else f"∀ {text(index)} : Ω,"
    claim = field_relation(equal(body, Ratio(grouped, fixed)))
    step = block.have(inner.close(proof), f"{binder} {claim}")

    singles = [rebound(term.func(letter, index, term.lower, term.upper)) for _, letter in pieces]
    prover.letters.update((term.func, single.body) for single in singles)
    spread = Plus(*(Times(c, single) for (c, _), single in zip(pieces, singles, strict=True)))
    inside, linear = (
        (f"Sum.congr {step}", "Sum.linear")
        if is_sum
        else (f"congrArg E (funext {step})", "hE.linear")
    )
    chain = f"{linear}.over" + f" <| {linear}.next" * (len(pieces) - 1) + f" <| {linear}.first"
    return prover.rewrite(term, Ratio(spread, fixed), f"({inside}).trans ({chain})", block)


def _letter(powers: dict[Term, int], denominator: Term, term: Repeated, index: Term) -> Term:
    """A monomial in the atoms that vary. The factor that a rule will take out stands last.

    Under a sum that is a delta. Under E it is a sum, and the longest are left for later because a
    delta can always be sifted out of those.
    """
    kind = Delta if isinstance(term, Total) else Total
    marked = sorted((atom for atom in powers if isinstance(atom, kind)), key=text)
    last = min(marked, key=lambda atom: atom.args[-1] == SIZE, default=None)
    rest = Counter(powers) - Counter([last])
    # The order of the factors must not depend on the name of the index.
    named = rebound(term.func(Plus(ONE, *rest), index, term.lower, term.upper))
    neutral = monomial(dict(zip(named.body.terms[1:], rest.values(), strict=True)))
    letter = body_at(term.func(neutral, *named.args[1:]), index)
    if denominator != ONE:
        letter = Ratio(letter, denominator)
    return letter if last is None else Times(letter, last)
