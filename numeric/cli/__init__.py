"""The `olsfit` command."""

import gc
import io
import os
import sys


def main() -> None:
    # The matrices here are small, and the BLAS's idle threads would slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The reading thread needs the interpreter often, and only for a moment each time.
    sys.setswitchinterval(1e-4)
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from numeric.cli.app import app

        app(prog_name="olsfit")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        gc.freeze()  # Spares a last search of every object that the libraries made.
