"""Expectations under each kind of model."""

from dataclasses import replace

from derivations.terms import Covariance as Cov
from derivations.terms import (
    Delta,
    Exp,
    Law,
    Model,
    Root,
    Total,
    Variable,
    as_term,
    equal,
    i,
    j,
    n,
    total,
)
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.model import alpha, beta, sigma, w, weighted_fit, x, y
from derivations.theory.sample import standard_deviation
from tests.derivations.kernel.cases import (
    U,
    X,
    Y,
    a,
    b,
    cases,
    e,
    h,
    holds,
    is_proved,
    joint,
    only_under,
    pairs,
    same,
    usual,
    y_bar,
    z,
)

mu = Variable(r"\mu")
normal = usual.with_normal_errors()
iid = Model((Law(y[i], mu, sigma**2, identical=True),), assumptions=(sigma > 0,))
unknown = Model((Law(y[i]), Law(z[i])))
unknown_iid = Model((Law(y[i], identical=True),))
apart = Model((Law(X), Law(Y)))
joint_rows = Model(dependent=(y[i],))
standard = Model((Law(y[i], as_term(0), as_term(1)), Law(z[i], as_term(0), as_term(1))))


@cases(
    same(E(U[i] * U[j]), sigma**2 * Delta(i, j), 0, sigma**2, model=usual),
    same(E(U[1] * U[2]), 0, sigma**2, model=usual),
    same(E(U[1] * U[n]), 0, sigma**2, model=usual),
    same(
        E(U[i] ** 2 * U[j] ** 2),
        sigma**4 + Delta(i, j) * (E(U[i] ** 4) - sigma**4),
        sigma**4,
        model=usual,
    ),
    same(E(y[i] * E(y[i])), (alpha + beta * x[i]) ** 2, E(y[i] ** 2), model=usual),
    same(y[i] * E(y[i]), y[i] * (alpha + beta * x[i]), E(y[i]) ** 2, model=usual),
    same(E(x[i] * a), x[i] * a, 0, model=usual),
    same(E(total(U[i]) ** 3), total(E(U[i] ** 3)), 0, n * E(U[1] ** 3), model=usual),
    same(
        E(total(U[i]) ** 4),
        total(E(U[i] ** 4)) + 3 * n * (n - 1) * sigma**4,
        3 * n**2 * sigma**4,
        model=usual,
    ),
    same(E(total(U[i]) ** 6), 15 * n**3 * sigma**6, 5 * n**3 * sigma**6, model=normal),
    same(E(Total(U[j], j, 1, i) ** 2), i * sigma**2, n * sigma**2, model=usual),
    same(
        Var(total(Total(U[i] * U[j], j, 1, i - 1))),
        n * (n - 1) * sigma**4 / 2,
        n * (n - 1) * sigma**4,
        model=usual,
    ),
    same(Cov(e[i], e[j]), sigma**2 * (Delta(i, j) - h(i, j)), -(sigma**2 * h(i, j)), model=usual),
    same(E(standard_deviation(y) ** 2), sigma**2, sigma**2 + mu**2, model=iid),
    same(Var(y[i]), sigma**2 / w[i], sigma**2, sigma**2 / w[1], model=weighted_fit.model),
    same(E(total(abs(x[i] - x[j]) * U[i] * U[j])), 0, sigma**2, model=usual),
    same(
        E(pairs(Exp(x[i] * x[j]) * U[i] * U[j])),
        sigma**2 * total(Exp(x[i] ** 2)),
        sigma**2 * pairs(Exp(x[i] * x[j])),
        model=usual,
    ),
    same(
        total(Var(total(abs(x[i] - z[j]) * y[i])), j),
        sigma**2 * pairs((x[i] - z[j]) ** 2 / w[i]),
        sigma**2 * pairs((x[i] - z[j]) ** 2 / w[j]),
        model=weighted_fit.model,
    ),
)
def test_independent_errors(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    only_under(equal(E(X * Y), E(X) * E(Y)), apart, joint),
    only_under(equal(E(U[i] ** 3), 0), normal, usual),
    only_under(equal(E(U[i] ** 4), 3 * sigma**4), normal, usual),
    only_under(
        equal(E(y[i] ** 3), E(y[j] ** 3)), iid, usual, replace(iid, laws=(Law(y[i], mu, sigma**2),))
    ),
    only_under(equal(E(y_bar), E(y[n])), unknown_iid, unknown),
)
def test_what_a_model_leaves_open(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(E(total(y[i] * z[i])), total(E(y[i]) * E(z[i])), n * E(y[1]) * E(z[1]), model=unknown),
    same(Var(total(y[i])), total(Var(y[i])), n * Var(y[1]), model=unknown),
    same(E(y[i]) - E(z[i]), E(y[i] - z[i]), 0, model=unknown),
    same(Var(a), b, b**2, 0, model=Model((Law(a, variance=b),))),
    only_under(equal(E((X - E(X)) ** 4), 3 * Var(X) ** 2), apart.with_normal_errors(), apart),
)
def test_unknown_moments(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Var(total(y[i])), pairs(Cov(y[i], y[j])), total(Var(y[i])), model=joint_rows),
    same(
        Var(X - Y), Var(X) + Var(Y) - 2 * Cov(X, Y), Var(X) + Var(Y), Var(X) - Var(Y), model=joint
    ),
    same(
        E(X * Y * a * b),
        E(X * Y) * E(a) * E(b),
        E(X * Y),
        E(a) * E(b),
        E(a) * E(b) / E(X * Y),
        model=Model((Law(a), Law(b)), (X, Y)),
    ),
    same(
        E((a - E(a)) ** 2 * (b - E(b)) ** 2 * X),
        Var(a) * Var(b) * E(X),
        Var(a) * E(X),
        Var(b) * E(X),
        E(X),
        model=Model((Law(a), Law(b)), (X,)),
    ),
    same(
        E(total(z[i] * y[i]) ** 2),
        pairs(E(z[i] * z[j]) * E(y[i] * y[j])),
        total(E(z[i] ** 2) * E(y[i] ** 2)),
        model=Model((Law(y[i]),), (z[i],)),
    ),
    same(
        Cov(X + 1, Y + 1),
        E(X * Y) - E(X) * E(Y),
        E((X + 1) * (Y + 1)),
        E(X * Y) + E(X) * E(Y),
        model=joint,
    ),
    same(E(y[1] - y[2]), E(y[1]) - E(y[2]), 0, model=joint_rows),
    same(E(y_bar), total(E(y[i])) / n, E(y[1]), model=joint_rows),
    same(Root(Var(X + Y) ** 2), Var(X + Y), Cov(X, Y), model=joint),
    holds(
        E((X + 2 * Y - 1) ** 4) >= 0, E((X + 2 * Y - 1) ** 3) >= 0, Cov(X + Y, Y) >= 0, model=joint
    ),
)
def test_dependent_quantities(claim, model, true):
    assert is_proved(claim, model) == true


@cases(
    same(Var(total(Total(y[i] * z[j], j, 1, i - 1))), n * (n - 1) / 2, n, model=standard),
    same(
        Var(total(Total(x[i] * y[i] * z[j], j, 1, i - 1))),
        total((i - 1) * x[i] ** 2),
        total(x[i] ** 2),
        model=standard,
    ),
    same(
        Var(total(Total(x[i] * y[i] * w[j] * z[j], j, 1, i - 1))),
        total(Total(x[i] ** 2 * w[j] ** 2, j, 1, i - 1)),
        total(x[i] ** 2 * w[i] ** 2),
        model=standard,
    ),
    same(
        Var(pairs(abs(x[i] - w[j]) * y[i])),
        total(total(abs(x[i] - w[j]), j) ** 2),
        pairs((x[i] - w[j]) ** 2),
        model=standard,
    ),
    same(
        Var(pairs(y[j] * abs(x[i] - w[j]))),
        total(total(abs(x[i] - w[j])) ** 2, j),
        pairs((x[i] - w[j]) ** 2),
        model=standard,
    ),
)
def test_sums_over_pairs_of_rows(claim, model, true):
    assert is_proved(claim, model) == true
