"""A report is a list of blocks. Their text is plain, and each output format escapes it."""

import base64
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

lazy from jinja2 import Environment, PackageLoader
lazy from rich.cells import cell_len

from numeric.reports.display import printable

_WIDTH = 88


def _wrapped(text: str, indent: str = "") -> list[str]:
    hanging = " " * len(indent)
    return textwrap.wrap(
        printable(text),
        _WIDTH,
        initial_indent=indent,
        subsequent_indent=hanging,
        break_long_words=False,
        break_on_hyphens=False,
    )


@dataclass(frozen=True)
class Heading:
    text: str

    def lines(self) -> list[str]:
        return [printable(self.text)]


@dataclass(frozen=True)
class Notes:
    """Sentences, each on its own line. `warning` marks findings."""

    items: Sequence[str]
    warning: bool = False

    def lines(self) -> list[str]:
        return [line for item in self.items for line in _wrapped(item, "! " * self.warning)]


@dataclass(frozen=True)
class Grid:
    """A table whose first column labels its rows."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]

    def lines(self) -> Iterator[str]:
        rows = [[*map(printable, row)] for row in (self.header, *self.rows)]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            gaps = [" " * (width - cell_len(cell)) for width, cell in zip(widths, row, strict=True)]
            cells = [row[0] + gaps[0], *map(str.__add__, gaps[1:], row[1:], strict=True)]
            yield "  ".join(cells).rstrip()


@dataclass(frozen=True)
class Equation:
    """A chain of equalities, and what justifies it. `mathml` holds no one else's text."""

    title: str
    source: str
    text: str
    latex: str
    mathml: str

    def lines(self) -> list[str]:
        return [f"{self.title} [{self.source}]" if self.source else self.title, f"  {self.text}"]


@dataclass(frozen=True)
class Picture:
    png: bytes
    description: str

    @property
    def address(self) -> str:
        return "data:image/png;base64," + base64.b64encode(self.png).decode()

    def lines(self) -> list[str]:
        return []


Block = Heading | Notes | Grid | Equation | Picture


@cache
def _template() -> Any:
    environment = Environment(
        loader=PackageLoader(__package__ or "", "."),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"printable": printable, "kind": lambda block: type(block).__name__}
    return environment.get_template("report.html")


@dataclass(frozen=True, repr=False)
class Report:
    """It prints as text, shows as HTML in Jupyter, and `html()` is a self-contained page."""

    title: str
    blocks: Sequence[Block]

    def __repr__(self) -> str:
        parts = [printable(self.title), *("\n".join(block.lines()) for block in self.blocks)]
        return "\n\n".join(filter(None, parts))

    def html(self) -> str:
        return str(_template().render(report=self, page=True))

    def _repr_html_(self) -> str:
        return str(_template().render(report=self, page=False))
