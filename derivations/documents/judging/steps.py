"""One relation sign with its two sides, and what can be said of it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from derivations.decide import Decision
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.readings import Reading
from derivations.documents.meaning.scope import Scope
from derivations.documents.meaning.translation import translate
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.leads import Role
from derivations.documents.outline.sentences import Sentence, Statement
from derivations.latex.symbols import Symbol, symbols_in
from derivations.latex.syntax import Node
from derivations.terms import Relation, Sign
from derivations.verdicts import Verdict

SIGNS: dict[str, Sign] = {"=": "=", ":=": "=", "=:": "=", "==": "=", "!=": "!="}
SIGNS |= {"<": "<", "<=": "<=", ">": ">", ">=": ">="}


@dataclass(frozen=True)
class Step:
    """Link number `link` of a statement. A side is None if it could not be parsed."""

    statement: Statement
    sentence: Sentence
    link: int
    left: Node | None
    sign: str
    right: Node | None

    @classmethod
    def at(cls, statement: Statement, sentence: Sentence, link: int) -> Step:
        left, right = statement.sides[link : link + 2]
        return cls(statement, sentence, link, left.node, statement.signs[link].text, right.node)

    @property
    def opens(self) -> bool:
        """Whether it is the first link of its chain."""
        return not self.link and not self.statement.earlier

    @property
    def role(self) -> Role:
        role = self.statement.role
        if self.sign in (":=", "=:"):
            return Role.DEFINITION
        return role if self.opens or role not in (Role.DEFINITION, Role.GLOSS) else Role.CLAIM

    @property
    def sides(self) -> list[Node]:
        return [side for side in (self.left, self.right) if side]

    @cached_property
    def symbols(self) -> frozenset[Symbol]:
        return frozenset(symbol for side in self.sides for symbol in symbols_in(side))

    @property
    def length(self) -> int:
        """How many symbols and numbers it is written with, besides its scripts."""
        numbers = sum(len(list(numbers_in(side))) for side in self.sides)
        return numbers + sum(len(list(symbols_in(side))) for side in self.sides)

    @property
    def head(self) -> Node | None:
        """The first side of the whole chain."""
        return [*self.statement.earlier, *self.statement.sides][0].node

    @property
    def problem(self) -> str:
        sides = self.statement.sides[self.link : self.link + 2]
        return sides[0].problem or sides[1].problem


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    reason: str = ""
    decision: Decision | None = None
    relation: Relation | None = None
    reading: str = ""
    provisos: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    hint: str = ""
    names: dict[str, str] = field(default_factory=dict)


def assumed(reason: str) -> Outcome:
    return Outcome(Verdict.ASSUMED, reason)


def undecided(reason: str) -> Outcome:
    return Outcome(Verdict.UNDECIDED, reason)


def is_numeric(node: Node | None) -> bool:
    if node is None or node.kind == "name":
        return node is not None and node.text in ("log", "exp", r"\pi")
    exponential = (
        node.kind == "sup" and node.parts[0].text == "e" and not node.parts[1].text.isdecimal()
    )
    return all(map(is_numeric, node.parts[exponential:]))


def numbers_in(node: Node) -> Iterator[str]:
    """The numbers in a formula, other than its scripts."""
    if node.kind == "number":
        yield node.text
    for part in node.parts[:1] if node.kind in ("sub", "sup") else node.parts:
        yield from numbers_in(part)


def context_for(step: Step, scope: Scope, reading: Reading | None = None) -> Context:
    """A passage on one sample, in notes on regression, is about that sample unless it says so."""
    regression = scope.regression
    if regression and any(scope.all(Kind.SAMPLE)):
        roles = scope.roles
        letters = (*roles.errors, "e", "R", "r", "h")
        has_line = bool(scope.survey.lines) or roles.predictors[0] in scope.survey.indexed
        regression = has_line and any(
            roles.part_of(symbol)
            or symbol.base in letters
            or symbol.base[:2] in ("SS", "MS", "RS", "TS", "ES")
            or (symbol.accents == ("hat",) and symbol.base in roles.responses)
            for side in [*step.sides, *filter(None, [step.head])]
            for symbol in symbols_in(side)
        )
    return Context(scope, reading or Reading(), translate, regression)
