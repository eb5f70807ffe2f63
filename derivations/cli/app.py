"""The subcommands of `olsproof`. Each imports what it needs when it runs, so that help is quick."""

from typing import Annotated
lazy from importlib.metadata import version

import typer

from derivations.cli.check import check
from derivations.cli.prove import prove
from derivations.cli.verify import verify

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(check)
# A statement may start with a minus sign.
app.command(context_settings={"ignore_unknown_options": True})(prove)
app.command()(verify)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"olsproof {version('olsproof')}")
        raise typer.Exit


@app.callback()
def olsproof(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Check and prove the formulas of regression."""
