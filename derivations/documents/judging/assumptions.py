"""What a text takes for granted, in words and in formulas."""

from dataclasses import replace

from derivations.documents.judging.steps import Outcome, Step, assumed, is_numeric
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import EVERYWHERE, Scope
from derivations.documents.outline import cues
from derivations.documents.outline.cues import Role
from derivations.documents.outline.equations import Line, squared_gaps, weighs
from derivations.documents.outline.sentences import Sentence
from derivations.latex.symbols import symbol_of
from derivations.latex.syntax import ONE, ZERO
from derivations.terms import Datum, Index, Relation, equal, i, symbols_of, total
from derivations.theory.model import alpha, beta, simple, x

_IN_WORDS = {"centred x": equal(simple.x_mean, 0), "zero slope": equal(beta, 0)}
_LASTING = (simple.x_mean, simple.y_mean, total(x[i]), alpha, beta)
_DOUBTS = {
    "doubt": cues.DOUBTS,
    "other model": cues.OTHER_MODEL,
    "special data": cues.SPECIAL_DATA,
    "centring": cues.CENTRING,
    "unequal": cues.UNEQUAL_VARIANCES,
}
_OF_THE_MODEL = ("normal", "Var", "weighted")


def hear(text: str, scope: Scope, heading: bool = False) -> bool:
    """Put in force what some words say. The result is whether they said anything."""
    before = list(scope.facts)
    for kind, pattern in cues.FACTS.items():
        if not (found := pattern.search(text)):
            continue
        if kind != "origin" and cues.DENIAL.search(text, max(0, found.start() - 60), found.start()):
            scope.forget(kind)
        elif kind in _IN_WORDS:
            firm = heading or scope.level == EVERYWHERE or bool(cues.SUPPOSES.search(text))
            if scope.regression:
                scope.note("relation", _IN_WORDS[kind], kind, lapsed=not firm)
        elif kind == "weighted" and not {"w", "W", r"\sigma"} & scope.survey.indexed:
            scope.note("doubt", "the text speaks of weights")
        elif kind != "origin" or not scope.holds("origin"):
            scope.note(kind, "heading" if heading else None, level=lifetime(kind, scope))
    for kind, pattern in _DOUBTS.items():
        if found := pattern.search(text):
            scope.note(kind, f'the text speaks of "{cues.whole_word(found)}"')
    if found := cues.QUALIFIES.search(text):
        scope.note("qualified", f'the text says "{cues.whole_word(found)}"')
    if (found := cues.MULTIPLE.search(text)) and scope.survey.regression:
        if heading and not cues.SIMPLE.search(text):
            scope.note("wider model")
        else:
            scope.note("doubt", f"the text speaks of {found[0]}")
    elif heading and cues.SIMPLE.search(text):
        scope.forget("wider model")
    return scope.facts != before


def lifetime(kind: str, scope: Scope) -> int:
    """What is said of the errors beside the model equation lasts as long as the model."""
    beside = kind in _OF_THE_MODEL and scope.holds("beside model")
    return min(0, scope.level) if beside else scope.level


def hear_sentence(sentence: Sentence, scope: Scope) -> None:
    if sentence.opens_paragraph:
        scope.new_paragraph()
    for statement in sentence.statements:
        if line := scope.survey.lines.get(statement.ordinal):
            _adopt(line, statement.formula.display, scope)
    hear(sentence.text, scope)
    stated = sentence.has_read_condition or any(s.signs for s in sentence.statements)
    if cues.UNREAD_SUPPOSITION.search(sentence.text) and not stated:
        scope.note("doubt", "the text assumes something that was not read")
    mentioned = [
        symbol_of(s.sides[0].node)
        for s in sentence.statements
        if not s.signs or s.signs[0].text == "in"
    ]
    if cues.ARBITRARY.search(sentence.text) and not cues.PARTICULAR.search(sentence.text):
        for symbol in mentioned:
            if symbol and symbol.is_plain and not symbol.base.isupper():
                scope.note("arbitrary", subject=symbol.stem)
    if cues.FACTS["identical"].search(sentence.text) and not cues.ABOUT_THE_FIT.search(
        sentence.text
    ):
        letters = {
            s.base.lower() for s in mentioned if s and (s.tags or s.indices) and not s.accents
        }
        if len(letters) == 1 and letters <= {"x", "y", "z"}:
            scope.note("sample", subject=letters.pop())
    gaps = (gap for s in sentence.statements for node in s.nodes for gap in squared_gaps(node))
    if any(not gap.slope.accents and gap.slope.stem in scope.roles.coefficients for gap in gaps):
        scope.note("solving")
    if not scope.fact("weighted") and any(
        weighs(node) for s in sentence.statements for node in s.nodes
    ):
        scope.note("weighted", level=min(0, scope.level))
        scope.note("solving")


def _adopt(line: Line, display: bool, scope: Scope) -> None:
    """Follow a model equation, unless it is about other variables or only mentioned in passing."""
    roles = scope.roles
    if not roles.is_about(line):
        scope.note("doubt", "the text speaks of another regression")
        return
    if (
        line.intercept is None
        and roles.has_intercept
        and not display
        and scope.holds("model stated")
    ):
        scope.note("origin")
        return
    if line.slope.accents and roles.named:
        if line.intercept is None:
            scope.note("origin")
        return
    scope.roles = roles.adopting(line, scope.survey.latin_estimates)
    if scope.roles.has_intercept != roles.has_intercept or line.error:
        scope.facts = [
            replace(fact, lapsed=True)
            if fact.kind in _OF_THE_MODEL
            and EVERYWHERE < fact.level < scope.level
            and fact.value != "heading"
            else fact
            for fact in scope.facts
        ]
    for kind in ("wider model", "other model", "sample"):
        scope.forget(kind)
    if line.intercept:
        scope.note("intercept seen", level=0)
    scope.note("model stated", subject="" if line.intercept else "origin")
    scope.note("beside model", brief=True)


def suppose(step: Step, scope: Scope, trial: Trial) -> Outcome:
    """Take an equation or an inequality as given, for as long as its words and its form suggest."""
    role, candidate = step.role, trial.first
    if candidate is None:
        scope.note(
            "unread",
            "a condition in the text could not be read",
            brief=role is not Role.SUPPOSITION,
        )
        return assumed("it is a condition")
    relation, findings = candidate.relation, candidate.context.reading.findings
    number = next((side for side in step.sides if is_numeric(side)), None)
    worked = relation.sign == "=" and number not in (None, ZERO) and not findings.unknown
    worked &= not (number == ONE and role is Role.SUPPOSITION)
    said = (
        role in (Role.SUPPOSITION, Role.CONDITION, Role.DEFINITION, Role.GLOSS)
        or step.statement.implies
    )
    constraint = bool(findings.unknown) and any(
        isinstance(s, Datum) for s in symbols_of(*relation.sides)
    )
    lasting = role in (Role.SUPPOSITION, Role.DEFINITION) or constraint or _is_usual(relation, role)
    if worked:
        scope.note("values")
    elif not candidate.context.regression and not all(isinstance(s, Index) for s in relation.sides):
        scope.note("qualified", "the text states a condition")
    if scope.holds("wider model"):
        pass
    elif relation.sign != "!=" or all(isinstance(side, Index) for side in relation.sides):
        lapsed = worked or not (said or constraint)
        scope.note(
            "relation", relation, str(step.left), lapsed=lapsed, brief=not lasting and not lapsed
        )
    kind = (
        "a hypothesis"
        if role is Role.HYPOTHESIS
        else "a value"
        if worked or not said
        else "an assumption"
    )
    return replace(assumed(f"it is {kind}"), relation=relation)


def _is_usual(relation: Relation, role: Role) -> bool:
    return (
        role is Role.CONDITION
        and relation.sign == "="
        and relation.left in _LASTING
        and relation.right == 0
    )
