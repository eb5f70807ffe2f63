"""Polynomials over the rationals, from SymPy and FLINT, with what its sparse rings leave out."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx
from sympy import QQ, Symbol
from sympy.polys.rings import PolyElement, PolyRing

type Poly = PolyElement
type Number = Any
type Factors = dict[Poly, int]

# Past these a polynomial is left unfactored, which can lose a proof but never invents one.
FACTOR_TERMS, FACTOR_VARIABLES, FACTOR_DEGREE = 160, 12, 24


@cache
def ring_of(size: int) -> PolyRing:
    return PolyRing([Symbol(f"t{slot}") for slot in range(size)], QQ)


def floor(number: Number) -> int:
    return int(number.numerator // number.denominator)


def degrees(poly: Poly) -> dict[int, int]:
    """The degree in each generator that occurs."""
    columns = map(max, zip(*poly, strict=True))
    return {slot: degree for slot, degree in enumerate(columns) if degree}


def lone_slot(poly: Poly) -> int | None:
    """The generator that the polynomial is, if it is one."""
    if len(poly) != 1:
        return None
    ((monomial, number),) = poly.items()
    return monomial.index(1) if number == 1 and sum(monomial) == 1 else None


def collect(poly: Poly, slots: Iterable[int]) -> dict[tuple[int, ...], Poly]:
    """The coefficient of each combination of powers of some generators."""
    slots = list(slots)
    groups: dict[tuple[int, ...], Poly] = {}
    for monomial, number in poly.items():
        powers, rest = tuple([monomial[slot] for slot in slots]), list(monomial)
        for slot in slots:
            rest[slot] = 0
        groups.setdefault(powers, poly.ring.zero)[tuple(rest)] = number
    return groups


def coefficients(poly: Poly, slot: int) -> list[Poly]:
    """The coefficients of 1, t, t^2, ... for one generator t."""
    groups = collect(poly, [slot])
    return [groups.get((power,), poly.ring.zero) for power in range(max(groups)[0] + 1)]


def divide(poly: Poly, divisor: Poly) -> Poly | None:
    """The quotient, if the division is exact."""
    available = degrees(poly)
    if any(available.get(slot, 0) < degree for slot, degree in degrees(divisor).items()):
        return None
    quotient, lead = poly.ring.zero, divisor.leading_expv()
    while poly:
        top = poly.leading_expv()
        monomial = poly.ring.monomial_div(top, lead)
        if monomial is None:
            return None
        quotient[monomial] = poly[top] / divisor[lead]
        poly = poly - divisor.mul_term((monomial, quotient[monomial]))
    return quotient


def factor(poly: Poly) -> tuple[Number, Factors]:
    """A polynomial that is not 0, as a number times powers of monic polynomials."""
    ring = poly.ring
    common = tuple(map(min, zip(*poly, strict=True)))
    factors = {ring.gens[slot]: power for slot, power in enumerate(common) if power}
    if len(poly) == 1:
        return poly.LC, factors
    rest = poly.quo_term((common, poly.LC))
    used = degrees(rest)
    too_large = len(rest) > FACTOR_TERMS or len(used) > FACTOR_VARIABLES
    if too_large or max(map(sum, rest)) > FACTOR_DEGREE:
        return poly.LC, factors | {rest: 1}
    # SymPy's own factoring in several variables can run for many minutes on a small polynomial.
    context = fmpq_mpoly_ctx.get(("t", len(used)), "lex")
    small = {tuple(m[slot] for slot in used): fmpq(*_ratio(c)) for m, c in rest.items()}
    for part, power in context.from_dict(small).factor()[1]:
        terms = {}
        for monomial, number in part.to_dict().items():
            powers = dict(zip(used, map(int, monomial), strict=True))
            terms[tuple(powers.get(slot, 0) for slot in range(ring.ngens))] = QQ(*_ratio(number))
        factors[ring.from_dict(terms).monic()] = int(power)
    return poly.LC, factors


def _ratio(number: Number) -> tuple[int, int]:
    return int(number.numerator), int(number.denominator)
