"""The catalogue as one book, in teaching order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from derivations import terms as t
from derivations.decide import Decision, decide
from derivations.proofs import wording
from derivations.proofs.explaining import explain
from derivations.proofs.pages.blocks import Block, Heading, Page, Paragraph, Statements
from derivations.proofs.pages.statement import (
    arguments,
    definitions,
    names_used,
    provisos,
    sentence,
    terms_of,
)
from derivations.proofs.phrases import Phrase
from derivations.terms import Model, Term
from derivations.theory.catalogue import appendix, introductions, theorems
from derivations.theory.model import Regression, simple, x, x0, y
from derivations.theory.theorem import Theorem

_PREFACE = (
    "This book is written by olsproof from its catalogue. Its kernel has proved every step for "
    "every sample size and all data, under the conditions stated with its theorem. A proof cites "
    "only the theorems before it. A formula with a free index holds for every row."
)
_IN_WORDS = {"=": " equals ", ">=": " is at least ", "<=": " is at most "}


def _sides(chosen: Sequence[Theorem]) -> list[Term]:
    return [side for theorem in chosen for claim in theorem.claims for side in claim.sides]


def _model_equation(model: Model, terms: Sequence[Term]) -> list[Block]:
    """The model as an equation with an error term, if the terms are about its responses."""
    used = t.symbols_of(*terms)
    return [
        Paragraph(("The model is ", t.equal(law.subject, law.mean + t.Datum("U", t.i)), "."))
        for law in model.laws
        if t.free_indices(law.subject) and law.mean is not None
        if t.symbols_of(law.subject) <= used
    ]


def _kind_of_fit(fit: Regression | None) -> str:
    kind = "weighted least squares" if fit and fit.weights else "least squares"
    return f"The line is fitted by {kind}" + (
        ", with no intercept." if fit and not fit.has_intercept else "."
    )


def _constants(theorem: Theorem) -> Iterator[Block]:
    """The letters of a theorem that neither the data nor the model account for."""
    known = (theorem.model.symbols | t.symbols_of(t.n, x.row, y.row)) - {x0}
    stated = t.symbols_of(*(side for fact in theorem.model.assumptions for side in fact.sides))
    others = sorted(t.symbols_of(*_sides([theorem])) - known - stated, key=lambda s: s.name)
    letters = [t.Datum(s.name, t.i) if isinstance(s, t.Datum) else s for s in others]
    what = " be any constants." if letters[1:] else " be any constant."
    yield from sentence("Let ", [(letter,) for letter in letters], end=what)


def _statement(theorem: Theorem, decisions: Sequence[Decision]) -> Iterator[Block]:
    if theorem.slip:
        [claim] = theorem.claims
        words = (
            "It is tempting to think that ",
            claim.left,
            _IN_WORDS[claim.sign],
            claim.right,
            ".",
        )
        yield Paragraph(words, "A common slip.")
    else:
        provided = [*sentence("Provided that ", provisos(decisions), "Theorem.", ",")]
        yield from provided or [Paragraph((), "Theorem.")]
        yield Statements(theorem.claims)
    if theorem.idea:
        yield Paragraph((theorem.idea,))


class _Writer:
    """Keeps track of the notation and the model in force, and says when either changes."""

    def __init__(self) -> None:
        self.notation: dict[str, Term] = {}
        self.equation: list[Block] = []
        self.standing: list[Phrase] = []
        self.fit: Regression | None = simple

    def _model(self, model: Model, sides: Sequence[Term], *, again: bool) -> list[Block]:
        equation = _model_equation(model, sides)
        is_news = equation and (again or equation != self.equation)
        self.equation = equation or self.equation
        return equation if is_news else []

    def chapter(self, number: int, title: str, chosen: Sequence[Theorem]) -> Iterator[Block]:
        yield Heading(1, title, str(number))
        yield Paragraph((introductions[title],))
        [(model, _)] = Counter(theorem.model for theorem in chosen).most_common(1)
        usual = [theorem for theorem in chosen if theorem.model == model]
        sides = _sides(usual)
        is_mixed = title in appendix
        self.fit = simple if is_mixed else usual[0].regression
        self.standing = [] if is_mixed else wording.model_phrases(model, *sides)
        yield from self._model(
            simple.model if is_mixed else model, sides, again=t.has_expectation(*sides)
        )
        yield from sentence("Unless a theorem says otherwise, ", self.standing)

    def theorem(self, number: str, theorem: Theorem) -> Iterator[Block]:
        decisions = [decide(claim, theorem.model) for claim in theorem.claims]
        proofs = [explain(decision, theorem) for decision in decisions]
        sides = _sides([theorem])
        yield Heading(2, theorem.title, number, theorem.name)
        if theorem.regression not in (None, self.fit):
            yield Paragraph((_kind_of_fit(theorem.regression),))
        yield from self._model(theorem.model, sides, again=False)
        own = [p for p in wording.model_phrases(theorem.model, *sides) if p not in self.standing]
        yield from sentence("Assume that ", own)
        yield from _constants(theorem)
        names = names_used(terms_of(decisions, proofs))
        if new := [name for name in names if self.notation.get(name.label) != name]:
            self.notation |= {name.label: name for name in new}
            yield from (Paragraph(("Define",)), definitions(new))
        yield from _statement(theorem, decisions)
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
