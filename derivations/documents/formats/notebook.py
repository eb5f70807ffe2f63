"""Jupyter notebooks: the Markdown cells, in order."""

import json
from dataclasses import replace

from derivations.documents.formats.front_matter import read_front_matter
from derivations.documents.formats.markdown import read_markdown
from derivations.documents.formats.reading import Reading
from derivations.documents.source import Place
from derivations.errors import DocumentError


def read_notebook(text: str, place: Place, reading: Reading) -> None:
    for number, cell in enumerate(_cells(text, place.path), 1):
        match cell:
            case {"cell_type": "markdown" | "raw" as kind, "source": source}:
                read = read_markdown if kind == "markdown" else read_front_matter
                start = replace(place, cell=number)
                read(reading.project.admit(_text(source, start)), start, reading)
            case {"cell_type": str(kind)} if kind != "markdown":
                pass
            case _:
                raise DocumentError(f"{place.path}: cell {number} lacks a type or a source")


def _cells(text: str, path: str) -> list[object]:
    try:
        notebook = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise DocumentError(f"{path}: the notebook is not valid JSON: {error}") from None
    match notebook:
        case {"cells": list(cells)}:
            return cells
    raise DocumentError(f"{path}: this is not a notebook of format 4: it has no list of cells")


def _text(source: object, place: Place) -> str:
    lines = source if isinstance(source, list) else [source]
    if not all(isinstance(line, str) for line in lines):
        raise DocumentError(f"{place.path}: the source of cell {place.cell} is not text")
    # JSON can spell half of a surrogate pair, which could not be printed.
    return "".join(map(str, lines)).encode(errors="replace").decode()
