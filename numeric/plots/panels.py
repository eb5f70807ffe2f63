"""The three kinds of panel. Names go through `plain`, so that `$` or `_` in one is just text."""

from typing import Any

import numpy as np
from gmpy2 import mpq
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, LogNorm
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter

from numeric.columns import Array, Column
from numeric.plots.sketch import RESIDUAL, SCORE, Sketch, X, Y
from numeric.reports.display import as_dates, is_calendar, level_name, printable
from numeric.result.inference import has_scatter
from numeric.result.prediction import at_points

_DATA, _LINE, _FLAG = "#37474f", "#0072b2", "#d55e00"
_DENSITY = LinearSegmentedColormap.from_list("density", ["#b8c2c8", "#1c262b"])
_MOST_LABELS, _LONGEST_NAME = 5, 50
# As shares of a panel's width and height.
_LABEL_ROOM = (0.5, 0.09)


def plain(setter: Any, text: object, **style: Any) -> None:
    shown = printable(text)
    shown = shown if len(shown) <= _LONGEST_NAME else shown[: _LONGEST_NAME - 1] + "…"
    setter(shown, parse_math=False, usetex=False, **style)


def _dated(sketch: Sketch) -> bool:
    return not sketch.origin and is_calendar([sketch.low[X], sketch.high[X]], sketch.fit)


def _across(sketch: Sketch, x: Any) -> Any:
    return as_dates(x, sketch.fit.x_unit) if _dated(sketch) else x


def _dots(axes: Axes, x: Array, y: Array) -> None:
    many = len(x) > 200
    axes.scatter(x, y, s=9 if many else 24, c=_DATA, alpha=0.4 if many else 0.85, lw=0, zorder=2)


def _ring(axes: Axes, places: dict[int, tuple[Any, Any]]) -> None:
    """Circle the flagged rows, and name the worst of them where there is room."""
    if not places:
        return
    x, y = zip(*places.values(), strict=True)
    size = 110 if len(places) <= _MOST_LABELS else 40
    rings = axes.scatter(x, y, s=size, facecolors="none", edgecolors=_FLAG, lw=1.4, zorder=5)
    axes.autoscale_view()
    shares = axes.transLimits.transform(rings.get_offsets())[:_MOST_LABELS]
    named: list[Array] = []
    for (row, place), share in zip(places.items(), shares, strict=False):
        if any((abs(share - other) < _LABEL_ROOM).all() for other in named):
            continue
        named.append(share)
        axes.annotate(
            f"row {row}",
            place,
            xytext=(-10 if share[0] > 0.5 else 10, 0),
            textcoords="offset points",
            ha="right" if share[0] > 0.5 else "left",
            va="center",
            color=_FLAG,
            fontsize="small",
            bbox={"color": "white", "alpha": 0.8, "pad": 1, "lw": 0},
            zorder=6,
        )


def _cloud(axes: Axes, sketch: Sketch, axis: int) -> None:
    """The rows against x: dots, or cells that darken with their count."""
    fit = sketch.fit
    if sketch.dense:
        counts = np.ma.masked_equal(sketch.counts(axis), 0)
        norm = LogNorm(1, max(10, counts.max()))
        edges = _across(sketch, sketch.edges(X)), sketch.edges(axis)
        axes.use_sticky_edges = False
        axes.pcolormesh(*edges, counts, cmap=_DENSITY, norm=norm, rasterized=True, zorder=0.5)
    else:
        points = sketch.points
        _dots(axes, _across(sketch, points[X]), points[axis])
    flagged = {row: sketch.flagged[row] for row in sketch.labelled}
    _ring(axes, {row: (_across(sketch, at[X]), at[axis]) for row, at in flagged.items()})
    name = f"{fit.x_name} − {sketch.origin}" if sketch.origin else fit.x_name
    if _dated(sketch):
        locator = AutoDateLocator(minticks=3, maxticks=7)  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]
    elif fit.x_unit:
        name += f" ({fit.x_unit}s)"
    plain(axes.set_xlabel, name)


def draw_fit(axes: Axes, sketch: Sketch, level: float) -> None:
    fit = sketch.fit
    _cloud(axes, sketch, Y)
    grid = np.linspace(sketch.low[X], sketch.high[X], 100)
    exact = np.array([mpq(x) + sketch.origin for x in grid.tolist()], object)
    line, x = at_points(fit, Column("x", exact), level), _across(sketch, grid)
    axes.plot(x, line.value, color=_LINE, lw=1.8, zorder=3, label="least squares")
    if has_scatter(fit):
        share = level_name(level)
        band = f"{share} confidence"
        axes.fill_between(
            x, line.mean_low, line.mean_high, color=_LINE, alpha=0.2, lw=0, label=band
        )
        # With weights, the width of this band would depend on the new row's own.
        if not fit.weighted:
            for edge, label in (line.new_low, f"{share} prediction"), (line.new_high, None):
                axes.plot(x, edge, color=_LINE, lw=0.9, ls="--", zorder=3, label=label)
    plain(axes.set_ylabel, fit.y_name)


def draw_residuals(axes: Axes, sketch: Sketch, level: float) -> None:
    _cloud(axes, sketch, RESIDUAL)
    axes.axhline(0, color=_LINE, lw=1.2, zorder=1)
    axes.set_ylabel("weighted residual" if sketch.fit.weighted else "residual")


def draw_qq(axes: Axes, sketch: Sketch, level: float) -> None:
    normal, scores = sketch.quantiles()
    _dots(axes, normal, scores)
    axes.plot(normal[[0, -1]], normal[[0, -1]], color=_LINE, lw=1.2, zorder=3)
    flagged = {row: np.sinh(sketch.flagged[row][SCORE]) for row in sketch.labelled}
    _ring(axes, {row: (np.interp(z, scores, normal), z) for row, z in flagged.items()})
    axes.set_xlabel("normal quantile")
    axes.set_ylabel("standardized residual")


PANELS = {"fit": draw_fit, "residuals": draw_residuals, "qq": draw_qq}
