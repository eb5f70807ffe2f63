"""Which samples are tried, in what order, and for how long."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product, takewhile

from derivations.counterexamples.limits import Work
from derivations.counterexamples.problem import Problem
from derivations.counterexamples.samples import ESSENTIAL, GENERIC, PLAIN
from derivations.counterexamples.shrinking import shrink
from derivations.counterexamples.sizes import admits, extra_steps, sizes
from derivations.counterexamples.trials import Trial, attempt, try_on
from derivations.counterexamples.unknowns import Sample
from derivations.counterexamples.witness import Witness
from derivations.terms import Law, Model, Relation

_SEARCH_STEPS = 300_000
_SHRINK_STEPS = 150_000
# A probe may spend much on its first data, and little on looking further.
_FIRST_PROBE_STEPS, _PROBE_STEPS = 1_000_000, 120_000
# At each of the least sizes: the samples to try, and the share of the steps left that they get.
_LEAST_SIZES = ((160, 0.3), (48, 0.15), (24, 0.1), (12, 0.1))
_LARGER_SIZES = (ESSENTIAL, 0)


def find_counterexample(
    claim: Relation, model: Model, *, steps: int = _SEARCH_STEPS
) -> Witness | None:
    """The smallest data found that meet the assumptions and on which the claim certainly fails.

    None is no evidence that the claim is true. `steps` bounds the work of the search.

    >>> from derivations.terms import data, equal, i, total
    >>> x = data("x")
    >>> find_counterexample(equal(total(x[i] ** 2), total(x[i]) ** 2), Model())
    Witness(n=3, x=(0, 1, 2), left=5, right=9)
    """
    return _first(partial(_refute, steps=steps), claim, model)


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


def _probe(problem: Problem) -> Trial | None:
    work = Work(_PROBE_STEPS)
    rising = sizes(problem, work)
    # The second size comes first: too many false claims hold at the least.
    seen = list(islice(rising, 2))[::-1]
    generous = Work(_FIRST_PROBE_STEPS)
    for size in seen:
        if trial := generous.on_half(partial(attempt, problem, size, GENERIC)):
            return trial
    for number in (PLAIN, 9, 2):
        for size in seen:
            if trial := work.on_half(partial(attempt, problem, size, number)):
                return trial
    reserve = work.left // 2
    for size in takewhile(lambda _: work.left > reserve, rising):
        seen.append(size)
        if trial := work.on_half(partial(attempt, problem, size, GENERIC)):
            return trial
    for number, size in product(range(3, 160 if problem.unknowns else 0), seen[:4]):
        if trial := work.on_half(partial(attempt, problem, size, number)):
            return trial
    return None


def _refute(problem: Problem, steps: int) -> Trial | None:
    work, passed = Work(steps), 0
    for place, size in enumerate(sizes(problem, work)):
        if not place:
            work.left += extra_steps(size)
        if place < len(_LEAST_SIZES):
            attempts, share = _LEAST_SIZES[place] if problem.uses_n else (640, 1)
        elif 3 * size > 4 * passed or problem.limits_n or not problem.unknowns:
            attempts, share = _LARGER_SIZES
        else:
            continue
        reserve = work.left * (1 - share)
        for number in range(attempts if problem.unknowns else 1):
            if number >= ESSENTIAL and work.left <= reserve:
                break
            trial = work.on_half(partial(attempt, problem, size, number))
            if trial and trial.comparison.fails:
                return _smallest(problem, trial, number, passed or size - 1)
        passed = size
    return None


def _smallest(problem: Problem, trial: Trial, number: int, passed: int) -> Trial:
    """Shrink a trial. No counterexample was found at the size `passed`."""
    work = Work(_SHRINK_STEPS)

    def refutes(size: int, run: Callable[[Work], Trial]) -> Trial | None:
        found = work.on_half(run) if work.left > 0 and admits(problem, size, work) else None
        return found if found and found.comparison.fails else None

    def on_sample(sample: Sample) -> Trial | None:
        work.left -= 20 + sum(map(len, sample.numbers.values()))
        return refutes(sample.n, partial(try_on, problem, sample))

    while (middle := (passed + trial.sample.n) // 2) > passed:
        if smaller := refutes(middle, partial(attempt, problem, middle, number)):
            trial = smaller
        else:
            passed = middle
    return shrink(trial, on_sample)
