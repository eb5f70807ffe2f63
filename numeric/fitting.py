"""One line through one set of points."""

from functools import partial
from typing import Any

import numpy as np

from numeric.columns.reading import is_dask
from numeric.errors import DataError, UnusableRows
from numeric.result import Fit
from numeric.samples import Missing, Sample, check_options, read_sample
from numeric.summaries import Settled
from numeric.sums.passes import summarise, summarise_floats, wants_numba
lazy from numeric.accumulators import Accumulator
lazy from numeric.partitions import accumulate

_FLOAT = np.dtype(np.float64)


def fit(
    x: Any,
    y: Any,
    *,
    data: Any = None,
    weights: Any = None,
    intercept: bool = True,
    missing: Missing = "raise",
) -> Fit:
    """The least-squares line of y on x. Each statistic is the float nearest to its exact value.

    `x`, `y` and `weights` are lists, arrays, series or Dask collections, or the names of columns
    in `data`. `x` may hold dates or times. A weight is in proportion to 1 / variance, as in R.

    Raises `DataError`, a ValueError, for unequal lengths, fewer than two points, constant x, text,
    infinities, negative weights, and missing values unless `missing="drop"`.

    >>> line = fit([1, 2, 3, 4], [1, 3, 4, 8])
    >>> line.slope, line.intercept
    (2.2, -1.5)
    """
    if (
        type(x) is type(y) is np.ndarray
        and x.dtype is y.dtype is _FLOAT
        and x.strides == y.strides == (8,)
        and data is weights is None
        and intercept is True
        and missing in ("raise", "drop")
        and 2 < len(x) == len(y)
        and wants_numba(len(x))
    ):
        # The commonest call, where wrapping the input would take longer than fitting it.
        try:
            summary = summarise_floats(x, y)
        except UnusableRows:
            pass
        else:
            line = Fit(summary, partial(read_sample, x, y))
            return line if type(summary) is Settled else checked(line)
    check_options(intercept, missing)
    if is_dask(x, y, weights, data):
        empty = Accumulator(intercept=intercept, missing=missing)
        return accumulate(empty, data, x=x, y=y, weights=weights).fit()
    return checked(fit_sample(read_sample(x, y, weights, data), bool(intercept), missing))


def fit_sample(sample: Sample, has_intercept: bool, missing: Missing) -> Fit:
    """A fit, even of rows that determine no line."""
    summary, sample = sample.apply(lambda rows: summarise(rows, has_intercept), missing)
    return Fit(summary, sample)


def checked(line: Fit) -> Fit:
    if reason := line.why_no_line():
        raise DataError(reason)
    return line
