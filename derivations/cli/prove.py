"""`olsproof prove`: a proof or a counterexample, or the whole catalogue as a book."""

import json
from pathlib import Path
from typing import Annotated

import typer

from derivations.cli.options import Assume, Define
from derivations.errors import InputError
from derivations.proofs.formats import Format, written
from derivations.verdicts import Verdict
lazy from derivations import results
lazy from derivations.proofs.pages.book import book
lazy from derivations.theory.catalogue import theorems

_STATUS = {Verdict.PROVED: 0, Verdict.REFUTED: 1, Verdict.UNDECIDED: 3}
_SUFFIXES = {
    ".md": Format.MARKDOWN,
    ".tex": Format.LATEX,
    ".html": Format.HTML,
    ".json": Format.JSON,
    ".lean": Format.LEAN,
}


def prove(
    statement: Annotated[
        str | None,
        typer.Argument(metavar="NAME|'LATEX'", help="A theorem's name, or a statement in LaTeX."),
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Write the whole catalogue as one book.")
    ] = False,
    form: Annotated[
        Format | None,
        typer.Option("--format", help="By default text, or what the output file's suffix says."),
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")
    ] = None,
    assume: Assume = None,
    define: Define = None,
) -> None:
    """Prove one statement step by step, or refute it.

    Exits with 0 if it is proved, 1 if it is refuted, 2 if it cannot be read, and 3 if it is
    undecided.
    """
    if everything == (statement is not None) or (everything and (assume or define)):
        raise InputError("give one theorem's name, one statement in quotes, or --all on its own")
    form = form or _SUFFIXES.get(output.suffix.lower() if output else "", Format.TEXT)
    if statement is None:
        text, status = _book(form), 0
    else:
        result = results.prove(statement, assume=assume or (), define=define or ())
        text, status = result.render(form), _STATUS[result.verdict]
    if output:
        output.write_text(text, encoding="utf-8")
    else:
        print(text, end="")
    raise typer.Exit(status)


def _book(form: Format) -> str:
    if form is Format.LEAN:
        raise InputError("Lean gets one theorem a file: give a name in place of --all")
    if form is Format.JSON:
        proved = [results.prove(theorem).as_json() for theorem in theorems.values()]
        return json.dumps({"theorems": proved}, indent=2) + "\n"
    return written(book(), form)
