"""How a result is stated. The catalogue names it after the variable that holds it."""

from dataclasses import dataclass
from functools import cached_property

from derivations.kernel import express
from derivations.terms import Model, Relation, Term, equal
from derivations.theory.model import Regression, simple

Waypoint = tuple[Term, str]


@dataclass(frozen=True)
class Route:
    """A claim, with terms that its proof is to pass through. The steps between are found."""

    claim: Relation
    waypoints: tuple[Waypoint, ...]


def via(claim: Relation, *waypoints: Term | Waypoint) -> Route:
    """Guide a proof. A waypoint that algebra alone reaches may come with the words for that step.

    An equation runs from its left side to its right. An inequality starts from the larger side
    less the smaller, and its last waypoint should show the sign.
    """
    return Route(
        claim, tuple(stop if isinstance(stop, tuple) else (stop, "") for stop in waypoints)
    )


@dataclass(frozen=True)
class Derived:
    """The claim that a term equals what the kernel makes of it, in the fit's summary sums.

    That is worked out from the model when the claim is first needed.
    """

    term: Term


Statement = Relation | Route | Derived


@dataclass(frozen=True)
class Theorem:
    """Claims that hold under a model or, if it is a `slip`, a common mistake that is refuted.

    `idea` tells a student what to look for in the proof.
    """

    title: str
    statements: tuple[Statement, ...]
    model: Model
    regression: Regression | None
    slip: bool = False
    name: str = ""
    chapter: str = ""
    idea: str = ""

    @cached_property
    def claims(self) -> tuple[Relation, ...]:
        return tuple(map(self._claim, self.statements))

    def _claim(self, statement: Statement) -> Relation:
        if isinstance(statement, Derived):
            summaries = self.regression.summaries if self.regression else ()
            return equal(statement.term, express(statement.term, summaries, self.model))
        return statement.claim if isinstance(statement, Route) else statement

    def route(self, claim: Relation) -> tuple[Waypoint, ...]:
        routes = (each for each in self.statements if isinstance(each, Route))
        return next((route.waypoints for route in routes if route.claim == claim), ())


def theorem(
    title: str,
    *statements: Statement,
    fit: Regression | None = simple,
    model: Model | None = None,
    idea: str = "",
) -> Theorem:
    """State a result about a fit, under the fit's own model unless another is given."""
    return Theorem(title, statements, model or (fit.model if fit else Model()), fit, idea=idea)


def slip(title: str, claim: Relation, *, fit: Regression = simple, idea: str = "") -> Theorem:
    return Theorem(title, (claim,), fit.model, fit, slip=True, idea=idea)
