"""The several ways to read one formula.

Translation asks its `Reading` wherever there is a choice. Running it again with other answers
gives the other readings, those nearest to the default first.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from derivations.latex.syntax import Unreadable
from derivations.terms import Term

MAX_READINGS = 48
_GROUPING = ("reach", "slash", "power", "operand")


class Option(NamedTuple):
    """A `fair` option may prove a step. Any other can only stop it from being refuted."""

    tag: str
    words: str = ""
    fair: bool = True


@dataclass
class Findings:
    """What translation met besides the term.

    `unknown` symbols have no meaning, and `random` holds the quantities with no law that were
    taken to be random. The three grades of doubt ask for more evidence before a
    refutation.
    """

    unknown: dict[str, None] = field(default_factory=dict)
    random: dict[Term, None] = field(default_factory=dict)
    mild_doubts: dict[str, None] = field(default_factory=dict)
    doubts: dict[str, None] = field(default_factory=dict)
    grave_doubts: dict[str, None] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)

    def absorb(self, other: Findings) -> None:
        for name, found in vars(other).items():
            getattr(self, name).update(found)


@dataclass
class Reading:
    """One set of answers. `estimates` maps each estimate that was met to what it estimates, and
    `varying` says that a derivative treats them as variables. `reaches` says, of the sums of one
    side that need not take in the next term, whether they do. `stretched` is set if the reading of
    some such sum would also explain a lost n, and `unbracketed` if some sum must take in more."""

    answers: Mapping[Hashable, str] = field(default_factory=dict)
    asked: dict[Hashable, Sequence[Option]] = field(default_factory=dict)
    findings: Findings = field(default_factory=Findings)
    estimates: dict[Term, Term] = field(default_factory=dict)
    meanings: dict[str, str] = field(default_factory=dict)
    varying: bool = False
    lost_index: str = ""
    new_points: dict[str, str] = field(default_factory=dict)
    reaches: set[bool] = field(default_factory=set)
    stretched: bool = False
    unbracketed: bool = False
    size: int = 0

    def choose(self, question: Hashable, options: Sequence[Option]) -> str:
        """The tag of one option. The first is the default."""
        options = self.asked.setdefault(question, options)
        return self.answers.get(question, options[0].tag)

    @property
    def grouping(self) -> dict[Hashable, str]:
        """Its answers on how far each sum, slash, power and operator reaches."""
        return {
            question: self.answers.get(question, options[0].tag)
            for question, options in self.asked.items()
            if isinstance(question, tuple) and question[0] in _GROUPING and len(options) > 1
        }

    def departs_in(self, family: str) -> bool:
        """Whether it gives a family of symbols some meaning other than the one in force."""
        return ("meaning", family) in self.answers or ("wandering", family) in self.answers

    def _taken(self) -> Iterator[Option]:
        for question, options in self.asked.items():
            tag = self.answers.get(question, options[0].tag)
            yield next((option for option in options if option.tag == tag), Option(tag))

    @property
    def fair(self) -> bool:
        return all(option.fair for option in self._taken())

    @property
    def words(self) -> list[str]:
        return list(dict.fromkeys(option.words for option in self._taken() if option.words))


class Readings[T]:
    """Every result of a translation, made on demand. `complete` is false if there were too many."""

    def __init__(
        self, translate: Callable[[Reading], T], fixed: Mapping[Hashable, str] | None = None
    ) -> None:
        self._translate, self._fixed = translate, dict(fixed or {})
        self._pending = deque([self._fixed])
        self._seen = {frozenset(self._fixed.items())}
        self._found: list[tuple[Reading, T]] = []
        self.problem = ""
        self.complete = True

    def __iter__(self) -> Iterator[tuple[Reading, T]]:
        given = 0
        while given < len(self._found) or self._pending:
            if given == len(self._found):
                self._advance()
            else:
                yield self._found[given]
                given += 1

    def _advance(self) -> None:
        reading = Reading(self._pending.popleft())
        try:
            self._found.append((reading, self._translate(reading)))
        except Unreadable as error:
            self.problem = self.problem or str(error)
        for question, options in reading.asked.items():
            for option in options[1:] if question not in reading.answers else ():
                answers = {**reading.answers, question: option.tag}
                if (key := frozenset(answers.items())) in self._seen:
                    continue
                if len(self._seen) == MAX_READINGS:
                    self.complete = False
                    return
                self._seen.add(key)
                self._pending.append(answers)
