"""Finds the maths, code and comments in Markdown.

This comes before the Markdown parser, because a formula may hold lines that would start a list,
underline a heading, split a table cell or end a paragraph.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from derivations.documents.formats.definitions import DEFINERS
from derivations.documents.formats.tokens import ENVIRONMENTS, STATEMENTS


class Kind(Enum):
    INLINE = auto()
    DISPLAY = auto()
    DEFINITION = auto()
    COMMENT = auto()
    INCLUDE = auto()
    UNCLOSED = auto()
    # Markup or code, which gives way to the Markdown in `note`.
    MARKUP = auto()


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the source, whose content starts at `inner`.

    `note` is a display's environment, the delimiter that was not closed, or what replaces markup.
    """

    kind: Kind
    start: int
    end: int
    inner: int = 0
    content: str = ""
    note: str = ""


_MARGIN = r"^[ \t>]*+(?:(?:[-+*]|\d{1,9}[.)])[ \t]++)?"
_DEFINERS = "|".join(map(re.escape, DEFINERS))
_START = re.compile(
    rf"""
      {_MARGIN}(?P<fence>(?P<marks>`{{3,}}+(?=[^`\n]*$)|~{{3,}}+(?=[ ]?[\w{{.]|[ \t]*$)|:{{3,}}+)
        (?P<info>.*))
    | ^(?P<slide>---[ ]*\n(?:[\w-]+:.*\n(?:[ ].*\n)*+)++---[ ]*$)
    | ^(?P<remark>%.*|\[(?://|comment)\]:.*)
    | ^[ \t]*+(?P<definition>(?:{_DEFINERS})(?![A-Za-z]))
    | (?P<include>(?:\{{\{{<[ ]*include[ ]+|\\input\{{)(?P<file>[^\s<>{{}}]+)(?:[ ]*>\}})?\}})
    | (?P<role>\{{math\}}`|\$`(?!r[ ]|\{{\w+\}}))
    | (?P<pair>\{{\$\$\}}|\$\$|\\{{1,2}}[(\[]
        |\\begin\{{(?P<environment>{ENVIRONMENTS}|aligned|alignedat|gathered|split|array)\*?\}})
    | (?P<comment><!--|\{{%-?[ ]*comment[ ]*-?%\}})
    | (?P<listing><(?P<tag>pre|code|script|style)\b|\{{%[ ]*highlight\b)
    | (?P<markup>\{{\{{[<%][^{{}}\n]*\}}\}}|\{{%[^{{}}\n]*%\}}|\{{[\#:.][^{{}}\n$]*\}}
        |(?<=[)\]])\{{\w+=[^{{}}\n$]*\}}|\\(?:eq)?ref\{{[^{{}}\n]*\}}
        |\{{[a-z:]+\}}(?=`)|(?<=\]\()[^\s()\[]++(?=[ )]))
    | (?P<ticks>`++) | (?P<dollar>\$) | \\[^\n]
    """,
    re.VERBOSE | re.MULTILINE,
)
_CLOSERS = {
    "{$$}": "{/$$}",
    "$$": "$$",
    r"\(": r"\)",
    r"\[": r"\]",
    r"\\(": r"\\)",
    r"\\[": r"\\]",
}
_BLANK_LINE = r"\n[ \t>]*+(?:\n|\Z)"
# Fenced blocks that hold more Markdown, in MyST, bookdown and Pandoc.
_CONTAINER = re.compile(
    rf"\{{(?:=latex|=tex|(?:prf:)?(?P<statement>{STATEMENTS})|prf:\w+|admonition|attention|caution"
    r"|danger|error|hint|important|note|seealso|tip|warning|margin|sidebar|aside|dropdown|toggle"
    r"|topic|card|tab-set|tab-item|grid[\w-]*|div|container|epigraph|figure|table|list-table"
    r"|block2?|asis|(?:exercise|solution)-start)[},\s]"
)
_OPTIONS = re.compile(r"(?:\n[ \t>]*+:[\w-]+:.*)*+")
_SLIDEV_HIGHLIGHTS = re.compile(r"\A *\{(?:[\d|,-]|all)+\}(?:\{[^{}\n]*\})? *(?=\n)")
_INLINE_MATHS = re.compile(
    r"(?:\\(?:text\w*|mbox)\{[^{}]{0,200}\}|\\.|`(?:r|\{\w+\}) [^`\n]{0,500}`|[^$\\`\n]++"
    r"|\n(?![ \t>]*+\n))*+"
)
_WORDS_IN_MATHS = re.compile(r"\\(?:text\w*|mbox|mathrm|operatorname) ?\{[^{}]*\}|`[^`]*`")
_WORD = re.compile(r"(?:^|\s)(?!d[a-z]\b|xy|log|exp|ln|var|cov|se\b)[a-z]{2,}[,.:;]?(?:\s|$)")
_PROSE = re.compile(
    r"\n[ \t>]*+\n[ \t>]*+(?:\#+[ ]|```|---|(?:(?:[-*]|\d+\.)[ ])?[*_]{0,3}[A-Za-z][a-z]++[*_,:.]*+"
    r"(?:[ ]++[A-Za-z$]|[ ]*+\n))"
    r"|\n[ \t>]*+(?:[A-Za-z]{2,}+,?[ ]){3}[A-Za-z ,.:]*+(?:\n|\$)"
)


def find_spans(text: str) -> Iterator[Span]:
    scanner = _Scanner(text)
    position = 0
    while match := _START.search(text, position):
        span = scanner.span(match)
        position = span.end if span else match.end()
        if span:
            yield span


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found: dict[str, re.Match[str] | None] = {}
        self._containers: list[str] = []

    def span(self, match: re.Match[str]) -> Span | None:
        kind = match.lastgroup
        if kind is None:
            return None
        start, end = match.span(kind)
        match kind:
            case "fence":
                return self._fence(match)
            case "pair":
                return self._pair(match)
            case "dollar":
                return self._dollar(start)
            case "ticks":
                return self._code(match)
            case "definition":
                return self._definition(start)
            case "role":
                return self._closed(Kind.INLINE, match, r"`\$" if "$" in match[0] else "`")
            case "comment":
                return self._closed(Kind.COMMENT, match, r"-?-->|\{%-? *endcomment *-?%\}")
            case "listing":
                closer = f"</{match['tag']}>" if match["tag"] else r"endhighlight *%\}"
                return self._closed(Kind.MARKUP, match, closer)
            case "remark":
                return Span(Kind.COMMENT, start, end, start, match[0])
            case "include":
                return Span(Kind.INCLUDE, start, end, start, match["file"].strip("\"'"))
        return Span(Kind.MARKUP, start, end, note="\n---\n" if kind == "slide" else "")

    def _next(self, pattern: str, position: int) -> re.Match[str] | None:
        """Search forward. Remembering the answer keeps a run of unclosed openers linear."""
        known = self._found.get(pattern)
        if pattern not in self._found or (known and known.start() < position):
            self._found[pattern] = re.compile(pattern, re.MULTILINE).search(self._text, position)
        return self._found[pattern]

    def _paragraph_end(self, position: int) -> int:
        blank = self._next(_BLANK_LINE, position)
        return blank.start() if blank else len(self._text)

    def _unclosed(self, start: int, end: int) -> Span:
        quoted = self._text[start : start + 200].partition("\n\n")[0]
        return Span(Kind.UNCLOSED, start, end, start, quoted, self._text[start:end])

    def _closed(self, kind: Kind, opener: re.Match[str], closer: str) -> Span:
        start, inner = opener.span()
        if found := self._next(closer, inner):
            return Span(kind, start, found.end(), inner, self._text[inner : found.start()])
        return self._unclosed(start, inner)

    def _fence(self, match: re.Match[str]) -> Span:
        (start, end), marks, info = match.span("fence"), match["marks"], match["info"].strip()
        if not info and self._containers and marks.startswith(self._containers[-1]):
            self._containers.pop()
            return Span(Kind.MARKUP, start, end, note="\n")
        options = _OPTIONS.match(self._text, end)
        inner = options.end() if options else end
        is_maths = info.startswith("{math}") or info in ("math", "$", "{.math}")
        is_division = marks[0] == ":" and not re.match(r"\{(?:code|include|math)", info)
        container = _CONTAINER.match(info)
        if container or (is_division and not is_maths):
            if info:
                self._containers.append(marks)
            statement = container and container["statement"]
            return Span(
                Kind.MARKUP, start, inner, note=f"\n{statement.title()}." if statement else ""
            )
        closer = self._next(rf"^[ \t>]*+{marks[0]}{{{min(len(marks), 20)},}}+[ \t]*$", end)
        if closer is None:
            return self._unclosed(start, match.end("marks"))
        if name := re.match(r"\{include\} +(\S+)|\{r\b.*\bchild *= *[\"']([^\"']+)", info):
            return Span(Kind.INCLUDE, start, closer.end(), start, name[1] or name[2])
        if not is_maths:
            return Span(Kind.MARKUP, start, closer.end(), note="\n")
        first_line = info.partition("{math}")[2] + "\n" * self._text.count("\n", end, inner)
        content = first_line + self._text[inner : closer.start()]
        # MyST sets each paragraph of a block as an equation of its own.
        content = re.sub(r"(?<=[^\s\\])(?=\n[ \t]*+\n\s*+\S)", r" \\\\", content)
        return Span(Kind.DISPLAY, start, closer.end(), start, content)

    def _code(self, match: re.Match[str]) -> Span | None:
        start, inner = match.span()
        closer = (
            self._next(f"(?<!`)`{{{len(match[0])}}}(?!`)", inner) if len(match[0]) < 9 else None
        )
        if closer is None or closer.start() > self._paragraph_end(inner):
            return None
        content = self._text[inner : closer.start()]
        if re.match(r"\$(?![\w$\\])", self._text[closer.end() : closer.end() + 2]):  # Markua
            return Span(Kind.INLINE, start, closer.end() + 1, inner, content)
        return Span(Kind.MARKUP, start, closer.end(), note=content if content.isalnum() else "…")

    def _definition(self, start: int) -> Span:
        """A definition outside maths, as Pandoc allows: its lines, until the braces balance."""
        end, depth, limit = start, 0, self._paragraph_end(start)
        while end < limit and (end == start or depth > 0):
            line_end = self._text.find("\n", end + 1, limit)
            line = self._text[end : line_end if line_end >= 0 else limit]
            depth += len(re.findall(r"(?<!\\)\{", line)) - len(re.findall(r"(?<!\\)\}", line))
            end += len(line)
        return Span(Kind.DEFINITION, start, end, start, self._text[start:end])

    def _pair(self, match: re.Match[str]) -> Span | None:
        (start, inner), opener = match.span(), match[0]
        closer = _CLOSERS.get(opener) or opener.replace("begin", "end", 1)
        found = self._next(rf"(?<!\\)(?:\\\\)*?({re.escape(closer)}|{re.escape(opener)})", inner)
        content = self._text[inner : found.start(1)] if found else ""
        if not found or found[1] != closer or _PROSE.search(content) or self._opens(found, content):
            span = self._unclosed(start, inner)
            # A backslash before a bracket may only be Markdown's escape.
            return None if opener[-1] in "([" and "=" not in span.content else span
        if opener == "$$":
            content = _SLIDEV_HIGHLIGHTS.sub("", content)
        elif opener.startswith("\\\\"):
            content = content.replace("\\\\", "\\")
        inline = opener[-1] == "(" or (closer[-1] in "$}" and self._within_line(start, found.end()))
        kind = Kind.INLINE if inline and not match["environment"] else Kind.DISPLAY
        return Span(kind, start, found.end(), inner, content, match["environment"] or "")

    def _opens(self, closer: re.Match[str], content: str) -> bool:
        """Whether the dollars that should close a display rather start the next one."""
        after = self._text[closer.end() : closer.end() + 2].strip(" ")
        starts_maths = after[:1].isalnum() or after.startswith("\\")
        return closer[1] == "$$" and content.rstrip(" ").endswith("\n\n") and starts_maths

    def _within_line(self, start: int, end: int) -> bool:
        """Whether double dollars stand among words, as kramdown and Leanpub write inline maths."""
        before = self._text[max(0, start - 40) : start].rpartition("\n")[2]
        after = self._text[end : end + 40].partition("\n")[0]
        among_words = re.search("[A-Za-z]{2}", before) or re.match("[ ,.;:]*[A-Za-z]", after)
        return bool(among_words) and "\n" not in self._text[start:end]

    def _dollar(self, start: int) -> Span | None:
        text, inner = self._text, start + 1
        body = _INLINE_MATHS.match(text, inner)
        content, end = (body[0], body.end()) if body else ("", inner)
        if text.startswith("$", end) and _is_maths(content, text[end + 1 : end + 2]):
            return Span(Kind.INLINE, start, end + 1, inner, content)
        meant_as_maths = (
            re.match(r"[A-Za-z\\][^=\n]*=", content) and not text[start - 1 : start].isalnum()
        )
        return self._unclosed(start, inner) if meant_as_maths else None


def _is_maths(content: str, following: str) -> bool:
    """Tell a formula between two dollars from the words between two prices."""
    has_notation = re.search(r"[\\=^_]", content) is not None
    has_words = _WORD.search(_WORDS_IN_MATHS.sub("", content)) is not None
    if not content.strip() or (following.isdigit() and (content[0].isdigit() or not has_notation)):
        return False
    if content[-1].isspace() or content[-1] in "(*":
        is_price = content[0].isdigit() and not has_notation
        closes = not (following.isalpha() or following == "\\")
        return not is_price and (not has_words or (has_notation and closes))
    return not content[0].isspace() or has_notation or not has_words
