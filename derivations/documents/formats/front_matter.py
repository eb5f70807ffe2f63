"""The title and the macros in the YAML at the top of a Markdown file."""

import re
from collections.abc import Iterator

lazy import yaml

from derivations.documents.formats.reading import Reading
from derivations.documents.formats.tex import include, read_tex
from derivations.documents.formats.tokens import Malformed
from derivations.documents.source import Place, Section

MAX_LENGTH = 50_000
_FRONT_MATTER = re.compile(
    r"\s*+---[ \t]*\n(?=(?:#.*\n|\n)*+[\w\"' -]+:)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_HEADERS = {"header-includes", "include-in-header", "in_header", "include-before-body"}
_MACRO_TABLES = {"math", "macros", "Macros", "mathjax_macros"}


def read_front_matter(text: str, place: Place, reading: Reading) -> str:
    """Act on the front matter that the text starts with, and return it."""
    match = _FRONT_MATTER.match(text, 0, MAX_LENGTH)
    if match is None:
        return ""
    try:
        values = list(_values(yaml.compose(match[1], yaml.BaseLoader), (), set()))
    except yaml.YAMLError, RecursionError:
        # It may be text between two rules, so it is read as Markdown.
        return ""
    for keys, value in values:
        try:
            _use(keys, value, place, reading)
        except Malformed as error:
            reading.out.problem(str(error), value, place)
    return match[0]


def _values(
    node: yaml.Node | None, keys: tuple[str, ...], seen: set[int]
) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each string with the keys that lead to it. An alias is not followed twice."""
    if node is None or id(node) in seen:
        return
    seen.add(id(node))
    if isinstance(node.value, str):
        yield keys, node.value
        return
    for item in node.value:
        if isinstance(item, tuple):
            key, child = item
            name = key.value if isinstance(key.value, str) else ""
            yield from _values(child, (*keys, name), seen)
        else:
            yield from _values(item, keys, seen)


def _use(keys: tuple[str, ...], value: str, place: Place, reading: Reading) -> None:
    if keys == ("title",):
        reading.out.add(Section(place, 0, " ".join(value.split())))
    elif _HEADERS.intersection(keys) and re.fullmatch(r"\S+\.(?:tex|sty)", value):
        include([value], place, reading.muted())
    elif _HEADERS.intersection(keys) or (keys and keys[-1] in _MACRO_TABLES):
        read_tex(value, place, reading.muted())
    elif _MACRO_TABLES.intersection(keys[-2:-1]) and not value.isdigit():
        name = keys[-1].lstrip("\\")
        count = max(re.findall(r"#([1-9])", value), default="0")
        read_tex(rf"\newcommand{{\{name}}}[{count}]{{{value}}}", place, reading.muted())
