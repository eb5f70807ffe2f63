"""The small edit, or the one usual assumption, that makes a false step true."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from derivations.counterexamples import NoValue, Witness
from derivations.decide import Decision, proves
from derivations.documents.judging.steps import Step, is_numeric
from derivations.documents.judging.trials import Trial
from derivations.latex.symbols import powered, symbol_of, symbols_in
from derivations.latex.syntax import (
    ONE,
    TWO,
    ZERO,
    Node,
    head,
    is_round,
    joined,
    name,
    rewrite,
    walk,
)
from derivations.terms import Law, Model, Relation, Variable, equal, has_expectation
from derivations.theory.model import beta, simple

MAX_EDITS = 400
_READINGS_TRIED = 4
_TWINS = {
    "i": "j",
    "j": "i",
    "x": "y",
    "y": "x",
    "X": "Y",
    "Y": "X",
    r"\alpha": r"\beta",
    r"\beta": r"\alpha",
}
_REVERSED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}


@dataclass(frozen=True)
class Repair:
    """A repair is `telling` if a true step of some other model is unlikely to be that near."""

    words: str
    telling: bool


@dataclass(frozen=True)
class _Edit:
    whole: Node
    old: Node
    new: Node
    telling: bool


def hint_for(trial: Trial, decision: Decision) -> tuple[str, bool]:
    """How to mend a refuted step, and whether that shows it to be a slip of the pen."""
    if decision.counterexample is None:
        return "", False
    repair = find_repair(trial, decision.counterexample)
    if repair and repair.telling:
        return f"it holds with {repair.words}", True
    if missing := _missing_assumption(decision.claim, decision.model, trial.context.regression):
        return f"it holds if {missing}", False
    return f"it holds with {repair.words}" if repair else "", False


def find_repair(trial: Trial, witness: Witness | None) -> Repair | None:
    """The first edit that gives a provable step, and is more than making the two sides alike."""
    found = None
    for step, repair in islice(_edited(trial), MAX_EDITS):
        if step.left == step.right or (found and not repair.telling):
            continue
        edited = Trial(step, trial.scope)
        likely = islice((c for c in edited.candidates() if c.fair), _READINGS_TRIED)
        if any(
            (witness is None or _may_hold(c.relation, witness))
            and proves(c.relation, edited.in_force(c))
            for c in likely
        ):
            if repair.telling:
                return repair
            found = repair
    return found


def _may_hold(relation: Relation, witness: Witness) -> bool:
    try:
        gap = witness.value(relation.left) - witness.value(relation.right)
    except (NoValue, TypeError):
        return True
    return relation.sign != "=" or not gap.is_Rational or gap == 0


def _edited(trial: Trial) -> Iterator[tuple[Step, Repair]]:
    step, size = trial.step, trial.scope.survey.size
    left, right = step.sides
    if step.sign in _REVERSED:
        yield replace(step, sign=_REVERSED[step.sign]), Repair("the inequality reversed", True)
    if lost := trial.first.context.reading.lost_index if trial.first else "":
        indexed = replace(
            step, left=rewrite(left, _indexer(lost)), right=rewrite(right, _indexer(lost))
        )
        yield indexed, Repair(f"{lost}_{{i}} in place of {lost}", True)
    unknown, numeric = bool(trial.findings.unknown), is_numeric(left) or is_numeric(right)
    for side, node in (("right", right), ("left", left)):
        edits = list(_edits(node, size))
        if node.kind not in ("neg", "sum") and node != ZERO:
            edits.append(_Edit(negated := Node("neg", "", (node,)), node, negated, True))
        for edit in edits:
            if _cancellations(edit.whole) <= _cancellations(node):
                edited = (
                    replace(step, right=edit.whole)
                    if side == "right"
                    else replace(step, left=edit.whole)
                )
                words = f"{edit.new} in place of {edit.old} on the {side}"
                loose = step.sign in _REVERSED and not _mends_row(edit)
                yield edited, Repair(words, not loose and _tells(edit, unknown, numeric))


def _tells(edit: _Edit, unknown: bool, numeric: bool) -> bool:
    """A condition such as "the sum of squares is 0" is one edit from an identity, and a symbol
    that we do not know may be one accent from one that we do. A wrong sign or row always tells."""
    old, new = (str(node).strip("-").replace("-", "+") for node in (edit.old, edit.new))
    respelled = {*symbols_in(edit.old)} != {*symbols_in(edit.new)}
    return edit.telling and (
        old == new or _mends_row(edit) or not (numeric or (unknown and respelled))
    )


def _mends_row(edit: _Edit) -> bool:
    return str(edit.old).replace("j", "i") == str(edit.new)


def _cancellations(node: Node) -> int:
    """How often a formula takes a term from itself."""
    sums = (part.parts for part in walk(node) if part.kind == "sum" and len(part.parts) == 2)
    return sum(second.parts == (first,) for first, second in sums if second.kind == "neg")


def _indexer(stem: str) -> Callable[[Node], Node | None]:
    def rule(node: Node) -> Node | None:
        symbol = symbol_of(node)
        return (
            Node("sub", "", (node, name("i"))) if str(symbol) == stem else node if symbol else None
        )

    return rule


def _edits(node: Node, size: str, inside_symbol: bool = False) -> Iterator[_Edit]:
    for new, telling in _changes(node, size, inside_symbol):
        yield _Edit(new, node, new, telling)
    for place, part in enumerate(node.parts):
        if (
            place
            and node.kind in ("sub", "sup")
            and (head(node) in ("sum", "prod") or node.kind == "sub")
        ):
            continue
        within = not place and node.kind in ("accent", "sub", "sup") and powered(node) is not None
        for edit in _edits(part, size, within):
            parts = (*node.parts[:place], edit.whole, *node.parts[place + 1 :])
            if node.kind == "sum" or edit.old != part or not within:
                yield replace(edit, whole=node._replace(parts=parts))
            else:
                yield _Edit(whole := node._replace(parts=parts), node, whole, edit.telling)


def _bracketed(node: Node) -> Node:
    return Node("bracket", "(", (node,))


def _changes(node: Node, size: str, inside_symbol: bool) -> Iterator[tuple[Node, bool]]:
    """What a slip of the pen may have turned into this node."""
    if node.kind == "sum":
        yield from _changed_sums(node, size)
    elif node.kind == "neg" and node.parts[0].kind != "sum":
        yield node.parts[0], True
    elif node.kind == "frac":
        yield node._replace(parts=node.parts[::-1]), True
    elif node.kind == "sup" and head(node) not in ("sum", "prod"):
        yield node.parts[0], True
        for exponent in (TWO, Node("number", "4")):
            if node.parts[1].kind == "number" and node.parts[1] != exponent:
                yield node._replace(parts=(node.parts[0], exponent)), True
    elif node.kind == "root":
        yield _bracketed(node.parts[0]), False
    elif node == name(size) and not inside_symbol:
        for less in (ONE, TWO):
            yield _bracketed(Node("sum", "", (node, Node("neg", "", (less,))))), True
    elif node.kind == "product":
        for place, factor in enumerate(node.parts):
            if factor in (TWO, name(size)) and len(node.parts) > 1:
                yield joined("product", node.parts[:place] + node.parts[place + 1 :]), False
    if node.kind == "name" and node.text in _TWINS:
        yield name(_TWINS[node.text]), False
    found = powered(node)
    operator = head(node) in ("sum", "prod", "E", "Var", "Cov", "log", "exp", "d", r"\partial")
    if not inside_symbol and not operator and node.kind != "sup" and (found or is_round(node)):
        yield Node("sup", "", (node, TWO)), True
    if found and not operator and node.kind != "sup" and not inside_symbol:
        yield from _changed_symbols(node)
    elif found and not operator and node.kind == "sup":
        for new, telling in _changed_symbols(node.parts[0]):
            yield node._replace(parts=(new, node.parts[1])), telling


def _changed_sums(node: Node, size: str) -> Iterator[tuple[Node, bool]]:
    for place, term in enumerate(node.parts):
        if term.kind != "neg":
            parts = (*node.parts[:place], Node("neg", "", (term,)), *node.parts[place + 1 :])
            yield node._replace(parts=parts), True
    if node.parts[0] == name(size) and [part.parts for part in node.parts[1:]] in (
        [(ONE,)],
        [(TWO,)],
    ):
        yield node.parts[0], True
        for less in (ONE, TWO):
            yield node._replace(parts=(node.parts[0], Node("neg", "", (less,)))), True


def _changed_symbols(node: Node) -> Iterator[tuple[Node, bool]]:
    """A bar, a hat or an index put on, taken off or exchanged."""
    found = powered(node)
    if found is None or found[0].marks:
        return
    symbol = found[0]
    letter, tags = name(symbol.base), list(symbol.tags)
    greek, is_row = symbol.base.startswith("\\"), bool(symbol.indices)

    def built(accents: tuple[str, ...], script: list[Node]) -> Node:
        made = letter
        for accent in accents:
            made = Node("accent", accent, (made,))
        return Node("sub", "", (made, joined("product", script))) if script else made

    indices = [name(index) for index in symbol.indices]
    if symbol.accents == ("bar",):
        for index in "ij":
            yield built((), [name(index)]), True
        yield built(("hat",), [name("i")]), True
    if symbol.accents == ("hat",):
        yield built((), tags + indices), True
    if not symbol.accents and (greek or symbol.base in ("y", "Y", "u", "a", "b")):
        yield built(("hat",), tags + indices), True
    if (
        is_row
        or (not symbol.accents and symbol.base in ("x", "y", "X", "Y"))
        or symbol.accents == ("hat",)
    ):
        yield built(("bar",), []), not tags
    for place, index in enumerate(symbol.indices):
        other = [*indices[:place], name(_TWINS.get(index, "i")), *indices[place + 1 :]]
        yield built(symbol.accents, tags + other), index != "i"
    if tags in ([ZERO], [ONE]):
        yield built(symbol.accents, [ONE if tags == [ZERO] else ZERO]), True
    for place, tag in enumerate(tags):
        if tag.text in _TWINS:
            twin = name(_TWINS[tag.text])
            yield built(symbol.accents, [*tags[:place], twin, *tags[place + 1 :], *indices]), False


def _missing_assumption(claim: Relation, model: Model, regression: bool) -> str:
    """A usual assumption under which a claim can be proved."""
    models = {}
    if has_expectation(*claim.sides):
        models["the errors are normal" if regression else "the data are normal"] = (
            model.with_normal_errors()
        )
        alike = tuple(replace(law, identical=True) for law in model.laws)
        models["the errors are identically distributed"] = replace(model, laws=alike)
        free = tuple(
            Law(quantity) for quantity in model.dependent if isinstance(quantity, Variable)
        )
        if len(free) == len(model.dependent) > 1:
            models["the variables are independent"] = replace(model, laws=free, dependent=())
    if regression:
        models["the mean of x is 0"] = model.assuming(equal(simple.x_mean, 0))
        models["the true slope is 0"] = model.assuming(equal(beta, 0))
    found = (words for words, other in models.items() if other != model and proves(claim, other))
    return next(found, "")
