"""A formula's rows, columns and words, sorted into chains of relations."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from derivations.latex.parsing import ENDS_OPERAND, parse
from derivations.latex.syntax import Node, Unreadable
from derivations.latex.tokens import Token, scan

_OPERATORS = {"PLUS", "MINUS", "TIMES", "SLASH"}
_BLANK = {"SPACE", "GAP", "AMP"}
_DEPTH = {"OPEN": 1, "BEGIN": 1, "CLOSE": -1, "END": -1}


@dataclass(frozen=True)
class Side:
    """What stands between two relation signs. `source` is the formula that the tokens are from."""

    tokens: tuple[Token, ...]
    source: str

    @cached_property
    def _parsed(self) -> Node | str:
        try:
            return parse(self.tokens)
        except Unreadable as error:
            return str(error)

    @property
    def node(self) -> Node | None:
        return self._parsed if isinstance(self._parsed, Node) else None

    @property
    def problem(self) -> str:
        return self._parsed if isinstance(self._parsed, str) else ""

    @property
    def hides_relation(self) -> bool:
        """Whether a bracket that is never closed has swallowed a relation sign."""
        unclosed = sum(_DEPTH.get(token.kind, 0) for token in self.tokens) > 0
        unbraced = (token for token in self.tokens if token.kind not in ("OPEN", "CLOSE"))
        return unclosed and _relates(list(unbraced))

    @property
    def latex(self) -> str:
        if not self.tokens:
            return ""
        text = self.source[min(t.start for t in self.tokens) : max(t.end for t in self.tokens)]
        layout = r"(?<!\\)&|\\\\(\[[\d.]+\w\w\])?|\\(cr|nonumber|notag|pause)\b"
        return " ".join(re.sub(layout, " ", text).split())


@dataclass
class Chain:
    """Sides with a sign between each pair. With no sign, it is a formula that is only mentioned.

    It is `unsure` when the layout leaves doubt about where a side starts or ends, and an `aside`
    when it labels a part of another chain.
    """

    sides: list[Side]
    signs: list[Token] = field(default_factory=list)
    unsure: bool = False
    aside: bool = False


def lay_out(text: str, renamed: Mapping[str, str] | None = None) -> list[Chain | str]:
    r"""The chains of a formula, and the words between them. Some letters may be `renamed`.

    >>> first, words, second = lay_out(r"a &= b \\ &= c \quad \text{and} \quad d < e")
    >>> [side.latex for side in first.sides], words, second.signs[0].text
    (['a', 'b', 'c'], 'and', '<')
    """
    tokens, asides = scan(text)
    if renamed:
        for run in (tokens, *asides):
            run[:] = [token._replace(text=renamed.get(token.text, token.text)) for token in run]
    items: list[Chain | str] = []
    for row, unsure in _joined(_rows(tokens)):
        items += _items(row, text, unsure)
    for aside in asides:
        chains = [item for item in _items(aside, text, False) if isinstance(item, Chain)]
        items += [Chain(chain.sides, chain.signs, aside=True) for chain in chains if chain.signs]
    return items


def _rows(tokens: list[Token]) -> list[list[Token]]:
    rows: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind == "ROW":
            if token.text == "system" and rows[-1] and rows[-1][-1].kind == "OPEN":
                rows[-1].pop()
            rows.append([])
        elif token.kind == "SPACE" and rows[-1] and rows[-1][-1].kind == "SPACE":
            rows[-1][-1] = token._replace(kind="GAP")
        else:
            rows[-1].append(token)
    return [row for row in rows if _solid(row) and [t.kind for t in _solid(row)] != ["CLOSE"]]


def _solid(tokens: Sequence[Token]) -> list[Token]:
    return [token for token in tokens if token.kind not in _BLANK]


def _outer(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    """The tokens outside all brackets. An aligned sign is outside, even if a bracket is open."""
    depth = 0
    for place, token in enumerate(tokens):
        if token.kind == "RELATION" and place and tokens[place - 1].kind == "AMP":
            depth = 0
        change = _DEPTH.get(token.kind, 0)
        if not depth and change <= 0:
            yield place, token
        depth = max(0, depth + change)


def _relates(tokens: Sequence[Token]) -> bool:
    return any(token.kind == "RELATION" for _, token in _outer(tokens))


def _joined(rows: list[list[Token]]) -> Iterator[tuple[list[Token], bool]]:
    """Rows, each with those that continue it, and whether something beside it may belong to it.

    A remark at the end of a row that is continued comes after the whole chain.
    """
    whole: list[Token] = []
    remarks: list[list[Token]] = []
    for row, below, further in zip(rows, [*rows[1:], []], [*rows[2:], [], []], strict=False):
        cut = _remark_start(row, bool(whole))
        if below and _solid(row[:cut]) and _continues(row[:cut], below):
            whole += [*row[:cut], Token("ROW", "", below[0].start, below[0].start)]
            remarks += [row[cut:]] * bool(_solid(row[cut:]))
            continue
        heads = further and _solid(further)[0].kind == "RELATION"
        stray = below and not (_relates(below) or heads or _solid(below)[0].kind == "WORDS")
        yield whole + row, bool(stray) or any(map(_is_column, remarks))
        yield from ((remark, True) for remark in remarks)
        whole, remarks = [], []


def _remark_start(row: list[Token], continuing: bool) -> int:
    first = 0 if continuing else next((k for k, t in _outer(row) if t.kind == "RELATION"), len(row))
    cuts = list(islice((cut for cut in _cuts(row, continuing) if cut[0] >= first), 2))
    listing = any(words in ("implies", "to", "and", ",") and _relates(row[k:]) for k, words in cuts)
    return cuts[0][0] if cuts and not listing else len(row)


def _is_column(remark: list[Token]) -> bool:
    """Whether it is a second column of equations, which later rows may continue as well."""
    return _relates(remark) and all(token.kind != "WORDS" for token in remark)


def _continues(above: list[Token], row: list[Token]) -> bool:
    row = row[: _remark_start(row, continuing=True) or None]
    first, last = (_solid(row) or row)[0], _solid(above)[-1]
    if first.kind in ("RELATION", "PLUS", "TIMES", "SLASH"):
        return True
    if last.kind in _OPERATORS or last.kind == "RELATION":
        return True
    if sum(_DEPTH.get(token.kind, 0) for token in above) > 0 and not _relates(row):
        return True
    if first.kind != "MINUS":
        return False
    indented = row[0].kind == "AMP" and (
        above[0].kind != "AMP" or _solid(above)[0].kind == "RELATION"
    )
    return indented or not _relates(row) or not _relates(above)


def _items(row: list[Token], source: str, unsure: bool) -> list[Chain | str]:
    items: list[Chain | str] = []
    for piece in _tuples(_pieces(row)):
        if isinstance(piece, str):
            items.append(piece)
            continue
        solid = _solid(piece)
        if _is_parenthesis(solid):
            items += _items(solid[1:-1], source, unsure)
            continue
        chain = _chain(piece, source)
        chain.unsure |= unsure
        if items[-1:] == [","] and isinstance(before := items[-2:][0], Chain):
            # A comma with no relation on one side may be part of a list or of a number.
            chain.unsure |= not before.signs
            before.unsure |= not chain.signs and solid[0].kind == "NUMBER"
        if items[-1:] == ["."] and isinstance(before := items[-2:][0], Chain):
            before.unsure |= not chain.signs  # The stop may be a product.
        items.append(chain)
    return items


def _is_parenthesis(tokens: list[Token]) -> bool:
    """Whether a piece is one bracket around a relation or a remark."""
    if tokens[0].kind != "OPEN" or tokens[-1].kind != "CLOSE" or any(_outer(tokens[:-1])):
        return False
    inside = tokens[1:-1]
    nested = inside[:1] and inside[0].kind == "OPEN" and not any(_outer(inside[:-1]))
    return not nested and (_relates(inside) or any(token.kind == "WORDS" for token in inside[:1]))


def _cuts(row: list[Token], related: bool = False) -> Iterator[tuple[int, str]]:
    """Where punctuation, words or a gap end a statement, and the words if there are any."""
    start = 0
    outer = list(_outer(row))
    for count, (place, token) in enumerate(outer):
        related |= token.kind == "RELATION"
        if token.kind in ("COMMA", "STOP", "COLON") or (
            token.kind == "WORDS" and not _is_operand(row, start, place)
        ):
            yield place, token.text
        elif (
            token.kind in ("GAP", "AMP")
            and not _opens_row(row, place)
            and _separates(
                token,
                related,
                _neighbours(row, start, place),
                (outer[k] for k in range(count + 1, len(outer))),
            )
        ):
            yield place, ""
        else:
            continue
        start, related = place + 1, False


def _opens_row(row: list[Token], place: int) -> bool:
    return (
        next((row[k].kind for k in range(place, -1, -1) if row[k].kind not in _BLANK), "") == "ROW"
    )


def _pieces(row: list[Token]) -> list[list[Token] | str]:
    pieces: list[list[Token] | str] = []
    start = 0
    for place, words in [*_cuts(row), (len(row), "")]:
        pieces += [row[start:place]] * any(map(_is_content, row[start:place])) + [words] * bool(
            words
        )
        start = place + 1
    return pieces


def _is_content(token: Token) -> bool:
    return token.kind not in _BLANK and token.kind != "ROW"


def _neighbours(row: list[Token], start: int, place: int) -> tuple[str, str]:
    before = next((row[k].kind for k in range(place - 1, start - 1, -1) if _is_content(row[k])), "")
    after = next((row[k].kind for k in range(place + 1, len(row)) if row[k].kind not in _BLANK), "")
    return before, after


def _is_operand(row: list[Token], start: int, place: int) -> bool:
    """Words next to an operator or a sign name a quantity."""
    if row[place].text in ("implies", "to", "and", "for all"):
        return False
    before, after = _neighbours(row, start, place)
    return before in _OPERATORS | {"RELATION"} or after in ("RELATION", "PLUS", "TIMES", "SLASH")


def _separates(
    gap: Token, related: bool, neighbours: tuple[str, str], ahead: Iterator[tuple[int, Token]]
) -> bool:
    before, after = neighbours
    if before not in ENDS_OPERAND or after in ("RELATION", "PLUS", "TIMES", "SLASH", "ROW", ""):
        return False
    if after != "MINUS":
        return related or gap.kind == "GAP"
    stops = ("RELATION", "COMMA", "WORDS", "ROW")
    return related and next((t.kind for _, t in ahead if t.kind in stops), "") == "RELATION"


def _tuples(pieces: list[list[Token] | str]) -> list[list[Token] | str]:
    """Rejoin `a, b = arg min ...`, which the comma cut."""
    found: list[list[Token] | str] = []
    for piece in pieces:
        before = found[-2] if found[-1:] == [","] and len(found) > 1 else ""
        if isinstance(piece, list) and isinstance(before, list):
            optimum = any(token.text.startswith("arg") for token in before + piece)
            if optimum and _relates(before) != _relates(piece):
                found[-2:] = [
                    [*before, Token("COMMA", ",", before[-1].end, piece[0].start), *piece]
                ]
                continue
        found.append(piece)
    return found


def _chain(piece: list[Token], source: str) -> Chain:
    cuts = [place for place, token in _outer(piece) if token.kind == "RELATION"]
    sides: list[Side] = []
    signs: list[Token] = []
    for start, stop in zip([-1, *cuts], [*cuts, len(piece)], strict=True):
        tokens = [token for token in piece[start + 1 : stop] if _is_content(token)]
        repeated = not tokens and sides and stop < len(piece)
        if not repeated:  # A sign that ends one row may be written again at the start of the next.
            sides.append(Side(tuple(_without_repeats(piece[start + 1 : stop])), source))
            signs += piece[stop : stop + 1]
        else:
            signs[-1] = piece[stop]
    inner = piece[cuts[0] : cuts[-1]] if cuts else []
    spaced = any(
        token.kind == "SPACE" and _neighbours(inner, 0, place) in _ADJACENT
        for place, token in _outer(inner)
    )
    return Chain(sides, signs, unsure=spaced)


_ADJACENT = {(last, first) for last in ENDS_OPERAND for first in ("NAME", "ACCENT", "FRAC")}


def _without_repeats(tokens: list[Token]) -> Iterator[Token]:
    """An operator that ends a row and starts the next counts once."""
    previous, broken = "", False
    for token in tokens:
        if _is_content(token):
            if not (broken and token.kind == previous and previous in _OPERATORS):
                yield token
            previous, broken = token.kind, False
        broken |= token.kind == "ROW"
