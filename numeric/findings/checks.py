"""Four tests of the model. Their levels add up to 4%, which bounds the rate of false alarms."""

import math
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from numeric.columns import Array
from numeric.findings.refit import RIVAL, Refit
from numeric.findings.robust import robust_slope
from numeric.findings.survey import KEPT_ROWS, Survey
from numeric.reports.display import data_value, number, p_value, percent, printable, x_value
from numeric.result.inference import SMALLEST_P, has_scatter, residual_df, two_sided

_OUTLIER, _FURTHER_OUTLIER, _CURVE, _SPREAD, _LEVERAGE = 0.02, 0.002, 0.01, 0.004, 0.004
_MOST_OUTLIERS, _MOST_NAMED = KEPT_ROWS // 2, 5
# How many rows in a row may look ordinary, because worse ones hide them, before the search ends.
_MOST_HIDDEN = 10


@dataclass(frozen=True)
class Finding:
    """Something that makes the line a poor summary of the data.

    `rows` count from 1, as in the message, with the worst first. `points` are their x and y.
    """

    kind: Literal["curve", "intercept", "outlier", "leverage", "spread"]
    message: str
    rows: tuple[int, ...] = ()
    points: tuple[tuple[float, float], ...] = field(default=(), repr=False)
    robust_slope: float | None = None

    @property
    def positions(self) -> list[int]:
        """The rows as indices into the input."""
        return [row - 1 for row in self.rows]

    def __str__(self) -> str:
        return self.message


def _located(records: Array) -> tuple[tuple[int, ...], tuple[tuple[float, float], ...]]:
    return tuple((records["position"] + 1).tolist()), tuple(records[["x", "y"]].tolist())


def _row(survey: Survey, record: np.void) -> str:
    fit = survey.fit
    x = f"{printable(fit.x_name)} = {x_value(record['x'], fit)}"
    y = f"{printable(fit.y_name)} = {data_value(record['y'])}"
    return f"Row {record['position'] + 1} ({x}, {y})"


def _peel(refit: Refit, n: int) -> tuple[list[int], Refit]:
    """The outliers, and the fit without them.

    Rows are left out worst first, up to the last that stands out from the rest, so that outliers
    cannot hide each other. The levels are Bonferroni's, over all n rows.
    """
    order: list[int] = []
    found, without = 0, refit
    while len(order) < min(max(1, n // 5), _MOST_OUTLIERS, found + _MOST_HIDDEN):
        term = int(refit.gains[1:].argmax()) + 1
        if not refit.t(term):
            break
        stands_out = n * refit.p(term) < (_FURTHER_OUTLIER if order else _OUTLIER)
        order.append(term)
        refit = refit.with_term(term)
        if stands_out:
            found, without = len(order), refit
    return order[:found], without


def _outliers(survey: Survey, terms: list[int], base: Refit, shape: str) -> Finding:
    records = survey.furthest.rows[np.array(terms) - 1]
    rows, points = _located(records)
    if len(terms) == 1:
        t = base.t(terms[0])
        size = f"{abs(t):,.1f}" if abs(t) < 1e5 else "over 100,000"
        message = (
            f"{_row(survey, records[0])} is an outlier: it lies {size} standard deviations "
            f"{'above' if t > 0 else 'below'} the {shape} through the other rows."
        )
    else:
        listed = ", ".join(map(str, sorted(rows[:_MOST_NAMED])))
        if len(rows) > _MOST_NAMED:
            least = "at least " * (len(rows) == _MOST_OUTLIERS)
            listed += f" and {least}{len(rows) - _MOST_NAMED} more"
        message = f"Rows {listed} are outliers. {_row(survey, records[0])} is the worst."
    robust, words = robust_slope(survey)
    if not math.isnan(robust):
        ours = number(survey.fit.slope)
        message += f" The slope is {ours}, and a robust slope {words}."
    return Finding("outlier", message, rows, points, robust)


def _wrong_shape(survey: Survey, refit: Refit) -> Finding:
    share = percent(refit.gains[RIVAL] / max(refit.sse, refit.gains[RIVAL]))
    effect = f"would explain {share} of the scatter (p {_is(refit.p(RIVAL))})."
    if not survey.fit.has_intercept:
        return Finding("intercept", f"The data do not point at the origin: an intercept {effect}")
    bend, x = "upward" if refit.pull[RIVAL] > 0 else "downward", printable(survey.fit.x_name)
    return Finding("curve", f"The data follow a curve that bends {bend}: a term in {x}² {effect}")


def _is(p: float) -> str:
    text = p_value(p)
    return text if text.startswith("<") else f"= {text}"


def _is_remote(survey: Survey, u: float) -> bool:
    """Whether an x lies further from the rest, whatever their weights, than a normal x would."""
    n, (total, squares) = survey.fit.n, map(float, survey.spread_sums[1, :2])
    own = u * u
    if survey.fit.has_intercept:
        own, squares = (u - total / n) ** 2 * n / (n - 1), squares - total**2 / n
    df = residual_df(survey.fit)
    return own >= squares or n * two_sided(math.sqrt(df * own / (squares - own)), df) < _LEVERAGE


def _leverage(survey: Survey) -> Finding | None:
    """One remote row that holds most of SXX."""
    records = survey.strongest.rows
    share = float(records["score"][0])
    if share <= 0.5 or not _is_remote(survey, records["u"][0]):
        return None
    x = printable(survey.fit.x_name)
    why = f"it holds {percent(share)} of the variation in {x}"
    rest_alike = len(survey.distinct) == 2 and (survey.fit.has_intercept or 0 in survey.distinct)
    if rest_alike and share > 1 - 1e-12:
        why = f"without it, {x} is " + ("constant" if survey.fit.has_intercept else "always 0")
    message = f"{_row(survey, records[0])} alone decides the slope: {why}."
    return Finding("leverage", message, *_located(records))


def _spread(survey: Survey) -> Finding | None:
    """Koenker's form of the Breusch-Pagan test: do the squared residuals follow x?"""
    sums, n = survey.spread_sums, survey.fit.n
    (uu, ud), (_, dd) = sums[1:, 1:] - np.outer(sums[0, 1:], sums[0, 1:]) / n
    if min(uu, dd) <= 1e-9 * min(sums[1, 1], sums[2, 2]):
        return None
    p = math.erfc(math.sqrt(n * ud**2 / (uu * dd) / 2))
    if p >= _SPREAD:
        return None
    trend, x = "grows" if ud > 0 else "shrinks", printable(survey.fit.x_name)
    return Finding(
        "spread",
        f"The scatter {trend} as {x} grows (p {_is(max(p, SMALLEST_P))}), so the "
        "standard errors and intervals are unreliable. Weights or a transformation may help.",
    )


def _from_residuals(survey: Survey) -> list[Finding | None]:
    line, n = Refit.of(survey), survey.fit.n
    terms, rest = _peel(line, n)
    if rest.p(RIVAL) < _CURVE:
        found: list[Finding | None] = [_wrong_shape(survey, rest)]
        # The ends of a curve are far from the line, but they are no outliers.
        curve = line.with_term(RIVAL)
        if terms and (terms := _peel(curve, n)[0]):
            shape = "curve" if survey.fit.has_intercept else "line"
            found.append(_outliers(survey, terms, curve, shape))
        return found
    found = [_outliers(survey, terms, line, "line")] if terms else []
    # Rounding and a gross outlier both distort the residuals' sizes.
    if rest.sse > 0.5 and n * line.least_variance < 1e-2:
        found.append(_spread(survey))
    return found


def findings(survey: Survey) -> tuple[Finding, ...]:
    if residual_df(survey.fit) < 1:
        return ()
    found = _from_residuals(survey) if has_scatter(survey.fit) else []
    return tuple(filter(None, [*found, _leverage(survey)]))
