"""The report as one HTML page, which needs no script and no network."""

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from derivations.latex.mathml import to_mathml
from derivations.reports.results import Results, counted, details, place_of
from derivations.reports.terminal import printable


def html_report(results: Results) -> str:
    templates = Environment(
        loader=PackageLoader("derivations.reports", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        mathml=lambda latex: Markup(to_mathml(printable(latex), display=True)),
        printable=printable,
    )
    page = templates.get_template("page.html").render(
        results=results, counted=counted, details=details, place_of=place_of
    )
    # In ASCII, the page survives whatever encoding the shell redirects it with.
    return page.encode("ascii", "xmlcharrefreplace").decode()
