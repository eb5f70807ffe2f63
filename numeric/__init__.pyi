from .accumulators import Accumulator, GroupAccumulator
from .errors import DataError
from .fit_tables import FitTable
from .fitting import fit
from .groups import fit_many
from .result import Fit

__all__ = ["Accumulator", "DataError", "Fit", "FitTable", "GroupAccumulator", "fit", "fit_many"]
