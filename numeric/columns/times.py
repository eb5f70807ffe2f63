"""Dates and times as numbers: days or seconds, counted from 1970-01-01 UTC or from no time."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

import numpy as np
from gmpy2 import mpq

from numeric.columns.column import Array, Column, Kind
from numeric.errors import DataError
from numeric.rational import Rational

TIME_TYPES = date, time, timedelta, np.datetime64, np.timedelta64
SECONDS_IN = {"day": 86400, "second": 1}
_DAY = SECONDS_IN["day"]
_DAYS = {"W": 7, "D": 1}
_SECONDS = {"h": 3600, "m": 60, "s": 1} | {
    prefix + "s": mpq(1, 1000**power) for power, prefix in enumerate("munpfa", 1)
}


def read_times(values: Array, name: str) -> Column:
    """A datetime64 or timedelta64 array. NaT is missing."""
    tick, count = np.datetime_data(values.dtype)
    if tick not in _DAYS | _SECONDS:
        if values.dtype.kind == "m" and not np.isnat(values).all():
            fault = (
                "has no unit"
                if tick == "generic"
                else "is in months or years, which vary in length"
            )
            raise DataError(f"{name} {fault}: give days or seconds")
        return read_times(values.astype(f"{values.dtype.kind}8[D]"), name)
    unit, scale = ("day", _DAYS[tick]) if tick in _DAYS else ("second", _SECONDS[tick])
    absent = np.isnat(values)
    ticks = values.view(np.dtype(np.int64).newbyteorder(values.dtype.byteorder))
    kind = Kind.DURATIONS if values.dtype.kind == "m" else Kind.DATES
    return Column(name, ticks, scale * count, unit, absent if absent.any() else None, kind)


def read_time(value: Any, name: str) -> tuple[Rational, str, str]:
    """One value's number, its unit, and its kind in words. A column holds one kind."""
    if isinstance(value, np.datetime64 | np.timedelta64):
        column = read_times(np.array([value]), name)
        seconds = column.rationals()[0] * column.scale * SECONDS_IN[column.unit or ""]
        if isinstance(value, np.timedelta64):
            return seconds, "second", "a duration"
        if column.unit == "day":
            return seconds / _DAY, "day", "a date"
        return seconds, "second", "a date and time"
    if isinstance(value, timedelta):
        return _seconds(value), "second", "a duration"
    if isinstance(value, datetime):
        if value.utcoffset() is None:
            return _seconds(value - datetime(1970, 1, 1)), "second", "a date and time"
        since = value - datetime(1970, 1, 1, tzinfo=UTC)
        return _seconds(since), "second", "a date and time with a time zone"
    if isinstance(value, date):
        return mpq((value - date(1970, 1, 1)).days), "day", "a date"
    since = datetime.combine(date.min, value, None) - datetime.min
    return _seconds(since - (value.utcoffset() or timedelta())), "second", "a time of day"


def kind_of(value: Any) -> Kind:
    """Of a column that holds this value."""
    if isinstance(value, datetime) and value.utcoffset() is not None:
        return Kind.ZONED
    if isinstance(value, date | np.datetime64):
        return Kind.DATES
    return Kind.DURATIONS if isinstance(value, TIME_TYPES) else Kind.NUMBERS


def _seconds(span: timedelta) -> Rational:
    nanoseconds = 1000 * span.microseconds + getattr(span, "nanoseconds", 0)  # pandas has them
    return span.days * _DAY + span.seconds + mpq(nanoseconds, 10**9)
