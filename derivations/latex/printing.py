"""Terms as textbook LaTeX."""

import re
from collections.abc import Sequence
from itertools import accumulate

lazy from pylatexenc.latexencode import unicode_to_latex

from derivations.latex.typesetting import Binding, Box, Names, Printer
from derivations.terms import Relation, Term

_OPERATORS = {
    "Log": r"\log",
    "Exp": r"\exp",
    "Expectation": r"\mathrm{E}",
    "Variance": r"\mathrm{Var}",
    "Covariance": r"\mathrm{Cov}",
    "Total": r"\sum",
    "Product": r"\prod",
    "ArgMin": r"\arg\min",
    "ArgMax": r"\arg\max",
}
_SIGNS = {"=": "=", "!=": r"\ne", "<": "<", "<=": r"\le", ">": ">", ">=": r"\ge"}
_SYMBOL = re.compile(
    r"([A-Za-z0-9 _^{}(),.*'+-]|#\d|\\(?:"
    r"(?:wide)?(?:hat|tilde)|bar|overline|d?dot|check|vec|math(?:rm|it|bf|sf|cal|bb)|boldsymbol"
    r"|text|operatorname|prime|ast|star|ell|(?:var)?(?:epsilon|theta|pi|rho|sigma|phi)"
    r"|alpha|beta|zeta|eta|iota|kappa|mu|nu|tau|chi|[Gg]amma|[Dd]elta|Theta|[Ll]ambda|[Xx]i|Pi"
    r"|Sigma|[Uu]psilon|Phi|[Pp]si|[Oo]mega)(?![A-Za-z]))*"
)
_TALL = re.compile(r"\\(frac|sum|prod|left)")


def escaped(text: str) -> str:
    """Any text as LaTeX that prints it."""
    return str(unicode_to_latex(text, unknown_char_policy="replace", unknown_char_warning=False))


def _is_plain_symbol(label: str) -> bool:
    """Whether a name holds only letters, accents and scripts, so that TeX may be given it."""
    depths = [*accumulate((character == "{") - (character == "}") for character in label)]
    is_balanced = bool(depths) and min(depths) == depths[-1] == 0
    return is_balanced and "^^" not in label and _SYMBOL.fullmatch(label) is not None


class LatexPrinter(Printer):
    signs, minus, dot = _SIGNS, "-", r" \cdot "

    def symbol(self, latex: str) -> str:
        # A name of several letters is set upright, so that it does not read as a product.
        upright = re.sub(r"^(adj|[A-Za-z]{2,})", r"\\mathrm{\1}", latex)
        return re.sub(r"([_^])\{(\w)\}", r"\1\2", re.sub(r"(?<=[{ ]\w) (?=\w\})", "", upright))

    def label(self, label: str, arguments: Sequence[str]) -> str:
        if _is_plain_symbol(label):
            return super().label(label, arguments)
        name, indexed, _ = label.partition("_{#1}")
        return rf"\text{{{escaped(name)}}}" + (super().label("_{#1}", arguments) if indexed else "")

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


_USUAL = LatexPrinter()


def to_latex(subject: Term | Relation, names: Names | None = None) -> str:
    r"""A term or a relation as it was written. A sum reaches to the next + or - sign.

    >>> from derivations.theory.model import simple
    >>> print(to_latex(simple.sxx.definition))
    \sum_{i=1}^{n} (x_i - \bar{x})^2
    """
    return (LatexPrinter(names) if names else _USUAL).show(subject)
