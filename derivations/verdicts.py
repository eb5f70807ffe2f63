"""What can be said of a claim."""

from enum import StrEnum


class Verdict(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    DEFINED = "defined"
    ASSUMED = "assumed"
    UNDECIDED = "undecided"
