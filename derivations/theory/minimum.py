"""The estimates give the least sum of squares.

Zero derivatives do not by themselves make a minimum. Completing the square shows that this is
one, and the only one.
"""

from derivations.terms import ArgMin, Point, equal, i, n
from derivations.theory.model import Regression, alpha, beta, simple, x, y
from derivations.theory.theorem import Route, theorem, via

S, alpha_hat, beta_hat = simple.sum_of_squares, simple.intercept, simple.slope
x_bar, y_bar = simple.x_mean, simple.y_mean


def pythagoras(fit: Regression) -> Route:
    """Any line's sum of squares is the fit's, plus that of the distances between the two lines."""
    e, apart = fit.residuals[i], fit.fitted[i] - fit.line(x[i])
    return via(
        equal(fit.sum_of_squares, fit.sse + fit.total(apart**2)),
        (fit.total((y[i] - fit.fitted[i] + apart) ** 2), "adding and subtracting the fitted value"),
        fit.total((e + apart) ** 2),
        fit.total(e**2) + 2 * fit.total(e * apart) + fit.total(apart**2),
    )


def distance_between_lines(fit: Regression) -> Route:
    """That distance is a shift at the mean of x, and a tilt about it."""
    shift, tilt = fit.y_mean - alpha - beta * fit.x_mean, fit.slope - beta
    squares = fit.total((fit.fitted[i] - fit.line(x[i])) ** 2)
    return via(
        equal(squares, fit.size * shift**2 + tilt**2 * fit.sxx),
        (fit.total((shift + tilt * (x[i] - fit.x_mean)) ** 2), "regrouping"),
    )


sse_at_fit = theorem("SSE is the fitted line's sum of squares", equal(simple.at_fit(S), simple.sse))
excess_sum_of_squares = theorem(
    "What any other line loses",
    pythagoras(simple),
    idea="Add and subtract the fitted value. The cross term vanishes by the normal equations.",
)
excess_as_squares = theorem("The distance between two lines", distance_between_lines(simple))
completed_square = theorem(
    "The sum of squares about its minimum",
    equal(
        S,
        simple.at_fit(S)
        + n * (y_bar - alpha - beta * x_bar) ** 2
        + (beta_hat - beta) ** 2 * simple.sxx,
    ),
)
least_squares_minimum = theorem("No line has a smaller sum of squares", simple.at_fit(S) <= S)
unique_minimum = theorem(
    "The minimum is unique", equal(Point(alpha_hat, beta_hat), ArgMin(S, alpha, beta))
)
