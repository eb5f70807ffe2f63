"""Unicode mathematics, respelled as LaTeX."""

import re
import unicodedata

from derivations.latex.lexicon import COMBINING, UNICODE

_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_CHARACTER = re.compile(f".[{''.join(COMBINING)}]*", re.DOTALL)


def respell(text: str) -> tuple[str, list[int]]:
    r"""The text in ASCII where that is possible, and where each of its characters came from.

    >>> respell("β̂₁")[0]
    '\\hat{\\beta }_{1}'
    """
    if text.isascii():
        return text, list(range(len(text) + 1))
    spelled: list[str] = []
    origins: list[int] = []
    last_script = ""
    for found in _CHARACTER.finditer(text):
        script = _SCRIPTS.get(unicodedata.decomposition(found[0][0]).partition(" ")[0], "")
        piece = _spell(found[0])
        if script and script == last_script:
            spelled.pop()
            origins.pop()
            piece += "}"
        elif script:
            piece = f"{script}{{{piece}}}"
        last_script = script
        spelled.extend(piece)
        origins.extend([found.start()] * len(piece))
    return "".join(spelled), [*origins, len(text)]


def _spell(character: str) -> str:
    base, *marks = list(
        character if character[0] in UNICODE else unicodedata.normalize("NFKD", character)
    )
    description = unicodedata.name(base, "").split()
    if base in UNICODE:
        base = UNICODE[base] + " " * UNICODE[base].startswith("\\")
    elif description[:1] == ["GREEK"]:
        letter = description[-1]
        base = f"\\{letter.title() if 'CAPITAL' in description else letter.lower()} "
    for mark in marks:
        base = f"{COMBINING[mark]}{{{base}}}" if mark in COMBINING else base + mark
    return base
