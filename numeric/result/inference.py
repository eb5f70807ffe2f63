"""Tests, intervals and information criteria, from a fit's stored sums alone."""

import math
import sys
from dataclasses import dataclass
from numbers import Real
from typing import Any, NamedTuple

from gmpy2 import mpfr, mpq
lazy from scipy.special import stdtr, stdtrit

from numeric.errors import DataError
from numeric.quantities import Quantities
from numeric.rational import to_float
from numeric.result.estimates import Estimates

SMALLEST_P = sys.float_info.min


class Interval(NamedTuple):
    low: float
    high: float


@dataclass(frozen=True)
class AnovaRow:
    """A source of variation. A cell that the table leaves empty is None."""

    df: int
    sum_of_squares: float
    mean_square: float | None = None
    f: float | None = None
    p: float | None = None


def with_inputs(fit: Estimates, **inputs: Any) -> Quantities:
    """The fit's formulas in rationals, given the further values that some of them need."""
    return Quantities(vars(fit.precise) | inputs, fit.has_intercept)


def rounded(quantities: Quantities, name: str) -> float:
    """A quantity as a float, which is NaN if it is undefined."""
    try:
        return to_float(getattr(quantities, name))
    except ZeroDivisionError:
        return math.nan


def residual_df(fit: Estimates) -> int:
    return max(0, fit.formulas.residual_df(fit.n))


def has_scatter(fit: Estimates) -> bool:
    """Whether there is a line, and a row that is off it."""
    return not math.isnan(fit.sigma) and fit.precise.sse > 0


def is_exact(fit: Estimates) -> bool:
    """Whether more rows lie exactly on the line than it takes to fix it."""
    return not math.isnan(fit.sigma) and fit.precise.sse == 0


def statistic(fit: Estimates, name: str, estimate: str) -> float:
    """t or F. For an exact fit it is the limit: infinite, unless the estimate is 0."""
    if estimate == "intercept" and not fit.has_intercept:
        return math.nan
    if is_exact(fit) and (value := getattr(fit.precise, estimate)):
        return math.inf if value > 0 else -math.inf
    return rounded(fit.precise, name) if has_scatter(fit) else math.nan


def two_sided(t: float, df: int) -> float:
    """The chance of Student's t lying further from 0. Underflow gives `SMALLEST_P`, a bound.

    >>> round(two_sided(1.0, 1), 12)
    0.5
    """
    if not math.isfinite(t):
        return math.nan if math.isnan(t) else 0.0
    # SciPy squares t, which can overflow where the Cauchy distribution still has a tail.
    p = 2 / math.pi * math.atan2(1, abs(t)) if df == 1 else 2 * float(stdtr(df, -abs(t)))
    return max(p, SMALLEST_P)


def check_level(level: object) -> None:
    if not isinstance(level, Real) or not 0 < float(level) < 1:
        raise DataError(f"level must lie between 0 and 1, as 0.95 does, not {level!r}")


def quantile(fit: Estimates, level: float) -> float:
    """The t that has probability `level` between -t and t."""
    check_level(level)
    return -float(stdtrit(residual_df(fit), (1 - float(level)) / 2))


def interval(fit: Estimates, coefficient: str, level: float) -> Interval:
    t = quantile(fit, level)
    if math.isnan(fit.sigma):
        return Interval(math.nan, math.nan)
    quantities = with_inputs(fit, quantile=mpq(t))
    return Interval(*(rounded(quantities, f"{coefficient}_{end}") for end in Interval._fields))


def likelihood(fit: Estimates, name: str, log_weights: float) -> float:
    """The log-likelihood, AIC or BIC, which are infinite if SSE is 0."""
    if fit.why_no_line():
        return math.nan
    return rounded(with_inputs(fit, log_weights=mpfr(log_weights)), name)


def anova(fit: Estimates, f: float, p: float) -> dict[str, AnovaRow]:
    variance = math.nan if math.isnan(fit.sigma) else rounded(fit.precise, "variance")
    return {
        "regression": AnovaRow(1, fit.ssr, fit.ssr, f, p),
        "residual": AnovaRow(residual_df(fit), fit.sse, variance),
        "total": AnovaRow(max(0, fit.formulas.total_df(fit.n)), fit.sst),
    }


def why_special(fit: Estimates, name: str, value: float) -> str | None:
    """Why a test statistic, a p-value or a criterion is not an ordinary number."""
    if name.endswith("_p") and value == SMALLEST_P:
        return f"{name} is too small for a float: {SMALLEST_P:.1e} is a bound on it"
    if math.isfinite(value) and (value or not name.endswith("_p")):
        return None
    if name.startswith("intercept") and not fit.has_intercept:
        return "the line was made to pass through the origin"
    if math.isnan(fit.sigma):
        return fit.reasons["sigma"]
    if is_exact(fit):
        return "every row lies exactly on the line, so there is no scatter to test against"
    return f"{name} is beyond the range of a float"
