"""What is in force at one place in a document: roles, definitions and assumptions."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from derivations.documents.meaning.readings import Findings
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.survey import Survey
from derivations.latex.symbols import Symbol
from derivations.latex.syntax import Node
from derivations.terms import Term

EVERYWHERE = -1
_OUTLAST_SLIDES = (
    Kind.SOLVING,
    Kind.LIKELIHOOD,
    Kind.DOUBT,
    Kind.ARBITRARY,
    Kind.INDEPENDENT,
    Kind.IDENTICAL,
)
_UNWEIGHTED = ("centred", "plain")
_MOST_OF_A_KIND = 24


@dataclass(frozen=True)
class Definition:
    """The author's meaning for a symbol, or for its square. It has a term for each fair reading of
    the formula, and none if that could not be read. A function has `parameters`. A `tentative`
    one stands beside the usual meaning, and only in its own section."""

    symbol: Symbol
    terms: tuple[Term, ...]
    findings: Findings
    formula: Node | None
    ordinal: int
    section: int
    squared: bool = False
    parameters: tuple[Term, ...] = ()
    tentative: bool = False


@dataclass(frozen=True)
class Fact:
    """Something that holds until a heading of its `level` or above.

    A `brief` one lapses with its paragraph. One that has `lapsed` may still be what a later claim
    rests on, so it can stop a refutation but cannot give a proof.
    """

    kind: Kind
    value: Any = None
    subject: str = ""
    level: int = 0
    brief: bool = False
    lapsed: bool = False


@dataclass
class Scope:
    """`picks` holds the usual meaning that the author chose, by symbol and by family of symbols.

    `foreseen` holds those that the author picks further on. A choice is `confirmed` once a step
    has been proved that needs its default. A `strict` scope has only the default notation.
    `last_proof` is the latest section in which a step was proved. The author is `unbracketed` once
    a proved step has had a summand of several terms with no brackets.
    """

    survey: Survey
    strict: bool = False
    facts: list[Fact] = field(default_factory=list)
    definitions: dict[str, Definition] = field(default_factory=dict)
    functions: dict[str, list[Definition]] = field(default_factory=dict)
    picks: dict[str, str] = field(default_factory=dict)
    declared: set[str] = field(default_factory=set)
    foreseen: dict[str, str] = field(default_factory=dict)
    confirmed: set[Hashable] = field(default_factory=set)
    level: int = EVERYWHERE
    section: int = 0
    last_proof: int | None = None
    unbracketed: bool = False

    def __post_init__(self) -> None:
        self.roles = self.survey.roles
        self.picks |= self.survey.namings

    def enter(self, level: int, slide: bool) -> None:
        """Start a section. A slide is too short to end an assumption for certain."""
        ending = [fact for fact in self.facts if fact.level >= level]
        self.facts = [fact for fact in self.facts if fact.level < level]
        for fact in ending:
            if slide or fact.kind in (Kind.NORMAL, Kind.WIDER_MODEL, Kind.VARIANCE):
                self._keep(replace(fact, lapsed=fact.kind not in _OUTLAST_SLIDES or not slide))
        self.level = level
        self.section += 1
        self.confirmed.clear()

    def new_paragraph(self) -> None:
        self.lapse(lambda fact: fact.brief)

    def note(self, kind: Kind, value: Any = None, subject: str = "", **lifetime: Any) -> None:
        """Put a fact in force, in place of any of its kind about the same subject."""
        if kind == Kind.WEIGHTED and not self.holds(kind):  # Sums and means may now take weights.
            self.picks = {key: tag for key, tag in self.picks.items() if tag not in _UNWEIGHTED}
        self._keep(Fact(kind, value, subject, **{"level": self.level, **lifetime}))

    def _keep(self, fact: Fact) -> None:
        same = [f for f in self.facts if (f.kind, f.subject) == (fact.kind, fact.subject)]
        if any(f.value == fact.value and f.level < fact.level and not f.lapsed for f in same):
            return
        self.facts = [f for f in self.facts if f not in same or f.level < fact.level]
        self.facts.append(fact)
        if len(kindred := list(self.all(fact.kind))) > _MOST_OF_A_KIND:
            self.facts.remove(next((f for f in kindred if f.level != EVERYWHERE), kindred[0]))

    def lapse(self, ends: Callable[[Fact], bool]) -> None:
        self.facts = [replace(f, lapsed=True, brief=False) if ends(f) else f for f in self.facts]

    def release(self, quantity: Term) -> None:
        """Stop holding a quantity to the value that the text gave it."""
        self.lapse(
            lambda fact: (
                fact.kind == Kind.RELATION
                and fact.level != EVERYWHERE
                and (fact.value.left, fact.value.sign) == (quantity, "=")
            )
        )

    def function(self, key: str, arity: int) -> Definition | None:
        latest = reversed(self.functions.get(key, []))
        return next((found for found in latest if len(found.parameters) == arity), None)

    def forget(self, kind: Kind) -> None:
        self.facts = [f for f in self.facts if f.kind != kind or f.level == EVERYWHERE]

    def all(self, kind: Kind) -> Iterator[Fact]:
        return (fact for fact in self.facts if fact.kind == kind)

    def fact(self, kind: Kind, subject: str = "") -> Fact | None:
        found = [fact for fact in self.all(kind) if fact.subject == subject]
        return found[-1] if found else None

    def holds(self, kind: Kind, subject: str = "") -> bool:
        fact = self.fact(kind, subject)
        return fact is not None and not fact.lapsed

    @property
    def regression(self) -> bool:
        """Whether the symbols of simple regression have their meanings here."""
        return self.survey.regression and not self.holds(Kind.WIDER_MODEL)
