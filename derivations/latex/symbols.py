"""One name for a symbol, however its accents and scripts were nested."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from derivations.latex.syntax import Node, name, parts_of, rewrite

INDEX_LETTERS = ("i", "j", "k", "l", "t")


@dataclass(frozen=True)
class Symbol:
    r"""`\hat{\beta_1}` and `\hat\beta_1` are the same symbol.

    `accents` run from the innermost out. The subscript is split into `tags`, which are part of the
    name, and `indices`, which say which row is meant. `marks` are primes, stars and superscripts
    that are no exponent.
    """

    base: str
    accents: tuple[str, ...] = ()
    tags: tuple[Node, ...] = ()
    indices: tuple[str, ...] = ()
    marks: str = ""

    @cached_property
    def tag(self) -> str:
        return "".join(map(str, self.tags))

    @cached_property
    def stem(self) -> str:
        """The symbol in LaTeX, without its indices."""
        return self.spelled()

    @cached_property
    def key(self) -> str:
        """The stem with a place for each index, as `Named` labels have."""
        return self.spelled(*(f"#{place + 1}" for place in range(len(self.indices))))

    def spelled(self, *indices: str) -> str:
        several = len(self.base) > 1 and self.base.isalpha()
        text = rf"\mathrm{{{self.base}}}" if several else self.base
        for accent in self.accents:
            text = f"\\{accent}{{{text}}}"
        lower = " ".join([*map(str, self.tags), *indices])
        if self.marks and self.marks.strip("'"):
            return f"{{{text}^{{{self.marks}}}}}" + (f"_{{{lower}}}" if lower else "")
        return text + self.marks + (f"_{{{lower}}}" if lower else "")

    def __str__(self) -> str:
        return self.spelled(*self.indices)

    @property
    def is_plain(self) -> bool:
        return not (self.accents or self.tags or self.indices or self.marks)

    @property
    def is_word(self) -> bool:
        return len(self.base) > 1 and self.base.isalpha()

    @property
    def is_bold(self) -> bool:
        return self.base.startswith(r"\mathbf")

    @property
    def letter(self) -> str:
        """The base, without any bold."""
        return self.base.removeprefix(r"\mathbf{")[:-1] if self.is_bold else self.base

    @property
    def column(self) -> Symbol:
        """The symbol without its indices."""
        return replace(self, indices=())

    @property
    def inner(self) -> Symbol:
        """The symbol without its outermost accent."""
        return replace(self, accents=self.accents[:-1])


@lru_cache(maxsize=1 << 14)
def powered(node: Node) -> tuple[Symbol, Node | None] | None:
    """The symbol that a node is, and its exponent if it has one."""
    if node.kind == "name":
        return Symbol(node.text), None
    if node.kind not in ("accent", "sub", "sup", "mark") or not (found := powered(node.parts[0])):
        return None
    symbol, exponent = found
    match node.kind:
        case "accent" if exponent is None or node.text != "bar" or symbol.base == "R":
            return replace(symbol, accents=(*symbol.accents, node.text)), exponent
        case "sub":
            return _subscripted(symbol, node.parts[1]), exponent
        case "mark" if node.text not in ("T", "at"):
            return replace(symbol, marks=symbol.marks + node.text), exponent
        case "sup":
            return _superscripted(symbol, node.parts[1], exponent)
    return None


def symbol_of(node: Node | None) -> Symbol | None:
    """The symbol that a node is, with no exponent."""
    found = powered(node) if node else None
    return found[0] if found and found[1] is None else None


def symbols_in(node: Node) -> Iterator[Symbol]:
    """The symbols of a formula, other than those within another symbol's subscript."""
    if found := powered(node):
        yield found[0]
        parts: tuple[Node, ...] = (found[1],) if found[1] else ()
    else:
        parts = node.parts[:1] if node.kind == "sub" else node.parts
    for part in parts:
        yield from symbols_in(part)


def reindexed(node: Node, old: str, new: Node) -> Node:
    """A formula with one letter replaced wherever it is a subscript."""

    def rule(part: Node) -> Node | None:
        if part.kind != "sub":
            return None
        script = rewrite(part.parts[1], lambda leaf: new if leaf == name(old) else None)
        return part._replace(parts=(reindexed(part.parts[0], old, new), script))

    return rewrite(node, rule)


def _subscripted(symbol: Symbol, script: Node) -> Symbol:
    atoms = [atom for item in parts_of("list", script) for atom in parts_of("product", item)]
    letters = [atom.text for atom in atoms if atom.kind == "name"]
    spells_word = len(letters) > 2 and script.kind == "product"
    indices: list[str] = []
    while (
        atoms and not spells_word and atoms[-1].kind == "name" and atoms[-1].text in INDEX_LETTERS
    ):
        indices.insert(0, atoms.pop().text)
    if spells_word and len(letters) == len(atoms) and "".join(letters).isalpha():
        atoms = [name("".join(letters))]
    return replace(symbol, tags=(*symbol.tags, *atoms), indices=(*symbol.indices, *indices))


def _superscripted(
    symbol: Symbol, script: Node, exponent: Node | None
) -> tuple[Symbol, Node | None] | None:
    if script.kind == "bracket" and script.text == "(" and symbol.base != "e":
        inside = script.parts[0]
        if inside.kind == "name" and inside.text in INDEX_LETTERS[:2]:
            return replace(symbol, indices=(*symbol.indices, inside.text)), exponent
        if inside.kind in ("name", "number"):
            return replace(symbol, marks=symbol.marks + str(script)), exponent
    word = str(script).replace(" ", "")
    if word.isalpha() and len(word) > 1 and (word.isupper() or symbol.accents or len(word) > 2):
        return replace(symbol, marks=symbol.marks + word), exponent
    return None if exponent else (symbol, script)
