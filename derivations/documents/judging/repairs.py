"""The small edit that makes a false step provable."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from derivations.counterexamples import NoValue, Witness
from derivations.decide import proves
from derivations.documents.judging.edits import Edit, Weight, edits_of
from derivations.documents.judging.steps import Step, is_numeric
from derivations.documents.judging.trials import Trial
from derivations.latex.symbols import INDEX_LETTERS, symbol_of, symbols_in
from derivations.latex.syntax import Node, name, negated, rewrite, subscripted, walk
from derivations.terms import Relation

MAX_LENGTH = 150
MAX_WORK = 8_000  # The edits that are tried, times the length of the step.
_READINGS_TRIED = 4
_REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True)
class Repair:
    step: Step
    words: str
    weight: Weight

    @property
    def hint(self) -> str:
        return f"it holds with {self.words}"


def find_repair(
    trial: Trial, witness: Witness | None, least: Weight, most: Weight = Weight.DECISIVE
) -> Repair | None:
    """The weightiest edit that gives a provable step, and does more than make the sides alike."""
    length = trial.step.length
    repairs = sorted(_repairs(trial), key=lambda r: -r.weight) if length <= MAX_LENGTH else []
    if any(r.weight is Weight.DECISIVE and r.step.left == r.step.right for r in repairs):
        return None  # Sides that differ only in a sign state a symmetry.
    wanted = (repair for repair in repairs if least <= repair.weight <= most)
    for repair in islice(wanted, MAX_WORK // max(length, 1)):
        if repair.step.left == repair.step.right:
            continue
        edited = Trial(repair.step, trial.scope, literal=trial.literal)
        for candidate in islice((c for c in edited.candidates() if c.fair), _READINGS_TRIED):
            # A decisive edit must not lean on a condition, whose other case the step may be.
            model = candidate.model if least is Weight.DECISIVE else edited.in_force(candidate)
            if _may_hold(candidate.relation, witness) and proves(candidate.relation, model):
                return repair
    return None


def _may_hold(relation: Relation, witness: Witness | None) -> bool:
    if witness is None or relation.sign != "=":
        return True
    try:
        gap = witness.value(relation.left) - witness.value(relation.right)
    except NoValue, TypeError:
        return True
    return not gap.is_Rational or gap == 0


def _repairs(trial: Trial) -> Iterator[Repair]:
    step, size = trial.step, trial.scope.survey.size
    left, right = step.sides
    if step.sign in _REVERSED:
        reverse = replace(step, sign=_REVERSED[step.sign])
        yield Repair(reverse, "the inequality reversed", Weight.TELLING)
    if lost := trial.first.context.reading.lost_index if trial.first else "":
        rule = _indexer(lost)
        indexed = replace(step, left=rewrite(left, rule), right=rewrite(right, rule))
        yield Repair(indexed, f"{lost}_{{i}} in place of {lost}", Weight.TELLING)
    unknown = bool(trial.findings.unknown)
    for side, node in (("right", right), ("left", left)):
        for edit in edits_of(node, size):
            sides = (left, edit.whole) if side == "right" else (edit.whole, right)
            edited = replace(step, left=sides[0], right=sides[1])
            words = f"{edit.new} in place of {edit.old} on the {side}"
            yield Repair(edited, words, _weight_in(step, edit, unknown))


def _weight_in(step: Step, edit: Edit, unknown: bool) -> Weight:
    """Many edits weaken an inequality until it holds. A condition such as "the sum of squares is 0"
    is one edit from an identity, and an unknown symbol is one accent from a known one."""
    old, new = {*symbols_in(edit.old)}, {*symbols_in(edit.new)}
    rows = {part.text for side in step.sides for part in walk(side)}.intersection(INDEX_LETTERS)
    if rows and any(not rows.issuperset(symbol.indices) for symbol in new):
        return Weight.SLIGHT
    # Only a subscript is changed.
    moved = old != new and {(s.base, s.accents) for s in old} == {(s.base, s.accents) for s in new}
    if step.sign in _REVERSED:
        return min(edit.weight, Weight.TELLING) if moved else Weight.SLIGHT
    if edit.weight is Weight.DECISIVE or edit.new == negated(edit.old):
        return edit.weight
    numeric = any(map(is_numeric, step.sides)) and not moved
    return Weight.SLIGHT if numeric or (unknown and old != new) else edit.weight


def _indexer(stem: str) -> Callable[[Node], Node | None]:
    def rule(node: Node) -> Node | None:
        symbol = symbol_of(node)
        if str(symbol) == stem:
            return subscripted(node, name("i"))
        return node if symbol else None

    return rule
