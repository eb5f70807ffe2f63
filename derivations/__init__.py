"""Check and prove the formulas of regression."""

import lazy_loader

# The names in __init__.pyi load on first use, so that `olsproof --help` does not wait for SymPy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
