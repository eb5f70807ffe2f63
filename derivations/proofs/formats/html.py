"""One HTML file that loads nothing else. The mathematics is MathML."""

from html import escape
from importlib.resources import files

from derivations.latex.mathml import to_mathml
from derivations.latex.printing import LatexPrinter, to_latex
from derivations.proofs.formats.lines import broken
from derivations.proofs.pages.blocks import Block, Heading, Page, Paragraph, Statements, Table
from derivations.proofs.phrases import Citation, Phrase, spelled
from derivations.proofs.steps import Chain
from derivations.terms import Term

_PIECE = 24


def _prose(phrase: Phrase, page: Page) -> str:
    def cite(theorem: Citation) -> str:
        words = escape(page.cite(theorem))
        return f'<a href="#{theorem.name}">{words}</a>' if page.numbers else words

    return spelled(phrase, escape, lambda maths: to_mathml(to_latex(maths)), cite)


def _formula(term: Term, sign: str = "") -> str:
    """In pieces, so that the browser can break the line between them."""
    first, *rest = (line for line, _ in broken(term, _PIECE))
    pieces = [f"{{}}{sign} {first}", *(f"{{}}{line}" for line in rest)]
    return "".join(to_mathml(piece, display=True) for piece in pieces)


def _chain(chain: Chain, page: Page) -> str:
    rows = [f'<div class="formula start">{_formula(chain.start)}</div>']
    for step in chain.steps:
        formula = _formula(step.term, LatexPrinter.signs[step.sign])
        why = f'<div class="why">{_prose(step.why, page)}</div>'
        rows.append(f'<div class="step"><div class="formula">{formula}</div>{why}</div>')
    return '<div class="chain">\n' + "\n".join(rows) + "\n</div>"


def _block(block: Block, page: Page) -> str:
    match block:
        case Heading(level, title, number, name):
            words, tag = escape(f"{number} {title}".strip()), f"h{level + 1}"
            command = f"\n<p><code>olsproof prove {name}</code></p>" if name else ""
            return f'<{tag} id="{name or f"chapter-{number}"}">{words}</{tag}>{command}'
        case Paragraph(text, lead):
            return f"<p>{f'<b>{lead}</b> ' * bool(lead)}{_prose(text, page)}</p>"
        case Statements(relations):
            return "\n".join(
                f'<div class="formula statement">{_formula(each.left)}'
                f"{_formula(each.right, LatexPrinter.signs[each.sign])}</div>"
                for each in relations
            )
        case Table(header, rows):
            lines = (
                "".join(f"<{tag}>{to_mathml(to_latex(cell))}</{tag}>" for cell in row)
                for tag, row in [("th", header), *(("td", row) for row in rows)]
            )
            return "<table>\n" + "".join(f"<tr>{line}</tr>\n" for line in lines) + "</table>"
    return _chain(block, page)


def as_fragment(page: Page) -> str:
    """The page's content with its styles, to put in another page such as a notebook."""
    parts = [_block(block, page) for block in page.blocks]
    if page.title:
        chapters = (b for b in page.blocks if isinstance(b, Heading) and b.level == 1)
        links = (f'<li><a href="#chapter-{c.number}">{escape(c.title)}</a></li>' for c in chapters)
        parts[:0] = [f"<h1>{escape(page.title)}</h1>", "<nav><ol>", *links, "</ol></nav>"]
    style = files(__package__).joinpath("style.css").read_text(encoding="utf-8")
    return "\n".join([f"<style>\n{style}</style>", '<div class="olsproof">', *parts, "</div>"])


def write(page: Page) -> str:
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{escape(page.title or "olsproof")}</title>
</head>
<body style="max-width: 58rem; margin: 2rem auto; padding: 0 1rem; font: 17px/1.5 Georgia, serif">
{as_fragment(page)}
</body>
</html>
"""
