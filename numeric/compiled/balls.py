"""Numbers with about 100 bits and a rigorous bound on their error, for traced functions.

The generated formulas run on these unchanged, so each statistic comes with its own bound.
"""

import math
from dataclasses import dataclass

from numeric import rational
from numeric.compiled.lanes import Lanes

UNIT = 2.0**-53
# An operation on pairs of floats errs by under 12 UNIT^2 of its result, or of a sum's operands.
ROUNDING = 32 * UNIT**2
# More than all that underflow can lose in one operation.
UNDERFLOW = 2.0**-1000
# An error bound in proportion to a sum of squares covers underflow too, if that is at least this.
LEAST_SUM = 2.0**-800
# A divisor or a radicand must be known this well. First-order bounds then hold to within a factor
# that is very close to 1, as do the roundings in the bounds themselves. `is_settled` allows for 2.
_NARROW = 2.0**-20


def two_sum(a: Lanes, b: Lanes) -> tuple[Lanes, Lanes]:
    """The rounded sum and its exact error."""
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def two_product(a: Lanes, b: Lanes) -> tuple[Lanes, Lanes]:
    """The rounded product and its error, which is exact unless it underflows."""
    product = a * b
    return product, a.fma(b, -product)


def _tidied(high: Lanes, low: Lanes, radius: Lanes) -> Ball:
    """For a `low` that is much smaller than `high`."""
    total = high + low
    return Ball(total, low - (total - high), abs(total).fma(ROUNDING, radius + UNDERFLOW))


@dataclass(frozen=True)
class Ball:
    """A real number within `radius` of high + low, where `high` is that sum rounded.

    After an overflow or a division by a ball near 0, a field is infinite or NaN from then on.
    """

    high: Lanes
    low: Lanes
    radius: Lanes

    @classmethod
    def exactly(cls, value: Lanes) -> Ball:
        return cls(value, value.like(0), value.like(0))

    def like(self, other: Ball | int) -> Ball:
        return other if isinstance(other, Ball) else Ball.exactly(self.high.like(other))

    def parts(self) -> tuple[Lanes, Lanes, Lanes]:
        return self.high, self.low, self.radius

    def __neg__(self) -> Ball:
        return Ball(-self.high, -self.low, self.radius)

    def __add__(self, other: Ball | int) -> Ball:
        other = self.like(other)
        total, error = two_sum(self.high, other.high)
        radius = (abs(self.high) + abs(other.high)).fma(ROUNDING, self.radius + other.radius)
        return Ball(*two_sum(total, error + (self.low + other.low)), radius)

    def __sub__(self, other: Ball | int) -> Ball:
        return self + -self.like(other)

    def __rsub__(self, other: int) -> Ball:
        return -self + other

    def __mul__(self, other: Ball | int) -> Ball:
        other = self.like(other)
        product, error = two_product(self.high, other.high)
        error = self.high.fma(other.low, self.low.fma(other.high, error))
        radius = (abs(self.high) + self.radius).fma(other.radius, abs(other.high) * self.radius)
        return _tidied(product, error, radius)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, exponent: int) -> Ball:
        return self if exponent == 1 else self * self ** (exponent - 1)

    def _if_narrow(self, radius: Lanes) -> Lanes:
        return (self.radius + UNDERFLOW < abs(self.high) * _NARROW).choose(radius, math.inf)

    def __truediv__(self, other: Ball | int) -> Ball:
        other = self.like(other)
        quotient = self.high / other.high
        rest = (-quotient).fma(other.low, (-quotient).fma(other.high, self.high) + self.low)
        radius = abs(quotient).fma(other.radius, self.radius + UNDERFLOW) / abs(other.high)
        return _tidied(quotient, rest / other.high, other._if_narrow(radius))

    def __rtruediv__(self, other: int) -> Ball:
        return self.like(other) / self

    def sqrt(self) -> Ball:
        root = self.high.sqrt()
        rest = (-root).fma(root, self.high) + self.low
        radius = (self.radius + UNDERFLOW) / (2 * root)
        return _tidied(root, rest / (2 * root), self._if_narrow(radius))

    def is_settled(self) -> Lanes:
        """Whether every number in the ball rounds to `high`."""
        margin = 2 * self.radius
        above, below = self.high + (self.low + margin), self.high + (self.low - margin)
        return above.equals(self.high) & below.equals(self.high) & (abs(self.high) < math.inf)


rational.sqrt.register(Ball, Ball.sqrt)
