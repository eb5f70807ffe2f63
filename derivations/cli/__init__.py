"""The `olsproof` command."""

import gc
import io
import signal
import sys

from derivations.errors import InputError
from derivations.reports.terminal import print_error

_INTERRUPTED = 130


def main() -> None:
    if hasattr(signal, "SIGPIPE"):
        # A closed pipe ends the command quietly, with a status that does not say "refuted".
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    # Importing SymPy makes many objects and no garbage.
    gc.set_threshold(100_000)
    status = _run()
    if status == _INTERRUPTED:
        print("interrupted", file=sys.stderr)
    # Python would otherwise search all those objects for garbage once more as it exits.
    gc.freeze()
    sys.exit(status)


def _run() -> int | str | None:
    try:
        from derivations.cli.app import app

        app(prog_name="olsproof")
    except SystemExit as stop:
        return stop.code
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (InputError, OSError) as error:
        print_error(str(error))
        return 2
    except Exception:
        # Python's own status for a crash is 1, which here means "refuted".
        sys.excepthook(*sys.exc_info())
        return 2
    return 0
