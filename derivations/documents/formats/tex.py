"""LaTeX articles, beamer slides and fragments."""

import os
import re
from dataclasses import dataclass
from functools import cache

lazy from pylatexenc.latex2text import get_default_latex_context_db

from derivations.documents.formats.builder import SLIDE_LEVEL
from derivations.documents.formats.formulas import OPENER, read_opened, read_whole
from derivations.documents.formats.reading import Reading
from derivations.documents.formats.tokens import (
    PARAGRAPH,
    STATEMENTS,
    Malformed,
    Stream,
    Token,
    spell,
    tokenize,
)
from derivations.documents.source import Place

_LEVELS = {
    r"\title": 0,
    r"\part": 1,
    r"\chapter": 1,
    r"\section": 2,
    r"\subsection": 3,
    r"\subsubsection": 4,
}
_INCLUDES = (r"\input", r"\include", r"\subfile", r"\import", r"\subimport")
_PACKAGES = (r"\usepackage", r"\RequirePackage")
_BREAKS = re.compile(r"\\(?:item|par|paragraph|caption|(?:begin|end)\{.*)|&")
# Commands whose first argument is not text.
_SETTINGS = re.compile(
    r"\\(?:label|\w*ref|cite\w*|index|includegraphics|[vh]space|(?:text|cell|row)?color|colorbox"
    r"|bibliography\w*|\w*pagestyle|set(?:length|counter)|use\w*theme|documentclass"
    r"|begin\{(?:tabular|longtable|minipage|column|multicols)\})"
)
_STATEMENTS = re.compile(rf"\\begin\{{({STATEMENTS})\*?\}}")
_END_OF_TITLE = "\0title"


def read_tex(text: str, place: Place, reading: Reading) -> None:
    tokens = tokenize(text, place)
    stream = reading.expander.stream(tokens)
    has_preamble = any(token.text == r"\begin{document}" for token in tokens)
    _File(stream, reading, in_preamble=has_preamble).read()


def include(names: list[str], place: Place, reading: Reading) -> None:
    with reading.project.include(names, place.path) as (path, text):
        read_tex(text, Place(path, 1), reading)


@dataclass(slots=True)
class _File:
    stream: Stream
    reading: Reading
    in_preamble: bool
    in_title: bool = False

    def read(self) -> None:
        while self.stream and self.stream.peek() not in (r"\end{document}", r"\endinput"):
            token = self.stream.pop()
            try:
                if not (self.reading.expander.carry_out(token, self.stream) or self._obey(token)):
                    self._typeset(token)
            except Malformed as error:
                self.reading.out.problem(str(error), (token.call or token).text, token.place)

    def _obey(self, token: Token) -> bool:
        """Act on a token that counts in the preamble too."""
        text, out = token.text, self.reading.out
        if text.startswith("%"):
            out.comment(text, token.place)
        elif text == r"\begin{document}":
            self.in_preamble = False
        elif text in _INCLUDES:
            self._include(token)
        elif text in _PACKAGES:
            self._use_packages(token)
        elif text in _LEVELS and (text == r"\title" or not self.in_preamble):
            self._skip_options()
            title = self.stream.argument()
            out.start_title(token.place, _LEVELS[text])
            self._title(title, token)
        elif text == _END_OF_TITLE:
            out.end_title()
            self.in_title = False
        else:
            return self.in_preamble and not self.in_title
        return True

    def _typeset(self, token: Token) -> None:
        text, place, stream, out = token.text, token.place, self.stream, self.reading.out
        if text == "$":
            opener = "$" + (stream.pop().text if stream.peek() == "$" else "")
            read_opened(opener, place, stream, self.reading)
        elif text[0] not in "\\&":
            out.words({"{": "", "}": "", "~": " "}.get(text, text), place)
        elif text in (r"\(", r"\[") or OPENER.fullmatch(text):
            read_opened(text, place, stream, self.reading)
        elif text == r"\ensuremath":
            read_whole(stream.argument(), place, self.reading, display=False)
        elif text in (r"\begin{frame}", r"\frame"):
            self._skip_options()
            title = stream.optional("{", "}") if text != r"\frame" else None
            out.start_title(place, SLIDE_LEVEL)
            self._title(title or [], token)
        elif text == r"\frametitle":
            self._skip_options()
            title = stream.argument()
            out.retitle_slide(place)
            self._title(title, token)
        else:
            out.words(self._words(text), place)

    def _words(self, command: str) -> str:
        """What a command adds to the prose."""
        stream = self.stream
        if stream.peek() == "<" and command[1:2].isalpha():
            stream.optional("<", ">")
        if _SETTINGS.fullmatch(command):
            self._skip_options()
            stream.optional("{", "}")
        elif command == "\\\\" or command in (r"\begin{figure}", r"\begin{table}"):
            if stream.peek() == "[":
                stream.optional()
            return " "
        if statement := _STATEMENTS.fullmatch(command):
            return f"{PARAGRAPH}{statement[1].title()}. "
        if command[1:] in ("%", "$", "&", "#", "_"):
            return command[1]
        return PARAGRAPH if _BREAKS.fullmatch(command) else _symbols().get(command, "")

    def _title(self, title: list[Token], command: Token) -> None:
        self.in_title = True
        self.stream.push(
            [*title, Token(PARAGRAPH, command.place), Token(_END_OF_TITLE, command.place)]
        )

    def _skip_options(self) -> None:
        self.stream.take("*")
        self.stream.optional("<", ">")
        while self.stream.optional() is not None:
            pass

    def _include(self, command: Token) -> None:
        name = self._file_name()
        if command.text.endswith("import"):
            name = os.path.join(name, self._file_name())
        names = [name] if name.endswith(".tex") else [name + ".tex", name]
        include(names, command.place, self.reading.muted() if self.in_preamble else self.reading)

    def _file_name(self) -> str:
        self.stream.skip_spaces()
        tokens = self.stream.optional("{", "}")
        if tokens is None:
            tokens = []
            while self.stream.peek().strip():
                tokens.append(self.stream.pop())
        name, kept = self.reading.expander.stream(tokens), []
        while name:
            if not self.reading.expander.carry_out(token := name.pop(), name):
                kept.append(token)
        return spell(kept).strip('"')

    def _use_packages(self, command: Token) -> None:
        """Take the macros of the project's own packages."""
        self._skip_options()
        for package in spell(self.stream.argument()).split(","):
            names = [package.strip() + ".sty"]
            if self.reading.project.find(names, command.place.path):
                include(names, command.place, self.reading.muted())


@cache
def _symbols() -> dict[str, str]:
    r"""The text of commands such as \ldots and \ss."""
    return {
        "\\" + spec.macroname: text
        for spec in get_default_latex_context_db().iter_macro_specs()
        if isinstance(text := spec.simplify_repl, str) and not re.search("%[s(]", text)
    }
