"""The words of an ordinary derivation. Any other may state a condition that no cue knows."""

import re
from collections.abc import Iterator
from importlib.resources import files

from derivations.documents.outline.cues import FACTS, READ_CONDITIONS, words
from derivations.documents.outline.kinds import Kind
from derivations.latex.lexicon import OPERATORS, WORDS

_PLAIN = frozenset(files(__package__).joinpath("plain_words.txt").read_text("utf-8").split())
_STATISTICS = WORDS - OPERATORS.keys()
_PLAIN_PHRASES = words(
    r"(?:(?:equal )?to zero|equal to|for (?:each|every)|both sides|the two|general case|"
    + "|".join(FACTS[kind].pattern for kind in (*READ_CONDITIONS, Kind.IDENTICAL, Kind.WEIGHTED))
    + r")\w*"
)
_WORD = re.compile(r"\$[^$]*\$|([^\W\d_]{2,})")  # A heading may hold maths.
_ENDINGS = ("", "s", "es", "d", "ed", "ing")


def unfamiliar_words(text: str) -> Iterator[str]:
    """The words that are not those of an ordinary derivation."""
    for word in filter(None, _WORD.findall(_PLAIN_PHRASES.sub(" ", text))):
        stems = [word.lower().removesuffix(ending) for ending in _ENDINGS]
        if word not in _STATISTICS and _PLAIN.isdisjoint([*stems, stems[-1] + "e"]):
            yield word
