"""Options that several commands take."""

from typing import Annotated

import typer

Assume = Annotated[
    list[str] | None,
    typer.Option(metavar="LATEX", help=r"Take this as given, such as '\bar x = 0'. May repeat."),
]
Define = Annotated[
    list[str] | None,
    typer.Option(metavar="LATEX", help=r"Define a symbol, such as 'Q = \sum x_i^2'. May repeat."),
]
