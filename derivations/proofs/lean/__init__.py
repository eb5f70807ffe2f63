"""Claims as Lean 4 theorems with proofs, so that nobody has to trust our kernel."""

from derivations.proofs.lean.files import export
from derivations.proofs.lean.limits import NotExportable

__all__ = ["NotExportable", "export"]
