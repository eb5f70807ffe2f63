"""Which samples are tried, in what order, and for how long."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice

from derivations.counterexamples.limits import NoValue, Work
from derivations.counterexamples.problem import Problem, Trial
from derivations.counterexamples.relations import certainly
from derivations.counterexamples.samples import GENERIC
from derivations.counterexamples.shrinking import shrink
from derivations.counterexamples.unknowns import Sample
from derivations.counterexamples.witness import Witness
from derivations.terms import Law, Model, Relation

_SEARCH_STEPS = 300_000
_SHRINK_STEPS = 150_000
_PROBE_STEPS = 1_000_000
_BACKGROUND_STEPS = 60_000
# An assumption such as n = 500 earns more steps, up to a point.
_STEPS_A_ROW, _MOST_ROWS = 1000, 2000
# The samples to try at the first few sizes, and at each later one.
_ATTEMPTS = (160, 48, 24, 12)
_LATER_ATTEMPTS = 5
_CONSECUTIVE_SIZES = 11
_LARGE_SIZES = (16, 24, 40, 101, 1001, 10**6 + 1, 10**15)


def find_counterexample(claim: Relation, model: Model) -> Witness | None:
    """The smallest data found that meet the assumptions and on which the claim certainly fails.

    None is no evidence that the claim is true.

    >>> from derivations.terms import data, equal, i, total
    >>> x = data("x")
    >>> find_counterexample(equal(total(x[i] ** 2), total(x[i]) ** 2), Model())
    Witness(n=3, x=(0, 1, 2), left=5, right=9)
    """
    return _first(_refute, claim, model)


def probe(claim: Relation, model: Model) -> Witness | None:
    """One set of generic data that meet the assumptions, with both sides defined, if any is found.

    >>> from derivations.terms import Log, Variable, equal
    >>> a = Variable("a")
    >>> probe(equal(Log(a**2), 2 * Log(a)), Model()).holds
    True
    >>> probe(equal(Log(a**2), 2 * Log(a)), Model().assuming(a < 0)) is None
    True
    """
    return _first(_probe, claim, model)


def _first(
    search: Callable[[Problem], Trial | None], claim: Relation, model: Model
) -> Witness | None:
    models = [model]
    if model.dependent and model.assumptions:
        # Independence is one joint law, and under it assumptions about moments are easy to meet.
        others = tuple(law for law in model.laws if law.subject not in model.dependent)
        models.append(replace(model, laws=(*others, *map(Law, model.dependent)), dependent=()))
    with suppress(RecursionError):
        for problem in (Problem(claim, variant) for variant in models):
            if trial := search(problem):
                return Witness(problem, trial)
    return None


def _within(work: Work, run: Callable[[Work], Trial]) -> Trial | None:
    """Run one trial on half of the steps that are left, so that it cannot starve the others."""
    allowed = work.left // 2
    share = Work(allowed)
    try:
        return run(share)
    except NoValue:
        return None
    finally:
        work.left -= allowed - share.left


def _admits(problem: Problem, size: int) -> bool:
    """Whether the assumptions that do not bear on the claim can be met at this size."""
    return size >= max(problem.model.least_n, 1) and all(
        _satisfiable(group, size if group.uses_n else 1) for group in problem.background
    )


@lru_cache(maxsize=1 << 12)
def _satisfiable(group: Problem, size: int) -> bool:
    """The claim of such a group is one of its assumptions."""
    work = Work(
        _BACKGROUND_STEPS + _STEPS_A_ROW * min(size, _MOST_ROWS) if group.unknowns else 5000
    )
    for number in range(24 if group.unknowns else 1):
        trial = _within(work, partial(group.attempt, size, number))
        if trial and certainly(trial.comparison.left, group.claim.sign, trial.comparison.right):
            return True
    return False


def _sizes(problem: Problem) -> Iterator[int]:
    """The sample sizes to try, in rising order: the least ones, and then ever larger steps."""
    least = max(problem.model.least_n, 1)
    consecutive = range(least, least + _CONSECUTIVE_SIZES)
    found = 0
    for size in filter(partial(_admits, problem), consecutive):
        found += 1
        yield size
    marked = {int(mark) + step for mark in problem.marks for step in range(4) if mark > 10}
    # An assumption such as 2n = 70 may allow only sizes that are written nowhere.
    hidden = range(consecutive.stop, 130) if not found and problem.limits_n else ()
    larger = sorted(size for size in {*_LARGE_SIZES, *marked, *hidden} if size >= consecutive.stop)
    yield from islice(filter(partial(_admits, problem), larger), 16)


def _probe(problem: Problem) -> Trial | None:
    work = Work(_PROBE_STEPS)
    for number in GENERIC, 0, 5:
        for size in _probe_sizes(problem, 30):
            if trial := _within(work, partial(problem.attempt, size, number)):
                return trial
            if work.left < _PROBE_STEPS // 2 and size > problem.model.least_n + 1:
                break
    work.left = min(work.left, _SEARCH_STEPS)
    sizes = list(_probe_sizes(problem, 4))
    for number in range(2, _ATTEMPTS[0] if problem.unknowns else 0):
        for size in sizes:
            if trial := _within(work, partial(problem.attempt, size, number)):
                return trial
    return None


def _probe_sizes(problem: Problem, count: int) -> Iterator[int]:
    """The second size comes first: too many false claims hold at the least."""
    sizes = islice(_sizes(problem), count if problem.uses_n else 1)
    yield from reversed(list(islice(sizes, 2)))
    yield from sizes


def _refute(problem: Problem) -> Trial | None:
    work, previous = Work(_SEARCH_STEPS), 0
    for place, size in enumerate(islice(_sizes(problem), None if problem.uses_n else 1)):
        if not place:
            work.left += _STEPS_A_ROW * min(size, _MOST_ROWS)
        attempts = _ATTEMPTS[place] if place < len(_ATTEMPTS) else _LATER_ATTEMPTS
        if not problem.uses_n:
            attempts *= 4
        reserve = work.left * 2 // 3 if problem.uses_n else 0
        for number in range(attempts if problem.unknowns else 1):
            if number > GENERIC + 1 and work.left <= reserve:
                break
            trial = _within(work, partial(problem.attempt, size, number))
            if trial and trial.comparison.fails:
                return _smallest(problem, trial, number, previous or size - 1)
        previous = size
    return None


def _smallest(problem: Problem, trial: Trial, number: int, passed: int) -> Trial:
    """Shrink a trial. No counterexample was found at the size `passed`."""
    work = Work(_SHRINK_STEPS)

    def refutes(size: int, run: Callable[[Work], Trial]) -> Trial | None:
        found = _within(work, run) if work.left > 200 and _admits(problem, size) else None
        return found if found and found.comparison.fails else None

    def on_sample(sample: Sample) -> Trial | None:
        work.left -= 20 + sum(map(len, sample.numbers.values()))
        return refutes(sample.n, partial(problem.trial, sample))

    while (middle := (passed + trial.sample.n) // 2) > passed:
        if smaller := refutes(middle, partial(problem.attempt, middle, number)):
            trial = smaller
        else:
            passed = middle
    return shrink(trial, on_sample)
