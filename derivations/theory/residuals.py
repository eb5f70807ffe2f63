"""Fitted values and residuals.

Written in the residuals, the normal equations say that two sums are zero. Most of what follows
rests on those two facts.
"""

from derivations.terms import equal, i, n, total
from derivations.theory.model import simple, x, y
from derivations.theory.sample import mean
from derivations.theory.theorem import theorem, via

e, y_hat = simple.residuals, simple.fitted
alpha_hat, beta_hat = simple.intercept, simple.slope
line = simple.prediction(x[i])

fitted_centred = theorem(
    "The fitted values about the mean",
    equal(y_hat[i] - simple.y_mean, beta_hat * (x[i] - simple.x_mean)),
)
residuals_centred = theorem(
    "The residuals from the deviations",
    equal(e[i], y[i] - simple.y_mean - beta_hat * (x[i] - simple.x_mean)),
)
residuals_sum_to_zero = theorem(
    "The residuals add up to zero",
    via(
        equal(total(e[i]), 0),
        total(y[i] - line),
        total(y[i]) - n * alpha_hat - beta_hat * total(x[i]),
    ),
)
mean_of_residuals = theorem("The residuals have mean zero", equal(mean(e), 0))
residuals_orthogonal_to_x = theorem(
    "The residuals are orthogonal to x",
    via(
        equal(total(x[i] * e[i]), 0),
        total(x[i] * (y[i] - line)),
        total(x[i] * y[i]) - alpha_hat * total(x[i]) - beta_hat * total(x[i] ** 2),
    ),
)
residuals_orthogonal_to_fitted = theorem(
    "The residuals are orthogonal to the fitted values",
    via(equal(total(y_hat[i] * e[i]), 0), total(line * e[i])),
)
mean_of_fitted = theorem("The fitted values have the mean of y", equal(mean(y_hat), simple.y_mean))
