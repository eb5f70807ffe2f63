"""`olsproof check`: every step of each document."""

import sys
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Annotated

import typer
lazy from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

from derivations.cli.options import Assume, Define
from derivations.errors import DocumentError, InputError
from derivations.reports.terminal import console, print_error, printable
lazy from derivations.documents.checking import check_document
lazy from derivations.documents.formats import parse_document
lazy from derivations.documents.formats.folders import read_path
lazy from derivations.documents.formats.project import read_stream
lazy from derivations.documents.source import Document
lazy from derivations.reports.machine import github_report, json_report
lazy from derivations.reports.page import html_report
lazy from derivations.reports.results import Results
lazy from derivations.reports.text import text_report


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    HTML = "html"


def check(
    paths: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="Markdown, Quarto, R Markdown, notebook or LaTeX files, folders of them, "
            "or - for standard input.",
        ),
    ],
    output: Annotated[Format, typer.Option("--format", help="The kind of report.")] = Format.TEXT,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List every claim and how it was read.")
    ] = False,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on undecided claims too.")] = False,
    assume: Assume = None,
    define: Define = None,
) -> None:
    """Check every step in each document.

    Exits with 0 if nothing is refuted, 1 if something is, and 2 if a file cannot be read.
    """
    found = [item for path in dict.fromkeys(paths) for item in _read(path)]
    documents = [item for item in found if not isinstance(item, DocumentError)]
    errors = [str(item) for item in found if isinstance(item, DocumentError)]
    results = Results(strict=strict, errors=errors)
    for document in _with_progress(documents):
        try:
            claims = check_document(document, assume=assume or (), define=define or ())
        except InputError:
            raise
        except Exception as fault:
            # A crash would lose the other files, and its exit status would say "refuted".
            errors.append(f"{document.path}: not checked, because of a bug in olsproof: {fault!r}")
        else:
            results.add(document, claims)
    for error in errors:
        print_error(error)
    if documents or output is not Format.TEXT:
        _print_report(results, output, verbose)
    raise typer.Exit(results.status)


def _read(path: str) -> Sequence[Document | DocumentError]:
    if path != "-":
        return read_path(path)
    try:
        return [parse_document(read_stream(sys.stdin.buffer, "<stdin>"), "<stdin>")]
    except DocumentError as error:
        return [error]


def _with_progress(documents: Sequence[Document]) -> Iterator[Document]:
    if not sys.stderr.isatty():
        yield from documents
        return
    columns = (BarColumn(), TimeElapsedColumn(), TextColumn("{task.description}", markup=False))
    with Progress(*columns, console=console(stderr=True), transient=True) as progress:
        # With no total the bar pulses, which suits a single document.
        total = sum(len(document.blocks) for document in documents) if documents[1:] else None
        task = progress.add_task("", total=total)
        for document in documents:
            progress.update(task, description=printable(document.path))
            yield document
            progress.advance(task, len(document.blocks))


def _print_report(results: Results, output: Format, verbose: bool) -> None:
    match output:
        case Format.JSON:
            print(json_report(results))
        case Format.GITHUB:
            print(*github_report(results, verbose=verbose), sep="\n")
        case Format.HTML:
            print(html_report(results))
        case Format.TEXT:
            console().print(text_report(results, verbose=verbose))
