"""LaTeX to tokens: arguments get their braces, names become whole, and decoration goes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from derivations.latex import lexicon
from derivations.latex.characters import respell
from derivations.latex.cursor import MAX_DEPTH, Cursor
from derivations.latex.syntax import MATRIX_ALGEBRA, Unreadable

MAX_LENGTH = 20_000
COMPUTED = "it holds a value that code computes"


class Token(NamedTuple):
    """`note` is what was written over a relation sign. An `OTHER` token's text is a complaint."""

    kind: str
    text: str
    start: int
    end: int
    note: str = ""


_NUMBER = re.compile(r"\d+(?:(?:\{,\}|\\,)\d{3}(?!\d))*(?:(?:\.|\{,\})\d+)?|\.\d+")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?")
_LETTERS = re.compile(r"s\.e\.|[a-zA-Z]+")
_WORD = re.compile("|".join(sorted(lexicon.WORDS, key=len, reverse=True)))
_OPTIONS = re.compile(r"\*?(?:<[\d+\-,. ]+>)?")
_LENGTH = re.compile(r"\*?(?:\s*\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?")
_MARK = re.compile(
    r"\s*(?:(?P<star>\*|\\ast|\\star)|(?P<sign>\\(?:circ|dagger)\b)|(?P<prime>'|\\prime)"
    r"|(?:\\(?:math\w+|text\w*|rm|sf)\s*\{?\s*)?(?:T|\\top|\\intercal|\\transpose)\s*\}?\s*$)"
)
_SPACING = re.compile(r"\\[,;:! ]|~")
# A capital sigma that has a lower limit, or stands before data, is written for a sum.
_SUMMED = re.compile(
    r"(?:\\limits)?_\{\s*[a-z]\s*=|(?:_[a-z]|_\{[a-z]\})?(?:\\left|[\s(\[{])*[xyXYeu](?![a-zA-Z]{2})"
)
_EVALUATED = re.compile(r"\s*_\s*\{[^=}]*\}?\s*=")


def scan(text: str) -> tuple[list[Token], list[list[Token]]]:
    r"""The tokens of a formula, and those of each equation that an `\underbrace` makes in it."""
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"the formula is longer than the limit of {MAX_LENGTH} characters")
    spelled, origins = respell(text)
    scanner = _Scanner(spelled)

    def located(tokens: list[Token]) -> list[Token]:
        return [t._replace(start=origins[t.start], end=origins[t.end]) for t in tokens]

    return located(scanner.between(0, len(spelled))), [*map(located, scanner.asides)]


def _split_letters(run: str) -> list[str]:
    """`nSSE` is two names, `ab` is two and `wage` is one."""
    if run in lexicon.WORDS or len(run) == 1 or run == "s.e.":
        return [run]
    if len(run) > 2 and run.isupper():
        return [run]
    if _WORD.fullmatch(run[1:]) and (run[0] == "n" or run[1].isupper()):
        return [run[0], run[1:]]
    if (word := _WORD.match(run)) and word[0].isupper() and len(run) == word.end() + 1:
        return [word[0], run[-1]]
    return [run] if len(run) > 3 else list(run)


class _Scanner(Cursor):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.depth = 0
        self.asides: list[list[Token]] = []

    def between(self, start: int, stop: int) -> list[Token]:
        if self.depth > MAX_DEPTH:
            raise Unreadable(f"the formula is nested deeper than the limit of {MAX_DEPTH}")
        outer = self.at, self.stop
        self.at, self.stop, self.depth = start, stop, self.depth + 1
        tokens: list[Token] = []
        while self.peek():
            tokens += self.next(tokens)
        (self.at, self.stop), self.depth = outer, self.depth - 1
        return tokens

    def token(self, kind: str, text: str, start: int) -> list[Token]:
        return [Token(kind, text, start, self.at)]

    def argument(self) -> list[Token]:
        start, stop = self.span()
        return self.braced(self.between(start, stop), start)

    def braced(self, tokens: Sequence[Token], start: int) -> list[Token]:
        return [Token("BEGIN", "{", start, start), *tokens, Token("END", "}", self.at, self.at)]

    def next(self, before: list[Token]) -> list[Token]:
        start = self.at
        if not self.text.endswith(("(", "[", ","), 0, start) and (digits := self.take(_THOUSANDS)):
            return self.token("NUMBER", digits.replace(",", ""), start)
        if digits := self.take(_NUMBER):
            plain = re.sub(r"(?<!^0)(\{,\}|\\,)(?=\d{3}(?!\d))", "", digits).replace("{,}", ".")
            return self.token("NUMBER", plain.replace("\\,", ""), start)
        if run := self.take(_LETTERS):
            return self.names(run, start)
        if self.peek() == "{" and self.at in self.closers:
            return self.group(before)
        spelling = self.spelling()
        if spelling in ("|", r"\vert") and _EVALUATED.match(self.text, self.at, self.stop):
            return self.token("MARK", "at", start)
        transposed = bool(before) and before[-1].kind == "MARK"
        if (
            spelling == r"\Sigma"
            and not transposed
            and _SUMMED.match(self.text, self.at, self.stop)
        ):
            spelling = r"\sum"
        if spelling in lexicon.SIMPLE:
            kind, text = lexicon.SIMPLE[spelling].split(" ", 1)
            return self.token(kind, text, start)
        if spelling in lexicon.RELATIONS:
            return self.token("RELATION", lexicon.RELATIONS[spelling], start)
        if spelling in lexicon.LETTERS or spelling in lexicon.VARIANTS:
            return self.token("NAME", lexicon.VARIANTS.get(spelling, spelling), start)
        if spelling in ("^", "_"):
            return self.script(spelling, before, start)
        if spelling in lexicon.ROWS:
            self.take(_LENGTH)
            return self.token("ROW", "", start)
        if spelling.startswith("\\") and spelling[1:].isalpha() and spelling not in lexicon.SIZES:
            self.take(_OPTIONS)
        return self.command(spelling, before, start)

    def names(self, run: str, start: int) -> list[Token]:
        tokens = []
        for word in _split_letters(run):
            tokens.append(Token("NAME", _canonical(word), start, start + len(word)))
            start += len(word)
        return tokens

    def group(self, before: list[Token]) -> list[Token]:
        """Braces group only where they show: under a script, or as a function's argument."""
        start, stop = self.span()
        if styled := re.match(r"\s*\\(rm|sf|it)\s+([A-Za-z]+)\s*$", self.text[start:stop]):
            return self.token("NAME", _canonical(styled[2]), start - 1)
        tokens = self.between(start, stop)
        kinds = [token.kind for token in tokens]
        if "OVER" in kinds:
            cut = kinds.index("OVER")
            halves = self.braced(tokens[:cut], start) + self.braced(tokens[cut + 1 :], stop)
            return [Token("FRAC", "", start - 1, start), *halves]
        applied = bool(before) and before[-1].text in _FUNCTIONS
        if tokens and "RELATION" not in kinds and (applied or self.peek() in ("^", "_")):
            return self.braced(tokens, start - 1)
        return _widened(tokens, start - 1, self.at)

    def script(self, sign: str, before: list[Token], start: int) -> list[Token]:
        first, stop = self.span()
        limit = any(token.text in ("sum", "prod") for token in _last_base(before))
        marks = []
        if not limit and (mark := _MARK.match(self.text, first, stop)):
            if sign == "_" and not mark["star"]:
                mark = None
            else:
                text = "*" if mark["star"] else "'" if mark["prime"] else mark["sign"] or "T"
                marks, first = self.token("MARK", text, start), mark.end()
        tokens = self.between(first, stop)
        if not tokens:
            return marks
        opener = Token("SUP" if sign == "^" else "SUB", sign, start, start + 1)
        return [*marks, opener, *self.braced(tokens, first)]

    def command(self, spelling: str, before: list[Token], start: int) -> list[Token]:
        if spelling in lexicon.OPERATOR_COMMANDS:
            return self.token("NAME", lexicon.OPERATOR_COMMANDS[spelling], start)
        if spelling in lexicon.ACCENTS:
            return self.token("ACCENT", lexicon.ACCENTS[spelling], start) + self.argument()
        if spelling in lexicon.FRACTIONS:
            return self.token("FRAC", "", start) + self.argument() + self.argument()
        if spelling in lexicon.SIZES:
            return self.sized(spelling, start)
        if spelling in lexicon.FONTS or spelling in lexicon.TEXTS:
            return self.styled(spelling, start)
        if spelling in lexicon.BOLD or spelling in (r"\bf", r"\boldmath"):
            return self.bold(spelling, start)
        if spelling in lexicon.WRAPPERS:
            self.skip(lexicon.WRAPPERS[spelling])
            inner = self.group(before) if self.peek() == "{" else []
            if spelling == r"\substack":
                return [t._replace(kind="COMMA") if t.kind == "ROW" else t for t in inner]
            return _widened(inner, start, self.at)
        if spelling in lexicon.FENCES:
            fence = lexicon.FENCES[spelling]
            inner = self.token("OPEN", fence, start) + self.between(*self.span())
            return inner + self.token("CLOSE", fence, self.at)
        if spelling in lexicon.DROPPED:
            self.skip(1)
            return []
        return [] if spelling in lexicon.IGNORED else self.special(spelling, start)

    def special(self, spelling: str, start: int) -> list[Token]:
        match spelling[1:]:
            case "sqrt":
                degree = self.take(re.compile(r"\s*\[\s*\w+\s*\]"))
                order = self.token("DEGREE", degree.strip(" []\n"), start) if degree else []
                return self.token("SQRT", "", start) + order + self.argument()
            case "overset" | "stackrel" | "underset":
                return self.stacked(spelling, start)
            case "underbrace" | "overbrace" | "underbracket":
                return self.underbraced(start)
            case "begin" | "end":
                return self.environment(spelling, start)
            case "hspace":
                self.skip(1)
                return self.token("GAP", "quad", start)
            case "xrightarrow":
                self.skip(1)
                return self.token("WORDS", "to", start)
            case "computedvalue":
                return self.token("OTHER", COMPUTED, start)
            case "over":
                return self.token("OVER", "", start)
            case "not" if self.peek() == "=":
                self.at += 1
                return self.token("RELATION", "!=", start)
            case word if spelling in lexicon.INTERJECTIONS:
                words = self.token("WORDS", self.raw(), start)
                return [*words, *self.token("ROW", "", self.at)]
            case word if word in lexicon.WORDS:
                return self.token("NAME", word, start)
        return self.token("OTHER", f"{spelling} is outside the notation that is read", start)

    def sized(self, spelling: str, start: int) -> list[Token]:
        side = "OPEN" if spelling == r"\left" else "CLOSE" if spelling == r"\right" else ""
        self.peek()
        delimiter = self.spelling() or "."
        if delimiter == ".":
            return []
        if delimiter in ("|", r"\vert", r"\rvert") and self.peek() == "_":
            return self.token("MARK", "at", start)
        kind, text = lexicon.SIMPLE.get(delimiter, f"OTHER {delimiter} is no bracket").split(" ", 1)
        return self.token(side if side and kind == "BAR" else kind, text, start)

    def styled(self, spelling: str, start: int) -> list[Token]:
        r"""`\mathrm{Var}` and `\text{SSE}` are names. `\text{ for all }` is words."""
        first, stop = self.span()
        content = self.text[first:stop]
        words = " ".join(_SPACING.sub(" ", content).split())
        if r"\boldmath" in content or re.fullmatch(r"\$[^$]*\$", words):
            return _widened(self.between(*_inside_dollars(content, first)), start, self.at, content)
        compact = words.replace(" ", "")
        rest = _LETTERS.match(self.text, self.at, self.stop)
        if rest and len(compact) == 1 and compact + rest[0] in lexicon.OPERATORS:  # \mathbb{V}ar
            compact, self.at = compact + rest[0], rest.end()
        if compact in lexicon.OPERATORS or compact in lexicon.WORDS:
            return self.token("NAME", _canonical(compact), start)
        if words.isalpha() and (words.lower() not in lexicon.CONNECTIVES or len(words) == 1):
            if spelling in lexicon.FONTS and words[0] == "d" and words[1:] in lexicon.WORDS:
                return self.token("NAME", "d", start) + self.token("NAME", words[1:], start)
            return self.token("NAME", words, start)
        if spelling in lexicon.FONTS and not re.fullmatch(r"[A-Za-z.\- ]+", words):
            return _widened(self.between(first, stop), start, self.at)
        if words in (".", ",", ";") or _NUMBER.fullmatch(words):
            return self.between(first, stop)
        return self.token("WORDS", words, start) if words else self.token("SPACE", "space", start)

    def bold(self, spelling: str, start: int) -> list[Token]:
        if spelling in lexicon.BOLD:
            tokens = self.between(*self.span())
        else:
            first, self.at = self.at, self.stop
            tokens = self.between(first, self.stop)
        return _widened(tokens, start, self.at, r"\boldmath")

    def stacked(self, spelling: str, start: int) -> list[Token]:
        first, stop = self.span()
        base = _widened(self.between(*self.span()), start, self.at)
        note = self.text[first:stop].strip()
        if len(base) == 1 and base[0].kind in ("RELATION", "WORDS"):
            return [base[0]._replace(note=note)]
        if note in (r"\wedge", r"\land"):
            return self.token("ACCENT", "hat", start) + self.braced(base, start)
        script = self.token("SUB" if spelling == r"\underset" else "SUP", "", self.at)
        return base + script + self.braced(self.between(first, stop), self.at)

    def underbraced(self, start: int) -> list[Token]:
        body = self.between(*self.span())
        if self.peek() in ("_", "^"):
            self.at += 1
            label = [token for token in self.between(*self.span()) if token.kind != "SPACE"]
            if label and label[0].kind == "RELATION":
                self.asides.append(body + label)
        return _widened(body, start, self.at)

    def environment(self, spelling: str, start: int) -> list[Token]:
        kind = self.raw().rstrip("*")
        if spelling == r"\end":
            return self.token("ROW", "", start)
        closer = re.compile(rf"\\end\s*\{{{re.escape(kind)}\*?\}}")
        end = closer.search(self.text, self.at, self.stop)
        equations = re.search(r"=|\\[lg]e", self.text[self.at : end.start() if end else self.stop])
        system = kind in ("cases", "array") and equations
        if system and not re.search(r"=[\s&]*(\\left\s*\\\{\s*)?$", self.text[:start][-30:]):
            self.skip(kind == "array")
            return self.token("ROW", "system", start)
        if kind in lexicon.MATRICES or kind in ("cases", "dcases", "array"):
            self.at = end.end() if end else self.stop
            cases = "a definition by cases is outside the method"
            return self.token("OTHER", cases if "cases" in kind else MATRIX_ALGEBRA, start)
        self.take(re.compile(r"\[[tbc]\]"))
        self.skip(kind in lexicon.ENVIRONMENTS_WITH_ARGUMENT)
        return self.token("ROW", "system", start)


_FUNCTIONS = {*lexicon.OPERATORS.values(), "V"}


def _canonical(word: str) -> str:
    return lexicon.OPERATORS.get(word, word)


def _inside_dollars(content: str, start: int) -> tuple[int, int]:
    if content.count("$") < 2:
        return start, start + len(content)
    return start + content.index("$") + 1, start + content.rindex("$")


def _last_base(tokens: list[Token]) -> list[Token]:
    """The token that a script after these would belong to, if there is one."""
    depth = 0
    for place in range(len(tokens) - 1, -1, -1):
        kind = tokens[place].kind
        depth += (kind == "END") - (kind == "BEGIN")
        if not depth and kind not in ("BEGIN", "SUB", "SUP"):
            return [tokens[place]]
    return []


def _widened(tokens: list[Token], start: int, end: int, style: str = "") -> list[Token]:
    """The tokens of a command's argument, stretched over the command so that it is quoted whole."""
    if r"\boldmath" in style:
        tokens = [_emboldened(token) for token in tokens]
    if tokens and all(token.kind != "RELATION" for token in tokens):
        tokens[0] = tokens[0]._replace(start=start)
        tokens[-1] = tokens[-1]._replace(end=end)
    return tokens


def _emboldened(token: Token) -> Token:
    plain = token.text in _FUNCTIONS or token.text in lexicon.WORDS or "mathbf" in token.text
    return (
        token if token.kind != "NAME" or plain else token._replace(text=rf"\mathbf{{{token.text}}}")
    )
