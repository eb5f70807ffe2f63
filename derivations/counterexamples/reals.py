"""Real numbers with certain signs: fractions, their square roots, and intervals for the rest."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import gmpy2
import sympy
from gmpy2 import mpfr, mpq

from derivations.counterexamples.limits import Undefined, Unsure

# An `mpq` or an `Irrational`. They mix freely under + - * and whole powers.
type Real = Any

ZERO, ONE = mpq(0), mpq(1)
# Python will not print a whole number that is much longer.
MOST_BITS = 12_000
_LARGEST_EXPONENT = 10**7
_DOWN = gmpy2.context(precision=256, round=gmpy2.RoundDown)
_UP = gmpy2.context(precision=256, round=gmpy2.RoundUp)


class Irrational:
    """A number that is not known to be a fraction."""

    __slots__ = ()

    def __add__(self, other: Real) -> Real:
        return _add(self, other) if isinstance(other, _REALS) else NotImplemented

    def __mul__(self, other: Real) -> Real:
        return _multiply(self, other) if isinstance(other, _REALS) else NotImplemented

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Real:
        return self * -ONE

    def __sub__(self, other: Real) -> Real:
        return self + -other

    def __rsub__(self, other: Real) -> Real:
        return -self + other


class Surd(Irrational):
    """The number s for which s |s| is the fraction `square`. It is never 0."""

    __slots__ = ("square",)

    def __init__(self, square: Real) -> None:
        self.square = square


class Interval(Irrational):
    """A number from `low` to `high`. Its exact value is `recipe` of its operands' exact values."""

    __slots__ = ("high", "length", "low", "operands", "recipe")

    def __init__(self, low: Any, high: Any, recipe: Callable[..., Any], *operands: Real) -> None:
        if not (gmpy2.is_finite(low) and gmpy2.is_finite(high)):
            raise Unsure("a number is too large")
        self.low, self.high, self.recipe, self.operands = low, high, recipe, operands
        lengths = [bits(operand) for operand in operands] or [2]
        self.length: int = sum(lengths) if recipe is operator.mul else max(lengths)


_REALS = (mpq, Irrational)
PI = Interval(_DOWN.const_pi(), _UP.const_pi(), lambda: sympy.pi)


def is_zero(value: object) -> bool:
    return isinstance(value, mpq) and not value


def _signed_root(square: Real) -> Real:
    top, bottom = abs(square.numerator), square.denominator
    if gmpy2.is_square(top) and gmpy2.is_square(bottom):
        return gmpy2.sign(square) * mpq(gmpy2.isqrt(top), gmpy2.isqrt(bottom))
    return Surd(square)


def _signed_square(value: Real) -> Real:
    return value.square if isinstance(value, Surd) else value * abs(value)


def bounds(value: Real) -> tuple[Any, Any]:
    """Two floating-point numbers that the value lies between."""
    if isinstance(value, Interval):
        return value.low, value.high
    if isinstance(value, Surd):
        low, high = bounds(abs(value.square))
        low, high = _DOWN.sqrt(low), _UP.sqrt(high)
        return (low, high) if value.square > 0 else (_DOWN.minus(high), _UP.minus(low))
    return mpfr(value, 0, _DOWN), mpfr(value, 0, _UP)


def _add(a: Irrational, b: Real) -> Real:
    if is_zero(b):
        return a
    if isinstance(a, Surd) and isinstance(b, Surd):
        ratio = _signed_root(b.square / a.square)
        if isinstance(ratio, mpq):
            return a * (1 + ratio)
    (a_low, a_high), (b_low, b_high) = bounds(a), bounds(b)
    return Interval(_DOWN.add(a_low, b_low), _UP.add(a_high, b_high), operator.add, a, b)


def _multiply(a: Irrational, b: Real) -> Real:
    if is_zero(b):
        return ZERO
    if isinstance(a, Surd) and not isinstance(b, Interval):
        return _signed_root(a.square * _signed_square(b))
    ends = bounds(b)
    corners = [(p, q) for p in bounds(a) for q in ends]
    low, high = min(_DOWN.mul(*pair) for pair in corners), max(_UP.mul(*pair) for pair in corners)
    return Interval(low, high, operator.mul, a, b)


def signs(value: Real) -> set[int]:
    """Each of -1, 0 and 1 that may be the sign of the value."""
    if isinstance(value, Interval):
        return set(range(gmpy2.sign(value.low), gmpy2.sign(value.high) + 1))
    return {gmpy2.sign(value.square if isinstance(value, Surd) else value)}


def sign(value: Real) -> int:
    possible = signs(value)
    if len(possible) > 1:
        raise Unsure("a number is too close to 0 to tell its sign")
    return possible.pop()


def bits(value: Real) -> int:
    """About how long a number is, when it is written out."""
    if isinstance(value, Interval):
        return value.length
    fraction = value.square if isinstance(value, Surd) else value
    return int(max(fraction.numerator.bit_length(), fraction.denominator.bit_length()))


def reciprocal(value: Real) -> Real:
    if not sign(value):
        raise Undefined("a denominator is 0")
    if isinstance(value, Interval):
        low, high = _DOWN.div(1, value.high), _UP.div(1, value.low)
        return Interval(low, high, lambda a: 1 / a, value)
    return Surd(1 / value.square) if isinstance(value, Surd) else 1 / value


def absolute(value: Real) -> Real:
    possible = signs(value)
    if {-1, 1} <= possible:
        return Interval(mpfr(0), max(_UP.minus(value.low), value.high), sympy.Abs, value)
    return -value if -1 in possible else value


def root(value: Real) -> Real:
    if -1 in signs(value) and sign(value) < 0:
        raise Undefined("a negative number has no square root")
    if isinstance(value, mpq):
        return _signed_root(value)
    low, high = bounds(value)
    return Interval(_DOWN.sqrt(low), _UP.sqrt(high), sympy.sqrt, value)


def log(value: Real) -> Real:
    if sign(value) <= 0:
        raise Undefined("only a positive number has a logarithm")
    if value == ONE:
        return ZERO
    low, high = bounds(value)
    return Interval(_DOWN.log(low), _UP.log(high), sympy.log, value)


def exp(value: Real) -> Real:
    if is_zero(value):
        return ONE
    low, high = bounds(value)
    if low < -_LARGEST_EXPONENT or high > _LARGEST_EXPONENT:
        raise Unsure("an exponent is too large")
    # SymPy would write out exp(k log 3) as a whole number, however long.
    recipe = partial(sympy.exp, evaluate=low > -MOST_BITS / 2 and high < MOST_BITS / 2)
    return Interval(_DOWN.exp(low), _UP.exp(high), recipe, value)


def power(base: Real, exponent: Real) -> Real:
    """A positive base to any power, when that is not a whole number."""
    if isinstance(base, mpq) and isinstance(exponent, mpq) and bits(exponent) <= 8:
        degree = exponent.denominator
        top, top_exact = gmpy2.iroot(base.numerator, degree)
        bottom, bottom_exact = gmpy2.iroot(base.denominator, degree)
        if top_exact and bottom_exact:
            return mpq(top, bottom) ** exponent.numerator
    return exp(exponent * log(base))


def exact(value: Real) -> sympy.Expr:
    """The value as a SymPy number."""
    # A long sum is a deep chain of recipes, so this keeps its own stack.
    done: dict[int, sympy.Expr] = {}
    pending = [value]
    while pending:
        part = pending[-1]
        operands = part.operands if isinstance(part, Interval) else ()
        if waiting := [operand for operand in operands if id(operand) not in done]:
            pending += waiting
        elif id(pending.pop()) not in done:
            known = [done[id(operand)] for operand in operands]
            done[id(part)] = part.recipe(*known) if isinstance(part, Interval) else _closed(part)
    return done[id(value)]


def _closed(value: Real) -> sympy.Expr:
    if isinstance(value, Surd):
        return sign(value) * sympy.sqrt(_closed(abs(value.square)))
    return sympy.Rational(int(value.numerator), int(value.denominator))


def identical(a: Real, b: Real) -> bool:
    """Whether two intervals were computed in the same way, and so hold the same number."""
    both = isinstance(a, Interval) and isinstance(b, Interval)
    return both and bounds(a) == bounds(b) and bool(exact(a) == exact(b))
