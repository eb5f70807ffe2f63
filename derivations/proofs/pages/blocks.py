"""What a page of proofs is made of, whatever its format."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from derivations.proofs.phrases import Citation, Phrase
from derivations.proofs.steps import Chain
from derivations.terms import Relation, Term


@dataclass(frozen=True)
class Heading:
    """Level 1 is a chapter and level 2 a theorem. `name` is what the command line calls it."""

    level: int
    title: str
    number: str = ""
    name: str = ""


@dataclass(frozen=True)
class Paragraph:
    """`lead` is a bold opening, such as "Proof."."""

    text: Phrase
    lead: str = ""


@dataclass(frozen=True)
class Statements:
    relations: tuple[Relation, ...]


@dataclass(frozen=True)
class Table:
    header: tuple[Term, ...]
    rows: tuple[tuple[Term, ...], ...]


type Block = Heading | Paragraph | Statements | Chain | Table


@dataclass(frozen=True)
class Page:
    """A book has a title, and the `numbers` of the theorems that it holds, by name."""

    blocks: tuple[Block, ...]
    title: str = ""
    numbers: Mapping[str, str] = field(default_factory=dict)

    def cite(self, theorem: Citation) -> str:
        """A theorem's title as it reads within a sentence, with its number in a book."""
        first = theorem.title.split()[0]
        is_common_word = first == "A" or (first[1:].islower() and first.isalpha())
        title = theorem.title[0].lower() + theorem.title[1:] if is_common_word else theorem.title
        return f"{title} ({self.numbers[theorem.name]})" if self.numbers else title
