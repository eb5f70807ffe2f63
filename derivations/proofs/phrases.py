"""Sentences with mathematics in them, which each output format spells in its own way."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from derivations.latex.typesetting import Names
from derivations.latex.plain import to_text
from derivations.terms import Relation, Term


@dataclass(frozen=True)
class Citation:
    """A theorem of the catalogue."""

    name: str
    title: str


Phrase: TypeAlias = tuple[str | Term | Relation | Citation, ...]


def joined(phrases: Iterable[Phrase], between: str = ", ", last: str = " and ") -> Phrase:
    """A list in words: a, b and c."""
    items = list(phrases)
    gaps = [between] * (len(items) - 2) + [last]
    rest = (piece for gap, item in zip(gaps, items[1:], strict=False) for piece in (gap, *item))
    return (*items[0], *rest) if items else ()


def spoken(phrase: Phrase, names: Names | None = None) -> str:
    """A phrase as Unicode text."""

    def spell(piece: str | Term | Relation | Citation) -> str:
        if isinstance(piece, Citation):
            return piece.title
        return piece if isinstance(piece, str) else to_text(piece, names)

    return "".join(map(spell, phrase))
