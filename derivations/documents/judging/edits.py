"""The formulas that one slip of the pen may have turned into a given one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum

from derivations.documents.meaning.sums import loose_indices
from derivations.latex.symbols import Symbol, powered
from derivations.latex.syntax import (
    ONE,
    TWO,
    ZERO,
    Node,
    bracketed,
    head,
    is_repeated,
    is_round,
    joined,
    name,
    negated,
    product,
    raised_to,
    rewrite,
    subscripted,
    walk,
)


class Weight(IntEnum):
    """How strongly an edit that makes a step provable shows the step to be a slip.

    A true step of another model is often a factor or a letter away from one of ours, and now and
    then a square, a hat or a divisor. It is hardly ever a sign away.
    """

    NONE = 0
    SLIGHT = 1
    TELLING = 2
    DECISIVE = 3


@dataclass(frozen=True)
class Edit:
    """`whole` is the formula with `new` in place of `old`."""

    whole: Node
    old: Node
    new: Node
    weight: Weight


_Change = tuple[Node, Weight]
_PAIRS = (
    ("i", "j"),
    ("x", "y"),
    ("X", "Y"),
    ("a", "b"),
    (r"\alpha", r"\beta"),
    ("SSR", "SSE"),
    ("ESS", "RSS"),
)
_TWINS = dict(_PAIRS) | {second: first for first, second in _PAIRS}
_COLUMNS = ("x", "y", "X", "Y")
_OPERATORS = ("sum", "prod", "E", "Var", "Cov", "log", "exp", r"\partial")
_EXPONENTS = (TWO, Node("number", "3"), Node("number", "4"))


def edits_of(side: Node, size: str) -> list[Edit]:
    """Each small edit of one side. `size` is the author's letter for the number of rows."""
    edits = list(_edits(side, size))
    if side.kind not in ("neg", "sum") and side != ZERO:
        # Minus a side is also the other root of a square, so it is never decisive.
        edits.append(Edit(negated(side), side, negated(side), Weight.TELLING))
    if side.kind != "sum":
        edits += [Edit(new, side, new, weight) for new, weight in _scaled(side, size)]
    return [edit for edit in edits if _cancellations(edit.whole) <= _cancellations(side)]


def _cancellations(node: Node) -> int:
    """How often a formula takes a term from itself."""
    sums = (part.parts for part in walk(node) if part.kind == "sum" and len(part.parts) == 2)
    return sum(second.parts == (first,) for first, second in sums if second.kind == "neg")


def _edits(node: Node, size: str, inside_symbol: bool = False) -> Iterator[Edit]:
    for new, weight in _changes(node, size, inside_symbol):
        yield Edit(new, node, new, weight)
    scripted = node.kind == "sub" or (node.kind == "sup" and is_repeated(node))
    is_symbol = node.kind in ("accent", "sub", "sup") and powered(node) is not None
    for place, part in enumerate(node.parts[:1] if scripted else node.parts):
        within = is_symbol and not place
        for edit in _edits(part, size, within):
            whole = _with_part(node, place, edit.whole)
            if within and edit.old == part:
                yield Edit(whole, node, whole, edit.weight)
            else:
                yield replace(edit, whole=whole)


def _with_part(node: Node, place: int, part: Node) -> Node:
    return node._replace(parts=(*node.parts[:place], part, *node.parts[place + 1 :]))


def _squared(node: Node) -> Node:
    return raised_to(node if powered(node) or is_round(node) else bracketed(node), TWO)


def _changes(node: Node, size: str, inside_symbol: bool) -> Iterator[_Change]:
    """What a slip of the pen may have turned into this node."""
    match node.kind:
        case "sum":
            yield from _changed_sums(node, size)
        case "neg" if node.parts[0].kind != "sum":
            yield node.parts[0], Weight.DECISIVE
        case "frac":
            yield from _changed_fractions(node)
        case "sup" if not is_repeated(node):
            yield from _changed_powers(node)
        case "bracket" if node.parts[0].kind == "product" and node.text != "|":
            yield _with_part(node, 0, negated(node.parts[0])), Weight.DECISIVE
        case "bracket" if node.parts[0].kind == "sum":
            if (twin := rewrite(node, _other_column)) != node:
                yield twin, Weight.SLIGHT
        case "root":
            yield from ((_with_part(node, 0, new), w) for new, w in _scaled(node.parts[0], size))
            yield bracketed(node.parts[0]), Weight.SLIGHT
        case "product":
            yield from _without_a_factor(node, size)
        case "name" if node.text in _TWINS:
            yield name(_TWINS[node.text]), Weight.SLIGHT
        case "name" if node.text == size and not inside_symbol:
            for less in (ONE, TWO):
                yield bracketed(Node("sum", "", (node, negated(less)))), Weight.TELLING
    found = powered(node)
    if head(node) in _OPERATORS or node == name("d"):
        return
    if not inside_symbol and node.kind != "sup" and (found or is_round(node)):
        yield _squared(node), Weight.TELLING
    if found and node.kind == "sup":
        for new, weight in _changed_symbols(found[0]):
            yield _with_part(node, 0, new) if found[1] else new, weight
    elif found and not inside_symbol:
        yield from _changed_symbols(found[0])


def _other_column(node: Node) -> Node | None:
    return name(_TWINS[node.text]) if node.kind == "name" and node.text in _COLUMNS else None


def _changed_sums(node: Node, size: str) -> Iterator[_Change]:
    for place, term in enumerate(node.parts):
        if term.kind != "neg":
            count = node.parts[0] == name(size) and term.kind == "number"  # As in n + 1.
            weight = Weight.TELLING if count else Weight.DECISIVE
            yield _with_part(node, place, negated(term)), weight
        for new, weight in _scaled(term, size):
            yield _with_part(node, place, new), weight
    first, *rest = node.parts
    if first == name(size) and rest in ([negated(ONE)], [negated(TWO)]):
        yield first, Weight.TELLING
        yield _with_part(node, 1, negated(TWO if rest == [negated(ONE)] else ONE)), Weight.TELLING


def _scaled(term: Node, size: str) -> Iterator[_Change]:
    """A term with its sum, or with one of the factors that are most often lost."""
    if term.kind == "neg":
        yield from ((negated(new), weight) for new, weight in _scaled(term.parts[0], size))
    elif term != ZERO:
        if loose_indices(term):
            yield bracketed(product(name("sum"), bracketed(term))), Weight.SLIGHT
        for factor in (name(size), TWO):
            inner = bracketed(term) if term.kind == "product" else term
            yield product(factor, Node("times", "*"), inner), Weight.SLIGHT
            yield Node("frac", "", (term, factor)), Weight.SLIGHT


def _without_a_factor(node: Node, size: str) -> Iterator[_Change]:
    """A letter of the author's own, such as a scale, is never put in by accident."""
    for place, factor in enumerate(node.parts):
        letter = factor.kind == "name" and factor.text.isalpha() and factor.text != size
        if not (letter or factor.kind in ("times", "slash") or head(factor) in _OPERATORS):
            yield joined("product", node.parts[:place] + node.parts[place + 1 :]), Weight.SLIGHT


def _changed_fractions(node: Node) -> Iterator[_Change]:
    yield node._replace(parts=node.parts[::-1]), Weight.TELLING
    if node.parts[1].kind != "number" or node.parts[1] == TWO:
        yield bracketed(node.parts[0]), Weight.SLIGHT
    for place, part in enumerate(node.parts):
        if part.kind in ("sum", "product"):
            yield _with_part(node, place, _squared(part)), Weight.TELLING
        if part.kind not in ("number", "root"):
            yield _with_part(node, place, Node("root", "", (part,))), Weight.TELLING


def _changed_powers(node: Node) -> Iterator[_Change]:
    base, exponent = node.parts
    yield base, Weight.TELLING
    if exponent.kind != "number":
        return
    for other in _EXPONENTS:
        if other != exponent:  # Nothing in least squares is cubed where it might be squared.
            cubed = (exponent.text, other) == ("3", TWO)
            yield _with_part(node, 1, other), Weight.DECISIVE if cubed else Weight.TELLING
    if exponent == TWO and base.kind == "sub" and head(base) in _TWINS:
        twin = _with_part(base, 0, name(_TWINS[head(base)]))
        yield bracketed(product(twin, base)), Weight.SLIGHT
    if is_round(base) and (inside := base.parts[0]).kind in ("sum", "product"):
        last = inside.parts[-1]
        raised = negated(_squared(last.parts[0])) if last.kind == "neg" else _squared(last)
        if exponent == TWO:  # The square of a sum for a sum of squares.
            yield bracketed(_with_part(inside, len(inside.parts) - 1, raised)), Weight.TELLING


def _changed_symbols(symbol: Symbol) -> Iterator[_Change]:
    """A bar, a hat or an index put on, taken off or exchanged."""
    if symbol.marks:
        return
    tags, indices = list(symbol.tags), [name(index) for index in symbol.indices]
    hatted, is_data = symbol.accents == ("hat",), symbol.base in _COLUMNS

    def built(accents: tuple[str, ...], script: list[Node]) -> Node:
        made = name(symbol.base)
        for accent in accents:
            made = Node("accent", accent, (made,))
        return subscripted(made, joined("product", script)) if script else made

    if symbol.accents == ("bar",):
        for accents, index in (((), "i"), ((), "j"), (("hat",), "i")):
            yield built(accents, [name(index)]), Weight.TELLING
    if hatted:
        yield built((), tags + indices), Weight.TELLING
    if not symbol.accents and (symbol.base[0] == "\\" or symbol.base in ("y", "Y", "u", "a", "b")):
        yield built(("hat",), tags + indices), Weight.TELLING
    if indices or hatted or (is_data and not symbol.accents):
        yield built(("bar",), []), Weight.SLIGHT if tags else Weight.TELLING
    for place, index in enumerate(symbol.indices):
        other = [*indices[:place], name(_TWINS.get(index, "i")), *indices[place + 1 :]]
        weight = {"i": Weight.SLIGHT, "j": Weight.DECISIVE}.get(index, Weight.TELLING)
        yield built(symbol.accents, tags + other), weight
    if tags in ([ZERO], [ONE]):
        yield built(symbol.accents, [ONE if tags == [ZERO] else ZERO]), Weight.TELLING
    for place, tag in enumerate(tags):
        for new, weight in _changed_tags(tag):
            yield built(symbol.accents, [*tags[:place], new, *tags[place + 1 :], *indices]), weight


def _changed_tags(tag: Node) -> Iterator[_Change]:
    """The column that a statistic is of."""
    if tag.text in _TWINS:
        yield name(_TWINS[tag.text]), Weight.SLIGHT
    if tag.text in ("y", "Y"):
        yield Node("accent", "hat", (tag,)), Weight.TELLING
