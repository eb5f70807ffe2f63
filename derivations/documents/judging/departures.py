"""Whether a proof rests on a fit, or on a law of the errors, that the text has left behind."""

from collections.abc import Set
from dataclasses import replace
from functools import cache
from math import inf

from derivations.decide import Decision, proves
from derivations.documents.judging.steps import Step
from derivations.documents.judging.trials import Candidate
from derivations.documents.meaning.fits import fit_in
from derivations.documents.meaning.scope import Scope
from derivations.documents.outline.kinds import Kind
from derivations.terms import (
    Covariance,
    Datum,
    Expectation,
    Named,
    Negative,
    Plus,
    Power,
    Quotient,
    Relation,
    Term,
    Times,
    Total,
    Variable,
    Variance,
    has_expectation,
    subterms,
    symbols_of,
)
from derivations.theory.model import beta

ANOTHER_FIT = "the text has turned to a fit that is outside the method"
_NEEDED = {
    Kind.BIASED: "the errors have mean 0, whatever x is",
    Kind.CORRELATED: "the errors are uncorrelated",
    Kind.UNEQUAL: "the errors have one variance",
    Kind.UNCORRELATED: "the rows are independent, which is more than uncorrelated",
}


def needed(proof: Decision, scope: Scope, *, withdrawn: bool) -> list[str]:
    """What a proof needs that the text has `withdrawn`, or else has only put in question."""
    kinds = (kind for kind in _NEEDED if scope.fact(kind) and scope.holds(kind) == withdrawn)
    return [_NEEDED[kind] for kind in kinds if not _does_without(kind, proof, scope)]


def is_of_another_fit(step: Step, candidate: Candidate) -> bool:
    """Whether a step was read as one on the usual line, where the text has taken up another."""
    context, sides = candidate.context, candidate.relation.sides
    fact = context.scope.fact(Kind.OTHER_FIT)
    if not context.regression or fact is None or fact.lapsed:
        return False
    if fact.value == "intercept":  # The same line, about another origin.
        return "intercept" in map(context.scope.roles.part_of, step.symbols)
    slopes = {fit_in(context).slope, *[beta] * has_expectation(*sides)}
    return any(not slopes.isdisjoint(subterms(side)) for side in sides)


def has_stated_variances(scope: Scope) -> bool:
    return scope.holds(Kind.VARIANCE, "errors") or scope.holds(Kind.WEIGHTED)


def _does_without(kind: Kind, proof: Decision, scope: Scope) -> bool:
    claim, model = proof.claim, proof.model
    subjects = tuple(law.subject for law in model.laws)
    order = _highest_moment(claim, symbols_of(*subjects))
    if kind == Kind.UNCORRELATED:
        if order <= 2 or scope.holds(Kind.INDEPENDENT) or scope.holds(Kind.NORMAL):
            return True
    elif not scope.regression or order < (1 if kind == Kind.BIASED else 2):
        return True
    if kind == Kind.UNEQUAL:
        laws = tuple(replace(law, variance=None, identical=False) for law in model.laws)
        return has_stated_variances(scope) or bool(proves(claim, replace(model, laws=laws)))
    return bool(proves(claim, replace(model, laws=(), dependent=model.dependent + subjects)))


def _highest_moment(claim: Relation, random: Set[Term]) -> float:
    @cache
    def degree(term: Term) -> float:
        match term:
            case Variable() | Datum():
                return int(not random.isdisjoint(symbols_of(term)))
            case Expectation() | Variance() | Covariance():
                return 0
            case Named(_, inner) | Negative(inner) | Total(inner):
                return degree(inner)
            case Plus(parts):
                return max(map(degree, parts))
            case Times(parts):
                return sum(map(degree, parts))
            case Quotient(above, below) if not degree(below):
                return degree(above)
            case Power(base, power) if power.is_Integer and power > 0:
                return degree(base) * int(power)
        return inf if any(map(degree, term.args)) else 0

    orders = (
        sum(map(degree, part.args)) * (2 if isinstance(part, Variance) else 1)
        for side in claim.sides
        for part in subterms(side)
        if isinstance(part, Expectation | Variance | Covariance)
    )
    return max(orders, default=0)
