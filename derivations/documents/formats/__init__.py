"""From a file to its located maths and prose."""

import os
import re

from derivations.documents.formats.project import Project, read_file
from derivations.documents.formats.reading import Reading
from derivations.documents.source import Document, Place
lazy from derivations.documents.formats.markdown import read_markdown
lazy from derivations.documents.formats.notebook import read_notebook
lazy from derivations.documents.formats.tex import read_tex

FORMATS = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".myst", ".qmd", ".rmd"), "markdown"),
    **dict.fromkeys((".tex", ".ltx", ".latex", ".rnw"), "tex"),
    ".ipynb": "notebook",
}
_LOOKS_LIKE_TEX = re.compile(
    r"^[ \t]*+\\(?:documentclass|chapter|(?:sub)*section|item|input|begin\{(?:document|frame))\b",
    re.MULTILINE,
)


def read_document(path: str | os.PathLike[str], *, folder: str | None = None) -> Document:
    """Read a file, or raise `DocumentError`. It may include any file in `folder`."""
    return parse_document(read_file(os.fspath(path)), os.fspath(path), folder=folder)


def parse_document(text: str, path: str = "notes.md", *, folder: str | None = None) -> Document:
    r"""Read text in the format that the path's suffix names or, failing that, that it looks like.

    >>> [block.text for block in parse_document(r"So $\bar x = 0$.").blocks]
    ['So ', '\\bar x = 0', '.\n\n']
    """
    reading, start = Reading(Project(path, folder)), Place(path, 1)
    # Each reader is imported on demand, because its library takes longer to load than to run.
    match format_of(path) or _guess_format(text):
        case "notebook":
            read_notebook(text, start, reading)
        case "tex":
            read_tex(reading.project.admit(text), start, reading)
        case _:
            read_markdown(reading.project.admit(text), start, reading)
    return Document(path, reading.out.finish())


def format_of(path: str) -> str | None:
    return FORMATS.get(os.path.splitext(path)[1].lower())


def _guess_format(text: str) -> str:
    if re.match(r'\s*\{\s*"', text):
        return "notebook"
    return "tex" if _LOOKS_LIKE_TEX.search(text) and "```" not in text else "markdown"
