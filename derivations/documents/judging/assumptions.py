"""What a text takes for granted in its words, and which model it is following."""

import re
from dataclasses import replace

from derivations.documents.meaning.scope import EVERYWHERE, Scope
from derivations.documents.outline import cues
from derivations.documents.outline.equations import Line, squared_gaps, weighs
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.sentences import Sentence, Statement
from derivations.latex.symbols import symbol_of, symbols_in
from derivations.terms import equal
from derivations.theory.model import beta, sigma, simple

_IN_WORDS = {Kind.CENTRED_X: equal(simple.x_mean, 0), Kind.ZERO_SLOPE: equal(beta, 0)}
_IN_WORDS[Kind.UNIT_VARIANCE] = equal(sigma, 1)
_OF_THE_MODEL = (Kind.NORMAL, Kind.VARIANCE, Kind.WEIGHTED, Kind.UNEQUAL, Kind.SPECIAL_DATA)
_LONGEST_CLAUSE = 120
_NOT_USUAL = "the text drops a usual assumption about the errors"


def lifetime(kind: Kind, scope: Scope) -> int:
    """What is said of the errors beside the model equation lasts as long as the model."""
    beside = kind in _OF_THE_MODEL and scope.holds(Kind.BESIDE_MODEL)
    return min(0, scope.level) if beside else scope.level


def hear(text: str, scope: Scope, heading: bool = False) -> None:
    """Put in force what some words say, and note what they leave in doubt."""
    hear_facts(text, scope, heading)
    for kind, pattern in cues.DOUBTS.items():
        if found := pattern.search(text):
            reason = f'the text says "{cues.whole_word(found)}"'
            scope.note(kind, reason, level=lifetime(kind, scope))
    for kind in cues.DEPARTURES:
        _hear_departure(kind, text, scope, heading)
    simple_again = heading and cues.SIMPLE.search(text)
    if simple_again:
        scope.forget(Kind.WIDER_MODEL)
    if (found := cues.MULTIPLE.search(text)) and scope.survey.regression:
        kind = Kind.WIDER_MODEL if heading and not simple_again else Kind.DOUBT
        scope.note(kind, f"the text speaks of {found[0]}")
    if cues.FACTS[Kind.COMPARING].search(text) or cues.SIMPLE.search(text):
        _recall_usual_fit(scope)
    else:
        _hear_new_fit(text, scope, heading)


def _recall_usual_fit(scope: Scope) -> None:
    scope.lapse(lambda fact: fact.kind == Kind.TAKEN_UP)
    scope.lapse(lambda fact: fact.kind == Kind.OTHER_FIT and fact.brief)
    scope.confirmed -= {"weights", "intercept"}


def _hear_new_fit(text: str, scope: Scope, heading: bool) -> None:
    """For the rest of its paragraph, the estimates are not those of the usual line. Weights that
    a heading or the model's own sentence brings in last for the section."""

    def taken_up(words: re.Pattern[str], firm: bool = False) -> bool:
        found = words.search(text)
        if found is None or cues.is_denied(found):
            return False
        start = max(0, found.start() - _LONGEST_CLAUSE)
        end = found.start() + len(found[0].split()[0])
        return firm or bool(cues.TAKES_UP.search(text, start, end))

    if taken_up(cues.MULTIPLE) or taken_up(cues.REVERSED):
        scope.note(Kind.OTHER_FIT, brief=True)
    if taken_up(cues.FACTS[Kind.ORIGIN]):
        scope.note(Kind.TAKEN_UP, subject=Kind.ORIGIN, brief=True)
    firm = heading or (scope.holds(Kind.BESIDE_MODEL) and "…" in text)
    if taken_up(cues.FACTS[Kind.WEIGHTED], firm):
        scope.note(Kind.TAKEN_UP, subject=Kind.WEIGHTED, brief=not firm)


def _hear_departure(kind: Kind, text: str, scope: Scope, heading: bool) -> None:
    """One that is only mentioned has lapsed, and one after "if" holds for its paragraph. An "if"
    that governs no formula, or that says when the formulas fail, is a mere mention."""
    departs, usual = (pattern.search(text) for pattern in cues.DEPARTURES[kind])
    if (departs and cues.is_denied(departs)) or (usual and not cues.is_denied(usual)):
        scope.lapse(lambda fact: fact.kind == kind)
    elif (found := departs or usual) and not scope.holds(kind):
        lead = text[: found.start()][-_LONGEST_CLAUSE:]
        if departs or cues.OF_THE_ERRORS.search(lead):
            adopted = cues.ADOPTS.search(lead)
            brief = not heading and cues.ENTERTAINS.search(lead[: adopted and adopted.start()])
            reason = f'the text says "{cues.whole_word(found)}"' if departs else _NOT_USUAL
            governs = "…" in text and not cues.DENIES.search(text)
            held = governs if brief else heading or adopted or found.lastgroup
            level = lifetime(kind, scope)
            scope.note(kind, reason, level=level, lapsed=not held, brief=bool(brief))


def hear_facts(text: str, scope: Scope, firm: bool) -> bool:
    """Whether the words name any usual assumption. `firm` words need no "suppose"."""
    matches = {kind: found for kind, words in cues.FACTS.items() if (found := words.search(text))}
    for kind, found in matches.items():
        if kind != Kind.ORIGIN and cues.is_denied(found):
            _retract(kind, scope)
        elif kind in _IN_WORDS:
            supposed = firm or cues.SUPPOSES.search(text, 0, found.end())
            other_null = kind == Kind.ZERO_SLOPE and scope.holds(Kind.OTHER_NULL)
            if scope.regression:
                lapsed = not supposed or (other_null and "slope" not in found[0])
                scope.note(Kind.RELATION, _IN_WORDS[kind], kind, lapsed=lapsed)
        elif kind == Kind.WEIGHTED and not {"w", "W", r"\sigma"} & scope.survey.indexed:
            scope.note(Kind.DOUBT, "the text speaks of weights")
        elif not (kind == Kind.ORIGIN and scope.holds(kind)):
            scope.note(kind, "firm" if firm else None, level=lifetime(kind, scope))
    if cues.ALTERNATIVE.search(text):
        _retract(Kind.ZERO_SLOPE, scope)
    return bool(matches)


def _retract(kind: Kind, scope: Scope) -> None:
    scope.forget(kind)
    if kind == Kind.INDEPENDENT:
        scope.forget(Kind.INDEPENDENT_VARIABLES)
    if kind in _IN_WORDS:
        scope.release(_IN_WORDS[kind].left)


def hear_sentence(sentence: Sentence, scope: Scope) -> None:
    if sentence.opens_paragraph:
        scope.new_paragraph()
    scope.lapse(lambda fact: fact.subject == "rows" and fact.value.sign == "=")
    for statement in sentence.statements:
        if line := scope.survey.lines.get(statement.ordinal):
            _follow(line, statement.formula.display, scope)
    if cues.GENERAL_CASE.search(sentence.text):
        for quantity in (simple.x_mean, simple.y_mean):
            scope.release(quantity)
    if cues.MAXIMUM_LIKELIHOOD_VARIANCE.search(sentence.text.partition("…")[0]):
        scope.picks[r"\hat{\sigma}"] = "over n"
    hear(sentence.text, scope)
    stated = sentence.has_read_condition or sentence.has_relation
    if cues.UNREAD_SUPPOSITION.search(sentence.text) and not stated:
        scope.note(Kind.DOUBT, "the text assumes something that was not read")
    if found := cues.KIND_OF_VARIABLE.search(sentence.text):
        scope.note(Kind.RESTRICTED, f'the text says "{found[0]}"')
    _hear_mentions(sentence, scope)
    _hear_objectives(sentence, scope)


def _hear_mentions(sentence: Sentence, scope: Scope) -> None:
    """Read "for any constant a", "X and Y are independent" and "X_1, ..., X_n are i.i.d."."""
    text = sentence.text
    alone = [s for s in sentence.statements if not s.signs or s.signs[0].text == "in"]
    mentioned = [symbol for s in alone if (symbol := symbol_of(s.sides[0].node))]
    plain = {symbol.base for symbol in mentioned if symbol.is_plain}
    if cues.ARBITRARY.search(text) and not cues.PARTICULAR.search(text):
        for letter in sorted(letter for letter in plain if not letter.isupper()):
            scope.note(Kind.ARBITRARY, subject=letter)
    for statement in alone:
        symbol = symbol_of(statement.sides[0].node)
        freed = symbol and symbol.is_plain and symbol.key not in scope.declared
        if symbol and freed and cues.ANY.search(statement.lead):
            scope.definitions.pop(symbol.key, None)
    if cues.ABOUT_THE_FIT.search(text):
        return
    capitals = frozenset(letter for letter in plain if letter.isupper())
    if len(capitals) > 1 and (found := cues.FACTS[Kind.INDEPENDENT].search(text)):
        # "Z is independent of X and Y" does not say how X and Y relate.
        partly = len(capitals) > 2 and text.startswith(" of", found.end())
        if scope.holds(Kind.INDEPENDENT):
            scope.note(Kind.INDEPENDENT_VARIABLES, frozenset() if partly else capitals)
    rows = {s.base.lower() for s in mentioned if (s.tags or s.indices) and not s.accents}
    if cues.FACTS[Kind.IDENTICAL].search(text) and len(rows) == 1 and rows <= {"x", "y", "z"}:
        scope.note(Kind.SAMPLE, subject=rows.pop())


def _hear_objectives(sentence: Sentence, scope: Scope) -> None:
    """To write a sum of squares in the coefficients is to set about minimising it."""
    nodes = [node for statement in sentence.statements for node in statement.nodes]
    gaps = (gap for node in nodes for gap in squared_gaps(node))
    if any(gap.slope.stem in scope.roles.coefficients for gap in gaps):
        scope.note(Kind.SOLVING)
    if not scope.holds(Kind.WEIGHTED):
        if any(map(weighs, nodes)):
            scope.note(Kind.WEIGHTED, level=min(0, scope.level))
            scope.note(Kind.SOLVING)
        elif any(map(_shows_weights, sentence.statements)):
            scope.note(Kind.WEIGHTED)
        elif any(map(_gives_precisions, sentence.statements)):
            scope.note(Kind.WEIGHTED)
            scope.note(Kind.ARBITRARY, subject=r"\sigma")
            scope.note(Kind.TAKEN_UP, subject=Kind.WEIGHTED, brief=True)


def _gives_precisions(statement: Statement) -> bool:
    """As w_i = 1 / sigma_i^2 does."""
    symbols = [[*map(str, symbols_in(node))] for node in statement.nodes]
    return symbols == [["w_{i}"], [r"\sigma_{i}"]]


def _shows_weights(statement: Statement) -> bool:
    """A weighted mean, or w_i > 0."""
    symbols = [symbol for node in statement.nodes for symbol in symbols_in(node)]
    positive = [sign.text for sign in statement.signs] == [">"] and [*map(str, symbols)] == [
        "w_{i}"
    ]
    return positive or any(symbol.accents == ("bar",) and symbol.tag == "w" for symbol in symbols)


def _lend_coefficients(line: Line, display: bool, scope: Scope) -> None:
    """Another regression that uses the same letters takes them over."""
    roles = scope.roles
    if not roles.is_about(replace(line, centred=roles.centred)):
        if roles.part_of(line.slope):
            scope.note(Kind.OTHER_FIT, brief=scope.holds(Kind.MODEL_STATED) and not display)
    elif line.intercept and roles.part_of(line.intercept):
        scope.note(Kind.OTHER_FIT, "intercept")


def _follow(line: Line, display: bool, scope: Scope) -> None:
    """Take up a model equation, unless it is about other variables or only said in passing."""
    roles = scope.roles
    if not roles.is_about(line):
        scope.note(Kind.DOUBT, "the text speaks of another regression")
        if line.error and not line.slope.accents:
            _lend_coefficients(line, display, scope)
        return
    if line.exact and not line.slope.accents:
        scope.note(Kind.DOUBT, "the text has points that lie exactly on a line")
    fitted = bool(line.slope.accents) and roles.named
    headed = any(fact.value == "firm" and not fact.lapsed for fact in scope.all(Kind.ORIGIN))
    passing = roles.has_intercept and scope.holds(Kind.MODEL_STATED) and not (display or headed)
    if line.intercept is None and (fitted or passing) and not headed:
        scope.note(Kind.ORIGIN)
    if fitted or (line.intercept is None and passing):
        return
    scope.roles = roles.adopting(line, scope.survey.latin_estimates)
    if scope.roles.has_intercept != roles.has_intercept or line.error:
        scope.lapse(
            lambda fact: (
                fact.kind in _OF_THE_MODEL
                and fact.value != "firm"
                and EVERYWHERE < fact.level < scope.level
            )
        )
    for kind in (Kind.WIDER_MODEL, Kind.OTHER_MODEL, Kind.OTHER_FIT, Kind.SAMPLE):
        scope.forget(kind)
    if line.intercept:
        scope.note(Kind.INTERCEPT_SEEN, level=0)
    scope.note(Kind.MODEL_STATED, subject="" if line.intercept else "origin")
    scope.note(Kind.BESIDE_MODEL, brief=True)
