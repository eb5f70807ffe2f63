"""The options of `olsfit`. Nothing heavy is imported until it runs, so that help is quick."""

import os
import sys
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from numeric.errors import DataError
lazy from numeric import examples
lazy from numeric.cli.output import write
lazy from numeric.reports.display import printable
lazy from numeric.tables.opening import open_table
lazy from numeric.tables.selection import Selection
lazy from numeric.tables.table import Hints, TableError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    HTML = "html"


class Example(StrEnum):
    ANSCOMBE = "anscombe"
    GALTON = "galton"
    NORRIS = "norris"


@dataclass(frozen=True)
class Request:
    """What to work out, once the rows are known."""

    intercept: bool
    level: float
    findings: bool
    predict: list[str]
    plot: Path | None
    explain: bool
    format: Format


def _option(name: str, metavar: str | None, text: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=text, **more)


@app.command(context_settings={"help_option_names": ["-h", "--help"]})
def olsfit(
    file: Annotated[
        str | None,
        typer.Argument(metavar="FILE", help="CSV, TSV, Parquet or Excel; - is standard input."),
    ] = None,
    x: Annotated[str | None, _option("--x", "COL", "The predictor: numbers or dates.")] = None,
    y: Annotated[str | None, _option("--y", "COL", "The response.")] = None,
    by: Annotated[str | None, _option("--by", "COL", "Fit one line for each value.")] = None,
    weights: Annotated[str | None, _option("--weights", "COL", "Weights, as 1 / variance.")] = None,
    no_intercept: Annotated[bool, _option("--no-intercept", None, "Pass through 0.")] = False,
    predict: Annotated[
        list[str] | None, _option("--predict", "X", "Predict at this x. May be repeated.")
    ] = None,
    level: Annotated[float, _option("--level", "P", "The level of all intervals.")] = 0.95,
    plot: Annotated[
        Path | None, _option("--plot", "FILE", "Save a picture: .png, .svg, .pdf or .jpg.")
    ] = None,
    explain: Annotated[bool, _option("--explain", None, "Add a worked solution.")] = False,
    no_findings: Annotated[
        bool, _option("--no-findings", None, "Skip the checks, and their pass over the rows.")
    ] = False,
    format: Annotated[Format, _option("--format", None, "The form of the output.")] = Format.TEXT,
    sheet: Annotated[str | None, _option("--sheet", "NAME", "The sheet of a workbook.")] = None,
    header: Annotated[
        int | None, _option("--header", "ROW", "The row of names, or 0 for none.", min=0)
    ] = None,
    decimal: Annotated[
        str | None, _option("--decimal", "MARK", "The decimal mark: a point or a comma.")
    ] = None,
    keep_totals: Annotated[
        bool, _option("--keep-totals", None, "Fit rows that look like totals or means.")
    ] = False,
    ragged: Annotated[
        bool, _option("--ragged", None, "Rows of text differ only in empty cells at their ends.")
    ] = False,
    example: Annotated[
        Example | None, _option("--example", None, "Fit example data in place of a file.")
    ] = None,
) -> None:
    """Fit a line to a table, and say whether a line suits it.

    A table with exactly two columns of numbers needs no options. COL is a column's name, or its
    number counted from 1. Rows are numbered as a spreadsheet shows them.
    """
    if file is None and example is None and (sys.stdin is None or sys.stdin.isatty()):
        raise typer.BadParameter("give a file, or try --example galton")
    if file is not None and example is not None:
        raise typer.BadParameter("give a file or --example, not both")
    if decimal not in (None, ".", ","):
        raise typer.BadParameter(f"--decimal is . or , and not {decimal!r}")
    name = str(examples.path(example)) if example else "-" if file is None else file
    roles = {"x": x, "y": y, "weights": weights, "by": by}
    hints = Hints(tuple(filter(None, roles.values())), header, sheet, decimal, keep_totals, ragged)
    request = Request(
        not no_intercept, level, not no_findings, predict or [], plot, explain, format
    )
    try:
        with open_table(name, hints) as table:
            write(Selection(table, roles, hints), request)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # For the flush at exit.
        raise typer.Exit(141) from None
    except (DataError, OSError) as error:
        source = printable(example or ("standard input" if name == "-" else name))
        lines = f"{source}: {error}" if isinstance(error, TableError) else str(error)
        print("error:", "\n".join(map(printable, lines.split("\n"))), file=sys.stderr)
        raise typer.Exit(2) from None
