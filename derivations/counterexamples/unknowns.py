"""The numbers that must be chosen before a term has a value."""

from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from derivations.counterexamples.reals import Real
from derivations.terms import (
    At,
    Covariance,
    Datum,
    Derivative,
    Expectation,
    Law,
    Model,
    Named,
    Optimum,
    Term,
    Variable,
    Variance,
    n,
    symbols_of,
)

# Dependent quantities are a table of this many outcomes, all equally likely.
JOINT_OUTCOMES = 4


class Subject(NamedTuple):
    """A variable, or a column of data."""

    name: str
    is_column: bool

    def rows(self, size: int) -> range:
        """A variable has the one row 0."""
        return range(1, size + 1) if self.is_column else range(1)


class Role(IntEnum):
    """What some numbers say of their subject. All but the first describe its distribution."""

    VALUE = 0
    MEAN = 1
    VARIANCE = 2
    SHAPE = 3
    JOINT = 4


class Unknown(NamedTuple):
    """Some numbers to choose: `width` for each row, or `width` in all if not `by_row`."""

    role: Role
    subject: Subject
    by_row: bool

    @property
    def width(self) -> int:
        return {Role.SHAPE: 2, Role.JOINT: JOINT_OUTCOMES}.get(self.role, 1)

    def length(self, rows: int) -> int:
        return self.width * (rows if self.by_row else 1)


@dataclass(frozen=True)
class Sample:
    """A sample size, and a choice of numbers for each unknown."""

    n: int
    numbers: dict[Unknown, tuple[Real, ...]]

    def changed(self, numbers: dict[Unknown, tuple[Real, ...]]) -> Sample:
        return Sample(self.n, self.numbers | numbers)


def subject_of(symbol: Term) -> Subject:
    return Subject(symbol.name, isinstance(symbol, Datum))


def value_of(subject: Subject) -> Unknown:
    return Unknown(Role.VALUE, subject, subject.is_column)


def parameter(role: Role, law: Law) -> Unknown:
    subject = subject_of(law.subject)
    return Unknown(role, subject, subject.is_column and not law.identical)


def joint_table(subject: Subject) -> Unknown:
    return Unknown(Role.JOINT, subject, subject.is_column)


@lru_cache(maxsize=1 << 14)
def _mentions(term: Term) -> frozenset[tuple[Subject, bool]]:
    """Each subject that a term depends on, and whether it stands inside E, Var or Cov."""
    match term:
        case Named(_, definition):
            return _mentions(definition)
        case Variable():
            return frozenset() if term == n else frozenset([(subject_of(term), False)])
        case Datum(_, position):
            return _mentions(position) | {(subject_of(term), False)}
        case At(body, variables, values):
            return _unbound(body, variables) | _mentions(values)
        case Optimum(objective, variables):
            return _unbound(objective, variables)
    found = frozenset().union(*map(_mentions, term.args))
    if isinstance(term, Expectation | Variance | Covariance):
        return frozenset((subject, True) for subject, _ in found)
    return found


def _unbound(body: Term, variables: tuple[Term, ...]) -> frozenset[tuple[Subject, bool]]:
    bound = {(subject_of(v), False) for v in variables if isinstance(v, Variable)}
    others = [_mentions(v) for v in variables if not isinstance(v, Variable)]
    return (_mentions(body) - bound).union(*others)


def unknowns(model: Model, *terms: Term) -> set[Unknown]:
    laws = {subject_of(law.subject): law for law in model.laws}
    dependent = set(map(subject_of, model.dependent))
    found = set()
    for subject, inside in frozenset().union(*map(_mentions, terms)):
        if inside and subject in dependent:
            found.add(joint_table(subject))
        elif inside and subject in laws:
            found |= _of_law(laws[subject])
        else:
            found.add(value_of(subject))
    return found


def averaged(model: Model, *terms: Term) -> list[Subject]:
    """The random quantities that stand inside E, Var or Cov."""
    mentions = frozenset().union(*map(_mentions, terms))
    symbols = [*(law.subject for law in model.laws), *model.dependent]
    return [s for s in dict.fromkeys(map(subject_of, symbols)) if (s, True) in mentions]


def has_two_readings(model: Model, term: Term) -> bool:
    """Whether it varies a symbol of the model that it also averages, as d/db E[(Y - b x)^2] does.

    Y's law may be meant to move with b, or to stay where it is.
    """
    match term:
        case Derivative(body, variable):
            varied = symbols_of(variable)
        case At(body, variables) | Optimum(body, variables):
            varied = symbols_of(*variables)
        case _:
            return False
    shared = map(subject_of, varied & model.symbols)
    return bool(averaged(model, body)) and any((s, True) in _mentions(body) for s in shared)


def _of_law(law: Law) -> set[Unknown]:
    found = set() if law.normal else {parameter(Role.SHAPE, law)}
    for role, term in (Role.MEAN, law.mean), (Role.VARIANCE, law.variance):
        found |= {parameter(role, law)} if term is None else unknowns(Model(), term)
    return found
