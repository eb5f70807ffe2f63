"""Whatever holds one column of data, as a `Column`. Nothing is rounded on the way."""

import sys
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
lazy import narwhals as nw

from numeric.columns.column import Array, Column, Kind
from numeric.columns.sequences import not_one_column, read_objects, read_sequence
from numeric.columns.times import read_times
from numeric.errors import DataError

FRAME_LIBRARIES = {"pandas", "polars", "pyarrow", "narwhals"}


def library(value: object) -> str:
    """The package that defines a value's type."""
    return type(value).__module__.partition(".")[0]


def is_dask(*values: object) -> bool:
    return "dask" in sys.modules and "dask" in map(library, values)


def read_column(values: Any, name: str) -> Column:
    """A list, array or series of numbers, dates or times. A series keeps a name that it has.

    Raises `DataError` for text, complex numbers and anything that is not one column.

    >>> read_column([1, None, 3], "x").missing()
    array([False,  True, False])
    """
    if isinstance(values, np.ndarray):
        return _read_array(values, name)
    if isinstance(values, Column):
        return values
    if isinstance(values, list | tuple):
        return read_sequence(values, name)
    if isinstance(values, range) and max(abs(values.start), abs(values.stop)) < 2**53:
        return Column(name, values.start + values.step * np.arange(len(values)))
    if library(values) in FRAME_LIBRARIES:
        return _read_series(values, name)
    if hasattr(values, "__array__"):
        return _read_array(np.asanyarray(values), name)
    if isinstance(values, str):
        raise DataError(f"{name} is the text {values!r}: to use it as a column name, give data=")
    if is_ordered(values):
        return read_sequence(list(values), name)
    raise DataError(f"{name} must be a column of numbers, not {type(values).__name__}")


def is_ordered(values: Any) -> bool:
    """Whether going through this gives one value for each row, in the order of the rows."""
    unsuited = Mapping, set, frozenset, str, bytes, bytearray
    return isinstance(values, Iterable) and not isinstance(values, unsuited)


def name_of(values: Any, default: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name else default


def one_dimensional(values: Array, name: str) -> Array:
    if values.ndim == 2 and values.shape[1] == 1:
        values = (np.asarray(values) if isinstance(values, np.matrix) else values)[:, 0]
    if values.ndim != 1:
        raise not_one_column(name, values.shape)
    return values


def _read_array(values: Array, name: str) -> Column:
    values = one_dimensional(values, name)
    if type(values) is not np.ndarray:
        return _read_masked(np.asarray(values), np.ma.getmaskarray(values), name)
    kind = values.dtype.kind
    if kind in "iub" or (kind == "f" and values.itemsize <= 8):
        return Column(name, values.view(np.uint8) if kind == "b" else values)
    if kind in "mM":
        return read_times(values, name)
    if kind == "f":
        with np.errstate(over="ignore", under="ignore"):
            rounded = values.astype(np.float64)
        if np.array_equal(rounded, values, equal_nan=True):
            return Column(name, rounded)
    return read_sequence(values.tolist(), name)


def _read_masked(values: Array, absent: Array, name: str) -> Column:
    if not absent.any():
        return _read_array(values, name)
    if values.dtype.kind not in "iubmM" and values.dtype.char not in "efd":
        return read_objects(np.where(absent, None, values).tolist(), name)  # type: ignore[call-overload]
    column = _read_array(values, name)
    column.absent = absent if column.absent is None else absent | column.absent
    return column


def _read_series(values: Any, name: str) -> Column:
    name = name_of(values, name)
    if isinstance(getattr(values, "dtype", None), np.dtype):  # pandas over NumPy
        return _read_array(values.values, name)
    if library(values) == "polars" and str(getattr(values, "dtype", "")).startswith("Float"):
        return _read_array(values.to_numpy(), name)  # This is quicker than wrapping it.
    series = as_series(values, name)
    name = name_of(series, name)
    if getattr(series.dtype, "time_zone", None):
        utc = series.dt.convert_time_zone("UTC").dt.replace_time_zone(None)
        return replace(_read_array(utc.to_numpy(), name), kind=Kind.ZONED)
    array = series_array(series)
    return read_sequence(series.to_list(), name) if array is None else _read_array(array, name)


def series_array(series: Any) -> Array | None:
    """A Narwhals series as an array, masked if need be, if NumPy has its type."""
    kind, array = series.dtype, None
    if kind.is_integer() and kind not in (nw.Int128, nw.UInt128):
        if series.null_count():
            return np.ma.array(series.fill_null(0).to_numpy(), mask=series.is_null().to_numpy())
        array = series.to_numpy()
    elif kind.is_float() or kind in (nw.Date, nw.Duration, nw.Datetime):
        array = None if getattr(kind, "time_zone", None) else series.to_numpy()
    return None if array is None or array.dtype == object else np.asarray(array)


def as_series(values: Any, name: str) -> Any:
    """A Narwhals series, from a series, an index or a data frame with one column."""
    if library(values) == "pandas" and not hasattr(values, "iloc"):
        values = sys.modules["pandas"].Series(values)
    elif library(values) == "pyarrow" and hasattr(values, "buffers"):
        values = sys.modules["pyarrow"].chunked_array([values])
    shape: tuple[int, ...] = getattr(values, "shape", ())
    if shape[1:] not in ((), (1,)):
        raise not_one_column(name, shape)
    series = nw.from_native(values, allow_series=True, pass_through=True)
    if isinstance(series, nw.DataFrame):
        return series[:, 0]
    if not isinstance(series, nw.Series):
        raise DataError(f"{name} must be a column of numbers, not {type(values).__name__}")
    return series
