"""`prove`: the verdict on one statement, and its proof or counterexample in any format."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property, partial

from sympy import Basic

from derivations.counterexamples import Witness
from derivations.decide import Decision, decide
from derivations.errors import InputError
from derivations.proofs.formats import Format, written
from derivations.proofs.wording import condition_text, strongest, witness_json
from derivations.terms import Relation, declared_signs, from_sympy
from derivations.theory.model import simple
from derivations.theory.theorem import Theorem
from derivations.verdicts import Verdict
lazy from derivations.documents.statements import read_statement, statement_hints
lazy from derivations.proofs import lean
lazy from derivations.proofs.explaining import explain
lazy from derivations.proofs.formats.data import claim_json
lazy from derivations.proofs.formats.html import as_fragment
lazy from derivations.proofs.pages.blocks import Page
lazy from derivations.proofs.pages.statement import page
lazy from derivations.proofs.steps import Proof
lazy from derivations.theory.catalogue import theorems

_WORST_FIRST = (Verdict.REFUTED, Verdict.UNDECIDED, Verdict.PROVED)


@dataclass(frozen=True, repr=False)
class Result:
    """One decision for each link of a chain, or for each claim of a theorem.

    `print` shows the proof, and a notebook typesets it. It is not worked out until then.
    """

    decisions: tuple[Decision, ...]
    theorem: Theorem | None = None
    find_hints: Callable[[], list[str]] = field(default=list, compare=False)

    @property
    def verdict(self) -> Verdict:
        """The worst of the verdicts."""
        return min((decision.verdict for decision in self.decisions), key=_WORST_FIRST.index)

    @property
    def conditions(self) -> tuple[str, ...]:
        """What a proof needs besides the model, in words."""
        listed = (condition for decision in self.decisions for condition in decision.conditions)
        return tuple(map(condition_text, strongest(listed)))

    @property
    def counterexample(self) -> Witness | None:
        return next(filter(None, (decision.counterexample for decision in self.decisions)), None)

    @property
    def reason(self) -> str:
        """Why a claim is undecided."""
        return next(filter(None, (decision.reason for decision in self.decisions)), "")

    @cached_property
    def proofs(self) -> tuple[Proof | None, ...]:
        """The steps for each decision, or None where the claim is not proved."""
        return tuple(explain(decision, self.theorem) for decision in self.decisions)

    @cached_property
    def hints(self) -> tuple[str, ...]:
        """A small repair, or a missing assumption, that would make a false statement true."""
        return tuple(filter(None, self.find_hints())) if self.counterexample else ()

    def as_json(self) -> dict[str, object]:
        named = {"name": self.theorem.name, "title": self.theorem.title} if self.theorem else {}
        return named | {
            "verdict": self.verdict,
            "conditions": list(self.conditions),
            "counterexample": self.counterexample and witness_json(self.counterexample),
            "reason": self.reason,
            "hints": list(self.hints),
            "claims": list(map(claim_json, self.decisions, self.proofs, strict=True)),
        }

    def render(self, format: str = "text") -> str:
        """The whole answer as text, markdown, latex, html, json or lean.

        Raises `InputError` for any other format, and for what cannot be exported to Lean.
        """
        if format not in tuple(Format):
            raise InputError(f"unknown format {format!r}: choose from {', '.join(Format)}")
        if format == Format.JSON:
            return json.dumps(self.as_json(), indent=2) + "\n"
        return self._lean() if format == Format.LEAN else written(self._page(), Format(format))

    def _lean(self) -> str:
        if self.verdict is not Verdict.PROVED:
            raise lean.NotExportable(f"the statement is {self.verdict}")
        claims = [decision.claim for decision in self.decisions]
        name = self.theorem.name if self.theorem else "claim"
        return lean.export(claims, self.decisions[0].model, name)

    def _page(self) -> Page:
        return page(self.decisions, self.proofs, self.verdict, self.theorem, self.hints)

    def __str__(self) -> str:
        return self.render().rstrip()

    def __repr__(self) -> str:
        details = "; ".join(self.conditions) if self.verdict is Verdict.PROVED else ""
        details = repr(self.counterexample) if self.counterexample else details or self.reason
        return f"<{self.verdict}{': ' * bool(details)}{details}>"

    def _repr_markdown_(self) -> str:
        return self.render(Format.MARKDOWN)

    def _repr_html_(self) -> str:
        return as_fragment(self._page())


def prove(
    statement: str | Relation | Basic | Theorem,
    *,
    assume: str | Iterable[str] = (),
    define: str | Iterable[str] = (),
) -> Result:
    r"""Prove or refute a statement in LaTeX, a SymPy relation, or a theorem of the catalogue.

    `assume` and `define` take LaTeX. Raises `InputError` for what cannot be read.

    >>> prove(r"\sum_i e_i = 0")
    <proved: the xᵢ are not all equal>
    >>> print(prove(r"\hat\alpha = \bar y").verdict)
    refuted
    >>> print(prove(r"\hat\alpha = \bar y", assume=r"\bar x = 0").verdict)
    proved
    """
    assumed, defined = (
        [given] if isinstance(given, str) else [*given] for given in (assume, define)
    )
    if isinstance(statement, str) and re.fullmatch(r"[A-Za-z][\w -]*", statement.strip()):
        statement = find_theorem(statement)
    if isinstance(statement, Theorem):
        if assumed or defined:
            raise InputError(
                f"{statement.name} has its own assumptions and notation: "
                "to change them, give the statement in LaTeX"
            )
        decisions = (decide(claim, statement.model) for claim in statement.claims)
        return Result(tuple(decisions), statement)
    if isinstance(statement, str):
        links = read_statement(statement, assume=assumed, define=defined)
        hints = partial(statement_hints, statement, assume=assumed, define=defined)
        return Result(tuple(links), find_hints=hints)
    given = [link.claim for latex in assumed for link in read_statement(latex, define=defined)]
    if not isinstance(statement, Relation):
        statement, given = from_sympy(statement), [*given, *declared_signs(statement)]
    return Result((decide(statement, simple.model.assuming(*given)),))


def find_theorem(name: str) -> Theorem:
    """A theorem by its name. If there is none, the error suggests some."""
    words = re.findall(r"[a-z0-9]+", name.lower())
    wanted = "_".join(words)
    if wanted in theorems:
        return theorems[wanted]
    holding = [each for each in theorems if all(word in each for word in words)]
    similar = [*dict.fromkeys(holding + get_close_matches(wanted, theorems))][:4]
    hint = (
        f"did you mean {' or '.join(similar)}? "
        if similar
        else "a statement needs a sign such as =, and "
    )
    raise InputError(
        f"no theorem is named {name.strip()!r}: {hint}`olsproof verify --list` shows the names"
    )
