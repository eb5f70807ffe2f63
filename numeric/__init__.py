"""Fit lines with formulas generated from the proved theory.

>>> import numeric
>>> numeric.fit([0, 1, 2], [1, 3, 5]).slope
2.0
"""

# Each name loads on first use, so that `olsfit --help` does not wait for NumPy.
lazy from numeric.accumulators import Accumulator, GroupAccumulator
lazy from numeric.errors import DataError
lazy from numeric.fit_tables import FitTable
lazy from numeric.fitting import fit
lazy from numeric.groups import fit_many
lazy from numeric.result import Fit

__all__ = ["Accumulator", "DataError", "Fit", "FitTable", "GroupAccumulator", "fit", "fit_many"]
