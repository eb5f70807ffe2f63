"""Make a counterexample smaller: fewer rows first, then simpler numbers."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from math import gcd, lcm

from gmpy2 import mpq

from derivations.counterexamples.reals import ONE, ZERO, Real
from derivations.counterexamples.trials import Trial
from derivations.counterexamples.unknowns import Role, Sample, Unknown

_SIMPLE = [*map(mpq, (0, 1, 2, -1, 3, -2)), mpq(1, 2)]
_IRRATIONAL = 10**6


def _complexity(unknown: Unknown, value: Real) -> Real:
    """In a column, 0, 1 and 2 are all as simple as can be: distinct values read best."""
    if not isinstance(value, mpq):
        return _IRRATIONAL
    if unknown.role == Role.VALUE and unknown.by_row and value in (0, 1, 2):
        return 0
    return 2 * abs(value.numerator) + (value < 0) + 5 * (value.denominator - 1)


def _size(sample: Sample) -> tuple[int, Real]:
    """The order in which counterexamples count as smaller."""
    return sample.n, sum(_complexity(u, v) for u, values in sample.numbers.items() for v in values)


def shrink(trial: Trial, refutes: Callable[[Sample], Trial | None]) -> Trial:
    """Take simpler samples for as long as one of them still refutes the claim."""

    def improve(options: Iterator[Sample]) -> bool:
        nonlocal trial
        current = _size(trial.sample)
        for option in options:
            if (found := refutes(option)) and _size(found.sample) < current:
                trial = found
                return True
        return False

    start = None
    while start is not trial:
        start = trial
        while improve(_without_a_row(trial.sample)):
            pass
        for unknown in trial.sample.numbers:
            while improve(_recoded(trial.sample, unknown)):
                pass
        for unknown, values in trial.sample.numbers.items():
            for place in range(min(len(values), 64)):
                while improve(_with_simpler_cell(trial.sample, unknown, place)):
                    pass
        improve(_with_small_variables(trial.sample))
    return trial


def _with_small_variables(sample: Sample) -> Iterator[Sample]:
    """All the variables at once, since some cannot get smaller one at a time."""
    variables = [u for u in sample.numbers if u.role == Role.VALUE and not u.by_row]

    def cost(values: Iterable[Real]) -> Real:
        return sum(map(_complexity, variables, values, strict=True))

    current = cost(sample.numbers[u][0] for u in variables)
    options = product(_SIMPLE[:4], repeat=len(variables)) if 2 <= len(variables) <= 3 else ()
    for values in sorted((option for option in options if cost(option) < current), key=cost):
        yield sample.changed({u: (value,) for u, value in zip(variables, values, strict=True)})


def _without_a_row(sample: Sample) -> Iterator[Sample]:
    if any(unknown.by_row for unknown in sample.numbers):
        for row in range(min(sample.n, 12)):
            rest = {
                u: values[: row * u.width] + values[(row + 1) * u.width :] if u.by_row else values
                for u, values in sample.numbers.items()
            }
            yield Sample(sample.n - 1, rest)


def _recoded(sample: Sample, unknown: Unknown) -> Iterator[Sample]:
    """Simpler numbers with the same pattern: their ranks, or another origin and unit."""
    values = sample.numbers[unknown]
    if len(values) == 1 or not all(isinstance(value, mpq) for value in values):
        return
    ranks = {value: mpq(rank) for rank, value in enumerate(sorted(set(values)))}
    least = min(values)
    options = [
        [ONE] * len(values),
        [ranks[value] for value in values],
        [ranks[value] + 1 for value in values],
        _whole_numbers([value - least for value in values]),
        _whole_numbers(list(values)),
        [-value for value in values],
        [mpq(round(value / 10)) for value in values],
        [mpq(round(value / 2)) for value in values],
    ]
    current = sum(_complexity(unknown, value) for value in values)
    for option in options:
        if sum(_complexity(unknown, value) for value in option) < current:
            yield sample.changed({unknown: tuple(option)})


def _whole_numbers(values: list[Real]) -> list[Real]:
    unit = mpq(gcd(*(v.numerator for v in values)), lcm(*(v.denominator for v in values)))
    return [value / unit for value in values] if unit else values


def _with_simpler_cell(sample: Sample, unknown: Unknown, place: int) -> Iterator[Sample]:
    values = sample.numbers[unknown]
    current = _complexity(unknown, values[place])
    for option in dict.fromkeys(_simpler(values[place])):
        if _complexity(unknown, option) < current:
            yield sample.changed({unknown: (*values[:place], option, *values[place + 1 :])})


def _simpler(value: Real) -> Iterator[Real]:
    yield from _SIMPLE
    if isinstance(value, mpq) and value != ZERO:
        is_small = abs(value) < 1
        large = 1 / value if is_small else value
        steps = [round(large / divisor) for divisor in (10**8, 10, 2, 1)]
        for step in [*steps, steps[-1] - (1 if large > 0 else -1)] if abs(large) < 50 else steps:
            yield 1 / mpq(step) if is_small and step else mpq(step)
