"""Standard errors, the standard deviations that they estimate, and the statistics of tests."""

from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import fit_in
from derivations.documents.meaning.statistics import Usual
from derivations.latex.symbols import Symbol
from derivations.terms import Named, Root, Term, Variance, as_term, n
from derivations.theory.inference import significance
from derivations.theory.model import alpha, beta, sigma

_OBSERVED = ("", "0", "*", "obs", "stat", "calc")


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


def statistic_of_test(symbol: Symbol, context: Context) -> Usual | None:
    """t and F, in a text that speaks of tests. Each has many other meanings."""
    named = symbol.base in ("t", "F") and symbol.tag in _OBSERVED and symbol.marks in ("", "*")
    if not named or symbol.indices or symbol.accents or not context.scope.survey.tests:
        return None
    fit = fit_in(context)
    statistics, meanings = significance(fit), {}
    if symbol.base == "F":
        return Usual({"": statistics["f"]}, kind="letter", shaky=True)
    errors = {"slope": beta / fit.slope_se, "intercept": alpha / fit.intercept_se}
    for part in list(errors)[: len(fit.coefficients)]:
        meanings[f"of the {part}"] = statistic = statistics[f"{part}_t"].definition
        meanings[f"of the {part}, about its true value"] = statistic - errors[part]
    labelled = {tag: Named(symbol.stem, term) for tag, term in meanings.items()}
    return Usual(labelled, kind="letter", open=True, drift=True, shaky=True)
