"""The refusal, and the limits that keep an exported file quick to check."""

from derivations.errors import InputError

MOST_STEPS = 3000
MOST_CHARACTERS = 600_000  # in a file
MOST_MONOMIALS = 250  # in one polynomial that Lean has to read
MOST_EXPANDED = 1000  # in one product before like terms are collected
MOST_DEPTH = 100  # of rewritings inside rewritings
MOST_EXPONENT = 64
MOST_CASES = 32
MOST_ORDERS = 120  # of indices that are only known to differ
MOST_ROWS = 60  # in the example


class NotExportable(InputError):
    """A statement that cannot be written as a Lean theorem with a proof."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"cannot export to Lean: {reason}")


class RandomDenominator(NotExportable):
    def __init__(self) -> None:
        super().__init__("a denominator inside E, Var or Cov is random")


class CrossingLimits(NotExportable):
    def __init__(self) -> None:
        super().__init__("the limits of an inner sum cross for some rows and not for others")


class TooLarge(NotExportable):
    def __init__(self, limit: int, what: str) -> None:
        super().__init__(f"the proof would pass the limit of {limit} {what}")
