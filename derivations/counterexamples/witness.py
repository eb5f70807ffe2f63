"""Data on which a claim was tried, in exact SymPy numbers."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import sympy

from derivations.counterexamples.chance import distributions
from derivations.counterexamples.evaluation import bare, evaluator, open_scope
from derivations.counterexamples.limits import Unsure, Work
from derivations.counterexamples.polynomials import constant
from derivations.counterexamples.problem import Problem
from derivations.counterexamples.reals import Real, exact
from derivations.counterexamples.scopes import Scope
from derivations.counterexamples.trials import Trial
from derivations.counterexamples.unknowns import JOINT_OUTCOMES, Role, Subject, joint_table
from derivations.terms import Datum, Power, Term, Variable, free_indices

_STEPS = 2_000_000


@dataclass(frozen=True)
class Distribution:
    """The law of one random quantity, or the joint law of several that depend on each other.

    Each outcome is the subjects' values and their probability. A normal law has no outcomes, and
    gives its mean and variance as `normal`.
    """

    subjects: tuple[Term, ...]
    outcomes: tuple[tuple[tuple[sympy.Expr, ...], sympy.Expr], ...] = ()
    normal: tuple[sympy.Expr, sympy.Expr] | None = None


class Witness:
    """Data that meet every assumption, and on which both sides of a claim are defined."""

    def __init__(self, problem: Problem, trial: Trial) -> None:
        self._problem, self._trial = problem, trial

    def __repr__(self) -> str:
        data = {"n": self.n} if self.n else {}
        pairs = [*(data | self.columns | self.variables | self.indices | self.better).items()]
        pairs += [("left", self.left), ("right", self.right)]
        return f"Witness({', '.join(f'{name}={value}' for name, value in pairs)})"

    @property
    def n(self) -> int | None:
        """The sample size, or None if the claim has nothing to do with it."""
        return self._trial.sample.n if self._problem.uses_n else None

    @property
    def holds(self) -> bool:
        """False only if the claim certainly fails on these data."""
        return not self._trial.comparison.fails

    @property
    def indices(self) -> dict[str, int]:
        """The rows that the claim's free indices stand for."""
        return dict(self._trial.indices)

    @cached_property
    def columns(self) -> dict[str, tuple[sympy.Expr, ...]]:
        return self._values(of_columns=True)

    @cached_property
    def variables(self) -> dict[str, sympy.Expr]:
        return {name: value for name, (value,) in self._values(of_columns=False).items()}

    @cached_property
    def left(self) -> sympy.Basic:
        """The left side's value. Where a side is an optimum, both give the objective's value."""
        return _exact(self._trial.comparison.left)

    @cached_property
    def right(self) -> sympy.Basic:
        return _exact(self._trial.comparison.right)

    @cached_property
    def better(self) -> dict[str, sympy.Expr]:
        """A point that is strictly better than a claimed optimum."""
        return {_label(symbol): exact(value) for symbol, value in self._trial.comparison.better}

    @cached_property
    def distributions(self) -> tuple[Distribution, ...]:
        """The laws of the random quantities that the claim averages over."""
        scope = self._scope()
        averaged, found = self._problem.averaged, []
        for cell, (mean, error) in distributions(scope, averaged).items():
            subjects = (_symbol(*cell),)
            if error.shape is None:
                found.append(Distribution(subjects, normal=(exact(mean), exact(error.variance))))
            else:
                pairs = [((exact(mean + value),), exact(p)) for value, p in error.outcomes()]
                found.append(_discrete(subjects, pairs))
        joint = {
            _symbol(subject, row): map(exact, scope.world.numbers(joint_table(subject), row))
            for subject in averaged
            if subject in scope.world.dependent
            for row in subject.rows(self._trial.sample.n)
        }
        if joint:
            chance = sympy.Rational(1, JOINT_OUTCOMES)
            rows = [(values, chance) for values in zip(*joint.values(), strict=True)]
            found.append(_discrete(tuple(joint), rows))
        return tuple(found)

    def value(self, term: Term) -> sympy.Expr:
        """The exact value of a term on these data. It raises `NoValue` if there is none."""
        for index in free_indices(term):
            if index.name not in self._trial.indices:
                raise Unsure(f"these data give no row for the index {index.name}")
        return exact(constant(self._scope().with_indices(self.indices, evaluator(term))))

    def _scope(self) -> Scope:
        return open_scope(self._trial.sample, self._problem.model, Work(_STEPS))

    def _values(self, *, of_columns: bool) -> dict[str, tuple[sympy.Expr, ...]]:
        numbers = self._trial.sample.numbers
        return {
            unknown.subject.name: tuple(map(exact, numbers[unknown]))
            for unknown in self._problem.unknowns
            if unknown.role == Role.VALUE and unknown.subject.is_column == of_columns
        }


def _exact(value: Real | tuple[Real, ...]) -> sympy.Basic:
    return sympy.Tuple(*map(exact, value)) if isinstance(value, tuple) else exact(value)


def _label(symbol: Term) -> str:
    symbol = bare(symbol)
    return f"{symbol.base.name}^2" if isinstance(symbol, Power) else str(symbol.name)


def _symbol(subject: Subject, row: int) -> Term:
    return Datum(subject.name, row) if subject.is_column else Variable(subject.name)


def _discrete(
    subjects: tuple[Term, ...], outcomes: list[tuple[tuple[sympy.Expr, ...], sympy.Expr]]
) -> Distribution:
    merged: Counter[tuple[sympy.Expr, ...]] = Counter()
    for values, chance in outcomes:
        merged[values] += chance
    return Distribution(subjects, tuple(merged.items()))
