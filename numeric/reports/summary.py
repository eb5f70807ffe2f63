"""The summary of one fit, and of one fit for each group."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import astuple

from numeric.reports.analysis import Analysis
from numeric.reports.blocks import Block, Grid, Heading, Notes, Report
from numeric.reports.display import counted, is_dated, level_name, number, p_value
from numeric.result import Fit

_MOST_DIGITS = 17


def _sentence(text: str) -> str:
    return text.removesuffix(".") + "."


def _digits(size: float, step: float) -> int:
    """Enough digits of a value of this size to show a difference of `step`, and at least 6."""
    if not (0 < step < math.inf and 0 < abs(size) < math.inf):
        return 6
    return min(_MOST_DIGITS, max(6, 2 + math.ceil(math.log10(abs(size)) - math.log10(step))))


def _equation(fit: Fit) -> str:
    """With enough digits that the line can be used as it is printed, however large x's offset."""
    reach = abs(fit.intercept) if fit.has_intercept else 0
    digits = _digits(reach, math.sqrt(fit.sst / fit.n) / 10)
    term = f"{number(abs(fit.slope), digits)} × {fit.x_name}"
    if not fit.has_intercept:
        return f"{fit.y_name} = {'-' * (fit.slope < 0)}{term}"
    return f"{fit.y_name} = {number(fit.intercept, digits)} {'-' if fit.slope < 0 else '+'} {term}"


def _model(fit: Fit) -> list[str]:
    notes = []
    if fit.x_unit:
        origin = " Dates count from 1970-01-01 UTC." if is_dated(fit) else ""
        notes.append(f"The slope is per {fit.x_unit}.{origin}")
    if not fit.has_intercept:
        notes.append("With no intercept, R² and the sums of squares are taken about 0.")
    return notes


def _coefficients(analysis: Analysis) -> Grid:
    fit, rows = analysis.fit, []
    for name, ends in fit.confidence_intervals(level=analysis.level).items():
        estimate, error, t, p = (getattr(fit, name + part) for part in ("", "_se", "_t", "_p"))
        value, low, high = (number(x, _digits(estimate, error)) for x in (estimate, *ends))
        rows.append([name, value, number(error), number(t, 4), p_value(p), low, high])
    level = level_name(analysis.level)
    return Grid(["", "estimate", "std. error", "t", "p", f"{level} low", f"{level} high"], rows)


def _anova(fit: Fit) -> Grid:
    rows = [
        [source, f"{row.df:,}"]
        + ["" if cell is None else number(cell) for cell in astuple(row)[1:-1]]
        + ["" if row.p is None else p_value(row.p)]
        for source, row in fit.anova.items()
    ]
    return Grid(["", "df", "sum of squares", "mean square", "F", "p"], rows)


def _predictions(analyses: Mapping[str, Analysis], by: str | None) -> list[Block]:
    rows = [
        [key] * (by is not None)
        + [str(x), *(number(end, _digits(at.value, at.value - at.mean_low)) for end in astuple(at))]
        for key, analysis in analyses.items()
        for x, at in analysis.predictions.items()
    ]
    if not rows:
        return []
    first = next(iter(analyses.values()))
    header = [first.fit.x_name, first.fit.y_name, "mean low", "mean high", "new low", "new high"]
    new = "one new row" + " of weight 1" * first.fit.weighted
    level = level_name(first.level)
    return [
        Heading(f"Predictions, with {level} intervals for the mean and for {new}"),
        Grid(header if by is None else [by, *header], rows),
    ]


def _verdict(analysis: Analysis) -> Notes:
    if analysis.unchecked:
        return Notes([_sentence(f"The rows were not checked: {analysis.unchecked}")])
    if analysis.findings:
        return Notes([finding.message for finding in analysis.findings], warning=True)
    if analysis.fit.residual_df < 2:
        return Notes(["There are too few rows to check the fit."])
    return Notes(["No findings: no sign of a curve, an outlier, a deciding row or uneven scatter."])


def summary(analysis: Analysis, notes: Sequence[str] | None = None) -> Report:
    """`notes` say how the rows were got. By default they count those that were dropped."""
    fit = analysis.fit
    if reason := fit.why_no_line():
        return Report(f"No line: {reason}", [])
    if notes is None:
        dropped = f"Dropped {counted(fit.dropped, 'row')} with a missing value or weight 0."
        notes = [dropped] * bool(fit.dropped)
    inferred, reasons = fit.inferred()
    if not fit.has_intercept:
        del reasons["intercept_t"], reasons["intercept_p"]
    # A p-value that is shown as a bound explains itself.
    causes = [why for name, why in reasons.items() if not inferred[name] > 0 or name[-2:] != "_p"]
    measures = {"sigma": fit.sigma, "R²": fit.r_squared, "adj. R²": fit.adj_r_squared}
    measures |= {"log-lik.": inferred["log_likelihood"], "AIC": inferred["aic"]}
    measures |= {"BIC": inferred["bic"]}
    blocks: list[Block] = [
        Notes([*notes, *_model(fit)]),
        _verdict(analysis),
        _coefficients(analysis),
        Grid(["n", *measures], [[f"{fit.n:,}", *map(number, measures.values())]]),
        _anova(fit),
        Notes(
            [_sentence(f"Note: {why}") for why in dict.fromkeys([*fit.reasons.values(), *causes])]
        ),
        *_predictions({"": analysis}, None),
    ]
    return Report(_equation(fit) + " (weighted)" * fit.weighted, blocks)


def group_summary(analyses: Mapping[str, Analysis], by: str, notes: Sequence[str]) -> Report:
    rows, warnings = [], []
    remarks: dict[str, None] = {}
    for key, analysis in analyses.items():
        fit = analysis.fit
        numbers = [*map(number, (fit.intercept, fit.slope, fit.slope_se))]
        numbers += [p_value(fit.slope_p), number(fit.r_squared)]
        unchecked = analysis.unchecked or fit.residual_df < 2
        kinds = ", ".join(finding.kind for finding in analysis.findings) or "none" * (not unchecked)
        rows.append([key, f"{fit.n:,}", *numbers, kinds])
        warnings += [f"{by} {key}: {finding}" for finding in analysis.findings]
        remarks |= {_sentence(f"{by} {key}: {why}"): None for why in fit.reasons.values()}
        if analysis.unchecked and not fit.why_no_line():
            remarks |= dict.fromkeys(_verdict(analysis).items)
    blocks: list[Block] = [
        Notes([*notes, *_model(fit)]),
        Grid([by, "n", "intercept", "slope", "std. error", "p", "R²", "findings"], rows),
        Notes(warnings, warning=True),
        Notes(list(remarks)),
        *_predictions(analyses, by),
    ]
    return Report(
        f"{fit.y_name} on {fit.x_name}, for each {by}" + " (weighted)" * fit.weighted, blocks
    )
