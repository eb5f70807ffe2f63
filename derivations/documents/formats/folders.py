"""The documents in a folder."""

import os
from collections.abc import Iterator

from derivations.documents.formats import format_of, read_document
from derivations.documents.source import Document
from derivations.errors import DocumentError

# These hold other people's files, or copies of the author's.
_SKIPPED = {"node_modules", "site-packages", "renv", "_build", "_site", "_book", "_freeze"}


def read_path(path: str) -> list[Document | DocumentError]:
    """A file's document or each one under a folder, by name. A bad file gives its error."""
    return _read_folder(path) if os.path.isdir(path) else [_attempt(path, None)]


def _attempt(path: str, folder: str | None) -> Document | DocumentError:
    try:
        return read_document(path, folder=folder)
    except DocumentError as error:
        return error


def _read_folder(folder: str) -> list[Document | DocumentError]:
    errors: list[OSError] = []
    found = [_attempt(path, folder) for path in _paths(folder, errors)]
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
    """Leave out a file that another includes: alone, it lacks that one's macros and notation."""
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
