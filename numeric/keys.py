"""Group keys, as a small whole number for each row."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import count, pairwise
from typing import Any

import numpy as np
lazy import narwhals as nw

from numeric.columns import Array, Column
from numeric.columns.reading import (
    FRAME_LIBRARIES,
    as_series,
    is_ordered,
    library,
    name_of,
    one_dimensional,
    series_array,
)
from numeric.columns.sequences import is_missing
from numeric.compiled import is_started
from numeric.errors import DataError
from numeric.samples import (
    MISSING_FAULT,
    Missing,
    Sample,
    check_aligned,
    check_length,
    column_names,
    look_up,
)
from numeric.sums.exact import is_worth_compiling
lazy from numeric.compiled.grouped import number_keys, order_rows


@dataclass
class Keys:
    """Row k has the key labels[codes[k]], or none if its code is -1. A label may go unused.

    `labels` has an array for each of the key's columns, by name.
    """

    codes: Array
    labels: dict[str, Array]

    def __len__(self) -> int:
        return len(next(iter(self.labels.values())))

    @cached_property
    def order(self) -> tuple[Array, Array]:
        """The rows in order of their codes, and where those of each code end, from code -1."""
        ends = np.r_[self.keyless(), self.sizes].cumsum()
        if is_started():
            return order_rows(self.signed_codes(), ends), ends
        codes = self.codes.astype(np.min_scalar_type(len(self))) + 1  # Short codes sort by radix.
        return np.argsort(codes, kind="stable"), ends

    def among(self, kept: Array | None) -> Keys:
        """With no key for the rows that are not kept."""
        return self if kept is None else Keys(np.where(kept, self.signed_codes(), -1), self.labels)

    def signed_codes(self) -> Array:
        """Contiguous int32 or int64, without a copy if that can be."""
        if self.codes.dtype in (np.int32, np.uint32, np.int64, np.uint64):
            return np.ascontiguousarray(self.codes).view(f"i{self.codes.itemsize}")
        return self.codes.astype(np.int32)

    @cached_property
    def sizes(self) -> Array:
        codes = self.signed_codes()
        return np.bincount(codes[codes >= 0] if self.keyless() else codes, minlength=len(self))

    def keyless(self) -> int:
        return int(np.count_nonzero(self.codes < 0))

    def rows(self, code: int) -> Array:
        order, ends = self.order
        return order[ends[code] : ends[code + 1]]

    def split(self, sample: Sample) -> Iterator[tuple[int, Sample]]:
        """Each code that is used, with a copy of its rows."""
        order, ends = self.order
        ordered = sample[order]
        for code, (start, stop) in enumerate(pairwise(ends.tolist())):
            if start < stop:
                yield code, ordered[start:stop]


def plain_key(key: Any) -> Any:
    """NumPy's dates and times as Python's, so that equal ones are one key whatever their unit."""
    if isinstance(key, tuple):
        return tuple(map(plain_key, key))
    if not isinstance(key, np.datetime64 | np.timedelta64):
        return key
    if not isinstance(key.item(), int):
        return key.item()
    # Python's own stop at microseconds.
    coarse = key.astype(f"{key.dtype.kind}8[us]")
    return coarse.item() if coarse == key else key


def as_keys(labels: Mapping[str, Array]) -> list[Any]:
    """Plain values, or tuples of them if there are several columns."""
    columns = [
        list(map(plain_key, values)) if values.dtype.kind in "mM" else values.tolist()
        for values in labels.values()
    ]
    return list(zip(*columns, strict=True)) if len(columns) > 1 else columns[0]


def read_keys(by: Any, data: Any, x: Any, rows: Column, missing: Missing, first_row: int) -> Keys:
    """`by` is a column of keys or, with `data`, the name of one or a list of names."""
    several = data is not None and isinstance(by, list | tuple) and _are_names(by, data, rows)
    columns = []
    for part in by if several else [by]:
        values, name = look_up(part, data, "by")
        name = name_of(values, name)
        check_aligned((look_up(x, data, "x")[0], rows.name), (values, name))
        codes, labels = _numbered(values, name)
        check_length(rows, name, len(codes))
        if missing == "raise" and len(codes) and codes.dtype.kind == "i" and codes.min() < 0:
            raise DataError(f"{name}[{first_row + codes.argmin()}] " + MISSING_FAULT.format("", ""))
        columns.append(Keys(codes, {name: labels}))
    return reduce(_crossed, columns)


def _are_names(by: list[Any] | tuple[Any, ...], data: Any, rows: Column) -> bool:
    if not by or not all(isinstance(name, str | int) for name in by):
        return False
    if len(by) == len(rows):
        return len(set(by)) == len(by) and set(by) <= set(column_names(data))
    return isinstance(by[0], str) or by[0] in column_names(data)


def _crossed(first: Keys, second: Keys) -> Keys:
    absent = (first.codes < 0) | (second.codes < 0)
    pairs = np.ma.array(
        first.codes.astype(np.int64) * len(second) + second.signed_codes(), mask=absent
    )
    codes, distinct = _numbered(pairs, "by")
    places = zip((first, second), np.divmod(distinct, max(len(second), 1)), strict=True)
    labels = {name: values[at] for keys, at in places for name, values in keys.labels.items()}
    return Keys(codes, labels)


def _numbered(values: Any, name: str) -> tuple[Array, Array]:
    if library(values) in FRAME_LIBRARIES:
        return _numbered_series(as_series(values, name), name)
    if not is_ordered(values):
        raise DataError(f"by must be a column of keys, or a name with data=, not {values!r:.60}")
    if not isinstance(values, np.ndarray):
        return _numbered_objects(list(values), name)
    values = one_dimensional(values, name)
    absent, values = np.ma.getmask(values), np.asarray(values)
    if values.dtype.kind in "fmM":
        absent = absent | np.isnan(values)
    if not absent.any():
        return _numbered_array(values, name)
    codes = np.full(len(values), -1)
    codes[~absent], labels = _numbered_array(values[~absent], name)
    return codes, labels


def _numbered_series(series: Any, name: str) -> tuple[Array, Array]:
    native = series.to_native()
    if (values := series_array(series)) is not None:
        return _numbered(values, name)
    if library(native) == "pandas":
        codes, labels = native.factorize()
        return codes, _objects(list(labels))
    if library(native) == "polars" and series.dtype in (nw.String, nw.Categorical, nw.Enum):
        if series.dtype == nw.String:
            native = native.cast(sys.modules["polars"].Categorical)
        codes, numbers = _numbered(native.to_physical(), name)
        examples = np.zeros(len(numbers) + 1, np.intp)  # A row of each key. The last is for nulls.
        examples[codes] = np.arange(len(codes))
        return codes, _objects(native.gather(examples[:-1]).to_list())
    return _numbered_objects(series.to_list(), name)


def _numbered_array(values: Array, name: str) -> tuple[Array, Array]:
    kind = values.dtype.kind
    if kind not in "iubfmM":
        return _numbered_objects(values.tolist(), name)
    if kind in "iu" and len(values):
        # Small keys are their own codes. As an unsigned number, a negative one is large.
        codes = values.view(values.dtype.str.replace("i", "u"))
        if (most := int(codes.max())) < min(len(values) // 16, np.iinfo(values.dtype).max):
            return codes, np.arange(most + 1, dtype=values.dtype)
    if not is_worth_compiling(len(values)) or values.itemsize > 8:
        labels, codes = np.unique(values, return_inverse=True)
        return codes, labels
    wide = np.dtype(f"{kind.replace('b', 'i')}8") if kind in "iubf" else values.dtype
    # Adding 0.0 turns -0.0 into 0.0.
    bits = np.ascontiguousarray(values + 0.0 if kind == "f" else values, wide).view(np.int64)
    codes, distinct = number_keys(bits)
    return codes, distinct.view(wide).astype(values.dtype)


def _numbered_objects(values: list[Any], name: str) -> tuple[Array, Array]:
    numbers: defaultdict[Any, int] = defaultdict(count().__next__)
    try:
        codes = np.fromiter(map(numbers.__getitem__, values), np.int32, len(values))
    except TypeError as error:
        raise DataError(f"{name} holds a value that cannot be a key: {error}") from None
    present = np.array([not is_missing(key) for key in numbers], bool)
    if not present.all():
        codes = np.where(present, present.cumsum() - 1, -1)[codes]
    return codes, _objects(list(numbers))[present]


def _objects(values: list[Any]) -> Array:
    return np.fromiter(values, object, len(values))


def sorting(labels: Mapping[str, Array]) -> Array:
    """The order that sorts the keys. Keys that cannot be compared stay as they are."""
    columns = list(labels.values())
    try:
        if len(columns) == 1:
            return np.argsort(columns[0], kind="stable")
        ranks = [np.unique(values, return_inverse=True)[1] for values in columns]
    except TypeError:
        return np.arange(len(columns[0]))
    return np.lexsort(ranks[::-1])
