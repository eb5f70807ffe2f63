"""Equations that hold of the estimates, though they are written in what is being estimated."""

from collections.abc import Iterator
from dataclasses import replace

from derivations.documents.judging.steps import Step
from derivations.documents.meaning.calculus import differentiates, estimates_in
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import fit_in, mu
from derivations.documents.outline.kinds import Kind
from derivations.latex.syntax import ZERO
from derivations.terms import (
    Column,
    Datum,
    Derivative,
    Named,
    Optimum,
    Quotient,
    Relation,
    Root,
    Term,
    free,
    has_expectation,
    i,
    n,
    substitute,
    subterms,
    symbols_of,
)
from derivations.theory.model import alpha, beta, sigma
from derivations.theory.sample import centred_sum, mean

AT_SOLUTION = "at the least-squares solution"
_AT_MAXIMUM = "at the maximum of the likelihood"
_ESTIMATE_MEANT = "an estimate is meant in place of what it estimates"
_ALONE = {sigma, sigma**2}

Variant = tuple[Relation, bool, str]


def variants(step: Step, claim: Relation, context: Context) -> Iterator[Variant]:
    """Each other relation that a step may mean, whether it is fair, and the words for it."""
    if any(isinstance(side, Optimum) for side in claim.sides):
        return
    if has_expectation(*claim.sides):
        yield from _with_true_variance(claim, context)
        return
    if claim.sign != "=" or _sets_hat_against_none(step, context):
        return
    scope, present = context.scope, free(claim.left) | free(claim.right)
    solution, spreads = _solution(claim, context)
    if _by_the_data(claim):
        left, right = (side.xreplace(solution) for side in claim.sides)
        yield replace(claim, left=left, right=right), True, AT_SOLUTION
        return
    if differentiates(step.head or ZERO) or any(map(differentiates, step.sides)):
        if ZERO not in step.sides:
            yield from _with_intercept_solved(claim, solution, context)
            return
        solving = True
    else:
        survey = scope.survey
        unhatted = (survey.minimises and not survey.hats) or survey.predicts_with_coefficients
        solving = scope.holds(Kind.SOLVING) or (context.regression and unhatted)
    # An author who never writes the hat may mean the estimate, and a doubtful symbol a parameter.
    unsure = bool(context.reading.findings.doubts)
    if present & solution.keys() and (solving or unsure or not scope.survey.hats):
        words = AT_SOLUTION if context.regression else "at the solution"
        yield _at(claim, solution), solving, words if solving else _ESTIMATE_MEANT
    alone = _ALONE & set(claim.sides) and (unsure or r"\sigma" not in scope.survey.hatted)
    for place, variance in enumerate(spreads if sigma in present else ()):
        fair = solving and scope.holds(Kind.LIKELIHOOD) and not place
        if fair or alone:
            values = solution | {sigma: Root(variance)}
            yield _at(claim, values), fair, _AT_MAXIMUM if fair else _ESTIMATE_MEANT


def _by_the_data(claim: Relation) -> bool:
    """Only an estimate changes with the data, so it is what such a derivative must be of."""
    parts = (part for side in claim.sides for part in subterms(side))
    return any(isinstance(p, Derivative) and isinstance(p.args[1], Datum) for p in parts)


def _at(claim: Relation, values: dict[Term, Term]) -> Relation:
    return replace(
        claim, left=substitute(claim.left, values), right=substitute(claim.right, values)
    )


def _solution(claim: Relation, context: Context) -> tuple[dict[Term, Term], list[Term]]:
    """The estimate of each parameter, and the usual estimates of the variance."""
    known = {v: estimate for estimate, v in estimates_in(context).items() if v not in _ALONE}
    if context.regression:
        fit = fit_in(context)
        return known, [fit.sse / n, fit.variance_estimate]
    columns = [part for part in symbols_of(*claim.sides) if isinstance(part, Datum)]
    if len(columns) != 1 or not context.scope.survey.statistical:
        return known, []
    values = Column(columns[0].name, Datum(columns[0].name, i))
    squares = centred_sum(values, values)
    centre = {mu: mean(values)} if any(context.scope.all(Kind.SAMPLE)) else {}
    return centre | known, [squares / n, squares / (n - 1)]


def _sets_hat_against_none(step: Step, context: Context) -> bool:
    """Whether a step tells an estimate from what it estimates, as beta-hat = beta + ... does."""
    roles, kinds = context.scope.roles, set()
    for symbol in step.symbols:
        estimated = "hat" in symbol.accents or symbol.stem in roles.estimates
        if part := roles.part_of(symbol):
            kinds.add((part, estimated))
        elif symbol.base in (*roles.errors, "e") and "bar" not in symbol.accents:
            kinds.add(("error", estimated or symbol.base not in roles.errors))
        elif symbol.base in (r"\mu", r"\sigma") and not symbol.tags:
            kinds.add((symbol.base, estimated))
    by_itself = any(differentiates(side) for side in step.sides) and ZERO in step.sides
    return not by_itself and any((part, not estimated) in kinds for part, estimated in kinds)


def _with_intercept_solved(
    claim: Relation, solution: dict[Term, Term], context: Context
) -> Iterator[Variant]:
    """On the way to the slope, a derivative may have the solved intercept put in."""
    if context.regression and alpha in solution and alpha in free(claim.left) - free(claim.right):
        fit = fit_in(context)
        if beta in free(claim.right):
            yield _at(claim, {alpha: fit.y_mean - beta * fit.x_mean}), True, "at the best intercept"


def _with_true_variance(claim: Relation, context: Context) -> Iterator[Variant]:
    """Var(b) = s^2 / SXX is how many authors write the estimated variance."""
    if context.regression and not has_expectation(claim.right):
        sse = fit_in(context).sse
        estimates = {
            part: sigma**2
            for part in subterms(claim.right)
            if isinstance(part, Named)
            and isinstance(part.definition, Quotient)
            and sse.definition in subterms(part.definition.numerator)
        }
        if estimates and not (claim.right in estimates and claim.left.args[:1] == (claim.right,)):
            yield replace(claim, right=claim.right.xreplace(estimates)), False, _ESTIMATE_MEANT
