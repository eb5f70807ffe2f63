"""The report as one HTML page, which needs no script and no network."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from derivations.documents.formats.tokens import COMPUTED
from derivations.latex.mathml import to_mathml
from derivations.reports.results import Results, counted, details, place_of
from derivations.reports.terminal import printable

# Commands that the converter would show by name.
_SPELLINGS = {COMPUTED: r"\text{[computed]}", r"\alert": "", r"\arg": r"\operatorname{arg}"}


def _typeset(latex: str) -> Markup:
    known = re.sub(r"\\[A-Za-z]+", lambda name: _SPELLINGS.get(name[0], name[0]), printable(latex))
    return Markup(to_mathml(known, display=True))


def html_report(results: Results) -> str:
    templates = Environment(
        loader=PackageLoader("derivations.reports", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(mathml=_typeset, printable=printable)
    page = templates.get_template("page.html").render(
        results=results, counted=counted, details=details, place_of=place_of
    )
    # In ASCII, the page survives whatever encoding the shell redirects it with.
    return page.encode("ascii", "xmlcharrefreplace").decode()
