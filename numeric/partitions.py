"""Dask arrays and data frames: an accumulator for each partition, merged as a tree."""

from copy import deepcopy
from itertools import accumulate as running_totals
from typing import Any

import numpy as np
lazy import dask
lazy import dask.array as da

from numeric.accumulators import Accumulator, GroupAccumulator
from numeric.columns.reading import is_dask
from numeric.errors import DataError
from numeric.samples import look_up

_FAN_IN = 16


def accumulate[AnyAccumulator: (Accumulator, GroupAccumulator)](
    empty: AnyAccumulator, data: Any, **columns: Any
) -> AnyAccumulator:
    """Add every partition of the columns, given as for `empty.add`, on Dask's current scheduler."""
    columns = {role: values for role, values in columns.items() if values is not None}
    if is_dask(data) and not is_dask(*columns.values()):
        chunks = [dict(columns, data=part) for part in _selection(data, columns).to_delayed()]
        starts: list[int | None] = [None] * len(chunks)
    else:
        found = {role: look_up(values, data, role)[0] for role, values in columns.items()}
        chunks, starts = _side_by_side(found)
    tasks = [
        dask.delayed(_add)(empty, chunk, start, place)
        for place, (chunk, start) in enumerate(zip(chunks, starts, strict=True))
    ]
    while len(tasks) > 1:
        tasks = [
            dask.delayed(_merged)(*tasks[k : k + _FAN_IN]) for k in range(0, len(tasks), _FAN_IN)
        ]
    result: AnyAccumulator = tasks[0].compute()
    return result


def _selection(data: Any, columns: dict[str, Any]) -> Any:
    """Only the named columns, so that Dask reads no others."""
    names = []
    for role, given in columns.items():
        for name in given if role == "by" and isinstance(given, list | tuple) else [given]:
            if not isinstance(name, str | int):
                raise DataError(f"with a Dask frame as data, {role} must name one of its columns")
            look_up(name, data, role)
            names.append(name)
    return data[list(dict.fromkeys(names))]


def _side_by_side(columns: dict[str, Any]) -> tuple[list[dict[str, Any]], list[int | None]]:
    """Matching partitions of the columns, and the first row of each where that is known."""
    if all(is_dask(values) and hasattr(values, "divisions") for values in columns.values()):
        if len({values.npartitions for values in columns.values()}) > 1:
            raise DataError("the Dask series are partitioned differently: put them in one frame")
        parts = [values.to_delayed() for values in columns.values()]
        starts: list[int | None] = [None] * len(parts[0])
    else:
        x, *others = [_as_array(values, role) for role, values in columns.items()]
        for role, values in zip(list(columns)[1:], others, strict=True):
            if len(values) != len(x):
                raise DataError(f"x has {len(x)} values but {role} has {len(values)}")
        lead = next(a for a, v in zip([x, *others], columns.values(), strict=True) if is_dask(v))
        parts = [
            a.rechunk((lead.chunks[0], *a.shape[1:])).to_delayed().ravel() for a in (x, *others)
        ]
        starts = [0, *running_totals(lead.chunks[0][:-1])]
    return [dict(zip(columns, part, strict=True)) for part in zip(*parts, strict=True)], starts


def _as_array(values: Any, role: str) -> Any:
    if isinstance(values, np.ndarray):
        values = da.from_array(values, chunks=-1, name=False, asarray=False)
    if not isinstance(values, da.Array):
        kind = type(values).__name__
        raise DataError(f"{role} is a {kind}: give all Dask series, or all Dask or NumPy arrays")
    if np.isnan(values.shape).any():
        values = values.copy().compute_chunk_sizes()
    if values.ndim == 0 or values.shape[1:] not in ((), (1,)):
        raise DataError(f"{role} must be one column, but its shape is {values.shape}")
    return values


def _add[AnyAccumulator: (Accumulator, GroupAccumulator)](
    empty: AnyAccumulator, chunk: dict[str, Any], start: int | None, place: int
) -> AnyAccumulator:
    try:
        return deepcopy(empty).add(**chunk, first_row=start or 0)
    except DataError as error:
        if start is not None:
            raise
        raise DataError(f"in partition {place}, {error}") from None


def _merged[AnyAccumulator: (Accumulator, GroupAccumulator)](
    first: AnyAccumulator, *others: AnyAccumulator
) -> AnyAccumulator:
    total = deepcopy(first)  # A task must leave its inputs as they are.
    for other in others:
        total.merge(other)
    return total
