"""How a result is stated. The catalogue names it after the variable that holds it."""

from dataclasses import dataclass

from derivations.terms import Model, Relation
from derivations.theory.model import Regression, simple


@dataclass(frozen=True)
class Theorem:
    """Claims that hold under a model or, if it is a `slip`, a common mistake that is refuted."""

    title: str
    claims: tuple[Relation, ...]
    model: Model
    regression: Regression | None
    slip: bool = False
    name: str = ""
    chapter: str = ""


def theorem(
    title: str, *claims: Relation, fit: Regression | None = simple, model: Model | None = None
) -> Theorem:
    """State a result about a fit, under the fit's own model unless another is given."""
    return Theorem(title, claims, model or (fit.model if fit else Model()), fit)


def slip(title: str, claim: Relation, *, fit: Regression = simple) -> Theorem:
    return Theorem(title, (claim,), fit.model, fit, slip=True)
