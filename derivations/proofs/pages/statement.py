"""The page for one statement: what it says, and its proof or its counterexample."""

from collections.abc import Iterable, Iterator, Sequence

from derivations import terms as t
from derivations.counterexamples import NoValue, Witness
from derivations.decide import Decision
from derivations.latex.printing import to_latex
from derivations.proofs import wording
from derivations.proofs.knowledge.rules import point_of
from derivations.proofs.pages.blocks import Block, Heading, Page, Paragraph, Statements, Table
from derivations.proofs.phrases import Phrase, joined
from derivations.proofs.school.algebra import MOMENTS
from derivations.proofs.school.surface import atoms, shown
from derivations.proofs.steps import Proof
from derivations.terms import Relation, Term
from derivations.theory.catalogue import theorems
from derivations.theory.model import simple, through_origin, weighted_fit
from derivations.theory.theorem import Theorem
from derivations.verdicts import Verdict

_SUMMARIES = {
    Verdict.PROVED: ("Proved.", "It holds whenever ", "It always holds."),
    Verdict.REFUTED: ("Refuted.", "It can fail even when ", "It does not always hold."),
}


def names_used(terms: Iterable[Term]) -> list[Term]:
    """The named quantities that are printed, each once and after those that its definition uses."""
    found: dict[str, Term] = {}

    def visit(term: Term) -> None:
        for part in shown(term):
            if isinstance(part, t.Named) and (general := _general(part)).label not in found:
                visit(general.definition)
                found[general.label] = general

    for term in terms:
        visit(term)
    return list(found.values())


def _general(name: Term) -> Term:
    """e_j as e_i, h_jk as h_ij, and S at the estimates as S at any point."""
    indices = [argument for argument in name.arguments if isinstance(argument, t.Index)]
    if len(set(indices)) == len(name.arguments):
        return t.substitute(name, dict(zip(indices, (t.i, t.j), strict=False)))
    for fit in (simple, weighted_fit, through_origin):
        rows = (column.row for column in (fit.fitted, fit.residuals, fit.errors))
        for function in (fit.sum_of_squares, fit.log_likelihood, fit.hat(), *rows):
            if point_of(name, function):
                return function
    return name


def terms_of(decisions: Sequence[Decision], proofs: Sequence[Proof | None]) -> list[Term]:
    claimed = [side for decision in decisions for side in decision.claim.sides]
    return claimed + [term for proof in proofs if proof for c in proof.chains for term in c.terms]


def definitions(names: Sequence[Term]) -> Statements:
    return Statements(tuple(t.equal(name, name.definition) for name in names))


def sentence(
    opening: str, phrases: Sequence[Phrase], lead: str = "", end: str = "."
) -> Iterator[Block]:
    """A list of clauses as a paragraph, or nothing if there are none."""
    if phrases:
        long = any(
            ", " in piece for phrase in phrases for piece in phrase if isinstance(piece, str)
        )
        listed = joined(phrases, "; ", "; and ") if long else joined(phrases)
        yield Paragraph((opening, *listed, end), lead)


def provisos(decisions: Sequence[Decision]) -> list[Phrase]:
    """The conditions that the model does not already state."""
    conditions = wording.strongest(
        c for d in decisions for c in d.conditions if c not in d.model.assumptions
    )
    return [wording.condition_phrase(condition) for condition in conditions]


def arguments(decisions: Sequence[Decision], proofs: Sequence[Proof | None]) -> Iterator[Block]:
    """The proof or the counterexample of each claim in turn."""
    for number, (decision, proof) in enumerate(zip(decisions, proofs, strict=True)):
        part = f", part {number + 1}." if decisions[1:] else "."
        if proof:
            for place, calculation in enumerate(proof.chains):
                if place == 0 or calculation.before:
                    yield Paragraph(calculation.before, "" if place else "Proof" + part)
                yield calculation
                if calculation.after:
                    yield Paragraph(calculation.after)
        elif decision.counterexample:
            yield from _refutation(decision.claim, decision.counterexample, "Counterexample" + part)
        else:
            why = f"It was neither proved nor refuted: {decision.reason}."
            yield Paragraph((why,), "Undecided" + part)


def _values(witness: Witness, terms: Iterable[Term]) -> Iterator[tuple[Term, Term]]:
    for term in terms:
        try:
            yield term, wording.number_term(witness.value(term))
        except NoValue:
            continue


def _refutation(claim: Relation, witness: Witness, lead: str) -> Iterator[Block]:
    """The data as a table, the quantities that the two sides use, and the two values."""
    names = names_used(claim.sides)
    rows = range(1, (witness.n or 0) + 1)
    columns = {
        t.Datum(name, t.i): [*map(wording.number_term, values)]
        for name, values in witness.columns.items()
    }
    for name in names if columns else ():
        if name.arguments == (t.i,):
            values = [
                value
                for _, value in _values(witness, (t.substitute(name, {t.i: row}) for row in rows))
            ]
            columns |= {name: values} if len(values) == len(rows) else {}
    settings = wording.setting_phrases(witness)
    if columns:
        yield Paragraph(("Take these data.",), lead)
        yield Table(
            (t.i, *columns), tuple(zip(map(t.as_term, rows), *columns.values(), strict=True))
        )
        yield from sentence("Here ", settings)
    else:
        yield from sentence("Suppose that ", settings, lead)
    used = [name for name in names if not name.arguments]
    used += [
        atom
        for side in claim.sides
        for atom in atoms(side).values()
        if isinstance(atom, (*MOMENTS, t.Named, t.Repeated, t.Derivative))
    ]
    distinct = {to_latex(term): term for term in used if term not in claim.sides}
    quantities = [(t.equal(term, value),) for term, value in _values(witness, distinct.values())]
    yield from sentence("Then ", quantities)
    yield from sentence(
        "So ", [wording.outcome_phrase(witness)], "" if columns or settings else lead
    )


def page(
    decisions: Sequence[Decision],
    proofs: Sequence[Proof | None],
    verdict: Verdict,
    theorem: Theorem | None,
    hints: Sequence[str],
) -> Page:
    """One statement that stands alone, with its notation and the theorems that it cites."""
    blocks: list[Block] = [Heading(2, theorem.title, name=theorem.name)] if theorem else []
    blocks.append(Statements(tuple(decision.claim for decision in decisions)))
    blocks += _summary(decisions, verdict)
    if theorem and theorem.idea:
        blocks.append(Paragraph((theorem.idea,)))
    blocks += arguments(decisions, proofs)
    blocks += [Paragraph((hint,), "Hint:") for hint in hints]
    if names := names_used(terms_of(decisions, proofs)):
        blocks += [Paragraph((), "Notation."), definitions(names)]
    return Page((*blocks, *_theorems_used(proofs)))


def _summary(decisions: Sequence[Decision], verdict: Verdict) -> list[Block]:
    """The verdict, with all that was taken as given."""
    if verdict not in _SUMMARIES:
        return []
    sides = terms_of(decisions, ())
    given = [phrase for d in decisions for phrase in wording.model_phrases(d.model, *sides)]
    lead, opening, outright = _SUMMARIES[verdict]
    stated = sentence(opening, list(dict.fromkeys(given + provisos(decisions))), lead)
    return [*stated] or [Paragraph((outright,), lead)]


def _theorems_used(proofs: Sequence[Proof | None]) -> Iterator[Block]:
    cited = dict.fromkeys(each for proof in proofs if proof for each in proof.citations)
    if cited:
        words = "Each has a proof of its own, under the name in brackets."
        yield Paragraph((words,), "Theorems used.")
    for citation in cited:
        yield Paragraph((f"{citation.title} ({citation.name}):",))
        yield Statements(theorems[citation.name].claims)
