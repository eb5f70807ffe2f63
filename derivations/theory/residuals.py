"""Fitted values and residuals."""

from derivations.terms import equal, i, total
from derivations.theory.model import simple, x
from derivations.theory.sample import mean
from derivations.theory.theorem import theorem

e, y_hat = simple.residuals, simple.fitted

fitted_centred = theorem(
    "The fitted values about the mean",
    equal(y_hat[i] - simple.y_mean, simple.slope * (x[i] - simple.x_mean)),
)
residuals_sum_to_zero = theorem("The residuals add up to zero", equal(total(e[i]), 0))
residuals_orthogonal_to_x = theorem(
    "The residuals are orthogonal to x", equal(total(x[i] * e[i]), 0)
)
residuals_orthogonal_to_fitted = theorem(
    "The residuals are orthogonal to the fitted values", equal(total(y_hat[i] * e[i]), 0)
)
mean_of_fitted = theorem("The fitted values have the mean of y", equal(mean(y_hat), simple.y_mean))
