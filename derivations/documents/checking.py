"""Every step of a document, judged in the order that the author wrote it."""

from collections.abc import Iterator, Sequence

from derivations.documents.claims import Claim
from derivations.documents.judging.assumptions import hear, hear_sentence
from derivations.documents.judging.directives import Muting, obey, put_in_force
from derivations.documents.judging.foresight import look_ahead
from derivations.documents.judging.laws import hear_moments
from derivations.documents.judging.steps import Outcome, Step, assumed, undecided
from derivations.documents.judging.verdicts import judge
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.building import outline
from derivations.documents.outline.leads import Role
from derivations.documents.outline.sentences import Sentence, Statement, Unread
from derivations.documents.outline.survey import survey
from derivations.documents.source import Directive, Document, Place, Section
from derivations.latex.syntax import Unreadable
from derivations.verdicts import Verdict

_QUOTED = 200
_IGNORED = assumed("a comment says to ignore it")


def check_document(
    document: Document, *, assume: Sequence[str] = (), define: Sequence[str] = ()
) -> list[Claim]:
    r"""One claim for each relation sign. `assume` and `define` hold throughout, and raise a
    `ValueError` if they cannot be read.

    >>> from derivations.documents.formats import parse_document
    >>> notes = parse_document(r"In simple regression, $SST = SSR + SSE = SXX$.")
    >>> [str(claim.verdict) for claim in check_document(notes)]
    ['proved', 'refuted']
    """
    parts = outline(document)
    scope, muting = Scope(survey(parts)), Muting()
    put_in_force(scope, assume, define)
    scope.level = 0
    claims: list[Claim] = []
    for part in parts:
        match part:
            case Sentence():
                claims += _check_sentence(part, scope, muting)
            case Section(_, level, title, slide):
                scope.enter(level, slide)
                muting.enter(level)
                hear(title, scope, heading=True)
            case Unread(formula, reason):
                outcome = _IGNORED if muting.mutes(formula) else undecided(reason)
                claims.append(_claim(formula.place, formula.text[:_QUOTED], outcome))
            case Directive(place, text):
                try:
                    obey(text, scope, muting)
                except Unreadable as error:
                    claims.append(_claim(place, f"olsproof: {text}", undecided(str(error))))
    return claims


def _check_sentence(sentence: Sentence, scope: Scope, muting: Muting) -> Iterator[Claim]:
    muted = {s: muting.mutes(s.formula) for s in sentence.statements if s.signs}
    hear_sentence(sentence, scope)
    hear_moments(sentence, scope)
    outcomes: dict[Statement, list[Outcome]] = {}
    for statement in _conditions_first(list(muted)):
        if muted[statement]:
            outcomes[statement] = [_IGNORED] * len(statement.signs)
            continue
        look_ahead(statement, sentence, scope)
        premises = outcomes.get(statement.premise, []) if statement.premise else []
        statement.premise_is_unread = any(p.verdict is Verdict.UNDECIDED for p in premises)
        steps = [Step.at(statement, sentence, link) for link in range(len(statement.signs))]
        outcomes[statement] = [judge(step, scope) for step in steps]
    for statement in muted:
        for link, outcome in enumerate(outcomes[statement]):
            sign = statement.signs[link]
            written = statement.formula.text[sign.start : sign.end].strip() or sign.text
            latex = f"{statement.sides[link].latex} {written} {statement.sides[link + 1].latex}"
            yield _claim(statement.places[link], latex.strip(), outcome)


def _conditions_first(statements: list[Statement]) -> list[Statement]:
    """A condition may follow the claim that it governs. In "A if i = j, and B if i > j" each
    comparison of rows governs its own case."""
    marks = [statement.compares_rows for statement in statements]

    def order(place: int) -> tuple[int, bool]:
        case = sum(marks[1 : place + 1]) if marks[0] else min(sum(marks[:place]), sum(marks) - 1)
        return case, not _is_condition(statements[place])

    return [statements[place] for place in sorted(range(len(statements)), key=order)]


def _is_condition(statement: Statement) -> bool:
    differ = [sign.text for sign in statement.signs] == ["!="]
    given = statement.role in (Role.CONDITION, Role.SUPPOSITION)
    return differ or given or statement.compares_rows


def _claim(place: Place, latex: str, outcome: Outcome) -> Claim:
    decision = outcome.decision
    return Claim(
        place.path,
        place.line,
        latex,
        outcome.verdict,
        cell=place.cell,
        reason=outcome.reason,
        relation=outcome.relation,
        reading=outcome.reading,
        conditions=decision.conditions if decision else (),
        provisos=outcome.provisos if outcome.verdict is not Verdict.UNDECIDED else (),
        counterexample=decision.counterexample if decision else None,
        notes=outcome.notes,
        hint=outcome.hint,
        names=outcome.names,
    )
