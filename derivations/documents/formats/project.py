"""The files that one document may read, and the limits on their size."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import webencodings

from derivations.documents.formats.tokens import Malformed
from derivations.errors import DocumentError

# A notebook's pictures count as bytes but not as characters.
MAX_BYTES = 50_000_000
MAX_CHARACTERS = 2_000_000
MAX_INCLUDE_DEPTH = 20
MAX_INCLUDES = 1000
_ROOT_MARKS = (".git", "_quarto.yml", "_bookdown.yml", "myst.yml", "_toc.yml")


def read_stream(stream: BinaryIO, name: str) -> str:
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise DocumentError(f"{name}: the file is larger than the limit of {MAX_BYTES:,} bytes")
    # A damaged letter is harmless in prose, and makes a formula unreadable rather than wrong.
    text: str = webencodings.decode(data, "utf-8", errors="replace")[0]
    if "\0" in text:
        raise DocumentError(f"{name}: this is a binary file, or UTF-16 with no byte order mark")
    return text


def read_file(path: str) -> str:
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, path)
    except OSError as error:
        raise DocumentError(f"{path}: {error.strerror}") from None


class Project:
    """The repository or book that holds a document or, failing that, its folder."""

    def __init__(self, path: str, folder: str | None = None) -> None:
        self._path = path
        own = Path(os.path.realpath(folder or os.path.dirname(path)))
        marked = (p for p in (own, *own.parents) if any(os.path.exists(p / m) for m in _ROOT_MARKS))
        self._root = next(marked, own)
        self._open = [os.path.realpath(path)]
        self._includes = 0
        self._characters = 0

    def admit(self, text: str) -> str:
        """Count text against the limit, and give it plain line ends."""
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise DocumentError(
                f"{self._path}: the document is longer than the limit of "
                f"{MAX_CHARACTERS:,} characters"
            )
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def find(self, names: Sequence[str], includer: str) -> str | None:
        """The first of the names that is a file, seen from the document or from the includer."""
        root = self._root if os.path.isabs(self._path) else os.path.relpath(self._root)
        for folder in (os.path.dirname(self._path), os.path.dirname(includer), root):
            for name in names:
                path = os.path.normpath(os.path.join(folder, name))
                if "\0" in path or not Path(os.path.realpath(path)).is_relative_to(self._root):
                    raise Malformed(f"{name} is outside the document's project, so it was not read")
                if os.path.isfile(path):
                    return path
        return None

    @contextmanager
    def include(self, names: Sequence[str], includer: str) -> Iterator[tuple[str, str]]:
        """Give the path and text of an included file."""
        path = self.find(names, includer)
        if path is None:
            raise Malformed(f"the included file {names[0]} was not found")
        if os.path.realpath(path) in self._open:
            raise Malformed(f"{path} includes itself: the inclusions form a cycle")
        self._includes += 1
        if len(self._open) > MAX_INCLUDE_DEPTH or self._includes > MAX_INCLUDES:
            raise Malformed(
                f"{path} passes the limit of {MAX_INCLUDES:,} inclusions, {MAX_INCLUDE_DEPTH} deep"
            )
        try:
            text = read_file(path)
        except DocumentError as error:
            raise Malformed(str(error)) from None
        self._open.append(os.path.realpath(path))
        try:
            yield path, self.admit(text)
        finally:
            self._open.pop()
