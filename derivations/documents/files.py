"""Checking a file or a folder from Python."""

import os
from collections.abc import Sequence

from derivations.documents.checking import check_document
from derivations.documents.claims import Claim
from derivations.documents.formats.folders import read_path
from derivations.errors import DocumentError


def check(
    path: str | os.PathLike[str], *, assume: Sequence[str] = (), define: Sequence[str] = ()
) -> list[Claim]:
    """The claims of a document, or of each document in a folder, in reading order.

    `assume` and `define` hold LaTeX relations. A file that cannot be read raises `DocumentError`.

    >>> [claim.line for claim in check("docs/example.md") if claim.verdict == "refuted"]
    [51]
    """
    assume, define = ([given] if isinstance(given, str) else given for given in (assume, define))
    claims = []
    for document in read_path(os.fspath(path)):
        if isinstance(document, DocumentError):
            raise document
        claims += check_document(document, assume=assume, define=define)
    return claims
