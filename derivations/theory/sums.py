"""Means and centred sums."""

from derivations.terms import equal, i, j, n, total
from derivations.theory.model import simple, x, y
from derivations.theory.sample import correlation
from derivations.theory.theorem import theorem

x_bar, y_bar = simple.x_mean, simple.y_mean
sxx, sxy, syy = simple.sxx, simple.sxy, simple.syy

deviations_sum_to_zero = theorem(
    "Deviations from the mean add up to zero",
    equal(total(x[i] - x_bar), 0),
    equal(total(y[i] - y_bar), 0),
)
sxx_one_sided = theorem(
    "Centring one factor of SXX is enough", equal(sxx, total((x[i] - x_bar) * x[i]))
)
sxy_one_sided = theorem(
    "Centring one factor of SXY is enough", equal(sxy, total((x[i] - x_bar) * y[i]))
)
sxx_raw_sums = theorem("SXX from raw sums", equal(sxx, total(x[i] ** 2) - n * x_bar**2))
sxy_raw_sums = theorem("SXY from raw sums", equal(sxy, total(x[i] * y[i]) - n * x_bar * y_bar))
sxx_pairwise = theorem(
    "SXX from the distances between points",
    equal(total(total((x[i] - x[j]) ** 2, j)), 2 * n * sxx),
)
cauchy_schwarz = theorem("The Cauchy-Schwarz inequality", sxy**2 <= sxx * syy)
correlation_range = theorem("A correlation lies between -1 and 1", abs(correlation(x, y)) <= 1)
