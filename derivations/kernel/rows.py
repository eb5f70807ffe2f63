"""Row numbers, and how two of them compare."""

from collections.abc import Iterator
from functools import partial

from derivations.kernel.algebra import LAST, Algebra, Form, Kind, Shape, Unproved

LISTED_ROWS = 12  # the highest row that a claim may name by its number


def is_numbered(place: int) -> bool:
    return 0 < place < LAST


def row_number(algebra: Algebra, place: int) -> Form:
    if is_numbered(place):
        return algebra.number(place)
    if place == LAST:
        return algebra.n
    return algebra.atom(Shape(Kind.ROW, build=lambda at: row_number(algebra, *at)), place)


def delta(algebra: Algebra, first: int, second: int) -> Form:
    """1 if two places are the same row, and otherwise 0."""
    if first == second or (is_numbered(first) and is_numbered(second)):
        return algebra.number(int(first == second))

    def build(at: tuple[int, ...]) -> Form:
        return delta(algebra, *at)

    return algebra.atom(Shape(Kind.DELTA, build=build, square=build), *sorted((first, second)))


def order(algebra: Algebra, first: int, second: int) -> Form:
    """The sign of first - second."""
    same = partial(delta, algebra)
    if first == second:
        return algebra.zero
    if second == LAST:
        return same(first, LAST) - 1
    if is_numbered(second):
        earlier = algebra.add(same(first, row) for row in range(1, second))
        return -earlier * 2 - same(first, second) + 1
    if first == LAST or is_numbered(first) or first > second:
        return -order(algebra, second, first)
    shape = Shape(
        Kind.ORDER, build=lambda at: order(algebra, *at), square=lambda at: -same(*at) + 1
    )
    return algebra.atom(shape, first, second)


def exceeds(algebra: Algebra, first: int, second: int, gap: int) -> Form:
    """1 if first >= second + gap, and otherwise 0."""
    if gap not in (0, 1):
        raise Unproved("a sum's limits are outside the method")
    same = delta(algebra, first, second)
    return (order(algebra, first, second) + (-same if gap else same) + 1) / 2


def cases(form: Form, least_n: int) -> Iterator[Form]:
    """The form when two of its places are different rows, and when they are the same one."""
    for slot, (shape, places) in form.atoms.items():
        if shape.kind == Kind.DELTA:
            yield from cases(form.replaced({slot: form.algebra.zero}), least_n)
            low, high = places
            if high != LAST or low >= least_n:
                yield from cases(form.moved({high: low}), least_n)
            return
    yield form
