"""Exact rationals, and the functions that the generated formulas call on any kind of number."""

import math
from functools import singledispatch
from typing import Any

import gmpy2
import numpy as np
from gmpy2 import mpfr, mpq

type Rational = Any  # gmpy2.mpq, which ships no type information
_BITS = 200
_PRECISE = gmpy2.context(precision=_BITS)


def to_float(value: Rational) -> float:
    """The nearest float, which is infinite or 0 for a value out of range.

    >>> to_float(mpq(1, 3)), to_float(-mpq(10) ** 400)
    (0.3333333333333333, -inf)
    """
    if type(value) is not mpq:
        return float(value)
    try:
        return int(value.numerator) / int(value.denominator)
    except OverflowError:
        return math.inf if value > 0 else -math.inf


@singledispatch
def sqrt(value: Any) -> Any:
    """The square root. That of a rational is exact if it is rational, and has 200 bits if not."""
    return np.sqrt(value)


@sqrt.register(mpq)
def _rational_sqrt(value: Rational) -> Rational:
    denominator = value.denominator
    root = gmpy2.isqrt(value.numerator * denominator << 2 * _BITS)
    return mpq(root, denominator << _BITS)


sqrt.register(mpfr, _PRECISE.sqrt)


def log(value: Any) -> Any:
    """The natural logarithm, of an array or of a number of any size."""
    return _PRECISE.log(value) if isinstance(value, mpq | mpfr) else np.log(value)
