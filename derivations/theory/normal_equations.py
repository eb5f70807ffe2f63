"""The normal equations."""

from derivations.terms import ArgMin, Derivative, Point, equal, i, n, total
from derivations.theory.model import alpha, beta, simple, x, y
from derivations.theory.theorem import theorem

S, alpha_hat, beta_hat = simple.sum_of_squares, simple.intercept, simple.slope
gap = y[i] - alpha - beta * x[i]

gradient = theorem(
    "The gradient of the sum of squares",
    equal(Derivative(S, alpha), -(2 * total(gap))),
    equal(Derivative(S, beta), -(2 * total(gap * x[i]))),
)
normal_equations = theorem(
    "The estimates solve the normal equations",
    equal(n * alpha_hat + beta_hat * total(x[i]), total(y[i])),
    equal(alpha_hat * total(x[i]) + beta_hat * total(x[i] ** 2), total(x[i] * y[i])),
)
excess_sum_of_squares = theorem(
    "What any other line loses",
    equal(
        S,
        simple.at_fit(S)
        + n * (simple.y_mean - alpha - beta * simple.x_mean) ** 2
        + (beta - beta_hat) ** 2 * simple.sxx,
    ),
)
least_squares_minimum = theorem("No line has a smaller sum of squares", simple.at_fit(S) <= S)
unique_minimum = theorem(
    "The minimum is unique", equal(Point(alpha_hat, beta_hat), ArgMin(S, alpha, beta))
)
