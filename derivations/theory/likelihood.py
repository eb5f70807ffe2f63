"""Normal errors and maximum likelihood.

If the errors are normal, the likelihood depends on the line only through its sum of squares.
"""

from sympy import pi

from derivations.terms import ArgMax, Derivative, Log, Point, Root, Times, equal, n
from derivations.terms import Variance as Var
from derivations.theory.minimum import distance_between_lines
from derivations.theory.model import alpha, beta, sigma, simple
from derivations.theory.theorem import theorem, via

normal = simple.model.with_normal_errors()
ell, S = simple.log_likelihood, simple.sum_of_squares
squares = distance_between_lines(simple).claim.right

log_likelihood = theorem(
    "The log-likelihood",
    equal(ell, -(n * Log(sigma * Root(Times(2, pi)))) - S / (2 * sigma**2)),
    model=normal,
)
maximum_likelihood = theorem(
    "Maximum likelihood is least squares",
    via(
        equal(ArgMax(ell, alpha, beta), Point(simple.intercept, simple.slope)),
        (S - simple.at_fit(S)) / (2 * sigma**2),
        squares / (2 * sigma**2),
    ),
    model=normal,
)
sigma_score = theorem(
    "The likelihood's slope in sigma",
    equal(Derivative(ell, sigma), (S - n * sigma**2) / sigma**3),
    model=normal,
)
sse_variance = theorem(
    "Variance of SSE under normal errors",
    equal(Var(simple.sse), 2 * (n - 2) * sigma**4),
    model=normal,
)
