"""Takes one formula from a stream of tokens, and expands its macros."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from derivations.documents.formats.reading import Reading
from derivations.documents.formats.tokens import (
    ENVIRONMENTS,
    PARAGRAPH,
    Malformed,
    Stream,
    Token,
    spell,
)
from derivations.documents.source import Maths, Place

OPENER = re.compile(rf"\\begin\{{({ENVIRONMENTS})\*?\}}")
_TAKE_ARGUMENT = ("alignat", "xalignat", "alignedat", "IEEEeqnarray", "empheq", "array")
_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
# Meeting one of these shows that the formula was never closed.
_STRUCTURE = re.compile(
    rf"\\(?:\[|item|(?:sub)*section|chapter|(?:begin|end)\{{(?:{ENVIRONMENTS}|frame|document)\*?\}})"
)
_TEXT = re.compile(r"\\(?:text\w*|[mhf]box|(?:short)?intertext|tag|parbox|colorbox|footnote)")
_SILENT = {r"\xspace", r"\protect", r"\relax", r"\pause", r"\fi", r"\global", r"\long"}
_KERNS = {r"\kern", r"\mkern", r"\hskip", r"\mskip"}
_WRAPPERS = {r"\ensuremath", r"\only", r"\uncover", r"\visible", r"\onslide"}
_OVERLAID = _WRAPPERS | {r"\alert", r"\color", r"\textcolor", r"\structure"}
_ARITY = {
    **dict.fromkeys((r"\frac", r"\dfrac", r"\tfrac", r"\binom"), 2),
    **dict.fromkeys((r"\sqrt", r"\bar", r"\overline", r"\hat", r"\widehat", r"\tilde"), 1),
}


@dataclass(slots=True)
class _Group:
    is_text: bool = False
    arguments_due: int = 0


@dataclass(slots=True)
class _Formula:
    """A formula as it is being read."""

    reading: Reading
    stream: Stream
    tokens: list[Token] = field(default_factory=list)
    groups: list[_Group] = field(default_factory=lambda: [_Group()])
    problem: str | None = None
    alternatives: int = 0
    previous: str = ""

    def step(self) -> None:
        token = self.stream.pop()
        try:
            if token.text.startswith("%"):
                self.reading.out.comment(token.text, token.place)
            elif not (self._brace(token) or self._carry_out(token)):
                self._keep(token)
        except Malformed as error:
            self.problem = self.problem or str(error)
            self.tokens.append(token.call or token)

    def _brace(self, token: Token) -> bool:
        r"""Keep a macro whole where it is an argument by itself, as in \frac\SXY\SXX."""
        macro = self.reading.expander.macros.get(token.text)
        if not (macro and self.groups[-1].arguments_due and token.expandable) or macro.parameters:
            return False
        self.stream.push([Token("{", token.place), token, Token("}", token.place)])
        return True

    def _carry_out(self, token: Token) -> bool:
        if self.reading.expander.carry_out(token, self.stream) or token.text in _SILENT:
            return True
        if token.text in _KERNS:
            while re.fullmatch(r"[-+. ]|\d+", self.stream.peek()):
                self.stream.pop()
            return any(map(self.stream.take, ("mu", "pt", "em", "ex", "mm", "cm")))
        if token.text in _OVERLAID:
            slides = spell(self.stream.optional("<", ">") or ())
            self.alternatives += token.text == r"\only" and not slides.endswith("-")
            if self.alternatives > 1:
                raise Malformed("the formula differs from one overlay of the slide to the next")
        if token.text in _WRAPPERS:
            self.stream.push(self.stream.optional("{", "}") or ())
        return token.text in _WRAPPERS

    def _keep(self, token: Token) -> None:
        self.tokens.append(token)
        if token.text.isspace():
            return
        group = self.groups[-1]
        used = len(token.text) if token.text.isalnum() else 1
        group.arguments_due = _ARITY.get(token.text, max(0, group.arguments_due - used))
        if token.text == "{":
            self.groups.append(_Group(group.is_text or bool(_TEXT.fullmatch(self.previous))))
        elif token.text == "}" and len(self.groups) > 1:
            self.groups.pop()
        self.previous = token.text

    def emit(self, place: Place, display: bool, environment: str) -> None:
        text, lines = _join(self.tokens)
        if text or self.problem:
            self.reading.out.add(Maths(place, text, lines, display, environment, self.problem))


def read_whole(
    tokens: Sequence[Token], place: Place, reading: Reading, *, display: bool, environment: str = ""
) -> None:
    """Add a formula whose delimiters have been found already."""
    formula = _Formula(reading, reading.expander.stream(tokens))
    _skip_arguments(formula, environment)
    while formula.stream:
        formula.step()
    formula.emit(place, display, environment)


def read_opened(opener: str, place: Place, stream: Stream, reading: Reading) -> None:
    """Add the formula that follows a delimiter or the start of an environment."""
    match = OPENER.fullmatch(opener)
    environment = match[1] if match else ""
    closer = _CLOSERS.get(opener) or opener.replace("begin", "end", 1)
    formula = _Formula(reading, stream)
    _skip_arguments(formula, environment)
    # Authors leave blank lines in displays, but with dollars only these limit the damage of a slip.
    stops = ("", PARAGRAPH) if opener in ("$", "$$", r"\(") else ("",)
    while not _closes(closer, formula):
        ahead = stream.peek()
        if ahead in stops or (
            _STRUCTURE.fullmatch(ahead) and not reading.expander.macros.get(ahead)
        ):
            _give_back_later_paragraphs(formula)
            formula.problem = formula.problem or f"{opener} is never closed"
            break
        formula.step()
    formula.emit(place, opener not in ("$", r"\(", r"\begin{math}"), environment)


def _skip_arguments(formula: _Formula, environment: str) -> None:
    try:
        if environment in ("empheq", "dmath"):
            formula.stream.optional()
        if environment in _TAKE_ARGUMENT:
            formula.stream.argument()
    except Malformed as error:
        formula.problem = f"cannot follow {environment}: {error}"


def _closes(closer: str, formula: _Formula) -> bool:
    stream = formula.stream
    if closer.startswith("$") and formula.groups[-1].is_text:
        return False
    if stream.peek() != ("$" if closer == "$$" else closer):
        return False
    stream.pop()
    if closer == "$$" and not stream.take("$"):
        formula.problem = "$$ is closed by a single $"
    return True


def _give_back_later_paragraphs(formula: _Formula) -> None:
    for index, token in enumerate(formula.tokens):
        if token.text == PARAGRAPH:
            formula.stream.push(formula.tokens[index:])
            del formula.tokens[index:]
            return


def _join(tokens: Sequence[Token]) -> tuple[str, tuple[int, ...]]:
    parts: list[str] = []
    lines: list[int] = []
    last = " "
    for token in tokens:
        text = " " if token.text.isspace() else token.text
        if text == last == " ":
            continue
        glued = last[0] == "\\" and last[-1].isalpha() and text[0].isalpha()
        parts.append(" " + text if glued else text)
        lines += [token.place.line] * len(parts[-1])
        last = text
    if parts and last == " ":
        del parts[-1], lines[-1]
    return "".join(parts), tuple(lines)
