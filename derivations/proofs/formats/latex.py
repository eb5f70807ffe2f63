"""A whole LaTeX document, which needs only the standard packages."""

from collections.abc import Iterator

from derivations.latex.printing import LatexPrinter, escaped, to_latex
from derivations.proofs.formats.lines import broken, is_short, width
from derivations.proofs.pages.blocks import Block, Heading, Page, Paragraph, Statements, Table
from derivations.proofs.phrases import Citation, Phrase, spelled
from derivations.proofs.steps import Chain
from derivations.terms import Relation, Term

_PREAMBLE = r"""\documentclass[fleqn]{article}
\usepackage[a4paper,margin=22mm]{geometry}
\usepackage{amsmath,amssymb,graphicx,xcolor}
\usepackage[hidelinks]{hyperref}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.5em}
\setlength{\mathindent}{1em}
\setlength{\emergencystretch}{3em}
\setcounter{tocdepth}{1}
\allowdisplaybreaks[1]
\raggedbottom
\newcommand{\why}[1]{\parbox[t]{0.3\textwidth}{\raggedright\footnotesize\textcolor{black!70}{#1}}}
"""
_LINE = 56
_WIDEST = 78


def _prose(phrase: Phrase, page: Page) -> str:
    def cite(theorem: Citation) -> str:
        words = escaped(page.cite(theorem))
        return rf"\hyperref[{theorem.name}]{{{words}}}" if page.numbers else words

    return spelled(phrase, escaped, lambda maths: f"${to_latex(maths)}$", cite)


def _lines(term: Term, limit: float = _LINE) -> str:
    """A line that cannot break and is too wide for the page is set smaller."""
    fitted = (
        line if wide <= _WIDEST else rf"\resizebox{{0.85\textwidth}}{{!}}{{$\displaystyle {line}$}}"
        for line, wide in broken(term, limit)
    )
    return " \\\\\n&\\qquad ".join(fitted)


def _align(rows: list[str]) -> str:
    return "\\begin{align*}\n" + " \\\\\n".join(rows) + "\n\\end{align*}"


def _chain(chain: Chain, page: Page) -> str:
    rows = [
        rf"&{LatexPrinter.signs[step.sign]} {_lines(step.term)}"
        rf" \tag*{{\why{{{_prose(step.why, page)}}}}}"
        for step in chain.steps
    ]
    if is_short(chain.start) and all(
        width(term) <= _LINE - width(chain.start) for term in chain.terms
    ):
        return _align([f"{_lines(chain.start)} {rows[0]}", *rows[1:]])
    return _align([f"&{_lines(chain.start)}", *rows])


def _statement(relation: Relation) -> str:
    if sum(map(width, relation.sides)) <= _WIDEST:
        return f"&{to_latex(relation)}"
    left, right = (_lines(side, _WIDEST) for side in relation.sides)
    return f"&{left} \\\\\n&\\quad {LatexPrinter.signs[relation.sign]} {right}"


def _block(block: Block, page: Page) -> str:
    match block:
        case Heading(1, title):
            return rf"\section{{{escaped(title)}}}"
        case Heading(_, title, number, name):
            heading = rf"\subsection{'*' * (not number)}{{{escaped(title)}}}\label{{{name}}}"
            return f"{heading}\n\\texttt{{\\small olsproof prove {escaped(name)}}}\\nopagebreak"
        case Paragraph(text, lead):
            return (rf"\textbf{{{lead}}} " * bool(lead) + _prose(text, page)).strip()
        case Statements(relations):
            return _align([*map(_statement, relations)])
        case Table(header, rows):
            first, *rest = (" & ".join(f"${to_latex(c)}$" for c in row) for row in (header, *rows))
            lines = [rf"{first} \\ \hline", *(rf"{row} \\[1ex]" for row in rest)]
            opening = rf"\quad\begin{{tabular}}{{{'r' * len(header)}}}"
            return "\n".join([opening, *lines, r"\end{tabular}"])
    return _chain(block, page)


def _body(page: Page) -> Iterator[str]:
    """A display belongs to the paragraph before it, so no blank line comes between."""
    for block in page.blocks:
        yield ("" if isinstance(block, Statements | Chain) else "\n") + _block(block, page)


def write(page: Page) -> str:
    front = rf"\title{{{page.title}}}\author{{}}\date{{}}\maketitle\tableofcontents\bigskip"
    lines = [_PREAMBLE + r"\begin{document}", *[front] * bool(page.title), *_body(page)]
    return "\n".join([*lines, "", r"\end{document}", ""])
