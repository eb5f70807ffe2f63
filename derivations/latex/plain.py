"""Terms as Unicode text, for terminals."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from derivations.latex.typesetting import Binding, Box, Names, Printer
from derivations.terms import Relation, Term

_OPERATORS = {
    "Log": "log",
    "Exp": "exp",
    "Expectation": "E",
    "Variance": "Var",
    "Covariance": "Cov",
    "Total": "Σ",
    "Product": "Π",
    "ArgMin": "argmin",
    "ArgMax": "argmax",
}
_SIGNS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_SCRIPTS = {
    "_": dict(zip("0123456789+-−=ijklmnt", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌ᵢⱼₖₗₘₙₜ", strict=True)),
    "^": dict(zip("0123456789+-−in*", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁱⁿ*", strict=True)),
}
_ACCENTS = {
    **dict.fromkeys(["hat", "widehat"], "\u0302"),
    **dict.fromkeys(["tilde", "widetilde"], "\u0303"),
    **dict.fromkeys(["bar", "overline"], "\u0304"),
}
_COMMANDS = {"ell": "ℓ", "partial": "∂", "lambda": "λ", "Lambda": "Λ", "prime": "′", "ast": "*"}
_INNERMOST = re.compile(r"(\\[A-Za-z]+|[_^])?\s*\{([^{}]*)\}")


def _script(mark: str, text: str) -> str:
    text = text.replace(" ", "")
    if all(character in _SCRIPTS[mark] for character in text):
        return "".join(_SCRIPTS[mark][character] for character in text)
    is_word = all(unicodedata.category(character)[0] in "LMN" for character in text)
    is_word = is_word and not set(text) & set(_SCRIPTS["^"].values())
    return mark + (text if is_word else f"({text})")


def _letter(command: re.Match[str]) -> str:
    name = command[1]
    case = "CAPITAL" if name[0].isupper() else "SMALL"
    try:
        greek = f"GREEK {case} LETTER {name.removeprefix('var').upper()}"
        return _COMMANDS.get(name) or unicodedata.lookup(greek)
    except KeyError:
        return command[0]


def _group(group: re.Match[str]) -> str:
    head, content = group[1] or "", group[2]
    if head in _SCRIPTS:
        return _script(head, content)
    letter = 1 + sum(1 for _ in takewhile(unicodedata.combining, content[1:]))
    if head == r"\overline" and content[letter:].strip():  # A bar would cover one letter alone.
        return f"mean({content})"
    return content[:letter] + _ACCENTS.get(head[1:], "") + content[letter:]


@lru_cache(maxsize=1024)
def symbol_text(latex: str) -> str:
    r"""The LaTeX of one symbol as text, with no control characters.

    >>> symbol_text(r"\hat{\beta}_1")
    'β̂₁'
    >>> symbol_text(r"\overline{x^{2}}")
    'mean(x²)'
    """
    text = re.sub(r"\\([A-Za-z]+) ?", _letter, latex)
    text = re.sub(r"(\\[A-Za-z]+) ?([^A-Za-z{ ]|(?<= )\w)", r"\1{\2}", text)
    text = re.sub(r"([_^])([^{\\])", r"\1{\2}", text)
    while _INNERMOST.search(text):
        text = _INNERMOST.sub(_group, text)
    return "".join(filter(str.isprintable, text))


class TextPrinter(Printer):
    signs, minus, dot = _SIGNS, "−", "·"

    def symbol(self, latex: str) -> str:
        return symbol_text(latex)

    def label(self, label: str, arguments: Sequence[str]) -> str:
        return super().label(label, [f"{{{text}}}" for text in arguments]).replace(",", ", ")

    def fence(self, opening: str, text: str, closing: str) -> str:
        return opening.strip(".") + text + closing

    def fraction(self, numerator: Box, denominator: Box) -> Box:
        above = self.closed(numerator, Binding.PRODUCT).text
        below = self.closed(denominator, Binding.POWER).text
        return Box(above + (" / " if " " in above + below else "/") + below, Binding.SLASHED)

    def root(self, argument: Box) -> Box:
        return Box("√" + self.closed(argument, Binding.ATOM).text, Binding.POWER)

    def script(self, mark: str, text: str) -> str:
        return _script(mark, text)

    def operator(self, name: str) -> str:
        return _OPERATORS[name]

    def limits(self, index: str, lower: str, upper: str) -> str:
        if (lower, upper) == ("1", "n"):
            return _script("_", index)
        return f"[{index} = {lower}..{upper}]"

    def gap(self, before: str, after: str) -> str:
        return "" if before.endswith(")") and after.startswith("(") else " "


_USUAL = TextPrinter()


def to_text(subject: Term | Relation, names: Names | None = None) -> str:
    """A term or a relation on one line. A sum with no limits runs from 1 to n.

    >>> from derivations.theory.model import simple
    >>> print(to_text(simple.sxx.definition))
    Σᵢ (xᵢ − x̄)²
    """
    return (TextPrinter(names) if names else _USUAL).show(subject)
