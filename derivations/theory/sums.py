"""Means and centred sums.

The data are pairs of numbers. Everything in this chapter is algebra, and holds for any data.
"""

from derivations.terms import Delta, equal, i, j, n, total
from derivations.theory.model import simple, x, y
from derivations.theory.sample import correlation
from derivations.theory.theorem import theorem, via

x_bar, y_bar = simple.x_mean, simple.y_mean
sxx, sxy, syy = simple.sxx, simple.sxy, simple.syy
dx, dy = x[i] - x_bar, y[i] - y_bar
sum_xx, sum_xy, sum_yy = total(x[i] ** 2), total(x[i] * y[i]), total(y[i] ** 2)
centring = Delta(i, j) - 1 / n
cross_terms = total(total((x[i] * y[j] - x[j] * y[i]) ** 2, j)) / 2

deviations_sum_to_zero = theorem(
    "Deviations add up to zero", equal(total(dx), 0), equal(total(dy), 0)
)
sxx_one_sided = theorem(
    "SXX with one factor centred",
    via(
        equal(sxx, total(dx * x[i])),
        total(dx**2),
        (total(dx * x[i] - x_bar * dx), "multiplying out one factor"),
    ),
    idea="Multiply out one of the two brackets. The mean then meets a sum that is zero.",
)
sxy_one_sided = theorem(
    "SXY with one factor centred", equal(sxy, total(dx * y[i])), equal(sxy, total(x[i] * dy))
)
sxx_raw_sums = theorem("SXX from raw sums", equal(sxx, sum_xx - n * x_bar**2))
sxy_raw_sums = theorem("SXY from raw sums", equal(sxy, sum_xy - n * x_bar * y_bar))
syy_raw_sums = theorem("SYY from raw sums", equal(syy, sum_yy - n * y_bar**2))
sxx_pairwise = theorem(
    "SXX from the distances between points",
    equal(total(total((x[i] - x[j]) ** 2, j)), 2 * n * sxx),
    idea="Do the inner sum first, with the outer index held fixed.",
)
lagrange_identity = theorem("Lagrange's identity", equal(cross_terms, sum_xx * sum_yy - sum_xy**2))
cauchy_schwarz = theorem(
    "The Cauchy-Schwarz inequality",
    via(sum_xy**2 <= sum_xx * sum_yy, cross_terms),
    idea="Nothing is assumed of the two columns, so any other two may take their places.",
)
centred_cauchy_schwarz = theorem(
    "Cauchy-Schwarz for centred sums",
    sxy**2 <= sxx * syy,
    idea="Apply the inequality to the deviations from the means.",
)
centring_weights = theorem(
    "One deviation as a weighted sum of them all",
    equal(total(centring * (x[j] - x_bar), j), dx),
    equal(total(centring**2, j), (n - 1) / n),
    idea="Kronecker's delta is 1 where its two indices agree, and 0 elsewhere.",
)
samuelson = theorem(
    "Samuelson's inequality",
    via(
        dx**2 <= (n - 1) / n * sxx,
        total(centring**2, j) * total((x[j] - x_bar) ** 2, j)
        - total(centring * (x[j] - x_bar), j) ** 2,
    ),
)
correlation_range = theorem("A correlation lies between -1 and 1", abs(correlation(x, y)) <= 1)
