"""A proof as data: chains of steps, each with its reasons."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from derivations.proofs.phrases import Citation, Phrase, joined
from derivations.terms import Condition, Model, Relation, Sign, Term
from derivations.theory.theorem import Theorem


@dataclass(frozen=True)
class Reason:
    """Why a step holds: some words, the quantity that they are about, and a theorem to cite.

    `{}` in the words stands for that quantity. `backwards` has the words for the same step read
    from right to left, where they differ.
    """

    words: str = ""
    about: Term | Relation | None = None
    theorem: Citation | None = None
    backwards: str = ""


DEFINITION = "definition of {}"
BY_DEFINITION = "by definition, {}"
ASSUMPTION = "the assumption {}"
AVERAGING = "averaging the formula for {}"
POSITIVE = "{} is positive"
EARLIER_PART = "part "
REARRANGED = "{}, rearranged"
SUM_OF_SQUARES = "{} is a sum of squares"
_PLURALS = {
    AVERAGING: "averaging the formulas for {}",
    POSITIVE: "{} are positive",
    DEFINITION: "definitions of {}",
    ASSUMPTION: "the assumptions {}",
    SUM_OF_SQUARES: "{} are sums of squares",
}
MODEL = Reason("the model")
WORKED_OUT = Reason("as worked out above")
UNEXPLAINED = Reason("a longer calculation, which the kernel has checked")


def citing(theorem: Theorem) -> Reason:
    return Reason(theorem=Citation(theorem.name, theorem.title))


@dataclass(frozen=True)
class Step:
    """The previous term stands in the relation `sign` to this one."""

    term: Term
    reasons: tuple[Reason, ...]
    sign: Sign = "="

    @property
    def why(self) -> Phrase:
        """The reasons as one phrase, in which those that share their words are put together."""
        ordered = sorted(self.reasons, key=lambda r: [s.words for s in self.reasons].index(r.words))
        phrases: list[Phrase] = []
        for words, group in groupby(ordered, key=lambda reason: reason.words):
            subjects = [r.theorem if r.about is None else r.about for r in group]
            listed = [(subject,) for subject in dict.fromkeys(subjects) if subject is not None]
            if words in ("", REARRANGED):
                phrases += [(*each, words.removeprefix("{}")) for each in listed]
                continue
            opening, _, closing = (_PLURALS.get(words, words) if listed[1:] else words).partition(
                "{}"
            )
            phrases.append(
                tuple(piece for piece in (opening, *joined(listed), closing) if piece != "")
            )
        return joined(phrases, "; ", "; ")


@dataclass(frozen=True)
class Chain:
    """One displayed calculation, with the words that come before and after it."""

    start: Term
    steps: tuple[Step, ...]
    before: Phrase = ()
    after: Phrase = ()

    @property
    def terms(self) -> list[Term]:
        return [self.start, *(step.term for step in self.steps)]

    @property
    def is_explained(self) -> bool:
        return all(UNEXPLAINED not in step.reasons for step in self.steps)

    @property
    def links(self) -> Iterator[Relation]:
        for previous, step in zip(self.terms, self.steps, strict=False):
            yield Relation(previous, step.sign, step.term)

    @property
    def citations(self) -> list[Citation]:
        cited = (reason.theorem for step in self.steps for reason in step.reasons)
        return list(dict.fromkeys(filter(None, cited)))


@dataclass(frozen=True)
class Proof:
    """Chains that establish a claim. The kernel has proved each link under the conditions."""

    claim: Relation
    model: Model
    conditions: tuple[Condition, ...]
    chains: tuple[Chain, ...]

    @property
    def is_explained(self) -> bool:
        """False if the search failed, so that a step rests on the kernel's word alone."""
        return all(chain.is_explained for chain in self.chains)

    @property
    def steps(self) -> list[Step]:
        return [step for chain in self.chains for step in chain.steps]

    @property
    def citations(self) -> list[Citation]:
        return list(dict.fromkeys(cited for chain in self.chains for cited in chain.citations))
