"""What the user tells the checker: `assume`, `define` and `ignore`."""

from dataclasses import dataclass, replace

from derivations.documents.judging import laws
from derivations.documents.judging.assumptions import hear
from derivations.documents.judging.definitions import define, pick, picked, subject_in
from derivations.documents.judging.steps import SIGNS, Step
from derivations.documents.judging.trials import Trial
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.cues import Role
from derivations.documents.outline.equations import line_in
from derivations.documents.outline.sentences import Sentence, outline
from derivations.documents.source import Document, Maths, Place
from derivations.latex.syntax import Unreadable


@dataclass
class Muting:
    """Which formulas to pass over: the next one, the rest of a section, or all until `on`."""

    formula: Maths | None = None
    next: bool = False
    level: int | None = None
    off: bool = False

    def enter(self, level: int) -> None:
        if self.level is not None and level <= self.level:
            self.level = None

    def mutes(self, formula: Maths) -> bool:
        if self.next:
            self.formula, self.next = formula, False
        return self.off or self.level is not None or formula is self.formula


def obey(text: str, scope: Scope, muting: Muting) -> None:
    verb, _, rest = text.strip().partition(" ")
    match verb.lower().rstrip(":"), rest.strip():
        case "assume", statement if statement:
            assume(statement, scope)
        case "define", statement if statement:
            declare(statement, scope)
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


def steps_of(latex: str, role: Role = Role.CLAIM) -> list[Step]:
    """The steps of a formula that stands in no document."""
    text = " ".join(latex.split()).strip("$")
    text = text[2:-2] if text[:2] in (r"\[", r"\(") and text[-2:] in (r"\]", r"\)") else text
    formula = Maths(Place("", 1), text, (1,), display=True)
    steps = []
    for part in outline(Document("", (formula,))):
        if not isinstance(part, Sentence):
            raise Unreadable(getattr(part, "reason", "it is no formula"))
        for statement in part.statements:
            statement.ordinal = 0
            statement.role = (
                role if statement.role is Role.CLAIM or role is not Role.CLAIM else statement.role
            )
            steps += [Step.at(statement, part, link) for link in range(len(statement.signs))]
    return steps


def assume(text: str, scope: Scope) -> None:
    """Put in force a relation, a distribution, a model equation or a phrase."""
    steps = steps_of(text, Role.SUPPOSITION)
    if not steps and not hear(f"assume {text}", scope, heading=True):
        raise Unreadable(f"cannot assume '{text}': it is neither a relation nor a known phrase")
    for step in steps:
        assume_step(step, scope, text)


def assume_step(step: Step, scope: Scope, text: str) -> None:
    line = line_in(step.left, step.sign, step.right) if step.left and step.right else None
    if line and line.response and not line.slope.accents:
        scope.survey.regression = True
        scope.roles = replace(scope.roles, named=False).adopting(line, latin_estimates=False)
        scope.note("model stated")
        if step.sign != "sim":
            return
    if step.sign == "sim":
        laws.state_distribution(step, scope)
        return
    trial = Trial(step, scope) if step.sign in SIGNS else None
    if trial is None or trial.first is None:
        problem = trial.problem if trial else "its sign is not one of =, !=, <, <=, > and >="
        raise Unreadable(f"cannot assume '{text}': {problem}")
    if trial.proof or laws.state_moment(step, scope):
        return
    scope.note("relation", trial.first.relation, f"{step.left} {step.sign} {step.right}")
    for symbol in step.symbols:
        if str(symbol) in trial.findings.unknown:
            scope.note("arbitrary", subject=symbol.stem)


def declare(text: str, scope: Scope) -> None:
    """Give a symbol any meaning at all."""
    steps = steps_of(text, Role.DEFINITION)
    for step in steps:
        subject = subject_in(step, scope)
        if subject is None:
            raise Unreadable(
                f"cannot define '{text}': {step.problem or 'it must be symbol = formula'}"
            )
        if tag := picked(subject, step, scope):
            pick(subject, tag, scope)
        elif not define(subject, step, scope, numbers=True).terms:
            problem = (
                Trial(step, scope).problem or "the formula has the symbol in it, or a free index"
            )
            raise Unreadable(f"cannot define '{text}': {problem}")
        scope.declared.add(subject.symbol.key)
    if not steps:
        raise Unreadable(f"cannot define '{text}': it must be symbol = formula")
