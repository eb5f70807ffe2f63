"""Whether a relation certainly holds, or certainly fails, on given data."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

from derivations.counterexamples import reals
from derivations.counterexamples.evaluation import evaluator
from derivations.counterexamples.limits import NoValue, Undefined
from derivations.counterexamples.polynomials import constant
from derivations.counterexamples.reals import Real
from derivations.counterexamples.scopes import Scope
from derivations.terms import Relation, Sign, free_indices

# The signs of left - right that each relation allows.
ALLOWED: dict[Sign, set[int]] = {
    "=": {0},
    "!=": {-1, 1},
    "<": {-1},
    "<=": {-1, 0},
    ">": {1},
    ">=": {0, 1},
}


@lru_cache(maxsize=1 << 12)
def index_names(relation: Relation) -> tuple[str, ...]:
    return tuple(index.name for index in free_indices(relation.left, relation.right))


def each_row(scope: Scope, names: Sequence[str]) -> Iterator[dict[str, int]]:
    """Give the indices each combination of rows in turn."""
    size = scope.world.sample.n
    scope.world.work.spend(8 * size ** len(names))
    for rows in product(*(range(1, size + 1) for _ in names)):
        indices = dict(zip(names, rows, strict=True))
        scope.indices.update(indices)
        yield indices


def sides(scope: Scope, relation: Relation) -> tuple[Real, Real]:
    return constant(evaluator(relation.left)(scope)), constant(evaluator(relation.right)(scope))


def all_sides(scope: Scope, relation: Relation) -> list[tuple[Real, Real]]:
    return [sides(scope, relation) for _ in each_row(scope, index_names(relation))]


def certainly(left: Real, sign: Sign, right: Real) -> bool:
    possible = {0} if reals.identical(left, right) else reals.signs(left - right)
    return possible <= ALLOWED[sign]


def certainly_not(left: Real, sign: Sign, right: Real) -> bool:
    return not reals.signs(left - right) & ALLOWED[sign]


def in_this_row(scope: Scope, relation: Relation) -> bool:
    """Whether the relation is certainly defined and true, at the indices' present rows."""
    try:
        left, right = sides(scope, relation)
    except Undefined:
        return False
    return certainly(left, relation.sign, right)


def in_every_row(scope: Scope, relation: Relation) -> bool:
    """Whether the relation certainly holds throughout. It raises `NoValue` if a side has none."""
    return all(certainly(a, relation.sign, b) for a, b in all_sides(scope, relation))


def met(scope: Scope, *assumptions: Relation) -> bool:
    """Whether each assumption is certainly defined and true, in every row."""
    before = dict(scope.indices)
    try:
        return all(in_every_row(scope, assumption) for assumption in assumptions)
    except NoValue:
        return False
    finally:
        scope.indices.update(before)
