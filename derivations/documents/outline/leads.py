"""The role that a formula has from the words that lead up to it."""

import re
from enum import Enum, auto

from derivations.documents.outline.cues import words


class Role(Enum):
    """What the words before a formula make of it."""

    CLAIM = auto()
    DEFINITION = auto()  # let, define, denote
    GLOSS = auto()  # where, with: it explains a symbol, and may or may not define it
    SUPPOSITION = auto()  # suppose, assume
    CONDITION = auto()  # if, when, under
    HYPOTHESIS = auto()  # H_0:, test whether


_FEW = r"(?:\s+[^\s,;]+){0,%d}\s*:?\s*$"
_LEADS = (
    (
        Role.HYPOTHESIS,
        words(
            r"(?:(?:null|alternative)(?: hypothesis)?|hypothesis that|whether|versus|vs"
            r"|against|test(?:ing)?)\b" + _FEW % 4
        ),
    ),
    (
        Role.DEFINITION,
        words(
            r"(?:let(?!'s|’s| us)|define[sd]?|defining|denot(?:e[sd]?|ing)|abbreviat\w+|introduc\w+"
            r"|redefine[sd]?|(?<!the )(?<!by )(?<!its )(?<!our )(?<!this )definition(?! of)"
            r"|notation|shorthand)\b"
            + _FEW % 10
            + r"|(?<!can )(?<!may )(?<!to )(?:write|writing|put)\s*$"
        ),
    ),
    (Role.SUPPOSITION, words(r"(?:suppos(?:e|ing)|assum(?:e[sd]?|ing)|impos\w+)\b" + _FEW % 8)),
    (
        Role.CONDITION,
        words(
            r"(?:(?:if|when(?:ever)?)(?! (?:we|you|one)\b)|iff|unless|provided|under|until"
            r"|given(?! (?:by|as|in)\b)|as long as|subject to|s\.t\.|(?:special )?case|constraints?"
            r"|restrictions?|requires?|(?:if|when) (?:we|you) (?:have|had|set|take|choose))\b"
            + _FEW
            % 4
        ),
    ),
    (
        Role.GLOSS,
        words(
            r"(?:where|with|here)\b"
            + _FEW % 3
            + r"|(?:set|setting|take|taking|choose|choosing|for|at)\s*$"
        ),
    ),
)
# A display is an assertion unless the word that governs it comes right before it.
_GOVERNS_DISPLAY = words(
    r"(?:if|iff|when(?:ever)?|provided|that|to|where|with|constraints?|restrictions?)\s*:?\s*$"
)
_CONCLUDES = words(
    r"then|thus|hence|therefore|so\b|implies|gives|yields|follows|becomes|we (?:get|have"
    r"|obtain|find|see)"
)
_DENIED = re.compile(r"(?:\b(?:not|never|without|no longer)|n't)(?: \w+){0,2} $", re.IGNORECASE)
_NULL = re.compile(r"\bH\}?_?\{?(?:\\\w+\{)?[01aA]\}*\s*:\s*$")
_JOINS = re.compile(r"[\s,;]*(?:and|or|as well as|and that|but)?[\s,;]*", re.IGNORECASE)


def role_after(lead: str, previous: Role, display: bool) -> Role:
    """The role of a formula that follows these words. In a list, it is that of the one before."""
    if _JOINS.fullmatch(lead):
        return previous
    if _NULL.search(lead):
        return Role.HYPOTHESIS
    for role, pattern in _LEADS:
        found = pattern.search(lead)
        if found and not _CONCLUDES.search(lead, found.start()):
            if role is Role.SUPPOSITION and _DENIED.search(lead, 0, found.start()):
                return Role.HYPOTHESIS  # It constrains nothing.
            weak = display and role in (Role.CONDITION, Role.GLOSS, Role.HYPOTHESIS)
            return Role.CLAIM if weak and not _GOVERNS_DISPLAY.search(lead) else role
    return Role.CLAIM
