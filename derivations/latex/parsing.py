"""Tokens to syntax, by the grammar in grammar.lark."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import lark
from lark.lexer import Lexer

from derivations.latex.cursor import MAX_DEPTH
from derivations.latex.syntax import CLOSERS, MATRIX_ALGEBRA, Node, Unreadable, name, scripts
from derivations.latex.tokens import Token

MAX_TOKENS = 2_000
MAX_DIGITS = 40

_Plain = tuple[str, str]
_KEPT = {
    "NUMBER",
    "NAME",
    "ACCENT",
    "MARK",
    "DEGREE",
    "OPEN",
    "CLOSE",
    "RELATION",
    "TIMES",
    "SLASH",
}
_BLANK = {"SPACE", "GAP", "AMP", "ROW"}
ENDS_OPERAND = {"NUMBER", "NAME", "CLOSE", "END", "MARK", "PERCENT", "OTHER", "BAR"}
_COMPOUNDS = {"argmin", "argmax", "adjR", "AdjR", "adjustedR", "AdjustedR"}
_PREFIXES = {"sum", "prod", "exp", "log"}


def parse(tokens: Sequence[Token]) -> Node:
    """The syntax of one side of a relation, or `Unreadable`."""
    if len(tokens) > MAX_TOKENS:
        raise Unreadable(f"a side has more than the limit of {MAX_TOKENS} symbols")
    complaints = [token.text for token in tokens if token.kind == "OTHER"]
    if complaints:
        raise Unreadable(MATRIX_ALGEBRA if MATRIX_ALGEBRA in complaints else complaints[0])
    return _parse(tuple((t.kind, t.text) for t in tokens if t.kind not in _BLANK))


@lru_cache(maxsize=4096)
def _parse(tokens: tuple[_Plain, ...]) -> Node:
    if not tokens:
        raise Unreadable("one side is empty")
    try:
        node: Node = _parser().parse(_signs(_bars(_words(tokens))))  # type: ignore[assignment]
    except lark.UnexpectedToken as error:
        found = "its end" if error.token.type == "$END" else f"'{error.token}'"
        raise Unreadable(f"the formula cannot be read at {found}") from None
    if _height(node) > 2 * MAX_DEPTH:
        raise Unreadable(f"the formula is nested deeper than the limit of {MAX_DEPTH}")
    return node


def _height(node: Node) -> int:
    height, level = 0, [node]
    while level:
        height, level = height + 1, [part for above in level for part in above.parts]
    return height


def _words(tokens: Sequence[_Plain]) -> list[_Plain]:
    """Words within a side are a name, and so is `arg min`."""
    found: list[_Plain] = []
    for kind, text in tokens:
        if found and found[-1][0] == kind == "NAME" and found[-1][1] + text in _COMPOUNDS:
            found[-1] = ("NAME", found[-1][1] + text)
        elif kind == "NUMBER" and len(text) > MAX_DIGITS:
            raise Unreadable(f"a number has more than the limit of {MAX_DIGITS} digits")
        else:
            found.append(("NAME", text) if kind == "WORDS" else (kind, text))
    return found


def _bars(tokens: list[_Plain]) -> list[_Plain]:
    """Decide whether each plain bar opens, closes or means "given"."""
    levels: list[list[int]] = [[]]
    for place, (kind, _) in enumerate(tokens):
        if kind in ("OPEN", "BEGIN"):
            levels.append([])
        elif kind in ("CLOSE", "END") and len(levels) > 1:
            _pair(tokens, levels.pop())
        elif kind == "BAR":
            levels[-1].append(place)
        if len(levels) > MAX_DEPTH:
            raise Unreadable(f"the formula is nested deeper than the limit of {MAX_DEPTH}")
    _pair(tokens, levels[0])
    return tokens


def _pair(tokens: list[_Plain], places: list[int]) -> None:
    depth = 0
    for count, place in enumerate(places):
        follows = place > 0 and tokens[place - 1][0] in ENDS_OPERAND
        if follows and depth:
            kind, depth = "CLOSE", depth - 1
        elif follows and (len(places) - count) % 2:
            kind = "GIVEN"
        else:
            kind, depth = "OPEN", depth + 1
        tokens[place] = kind, tokens[place][1]


def _signs(tokens: list[_Plain]) -> list[_Plain]:
    """A minus after an operator, as in `a * -b` or `sum -x`, belongs to the next factor."""
    awaiting = [False]
    for place, (kind, text) in enumerate(tokens):
        if kind == "BEGIN":
            awaiting.append(False)
        elif kind == "END" and len(awaiting) > 1:
            awaiting.pop()
        elif kind not in ("SUB", "SUP"):
            if kind == "MINUS" and awaiting[-1]:
                tokens[place] = "NEGATIVE", text
            operator = kind in ("TIMES", "SLASH", "PLUS", "MINUS") or text in _PREFIXES
            braced = place + 1 < len(tokens) and tokens[place + 1][0] == "BEGIN"
            awaiting[-1] = operator and not braced
    return tokens


class _Feed(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Sequence[_Plain]) -> Iterator[lark.Token]:  # type: ignore[override]
        for kind, text in tokens:
            yield lark.Token(kind if kind in _KEPT else "_" + kind, text or kind.lower())


class _Build(lark.Transformer[lark.Token, Node]):
    def __default__(self, data: str, children: list[Any], meta: object) -> Any:
        if data.startswith("_"):
            return lark.Tree(data, children)
        texts = [str(child) for child in children if isinstance(child, lark.Token)]
        parts = tuple(child for child in children if isinstance(child, Node))
        return Node(str(data), texts[0] if texts else "", parts)

    def bracket(self, children: list[Any]) -> Node:
        opener, content, closer = children
        if CLOSERS[opener] != closer and {str(opener), str(closer)} - set("()[]"):
            raise Unreadable(f"{opener} is closed by {closer}")
        return Node("bracket", str(opener), (content,))

    def group(self, children: list[Node]) -> Node:
        (content,) = children
        several = content.kind in ("sum", "product", "neg", "list", "given")
        return Node("bracket", "{", (content,)) if several else content

    def sub(self, children: list[Node]) -> Node:
        """The subscript goes inside the superscript, whichever was written first."""
        base, script = children
        if base.kind == "sup":
            return Node("sup", "", (Node("sub", "", (base.parts[0], script)), base.parts[1]))
        return Node("sub", "", (base, script))

    def sup(self, children: list[Node]) -> Node:
        base, script = children
        if base.kind == "sup" and scripts(base)[0].text in ("sum", "prod"):
            raise Unreadable("a sum has two upper limits")
        return Node("sup", "", (base, script))

    def percent(self, children: list[Node]) -> Node:
        return Node("frac", "%", (children[0], Node("number", "100")))

    def higher_root(self, children: list[Any]) -> Node:
        degree, body = children
        order = Node("number", str(degree)) if degree.isdecimal() else name(str(degree))
        return Node("root", "", (body, order))


@cache
def _parser() -> lark.Lark:
    return lark.Lark.open(
        "grammar.lark", rel_to=__file__, parser="lalr", lexer=_Feed, transformer=_Build()
    )
