"""Many fits, as one table."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, Self

import numpy as np
lazy import narwhals as nw

from numeric.columns import Array
from numeric.compiled.layout import COUNT, SETTLED, STATISTICS, VALUES
from numeric.errors import DataError
from numeric.keys import as_keys, plain_key
from numeric.result import Fit
lazy from numeric.plots.figures import plot_fits

NUMBERS = ("n", *STATISTICS)
_numbers_of = attrgetter(*NUMBERS)


def table_numbers(records: Array, chosen: Array, fit_at: Callable[[int], Fit]) -> Array:
    """NUMBERS for each chosen record. If it is not settled, they are those of the fit there."""
    numbers = np.empty((len(chosen), len(NUMBERS)))
    numbers[:, 0], numbers[:, 1:] = records[chosen, COUNT], records[chosen, VALUES:SETTLED]
    for place in np.flatnonzero(records[chosen, SETTLED] == 0).tolist():
        numbers[place] = _numbers_of(fit_at(place))
    return numbers


def reason_of(line: Fit) -> str | None:
    return "; ".join(dict.fromkeys(line.reasons.values())) or None


class FitTable(Mapping[Any, Fit]):
    """A mapping from each key to its `Fit`, and the same results as `columns`.

    `dropped` counts the rows that had no key. Each fit counts its own.
    """

    def __init__(
        self,
        labels: Mapping[str, Array],
        numbers: Array,
        fit_at: Callable[[int], Fit],
        dropped: int = 0,
    ) -> None:
        """`numbers` has a row of NUMBERS for each key, and `fit_at` gives the fit of such a row."""
        self._labels, self._numbers, self._fit_at, self.dropped = labels, numbers, fit_at, dropped

    @classmethod
    def of(cls, labels: Mapping[str, Array], fits: Sequence[Fit], dropped: int = 0) -> Self:
        numbers = np.array([*map(_numbers_of, fits)]).reshape(-1, len(NUMBERS))
        return cls(labels, numbers, fits.__getitem__, dropped)

    @cached_property
    def _places(self) -> dict[Any, int]:
        return {key: place for place, key in enumerate(as_keys(self._labels))}

    def __getitem__(self, key: Any) -> Fit:
        return self._fit_at(self._places[plain_key(key)])

    def __iter__(self) -> Iterator[Any]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._numbers)

    @cached_property
    def columns(self) -> Mapping[str, Array]:
        """Read-only arrays: the keys, `n`, each statistic, and `reason`, which is usually None."""
        sizes = abs(self._numbers)
        suspect = ~((sizes >= np.finfo(float).tiny) & (sizes < np.inf))
        # Through the origin, these two are 0 by definition.
        suspect[:, [NUMBERS.index("intercept"), NUMBERS.index("intercept_se")]] &= (
            len(self) > 0 and self._fit_at(0).has_intercept
        )
        reasons = np.full(len(self), None)
        for place in np.flatnonzero(suspect.any(axis=1)).tolist():
            reasons[place] = reason_of(self._fit_at(place))
        results = dict(zip(NUMBERS, self._numbers.T, strict=True), reason=reasons)
        results["n"] = results["n"].astype(np.int64)
        keys = {name + "_key" * (name in results): v.view() for name, v in self._labels.items()}
        for values in (columns := keys | results).values():
            values.flags.writeable = False
        return columns

    def to_frame(self, library: str = "pandas") -> Any:
        """`columns` as a data frame of "pandas", "polars" or "pyarrow"."""
        if library not in ("pandas", "polars", "pyarrow"):
            raise DataError(f'library must be "pandas", "polars" or "pyarrow", not {library!r}')
        columns = {
            k: v.tolist() if v.dtype == object else v.copy() for k, v in self.columns.items()
        }
        try:
            return nw.from_dict(columns, backend=library).to_native()  # type: ignore[arg-type]
        except (TypeError, ValueError) as error:
            raise DataError(f"{library} cannot hold these keys in one column: {error}") from None

    def plot(self, path: Any = None, *, kind: Any = "fit", level: float = 0.95) -> Any:
        """As `Fit.plot`, with one panel for each key."""
        return plot_fits(self, path, kind, level)

    def __repr__(self) -> str:
        shown = [f"  {key!r}: {self[key]!r}" for key, _ in zip(self, range(10), strict=False)]
        return "\n".join([f"FitTable of {len(self)} fits", *shown, *["  ..."] * (len(self) > 10)])
