"""Check and prove the formulas of regression."""

# Each name loads on first use, so that `olsproof --help` does not wait for SymPy.
lazy from derivations.documents.claims import Claim
lazy from derivations.documents.files import check
lazy from derivations.errors import DocumentError, InputError
lazy from derivations.results import prove
lazy from derivations.theory.catalogue import theorems
lazy from derivations.verdicts import Verdict

__all__ = ["Claim", "DocumentError", "InputError", "Verdict", "check", "prove", "theorems"]
