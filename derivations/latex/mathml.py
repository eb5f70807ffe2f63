"""LaTeX as MathML that is safe to put in a page."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_LONGEST = 20_000
_TAGS = re.compile(
    "m(ath|row|i|n|o|text|space|frac|sqrt|root|sub|sup|subsup|under|over|underover"
    "|table|tr|td|style|padded|phantom|enclose)"
)
_ATTRIBUTES = re.compile(
    "display|displaystyle|scriptlevel|mathvariant|stretchy|fence|form|accent|minsize|maxsize"
    "|movablelimits|lspace|rspace|width|linethickness|columnalign|notation"
)
# What the converter lacks, or sets without its space or in italics.
_RESPELLINGS = [
    (r"\\arg(?![A-Za-z])", r"\\text{arg}\\,"),
    (r"(?<=[\w}]) *(\\(?:log|exp|ln)\b)", r"\\,\1"),
    (r"\\mathrm\{(\w)\}", r"\\text{\1}"),
]


def _markup(element: Element) -> str:
    tag = element.tag if _TAGS.fullmatch(element.tag) else "mrow"
    attributes = "".join(
        f' {name}="{escape(value)}"'
        for name, value in element.items()
        if _ATTRIBUTES.fullmatch(name)
    )
    content = escape(unescape(element.text or "")) + "".join(map(_markup, element))
    return f"<{tag}{attributes}>{content}</{tag}>"


@lru_cache(maxsize=4096)
def to_mathml(latex: str, *, display: bool = False) -> str:
    """A `<math>` element with no links, styles or scripts, or the source if it cannot be typeset.

    >>> to_mathml("x^2")
    '<math display="inline"><mrow><msup><mi>x</mi><mn>2</mn></msup></mrow></math>'
    """
    source = f"<code>{escape(latex)}</code>"
    if len(latex) > _LONGEST or any(word in latex for word in (r"\def", "newcommand", "newenv")):
        return source
    for pattern, replacement in _RESPELLINGS:
        latex = re.sub(pattern, replacement, latex)
    try:
        return _markup(convert_to_element(latex, display="block" if display else "inline"))
    except Exception:  # The converter's errors have no narrower base class.
        return source
