"""A text file as blocks of whole lines in UTF-8, whatever its encoding and line ends."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import Self, TextIO

import charset_normalizer

from numeric.tables.table import TableError

BLOCK_BYTES, FIRST_BLOCK_BYTES = 1 << 23, 1 << 16
_LONGEST_LINE = 1 << 22
# Pieces of this size are decoded within the processor's cache.
_PIECE = 1 << 16
_ENCODINGS = ["utf_16", "utf_8", "cp1252"]


def _excerpt(path: Path) -> bytes:
    """The first piece that is not plain ASCII, since only such a piece can show the encoding."""
    with path.open("rb") as file:
        pieces = iter(partial(file.read, _PIECE), b"")
        first = next(pieces, b"")
        piece = next(filterfalse(bytes.isascii, pieces), first) if first.isascii() else first
        # It must not end inside a character, in UTF-8 or in UTF-16.
        while len(piece) < 2 * _PIECE and not piece[-1:].isascii() and (more := file.read(2)):
            piece += more
    return piece


def _block(file: TextIO, size: int) -> bytes:
    pieces = [file.read(min(_PIECE, size - done)).encode() for done in range(0, size, _PIECE)]
    if len(rest := file.readline(_LONGEST_LINE)) == _LONGEST_LINE:
        raise TableError(f"a line is longer than {_LONGEST_LINE:,} characters")
    return b"".join([*pieces, rest.encode()])


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str

    @classmethod
    def at(cls, path: Path) -> Self:
        # Left to judge how more than one character looks, the library takes °C for Â°C.
        match = charset_normalizer.from_bytes(
            _excerpt(path), steps=1, chunk_size=1, threshold=math.inf, cp_isolation=_ENCODINGS
        ).best()
        if match is None or "\0" in str(match):
            raise TableError(
                "it is not Parquet, an Excel workbook, or text in UTF-8, UTF-16 or Windows-1252: "
                "unpack it if it is compressed, or save it as CSV in UTF-8"
            )
        return cls(path, match.encoding)

    def _open(self) -> TextIO:
        return self.path.open(encoding=self.encoding, errors="backslashreplace")

    def head(self, size: int) -> bytes:
        """The lines that begin within so many characters."""
        with self._open() as file:
            return _block(file, size)

    def blocks(self) -> Iterator[tuple[bytes, float]]:
        """Each block, and the share of the file that has been read. The first block is short."""
        size, total = FIRST_BLOCK_BYTES, self.path.stat().st_size
        with self._open() as file:
            while block := _block(file, size):
                yield block, file.buffer.tell() / total
                size = BLOCK_BYTES
