"""What the user tells the checker: `assume`, `define` and `ignore`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from derivations.documents.judging import laws
from derivations.documents.judging.assumptions import hear_facts
from derivations.documents.judging.definitions import define, pick, picked, subject_in
from derivations.documents.judging.distributions import state_distribution
from derivations.documents.judging.steps import SIGNS, Step
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.readings import Findings
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline import cues
from derivations.documents.outline.building import outline
from derivations.documents.outline.equations import line_in
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.leads import Role
from derivations.documents.outline.sentences import Unread, sentences_of
from derivations.documents.source import Document, Maths, Place
from derivations.latex.syntax import Unreadable
from derivations.terms import Datum, i


@dataclass
class Muting:
    """Which formulas to pass over: the next one, the rest of a section, or all until `on`."""

    formula: Maths | None = None
    next: bool = False
    level: int | None = None
    off: bool = False

    def enter(self, level: int) -> None:
        if self.level is not None and level <= max(self.level, 1):
            self.level = None

    def mutes(self, formula: Maths) -> bool:
        if self.next:
            self.formula, self.next = formula, False
        return self.off or self.level is not None or formula is self.formula


def obey(text: str, scope: Scope, muting: Muting) -> None:
    verb, _, rest = text.strip().partition(" ")
    match verb.lower().rstrip(":"), rest.strip():
        case "assume", statement if statement:
            _assume(statement, scope)
        case "define", statement if statement:
            _declare(statement, scope)
        case "ignore", "" | "next":
            muting.next = True
        case "ignore", "section":
            muting.level = scope.level
        case "off" | "on", "":
            muting.off = verb.lower() == "off"
        case _:
            raise Unreadable(
                f"'{text}' is none of assume, define, ignore, ignore section, off and on"
            )


def put_in_force(scope: Scope, assume: Sequence[str], define: Sequence[str]) -> None:
    """The options of a call. A model equation comes first, since it names the other symbols."""
    models = [text for text in assume if any(map(_is_model, steps_of(text)))]
    for text in models:
        _assume(text, scope)
    for text in define:
        _declare(text, scope)
    for text in assume:
        if text not in models:
            _assume(text, scope)


def steps_of(latex: str, role: Role | None = None) -> list[Step]:
    """The steps of a formula that stands in no document, with or without its delimiters."""
    text = " ".join(latex.split()).strip("$")
    text = text[2:-2] if text[:2] in (r"\[", r"\(") and text[-2:] in (r"\]", r"\)") else text
    parts = outline(Document("", (Maths(Place("", 1), text, (1,), display=False),)))
    for part in parts:
        if isinstance(part, Unread):
            raise Unreadable(part.reason)
    steps = []
    for sentence in sentences_of(parts):
        for statement in sentence.statements:
            statement.ordinal, statement.role = 0, role or statement.role
            steps += [Step.at(statement, sentence, link) for link in range(len(statement.signs))]
    return steps


def _assume(text: str, scope: Scope) -> None:
    """Put in force a relation, a distribution, a model equation or a phrase."""
    steps = steps_of(text, Role.SUPPOSITION)
    for step in steps:
        assume_step(step, scope, text)
    if steps:
        return
    unequal = cues.DEPARTURES[Kind.UNEQUAL][0].search(text)
    if unequal:
        laws.note_moment(Kind.VARIANCE, "errors", Datum(r"\sigma", i) ** 2, scope, Findings())
    if cues.FACTS[Kind.INDEPENDENT].search(text) and not cues.ABOUT_THE_FIT.search(text):
        scope.note(Kind.INDEPENDENT_VARIABLES)
    if not (hear_facts(text, scope, firm=True) or unequal):
        raise Unreadable(f"cannot assume '{text}': it is neither a relation nor a known phrase")


def _is_model(step: Step) -> bool:
    """Rows that lie exactly on a line are a relation like any other."""
    line = line_in(step.left, step.sign, step.right) if step.left and step.right else None
    return bool(line and line.response and not (line.slope.accents or line.exact))


def assume_step(step: Step, scope: Scope, text: str) -> None:
    if (
        step.left
        and step.right
        and _is_model(step)
        and (line := line_in(step.left, step.sign, step.right))
    ):
        scope.survey.regression = True
        scope.roles = replace(scope.roles, named=False).adopting(line, latin_estimates=False)
        if step.sign != "sim":
            return
    if step.sign == "sim":
        state_distribution(step, scope)
        return
    if step.sign not in SIGNS:
        raise Unreadable(f"cannot assume '{text}': its sign is none of =, !=, <, <=, > and >=")
    trial = Trial(step, scope)
    if trial.first is None:
        raise Unreadable(f"cannot assume '{text}': {trial.problem}")
    if trial.proof or laws.state_moment(step, scope):
        return
    scope.note(Kind.RELATION, trial.first.relation, f"{step.left} {step.sign} {step.right}")
    for symbol in step.symbols:
        if str(symbol) in trial.findings.unknown:
            scope.note(Kind.ARBITRARY, subject=symbol.stem)


def _declare(text: str, scope: Scope) -> None:
    """Give a symbol any meaning at all."""
    steps = steps_of(text, Role.DEFINITION)
    if not steps:
        raise Unreadable(f"cannot define '{text}': it must be symbol = formula")
    for step in steps:
        subject = subject_in(step, scope)
        if subject is None:
            problem = step.problem or "it must be symbol = formula"
            raise Unreadable(f"cannot define '{text}': {problem}")
        if tag := picked(subject, step, scope):
            pick(subject, tag, scope)
        elif not define(subject, step, scope, numbers=True).terms:
            problem = Trial(step, scope).problem or "the formula holds the symbol, or a free index"
            raise Unreadable(f"cannot define '{text}': {problem}")
        scope.declared.add(subject.symbol.key)
