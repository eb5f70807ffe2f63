"""Polynomial arithmetic on terms. Whatever is not a sum, a product or a power is an atom."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import comb, gcd, prod
from typing import Any

from sympy import ZZ, Integer, ring

from derivations.proofs.lean.limits import MOST_EXPANDED, MOST_MONOMIALS, TooLarge
from derivations.proofs.lean.syntax import ONE, ZERO, number, power, product, text
from derivations.terms import Negative, Plus, Power, Term, Times

type Polynomial = Any
ARITHMETIC = Plus | Times | Negative | Power


@lru_cache(maxsize=1 << 16)
def atoms(term: Term) -> frozenset[Term]:
    if isinstance(term, ARITHMETIC):
        return frozenset().union(*map(atoms, term.args))
    return frozenset() if isinstance(term, Integer) else frozenset([term])


@lru_cache
def _ring(size: int) -> Any:
    return ring([f"a{place}" for place in range(max(size, 1))], ZZ)[0]


class Ring:
    """The integer polynomials in the atoms of some terms. Atoms in `leading` rank first."""

    def __init__(self, *terms: Term, leading: frozenset[Term] = frozenset()) -> None:
        found = atoms(Plus(*terms))
        self.atoms = sorted(found, key=lambda atom: (atom not in leading, text(atom)))
        self.ring = _ring(len(found))
        self._read = dict(zip(self.atoms, self.ring.gens, strict=False))

    def read(self, term: Term) -> Polynomial:
        if term not in self._read:
            self._read[term] = self._expand(term)
        return self._read[term]

    def _expand(self, term: Term) -> Polynomial:
        match term:
            case Plus(parts):
                return self.ring.add(*map(self.read, parts))
            case Negative(argument):
                return -self.read(argument)
            case Times(parts):
                result = self.ring.one
                for factor in map(self.read, parts):
                    _afford(len(result) * len(factor))
                    result = result * factor
                return result
            case Power(base, exponent) if exponent:
                _afford(comb(len(self.read(base)) + int(exponent) - 1, int(exponent)))
                return self.read(base) ** int(exponent)
            case Power():
                return self.ring.one
        return self.ring(int(term))

    def powers(self, exponents: tuple[int, ...]) -> dict[Term, int]:
        return {atom: e for atom, e in zip(self.atoms, exponents, strict=False) if e}

    def write(self, polynomial: Polynomial) -> Term:
        if len(polynomial) > MOST_MONOMIALS:
            raise TooLarge(MOST_MONOMIALS, "terms in a polynomial")
        parts = [monomial(self.powers(e), int(c)) for e, c in polynomial.terms()]
        return Plus(*parts) if len(parts) > 1 else parts[0] if parts else ZERO


def _afford(count: int) -> None:
    if count > MOST_EXPANDED:
        raise TooLarge(MOST_EXPANDED, "terms in an expansion")


def monomial(powers: Mapping[Term, int], coefficient: int = 1) -> Term:
    parts = [power(base, powers[base]) for base in sorted(powers, key=text) if powers[base]]
    size = product([number(abs(coefficient))] * (abs(coefficient) != 1) + parts)
    return Negative(size) if coefficient < 0 else size


@lru_cache(maxsize=1 << 12)
def _factors(term: Term) -> tuple[int, tuple[tuple[Term, int], ...]]:
    match term:
        case Times(parts):
            found = [_factors(part) for part in parts]
            return prod(c for c, _ in found), tuple(pair for _, pairs in found for pair in pairs)
        case Power(base, exponent):
            constant, pairs = _factors(base)
            return constant ** int(exponent), tuple((p, e * int(exponent)) for p, e in pairs)
    space = Ring(term)
    constant, pairs = space.read(term).factor_list()
    return int(constant), tuple((space.write(factor), count) for factor, count in pairs)


def factors(term: Term) -> tuple[int, Counter[Term]]:
    """A polynomial as an integer and powers of irreducible polynomials."""
    constant, pairs = _factors(term)
    found: Counter[Term] = Counter()
    for factor, count in pairs:
        found[factor] += count
    return constant, +found


def quotient(dividend: Term, divisor: Term) -> Term | None:
    """The exact quotient, if there is one."""
    space = Ring(dividend, divisor)
    result, remainder = space.read(dividend).div(space.read(divisor))
    return None if remainder else space.write(result)


def cancelled(numerator: Term, denominator: Term) -> tuple[Term, Term, Term]:
    """The common factor, then the expanded numerator and the factored denominator without it."""
    space = Ring(numerator, denominator)
    top = space.read(numerator)
    if not top:
        return denominator, ZERO, ONE
    constant, bottom = factors(denominator)
    shared = gcd(int(top.content()), constant) * (-1 if constant < 0 else 1)
    top = top.quo_ground(shared)
    common: Counter[Term] = Counter()
    for factor in bottom.elements():
        result, remainder = top.div(space.read(factor))
        if not remainder:
            top = result
            common[factor] += 1
    return monomial(common, shared), space.write(top), monomial(bottom - common, constant // shared)


def partial_fractions(
    numerator: Term, denominator: Counter[Term], varying: frozenset[Term]
) -> Iterator[tuple[Term, dict[Term, int], Term]]:
    """A fraction as a sum of (coefficient, powers of varying atoms, varying denominator)."""
    space = Ring(numerator, *denominator, leading=varying)
    pending = {frozenset(denominator.items()): space.read(numerator)}
    while pending:
        key = max(pending, key=lambda pairs: sum(count for _, count in pairs))
        top, bottom = pending.pop(key), Counter(dict(key))
        for factor in sorted(bottom, key=text):
            result, top = top.div(space.read(factor))
            if result:
                lower = frozenset((bottom - Counter([factor])).items())
                pending[lower] = pending.get(lower, 0) + result
        count = sum(atom in varying for atom in space.atoms)
        groups: dict[tuple[int, ...], dict[tuple[int, ...], int]] = {}
        for exponents, coefficient in top.terms():
            groups.setdefault(exponents[:count], {})[(0,) * count + exponents[count:]] = coefficient
        for exponents, group in groups.items():
            yield space.write(space.ring(group)), space.powers(exponents), monomial(bottom)
