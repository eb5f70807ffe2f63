"""Classic data sets, each as a dict of columns that `fit` takes as `data`."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Table = dict[str, NDArray[np.float64]]


def path(name: str) -> Path:
    """The CSV file that holds a data set."""
    return Path(__file__).with_name(f"{name}.csv")


def _load(name: str) -> Table:
    table = np.genfromtxt(path(name), delimiter=",", names=True, dtype=None, encoding="utf-8")
    return {column: table[column].copy() for column in table.dtype.names or ()}


def anscombe(number: int | None = None) -> Table:
    """Anscombe's quartet (`set`, `x`, `y`), or `x` and `y` of the set numbered 1, 2, 3 or 4.

    From F. J. Anscombe (1973), as in R's `datasets`.

    >>> anscombe(4)["x"]
    array([ 8,  8,  8,  8,  8,  8,  8, 19,  8,  8,  8])
    """
    table = _load("anscombe")
    if number is None:
        return table
    if number not in (1, 2, 3, 4):
        raise ValueError(f"Anscombe's sets are numbered 1 to 4, not {number!r}")
    return {column: table[column][table["set"] == number] for column in ("x", "y")}


def galton() -> Table:
    """Heights in inches of 928 adults (`child`) and the mean height of their parents (`parent`).

    From F. Galton (1886), as in R's `HistData`.
    """
    return _load("galton")


def norris() -> Table:
    """36 readings (`x`, `y`) from a calibration of ozone monitors.

    From J. Norris, in NIST's Statistical Reference Datasets.
    """
    return _load("norris")
