"""Moving through LaTeX text by TeX's own units: one character, one command or one argument."""

import re

from derivations.latex import lexicon

MAX_DEPTH = 40

_SPELLING = re.compile(r"\\[a-zA-Z]+|\\.|<=>|:=|=:|<=|>=|=>|->|\.\.\.|.", re.DOTALL)
_BLANK = re.compile(r"\s*")
_BRACES = re.compile(r"\\.|[{}]", re.DOTALL)
_TAKE_ARGUMENT = {*lexicon.ACCENTS, *lexicon.FONTS, *lexicon.TEXTS, *lexicon.BOLD, r"\sqrt"}


class Cursor:
    """It stands `at` an offset, and reads no further than `stop`. `closers` pairs the braces."""

    def __init__(self, text: str) -> None:
        self.text, self.at, self.stop = text, 0, len(text)
        self.closers: dict[int, int] = {}
        opened = []
        for brace in _BRACES.finditer(text):
            if brace[0] == "{":
                opened.append(brace.start())
            elif brace[0] == "}" and opened:
                self.closers[opened.pop()] = brace.start()

    def spelling(self) -> str:
        return self.take(_SPELLING) or ""

    def take(self, pattern: re.Pattern[str]) -> str | None:
        found = pattern.match(self.text, self.at, self.stop)
        if found:
            self.at = found.end()
        return found[0] if found else None

    def peek(self) -> str:
        self.take(_BLANK)
        return self.text[self.at : min(self.at + 1, self.stop)]

    def span(self) -> tuple[int, int]:
        """Pass over one argument, and give where it starts and stops."""
        braced = self.peek() == "{" and self.closers.get(self.at, self.stop) < self.stop
        start = self.at
        if braced:
            self.at = self.closers[start] + 1
            return start + 1, self.at - 1
        for _ in range(MAX_DEPTH):
            spelling = self.spelling()
            if spelling in lexicon.FRACTIONS:
                self.skip(2)
            elif spelling in _TAKE_ARGUMENT and self.peek() != "{":
                continue
            elif spelling in _TAKE_ARGUMENT:
                self.skip(1)
            break
        return start, self.at

    def skip(self, count: int) -> None:
        for _ in range(count):
            if self.peek() == "{":
                self.span()
            else:
                self.spelling()

    def raw(self) -> str:
        return self.text[slice(*self.span())]
