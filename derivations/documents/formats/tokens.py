r"""LaTeX as a stack of located tokens, from which a macro takes its arguments as TeX does.

A parser that builds a tree cannot do this job: `\be ... \ee` is a formula only after expansion.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from derivations.documents.source import Place
from derivations.errors import DocumentError

PARAGRAPH = "\n\n"
# Stands for a value that the document computes when it is rendered.
COMPUTED = r"\computedvalue"
ENVIRONMENTS = (
    "equation|align|alignat|flalign|xalignat|gather|multline|eqnarray|displaymath|math|dmath"
    "|IEEEeqnarray|empheq"
)
# Environments whose name tells the reader what kind of statement follows.
STATEMENTS = (
    "definition|assumption|theorem|lemma|proposition|corollary|proof|example|exercise|solution"
    "|remark"
)
MAX_EXTRA_STEPS = 1_000_000
STEPS_PER_TOKEN = 10

_CODE = (
    "[vV]erbatim|BVerbatim|alltt|semiverbatim|comment|lstlisting|minted|filecontents|Sinput|Soutput"
    "|knitrout|pycode|stlog|tikzpicture|pgfpicture|algorithmic"
)
_TOKEN = re.compile(
    rf"""
      (?P<code>\\begin\{{(?P<environment>(?:{_CODE})\*?)\}} | ^<<[^\n]{{0,500}}>>=)
    | (?P<hidden>\\(?:verb\*?|lstinline)(?P<mark>[^\sA-Za-z{{\[])[^\n]{{0,500}}?(?P=mark)
        | \\(?:url|href|lstinline|mintinline\{{\w+\}})\{{[^{{}}\n]*\}})
    | (?P<computed>\\Sexpr\{{[^{{}}\n]*\}})
    | (?P<edge>\\(?:begin|end)[ ]*\{{[\w*]+\}})
    | \\[A-Za-z@]+ | \\[^\n] | %[^\n]* | \#{{1,8}}[1-9] | [A-Za-z]+ | \d+
    | (?P<space>[^\S\n]*\n(?:\s*\n)? | [^\S\n]+ | \\(?=\n))
    | .
    """,
    re.VERBOSE | re.MULTILINE,
)


class Malformed(Exception):
    """LaTeX that cannot be followed. It spoils one formula, and reading goes on."""


@dataclass(slots=True, eq=False)
class Token:
    """A command, word, space, comment or character. `\\begin{name}` is one token."""

    text: str
    place: Place
    # The token in the source whose expansion made this one.
    call: Token | None = None
    expandable: bool = True


def tokenize(text: str, place: Place) -> list[Token]:
    """The tokens of text that starts at `place`, without its code listings."""
    return list(_tokens(text, place))


def _tokens(text: str, place: Place) -> Iterator[Token]:
    position = 0
    unclosed: set[str] = set()
    while match := _TOKEN.match(text, position):
        start, position, kind, word = position, match.end(), match.lastgroup, match[0]
        if kind == "code":
            closer = rf"\end{{{match['environment']}}}" if match["environment"] else "\n@"
            end = -1 if closer in unclosed else text.find(closer, position)
            if end < 0:
                unclosed.add(closer)
            else:
                position, word = end + len(closer), " "
        elif kind == "space":
            word = PARAGRAPH if word.count("\n") > 1 else " "
        elif kind == "edge":
            word = word.replace(" ", "")
        elif kind:
            word = COMPUTED if kind == "computed" else " "
        yield Token(word, place)
        if kind and (lines := text.count("\n", start, position)):
            place = Place(place.path, place.line + lines, place.cell)


def spell(tokens: Sequence[Token]) -> str:
    return "".join(token.text for token in tokens).strip()


class Stream:
    """The tokens that are still to be read."""

    def __init__(self, tokens: Sequence[Token], allowance: Allowance) -> None:
        self._stack = list(reversed(tokens))
        self._allowance = allowance
        self.place = Place("", 1)  # That of the last token taken.
        allowance.steps += STEPS_PER_TOKEN * len(tokens)

    def __bool__(self) -> bool:
        return bool(self._stack)

    def peek(self) -> str:
        return self._stack[-1].text if self._stack else ""

    def pop(self) -> Token:
        token = self._stack.pop()
        self.place = token.place
        self._allowance.spend(1, token.place)
        return token

    def push(self, tokens: Sequence[Token]) -> None:
        if tokens:
            self._allowance.spend(len(tokens), tokens[0].place)
        self._stack.extend(reversed(tokens))

    def take(self, text: str) -> bool:
        """Pass over `text`, and the spaces before it, if it comes next."""
        skipped = self.skip_spaces()
        if self.peek() == text:
            self.pop()
            return True
        self.push(skipped)
        return False

    def skip_spaces(self) -> list[Token]:
        skipped = []
        while self.peek() == " " or self.peek().startswith("%"):
            skipped.append(self.pop())
        return skipped

    def argument(self) -> list[Token]:
        """A group without its braces, or else one command or character."""
        self.skip_spaces()
        if self.peek() in ("", "}", "$", PARAGRAPH):
            raise Malformed("an argument is missing")
        token = self.pop()
        if token.text == "{":
            return self.until("}")
        if token.text.isalnum() and len(token.text) > 1:
            self.push([replace(token, text=token.text[1:])])
            return [replace(token, text=token.text[0])]
        return [token]

    def optional(self, opener: str = "[", closer: str = "]") -> list[Token] | None:
        return self.until(closer) if self.take(opener) else None

    def until(self, closer: str) -> list[Token]:
        """The tokens before the next `closer` outside braces. Without one, nothing is consumed."""
        taken: list[Token] = []
        depth = 0
        while self._stack and depth >= 0:
            token = self.pop()
            if token.text == closer and depth == 0:
                return taken
            depth += (token.text == "{") - (token.text == "}")
            taken.append(token)
        self.push(taken)
        raise Malformed(f"a closing {closer.strip() or 'space'} is missing")


@dataclass(slots=True)
class Allowance:
    """The work left for one document. It grows with the source, so reading takes linear time."""

    steps: int = MAX_EXTRA_STEPS

    def spend(self, steps: int, place: Place) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise DocumentError(
                f"{place}: following the macros and braces of this document passes the limit on "
                "work; look for a macro that calls itself or a brace that is never closed"
            )
