"""A document with its file format taken away: located maths, prose, headings and directives."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Place:
    """A line of a file, counted from 1. In a notebook it is a line of `cell`, also from 1."""

    path: str
    line: int
    cell: int | None = None

    def __str__(self) -> str:
        cell = "" if self.cell is None else f":cell {self.cell}"
        return f"{self.path}{cell}:{self.line}"


@dataclass(frozen=True, slots=True)
class Maths:
    r"""One formula, without its delimiters or comments, and with the document's macros expanded.

    `environment` is the outermost environment when that is what opened the maths (`align`, with
    no star), and otherwise empty. Its `\begin`, arguments and `\end` are not part of `text`, but
    those of any environment within dollars or brackets are.

    `lines[k]` is the source line of `text[k]`. What a macro produces stands on the line of its
    call, and its arguments stay on their own lines.

    With a `problem`, the text is as written and must not be trusted: the formula is undecided.
    """

    place: Place
    text: str
    lines: tuple[int, ...]
    display: bool
    environment: str = ""
    problem: str | None = None

    def place_of(self, offset: int) -> Place:
        """Where the character at `offset` in the text was written."""
        line = self.lines[min(offset, len(self.lines) - 1)] if self.lines else self.place.line
        return Place(self.place.path, line, self.place.cell)


@dataclass(frozen=True, slots=True)
class Prose:
    r"""All the words between two other blocks, without markup.

    A paragraph, list item or table cell ends with "\n\n". Other white space is a single space.
    """

    place: Place
    text: str


@dataclass(frozen=True, slots=True)
class Section:
    """The start of a section or, with `slide`, of a frame or slide, whose title may be empty.

    Level 0 is the document's title, and a greater level lies deeper. Maths in a title stays in it
    as LaTeX between dollars, and such a title also follows as blocks of prose and maths.
    """

    place: Place
    level: int
    title: str
    slide: bool = False


@dataclass(frozen=True, slots=True)
class Directive:
    """What follows `olsproof:` in a comment. One written within a formula comes just before it."""

    place: Place
    text: str


Block = Maths | Prose | Section | Directive


@dataclass(frozen=True, slots=True)
class Document:
    """The blocks of one file, and of the files that it includes, in reading order."""

    path: str
    blocks: tuple[Block, ...]
