"""What the fit would be with a row left out or the rival term let in, without another pass.

Leaving a row out is the same as giving it a term of its own, so both are one operation: a sweep of
the matrix of what the line leaves unexplained in each candidate term.
"""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from numeric.columns import Array
from numeric.findings.survey import Survey
from numeric.rational import to_float
from numeric.result.inference import residual_df, two_sided

RIVAL = 0
# Less of a term than this is the rounding error of one that the model already holds.
_NOTHING_LEFT = 1e-8
_SWEEP_ERROR = 1e-13


def _least_variance(survey: Survey) -> float:
    """Scatter below this may be no more than the rounding of the data, or of a sweep."""
    line, units = survey.fit.precise, survey.units
    x_size = abs(line.slope) * (abs(line.x_mean) + 2 * units.x_unit)
    y_size = abs(line.y_mean) + 2 * abs(line.slope) * units.x_unit
    # Spreadsheets keep 15 digits, which is a few steps of a float64.
    steps = survey.resolution * np.where(survey.resolution < 1e-15, 4, 1)
    noise = steps @ [min(to_float(size / units.y_unit), 1e100) for size in (x_size, y_size)]
    return max(float(noise) ** 2, _SWEEP_ERROR) / survey.fit.n


@dataclass(frozen=True)
class Refit:
    """Term 0 is the rival, and term k is the row `survey.furthest.rows[k - 1]`.

    `left` holds the products of the terms, and `pull` their products with y, after taking out
    what the model explains.
    """

    left: Array
    pull: Array
    df: int
    least_variance: float
    sse: float = 1.0

    @classmethod
    def of(cls, survey: Survey) -> Self:
        rows = survey.furthest.rows
        root = np.sqrt(rows["w"])
        level, tilt, square, pull = survey.rival_sums
        size = math.sqrt(square)
        products = np.eye(len(rows) + 1)
        products[RIVAL, 1:] = products[1:, RIVAL] = root * survey.rival(rows["u"]) / size
        levels = np.append(level / size, root) * survey.fit.has_intercept
        tilts = np.append(tilt / size, root * rows["u"])
        left = products - np.outer(levels, levels) - np.outer(tilts, tilts)
        pulls = np.append(pull / size, root * rows["z"])
        return cls(left, pulls, residual_df(survey.fit), _least_variance(survey))

    @property
    def gains(self) -> Array:
        """How far SSE would fall with each term."""
        left = self.left.diagonal()
        usable = left > _NOTHING_LEFT
        gains: Array = np.divide(self.pull**2, left, out=np.zeros_like(left), where=usable)
        return gains

    def t(self, term: int) -> float:
        """The t statistic of a term. For a row it is the studentized residual."""
        if self.df < 2:
            return 0.0
        gain = self.gains[term]
        variance = max((self.sse - gain) / (self.df - 1), self.least_variance)
        return math.copysign(math.sqrt(gain / variance), self.pull[term])

    def p(self, term: int) -> float:
        return two_sided(self.t(term), max(1, self.df - 1))

    def with_term(self, term: int) -> Self:
        share = self.left[term] / self.left[term, term]
        return replace(
            self,
            left=self.left - np.outer(share, self.left[term]),
            pull=self.pull - share * self.pull[term],
            df=self.df - 1,
            sse=max(0.0, self.sse - self.gains[term]),
        )
