"""A document as sentences, each with the chains of relations that stand in it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from derivations.documents.outline import cues, familiar
from derivations.documents.outline.leads import Role
from derivations.documents.source import Directive, Maths, Place, Section
from derivations.latex.layout import Side
from derivations.latex.symbols import INDEX_LETTERS
from derivations.latex.syntax import Node
from derivations.latex.tokens import Token


@dataclass(eq=False)
class Statement:
    """A chain, and what surrounds it.

    `earlier` holds the sides of the displays that it continues. A `fragment` may be part of a
    larger formula, and one that is `cut_short` certainly goes on. `premise` is the statement that
    is said to imply this one. An alternative is either half of "x = a + b or x = a - b".
    """

    sides: list[Side]
    signs: list[Token]
    places: list[Place]
    formula: Maths
    unsure: bool = False
    fragment: bool = False
    cut_short: bool = False
    earlier: list[Side] = field(default_factory=list)
    lead: str = ""
    role: Role = Role.CLAIM
    premise: Statement | None = None
    implies: bool = False
    premise_is_unread: bool = False
    is_alternative: bool = False
    ordinal: int = 0

    @property
    def nodes(self) -> list[Node]:
        return [side.node for side in self.sides if side.node]

    @property
    def compares_rows(self) -> bool:
        """As i = j does."""
        return bool(self.signs) and all(str(side.node) in INDEX_LETTERS for side in self.sides)


@dataclass(eq=False)
class Sentence:
    """`text` has each formula that is only mentioned in place, and `words` has none.

    `before` is the sentence before, unless this one starts afresh, and `after` the next of its
    section. The first sentence of a section has the section's `heading`.
    """

    statements: list[Statement] = field(default_factory=list)
    text: str = ""
    words: str = ""
    heading: str = ""
    before: Sentence | None = None
    after: Sentence | None = None
    opens_paragraph: bool = False

    @property
    def context(self) -> list[Sentence]:
        return [self.before, self] if self.before else [self]

    def onwards(self) -> Iterator[Sentence]:
        """This sentence and the rest of its section."""
        sentence: Sentence | None = self
        while sentence:
            yield sentence
            sentence = sentence.after

    @property
    def has_relation(self) -> bool:
        return any(statement.signs for statement in self.statements)

    @property
    def unfamiliar_words(self) -> list[str]:
        """The words, here or in what leads up to here, that an ordinary derivation does not use."""
        leading = self.context
        if self.before and not self.before.has_relation:
            leading = [*self.before.context, self]
        text = " ".join(f"{sentence.words} {sentence.heading}" for sentence in reversed(leading))
        return list(familiar.unfamiliar_words(text))

    @property
    def denial(self) -> str:
        """The words that may say that the sentence's formulas are false."""
        remark = self.after.words if self.after and not self.after.has_relation else ""
        found = cues.DENIES.search(self.text) or cues.CONDEMNS.search(f"{self.heading} {remark}")
        return cues.whole_word(found) if found else ""

    @property
    def has_read_condition(self) -> bool:
        """Whether its "if" or "suppose" leads to something that can be put in force."""
        given = (Role.CONDITION, Role.SUPPOSITION)
        stated = any(
            s.signs and (s.role in given or s.signs[0].text == "!=") for s in self.statements
        )
        return stated or any(cues.FACTS[kind].search(self.text) for kind in cues.READ_CONDITIONS)

    @property
    def hedge(self) -> str:
        """The words, here or just before, that make a formula less than a plain assertion."""
        for sentence in self.context:
            found = cues.HEDGES.search(sentence.text)
            if not found and not sentence.has_read_condition:
                found = cues.CONDITIONALS.search(sentence.text)
            if found:
                return cues.whole_word(found)
        return ""


@dataclass(frozen=True)
class Unread:
    formula: Maths
    reason: str


Part = Sentence | Section | Directive | Unread


def sentences_of(parts: list[Part]) -> Iterator[Sentence]:
    return (part for part in parts if isinstance(part, Sentence))


def statements_of(parts: list[Part]) -> Iterator[Statement]:
    return (statement for sentence in sentences_of(parts) for statement in sentence.statements)
