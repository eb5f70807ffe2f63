"""Fit lines with formulas generated from the proved theory.

>>> import numeric
>>> numeric.fit([0, 1, 2], [1, 3, 5]).slope
2.0
"""

import lazy_loader

# The names in __init__.pyi load on first use, so that `olsfit --help` does not wait for NumPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
