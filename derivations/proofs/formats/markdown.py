"""Markdown with mathematics, as GitHub, Jupyter and Quarto typeset it."""

import re
from collections.abc import Iterable

from derivations.latex.printing import LatexPrinter, to_latex
from derivations.proofs.formats.lines import broken, is_short
from derivations.proofs.pages.blocks import Block, Heading, Page, Paragraph, Statements, Table
from derivations.proofs.phrases import Citation, Phrase, spelled
from derivations.proofs.steps import Chain

_LINE = 52


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*\[\]<>$&|#]|(?<!\w)_|_(?!\w)", r"\\\g<0>", text)


def _prose(phrase: Phrase, page: Page) -> str:
    return spelled(phrase, _escaped, lambda maths: f"${to_latex(maths)}$", page.cite)


def _reason(phrase: Phrase, page: Page) -> str:
    """In a book a theorem is cited by its number, and a link follows the calculation."""

    def cite(theorem: Citation) -> str:
        return f"by {page.numbers[theorem.name]}" if page.numbers else page.cite(theorem)

    words = spelled(phrase, str, lambda maths: rf"}}{to_latex(maths)}\text{{", cite)
    return rf"\text{{{words}}}".replace(r"\text{}", "")


def _display(rows: Iterable[str]) -> str:
    return "$$\n\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}\n$$"


def _link(theorem: Citation, page: Page) -> str:
    heading = f"{page.numbers[theorem.name]} {theorem.title}"
    anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
    return f"[{heading}](#{anchor})"


def _chain(chain: Chain, page: Page) -> str:
    def lines(term: object) -> str:
        return " \\\\\n&\\qquad ".join(line for line, _ in broken(term, _LINE))

    rows = [
        f"&{LatexPrinter.signs[step.sign]} {lines(step.term)} && {_reason(step.why, page)}"
        for step in chain.steps
    ]
    if is_short(chain.start):
        rows[0] = f"{lines(chain.start)} {rows[0]}"
    else:
        rows.insert(0, f"&{lines(chain.start)}")
    links = [_link(theorem, page) for theorem in chain.citations if page.numbers]
    return _display(rows) + (f"\n\nUses {'; '.join(links)}." if links else "")


def _block(block: Block, page: Page) -> str:
    match block:
        case Heading(level, title, number, name):
            heading = "#" * (level + 1) + " " + f"{number} {title}".strip()
            return heading + (f"\n\n`olsproof prove {name}`" if name else "")
        case Paragraph(text, lead):
            return (f"**{lead}** " * bool(lead) + _prose(text, page)).strip()
        case Statements(relations):
            return "\n\n".join(f"$$\n{to_latex(relation)}\n$$" for relation in relations)
        case Table(header, rows):
            cells = [[f"${to_latex(cell)}$" for cell in row] for row in (header, *rows)]
            cells.insert(1, ["--:"] * len(header))
            return "\n".join(f"| {' | '.join(row)} |" for row in cells)
    return _chain(block, page)


def write(page: Page) -> str:
    parts = [f"# {page.title}"] if page.title else []
    return "\n\n".join([*parts, *(_block(block, page) for block in page.blocks)]) + "\n"
