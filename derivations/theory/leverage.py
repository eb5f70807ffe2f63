"""Leverage and prediction.

Each fitted value is a weighted sum of the responses. The weights form the hat matrix, and its
diagonal holds the leverages.
"""

from derivations.terms import Covariance as Cov
from derivations.terms import Delta, Derivative, equal, i, j, k, n, total
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.model import alpha, beta, sigma, simple, x, x0, y, y0
from derivations.theory.theorem import theorem, via

h, leverage = simple.hat(i, j), simple.hat(i, i)
y_hat, prediction = simple.fitted, simple.prediction(x0)
e, U, residual_weight = simple.residuals, simple.errors, Delta(i, j) - h
distance = (x0 - simple.x_mean) ** 2 / simple.sxx

hat_matrix = theorem("The hat matrix gives the fitted values", equal(total(h * y[j], j), y_hat[i]))
fitted_sensitivity = theorem(
    "How one response moves a fitted value", equal(Derivative(y_hat[i], y[j]), h)
)
hat_keeps_lines = theorem(
    "The hat matrix leaves a line unchanged", equal(total(h, j), 1), equal(total(h * x[j], j), x[i])
)
leverage_sum = theorem("The leverages add up to 2", equal(total(leverage), 2))
hat_idempotent = theorem(
    "The hat matrix is its own square", equal(total(simple.hat(i, k) * simple.hat(j, k), k), h)
)
residual_weights = theorem(
    "The squared weights of a residual", equal(total(residual_weight**2, j), 1 - leverage)
)
hat_removes_residuals = theorem(
    "The hat matrix sends the residuals to zero",
    equal(total(h * e[j], j), 0),
    equal(total(residual_weight * e[j], j), e[i]),
)
residual_bound = theorem(
    "How large one residual can be",
    via(
        e[i] ** 2 <= (1 - leverage) * simple.sse,
        total(residual_weight**2, j) * total(e[j] ** 2, j) - total(residual_weight * e[j], j) ** 2,
    ),
)
leverage_range = theorem(
    "A leverage lies between 1/n and 1",
    leverage >= 1 / n,
    via(leverage <= 1, total(residual_weight**2, j)),
)
fitted_unbiased = theorem(
    "Means of a fitted value and a residual",
    equal(E(y_hat[i]), simple.line(x[i])),
    equal(E(e[i]), 0),
)
fitted_covariance = theorem(
    "Covariances of the fitted values",
    equal(Cov(y_hat[i], y[j]), sigma**2 * h),
    equal(Cov(y_hat[i], y_hat[j]), sigma**2 * h),
)
fitted_variance = theorem("Variance of a fitted value", equal(Var(y_hat[i]), sigma**2 * leverage))
residual_variance = theorem("Variance of a residual", equal(Var(e[i]), sigma**2 * (1 - leverage)))
residual_covariance = theorem(
    "Covariance of two residuals",
    via(
        equal(Cov(e[i], e[j]), sigma**2 * residual_weight),
        Cov(y[i] - y_hat[i], y[j] - y_hat[j]),
    ),
)
residuals_uncorrelated_with_fit = theorem(
    "The residuals are uncorrelated with the estimates",
    equal(Cov(e[i], simple.y_mean), 0),
    equal(Cov(e[i], simple.slope), 0),
    equal(Cov(e[i], simple.intercept), 0),
)
residuals_from_errors = theorem(
    "The residuals in terms of the errors",
    via(
        equal(total(residual_weight * U[j], j), e[i]),
        U[i] - total(h * U[j], j),
        U[i] - total(h * U[j].definition, j),
        U[i] - (total(h * y[j], j) - alpha * total(h, j) - beta * total(h * x[j], j)),
        y[i] - y_hat[i],
    ),
)
sse_from_errors = theorem(
    "SSE in terms of the errors",
    via(
        equal(total(total(residual_weight * U[i] * U[j], j)), simple.sse),
        total(U[i] * e[i]),
        total((y[i] - alpha - beta * x[i]) * e[i]),
        total((e[i] + y_hat[i] - alpha - beta * x[i]) * e[i]),
    ),
)
prediction_unbiased = theorem("A prediction is unbiased", equal(E(prediction), simple.line(x0)))
prediction_variance = theorem(
    "Variance of a prediction", equal(Var(prediction), sigma**2 * (1 / n + distance))
)
prediction_error_variance = theorem(
    "Variance of the error in predicting a new response",
    equal(Var(y0 - prediction), sigma**2 * (1 + 1 / n + distance)),
)
