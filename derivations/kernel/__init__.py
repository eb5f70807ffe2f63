"""The only code that can say "proved"."""

from derivations.kernel.algebra import Unproved
from derivations.kernel.expressing import express
from derivations.kernel.proving import Proved, prove

__all__ = ["Proved", "Unproved", "express", "prove"]
