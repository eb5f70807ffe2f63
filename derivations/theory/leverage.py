"""Leverage and prediction."""

from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.terms import equal, i, j, n, total
from derivations.theory.model import sigma, simple, x0, y, y0
from derivations.theory.theorem import theorem

h, leverage = simple.hat(i, j), simple.hat(i, i)
y_hat, prediction = simple.fitted, simple.prediction(x0)
distance = (x0 - simple.x_mean) ** 2 / simple.sxx

hat_matrix = theorem("The hat matrix gives the fitted values", equal(y_hat[i], total(h * y[j], j)))
leverage_sum = theorem("The leverages add up to 2", equal(total(leverage), 2))
leverage_sum_of_squares = theorem(
    "A leverage is the sum of its row's squares", equal(total(h**2, j), leverage)
)
leverage_range = theorem("A leverage lies between 1/n and 1", leverage >= 1 / n, leverage <= 1)
fitted_variance = theorem("Variance of a fitted value", equal(Var(y_hat[i]), sigma**2 * leverage))
residual_variance = theorem(
    "Variance of a residual", equal(Var(simple.residuals[i]), sigma**2 * (1 - leverage))
)
prediction_unbiased = theorem("A prediction is unbiased", equal(E(prediction), simple.line(x0)))
prediction_variance = theorem(
    "Variance of a prediction", equal(Var(prediction), sigma**2 * (1 / n + distance))
)
prediction_error_variance = theorem(
    "Variance of the error in predicting a new response",
    equal(Var(y0 - prediction), sigma**2 * (1 + 1 / n + distance)),
)
