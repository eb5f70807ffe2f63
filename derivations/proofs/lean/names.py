"""Lean identifiers for the user's symbols: alike to read, distinct, and never Lean's own words."""

import re
import unicodedata
from collections.abc import Hashable
from contextlib import suppress
from functools import cache
from importlib.resources import files

LONGEST = 40
ACCENT = re.compile(r"\\(?:wide)?(hat|bar|tilde|overline)\s*(\{[^{}]*\}|\\[A-Za-z]+|\w)")
# Lean keeps λ, Π and Σ for itself.
LETTERS = "A-Za-zα-κμ-ωΑ-ΟΡΤ-Ω"


@cache
def reserved() -> frozenset[str]:
    """Lean's keywords, and the names that statements and proofs refer to."""
    return frozenset(files(__package__).joinpath("reserved.txt").read_text("utf-8").split())


def _command(found: re.Match[str]) -> str:
    name = found[1].removeprefix("var")
    if name.startswith(("math", "text", "operatorname")):
        return ""
    with suppress(KeyError):
        letter = unicodedata.lookup(
            f"GREEK {'SMALL' if name.islower() else 'CAPITAL'} LETTER {name}"
        )
        if re.fullmatch(f"[{LETTERS}]", letter):
            return letter
    return found[1]


def identifier(label: str) -> str:
    r"""Letters, digits and underscores that read like the label.

    >>> identifier(r"\hat{\sigma}^2"), identifier("s_{x y}"), identifier("-/ 2")
    ('σ_hat_sq', 's_xy', 'v_2')
    """
    label = ACCENT.sub(r"\2_\1_", label[: 10 * LONGEST]).replace("_overline_", "_bar_")
    label = re.sub(r"\^\s*(2|\{2\})", "_sq", re.sub(r"\\([A-Za-z]+)", _command, label))
    words = re.findall(f"[{LETTERS}0-9]+", re.sub(r"[{}\s]", "", label))
    name = "_".join(words if words and not words[0][0].isdigit() else ["v", *words])
    # A search of the file for these words should find nothing.
    return re.sub("sorry|axiom|native_decide|admit", "v", name)[:LONGEST]


class Names:
    """Gives each thing one identifier, with primes where it would be another's."""

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}
        self._taken = set(reserved())

    def of(self, thing: Hashable, label: str) -> str:
        if thing not in self._given:
            self._given[thing] = self.fresh(label)
        return self._given[thing]

    def fresh(self, label: str) -> str:
        name = identifier(label)
        while name in self._taken:
            name += "'"
        self._taken.add(name)
        return name
