"""The result of a fit. What goes beyond its estimates is imported and computed on demand."""

from collections.abc import Mapping
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
lazy from matplotlib.figure import Figure

from numeric.columns import Array
from numeric.errors import DataError
from numeric.result import inference, influence, prediction
from numeric.result.estimates import Estimates
lazy from numeric.findings.checks import Finding, findings
lazy from numeric.findings.survey import Survey
lazy from numeric.plots.figures import plot_fits
lazy from numeric.reports.analysis import Analysis
lazy from numeric.reports.blocks import Report
lazy from numeric.reports.summary import summary
lazy from numeric.worked.solution import MOST_ROWS, worked_solution

TESTS = ("intercept_t", "intercept_p", "slope_t", "slope_p", "f", "f_p")
CRITERIA = ("log_likelihood", "aic", "bic")


class Fit(Estimates):
    """A fitted line, with its inference, diagnostics, plots and worked solution.

    Results for each row, findings and plots raise `DataError` if the fit was streamed, or if its
    arrays have changed since. Everything else comes from the stored sums.

    >>> from numeric import examples, fit
    >>> line = fit("x", "y", data=examples.anscombe(3))
    >>> round(line.slope_p, 4), [(finding.kind, finding.rows) for finding in line.findings]
    (0.0022, [('outlier', (3,))])
    """

    @property
    def residual_df(self) -> int:
        return inference.residual_df(self)

    @property
    def intercept_t(self) -> float:
        return inference.statistic(self, "intercept_t", "intercept")

    @property
    def slope_t(self) -> float:
        return inference.statistic(self, "slope_t", "slope")

    @property
    def f(self) -> float:
        return inference.statistic(self, "f", "ssr")

    @property
    def intercept_p(self) -> float:
        return inference.two_sided(self.intercept_t, self.residual_df)

    @property
    def slope_p(self) -> float:
        """Two-sided. One that is too small for a float is given as the bound 2.2e-308."""
        return inference.two_sided(self.slope_t, self.residual_df)

    @property
    def f_p(self) -> float:
        """With one slope, F is t squared, and the two tests agree."""
        return self.slope_p

    @property
    def anova(self) -> dict[str, inference.AnovaRow]:
        """The rows "regression", "residual" and "total"."""
        return inference.anova(self, self.f, self.f_p)

    def confidence_intervals(self, *, level: float = 0.95) -> dict[str, inference.Interval]:
        """For "intercept", if there is one, and for "slope"."""
        names = ("intercept", "slope") if self.has_intercept else ("slope",)
        return {name: inference.interval(self, name, level) for name in names}

    def predict(self, x: Any, *, level: float = 0.95) -> prediction.Prediction:
        """The line and its intervals at one x or a column of them. A missing x gives NaN."""
        return prediction.predict(self, x, level)

    @cached_property
    def _log_weights(self) -> float:
        if self.log_weights is not None:
            return self.log_weights
        weights = self.rows().weights if self.weighted else None
        return 0.0 if weights is None else weights.sum_of_logs()

    @property
    def log_likelihood(self) -> float:
        """Under normal errors, at its greatest, as R's `logLik` gives it."""
        return inference.likelihood(self, "log_likelihood", self._log_weights)

    @property
    def aic(self) -> float:
        """As in R, and unlike statsmodels, sigma counts as a parameter."""
        return inference.likelihood(self, "aic", self._log_weights)

    @property
    def bic(self) -> float:
        return inference.likelihood(self, "bic", self._log_weights)

    def inferred(self) -> tuple[dict[str, float], Mapping[str, str]]:
        """The tests and criteria by name, and why any of them is not an ordinary number."""
        values, reasons = {}, {}
        for name in TESTS + CRITERIA:
            try:
                values[name] = getattr(self, name)
                reason = inference.why_special(self, name, values[name])
            except DataError as error:  # The weights' logarithms are out of reach.
                values[name], reason = np.nan, str(error)
            if reason:
                reasons[name] = reason
        return values, reasons

    @property
    def fitted(self) -> Array:
        """Like every result by row, it has one value for each row that was not dropped."""
        return influence.fitted(self)

    @property
    def residuals(self) -> Array:
        """y less the fitted value, not weighted."""
        return influence.residuals(self)

    @property
    def leverage(self) -> Array:
        return influence.leverage(self)

    @property
    def studentized(self) -> Array:
        """Each residual over its standard error by the other rows: R's `rstudent`."""
        return influence.deletion(self, "studentized")

    @property
    def cooks_distance(self) -> Array:
        return influence.deletion(self, "cooks_distance")

    @property
    def findings(self) -> tuple[Finding, ...]:
        """Curves, outliers, a row that decides the slope, and unequal scatter."""
        survey = Survey(self)
        survey.add(self.rows())
        return findings(survey)

    def _analysis(self, level: float) -> Analysis:
        try:
            return Analysis(self, level, self.findings)
        except DataError as error:
            return Analysis(self, level, unchecked=str(error))

    def summary(self, *, level: float = 0.95) -> Report:
        """The estimates, tests and findings, as text in a terminal and as HTML in Jupyter."""
        return summary(self._analysis(level))

    def to_dict(self, *, level: float = 0.95) -> dict[str, Any]:
        """All that the summary shows, as plain values."""
        return self._analysis(level).to_dict()

    def explain(self) -> Report:
        """A worked solution: each formula with these numbers, and the theorem that proves it."""
        return worked_solution(self, [self.rows()] if self.has_rows and self.n <= MOST_ROWS else [])

    def plot(
        self, path: str | PathLike[str] | None = None, *, kind: str = "all", level: float = 0.95
    ) -> Figure:
        """Draw the "fit", the "residuals", a "qq" plot or "all" three, and save it if asked."""
        return plot_fits({None: self}, path, kind, level)

    def __str__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()
