"""Rows that sum up other rows, and must not be fitted with them: known by label or by value."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

import numpy as np
import polars as pl

from numeric.columns import Array
from numeric.tables.table import ROW, SAMPLE_ROWS, TableError, quoted

_LABEL = r"(?i)^\s*((grand |sub-?)?totals?|sum|mean|average)[\s:]*$"
_ADVICE = "delete it if it sums up the others, or give --keep-totals if it is data"
# A total may be followed by a mean, a count and the like.
_LAST_ROWS = 6
_FLOAT_ERROR = 1e-9
# In a doubling series each row is about the sum of those above it, and twice the largest of them.
_PAST_DOUBLING = 2.1
# Over so many rows, one column's sum is unlikely to turn up by chance or by design.
_MANY_ROWS = 8


def refuse_labelled(others: pl.DataFrame, fitted: pl.Series, sample: pl.DataFrame) -> None:
    """Look for a label such as Total in the columns that are not fitted, of the rows that are.

    A label that recurs in the table's `sample` is a category, unless it says subtotal.
    """
    for column in others.select(pl.col(pl.String)):
        if not (labelled := column.str.contains(_LABEL)).any():
            continue
        first = sample[column.name]
        categories = first.filter(first.is_duplicated() & ~first.str.contains("(?i)sub"))
        found = others.filter(labelled, ~column.is_in(categories.unique().to_list()))
        found = found.filter(pl.col(ROW).is_in(fitted.implode()))
        if found.height:
            label = quoted(found[column.name][0])
            raise TableError(f"row {found[ROW][0]} is labelled {label}: {_ADVICE}")


def _last_place(*values: float) -> float:
    """The last decimal place that is used: 10 for 20 and 150, and 0.1 for 2 and 1.5."""
    shown = (Decimal(f"{value:.15g}").normalize() for value in values if value)
    return 10.0 ** min((int(value.as_tuple().exponent) for value in shown), default=0)


@dataclass(frozen=True)
class _Match:
    """A cell that is the sum or the mean of other cells, as far as their digits show.

    It `stands_out` if it is more than a doubling series would reach, or is a mean with more
    decimals than the others have. It is `sharp` if it agrees to too many digits for chance.
    A level that a design might choose is neither: a repeat, the centre or the next doubling.
    """

    name: str
    count: int
    stands_out: bool
    sharp: bool

    @property
    def is_total(self) -> bool:
        return self.name == "sum" and self.stands_out


def _match(value: float, total: float, count: int, nearby: Array) -> _Match | None:
    """`total` and `count` are those of the other cells, and `nearby` are some of them."""
    nearby = nearby[~np.isnan(nearby)]
    if len(nearby) < 2 or not (value and math.isfinite(value - total)):
        return None
    place, largest = _last_place(*nearby[-100:]), float(abs(nearby).max())
    unit = min(place, 1)
    gap, stands_out = abs(value - total), abs(value) > _PAST_DOUBLING * largest
    levels = np.r_[nearby, (nearby.min() + nearby.max()) / 2, 2 * largest, -2 * largest]
    telling = not np.isclose(levels, value, _FLOAT_ERROR / 1000, 0).any()
    # A spreadsheet adds up the values that it holds, and saves them rounded.
    rounding = min(unit * math.sqrt(count), abs(value) / 100) * stands_out
    if gap <= rounding + _FLOAT_ERROR * abs(value):
        sharp = max(10**4 * gap, 100 * place, 100 * _last_place(value)) <= max(largest, abs(value))
        return _Match("sum", count, stands_out, sharp and telling)
    own, spread = min(unit, _last_place(value)), np.ptp(nearby)
    if abs(value - total / count) <= own / 2 + _FLOAT_ERROR * spread < spread / 100:
        return _Match("mean", count, own < unit and telling, 10**4 * own <= spread and telling)
    return None


def _are_proportional(values: Array) -> bool:
    """Whether y is so nearly a multiple of x that a row which totals x must total y too."""
    x, y = values[~np.isnan(values).any(axis=1)].T
    scatter = abs(y - x * (x @ y) / (x @ x)).max(initial=0)
    return bool(scatter <= min(abs(y).max(initial=0) / 50, 10 * min(_last_place(*y[-100:]), 1)))


def _is_beyond_chance(matches: list[_Match | None], others: Array) -> bool:
    """Small whole numbers often add up by chance, as in 1, 2, 3. Fewer rows need more to show."""
    found = [match for match in matches if match]
    count = min((match.count for match in found), default=0)
    totals = [match for match in found if match.is_total]
    if len(found) < len(matches):
        return count >= _MANY_ROWS and any(match.sharp for match in totals)
    if all(match.sharp for match in found):
        return count >= 3
    if totals:
        return count >= _MANY_ROWS or not _are_proportional(others)
    return count >= 5 and any(match.stands_out for match in found)


def _subtotals(values: Array) -> Iterator[tuple[int, bool]]:
    """Each row that is the sum of those since the last such row, and whether it stands out."""
    start = 0
    while len(block := values[start:]) > 2:
        sums = np.nancumsum(block, axis=0)[1:-1]
        hits = ((abs(block[2:] - sums) < _FLOAT_ERROR * abs(sums)).all(axis=1)).nonzero()[0] + 2
        if not len(hits):
            return
        above, row = np.nan_to_num(block[: hits[0]]), block[hits[0]]
        yield start + hits[0], bool((abs(row) > _PAST_DOUBLING * abs(above).max(axis=0)).any())
        start += hits[0] + 1


def _values(frame: pl.DataFrame) -> Array:
    """x and y as floats. Dates, which nobody adds up, are NaN as empty cells are."""
    values = np.full((frame.height, 2), np.nan)
    for place, column in enumerate(frame.select("x", "y")):
        if column.dtype.is_numeric():
            values[:, place] = column.to_numpy()
    return values


def _may_mislead(frame: pl.DataFrame) -> Array:
    """Which rows are fitted together with others."""
    fitted = pl.all_horizontal(pl.all().is_not_null())
    if "weights" in frame:
        fitted &= pl.col("weights") != 0
    if "by" in frame:
        fitted &= pl.col("by").is_duplicated()
    return frame.select(fitted).to_series().to_numpy()


def _joined(*frames: pl.DataFrame) -> pl.DataFrame:
    return pl.concat(frames, how="diagonal_relaxed", rechunk=True)


class Totals:
    """Feed it every row, with those that will be dropped, since a total counts them too."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names = [quoted(names[role]) for role in "xy"]
        self._head = self._tail = pl.DataFrame()
        self._sums, self._counts = np.zeros(2), np.zeros(2, int)

    def add(self, frame: pl.DataFrame) -> None:
        if frame["y"].has_nulls():
            frame = frame.filter(frame["x"].is_not_null() | frame["y"].is_not_null())
        for place, column in enumerate(frame.select("x", "y")):
            if column.dtype.is_numeric():
                self._sums[place] += column.cast(pl.Float64).sum()
                self._counts[place] += column.count()
        if self._head.height < SAMPLE_ROWS:
            self._head = _joined(self._head, frame.head(SAMPLE_ROWS))
        self._tail = _joined(self._tail, frame.tail(SAMPLE_ROWS)).tail(SAMPLE_ROWS)

    def check(self) -> list[str]:
        """Raises `TableError` for a total. Gives a note on a row that may be one, or not."""
        with np.errstate(all="ignore"):
            return self._check_top() + self._check_bottom()

    def _check_top(self) -> list[str]:
        values, misleads, rows = _values(self._head), _may_mislead(self._head), self._head[ROW]
        found = [(at, stands_out) for at, stands_out in _subtotals(values) if misleads[at]]
        if len(found) > 1 and 2 * sum(stands_out for _, stands_out in found) >= len(found):
            first, second = (rows[int(at)] for at, _ in found[:2])
            raise TableError(
                f"row {first} is the sum of the rows above it, and row {second} of the next ones: "
                "delete them if they are subtotals, or give --keep-totals if they are data"
            )
        if misleads[0]:
            sums, counts = self._sums - np.nan_to_num(values[0]), self._counts - 1
            matches = [*map(_match, values[0], sums, counts, values[1:].T, strict=True)]
            return self._judge(rows[0], "below", matches, values[1:])
        return []

    def _check_bottom(self) -> list[str]:
        values, misleads = _values(self._tail), _may_mislead(self._tail)
        first, notes = max(0, len(values) - _LAST_ROWS), []
        above = values[:first]
        sums = self._sums - np.nansum(values[first:], axis=0)
        counts = self._counts - (~np.isnan(values[first:])).sum(axis=0)
        for at, row in enumerate(values[first:], first):
            matches = [*map(_match, row, sums, counts, above.T, strict=True)]
            notes = (
                self._judge(self._tail[ROW][at], "above", matches, above) if misleads[at] else []
            )
            # A total that follows a mean does not count it.
            if not all(match and match.name == "mean" for match in matches):
                above = np.vstack([above, row])
                sums, counts = sums + np.nan_to_num(row), counts + ~np.isnan(row)
        return notes

    def _judge(self, row: int, side: str, matches: list[_Match | None], others: Array) -> list[str]:
        pairs = zip(matches, self._names, strict=True)
        what = " and ".join(f"the {match.name} of {name}" for match, name in pairs if match)
        if _is_beyond_chance(matches, others):
            raise TableError(f"row {row} holds {what} over the rows {side} it: {_ADVICE}")
        note = f"Row {row} was fitted, though it holds {what} over the rows {side} it."
        lone = any(match and match.is_total and match.count >= _MANY_ROWS for match in matches)
        return [note] if all(matches) or lone else []
