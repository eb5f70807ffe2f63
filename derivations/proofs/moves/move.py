"""One move: a part of a term gives way to something equal to it."""

from collections.abc import Callable
from typing import NamedTuple

from derivations.proofs.steps import Reason
from derivations.terms import Term


class Move(NamedTuple):
    """`via` has the forms of the source that the reader is shown on the way, with their reasons.

    `toll` is the price of a move that is less natural than most, in steps.
    """

    source: Term
    result: Term
    reason: Reason
    via: tuple[tuple[Term, Reason], ...] = ()
    toll: float = 0

    def within(self, source: Term, wrap: Callable[[Term], Term]) -> Move:
        """The same move, made inside a larger term."""
        via = tuple((wrap(term), reason) for term, reason in self.via)
        return Move(source, wrap(self.result), self.reason, via, self.toll)
