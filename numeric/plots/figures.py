"""Whole figures: one fit from three sides, or one panel for each group."""

import io
import math
import textwrap
import warnings
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
lazy from matplotlib import pyplot

from numeric.errors import DataError
from numeric.plots.panels import PANELS, plain
from numeric.plots.sketch import Sketch
from numeric.reports.display import printable
from numeric.result import Fit
from numeric.result.inference import check_level

MOST_PANELS = 36
_FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
_DPI = 130


def check_picture(path: str | PathLike[str] | None, panels: int) -> None:
    if path is not None and Path(path).suffix.lower()[1:] not in _FORMATS:
        raise DataError(f"a picture's name ends in .png, .svg, .pdf or .jpg, unlike {str(path)!r}")
    if not 0 < panels <= MOST_PANELS:
        raise DataError(f"a picture holds 1 to {MOST_PANELS} groups, and there are {panels:,}")


def _legend(figure: Figure) -> None:
    entries: dict[str, Any] = {}
    for axes in figure.axes:
        handles, labels = axes.get_legend_handles_labels()
        entries |= dict(zip(labels, handles, strict=True))
    if entries:
        where: dict[str, Any] = {"loc": "outside lower center", "ncols": 3, "frameon": False}
        figure.legend(entries.values(), entries, fontsize="small", **where)


def _panel(axes: Axes, sketch: Sketch | str, kind: str, level: float) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    if isinstance(sketch, Sketch):
        PANELS[kind](axes, sketch, level)
        return
    axes.set(xticks=[], yticks=[])
    reason = textwrap.fill(printable(sketch), 30, max_lines=5)
    axes.text(0.5, 0.5, reason, ha="center", va="center", parse_math=False, usetex=False)


def draw(figure: Figure, sketches: Mapping[Any, Sketch | str], kind: str, level: float) -> Figure:
    """The key None marks a fit that is not a group. Text stands for a group that has no line."""
    figure.set_layout_engine("constrained")
    if None in sketches and kind == "all":
        figure.set_size_inches(10, 5)
        mosaic: Any = [["fit", "residuals"], ["fit", "qq"]]
        for name, axes in figure.subplot_mosaic(mosaic, width_ratios=(3, 2)).items():
            _panel(axes, sketches[None], name, level)
    else:
        columns = math.ceil(math.sqrt(len(sketches)))
        rows = math.ceil(len(sketches) / columns)
        figure.set_size_inches(max(6, 3.6 * columns), max(4, 2.9 * rows))
        for place, (key, sketch) in enumerate(sketches.items(), 1):
            axes = figure.add_subplot(rows, columns, place)
            _panel(axes, sketch, "fit" if kind == "all" else kind, level)
            if key is not None:
                plain(axes.set_title, key, fontsize="medium")
    _legend(figure)
    return figure


def _save(figure: Figure, target: Any, form: str) -> None:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        # Left to lay the figure out itself, `savefig` would draw it twice.
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)
        figure.savefig(target, format=form, dpi=_DPI)
        figure.set_layout_engine("constrained")


def save(figure: Figure, path: str | PathLike[str]) -> None:
    _save(figure, Path(path), Path(path).suffix.lower()[1:])


def png(figure: Figure) -> bytes:
    _save(figure, buffer := io.BytesIO(), "png")
    return buffer.getvalue()


def _sketch(fit: Fit) -> Sketch | str:
    if reason := fit.why_no_line():
        return reason
    sketch, rows = Sketch(fit), fit.rows()
    sketch.flag(fit.findings)
    sketch.measure(rows)
    sketch.add(rows)
    return sketch


def plot_fits(
    fits: Mapping[Any, Fit], path: str | PathLike[str] | None, kind: str, level: float
) -> Figure:
    """A figure that is saved to `path`, or else belongs to pyplot, which can show it."""
    if kind != "all" and kind not in PANELS:
        raise DataError(f'kind must be "all", "fit", "residuals" or "qq", not {kind!r}')
    check_level(level)
    check_picture(path, len(fits))
    sketches = {key: _sketch(fit) for key, fit in fits.items()}
    if path is None:
        return draw(pyplot.figure(), sketches, kind, level)
    save(figure := draw(Figure(), sketches, kind, level), path)
    return figure
