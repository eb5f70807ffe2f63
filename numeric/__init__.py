"""Fit lines with formulas generated from the proved theory.

>>> import numeric
>>> numeric.fit([0, 1, 2], [1, 3, 5]).slope
2.0
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numeric.accumulators import Accumulator
    from numeric.errors import DataError
    from numeric.fitting import fit
    from numeric.result import Fit

__all__ = ["Accumulator", "DataError", "Fit", "fit"]

# Each name loads on first use, so that `olsfit --help` does not wait for NumPy.
_HOMES = {
    "Accumulator": "accumulators",
    "DataError": "errors",
    "Fit": "result",
    "fit": "fitting",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value


def __dir__() -> list[str]:
    return __all__
