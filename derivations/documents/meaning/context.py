"""What the translation of one piece of syntax depends on."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from derivations.documents.meaning.readings import Option, Reading
from derivations.documents.meaning.scope import Scope
from derivations.latex.syntax import Node, Unreadable
from derivations.terms import Term

MAX_HEIGHT = 100


def _height(term: Term) -> int:
    height, level = 0, [term]
    while level and height <= MAX_HEIGHT:
        height, level = (
            height + 1,
            list({id(part): part for up in level for part in up.args}.values()),
        )
    return height


class Meaning(NamedTuple):
    """The value of a symbol or, if `squared`, of its square."""

    term: Term
    squared: bool = False


@dataclass(frozen=True)
class Context:
    """`regression` says whether this formula is about the straight-line fit.

    `bound` holds the indices of the enclosing sums. Data with no index stand for `row` if it is
    set. `averaging` is true inside E, Var and Cov, and `variables` then says what a variable with
    no index is there.
    """

    scope: Scope
    reading: Reading
    translate: Callable[[Node, Context], Term]
    regression: bool
    bound: tuple[str, ...] = ()
    row: Term | None = None
    averaging: bool = False
    differentiating: bool = False
    variables: str = "fixed"
    depth: int = 0

    def side(self, node: Node) -> Term:
        """A whole side. With its definitions filled in, it may be too deep to work on."""
        self.reading.reaches.clear()
        term = self.term(node)
        if _height(term) > MAX_HEIGHT:
            raise Unreadable(
                f"with its definitions it is nested deeper than the limit of {MAX_HEIGHT}"
            )
        return term

    def term(self, node: Node, **changes: Any) -> Term:
        return self.translate(node, self.but(depth=self.depth + 1, **changes))

    def but(self, **changes: Any) -> Context:
        return replace(self, **changes)

    def choose(self, question: Hashable, *options: Option) -> str:
        return self.reading.choose(question, options)

    def prefer(self, question: Hashable, options: Sequence[Option]) -> str:
        """As `choose`, for a choice that the default notation or an earlier step may settle."""
        settled = self.scope.strict or question in self.scope.confirmed
        return self.reading.choose(question, options[:1] if settled else options)

    def doubt_mildly(self, reason: str) -> None:
        self.reading.findings.mild_doubts[reason] = None

    def doubt(self, reason: str) -> None:
        self.reading.findings.doubts[reason] = None

    def doubt_gravely(self, reason: str) -> None:
        self.reading.findings.grave_doubts[reason] = None
