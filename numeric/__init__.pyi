from .accumulators import Accumulator, GroupAccumulator
from .errors import DataError
from .fitting import fit
from .groups.many import fit_many
from .groups.table import FitTable
from .result import Fit

__all__ = ["Accumulator", "DataError", "Fit", "FitTable", "GroupAccumulator", "fit", "fit_many"]
