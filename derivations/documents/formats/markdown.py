"""Markdown and its dialects: MyST, Quarto, R Markdown, Slidev, Leanpub, GitHub and kramdown."""

import html
import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from derivations.documents.formats.builder import SLIDE_LEVEL
from derivations.documents.formats.formulas import read_whole
from derivations.documents.formats.front_matter import read_front_matter
from derivations.documents.formats.reading import Reading
from derivations.documents.formats.spans import Kind, Span, find_spans
from derivations.documents.formats.tex import read_tex
from derivations.documents.formats.tokens import COMPUTED, PARAGRAPH, Malformed, tokenize
from derivations.documents.source import Place

# A Unicode non-character, which Markdown passes through and no entity can produce.
_MARK = "\ufdd0"
_STAND_IN = re.compile(rf"{_MARK}(\d+){_MARK}")
_SLIDES = re.compile(r"^(?:theme|marp|transition|class):|revealjs|beamer|slid[ey]|xaringan", re.M)
# What is indented under one of these is text in some dialect, though CommonMark calls it code.
_HOLDS_TEXT = re.compile(r"\s*(?:\(?(?:\w{1,4}|[#@])[.)]\s|!!!|\?\?\?|=== |[:~<]|\[\^)")
_REWRITES = (
    (re.compile(r"`(?:r|\{\w+\}) [^`\n]*`"), COMPUTED.replace("\\", r"\\") + " "),
    (re.compile(r"(?<=\d)(?:%| %(?=[ .,]*+\Z))"), r"\\%"),
    (re.compile(r"(?<!\\)\\([_*])"), r"\1"),
    (re.compile(r"\(\\#eq:[\w/-]+\)"), ""),  # A bookdown label
    (re.compile("&lt;"), "<"),
    (re.compile("&gt;"), ">"),
    (re.compile("&amp;"), "&"),
)


def read_markdown(text: str, place: Place, reading: Reading) -> None:
    front_matter = read_front_matter(text, place, reading)
    body = text[len(front_matter) :].replace(_MARK, "\ufffd")
    start = replace(place, line=place.line + front_matter.count("\n"))
    _Page(body, start, reading, is_deck=bool(_SLIDES.search(front_matter))).read()


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").enable("table").disable("fence")


class _Page:
    """Markdown in which a numbered stand-in has taken the place of each formula and comment."""

    def __init__(self, text: str, start: Place, reading: Reading, *, is_deck: bool) -> None:
        self._text, self._start, self._reading, self._is_deck = text, start, reading, is_deck
        self._newlines = [match.start() for match in re.finditer("\n", text)]
        self._spans: list[Span] = []
        self._done = 0
        # Where each line of the masked text starts in the source.
        self._origins = [0]
        self._masked = "".join(self._mask())
        self._lines = self._masked.split("\n")

    def _mask(self) -> Iterator[str]:
        position = 0
        for span in (*find_spans(self._text), Span(Kind.MARKUP, len(self._text), len(self._text))):
            between = self._text[position : span.start]
            self._origins += [position + match.end() for match in re.finditer("\n", between)]
            yield between
            if span.kind is Kind.MARKUP:
                self._origins += [span.start] * span.note.count("\n")
                yield span.note
            else:
                yield f"{_MARK}{len(self._spans)}{_MARK}"
                self._spans.append(span)
            position = span.end

    def _place(self, offset: int) -> Place:
        line = self._start.line + bisect_left(self._newlines, offset)
        return Place(self._start.path, line, self._start.cell)

    def read(self) -> None:
        out, place = self._reading.out, self._start
        above = line = 0
        for token in _parser().parse(self._masked):
            if token.map:
                above, line = line, token.map[0]
                place = self._place(self._origins[line])
            if token.type == "heading_open":
                out.start_title(place, int(token.tag[1]))
            elif token.type == "heading_close":
                out.end_title()
            elif token.type == "hr" and self._is_deck:
                out.start_title(place, SLIDE_LEVEL)
                out.end_title()
            elif token.type == "code_block" and self._is_code(slice(above, line)):
                self._skip(token.content)
            elif token.type in ("inline", "html_block", "code_block"):
                self._prose(_plain(token) + PARAGRAPH, place)
        self._emit_before(len(self._spans))

    def _is_code(self, above: slice) -> bool:
        """Whether an indented block is code, given the lines of the block above it."""
        return not any(map(_HOLDS_TEXT.match, self._lines[above]))

    def _skip(self, code: str) -> None:
        for number in map(int, _STAND_IN.findall(code)):
            self._emit_before(number)
            self._done = number + 1

    def _prose(self, text: str, place: Place) -> None:
        for index, part in enumerate(_STAND_IN.split(text)):
            if index % 2:
                self._emit_before(int(part) + 1)
                place = self._place(self._spans[int(part)].end)
            elif part:
                self._reading.out.words(part, place)

    def _emit_before(self, number: int) -> None:
        """Add the spans up to this one, so that none is lost where the parser drops text."""
        for span in self._spans[self._done : number]:
            try:
                self._emit(span)
            except Malformed as error:
                source = self._text[span.start : span.end]
                self._reading.out.problem(str(error), source, self._place(span.start))
        self._done = max(self._done, number)

    def _emit(self, span: Span) -> None:
        reading, place = self._reading, self._place(span.start)
        if span.kind is Kind.COMMENT:
            reading.out.comment(span.content, place)
        elif span.kind is Kind.UNCLOSED:
            reading.out.problem(f"{span.note} is never closed", span.content, place)
        elif span.kind is Kind.DEFINITION:
            read_tex(span.content, place, reading)
        elif span.kind is Kind.INCLUDE:
            _include(span.content, place, reading)
        else:
            tokens = tokenize(self._latex(span), self._place(span.inner))
            display = span.kind is Kind.DISPLAY
            read_whole(tokens, place, reading, display=display, environment=span.note)

    def _latex(self, span: Span) -> str:
        """A formula without the Markdown that is mixed into it."""
        latex = span.content
        index = bisect_left(self._newlines, span.start)
        line = self._newlines[index - 1] + 1 if index else 0
        margin = re.match(r"[A-Z](?=>)>|[ \t>*+-]*", self._text[line : min(span.start, line + 40)])
        if margin and (quotes := margin[0].count(">")):
            latex = re.sub(rf"\n(?:[ \t]*+[A-Z]?>){{1,{quotes}}}", "\n", latex)
        for pattern, replacement in _REWRITES:
            latex = pattern.sub(replacement, latex)
        return latex


def _include(name: str, place: Place, reading: Reading) -> None:
    names = [name.lstrip("/"), name + ".tex"]
    with reading.project.include(names, place.path) as (path, text):
        read = read_tex if path.endswith(".tex") else read_markdown
        read(text, Place(path, 1), reading)


def _plain(token: Token) -> str:
    if token.type == "inline":
        return "".join(_inline_words(token.children or ()))
    return html.unescape(re.sub("<[^<>]*>", " ", token.content))


def _inline_words(tokens: Sequence[Token]) -> Iterator[str]:
    for token in tokens:
        if token.type in ("text", "text_special"):
            yield token.content
        elif token.type == "image":
            yield from _inline_words(token.children or ())
        elif token.type in ("softbreak", "hardbreak") or token.content.startswith("<br"):
            yield " "
