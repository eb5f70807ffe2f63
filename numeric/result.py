"""The result of a fit."""

from numeric.estimates import Estimates


class Fit(Estimates):
    """A fitted line. Everything beyond its estimates is computed on demand."""
