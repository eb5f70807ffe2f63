"""The rules of variance and covariance.

We take one fact as given: the expectation is linear, and a constant is its own mean. The variance
is the mean squared deviation from the mean, and the covariance is the mean product of two such
deviations. The rest follows.
"""

from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Law, Model, Relation, Variable, equal
from derivations.terms import Variance as Var
from derivations.theory.theorem import Route, Theorem, theorem, via

X, Y, Z, a, b = map(Variable, "XYZab")
any_law = Model(dependent=(X, Y, Z))
independent = Model(laws=(Law(X), Law(Y)))
dx, dy, dz = X - E(X), Y - E(Y), Z - E(Z)


def _rule(title: str, *claims: Relation | Route, model: Model = any_law) -> Theorem:
    return theorem(title, *claims, fit=None, model=model)


variance_from_moments = _rule("Variance from moments", equal(Var(X), E(X**2) - E(X) ** 2))
covariance_from_moments = _rule("Covariance from moments", equal(Cov(X, Y), E(X * Y) - E(X) * E(Y)))
variance_of_linear_function = _rule(
    "Variance of a linear function",
    via(equal(Var(a * X + b), a**2 * Var(X)), E(a**2 * dx**2), a**2 * E(dx**2)),
)
covariance_bilinear = _rule(
    "Covariance is linear in each argument",
    via(
        equal(Cov(a * X + b * Y, Z), a * Cov(X, Z) + b * Cov(Y, Z)),
        E((a * dx + b * dy) * dz),
        a * E(dx * dz) + b * E(dy * dz),
    ),
)
variance_of_sum = _rule(
    "Variance of a sum",
    via(
        equal(Var(a * X + b * Y), a**2 * Var(X) + b**2 * Var(Y) + 2 * a * b * Cov(X, Y)),
        E((a * dx + b * dy) ** 2),
        a**2 * E(dx**2) + b**2 * E(dy**2) + 2 * a * b * E(dx * dy),
    ),
)
variance_of_independent_sum = _rule(
    "Variances of independent variables add",
    via(equal(Cov(X, Y), 0), E(X * Y) - E(X) * E(Y)),
    equal(Var(X + Y), Var(X) + Var(Y)),
    model=independent,
)
