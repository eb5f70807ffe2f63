from .documents.claims import Claim
from .documents.files import check
from .errors import DocumentError, InputError
from .results import prove
from .theory.catalogue import theorems
from .verdicts import Verdict

__all__ = ["Claim", "DocumentError", "InputError", "Verdict", "check", "prove", "theorems"]
