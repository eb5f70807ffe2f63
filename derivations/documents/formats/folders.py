"""The documents in a folder."""

import os
from collections.abc import Iterator

from derivations.documents.formats import format_of, read_document
from derivations.documents.source import Document
from derivations.errors import DocumentError

# These hold other people's files, or copies of the author's.
_SKIPPED = {"node_modules", "site-packages", "renv", "_build", "_site", "_book", "_freeze"}


def read_folder(folder: str) -> list[Document | DocumentError]:
    """Each document under a folder, or why it cannot be read, in the order of their names.

    A file that another includes is read as part of that one, whose macros and notation it needs.
    """
    found: list[Document | DocumentError] = []
    errors: list[OSError] = []
    for path in _paths(folder, errors):
        try:
            found.append(read_document(path, folder=folder))
        except DocumentError as error:
            found.append(error)
    found += [DocumentError(f"{error.filename}: {error.strerror}") for error in errors]
    if not found:
        return [DocumentError(f"{folder}: the folder holds no Markdown, LaTeX or notebook files")]
    return _without_parts(found)


def _paths(folder: str, errors: list[OSError]) -> Iterator[str]:
    for parent, folders, files in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _SKIPPED)
        for name in sorted(files):
            path = os.path.normpath(os.path.join(parent, name))
            if name[0] != "." and format_of(name) and os.path.isfile(path):
                yield path


def _without_parts(found: list[Document | DocumentError]) -> list[Document | DocumentError]:
    files = {
        item.path: {block.place.path for block in item.blocks} - {item.path}
        for item in found
        if isinstance(item, Document)
    }
    parts: set[str] = set()
    # Largest first, and never on a part's word, so that one file of a cycle is kept.
    for path in sorted(files, key=lambda path: -len(files[path])):
        if path not in parts:
            parts |= files[path]
    return [item for item in found if not (isinstance(item, Document) and item.path in parts)]
