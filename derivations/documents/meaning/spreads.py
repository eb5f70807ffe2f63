"""Standard errors, and the standard deviations that they estimate."""

from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import fit_in
from derivations.documents.meaning.statistics import Usual
from derivations.terms import Named, Root, Term, Variance, as_term, n
from derivations.theory.model import sigma


def true_deviation(estimate: Term, label: str) -> Usual:
    return Usual({"": Named(label + "^2", Variance(estimate))}, squared=True)


def standard_error(estimate: Term, context: Context) -> Usual:
    """The standard deviation of an estimate, with an estimate of sigma or with sigma itself."""
    fit = fit_in(context)
    unit: Term = Root(Variance(estimate) / sigma**2)
    known = {fit.slope: fit.slope_se, fit.intercept: fit.intercept_se}.get(estimate)
    if known is not None:
        unit = (
            Root(fit.spread(as_term(0), as_term(0)))
            if estimate == fit.intercept
            else 1 / Root(fit.sxx)
        )
    meanings = {
        "estimated": fit.sigma_estimate * unit if known is None else known,
        "with the true variance": sigma * unit,
        "with the variance over n": Root(fit.sse / n) * unit,
    }
    return Usual(meanings, "standard errors", open=True, drift=True)
