"""Values that vary: polynomials in random errors, and in infinitesimals for derivatives.

A monomial is one whole number with a byte for the exponent of each slot, so that monomials
multiply by adding. The first slots hold infinitesimals, whose squares are 0.
"""

from collections.abc import Callable
from typing import Any

from gmpy2 import mpq

from derivations.counterexamples import reals
from derivations.counterexamples.limits import Undefined, Unsure, Work
from derivations.counterexamples.reals import MOST_BITS, ONE, ZERO, Real

# A `Real` or a `Polynomial`.
type Value = Any

INFINITESIMALS = 6
SLOTS = 256
_INFINITESIMAL = int.from_bytes(b"\x01" * INFINITESIMALS)
_VANISHING = _INFINITESIMAL << 1
_TOO_HIGH = int.from_bytes(b"\x80" * SLOTS)


class NotPolynomial(Unsure):
    """The errors in these slots need numbers for values before the evaluation can go on."""

    def __init__(self, slots: set[int]) -> None:
        super().__init__("the value is not a polynomial in the errors")
        self.slots = slots


def unit(slot: int) -> int:
    """The monomial that is the slot's variable."""
    return 1 << 8 * slot


def exponents(monomial: int) -> list[tuple[int, int]]:
    """Each slot in a monomial, with its exponent."""
    digits = monomial.to_bytes((monomial.bit_length() + 7) // 8, "little")
    return [(slot, exponent) for slot, exponent in enumerate(digits) if exponent]


class Polynomial:
    """It stays a polynomial when its terms cancel: |h^2| must not pass for a constant."""

    __slots__ = ("terms", "work")

    def __init__(self, terms: dict[int, Real], work: Work) -> None:
        self.terms, self.work = terms, work

    def __add__(self, other: Value) -> Polynomial:
        terms, others = dict(self.terms), terms_of(other)
        self.work.spend(4 + len(others) + len(terms) // 16)
        for monomial, coefficient in others.items():
            terms[monomial] = terms.get(monomial, ZERO) + coefficient
        return Polynomial(terms, self.work)

    def __mul__(self, other: Value) -> Polynomial:
        mine, others = _nonzero(self), _nonzero(other)
        cost = max((weight(pairs[-1][1]) for pairs in (mine, others) if pairs), default=1)
        self.work.spend(10 + len(mine) * len(others) * cost)
        terms: dict[int, Real] = {}
        for first, a in mine:
            for second, b in others:
                if not (monomial := first + second) & _VANISHING:
                    terms[monomial] = terms.get(monomial, ZERO) + a * b
        if any(monomial & _TOO_HIGH for monomial in terms):
            raise Unsure("a polynomial's degree is too high")
        return Polynomial(terms, self.work)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Polynomial:
        self.work.spend(2 + len(self.terms))
        return Polynomial({monomial: -c for monomial, c in self.terms.items()}, self.work)

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: Value) -> Value:
        return -self + other

    def split(self, slot: int) -> tuple[Polynomial, Polynomial]:
        """The a and b of a + b h, where h is the infinitesimal in the slot."""
        step = unit(slot)
        without = {m: c for m, c in self.terms.items() if not m & step}
        slope = {m - step: c for m, c in self.terms.items() if m & step}
        return Polynomial(without, self.work), Polynomial(slope, self.work)


def terms_of(value: Value) -> dict[int, Real]:
    return value.terms if isinstance(value, Polynomial) else {0: value}


def _nonzero(value: Value) -> list[tuple[int, Real]]:
    return [pair for pair in terms_of(value).items() if pair[1]]


def slots_of(value: Value) -> set[int]:
    union = 0
    for monomial, _ in _nonzero(value):
        union |= monomial
    return {slot for slot, _ in exponents(union)}


def constant(value: Value) -> Real:
    """The number that a value is, if nothing in it varies."""
    if not isinstance(value, Polynomial):
        return value
    if slots := slots_of(value):
        raise NotPolynomial(slots)
    return value.terms.get(0, ZERO)


def weight(value: Value) -> int:
    """The steps that one operation on the value takes. A number that is too long is refused."""
    if isinstance(value, Polynomial):
        return 1
    length = reals.bits(value)
    if length > MOST_BITS:
        raise Unsure("a number is too long")
    return (1 if isinstance(value, mpq) else 8) + (length >> 7)


def _smooth(
    function: Callable[[Real], Real], derivative: Callable[[Value], Value]
) -> Callable[[Value], Value]:
    """Extend a function of numbers by f(a + b h) = f(a) + f'(a) b h."""

    def extended(value: Value) -> Value:
        if not isinstance(value, Polynomial):
            return function(value)
        value.work.spend(30)
        slots = slots_of(value)
        if errors := {slot for slot in slots if slot >= INFINITESIMALS}:
            raise NotPolynomial(errors)
        if not slots:
            if function in (reals.root, reals.absolute) and not reals.sign(constant(value)):
                raise Unsure("there may be no derivative at 0")
            return Polynomial({0: function(constant(value))}, value.work)
        slot = max(slots)
        point, slope = value.split(slot)
        step = Polynomial({unit(slot): ONE}, value.work)
        return extended(point) + derivative(point) * slope * step

    return extended


type Function = Callable[[Value], Value]
reciprocal: Function = _smooth(reals.reciprocal, lambda a: -reciprocal(a * a))
root: Function = _smooth(reals.root, lambda a: reciprocal(root(a) * mpq(2)))
absolute: Function = _smooth(reals.absolute, lambda a: absolute(a) * reciprocal(a))
log: Function = _smooth(reals.log, reciprocal)
exp: Function = _smooth(reals.exp, lambda a: exp(a))


def whole_power(base: Value, exponent: int) -> Value:
    if exponent < 0:
        base, exponent = reciprocal(base), -exponent
    if isinstance(base, mpq) and base in (-1, 0, 1):
        return base ** (exponent and 2 - exponent % 2)
    length = 1 if isinstance(base, Polynomial) else max(reals.bits(base) - 1, 1)
    if length * exponent > MOST_BITS:
        raise Unsure("a power is too large")
    if isinstance(base, mpq) or exponent == 1:
        return base if exponent == 1 else base**exponent
    if exponent == 0:
        return ONE
    half = whole_power(base, exponent // 2)
    return half * half * base if exponent % 2 else half * half


def power(base: Value, exponent: Value) -> Value:
    if isinstance(exponent, mpq) and exponent.denominator <= 2:
        return whole_power(
            base if exponent.denominator == 1 else root(base), int(exponent.numerator)
        )
    if isinstance(exponent, Polynomial) and max(slots_of(exponent), default=0) >= INFINITESIMALS:
        raise NotPolynomial(slots_of(exponent))
    if isinstance(base, Polynomial) or isinstance(exponent, Polynomial):
        try:
            return exp(exponent * log(base))
        except Undefined as error:
            raise Unsure("a power whose base is not positive may have no derivative") from error
    if reals.sign(base) > 0:
        return reals.power(base, exponent)
    if reals.sign(base) == 0 and reals.sign(exponent) > 0:
        return ZERO
    if isinstance(exponent, reals.Interval):
        raise Unsure("an exponent may be a whole number")
    raise Undefined("only a positive number has every power")
