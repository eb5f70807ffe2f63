"""Computing a fit in one pass.

The definitions need the means before they can start, and SSE needs the line. The forms here need
only six sums, which may be taken about any line, in any units and in any number of pieces.
`numeric` runs exactly these forms, through `python -m numeric.generate`.
"""

from dataclasses import replace

from derivations.terms import (
    Column,
    Named,
    Relation,
    Root,
    Term,
    Variable,
    column,
    data,
    equal,
    i,
    total,
)
from derivations.theory.model import Regression, simple, through_origin, w, weighted_fit, x, y
from derivations.theory.theorem import theorem

x_shift, y_shift, tilt = Variable("c"), Variable("d"), Variable("m")
z = column("z", y[i] - tilt * x[i])
weighted_through_origin = replace(through_origin, weights=w)


def running_sums(fit: Regression) -> dict[str, Term]:
    """What a pass over the rows adds up: deviations from the line of slope m through (c, d).

    A fit through the origin allows a tilt but no shift.
    """
    dx, dy = fit.x[i], fit.y[i]
    if fit.has_intercept:
        dx, dy = dx - x_shift, dy - y_shift
    dy -= tilt * dx
    terms = {"x": dx, "y": dy, "xx": dx**2, "xy": dx * dy, "yy": dy**2}
    sums = {f"sum_{name}": Named(f"T_{{{name}}}", fit.total(term)) for name, term in terms.items()}
    return {"weight": fit.size, **sums}


def _tilted(fit: Regression) -> Regression:
    """The fit of z = y - m x. It has the same residuals. If m is the slope, z has little else."""
    return replace(fit, y=z)


def _centring(fit: Regression) -> dict[str, Relation]:
    size, sum_x, sum_y, sum_xx, sum_xy, sum_yy = running_sums(fit).values()
    x_mean, y_mean = sum_x / size, (sum_y + tilt * sum_x) / size
    if fit.has_intercept:
        x_mean, y_mean = x_shift + x_mean, y_shift + y_mean
        sum_xx, sum_xy = sum_xx - sum_x**2 / size, sum_xy - sum_x * sum_y / size
        sum_yy -= sum_y**2 / size
    sxz, szz = _tilted(fit).sxy, _tilted(fit).syy
    return {
        "x_mean": equal(fit.x_mean, x_mean),
        "y_mean": equal(fit.y_mean, y_mean),
        "sxx": equal(fit.sxx, sum_xx),
        "sxz": equal(sxz, sum_xy),
        "szz": equal(szz, sum_yy),
        "sxy": equal(fit.sxy, sxz + tilt * fit.sxx),
        "syy": equal(fit.syy, szz + tilt * (sxz + fit.sxy)),
    }


def _statistics(fit: Regression) -> dict[str, Relation]:
    """A root is taken last, so that a statistic that is rational comes out exactly."""
    variance = fit.variance_estimate
    spread = 1 / fit.size + fit.x_mean**2 / fit.sxx
    correlation = Named("r", fit.sxy / Root(fit.sxx * fit.syy))

    def as_defined(quantity: Term) -> Relation:
        return equal(quantity, quantity.definition)

    return {
        "slope": as_defined(fit.slope),
        "intercept": as_defined(fit.intercept),
        "sst": equal(fit.sst, fit.syy),
        "ssr": equal(fit.ssr, fit.slope * fit.sxy),
        "sse": equal(fit.sse, _tilted(fit).syy - _tilted(fit).sxy ** 2 / fit.sxx),
        "variance": as_defined(variance),
        "sigma": as_defined(fit.sigma_estimate),
        "rmse": as_defined(fit.rmse),
        "slope_se": equal(fit.slope_se, Root(variance / fit.sxx)),
        "intercept_se": equal(
            fit.intercept_se, Root(variance * spread) if fit.has_intercept else 0
        ),
        "r": as_defined(correlation),
        "r_squared": equal(fit.r_squared, fit.ssr / fit.sst),
        "adj_r_squared": as_defined(fit.adj_r_squared),
    }


def steps(fit: Regression) -> dict[str, Relation]:
    """quantity = its form in the running sums and earlier quantities, by its name in `numeric`."""
    return _centring(fit) | _statistics(fit)


def _shortcuts(relations: dict[str, Relation]) -> list[Relation]:
    """Those that say more than a definition does."""
    return [step for step in relations.values() if step.right not in step.left.args]


shifted_sums = theorem(
    "Means and centred sums from sums about any line", *_shortcuts(_centring(simple))
)
weighted_shifted_sums = theorem(
    "Weighted means and centred sums from sums about any line",
    *_shortcuts(_centring(weighted_fit)),
    fit=weighted_fit,
)
one_pass_statistics = theorem(
    "The statistics from the centred sums alone", *_shortcuts(_statistics(simple))
)
weighted_one_pass_statistics = theorem(
    "The weighted statistics from the centred sums alone",
    *_shortcuts(_statistics(weighted_fit)),
    fit=weighted_fit,
)
one_pass_through_origin = theorem(
    "The statistics of a weighted line through the origin from its sums alone",
    *_shortcuts(steps(weighted_through_origin)),
    fit=weighted_through_origin,
)

# Any split of the rows is a split of their weights: a row's weight is 0 in the part that lacks it.
u, v = data("u"), data("v")
first_part, second_part, both_parts = (
    running_sums(Regression(weights=weights)).values()
    for weights in (u, v, Column("w", u[i] + v[i]))
)
merged_sums = theorem(
    "The running sums of two sets of rows add up",
    *(
        equal(both.definition, first.definition + second.definition)
        for first, second, both in zip(first_part, second_part, both_parts, strict=True)
    ),
    fit=None,
)

a, b = Variable("a"), Variable("b")
scaled_sums = theorem(
    "Sums in other units",
    equal(total(w[i] * (a * x[i])), a * total(w[i] * x[i])),
    equal(total(w[i] * (a * x[i]) ** 2), a**2 * total(w[i] * x[i] ** 2)),
    equal(total(w[i] * (a * x[i]) * (b * y[i])), a * b * total(w[i] * x[i] * y[i])),
    fit=None,
)
