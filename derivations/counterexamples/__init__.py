"""Exact evaluation on small data: the only code that can say "refuted".

It shares no logic with the kernel, so each is a test of the other.
"""

from derivations.counterexamples.limits import NoValue
from derivations.counterexamples.search import find_counterexample, probe
from derivations.counterexamples.witness import Distribution, Witness

__all__ = ["Distribution", "NoValue", "Witness", "find_counterexample", "probe"]
