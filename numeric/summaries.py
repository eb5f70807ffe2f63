"""What is left of the rows: sums that settle every statistic."""

import math
from collections.abc import Callable, Iterable
from typing import Any

from gmpy2 import mpq

from numeric.columns import Array
from numeric.compiled.layout import (
    COUNT,
    HIGH,
    LINE,
    LOW,
    SETTLED,
    STATISTICS,
    SUMS,
    VALUES,
)
from numeric.quantities import Quantities
from numeric.rational import to_float
from numeric.sums.exact import Sums


class Settled:
    """A record whose statistics the quick pass has shown to be correctly rounded."""

    def __init__(self, record: Array, has_intercept: bool) -> None:
        self.record = record
        self.has_intercept = has_intercept
        self.value: Callable[[int], float] = record.item

    @property
    def n(self) -> int:
        return int(self.record[COUNT])

    def statistics(self) -> list[float]:
        values: list[float] = self.record[VALUES:SETTLED].tolist()
        return values

    def quantities(self) -> Quantities:
        fields = self.record.tolist()
        sums = Sums._make(mpq(fields[HIGH + k]) + mpq(fields[LOW + k]) for k in range(len(SUMS)))
        return sums.quantities(
            self.has_intercept, {name: mpq(fields[at]) for name, at in LINE.items()}
        )


class Exact:
    """Exact sums, from which each statistic is worked out when it is read, unless it is `known`."""

    def __init__(self, sums: Sums, has_intercept: bool, known: Iterable[float] = ()) -> None:
        self.sums, self.has_intercept = sums, has_intercept
        self._quantities = sums.quantities(has_intercept)
        self._values = dict(enumerate(known, VALUES))

    def __reduce__(self) -> tuple[Any, ...]:
        return Exact, (self.sums, self.has_intercept)

    @property
    def n(self) -> int:
        return int(self.sums.n)

    def value(self, place: int) -> float:
        """The statistic that a record holds at this place."""
        if place not in self._values:
            try:
                self._values[place] = to_float(
                    getattr(self._quantities, STATISTICS[place - VALUES])
                )
            except ZeroDivisionError:
                self._values[place] = math.nan
        return self._values[place]

    def statistics(self) -> list[float]:
        return [*map(self.value, range(VALUES, SETTLED))]

    def quantities(self) -> Quantities:
        return self._quantities


type Summary = Settled | Exact


def agree(first: Summary, second: Summary) -> bool:
    """Whether two summaries have the same sums, as far as they show them.

    The statistics of an exact one may not: with y constant, they say nothing of x.
    """
    if isinstance(first, Exact) and isinstance(second, Exact):
        return first.sums == second.sums
    return first.statistics() == second.statistics()
