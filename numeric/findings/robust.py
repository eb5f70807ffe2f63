"""A slope that outliers do not move."""

import math

import numpy as np
lazy from scipy.stats import theilslopes

from numeric.findings.survey import Survey
from numeric.rational import to_float
from numeric.reports.display import number

# Theil and Sen's estimate takes every pair of rows, so more rows than this go in random batches.
_ALL_PAIRS_UP_TO, _BATCH = 1000, 200


def robust_slope(survey: Survey) -> tuple[float, str]:
    """Theil and Sen's slope, which takes no account of weights, and the words for it.

    It is found as a correction to the fit's own slope, from the residuals. It is NaN if the rows
    that were drawn share one x.
    """
    rows, units = survey.sample, survey.units
    if not survey.fit.has_intercept:
        rows = rows[rows["u"] != 0]
        changes = list(rows["z"] / rows["u"])
    else:
        count = 1 if len(rows) <= _ALL_PAIRS_UP_TO else len(rows) // _BATCH
        parts = np.array_split(np.random.default_rng(0).permutation(rows), count)
        changes = [theilslopes(part["z"], part["u"]).slope for part in parts if np.ptp(part["u"])]
    if not changes:
        return math.nan, ""
    scale = to_float(units.y_unit / units.x_unit)
    slope = survey.fit.slope + float(np.median(changes)) * scale
    method = "Theil–Sen" + ", unweighted" * survey.fit.weighted
    if len(survey.sample) == survey.fit.n:
        return slope, f"({method}) is {number(slope)}"
    # The median of so many estimates is within this margin 19 times in 20.
    quartiles = np.percentile(changes, (25, 75))
    margin = 2 * np.ptp(quartiles) / math.sqrt(len(changes)) * scale
    method += f", from {len(survey.sample):,} random rows"
    return slope, f"({method}) is {number(slope)} ± {number(margin, 2)}"
