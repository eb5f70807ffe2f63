"""A slope that outliers do not move."""

import numpy as np

from numeric.findings.survey import Survey
from numeric.rational import to_float

# Theil and Sen's estimate takes every pair of rows, so more rows than this go in random batches.
_ALL_PAIRS_UP_TO, _BATCH = 1000, 200


def robust_slope(survey: Survey) -> tuple[float, str]:
    """Theil and Sen's slope, which takes no account of weights, and what it was taken over.

    It is found as a correction to the fit's own slope, from the residuals. It is NaN if the rows
    that were drawn share one x.
    """
    rows, units = survey.sample, survey.units
    if not survey.fit.has_intercept:
        rows = rows[rows["u"] != 0]
        changes = list(rows["z"] / rows["u"])
    else:
        from scipy.stats import theilslopes

        count = 1 if len(rows) <= _ALL_PAIRS_UP_TO else len(rows) // _BATCH
        parts = np.array_split(np.random.default_rng(0).permutation(rows), count)
        changes = [theilslopes(part["z"], part["u"]).slope for part in parts if np.ptp(part["u"])]
    change = float(np.median(changes)) if changes else np.nan
    slope = survey.fit.slope + change * to_float(units.y_unit / units.x_unit)
    drawn = len(survey.sample)
    return slope, "Theil–Sen" + (f", from {drawn:,} of the rows" if drawn < survey.fit.n else "")
