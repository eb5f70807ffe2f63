"""Writing to a terminal, where a document's text must stay text."""

import re
import sys

lazy from rich.console import Console

from derivations.verdicts import Verdict

STYLES = {
    Verdict.PROVED: "green",
    Verdict.REFUTED: "bold red",
    Verdict.DEFINED: "blue",
    Verdict.ASSUMED: "cyan",
    Verdict.UNDECIDED: "yellow",
}
# Controls, marks that reorder or break a line, halves of surrogate pairs, and what would start a
# command to a CI runner.
_UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|(?<=#)#(?=\[|vso\[)|:(?=:\w)"
)


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup into what it prints, and leaves long lines whole."""
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


def printable(text: str) -> str:
    r"""One line of text, with the characters that a terminal would obey spelled out.

    >>> print(printable("x\x1b[2J"))
    x\x1b[2J
    """
    return _UNPRINTABLE.sub(_spelled, text)


def _spelled(match: re.Match[str]) -> str:
    code = ord(match[0])
    return f"\\x{code:02x}" if code < 256 else f"\\u{code:04x}"


def print_error(message: str) -> None:
    print(f"error: {printable(message)}", file=sys.stderr)
