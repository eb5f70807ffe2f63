"""From a list of moves to the lines that a reader sees."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as changed
from itertools import combinations, pairwise

from derivations.latex.printing import to_latex
from derivations.proofs.moves.move import Move
from derivations.proofs.school.naming import algebra_reason, is_reordering
from derivations.proofs.school.surface import atoms, is_compound, key, replace, size
from derivations.proofs.school.tidying import simplest
from derivations.proofs.steps import (
    ASSUMPTION,
    AVERAGING,
    BY_DEFINITION,
    EARLIER_PART,
    MODEL,
    WORKED_OUT,
    Chain,
    Reason,
    Step,
)
from derivations.terms import Named, Term

_MOST_REASONS = 3
_MOST_STEPS = 10


def _is_substitution(reason: Reason) -> bool:
    is_known = reason.words in (BY_DEFINITION, ASSUMPTION, AVERAGING, MODEL.words, WORKED_OUT.words)
    return bool(reason.theorem) or is_known or reason.words.startswith(("definition", EARLIER_PART))


def _kind(move: Move) -> object:
    return _is_substitution(move.reason) or move.reason.backwards or move.reason.words


def _occurs(move: Move, term: Term) -> bool:
    return replace(term, {move.source: move.result}) is not term


def _batch(pending: list[Move], term: Term) -> list[Move]:
    """The first move, and those of its kind that do not wait for another, from left to right."""
    batch, made = [pending[0]], set(atoms(pending[0].result))
    for move in pending[1:]:
        if is_compound(move.source) or is_compound(batch[0].source):
            break
        ready = key(move.source) in atoms(term) and key(move.source) not in made
        reasons = {each.reason for each in [*batch, move]}
        if ready and len(reasons) <= _MOST_REASONS and _kind(move) == _kind(batch[0]):
            batch.append(move)
        made |= {*atoms(move.result), key(move.source)}
    places = {name: place for place, name in enumerate(atoms(term))}
    return sorted(batch, key=lambda move: places.get(key(move.source), 0))


def _reasons(reasons: Sequence[Reason]) -> tuple[Reason, ...]:
    distinct = tuple(dict.fromkeys(reasons))
    general = [
        r for r in distinct if any(r.words and r.words == other.backwards for other in distinct)
    ]
    return tuple(general) or distinct


def _on_the_way(term: Term, batch: Sequence[Move]) -> Iterator[Step]:
    """The forms that are shown before the moves are made. The last of each share a line."""
    for back in range(-max(len(move.via) for move in batch), 0):
        shown = {move.source: move.via[back] for move in batch if len(move.via) >= -back}
        way = replace(term, {source: form for source, (form, _) in shown.items()})
        yield Step(way, tuple(reason for _, reason in shown.values())[:1])


def walk(start: Term, moves: Sequence[Move], *, tidy: bool = True) -> Chain:
    """Make the moves that apply to one side, several at once where they are alike."""
    pending, term, steps = [], start, list[Step]()
    for move in moves:
        if _occurs(move, term):
            pending.append(move)
            term = replace(term, {move.source: move.result})
    term = start
    while pending:
        if not _occurs(pending[0], term):
            del pending[0]
            continue
        batch = _batch(pending, term)
        steps += _on_the_way(term, batch)
        term = replace(term, {move.source: move.result for move in batch})
        steps.append(Step(term, _reasons([move.reason for move in batch])))
        for move in batch:
            pending.remove(move)
        if tidy and pending and not any(is_compound(move.source) for move in pending):
            short = simplest(term)
            if size(short) <= 0.7 * size(term) and size(term) - size(short) >= 6:
                steps.append(Step(short, (algebra_reason(term, short),)))
                term = short
    return Chain(start, tuple(steps))


def turned(chain: Chain) -> Chain:
    """The same chain from its end to its start."""
    steps = (
        Step(
            term,
            tuple(
                changed(r, words=r.backwards, backwards=r.words) if r.backwards else r
                for r in step.reasons
            ),
        )
        for term, step in zip(chain.terms, chain.steps, strict=False)
    )
    return Chain(chain.terms[-1], tuple(steps)[::-1])


def arriving(chain: Chain, target: Term, reason: Reason | None = None) -> Chain:
    """Finish a chain at a term that algebra alone makes equal to its last."""
    last, steps = chain.terms[-1], chain.steps
    if to_latex(last) == to_latex(target):
        return chain
    if reason is None and steps and is_reordering(last, target):
        return changed(chain, steps=(*steps[:-1], changed(steps[-1], term=target)))
    if reason is None:
        middle = simplest(last)
        if size(middle) + 3 < min(size(last), size(target)):
            steps += (Step(middle, (algebra_reason(last, middle),)),)
            last = middle
    return changed(chain, steps=(*steps, Step(target, (reason or algebra_reason(last, target),))))


def linked(first: Chain, second: Chain) -> Chain:
    """One chain after another, with any algebra that lies between them."""
    if not first.steps and second.steps and is_reordering(first.start, second.start):
        return Chain(first.start, second.steps)
    return Chain(first.start, arriving(first, second.start).steps + second.steps)


def _continues(first: Step, second: Step) -> bool:
    """Whether a step only goes on putting in what the step before it did."""

    def source(reason: Reason) -> object:
        return (reason.words, reason.about.label) if isinstance(reason.about, Named) else reason

    is_same = {*map(source, second.reasons)} <= {*map(source, first.reasons)}
    return is_same and all(map(_is_substitution, second.reasons))


def _joined(first: Step, second: Step) -> Step:
    return changed(second, reasons=tuple(dict.fromkeys(first.reasons + second.reasons)))


def _without_loops(chain: Chain) -> Chain:
    """Cut out any stretch that ends where it began."""
    for start, end in combinations(range(len(chain.terms)), 2):
        stretch = chain.steps[start:end]
        is_loop = len(stretch) > 1 and is_reordering(chain.terms[start], chain.terms[end])
        if is_loop and len(stretch) < len(chain.steps) and all(s.sign == "=" for s in stretch):
            head = arriving(changed(chain, steps=chain.steps[:start]), chain.terms[end])
            return _without_loops(changed(chain, steps=head.steps + chain.steps[end:]))
    return chain


def shortened(chain: Chain) -> Chain:
    """Drop the steps that say nothing. In a long chain, join small steps to their neighbours."""
    chain = _without_loops(chain)
    steps: list[Step] = []
    for previous, step in zip(chain.terms, chain.steps, strict=False):
        if steps and _continues(steps[-1], step):
            steps[-1] = _joined(steps[-1], step)
        elif to_latex(previous) != to_latex(step.term) or len(chain.steps) == 1:
            steps.append(step)
    while len(steps) > _MOST_STEPS:
        pairs = [
            (len(_joined(first, second).reasons), -size(first.term), place)
            for place, (first, second) in enumerate(pairwise(steps))
            if first.sign == second.sign
        ]
        reasons, _, place = min(pairs)
        if reasons > _MOST_REASONS:
            break
        steps[place : place + 2] = [_joined(*steps[place : place + 2])]
    return changed(chain, steps=tuple(steps))
