"""Sentences with mathematics in them, which each output format spells in its own way."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from derivations.latex.plain import to_text
from derivations.latex.typesetting import Names
from derivations.terms import Relation, Term


@dataclass(frozen=True)
class Citation:
    """A theorem of the catalogue."""

    name: str
    title: str


type Phrase = tuple[str | Term | Relation | Citation, ...]


def joined(phrases: Iterable[Phrase], between: str = ", ", last: str = " and ") -> Phrase:
    """A list in words: a, b and c."""
    items = list(phrases)
    gaps = [between] * (len(items) - 2) + [last]
    rest = (piece for gap, item in zip(gaps, items[1:], strict=False) for piece in (gap, *item))
    return (*items[0], *rest) if items else ()


def spelled(
    phrase: Phrase,
    words: Callable[[str], str],
    maths: Callable[[Term | Relation], str],
    citation: Callable[[Citation], str],
) -> str:
    """A phrase as one string, given how to spell each kind of piece."""

    def spell(piece: str | Term | Relation | Citation) -> str:
        if isinstance(piece, Citation):
            return citation(piece)
        return words(piece) if isinstance(piece, str) else maths(piece)

    return "".join(map(spell, phrase))


def spoken(phrase: Phrase, names: Names | None = None) -> str:
    """A phrase as Unicode text."""
    return spelled(phrase, str, lambda maths: to_text(maths, names), lambda cited: cited.title)
