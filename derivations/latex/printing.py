"""Terms as textbook LaTeX."""

import re

from derivations.latex.typesetting import Binding, Box, Names, Printer
from derivations.terms import Relation, Term

_OPERATORS = {
    "Log": r"\log",
    "Exp": r"\exp",
    "Expectation": r"\operatorname{E}",
    "Variance": r"\operatorname{Var}",
    "Covariance": r"\operatorname{Cov}",
    "Total": r"\sum",
    "Product": r"\prod",
    "ArgMin": r"\arg\min",
    "ArgMax": r"\arg\max",
}
_SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_TALL = re.compile(r"\\(frac|sum|prod|left)")


class LatexPrinter(Printer):
    signs, minus, dot = _SIGNS, "-", r" \cdot "

    def symbol(self, latex: str) -> str:
        # A name of several letters is set upright, so that it does not read as a product.
        upright = re.sub(r"^(adj|[A-Za-z]{2,})", r"\\mathrm{\1}", latex)
        return re.sub(r"([_^])\{(\w)\}", r"\1\2", re.sub(r"(?<=[{ ]\w) (?=\w\})", "", upright))

    def fence(self, opening: str, text: str, closing: str) -> str:
        if _TALL.search(text) or opening == "." or (opening == "|" and "|" in text):
            return rf"\left{opening}{text}\right{closing}"
        return opening + text + closing

    def fraction(self, numerator: Box, denominator: Box) -> Box:
        return Box(rf"\frac{{{numerator.text}}}{{{denominator.text}}}", Binding.FRACTION)

    def root(self, argument: Box) -> Box:
        return Box(rf"\sqrt{{{argument.text}}}", Binding.POWER)

    def script(self, mark: str, text: str) -> str:
        return mark + (text if len(text) == 1 else f"{{{text}}}")

    def operator(self, name: str) -> str:
        return _OPERATORS[name]

    def limits(self, index: str, lower: str, upper: str) -> str:
        return f"_{{{index}={lower}}}^{{{upper}}}"

    def gap(self, before: str, after: str) -> str:
        is_word = r"\mathrm" in before[:8] or after.startswith(r"\mathrm")
        return r" \, " if is_word else " "


def to_latex(subject: Term | Relation, names: Names | None = None) -> str:
    r"""A term or a relation as it was written. A sum reaches to the next + or - sign.

    >>> from derivations.theory.model import simple
    >>> print(to_latex(simple.sxx.definition))
    \sum_{i=1}^{n} (x_i - \bar{x})^2
    """
    return LatexPrinter(names).show(subject)
