"""What `olsfit` works out and writes."""

import json
import math
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

lazy from matplotlib.figure import Figure

from numeric.cli.app import Format, Request
from numeric.cli.passes import Key, Reader, feed, fit_all
from numeric.errors import DataError
from numeric.findings.checks import Finding, findings
from numeric.findings.survey import Survey
from numeric.reports.analysis import Analysis
from numeric.reports.blocks import Block, Equation, Heading, Notes, Picture, Report
from numeric.reports.summary import group_summary, summary
from numeric.result import Fit
from numeric.result.inference import check_level
from numeric.samples import Rows
from numeric.tables.selection import Selection
lazy from numeric.plots.figures import MOST_PANELS, check_picture, draw, png, save
lazy from numeric.plots.sketch import Sketch
lazy from numeric.worked.solution import MOST_ROWS, worked_solution

# One clean group in 25 gets a finding by chance, so among more than this they would be noise.
_MOST_CHECKED, _MOST_EXPLAINED = 1000, 36


@dataclass
class _Job:
    selection: Selection
    request: Request
    fits: dict[Key, Fit]
    found: dict[Key, tuple[Finding, ...]] = field(default_factory=dict)

    @property
    def lines(self) -> dict[Key, Fit]:
        return {key: fit for key, fit in self.fits.items() if not fit.why_no_line()}

    def feed(self, readers: Mapping[Key, Reader], title: str) -> None:
        feed(self.selection, self.fits, readers, title)

    def analyses(self, points: Mapping[Any, Any]) -> dict[Key, Analysis]:
        skipped, level = None, self.request.level
        if not self.request.findings:
            skipped = "--no-findings was given"
        elif len(self.fits) > _MOST_CHECKED:
            skipped = f"there are more than {_MOST_CHECKED:,} groups"
        else:
            surveys = {key: Survey(fit, len(self.fits)) for key, fit in self.lines.items()}
            self.feed({key: survey.add for key, survey in surveys.items()}, "Checking")
            self.found = {key: findings(survey) for key, survey in surveys.items()}
        analyses = {}
        for key, fit in self.fits.items():
            no_line = fit.why_no_line()
            at = (
                {}
                if no_line
                else {x: fit.predict(point, level=level) for x, point in points.items()}
            )
            analyses[key] = Analysis(fit, level, self.found.get(key, ()), no_line or skipped, at)
        return analyses

    def figure(self) -> Figure:
        sketches = {key: Sketch(fit) for key, fit in self.lines.items()}
        for key, sketch in sketches.items():
            sketch.flag(self.found.get(key, ()))
        self.feed({key: sketch.measure for key, sketch in sketches.items()}, "Measuring")
        self.feed({key: sketch.add for key, sketch in sketches.items()}, "Drawing")
        panels = {
            self.title(key): sketches.get(key) or str(fit.why_no_line())
            for key, fit in self.fits.items()
        }
        return draw(Figure(), panels, "all", self.request.level)

    def title(self, key: Key) -> str | None:
        return None if key is None else f"{self.selection.names['by']} {key}"

    def pictures(self) -> list[Block]:
        """Save the picture that was asked for, and give the one for the page."""
        on_page = self.request.format is Format.HTML
        if self.request.plot is None and not on_page:
            return []
        if self.request.plot is None and len(self.fits) > MOST_PANELS:
            return [Notes([f"There is no picture: one holds at most {MOST_PANELS} groups."])]
        check_picture(self.request.plot, len(self.fits))
        figure = self.figure()
        if self.request.plot is not None:
            save(figure, self.request.plot)
        return [Picture(png(figure), "The data and the fitted line")] if on_page else []

    def solutions(self) -> dict[Key, Report]:
        if not self.request.explain:
            return {}
        if len(self.fits) > _MOST_EXPLAINED:
            raise DataError(f"--explain takes at most {_MOST_EXPLAINED} groups")
        rows: dict[Key, list[Rows]] = {key: [] for key in self.lines}
        self.feed({k: rows[k].append for k in rows if self.fits[k].n <= MOST_ROWS}, "Listing")
        return {key: worked_solution(fit, rows[key]) for key, fit in self.lines.items()}


def _without_nan(value: Any) -> Any:
    """JSON has no NaN or infinity. They become null, and "reasons" says why."""
    if isinstance(value, dict):
        return {key: _without_nan(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_without_nan, value)]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _json(job: _Job, analyses: dict[Key, Analysis], solutions: dict[Key, Report]) -> str:
    results = {key: analysis.to_dict() for key, analysis in analyses.items()}
    for key, solution in solutions.items():
        results[key]["explanation"] = [
            {name: getattr(step, name) for name in ("title", "source", "text", "latex")}
            for step in solution.blocks
            if isinstance(step, Equation)
        ]
    groups = [{"group": key} | fields for key, fields in results.items()]
    for group in groups:
        del group["dropped"]  # Rows are dropped before they are grouped.
    result = results.get(None) or {"by": job.selection.names["by"], "groups": groups}
    result |= {"dropped": job.selection.dropped, "notes": job.selection.notes}
    return json.dumps(_without_nan(result), indent=2)


def write(selection: Selection, request: Request) -> None:
    check_level(request.level)
    if request.plot is not None:
        check_picture(request.plot, 1)
    points = dict(map(selection.point, request.predict))
    job = _Job(selection, request, fit_all(selection, request.intercept))
    analyses, pictures, solutions = job.analyses(points), job.pictures(), job.solutions()
    if request.format is Format.JSON:
        print(_json(job, analyses, solutions), flush=True)
        return
    if None in analyses:
        report = summary(analyses[None], selection.notes)
    else:
        groups = {str(key): analysis for key, analysis in analyses.items()}
        report = group_summary(groups, selection.names["by"], selection.notes)
    blocks = [*report.blocks[:2], *pictures, *report.blocks[2:]]
    for key, solution in solutions.items():
        blocks += [Heading(", ".join(filter(None, (solution.title, job.title(key)))))]
        blocks += solution.blocks
    report = Report(report.title, blocks)
    if request.format is Format.HTML:
        sys.stdout.buffer.write(report.html().encode())
        sys.stdout.flush()
    else:
        print(report, flush=True)
