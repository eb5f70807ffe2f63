"""The rules of expectation, variance and covariance."""

from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Law, Model, Relation, Variable, equal
from derivations.terms import Variance as Var
from derivations.theory.theorem import Theorem, theorem

X, Y, a, b = map(Variable, "XYab")
any_law = Model(dependent=(X, Y))
independent = Model(laws=(Law(X), Law(Y)))


def _rule(title: str, *claims: Relation, model: Model = any_law) -> Theorem:
    return theorem(title, *claims, fit=None, model=model)


linearity_of_expectation = _rule(
    "Expectation is linear", equal(E(a * X + b * Y), a * E(X) + b * E(Y))
)
variance_from_moments = _rule("Variance from moments", equal(Var(X), E(X**2) - E(X) ** 2))
covariance_from_moments = _rule("Covariance from moments", equal(Cov(X, Y), E(X * Y) - E(X) * E(Y)))
variance_of_linear_function = _rule(
    "Variance under a change of scale and origin", equal(Var(a * X + b), a**2 * Var(X))
)
variance_of_sum = _rule("Variance of a sum", equal(Var(X + Y), Var(X) + Var(Y) + 2 * Cov(X, Y)))
variance_of_independent_sum = _rule(
    "Variances of independent variables add",
    equal(Cov(X, Y), 0),
    equal(Var(X + Y), Var(X) + Var(Y)),
    model=independent,
)
