"""The slope and the intercept.

Textbooks write the estimates in many ways. They are all the same numbers.
"""

from derivations.terms import Times, equal, i, n, total
from derivations.theory.model import simple, x, y
from derivations.theory.sample import correlation, sample_covariance, standard_deviation
from derivations.theory.theorem import theorem, via

slope, intercept = simple.slope, simple.intercept
x_bar, y_bar, sxx = simple.x_mean, simple.y_mean, simple.sxx
s_x, s_y = standard_deviation(x), standard_deviation(y)
sum_x, sum_y, sum_xx, sum_xy = total(x[i]), total(y[i]), total(x[i] ** 2), total(x[i] * y[i])

slope_centred_sums = theorem(
    "The slope from centred sums",
    equal(slope, total((x[i] - x_bar) * (y[i] - y_bar)) / total((x[i] - x_bar) ** 2)),
)
slope_raw_sums = theorem(
    "The slope from raw sums",
    via(
        equal(slope, (n * sum_xy - sum_x * sum_y) / (n * sum_xx - sum_x**2)),
        (sum_xy - n * x_bar * y_bar) / (sum_xx - n * x_bar**2),
        (
            (n * sum_xy - Times(n * x_bar, n * y_bar)) / (n * sum_xx - (n * x_bar) ** 2),
            "multiplying above and below by n",
        ),
    ),
)
slope_linear_in_y = theorem(
    "The slope is linear in the responses", equal(slope, total((x[i] - x_bar) * y[i]) / sxx)
)
slope_from_covariance = theorem(
    "The slope from the sample covariance", equal(slope, sample_covariance(x, y) / s_x**2)
)
slope_from_correlation = theorem(
    "The slope from the correlation", equal(slope, correlation(x, y) * (s_y / s_x))
)
intercept_from_means = theorem(
    "The intercept from the means",
    via(equal(intercept, sum_y / n - slope * (sum_x / n)), y_bar - slope * x_bar),
)
intercept_raw_sums = theorem(
    "The intercept from raw sums",
    via(
        equal(intercept, (sum_y * sum_xx - sum_x * sum_xy) / (n * sum_xx - sum_x**2)),
        sum_y / n - slope * (sum_x / n),
    ),
)
centre_of_gravity = theorem(
    "The line passes through the centre of gravity", equal(simple.prediction(x_bar), y_bar)
)
