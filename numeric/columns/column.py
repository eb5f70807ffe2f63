"""A column of numbers, held exactly as the caller gave it."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

import numpy as np
from gmpy2 import mpq
from numpy.typing import NDArray

from numeric.rational import Rational, log, to_float

type Array = NDArray[Any]
_LOW_BITS = 2**11 - 1
# Beyond this power of 2, a scale or the values that it scales may be near the ends of the floats.
_EXTREME = 900
# So many rows stay in the processor's cache.
_CACHED = 2**15


class Kind(StrEnum):
    """What a column holds. Values of different kinds do not count from the same 0."""

    NUMBERS = "numbers"
    DATES = "dates"
    ZONED = "dates with a time zone"
    DURATIONS = "durations or times of day"


@dataclass(slots=True)
class Column:
    """Row k holds values[k] * scale, unless it is `absent`.

    The values are floats of at most 64 bits, integers, or an object array of rationals. They may
    be a view of the caller's own array. `unit` is what a column of dates or times counts.
    """

    name: str
    values: Array
    scale: Rational = 1
    unit: str | None = None
    absent: Array | None = None
    kind: Kind = Kind.NUMBERS

    def __len__(self) -> int:
        return len(self.values)

    def __getitem__(self, rows: slice | Array) -> Self:
        absent = None if self.absent is None else self.absent[rows]
        return type(self)(self.name, self.values[rows], self.scale, self.unit, absent, self.kind)

    def missing(self) -> Array:
        """Which rows are NaN, None, masked or the like."""
        floats = self.values.dtype.kind == "f"
        missing: Array = np.isnan(self.values) if floats else np.zeros(len(self), bool)
        return missing if self.absent is None else missing | self.absent

    def usable(self) -> Array:
        """Which rows are neither missing nor infinite."""
        floats = self.values.dtype.kind == "f"
        finite: Array = np.isfinite(self.values) if floats else np.ones(len(self), bool)
        return finite if self.absent is None else finite & ~self.absent

    def fits_floats(self) -> bool:
        """Whether float64 holds all of `values` exactly."""
        kind, size = self.values.dtype.kind, self.values.dtype.itemsize
        if kind in "iu" and size == 8 and len(self):
            values, most = self.values, 2**53
            return bool(values[0] <= most and values.min() >= -most and values.max() <= most)
        return kind != "O"

    def simplified(self) -> Self:
        """With a scale of 1, if these are times that all fall on whole seconds."""
        if self.unit is None or self.scale == 1 or mpq(self.scale).numerator != 1:
            return self
        whole, rest = np.divmod(self.values, int(1 / self.scale))
        uneven = rest.any() if self.absent is None else rest[~self.absent].any()
        return self if uneven else replace(self, values=whole, scale=1)

    def parts(self) -> list[Array]:
        """Contiguous float64 arrays that add up to `values` exactly. Not for rationals."""
        if self.fits_floats():
            return [np.ascontiguousarray(self.values, np.float64)]
        low = self.values & _LOW_BITS
        return [(self.values - low).astype(np.float64), low.astype(np.float64)]

    def rationals(self) -> list[Rational]:
        """`values`, which must be finite."""
        return list(map(mpq, self.values.tolist()))

    def logs(self) -> Array:
        """For weights, which are positive."""
        if self.values.dtype == object:
            return np.fromiter(map(log, self.values * self.scale), float, len(self))
        logs: Array = np.log(self.values if self.scale == 1 else self.floats(), dtype=np.float64)
        return logs

    def sum_of_logs(self) -> float:
        pieces = (self[start : start + _CACHED] for start in range(0, len(self), _CACHED))
        return math.fsum(piece.logs().sum() for piece in pieces)

    def floats(self, about: Rational = 0) -> Array:
        """Each row less `about`, as float64. Data far from 0 lose nothing to that distance.

        >>> Column("x", np.array([2**60 + 1, 2**60 + 2])).floats(about=2**60)
        array([1., 2.])
        """
        centre = mpq(about) / self.scale
        if self.values.dtype.kind == "O":
            return np.array([to_float((value - centre) * self.scale) for value in self.values])
        parts, scale = self.parts(), mpq(self.scale)
        if abs(power := scale.numerator.bit_length() - scale.denominator.bit_length()) > _EXTREME:
            parts = [np.ldexp(part, power) for part in parts]
            centre, scale = centre * mpq(2) ** power, scale / mpq(2) ** power
        first, *others = parts
        high = to_float(centre)
        result: Array = sum(others, first - high)
        result -= to_float(centre - mpq(high))
        return result if scale == 1 else result / to_float(1 / scale)
