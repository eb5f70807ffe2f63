"""The compiled loops, and when they are worth starting. Only their modules import Numba."""

import os
import sys

MAY_COMPILE = os.environ.get("NUMBA_DISABLE_JIT", "0") in ("", "0")


def is_started() -> bool:
    """Whether the half second that Numba takes to start has been spent."""
    return MAY_COMPILE and "numeric.compiled.compiling" in sys.modules
