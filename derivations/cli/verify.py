"""`olsproof verify`: the verdict on every theorem of the catalogue."""

import json
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from itertools import groupby
from typing import Annotated

import typer
lazy from rich.text import Text

from derivations.reports.terminal import STYLES, console
from derivations.verdicts import Verdict
lazy from derivations.latex.plain import to_text
lazy from derivations.latex.printing import to_latex
lazy from derivations.proofs.wording import witness_json, witness_lines
lazy from derivations.results import Result, prove
lazy from derivations.theory.catalogue import theorems
lazy from derivations.theory.theorem import Theorem

_NAME_WIDTH = 32


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def verify(
    names_only: Annotated[
        bool, typer.Option("--list", help="List the theorems and do not prove them.")
    ] = False,
    form: Annotated[Format, typer.Option("--format", help="The kind of report.")] = Format.TEXT,
) -> None:
    """Prove the catalogue of theorems, and refute its common slips.

    Exits with 0 if every one comes out as it should, and otherwise with 1.
    """
    results = {} if names_only else {name: prove(each) for name, each in theorems.items()}
    wrong = [name for name, result in results.items() if result.verdict != _due(theorems[name])]
    if form is Format.JSON:
        rows = [_json(theorem, results.get(name)) for name, theorem in theorems.items()]
        print(json.dumps({"theorems": rows}, indent=2))
    else:
        _print_table(theorems.values(), results)
        counts = Counter(result.verdict for result in results.values())
        if wrong:
            print(f"\nFailed: {', '.join(wrong)}")
        elif results:
            proved, refuted = counts[Verdict.PROVED], counts[Verdict.REFUTED]
            print(f"\n{proved} theorems proved, and {refuted} common slips refuted.")
    raise typer.Exit(1 if wrong else 0)


def _due(theorem: Theorem) -> Verdict:
    return Verdict.REFUTED if theorem.slip else Verdict.PROVED


def _json(theorem: Theorem, result: Result | None) -> dict[str, object]:
    row = {
        "name": theorem.name,
        "title": theorem.title,
        "chapter": theorem.chapter,
        "slip": theorem.slip,
        "latex": [to_latex(claim) for claim in theorem.claims],
    }
    if result is None:
        return row
    witness = result.counterexample and witness_json(result.counterexample)
    return row | {
        "verdict": result.verdict,
        "conditions": result.conditions,
        "counterexample": witness,
    }


def _print_table(theorems: Iterable[Theorem], results: dict[str, Result]) -> None:
    terminal = console()
    for number, (chapter, group) in enumerate(groupby(theorems, lambda theorem: theorem.chapter)):
        terminal.print(Text("\n" * bool(number) + chapter, "bold"))
        for theorem in group:
            if result := results.get(theorem.name):
                verdict = Text(f"{result.verdict:<8}", STYLES[result.verdict])
                terminal.print(Text.assemble("  ", verdict, " ", *_entry(theorem, result)))
            else:
                terminal.print(f"  {theorem.name:<{_NAME_WIDTH}} {theorem.title}")


def _entry(theorem: Theorem, result: Result) -> list[str]:
    """The name, with the claims beside it if they fit and otherwise below."""
    lines = [to_text(claim) for claim in theorem.claims]
    lines += witness_lines(result.counterexample) if result.counterexample else []
    if len(lines) == 1 and len(lines[0]) <= _NAME_WIDTH + 4 and len(theorem.name) <= _NAME_WIDTH:
        return [f"{theorem.name:<{_NAME_WIDTH}} {lines[0]}"]
    return [theorem.name, *(f"\n{'':13}{line}" for line in lines)]
