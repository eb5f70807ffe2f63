"""A list of Python objects as a `Column`. Lists of one common type are converted in bulk."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from decimal import Context, Decimal, DecimalException, InvalidOperation, Rounded, localcontext
from fractions import Fraction
from itertools import repeat
from numbers import Rational as AnyRational
from operator import floordiv, is_, sub
from types import NoneType
from typing import Any

import numpy as np
from gmpy2 import mpq

from numeric.columns.column import Column, Kind
from numeric.columns.times import TIME_TYPES, kind_of, read_time, read_times
from numeric.compiled import is_started
from numeric.errors import DataError
from numeric.rational import Rational
lazy from numeric.compiled.lists import as_array

# A Decimal such as 1e999999999 is short to write and takes gigabytes as a fraction.
MAX_DECIMAL_EXPONENT = 10_000
_EXACTLY = Context(prec=100, traps=[Rounded, InvalidOperation])
_FLOATS, _INTEGERS = {float, np.float64, np.float32}, {int, bool, np.int64}


def read_sequence(values: Sequence[Any], name: str) -> Column:
    if is_started() and (array := as_array(values)) is not None:
        return Column(name, array)
    kinds = set(map(type, values))
    with suppress(OverflowError):
        if kinds <= _INTEGERS:
            return Column(name, np.fromiter(values, np.int64, len(values)))
        if kinds <= {*_FLOATS, *_INTEGERS, NoneType}:
            floats = np.fromiter(values, np.float64, len(values))
            if kinds.isdisjoint(_INTEGERS) or not (abs(floats) >= 2**53).any():
                return Column(name, floats)
    if kinds <= {list, tuple, np.ndarray}:
        rows = [row.ravel() if isinstance(row, np.ndarray) else row for row in values]
        if (width := next((len(row) for row in rows if len(row) != 1), 1)) != 1:
            raise not_one_column(name, (len(values), width))
        return read_sequence([row[0] for row in rows], name)
    column = _read_in_bulk(values, kinds, name)
    return read_objects(values, name) if column is None else column


def not_one_column(name: str, shape: tuple[int, ...]) -> DataError:
    several = name == "y" and len(shape) == 2
    advice = "; fit_many without by= fits each column of y" if several else ""
    return DataError(f"{name} must be one column, but its shape is {shape}{advice}")


def _read_in_bulk(values: Sequence[Any], kinds: set[type], name: str) -> Column | None:
    """Exact numbers, or dates. It gives None for anything that needs a look at each value."""
    absent = None
    if NoneType in kinds:
        absent = np.fromiter(map(is_, values, repeat(None)), bool, len(values))
        stand_in, kinds = values[int(absent.argmin())], kinds - {NoneType}
        values = [stand_in if value is None else value for value in values]
    if kinds <= {int, Fraction}:
        column: Column | None = Column(name, np.fromiter(map(mpq, values), object, len(values)))
    elif kinds <= {int, Decimal}:
        column = _read_decimals(values, name)
    else:
        column = _read_dates(values, name) if kinds in ({date}, {datetime}) else None
    if column is not None:
        column.absent = absent
    return column


def _read_decimals(values: Sequence[Any], name: str) -> Column | None:
    """As whole numbers of their smallest decimal place, which is also that of their exact sum."""

    def whole() -> Iterator[int]:
        return map(int, map(Decimal(10**places).__mul__, values))

    with localcontext(_EXACTLY), suppress(DecimalException):
        total = sum(values, Decimal(0))
        if not total.is_finite() or (places := -int(total.as_tuple().exponent)) > _EXACTLY.prec:
            return None
        try:
            numbers = np.fromiter(whole(), np.int64, len(values))
        except OverflowError:
            numbers = np.fromiter(map(mpq, whole()), object, len(values))
        return Column(name, numbers, mpq(1, 10**places))
    return None


def _read_dates(values: Sequence[Any], name: str) -> Column | None:
    kind = kind_of(values[0])
    if type(values[0]) is date:
        epoch, tick, unit = date(1970, 1, 1), timedelta(days=1), "M8[D]"
    else:
        epoch = datetime(1970, 1, 1, tzinfo=UTC if kind is Kind.ZONED else None)
        tick, unit = timedelta.resolution, "M8[us]"
    ticks = map(floordiv, map(sub, values, repeat(epoch)), repeat(tick))
    try:
        column = read_times(np.fromiter(ticks, np.int64, len(values)).view(unit), name)
    except TypeError:  # Only some have a time zone.
        return None
    column.kind = kind
    return column


def is_missing(value: Any) -> bool:
    """None, NaN, NaT, or a library's own marker."""
    if value is None or value is np.ma.masked or type(value).__name__ == "NAType":
        return True
    return value.is_nan() if isinstance(value, Decimal) else bool(value != value)


def read_objects(values: Sequence[Any], name: str) -> Column:
    numbers, absent = np.full(len(values), mpq(0), object), np.zeros(len(values), bool)
    unit, first = None, None
    for row, value in enumerate(values):
        if not isinstance(value, np.ndarray) or value is np.ma.masked:
            absent[row] = is_missing(value)
        if absent[row]:
            continue
        if isinstance(value, TIME_TYPES):
            numbers[row], unit, kind = read_time(value, name)
        else:
            numbers[row], kind = _read_number(value, name, row), "a number"
        first = first or (row, kind)
        if kind != first[1]:
            raise DataError(f"{name}[{row}] is {kind}, but {name}[{first[0]}] is {first[1]}")
    held = kind_of(values[first[0]]) if first else Kind.NUMBERS
    return Column(name, numbers, 1, unit, absent if absent.any() else None, held)


def _read_number(value: Any, name: str, row: int) -> Rational:
    if isinstance(value, Decimal) and value and abs(value.adjusted()) > MAX_DECIMAL_EXPONENT:
        limit = f"the limit for an exponent is {MAX_DECIMAL_EXPONENT}"
        raise DataError(f"{name}[{row}] is {value:.3e}, and {limit}")
    if isinstance(value, AnyRational):
        return mpq(int(value.numerator), int(value.denominator))
    if isinstance(value, np.bool_):
        return mpq(int(value))
    if not hasattr(value, "as_integer_ratio"):
        what = f"the text {value!r:.60}" if isinstance(value, str | bytes) else f"{value!r:.60}"
        raise DataError(f"{name}[{row}] is {what}, which is not a real number")
    if value in (math.inf, -math.inf):
        raise DataError(f"{name}[{row}] is {value}: a fit needs finite values")
    return mpq(*value.as_integer_ratio())
