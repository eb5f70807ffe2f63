"""The data to try: plain, then generic, then the extremes at which false claims tend to fail."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gmpy2 import mpq

from derivations.counterexamples.reals import ONE, ZERO, Real
from derivations.counterexamples.unknowns import Role, Sample, Unknown

PLAIN, GENERIC = 0, 1
# This many attempts are worth making at every sample size.
ESSENTIAL = 5
_Pattern = Callable[[Random, int], Sequence[int]]

_USUAL = ("x", "y")
_HALF = mpq(1, 2)
_SCALES = [mpq(10) ** power for power in (-1, 1, -3, 3, -15, 15, -40, 40)]
_SCALARS = [*map(mpq, (0, 1, -1, 2, -2, 3, -3, 5, 12)), _HALF, -_HALF, mpq(3, 2), mpq(9, 10)]
# The two values that an error of variance 1 takes besides 0: `above` and minus `below`.
_TWO_POINTS = [(mpq(a), 1 / mpq(a)) for a in (2, 3, _HALF, mpq(1, 3), mpq(3, 2), 1)]
_THREE_POINTS = [(mpq(a), mpq(b)) for a, b in ((2, 1), (1, 3), (2, 2), (3, 2), (1, 2))]
_RARE_EVENTS = [(mpq(100), mpq(1, 100)), (mpq(1, 100), mpq(100)), (mpq(100), mpq(100))]


def _generic(random: Random, length: int) -> list[int]:
    return [random.choice((1, -1)) * v for v in random.sample(range(2, 20 + 2 * length), length)]


def _spike(random: Random, length: int) -> list[int]:
    place = random.choice((0, length - 1, length - 1, length // 2))
    return [int(row == place) for row in range(length)]


def _two_far_rows(_: Random, length: int) -> list[int]:
    return [(row == length - 1) - (row == 0) for row in range(length)]


def _outlier(random: Random, length: int) -> list[int]:
    return [*range(length - 1), length * random.choice((3, 1000))]


_PATTERNS: list[_Pattern] = [
    lambda random, length: [random.randint(0, 2) for _ in range(length)],
    lambda random, length: [random.randint(-2, 2) for _ in range(length)],
    lambda random, length: [random.randint(1, 9) for _ in range(length)],
    lambda _, length: range(length),
    lambda _, length: range(1 - length, length, 2),
    lambda _, length: [(2 * row + 1 - length) ** 2 for row in range(length)],
    lambda _, length: [(-1) ** row for row in range(length)],
    lambda _, length: [int(2 * row >= length) for row in range(length)],
    _two_far_rows,
    lambda _, length: [1] * length,
    lambda _, length: [10 ** min(row, 12) for row in range(length)],
    _generic,
    _spike,
    _outlier,
]


def _plain(length: int, place: int) -> list[int]:
    """0, 1, 2, ... for the first column, 0, 2, 1, ... for the second, and so on."""
    values = list(range(length))
    if place % 2:
        values[-2:] = values[:-3:-1]
    turn = place // 2 % length
    return values[turn:] + values[:turn]


class _Design(NamedTuple):
    """A column for each length and place among the columns, and a value for all variables."""

    column: Callable[[Random, int, int], Sequence[int]]
    variable: Real | None = None


def _one_far_row(_: Random, length: int, place: int) -> list[int]:
    return [(row == length - 1) * (-1) ** place for row in range(length)]


def _trend_with_outlier(_: Random, length: int, place: int) -> list[int]:
    return [int(row == length // 2) if place else row for row in range(length)]


def _flat_response(_: Random, length: int, place: int) -> Sequence[int]:
    return [0] * length if place else range(length)


# The first attempts are these, and the rest are drawn at random.
_DESIGNS = [
    _Design(lambda _, length, place: _plain(length, place), ONE),
    _Design(lambda random, length, _: _generic(random, length)),
    _Design(_one_far_row),
    _Design(_trend_with_outlier),
    _Design(lambda random, length, _: _two_far_rows(random, length)),
    _Design(_flat_response, ZERO),
    _Design(_flat_response, min(_SCALES)),
    _Design(_flat_response, max(_SCALES)),
]


def _column(random: Random, attempt: int, length: int, earlier: list[list[Real]]) -> list[Real]:
    if attempt < len(_DESIGNS):
        return [*map(mpq, _DESIGNS[attempt].column(random, length, len(earlier)))]
    values = [*map(mpq, random.choice(_PATTERNS)(random, length))]
    alike = [column for column in earlier if len(column) == length]
    if alike and random.random() < 0.3:
        slope, noise = random.choice((1, -1, 2, -3)), random.choice((0, 0, 1, *_SCALES[:6:2]))
        values = [slope * a + noise * b for a, b in zip(random.choice(alike), values, strict=True)]
    shift = random.choice((1, -1, 10, 1000)) if random.random() < 0.25 else 0
    scale = random.choice(_SCALES) if random.random() < 0.3 else ONE
    scale *= random.choice((1, 1, 1, -1))
    return [scale * (value + shift) for value in values]


def _scalar(random: Random, attempt: int, marks: Sequence[Real]) -> Real:
    if attempt == GENERIC:
        return mpq(random.randint(2, 19))
    if attempt < len(_DESIGNS) and _DESIGNS[attempt].variable is not None:
        return _DESIGNS[attempt].variable
    kind = random.random()
    if kind < 0.15 and marks:
        return random.choice((1, 1, -1)) * random.choice(marks) + random.choice((0, 0, 1, -_HALF))
    if kind < 0.4:
        return random.choice((1, 1, -1)) * random.choice(_SCALES)
    return random.choice(_SCALARS)


def _shapes(random: Random, attempt: int, count: int) -> list[Real]:
    symmetric, mixed = [(ONE, ONE)], _TWO_POINTS[:4] + _THREE_POINTS[:2]
    kinds = [symmetric, mixed, _TWO_POINTS, _THREE_POINTS, _TWO_POINTS[:1], _RARE_EVENTS]
    kind = kinds[attempt % len(kinds)]
    start = 0 if attempt == GENERIC else random.randrange(len(kind))
    return [side for row in range(count) for side in kind[(start + 5 * row) % len(kind)]]


def _positive(values: list[Real]) -> list[Real]:
    lift = ONE if ZERO in values else ZERO
    return [abs(value) + lift for value in values]


@lru_cache(maxsize=1 << 12)
def sample(
    unknowns: tuple[Unknown, ...],
    positive: frozenset[Unknown],
    marks: tuple[Real, ...],
    size: int,
    attempt: int,
) -> Sample:
    """The same sample each time for the same attempt. `marks` are numbers worth trying."""
    random = Random(attempt)
    columns: list[list[Real]] = []
    numbers = {}
    # Weights and the like come last, so that x and y have the same values with and without them.
    for unknown in sorted(unknowns, key=lambda u: (u in positive, u.subject.name not in _USUAL, u)):
        length = unknown.length(size)
        if unknown.role == Role.SHAPE:
            values = _shapes(random, attempt, length // 2)
        elif unknown.by_row or unknown.role == Role.JOINT:
            columns.append(values := _column(random, attempt, length, columns))
        else:
            values = [_scalar(random, attempt, marks)]
        must_be_positive = unknown in positive or unknown.role == Role.VARIANCE
        numbers[unknown] = tuple(_positive(values) if must_be_positive else values)
    return Sample(size, numbers)
