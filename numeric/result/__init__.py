"""The result of a fit, and what it computes on demand."""

from numeric.result.fit import Fit

__all__ = ["Fit"]
