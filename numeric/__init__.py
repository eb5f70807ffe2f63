"""Fit lines with formulas generated from the proved theory.

>>> import numeric
>>> numeric.fit([0, 1, 2], [1, 3, 5]).slope
2.0
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numeric.accumulators import Accumulator, GroupAccumulator
    from numeric.errors import DataError
    from numeric.fit_tables import FitTable
    from numeric.fitting import fit
    from numeric.groups import fit_many
    from numeric.result import Fit

__all__ = ["Accumulator", "DataError", "Fit", "FitTable", "GroupAccumulator", "fit", "fit_many"]

# Each name loads on first use, so that `olsfit --help` does not wait for NumPy.
_HOMES = {
    "Accumulator": "accumulators",
    "DataError": "errors",
    "Fit": "result",
    "FitTable": "fit_tables",
    "GroupAccumulator": "accumulators",
    "fit": "fitting",
    "fit_many": "groups",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
