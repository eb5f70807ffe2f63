"""What the steps beside a false one say of it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from derivations.documents.judging.steps import SIGNS, Step
from derivations.documents.judging.trials import Trial
from derivations.documents.outline.leads import Role
from derivations.documents.outline.sentences import Sentence
from derivations.terms import free
from derivations.theory.model import alpha, beta

_NEIGHBOURS_TRIED = 12
_SENTENCES_AHEAD = 20
_WORDS_OF_A_STORY = 3


def has_proved_neighbour(trial: Trial) -> bool:
    """Whether some other claim of the same sentence is proved."""
    others = islice(_claims(trial.step.sentence), _NEIGHBOURS_TRIED)
    return any(Trial(other, trial.scope).proof for other in others)


def is_aside(trial: Trial) -> bool:
    """Whether a step stands apart from any derivation, among words that tell some other story."""
    step, scope = trial.step, trial.scope
    if len(step.sentence.unfamiliar_words) < _WORDS_OF_A_STORY or has_proved_neighbour(trial):
        return False
    if not step.statement.formula.display:
        return True
    later = (Trial(other, scope) for other in islice(_onwards(step), _NEIGHBOURS_TRIED))
    return scope.last_proof != scope.section and not any(other.proof for other in later)


def settle_by_later_steps(trial: Trial) -> bool:
    """Hold a step to each default meaning that a later step of its section needs. The result says
    if there is any."""
    step, scope = trial.step, trial.scope
    before, letters = len(scope.confirmed), {symbol.base for symbol in step.symbols if symbol.tags}
    later = (
        other
        for other in _onwards(step)
        if any(symbol.tags and symbol.base in letters for symbol in other.symbols)
    )
    for other in (Trial(other, scope) for other in islice(later, _NEIGHBOURS_TRIED)):
        if other.proof and not other.proof[0].context.reading.answers:
            other.learn()
    return len(scope.confirmed) > before


def _onwards(step: Step) -> Iterator[Step]:
    """The claims of a step's sentence, and of the next few in its section."""
    for sentence in islice(step.sentence.onwards(), _SENTENCES_AHEAD):
        yield from _claims(sentence)


def _claims(sentence: Sentence) -> Iterator[Step]:
    for statement in sentence.statements:
        steps = (Step.at(statement, sentence, link) for link in range(len(statement.signs)))
        yield from (step for step in steps if step.role is Role.CLAIM and step.sign in SIGNS)


def is_detour(trial: Trial) -> bool:
    """Whether the chain leaves a value at one of the step's sides, and comes straight back to it.

    The way back vouches only for the symbols that it has, so the step must doubt no others.
    """
    findings = trial.findings
    return not (findings.unknown or trial.step.statement.unsure) and any(
        findings.doubts.keys() <= shortcut.findings.doubts.keys() for shortcut in _shortcuts(trial)
    )


def within_its_chain(trial: Trial) -> Trial:
    """The trial of a step, without the readings that prove it but that its chain rules out."""
    step, scope = trial.step, trial.scope
    if len(step.statement.signs) < 2 or trial.proof is None:
        return trial
    if trial.proof[0].provisos and _rewrites_for_any_line(trial):
        return Trial(step, scope, literal=True)
    grouping = trial.proof[0].context.reading.grouping
    if grouping and step.link and step.statement.signs[step.link - 1].text in SIGNS:
        above = Step.at(step.statement, step.sentence, step.link - 1)
        proof = Trial(above, scope).proof
        if proof and not Trial(above, scope, grouping).proof:
            return Trial(step, scope, proof[0].context.reading.grouping)
    return trial


def _rewrites_for_any_line(trial: Trial) -> bool:
    """Whether a step that holds only at the solution is a detour from a formula that holds for any
    coefficients. With no hats in the text, the coefficients may be the estimates throughout."""
    survey = trial.scope.survey
    if not survey.greek_hats or survey.predicts_with_coefficients or trial.first is None:
        return False
    if not all({alpha, beta} & free(side) for side in trial.first.relation.sides):
        return False
    return any(shortcut.proof and not shortcut.proof[0].provisos for shortcut in _shortcuts(trial))


def _shortcuts(trial: Trial) -> Iterator[Trial]:
    """The proved equations that skip one of the step's sides."""
    step = trial.step
    sides, signs = step.statement.sides, step.statement.signs
    for link in (step.link - 1, step.link):
        if 0 <= link < len(signs) - 1 and signs[link].text == signs[link + 1].text == "=":
            skipping = replace(step, link=link, left=sides[link].node, right=sides[link + 2].node)
            if (shortcut := Trial(skipping, trial.scope)).proof:
                yield shortcut
