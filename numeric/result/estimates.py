"""The core of a fit's result: its statistics, why any is undefined, and its rows."""

import math
import sys
from collections.abc import Callable, Mapping
from dataclasses import FrozenInstanceError
from decimal import MAX_EMAX, MIN_EMIN, Context
from functools import cached_property
from typing import Any, NoReturn

from numeric.columns import Kind
from numeric.compiled.layout import STATISTICS, VALUES
from numeric.errors import DataError, UnusableRows
from numeric.quantities import Quantities, formulas_for
from numeric.samples import Labels, Rows, Sample
from numeric.summaries import Summary, agree
from numeric.sums.passes import summarise

# The rows, a way to get them when they are wanted, or all that is left of a stream.
type Source = Sample | Callable[[], Sample] | Labels
_ANY_SIZE = Context(Emin=MIN_EMIN, Emax=MAX_EMAX)


def _statistic(name: str, doc: str) -> float:
    place = VALUES + STATISTICS.index(name)
    return property(lambda self: self._summary.value(place), doc=doc)  # type: ignore[return-value]


class Estimates:
    """Each statistic is the float nearest to its exact value, or NaN with an entry in `reasons`."""

    _summary: Summary
    _source: Source

    intercept = _statistic("intercept", "The line's height at x = 0.")
    slope = _statistic("slope", "The change in y for one unit of x.")
    intercept_se = _statistic("intercept_se", "The standard error of the intercept.")
    slope_se = _statistic("slope_se", "The standard error of the slope.")
    sigma = _statistic("sigma", "The residual standard error: SSE over its degrees of freedom.")
    rmse = _statistic("rmse", "The root of the mean squared residual.")
    r = _statistic("r", "The correlation of x and y.")
    r_squared = _statistic("r_squared", "The share of SST that the line explains.")
    adj_r_squared = _statistic("adj_r_squared", "R², adjusted for the degrees of freedom.")
    sst = _statistic("sst", "The total sum of squares.")
    ssr = _statistic("ssr", "The regression sum of squares.")
    sse = _statistic("sse", "The sum of squared residuals.")

    def __init__(self, summary: Summary, source: Source) -> None:
        fields = self.__dict__
        fields["_summary"], fields["_source"] = summary, source

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise FrozenInstanceError(f"a fit is frozen: cannot change {name}")

    __delattr__ = __setattr__

    def __getstate__(self) -> dict[str, Any]:
        return {"_summary": self._summary, "_source": self._sample}

    def __repr__(self) -> str:
        unit = f" per {self.x_unit}" if self.x_unit else ""
        line = f"intercept={self.intercept:.6g}, slope={self.slope:.6g}{unit}"
        return f"{type(self).__name__}(n={self.n}, {line}, r_squared={self.r_squared:.6g})"

    @property
    def n(self) -> int:
        """The number of rows that were fitted."""
        return self._summary.n

    @property
    def has_intercept(self) -> bool:
        return self._summary.has_intercept

    @property
    def formulas(self) -> Any:
        """The generated formulas of this fit's model."""
        return formulas_for(self.has_intercept)

    @cached_property
    def precise(self) -> Quantities:
        """Every formula's value as a rational, with no limit on its range.

        A statistic is exact, or close enough to round as the exact one does. A mean is as close, in
        proportion to the data's spread. One that is undefined raises ZeroDivisionError.
        """
        return self._summary.quantities()

    @cached_property
    def _sample(self) -> Sample | Labels:
        return self._source() if callable(self._source) else self._source

    @cached_property
    def _labels(self) -> Labels:
        return self._sample.labels if isinstance(self._sample, Sample) else self._sample

    @property
    def x_name(self) -> str:
        return self._labels.x_name

    @property
    def y_name(self) -> str:
        return self._labels.y_name

    @property
    def x_unit(self) -> str | None:
        """For dates and times, "day" or "second": the slope is the change in y per that."""
        return self._labels.x_unit

    @property
    def x_kind(self) -> Kind:
        """Whether x holds numbers, dates or durations."""
        return self._labels.x_kind

    @property
    def weighted(self) -> bool:
        return self._labels.weighted

    @property
    def dropped(self) -> int:
        """The number of rows left out, for a missing value or a weight of 0."""
        return self._labels.dropped

    @property
    def log_weights(self) -> float | None:
        """The sum of log w for a streamed fit, and None for a fit that has its rows."""
        return self._labels.log_weights

    @property
    def reasons(self) -> Mapping[str, str]:
        """For each statistic that is undefined or beyond the range of floats, why."""
        values = {name: getattr(self, name) for name in STATISTICS}
        return {
            name: self._why_undefined(name) if math.isnan(value) else self._why_inexact(name)
            for name, value in values.items()
            if not sys.float_info.min <= abs(value) < math.inf
            and (value != 0 or getattr(self.precise, name) != 0)
        }

    def why_no_line(self) -> str | None:
        """Why the rows do not determine a line, if they do not."""
        if self.n < 2:
            left = f" after dropping {self.dropped}" if self.dropped else ""
            return f"a fit needs at least 2 points, and there are {self.n}{left}"
        if not math.isnan(self.slope):
            return None
        if self.has_intercept:
            return f"{self.x_name} is constant, so the slope is undefined"
        return f"{self.x_name} is 0 in every row, so the slope is undefined"

    def _why_undefined(self, name: str) -> str:
        if reason := self.why_no_line():
            return reason
        if name in ("r", "r_squared", "adj_r_squared") and self.precise.syy == 0:
            state = "constant" if self.has_intercept else "0 in every row"
            return f"{self.y_name} is {state}, so there is no variation to explain"
        return "a line passes through any 2 points, so they say nothing about the scatter"

    def _why_inexact(self, name: str) -> str:
        value = getattr(self.precise, name)
        shown = _ANY_SIZE.divide(int(value.numerator), int(value.denominator))
        size = "large" if math.isinf(getattr(self, name)) else "small"
        return f"{name} is {shown:.6e}, too {size} for a float"

    @property
    def has_rows(self) -> bool:
        return isinstance(self._sample, Sample)

    def rows(self) -> Rows:
        """The rows that were fitted.

        Raises `DataError` if the fit was streamed, or if its arrays no longer give the same sums.
        """
        if not isinstance(self._sample, Sample):
            raise DataError("this fit was streamed, so it has its sums but no rows")
        try:
            unchanged = agree(summarise(self._sample, self.has_intercept), self._summary)
        except UnusableRows:
            unchanged = False
        if not unchanged:
            names = f"{self.x_name} or {self.y_name}" + (" or the weights" * self.weighted)
            raise DataError(f"{names} changed after the fit: fit again, or fit a copy")
        return self._sample.rows()
