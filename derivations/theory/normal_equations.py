"""The normal equations.

A line is judged by the sum of its squared vertical distances from the points. Setting the two
derivatives of that sum to zero gives the normal equations, whose solution is the estimates.
"""

from derivations.terms import Derivative, equal, i, n, total
from derivations.theory.model import alpha, beta, simple, x, y
from derivations.theory.theorem import theorem, via

S, alpha_hat, beta_hat = simple.sum_of_squares, simple.intercept, simple.slope
x_bar, y_bar = simple.x_mean, simple.y_mean
gap = y[i] - alpha - beta * x[i]
by_alpha, by_beta = Derivative(S, alpha), Derivative(S, beta)

gradient = theorem(
    "The gradient of the sum of squares",
    equal(by_alpha, -(2 * total(gap))),
    equal(by_beta, -(2 * total(gap * x[i]))),
)
solving_normal_equations = theorem(
    "Solving the normal equations",
    equal(by_alpha, -(2 * n * (y_bar - alpha - beta * x_bar))),
    via(
        equal(by_beta - x_bar * by_alpha, -(2 * (simple.sxy - beta * simple.sxx))),
        -(2 * (total(gap * x[i]) - x_bar * total(gap))),
        -(2 * total((x[i] - x_bar) * gap)),
    ),
    idea="Where both derivatives are zero, so are these two expressions. The second then gives "
    "the slope, and the first the intercept. That is where the estimates come from.",
)
normal_equations = theorem(
    "The normal equations",
    equal(n * alpha_hat + beta_hat * total(x[i]), total(y[i])),
    equal(alpha_hat * total(x[i]) + beta_hat * total(x[i] ** 2), total(x[i] * y[i])),
    idea="These say that both derivatives are zero at the estimates.",
)
