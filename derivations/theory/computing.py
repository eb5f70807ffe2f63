"""Computing a fit in one pass.

The definitions need the means before they can start, and SSE needs the line. The forms here need
only six sums, which may be taken about any point, in any units and in any number of pieces.
`numeric` runs exactly these forms, through `python -m numeric.generate`.
"""

from dataclasses import replace

from derivations.terms import Column, Named, Relation, Root, Term, Variable, data, equal, i
from derivations.theory.model import Regression, simple, through_origin, w, weighted_fit, x, y
from derivations.theory.theorem import theorem

x_shift, y_shift = Variable("c"), Variable("d")
weighted_through_origin = replace(through_origin, weights=w)


def running_sums(fit: Regression) -> dict[str, Term]:
    """What a pass over the rows adds up. A line through the origin allows no shift."""
    dx, dy = fit.x[i], fit.y[i]
    if fit.has_intercept:
        dx, dy = dx - x_shift, dy - y_shift
    terms = {"x": dx, "y": dy, "xx": dx**2, "xy": dx * dy, "yy": dy**2}
    sums = {f"sum_{name}": Named(f"T_{{{name}}}", fit.total(term)) for name, term in terms.items()}
    return {"weight": fit.size, **sums}


def _centring(fit: Regression) -> dict[str, Relation]:
    size, sum_x, sum_y, sum_xx, sum_xy, sum_yy = running_sums(fit).values()
    x_gap, y_gap = sum_x / size, sum_y / size
    if not fit.has_intercept:
        forms = x_gap, y_gap, sum_xx, sum_xy, sum_yy
    else:
        means = x_shift + x_gap, y_shift + y_gap
        forms = *means, sum_xx - sum_x * x_gap, sum_xy - sum_x * y_gap, sum_yy - sum_y * y_gap
    names = "x_mean", "y_mean", "sxx", "sxy", "syy"
    return {name: equal(getattr(fit, name), form) for name, form in zip(names, forms, strict=True)}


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
        "sse": equal(fit.sse, fit.sst - fit.ssr),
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
    "Means and centred sums from sums about any point", *_shortcuts(_centring(simple))
)
weighted_shifted_sums = theorem(
    "Weighted means and centred sums from sums about any point",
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
in_ticks, in_units = (
    running_sums(replace(weighted_through_origin, x=xs, y=ys))
    for xs, ys in ((x, y), (Column("x", a * x[i]), Column("y", b * y[i])))
)
unit_factors = {"sum_x": a, "sum_y": b, "sum_xx": a**2, "sum_xy": a * b, "sum_yy": b**2}
scaled_sums = theorem(
    "The running sums in other units",
    *(
        equal(in_units[name].definition, factor * in_ticks[name].definition)
        for name, factor in unit_factors.items()
    ),
    fit=None,
)
