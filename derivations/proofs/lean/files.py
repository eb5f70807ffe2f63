"""The whole Lean file: the notation and lemmas, the polynomial identities, then the theorems."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

from derivations.proofs.lean.limits import MOST_CHARACTERS, NotExportable, TooLarge
from derivations.proofs.lean.names import Names
from derivations.proofs.lean.script import Identities
from derivations.proofs.lean.statement import Statement
from derivations.proofs.lean.theorems import theorem
from derivations.terms import Model, Point, Relation, equal

HEADER = """\
/-
Written by olsproof. Check it with `lean FILE`: Lean 4 alone is enough, and silence means success.
To see what is proved, read the notation below and the statements under "The theorems".
-/
"""


def export(claims: Sequence[Relation], model: Model, name: str = "claim") -> str:
    """A Lean file with one theorem for each equation. It raises `NotExportable` if one has none.

    >>> from derivations.terms import equal
    >>> from derivations.theory.model import simple
    >>> text = export([equal(simple.sst, simple.ssr + simple.sse)], simple.model)
    >>> ": SST = SSR + SSE := by" in text
    True
    """
    identities, names = Identities(), Names()
    try:
        statements = [Statement(part, model) for claim in claims for part in _equations(claim)]
        if not statements:
            raise NotExportable("there is no statement")
        titles = [f"{name}_{place}" for place, _ in enumerate(statements, 1)]
        theorems = "\n".join(
            theorem(names.fresh(title if len(titles) > 1 else name), statement, identities)
            for title, statement in zip(titles, statements, strict=True)
        )
    except RecursionError:
        raise NotExportable("the statement is nested too deeply") from None
    topics = ["sums"] + ["moments"] * any(statement.has_moments for statement in statements)
    prelude = [files(__package__).joinpath(f"prelude/{t}.lean").read_text("utf-8") for t in topics]
    lemmas = f"/-! ## Identities of polynomials -/\n\n{identities.cited_in(theorems)}\n"
    if len(lemmas) + len(theorems) > MOST_CHARACTERS:
        raise TooLarge(MOST_CHARACTERS, "characters")
    return "\n".join([HEADER, *prelude, lemmas, "/-! ## The theorems -/\n", theorems])


def _equations(claim: Relation) -> Iterator[Relation]:
    if claim.sign != "=":
        raise NotExportable("the statement is an inequality, and only equations are exported")
    match claim.sides:
        case Point(left), Point(right) if len(left) == len(right):
            yield from map(equal, left, right, strict=True)
        case _:
            yield claim
