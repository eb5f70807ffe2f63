"""How a result is stated. The catalogue names it after the variable that holds it."""

from dataclasses import dataclass

from derivations.terms import Model, Relation, Term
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
class Theorem:
    """Claims that hold under a model or, if it is a `slip`, a common mistake that is refuted.

    `idea` tells a student what to look for in the proof.
    """

    title: str
    claims: tuple[Relation, ...]
    model: Model
    regression: Regression | None
    slip: bool = False
    name: str = ""
    chapter: str = ""
    routes: tuple[Route, ...] = ()
    idea: str = ""

    def route(self, claim: Relation) -> tuple[Waypoint, ...]:
        return next((route.waypoints for route in self.routes if route.claim == claim), ())


def theorem(
    title: str,
    *claims: Relation | Route,
    fit: Regression | None = simple,
    model: Model | None = None,
    idea: str = "",
) -> Theorem:
    """State a result about a fit, under the fit's own model unless another is given."""
    stated = tuple(claim.claim if isinstance(claim, Route) else claim for claim in claims)
    routes = tuple(claim for claim in claims if isinstance(claim, Route))
    model = model or (fit.model if fit else Model())
    return Theorem(title, stated, model, fit, routes=routes, idea=idea)


def slip(title: str, claim: Relation, *, fit: Regression = simple, idea: str = "") -> Theorem:
    return Theorem(title, (claim,), fit.model, fit, slip=True, idea=idea)
