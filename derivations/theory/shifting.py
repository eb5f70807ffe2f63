"""Sums about another line.

The last two chapters are an appendix, on how a computer fits a line. It adds up the deviations
from some rough line before it knows the means. This chapter relates those running sums to the
centred ones.
"""

from derivations.terms import Plus, Relation, equal, i
from derivations.theory.computing import (
    running_sums,
    tilt,
    weighted_through_origin,
    x_shift,
    y_shift,
    z,
)
from derivations.theory.model import Regression, simple, weighted_fit, x, y
from derivations.theory.sample import centred_sum, mean
from derivations.theory.theorem import Route, theorem, via


def _tilting(fit: Regression) -> list[Relation | Route]:
    z_mean = mean(z, fit.weights)
    dx, dy, dz = x[i] - fit.x_mean, y[i] - fit.y_mean, z[i] - z_mean
    tilted = Plus(dy, -(tilt * dx))
    sxz, szz = centred_sum(x, z, fit.weights), centred_sum(z, z, fit.weights)
    return [
        equal(z_mean, fit.y_mean - tilt * fit.x_mean),
        equal(dz, tilted),
        via(equal(fit.total(dz), 0), fit.total(tilted)),
        via(equal(sxz, fit.sxy - tilt * fit.sxx), fit.total(dx * tilted)),
        via(equal(szz, fit.syy - 2 * tilt * fit.sxy + tilt**2 * fit.sxx), fit.total(tilted**2)),
    ]


def _shifting(fit: Regression) -> list[Relation | Route]:
    """Each deviation from the rough line is a deviation from the mean, plus a constant offset."""
    size, sum_x, sum_y, sum_xx, sum_xy, sum_yy = running_sums(fit).values()
    dx, dy, dz = x[i] - fit.x_mean, y[i] - fit.y_mean, z[i] - mean(z, fit.weights)
    x_offset = fit.x_mean - x_shift
    z_offset = fit.y_mean - y_shift - tilt * x_offset
    u, v = Plus(dx, x_offset), Plus(dz, z_offset)
    v_in_full, words = Plus(Plus(dy, -(tilt * dx)), z_offset), "adding and subtracting the means"
    sxz, szz = centred_sum(x, z, fit.weights), centred_sum(z, z, fit.weights)
    return [
        equal(sum_x, size * x_offset),
        equal(sum_y, size * z_offset),
        via(equal(sum_xx, fit.sxx + size * x_offset**2), (fit.total(u**2), words)),
        via(
            equal(sum_xy, sxz + size * x_offset * z_offset),
            (fit.total(u * v_in_full), words),
            fit.total(u * v),
        ),
        via(
            equal(sum_yy, szz + size * z_offset**2),
            (fit.total(v_in_full**2), words),
            fit.total(v**2),
        ),
    ]


tilted_sums = theorem("Centred sums after a tilt", *_tilting(simple))
running_sums_from_centred = theorem("The running sums from the centred ones", *_shifting(simple))
weighted_tilted_sums = theorem(
    "Weighted sums after a tilt", *_tilting(weighted_fit), fit=weighted_fit
)
weighted_running_sums = theorem(
    "The weighted running sums from the centred ones", *_shifting(weighted_fit), fit=weighted_fit
)

origin = weighted_through_origin
explained = origin.sxy**2 / origin.sxx
weighted_origin_sums = theorem(
    "Weighted sums of squares through the origin",
    equal(origin.ssr, explained),
    equal(origin.sse, origin.syy - explained),
    equal(origin.sst, origin.ssr + origin.sse),
    fit=origin,
)
