"""Check and prove the formulas of regression."""

from importlib import import_module
from typing import TYPE_CHECKING

from derivations.errors import DocumentError, InputError
from derivations.verdicts import Verdict

if TYPE_CHECKING:
    from derivations.documents.claims import Claim
    from derivations.documents.files import check
    from derivations.results import prove
    from derivations.theory.catalogue import theorems

__all__ = ["Claim", "DocumentError", "InputError", "Verdict", "check", "prove", "theorems"]

# These load on first use, because `olsproof --help` must not wait for SymPy.
_MODULES = {
    "Claim": "derivations.documents.claims",
    "check": "derivations.documents.files",
    "prove": "derivations.results",
    "theorems": "derivations.theory.catalogue",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
