"""The sample sizes that are worth trying, and that the assumptions allow."""

from collections.abc import Iterator
from functools import lru_cache, partial

from derivations.counterexamples.limits import Work
from derivations.counterexamples.problem import Problem
from derivations.counterexamples.relations import certainly
from derivations.counterexamples.trials import attempt

_CONSECUTIVE = 11
_LARGE = (18, 25, 40, 101, 256, 1001, 10**6 + 1, 10**15)
_BACKGROUND_STEPS = 25_000


def extra_steps(size: int) -> int:
    """An assumption such as n = 500 earns more steps, up to a point."""
    return 1000 * min(size, 2000)


def sizes(problem: Problem, work: Work) -> Iterator[int]:
    """In rising order, while steps are left: the least ones, and then ever larger ones."""
    least = max(problem.model.least_n, 1)
    consecutive = range(least, least + _CONSECUTIVE)
    # An assumption such as 2n = 70 may allow only sizes that are written nowhere.
    hidden = range(consecutive.stop, 130) if problem.limits_n else ()
    marked = [int(mark) + step for mark in problem.marks for step in range(4)]
    found = 0
    for size in sorted({*consecutive, *hidden, *marked, *_LARGE}):
        if work.left <= 0 or (found and not problem.uses_n):
            return
        is_needless = found >= _CONSECUTIVE and size in hidden and size not in (*marked, *_LARGE)
        if not is_needless and admits(problem, size, work):
            found += 1
            yield size


def admits(problem: Problem, size: int, work: Work) -> bool:
    """Whether the assumptions that do not bear on the claim can be met at this size."""
    if size < max(problem.model.least_n, 1):
        return False
    for group in sorted(problem.background, key=lambda group: len(group.unknowns)):
        possible, steps = _satisfiable(group, size if group.uses_n else 1)
        # The answer is remembered, but always paid for, so a search never depends on earlier ones.
        work.left -= steps
        if not possible:
            return False
    return True


@lru_cache(maxsize=1 << 12)
def _satisfiable(group: Problem, size: int) -> tuple[bool, int]:
    """Whether data were found, and at what cost. The group's claim is one of its assumptions."""
    work = Work(allowed := _BACKGROUND_STEPS + extra_steps(size) // 5)
    for number in range(24 if group.unknowns else 1):
        trial = work.on_half(partial(attempt, group, size, number))
        if trial and certainly(trial.comparison.left, group.claim.sign, trial.comparison.right):
            return True, min(allowed - work.left, _BACKGROUND_STEPS)
    return False, allowed - work.left
