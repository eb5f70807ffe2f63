"""The exact sums of many groups, in one table that is added to and settled in bulk."""

import math
from contextlib import suppress
from dataclasses import dataclass, field
from operator import mul
from typing import Any, Self

import numpy as np
from gmpy2 import mpq

from numeric.columns import Array
from numeric.compiled.layout import HIGH, LOW, RADIUS, RECORD, SETTLED, VALUES
from numeric.keys import Keys
from numeric.rational import Rational
from numeric.result import Fit
from numeric.samples import Labels, Sample
from numeric.summaries import Exact
from numeric.sums.exact import (
    Sums,
    are_worth_compiling,
    check_weights,
    exact_sums,
    is_worth_compiling,
    scaled,
    whole_columns,
)
lazy from numeric.compiled.balls import UNDERFLOW, UNIT, two_sum
lazy from numeric.compiled.exact import sums_of_runs
lazy from numeric.compiled.records import settler

_ONES = Sums._make([mpq(1)] * len(Sums._fields))
_N, _DROPPED, _LOGS, _WIDTH = range(len(_ONES) - 1, len(_ONES) + 3)
# Starting Numba takes as long as working out the statistics of this many groups in rationals.
_START_UP_GROUPS = 5000
_SPARE_BITS = 128


@dataclass
class Tallies:
    """A row for each group: its `Sums` as multiples of `units`, its dropped rows and sum of log w.

    The multiples are Python's integers where they can be, which are far quicker than rationals.
    """

    table: Array = field(default_factory=lambda: np.zeros((0, _WIDTH), object))
    units: Sums = _ONES

    @classmethod
    def of(cls, sample: Sample, keys: Keys, *, compiled: bool) -> tuple[Array, Self]:
        """The codes that are used, and their tallies. Raises `UnusableRows` if there are any."""
        used, fitted = np.flatnonzero(keys.sizes), keys.among(sample.kept)
        sizes, weighted = fitted.sizes[used], sample.weights is not None
        rows = sample[fitted.order[0][fitted.keyless() :]]
        rows.kept, ends = None, np.r_[0, sizes.cumsum()]
        check_weights(rows)
        tallies = cls(np.zeros((len(used), _WIDTH), object))
        compiles = are_worth_compiling(sizes, weighted=weighted, compiled=compiled)
        if compiles and (columns := whole_columns(rows)):
            tallies.table[:, :_N], unit = sums_of_runs(columns, ends)
            tallies.table[:, _N] = sizes
            tallies.units = scaled(Sums._make([*[unit] * _N, mpq(1)]), rows)
        else:
            for row, start, stop in zip(tallies.table, ends, ends[1:], strict=False):
                row[:_DROPPED] = exact_sums(rows[start:stop], compiled=compiled)
        tallies.table[:, _DROPPED] = keys.sizes[used] - sizes
        if rows.weights is not None and len(rows):
            tallies.table[sizes > 0, _LOGS] = np.add.reduceat(
                rows.weights.logs(), ends[:-1][sizes > 0]
            )
        return used, tallies

    def __getitem__(self, places: Array) -> Self:
        return type(self)(self.table[places], self.units)

    def add(self, places: Array, other: Self) -> None:
        """Add the other's rows at these places, which are distinct and may lie past the end."""
        if not len(self.table):
            self.units = other.units
        if (short := places.max(initial=-1) + 1 - len(self.table)) > 0:
            more = np.zeros((max(short, len(self.table) // 2), _WIDTH), object)
            self.table = np.concatenate([self.table, more])
        units = Sums._make(map(_gcd, self.units, other.units, strict=True))
        self.table, self.units = self._in(units), units
        self.table[places] += other._in(units)

    def _in(self, units: Sums) -> Array:
        """The table, for units that divide its own."""
        if units == self.units:
            return self.table
        factors = [int(mine / unit) for mine, unit in zip(self.units, units, strict=True)]
        table: Array = self.table * np.array([*factors, 1, 1], object)
        return table

    def fit(self, labels: Labels, has_intercept: bool, records: Array, place: int) -> Fit:
        known = records[place, VALUES:SETTLED].tolist() if records[place, SETTLED] else ()
        *multiples, dropped, logs = self.table[place]
        summary = Exact(
            Sums._make(map(mul, self.units, multiples, strict=True)), has_intercept, known
        )
        return Fit(summary, labels._replace(dropped=dropped, log_weights=float(logs)))

    def records(self, has_intercept: bool) -> Array:
        """A record for each group, settled if its sums to 106 bits are enough for that."""
        records = np.zeros((len(self.table), RECORD))
        if len(records) and is_worth_compiling(len(records), _START_UP_GROUPS):
            with suppress(OverflowError):
                for place, unit in enumerate(self.units):
                    blocks = [block + place for block in (HIGH, LOW, RADIUS)]
                    records[:, blocks] = _balls(self.table[:, place], unit).T
                settler(has_intercept)(records.ravel())
        return records


def _gcd(first: Rational, second: Rational) -> Rational:
    return mpq(
        math.gcd(first.numerator, second.numerator), math.lcm(first.denominator, second.denominator)
    )


def _balls(multiples: Array, unit: Rational) -> Array:
    """The high parts, low parts and error bounds of multiples of a unit."""
    power, floored = unit.denominator.bit_length() - 1, 0
    if unit * 2**power != 1:
        power, floored = power + _SPARE_BITS, 1
        multiples = multiples * (int(unit.numerator) << power) // int(unit.denominator)
    high: Any = np.trunc(multiples.astype(float))
    rest = (multiples - np.fromiter(map(int, high.tolist()), object, len(high))).astype(float)
    parts: Any = *two_sum(high, rest), abs(rest) * 2 * UNIT + floored
    balls: Array = np.ldexp(parts, -power)
    balls[2] += UNDERFLOW
    return balls
