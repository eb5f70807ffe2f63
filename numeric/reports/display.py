"""Numbers, dates and other people's text, as they are shown."""

import math
from typing import Any

import numpy as np

from numeric.columns import Kind
from numeric.columns.times import SECONDS_IN
from numeric.result.estimates import Estimates
from numeric.result.inference import SMALLEST_P

# The calendar runs from the year 1 to 9999. This leaves room for the margins of a plot.
_CALENDAR = -5e10, 2e11


def printable(text: object) -> str:
    r"""Text on one line, with the characters that a terminal would obey spelled out.

    >>> print(printable("größe\x1b[2J"))
    größe\x1b[2J
    """
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in str(text))


def number(value: float, digits: int = 6) -> str:
    return "undefined" if math.isnan(value) else f"{value + 0.0:.{digits}g}"


def p_value(p: float) -> str:
    """A p-value that underflows is shown as a bound, never as 0."""
    return "< 1e-307" if p == SMALLEST_P else number(p, 3)


def percent(share: float) -> str:
    """A share that is not rounded to all or nothing.

    >>> percent(0.4251), percent(0.9999), percent(0.00042)
    ('43%', 'over 99%', '0.042%')
    """
    return "over 99%" if share > 0.99 else f"{100 * share:.2g}%"


def level_name(level: float) -> str:
    return f"{100 * level:.10g}%"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + "s" * (count != 1)


def is_dated(fit: Estimates) -> bool:
    return fit.x_kind in (Kind.DATES, Kind.ZONED)


def is_calendar(counts: list[float], fit: Estimates) -> bool:
    """Whether these values of a fit's x can be shown as dates."""
    first, last = _CALENDAR
    return is_dated(fit) and all(first < x * SECONDS_IN[fit.x_unit or ""] < last for x in counts)


def as_dates(counts: Any, unit: str | None) -> Any:
    microseconds = np.rint(np.asarray(counts) * (SECONDS_IN[unit or ""] * 1e6))
    return microseconds.astype(np.int64).astype("datetime64[us]")


def data_value(value: float) -> str:
    """A value of the data, with the digits that tell it from its neighbours."""
    return number(value, 13)


def x_value(value: float, fit: Estimates) -> str:
    if not is_calendar([value], fit):
        return data_value(value)
    return str(np.datetime_as_string(as_dates(value, fit.x_unit), unit="auto")).replace("T", " ")
