"""Plain text, at most 80 columns wide."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from rich.cells import cell_len

from derivations.latex.plain import TextPrinter, to_text
from derivations.proofs.pages.blocks import Block, Heading, Page, Paragraph, Statements, Table
from derivations.proofs.phrases import Phrase, spelled
from derivations.proofs.steps import Chain

_WIDTH = 80
_REASON_COLUMN = 44
_INDENT = " " * 8
_TIE = "\N{NO-BREAK SPACE}"


def _wrapped(text: str, first: str = "", indent: str = "") -> list[str]:
    """Break at spaces, and at ties only where a piece would not fit on a line of its own."""
    room = _WIDTH - len(indent)
    lines, is_empty = [first], True
    for piece in text.split(" "):
        for word in [piece] if cell_len(piece) <= room else piece.split(_TIE):
            if not is_empty and cell_len(lines[-1]) + 1 + cell_len(word) > _WIDTH:
                lines.append(indent + word)
            else:
                lines[-1] += word if is_empty else " " + word
            is_empty = False
    return [line.replace(_TIE, " ") for line in lines]


def _formula(text: str, first: str) -> list[str]:
    """A formula breaks before a sign, inside as few brackets as it can."""
    pieces = _pieces(text, _WIDTH - len(_INDENT))
    return _wrapped(" ".join(piece.replace(" ", _TIE) for piece in pieces), first, _INDENT)


def _pieces(text: str, room: int) -> list[str]:
    """Cut at the outermost signs, and again in any piece that is still too long."""
    signs = [found.start() for found in re.finditer(" (?=[+−=/≤≥<>] )", text)]
    if cell_len(text) <= room or not signs:
        return [text]
    depths = [0, *accumulate((letter in "([") - (letter in ")]") for letter in text)]
    outermost = min(depths[place] for place in signs)
    cuts = [-1, *(place for place in signs if depths[place] == outermost), len(text)]
    return [piece for a, b in pairwise(cuts) for piece in _pieces(text[a + 1 : b], room)]


def _printable(words: str) -> str:
    return "".join(filter(str.isprintable, words))


def _prose(phrase: Phrase, page: Page) -> str:
    return spelled(phrase, _printable, lambda maths: to_text(maths).replace(" ", _TIE), page.cite)


def _chain(chain: Chain, page: Page) -> Iterator[str]:
    yield from _formula(to_text(chain.start), "    ")
    for step in chain.steps:
        *lines, last = _formula(to_text(step.term), f"  {TextPrinter.signs[step.sign]} ")
        reason = f"[{_prose(step.why, page)}]"
        column = max(min(_REASON_COLUMN, _WIDTH - cell_len(reason)), 8)
        beside = max(column, cell_len(last) + 3)
        yield from lines
        if beside + cell_len(reason) <= _WIDTH:
            yield last + " " * (beside - cell_len(last)) + reason.replace(_TIE, " ")
        else:
            margin = " " * (column if column > 8 else 20)
            yield from (last, *_wrapped(reason, margin, margin + " "))


def _table(table: Table) -> Iterator[str]:
    rows = [[*map(to_text, row)] for row in (table.header, *table.rows)]
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (
            " " * (width - cell_len(cell)) + cell for cell, width in zip(row, widths, strict=True)
        )
        yield "    " + "   ".join(cells)


def _lines(block: Block, page: Page) -> list[str]:
    match block:
        case Heading(level, title, number, name):
            lines = _wrapped(f"{number} {title}".strip() + (f" ({name})" if name else ""))
            return [*lines, "=-"[level - 1] * max(map(cell_len, lines))]
        case Paragraph(text, lead):
            return _wrapped(f"{lead} {_prose(text, page)}".strip())
        case Statements(relations):
            return [line for each in relations for line in _formula(to_text(each), "    ")]
        case Table():
            return list(_table(block))
    return list(_chain(block, page))


def write(page: Page) -> str:
    parts = [[page.title.upper()]] if page.title else []
    parts += [_lines(block, page) for block in page.blocks]
    return "\n\n".join("\n".join(lines) for lines in parts) + "\n"
