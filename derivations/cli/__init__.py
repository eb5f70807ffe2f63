"""The `olsproof` command."""

import gc
import io
import signal
import sys

from derivations.errors import InputError


def main() -> None:
    if hasattr(signal, "SIGPIPE"):
        # A closed pipe ends the command quietly, with a status that does not say "refuted".
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Importing SymPy makes many objects and no garbage.
    gc.set_threshold(100_000)
    try:
        from derivations.cli.app import app
        from derivations.reports.terminal import print_error

        try:
            app(prog_name="olsproof")
        except InputError as error:
            print_error(str(error))
            sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as stop:
        if stop.code == 130:
            print("interrupted", file=sys.stderr)
        raise
