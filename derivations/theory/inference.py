"""Tests, intervals, information criteria and the influence of a row.

`python -m numeric.generate` turns these terms into the code that `numeric` runs.
"""

from sympy import pi

from derivations.terms import Log, Named, Root, Term, Times, Variable, i, n, total
from derivations.theory.model import Regression, x0
from derivations.theory.sample import weighted

quantile = Variable("t^*")


def inputs(fit: Regression) -> dict[str, Term]:
    """What the formulas need besides the fit's own statistics."""
    terms = {"point": x0, "quantile": quantile, "row_x": fit.x[i], "row_y": fit.y[i]}
    if fit.weights:
        terms |= {"row_weight": fit.weights[i], "log_weights": total(Log(fit.weights[i]))}
    return terms


def significance(fit: Regression) -> dict[str, Term]:
    """The statistics of the tests, and the intervals for the coefficients."""
    terms = {
        "slope_t": Named("t", fit.slope / fit.slope_se),
        "f": Named("F", fit.ssr / fit.variance_estimate),
        "slope_low": fit.slope - quantile * fit.slope_se,
        "slope_high": fit.slope + quantile * fit.slope_se,
    }
    if fit.has_intercept:
        terms |= {
            "intercept_t": Named(r"t_{\alpha}", fit.intercept / fit.intercept_se),
            "intercept_low": fit.intercept - quantile * fit.intercept_se,
            "intercept_high": fit.intercept + quantile * fit.intercept_se,
        }
    return terms


def _line(fit: Regression, point: Term) -> Term:
    """The fitted line, written about the means so that a large offset in x does not cancel."""
    return fit.y_mean + fit.slope * (point - fit.x_mean) if fit.has_intercept else fit.slope * point


def _predictions(fit: Regression) -> dict[str, Term]:
    """Half the widths of the intervals for the mean at x_0, and for a new response of weight 1."""
    spread = fit.spread(x0, x0)
    return {
        "prediction": Named(r"\hat{y}_0", _line(fit, x0)),
        "mean_margin": quantile * fit.sigma_estimate * Root(spread),
        "new_margin": quantile * fit.sigma_estimate * Root(1 + spread),
    }


def _likelihood(fit: Regression) -> dict[str, Term]:
    """As in R, sigma counts as a parameter."""
    greatest = -(n / 2 * (Log(Times(2, pi)) + Log(fit.sse / n) + 1))
    if fit.weights:
        greatest = total(Log(fit.weights[i])) / 2 + greatest
    log_likelihood = Named(r"\hat{\ell}", greatest)
    parameters = len(fit.coefficients) + 1
    return {
        "log_likelihood": log_likelihood,
        "aic": Named("AIC", 2 * parameters - 2 * log_likelihood),
        "bic": Named("BIC", parameters * Log(n) - 2 * log_likelihood),
    }


def _influence(fit: Regression) -> dict[str, Term]:
    residual = Named("e_{#1}", fit.y[i] - _line(fit, fit.x[i]), i)
    leverage = Named("h_{#1}", weighted(fit.spread(fit.x[i], fit.x[i]), fit.weights), i)
    sse_drop = Named("d_{#1}", weighted(residual**2, fit.weights) / (1 - leverage), i)
    deleted_variance = (fit.sse - sse_drop) / (fit.residual_df - 1)
    scaled = Root(fit.weights[i]) * residual if fit.weights else residual
    return {
        "residual": residual,
        "leverage": leverage,
        # How far SSE falls when the row is left out.
        "sse_drop": sse_drop,
        "studentized": scaled / Root(deleted_variance * (1 - leverage)),
        "cooks_distance": (
            sse_drop * leverage / (len(fit.coefficients) * fit.variance_estimate * (1 - leverage))
        ),
    }


def formulas(fit: Regression) -> dict[str, Term]:
    """Each formula by its name in `numeric`, over the fit's statistics and earlier formulas."""
    return significance(fit) | _predictions(fit) | _likelihood(fit) | _influence(fit)
