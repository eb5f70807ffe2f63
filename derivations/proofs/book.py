"""The catalogue as one book, in teaching order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from derivations import terms as t
from derivations.decide import decide
from derivations.proofs import wording
from derivations.proofs.blocks import Block, Heading, Page, Paragraph, Statements
from derivations.proofs.explaining import explain
from derivations.proofs.pages import (
    arguments,
    definitions,
    names_used,
    provisos,
    sentence,
    terms_of,
)
from derivations.proofs.phrases import Phrase
from derivations.terms import Model, Term
from derivations.theory.catalogue import introductions, theorems
from derivations.theory.theorem import Theorem
from derivations.verdicts import Verdict

_PREFACE = (
    "This book is written by olsproof from its catalogue. Its kernel has proved every step for "
    "every sample size and all data, under the conditions stated with its theorem. A proof cites "
    "only the theorems before it. A formula with a free index holds for every row."
)


def _sides(chosen: Sequence[Theorem]) -> list[Term]:
    return [side for theorem in chosen for claim in theorem.claims for side in claim.sides]


def _model_equation(model: Model, terms: Sequence[Term]) -> Iterator[Block]:
    """The model as an equation with an error term, if the terms are about a line."""
    used = t.symbols_of(*terms)
    for law in model.laws:
        if (
            isinstance(law.subject, t.Datum)
            and law.mean is not None
            and t.symbols_of(law.subject) <= used
        ):
            equation = t.equal(law.subject, law.mean + t.Datum("U", t.i))
            yield Paragraph(("The model is ", equation, "."))


class _Writer:
    """Keeps track of the notation and the model in force, and says when either changes."""

    def __init__(self) -> None:
        self.notation: dict[str, Term] = {}
        self.model_said: list[Block] = []
        self.standing: list[Phrase] = []

    def _model(self, model: Model, sides: Sequence[Term], *, again: bool) -> Iterator[Block]:
        equation = list(_model_equation(model, sides))
        if equation and (again or equation != self.model_said):
            self.model_said = equation
            yield from equation

    def chapter(self, number: int, title: str, chosen: Sequence[Theorem]) -> Iterator[Block]:
        yield Heading(1, title, str(number))
        yield Paragraph((introductions[title],))
        [(model, _)] = Counter(theorem.model for theorem in chosen).most_common(1)
        sides = _sides([theorem for theorem in chosen if theorem.model == model])
        self.standing = wording.model_phrases(model, *sides)
        yield from self._model(model, sides, again=t.has_expectation(*sides))
        yield from sentence("Unless a theorem says otherwise, ", self.standing)

    def theorem(self, number: str, theorem: Theorem) -> Iterator[Block]:
        decisions = [decide(claim, theorem.model) for claim in theorem.claims]
        proofs = [
            explain(d.claim, d.model, theorem) if d.verdict is Verdict.PROVED else None
            for d in decisions
        ]
        yield Heading(2, theorem.title, number, theorem.name)
        sides = _sides([theorem])
        yield from self._model(theorem.model, sides, again=False)
        own = [p for p in wording.model_phrases(theorem.model, *sides) if p not in self.standing]
        yield from sentence("Assume that ", own)
        names = names_used(terms_of(decisions, proofs))
        if new := [name for name in names if self.notation.get(name.label) != name]:
            self.notation |= {name.label: name for name in new}
            yield from (Paragraph(("Define",)), definitions(new))
        if theorem.slip:
            left, right = theorem.claims[0].sides
            relation = {"=": " equals ", ">=": " is at least ", "<=": " is at most "}
            words = (
                "It is tempting to think that ",
                left,
                relation[theorem.claims[0].sign],
                right,
                ".",
            )
            yield Paragraph(words, "A common slip.")
        else:
            conditions = provisos(decisions)
            yield from (
                sentence("Provided that ", conditions, "Theorem.", ",")
                if conditions
                else [Paragraph((), "Theorem.")]
            )
            yield Statements(theorem.claims)
        if theorem.idea:
            yield Paragraph((theorem.idea,))
        yield from arguments(decisions, proofs)


def book() -> Page:
    writer, numbers = _Writer(), {}
    blocks: list[Block] = [Paragraph((_PREFACE,))]
    chapters = groupby(theorems.values(), key=lambda theorem: theorem.chapter)
    for chapter, (title, group) in enumerate(chapters, start=1):
        chosen = list(group)
        blocks += writer.chapter(chapter, title, chosen)
        for place, theorem in enumerate(chosen, start=1):
            numbers[theorem.name] = f"{chapter}.{place}"
            blocks += writer.theorem(numbers[theorem.name], theorem)
    return Page(tuple(blocks), "Proofs for simple linear regression", numbers)
