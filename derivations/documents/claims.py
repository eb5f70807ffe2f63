"""What the checker says of one relation sign."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from derivations.verdicts import Verdict
lazy from derivations.counterexamples import Witness
lazy from derivations.terms import Relation, Varies


@dataclass(frozen=True)
class Claim:
    """One step of a document: the two sides of a relation sign, and the verdict on them.

    `line` is where the sign stands, and `latex` is the step as written, with macros expanded.
    `reason` says why the verdict is what it is. `relation` is the step in the theory's terms, if
    it could be read, and `reading` names each choice that was made where there were several.

    A proof holds under its `conditions` and its `provisos`, which are conditions in words, such as
    "at the least-squares solution". `notes` tell of a symbol whose meaning changes here, and
    `hint` of a small edit or a usual assumption that would make the step true.

    `names` gives the author's LaTeX for each of the theory's columns and variables that the author
    calls something else.
    """

    path: str
    line: int
    latex: str
    verdict: Verdict
    cell: int | None = None
    reason: str = ""
    relation: Relation | None = None
    reading: str = ""
    conditions: tuple[Relation | Varies, ...] = ()
    provisos: tuple[str, ...] = ()
    counterexample: Witness | None = None
    notes: tuple[str, ...] = ()
    hint: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
