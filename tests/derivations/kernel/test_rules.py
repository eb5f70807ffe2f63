"""Each rule of the kernel proves a true claim, and none of that claim's false neighbours."""

from dataclasses import replace
from fractions import Fraction
from traceback import extract_stack

import pytest
from sympy import pi

from derivations import kernel
from derivations.counterexamples import probe
from derivations.terms import (
    ArgMax,
    ArgMin,
    Delta,
    Derivative,
    Exp,
    Law,
    Log,
    Model,
    Named,
    Negative,
    Point,
    Power,
    Product,
    Relation,
    Root,
    Times,
    Total,
    Variable,
    as_term,
    at,
    data,
    equal,
    i,
    j,
    k,
    n,
    total,
    unequal,
)
from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from derivations.theory.model import alpha, beta, sigma, simple, w, weighted_fit, x, y
from derivations.theory.sample import correlation, standard_deviation

a, b, c, mu, X, Y = map(Variable, ["a", "b", "c", r"\mu", "X", "Y"])
z, U, e, h = data("z"), simple.errors, simple.residuals, simple.hat
x_bar, y_bar, sxx, sxy, syy = simple.x_mean, simple.y_mean, simple.sxx, simple.sxy, simple.syy
slope, intercept, sse, S = simple.slope, simple.intercept, simple.sse, simple.sum_of_squares
ell, half = simple.log_likelihood, as_term(Fraction(1, 2))

plain, usual, normal = Model(), simple.model, simple.model.with_normal_errors()
iid = Model((Law(y[i], mu, sigma**2, identical=True),), assumptions=(sigma > 0,))
unknown = Model((Law(y[i]), Law(z[i])))
unknown_iid = Model((Law(y[i], identical=True),))
joint, apart, joint_rows = (
    Model(dependent=(X, Y)),
    Model((Law(X), Law(Y))),
    Model(dependent=(y[i],)),
)
positive = Model(assumptions=(w[i] > 0, a > 0, b > 0))
TRUE, FALSE = [], []


def case(claim, model):
    """Named after the line of this file that states it."""
    line = next(frame.lineno for frame in extract_stack(limit=4)[::-1] if frame.name == "<module>")
    return pytest.param(claim, model, id=f"line{line}.{len(FALSE)}")


def same(left, right, *wrong, model=plain):
    """left = right, and left is none of the wrong values."""
    holds(equal(left, right), *(equal(left, other) for other in wrong), model=model)


def holds(claim, *wrong, model=plain):
    TRUE.append(case(claim, model))
    for other in wrong:
        FALSE.append(case(other, model))


def only_under(claim, model, *weaker):
    TRUE.append(case(claim, model))
    for other in weaker:
        FALSE.append(case(claim, other))


def pairs(body):
    return total(total(body, j))


# Sums.
same(total(a), n * a, a, (n - 1) * a)
same(total(x[i] - x_bar), 0, x_bar, 1)
same(total((x[i] - x_bar) ** 2), sxx, 0, total(x[i] ** 2))
same(total(x[i] * total(x[i])), total(x[i]) ** 2, total(x[i] ** 2), n * total(x[i] ** 2))
same(total(x[j]), n * x[j], total(x[i]), x[j])
same(pairs(x[i] * y[j]), n**2 * x_bar * y_bar, total(x[i] * y[i]), n * x_bar * y_bar)
same(total(Delta(i, j) * x[i]), x[j], total(x[i]), x[1])
same(Delta(i, j) * x[i], Delta(j, i) * x[j], 0, x[j], Delta(i, j) * x[k])
same(Delta(i, j) ** 2, Delta(i, j), 0, 1)
same(Delta(1, n), 0, 1)
same(Delta(3, n) * x[3], Delta(3, n) * x[n], 0, x[n])
same(Delta(1, 2), 0, 1)
same(total(i), n * (n + 1) / 2, n * (n - 1) / 2, n * i)
same(total(i**3), (n * (n + 1) / 2) ** 2, (n * (n - 1) / 2) ** 2)
same(total(Delta(i, n) * i), n, 1)
same(total(Delta(i, 2) * i), 2, n)
same(Total(x[i], i, 2, n), n * x_bar - x[1], n * x_bar, n * x_bar - x[2])
same(
    Total(x[i], i, 3, n), n * x_bar - x[1] - x[2], n * x_bar - x[2], n * x_bar - x[1] - x[2] - x[3]
)
same(Total(x[i], i, 1, n - 1), n * x_bar - x[n], n * x_bar, (n - 1) * x_bar)
same(Total(x[i], i, 1, 3), x[1] + x[2] + x[3], x[1] + x[2], n * x_bar)
same(Total(x[i], i, 3, 2), 0, x[2] + x[3], -x[2])
same(Total(1, i, 0, n), n + 1, n)
same(Total(i, i, 0, n - 1), n * (n - 1) / 2, n * (n + 1) / 2)
same(Total(i, i, 1, n + 1), (n + 1) * (n + 2) / 2, n * (n + 1) / 2)
same(Total(x[i + 1], i, 0, n - 1), n * x_bar, n * x_bar - x[1], n * x_bar - x[n])
same(Total(x[i] - x[i - 1], i, 2, n), x[n] - x[1], 0, x[1] - x[n], x[n] - x[2])
same(
    Total(i * x[i + 1], i, 1, n - 1), total((i - 1) * x[i]), total(i * x[i]), total((i + 1) * x[i])
)
same(Total(1, j, 1, i), i, i - 1, n)
same(Total(1, j, i + 1, n), n - i, n - i + 1, i)
same(Total(x[j], j, 1, i) + Total(x[j], j, i, n), n * x_bar + x[i], n * x_bar)
same(Total(x[k], k, i, j) * Delta(i, j), x[i] * Delta(i, j), 0)
same(total(Total((x[i] - x[j]) ** 2, j, 1, i - 1)), n * sxx, 2 * n * sxx, sxx)
same(
    total(Total(x[i] * y[j], j, 1, i)),
    total(Total(x[i] * y[j], i, j, n), j),
    total(Total(x[j] * y[i], j, 1, i)),
    pairs(x[i] * y[j]) / 2,
)
same(
    2 * total(Total(x[i] * x[j], j, i + 1, n)),
    total(x[i]) ** 2 - total(x[i] ** 2),
    total(x[i]) ** 2,
)
same(
    total(Total(abs(x[i] - x[j]), j, 1, i)) * 2, pairs(abs(x[j] - x[i])), 0, pairs(abs(x[i] + x[j]))
)
same(pairs(abs(x[i] - y[j])), pairs(abs(y[i] - x[j])), pairs(abs(x[i] - y[i])))
same(pairs((x[i] - x[j]) * abs(x[i] - x[j])), 0, pairs((x[i] - x[j]) ** 2))
same(total((y[i] - a * x[i]) / x[i]), total(y[i] / x[i]) - n * a, y_bar / x_bar - n * a)
same(total(1 / x[i]) * a, total(a / x[j], j), a / total(x[i]), a * n / x_bar)
same(total(x[i] / (x[i] + a)), total(x[j] / (a + x[j]), j), total(x[i] / (x[i] + b)), n)
same(Product(a, i, 1, n), a**n, a, a * n, model=positive)
same(Product(x[i], i, 1, 2), x[1] * x[2], x[1] + x[2])
same(Product(x[i], i, 2, 1), 1, 0)
same(Log(Product(w[i], i, 1, n)), total(Log(w[i])), Log(total(w[i])), model=positive)
same(Product(Exp(x[i]), i, 1, n), Exp(n * x_bar), Exp(x_bar), total(Exp(x[i])))

same(
    total(Total(x[i] * y[j] * a, j, 1, i)) + total(Total(a * x[i] * y[j], j, i + 1, n)),
    a * n**2 * x_bar * y_bar,
    a * n * x_bar * y_bar,
    x_bar * y_bar,
)
same(
    total(Total(x[j], j, 1, i) ** 2),
    total(Total(x[j], j, 1, i) * Total(x[k], k, 1, i)),
    total(Total(x[j], j, 1, i)),
    total(Total(x[j] ** 2, j, 1, i)),
)
same(
    total(Total(x[j], j, 1, i) * Total(y[j], j, 1, i)),
    total(Total(y[j], j, 1, i) * Total(x[k], k, 1, i)),
    total(Total(x[j] * y[j], j, 1, i)),
)
same(
    total(Total(x[i], j, 1, i) * Total(1, k, i, n)),
    total(x[i] * i * (n - i + 1)),
    total(x[i] * i * (n - i)),
)
same(total(x[i] - y[i]), n * (x_bar - y_bar), 0)
same(Total(x[i], i, 1, 12), Total(x[j], j, 1, 11) + x[12], Total(x[j], j, 1, 11))
same(
    Total(x[i], i, j, 2),
    Delta(j, 1) * (x[1] + x[2]) + Delta(j, 2) * x[2],
    Delta(j, 1) * x[1],
    x[1] + x[2],
)
same(total(total(x[i] * x[j]) * x[j], j), n * x_bar * total(x[i] ** 2), total(x[i]) ** 3)
same(total(Total(x[i], i, 1, i)), total((n + 1 - j) * x[j], j), total(i * x[i]), n**2 * x_bar)

# Roots, logarithms and powers.
same(1 / (10**24 * a**2 - 1), 1 / ((10**12 * a - 1) * (10**12 * a + 1)), 1 / (10**12 * a - 1))
same(Root(a**2), abs(a), a, -a)
same(Root(a**4), a**2, abs(a), -(a**2))
same(Root(a**6), abs(a) ** 3, a**3)
same(Root(Times(8, a**2)), 2 * Root(2) * abs(a), 2 * Root(2) * a, 4 * abs(a), Root(2) * abs(a))
same(Root(a**2 / 2), abs(a) / Root(2), abs(a) / 2, abs(a) * Root(2))
same(Root(a * b), Root(a) * Root(b), Root(a) + Root(b), a * b)
same(Root(a * b) ** 2, a * b, abs(a) * b)
same(Root(-a) * Root(-b), Root(a * b), -Root(a * b))
same(Root(a**2 * b) ** 2, a**2 * b, a**2)
same(Root(1 / a**2), 1 / abs(a), 1 / a, abs(a))
same(1 / Root(a), Root(a) / a, Root(a), 1 / a)
same(1 / (1 + Root(a)) * (1 - a), 1 - Root(a), 1 + Root(a))
same(Root(Root(a**4)), abs(a), a)
same(abs(-2 * a * b), 2 * abs(a) * abs(b), -2 * abs(a * b), 2 * a * b)
same(abs(a - b), abs(b - a), a - b, abs(a) - abs(b))
same(abs(-sxx), sxx, -sxx)
same(abs(1 - n), n - 1, 1 - n)
same(abs(a / b), abs(a) / abs(b), abs(a) / b)
same(total(abs(x[i]) ** 2), total(x[i] ** 2), total(abs(x[i])) ** 2)
same(correlation(y, simple.fitted), abs(correlation(x, y)), correlation(x, y), simple.r_squared)
same(Log(a**2), 2 * Log(abs(a)), Log(abs(a)), Log(abs(a)) ** 2)
same(
    Log(12 * a / b),
    2 * Log(2) + Log(3) + Log(a) - Log(b),
    Log(6) + Log(a) - Log(b),
    Log(12) + Log(a) + Log(b),
    model=positive,
)
same(Log(Root(a)), Log(a) / 2, Log(a), Root(Log(a) ** 2))
same(Log(Exp(a)), a, abs(a))
same(Exp(a) * Exp(b), Exp(a + b), Exp(a * b), Exp(a) + Exp(b))
same(Exp(a) / Exp(b), Exp(a - b), Exp(a + b))
same(Root(Exp(a)), Exp(a / 2), Exp(a))
same(Exp(3 * Log(a) / 2), a * Root(a), a, a**3)
same(Exp(-Log(a)), 1 / a, -a, a)
same(Exp(Log(a**2) / 2), abs(a), a)
same(a ** (n - 1) * a, a**n, a ** (n + 1))
same(Power(a, -half), 1 / Root(a), Root(a))
same(Power(a, Fraction(1, 3)) ** 3, a, a**3)
same(Power(0, 0), 1, 0)
same(Power(a, Negative(2)), 1 / a**2, a**2)

same(Root(36 * a / 25), 6 * Root(a) / 5, Root(a), 6 * Root(a), 4 * Root(a) / 5)
same(Root(Times(81, a**2)), 9 * abs(a), 6 * abs(a))
same(Root(1 / (a * b)) ** 2, 1 / (a * b), 1 / a, 1 / b, a * b)
same(
    Root(c / (a * b)) * abs(a * b),
    Root(a * b * c),
    Root(c),
    Root(a * c),
    Root(b * c),
    model=plain.assuming(unequal(c, 0)),
)
same(Exp(2 * Log(a) + 3 * Log(b)), a**2 * b**3, a**2, b**3)
same(Exp(Log(a) / b) * Exp(Log(a)), a * Exp(Log(a) / b), a**2, a)
same(total(Delta(i, j) * Root(x[i] * x[j])), abs(x[j]), x[j])
same(total(Delta(i, j) * Log(x[i] + x[j])), Log(2) + Log(x[j]), Log(x[j]), Log(2))
same(total(Delta(i, j) * Exp(x[i] - x[j])), 1, 0, n)

# Derivatives.
same(Derivative(Power(2 * a, b), a), b * Power(2 * a, b) / a, b * Power(2 * a, b) / (2 * a))
same(Derivative(Power(a, 3 * b), b), 3 * Log(a) * Power(a, 3 * b), Log(a) * Power(a, 3 * b))
same(Derivative(x[i] * y[i] + x[j], y[i]), x[i], x[i] + y[i], x[i] + 1)
same(Derivative(total(y[i] * x[j]), y[i]), x[j], x[i])
same(Derivative(U[i] ** 2, Named("b", beta)), -(2 * x[i] * U[i]), 0)
same(Derivative(a**3 * b, a), 3 * a**2 * b, a**2 * b, a**3)
same(Derivative(a**0 + Power(a, -1), a), -(1 / a**2), 1 / a**2)
same(Derivative(b / a - a, a), -(b / a**2) - 1, b / a**2 - 1, -(b / a**2) + 1)
same(Derivative(Root(a), a), 1 / (2 * Root(a)), 1 / Root(a))
same(Derivative(abs(2 * a), a), 2 * a / abs(a), 2, a / abs(a))
same(Derivative(Log(3 * a), a), 1 / a, 1 / (3 * a), 3 / a)
same(Derivative(Exp(a**2), a), 2 * a * Exp(a**2), Exp(a**2))
same(Derivative(a**a, a), a**a * (Log(a) + 1), a**a, a**a * Log(a))
same(Derivative(Derivative(S, alpha), beta), 2 * n * x_bar, 0, 2 * n)
same(Derivative(sigma**4, sigma**2), 2 * sigma**2, 4 * sigma**3, model=usual)
same(Derivative(simple.fitted[i], y[j]), h(i, j), h(i, i), 0)
same(Derivative(total(y[i] ** 2), y[i]), 2 * y[i], 2 * n * y_bar)
same(
    Derivative(Product(Exp(a * x[i]), i, 1, n), a),
    n * x_bar * Exp(n * a * x_bar),
    Exp(n * a * x_bar),
)
same(simple.at_fit(Derivative(S, beta)), 0, Derivative(S, beta))
same(at(sigma**2 + sigma, {sigma**2: as_term(4)}), 6, sigma**2 + sigma, 20, model=usual)
same(at(Derivative(a * b, a), {b: a}), a, 2 * a)
same(Derivative(E((X - a) ** 2), a), 2 * (a - E(X)), 0, model=joint)
same(Derivative(Var(a * X), a), 2 * a * Var(X), a * Var(X), model=joint)
same(Derivative(Cov(a * X, a * Y), a), 2 * a * Cov(X, Y), a * Cov(X, Y), model=joint)
same(E(Derivative(ell, beta)), 0, beta, model=usual)
same(Derivative(beta**2 + beta, beta), 1, 0, model=plain.assuming(equal(beta, 0)))

# Moments.
same(E(U[i] * U[j]), sigma**2 * Delta(i, j), 0, sigma**2, model=usual)
same(E(U[1] * U[2]), 0, sigma**2, model=usual)
same(E(U[1] * U[n]), 0, sigma**2, model=usual)
same(
    E(U[i] ** 2 * U[j] ** 2),
    sigma**4 + Delta(i, j) * (E(U[i] ** 4) - sigma**4),
    sigma**4,
    model=usual,
)
same(E(y[i] * E(y[i])), (alpha + beta * x[i]) ** 2, E(y[i] ** 2), model=usual)
same(y[i] * E(y[i]), y[i] * (alpha + beta * x[i]), E(y[i]) ** 2, model=usual)
same(E(x[i] * a), x[i] * a, 0, model=usual)
same(E(total(U[i]) ** 3), total(E(U[i] ** 3)), 0, n * E(U[1] ** 3), model=usual)
same(
    E(total(U[i]) ** 4),
    total(E(U[i] ** 4)) + 3 * n * (n - 1) * sigma**4,
    3 * n**2 * sigma**4,
    model=usual,
)
same(E(total(U[i]) ** 6), 15 * n**3 * sigma**6, 5 * n**3 * sigma**6, model=normal)
same(E(Total(U[j], j, 1, i) ** 2), i * sigma**2, n * sigma**2, model=usual)
same(
    Var(total(Total(U[i] * U[j], j, 1, i - 1))),
    n * (n - 1) * sigma**4 / 2,
    n * (n - 1) * sigma**4,
    model=usual,
)
same(Cov(e[i], e[j]), sigma**2 * (Delta(i, j) - h(i, j)), -(sigma**2 * h(i, j)), model=usual)
same(E(standard_deviation(y) ** 2), sigma**2, sigma**2 + mu**2, model=iid)
same(Var(y[i]), sigma**2 / w[i], sigma**2, sigma**2 / w[1], model=weighted_fit.model)
same(E(total(y[i] * z[i])), total(E(y[i]) * E(z[i])), n * E(y[1]) * E(z[1]), model=unknown)
same(Var(total(y[i])), total(Var(y[i])), n * Var(y[1]), model=unknown)
same(Var(total(y[i])), pairs(Cov(y[i], y[j])), total(Var(y[i])), model=joint_rows)
same(Var(X - Y), Var(X) + Var(Y) - 2 * Cov(X, Y), Var(X) + Var(Y), Var(X) - Var(Y), model=joint)
only_under(equal(E(X * Y), E(X) * E(Y)), apart, joint)
only_under(equal(E(U[i] ** 3), 0), normal, usual)
only_under(equal(E(U[i] ** 4), 3 * sigma**4), normal, usual)
only_under(
    equal(E(y[i] ** 3), E(y[j] ** 3)), iid, usual, replace(iid, laws=(Law(y[i], mu, sigma**2),))
)
only_under(equal(E(y_bar), E(y[n])), unknown_iid, unknown)

same(
    E(X * Y * a * b),
    E(X * Y) * E(a) * E(b),
    E(X * Y),
    E(a) * E(b),
    E(a) * E(b) / E(X * Y),
    model=Model((Law(a), Law(b)), (X, Y)),
)
same(
    E((a - E(a)) ** 2 * (b - E(b)) ** 2 * X),
    Var(a) * Var(b) * E(X),
    Var(a) * E(X),
    Var(b) * E(X),
    E(X),
    model=Model((Law(a), Law(b)), (X,)),
)
same(
    E(total(z[i] * y[i]) ** 2),
    pairs(E(z[i] * z[j]) * E(y[i] * y[j])),
    total(E(z[i] ** 2) * E(y[i] ** 2)),
    model=Model((Law(y[i]),), (z[i],)),
)
same(E(total(abs(x[i] - x[j]) * U[i] * U[j])), 0, sigma**2, model=usual)
same(
    E(pairs(Exp(x[i] * x[j]) * U[i] * U[j])),
    sigma**2 * total(Exp(x[i] ** 2)),
    sigma**2 * pairs(Exp(x[i] * x[j])),
    model=usual,
)
same(
    Cov(X + 1, Y + 1),
    E(X * Y) - E(X) * E(Y),
    E((X + 1) * (Y + 1)),
    E(X * Y) + E(X) * E(Y),
    model=joint,
)
same(E(y[i]) - E(z[i]), E(y[i] - z[i]), 0, model=unknown)
same(Var(a), b, b**2, 0, model=Model((Law(a, variance=b),)))
same(E(y[1] - y[2]), E(y[1]) - E(y[2]), 0, model=joint_rows)
same(E(y_bar), total(E(y[i])) / n, E(y[1]), model=joint_rows)
same(Root(Var(X + Y) ** 2), Var(X + Y), Cov(X, Y), model=joint)
holds(E((X + 2 * Y - 1) ** 4) >= 0, E((X + 2 * Y - 1) ** 3) >= 0, Cov(X + Y, Y) >= 0, model=joint)

# Assumptions.
only_under(
    equal(intercept, y_bar), usual.assuming(equal(x_bar, 0)), usual, usual.assuming(equal(x[1], 0))
)
only_under(
    equal(E(slope), 0), usual.assuming(equal(beta, 0)), usual, usual.assuming(equal(alpha, 0))
)
only_under(
    equal(total(w[i] * x[i]), n * x_bar),
    plain.assuming(equal(w[i], 1)),
    plain.assuming(equal(w[1], 1)),
    plain.assuming(equal(total(w[i]), n)),
)
only_under(
    equal(Cov(U[i], U[j]), 0),
    usual.assuming(unequal(i, j)),
    usual,
    usual.assuming(unequal(i, k)),
    usual.assuming(i <= j),
)
only_under(equal(x[i], x[j]), plain.assuming(equal(i, j)), plain, plain.assuming(i < j))
only_under(
    equal(Var(X + Y), Var(X) + Var(Y)),
    joint.assuming(equal(Cov(X, Y), 0)),
    joint.assuming(equal(E(X), 0)),
)
only_under(equal(total(a), 12 * a), plain.assuming(equal(n, 12)), plain.assuming(n >= 12))
only_under(
    equal(a, 2),
    plain.assuming(a > 0, equal(a**2, 4)),
    plain.assuming(equal(a**2, 4)),
    plain.assuming(a < 0, equal(a**2, 4)),
)
only_under(
    equal(b, 0), plain.assuming(unequal(a, 0), equal(a * b, 0)), plain.assuming(equal(a * b, 0))
)
only_under(
    equal(a, c + 2),
    plain.assuming(equal(a, b + 1), equal(b, c + 1)),
    plain.assuming(equal(a, b + 1)),
)
only_under(
    equal(abs(a), a),
    plain.assuming(a >= 0),
    plain.assuming(a <= 0),
    plain.assuming(unequal(a, 0)),
    plain.assuming(a > -1),
)
only_under(
    equal(total(abs(w[i])), total(w[i])),
    positive,
    plain.assuming(w[1] > 0),
    plain.assuming(total(w[i]) > 0),
)
only_under(n > 4, plain.assuming(n >= 5), plain.assuming(n >= 4), plain.assuming(n > 3), plain)
only_under(
    a > 0, plain.assuming(a > b, b >= 0), plain.assuming(a >= b, b >= 0), plain.assuming(a > b)
)
only_under(
    a * b >= 0,
    plain.assuming(a <= 0, b < 0),
    plain.assuming(a <= 0, b > 0),
    plain.assuming(a**2 * b >= 0),
)
only_under(
    b >= 0,
    plain.assuming(a**2 * b >= 0, unequal(a, 0)),
    plain.assuming(a**2 * b >= 0),
    plain.assuming(b / a >= 0),
)

only_under(
    equal(Delta(i, j), 0),
    plain.assuming(i < j),
    plain.assuming(i >= j),
    plain.assuming(unequal(i, 1)),
)
only_under(
    equal(Delta(i, 1) + Delta(j, n), 0),
    plain.assuming(i > 1, unequal(j, n)),
    plain.assuming(i > 0, unequal(j, n)),
    plain.assuming(i > 1, unequal(j, 3)),
)
only_under(
    a > 0,
    plain.assuming(Relation(as_term(0), "<", a)),
    plain.assuming(Relation(as_term(0), "<=", a)),
)
only_under(n**2 > 4 * n, plain.assuming(n > 4), plain.assuming(n >= 4), plain.assuming(2 * n > 7))
same(b, 1 / a, a, 1, model=plain.assuming(a > 0, equal(a * b, 1)))
same(a, half, 2, 1, model=plain.assuming(a > 0, equal(4 * a**2, 1)))
only_under(
    equal(a, Root(2)),
    plain.assuming(a > 0, equal(a**2, 2)),
    plain.assuming(a > 0, equal(a**2 + a, 2)),
    plain.assuming(a > 0, equal(a**2 * b**2 + a**2, 2)),
)
same(
    x[1] ** 3,
    x[1] ** 2 * x[1],
    x[1] * x[2] ** 3,
    x[2] * a,
    model=plain.assuming(equal(x[i] ** 2, a)),
)
same(x[1], x[1], x[2], a, model=plain.assuming(equal(abs(x[i]), a)))
only_under(b > 0, plain.assuming(a > 0, equal(b, a)), plain.assuming(a >= 0, equal(b, a)))
only_under(a > 0, plain.assuming(b > 0, equal(a, b)), plain.assuming(b >= 0, equal(a, b)))

# Inequalities.
holds(a**2 >= 0, a**2 > 0, a >= 0, a**3 >= 0, a**2 <= 0, unequal(a**2, 0))
holds(a**2 + 1 > 0, a**2 - 1 > 0, a**2 + a > 0, a**2 + 1 > 1)
holds(unequal(-(a**2) - 1, 0), unequal(a, 0), unequal(a - a, 0))
holds(a**2 + abs(b - c) + 1 > 0, a**2 + abs(b - c) > 0)
holds(a - a >= 0, a - a > 0)
holds(a**2 + b**2 >= 2 * a * b, a**2 + b**2 > 2 * a * b, a**2 + b**2 >= 3 * a * b)
holds(a**2 + a + 1 > 0, a**2 + 3 * a + 1 > 0, a**2 + 2 * a + 1 > 0, -(a**2) + a - 1 > 0)
holds(
    sxx * a**2 + 2 * sxy * a + syy >= 0, sxx * a**2 + 3 * sxy * a + syy >= 0, sxx * a**2 - syy >= 0
)
holds(1 / a**2 > 0, 1 / a > 0, b**2 / a**2 > 0, -(1 / a**2) > 0)
holds(n > 2, n > 3, n < 10, 1 / (n - 4) > 0)
holds(n >= 3, n >= 4, unequal(n, 3))
holds(sxx >= 0, sxx > 0, sxy >= 0, total(x[i] ** 3) >= 0)
holds(abs(a) >= a, abs(a) > a, abs(a) <= a, abs(a) > 0)
holds(abs(a + b) <= abs(a) + abs(b), abs(a + b) >= abs(a) - b, abs(a + b) < abs(a) + abs(b))
holds(Root(a * b) <= (a + b) / 2, Root(a * b) < (a + b) / 2, Root(a * b) <= a, model=positive)
holds(Root(2) < Fraction(3, 2), Root(2) < Fraction(7, 5), Root(2) > Fraction(3, 2))
holds(Exp(a) > 0, Exp(a) > 1, Log(a) > 0)
holds(Log(a) <= a - 1, Log(a) < a - 1, Log(a) >= a - 1, Log(a) <= a - 2)
holds(Times(pi, a**2) >= 0, Times(pi, a) >= 0)
holds(total(x[i] ** 2) >= n * x_bar**2, total(x[i] ** 2) >= 2 * n * x_bar**2)
holds(
    total(x[i] * y[i]) ** 2 <= total(x[i] ** 2) * total(y[i] ** 2),
    total(x[i] * y[i]) <= total(x[i] ** 2) * total(y[i] ** 2),
)
holds((x[i] - x_bar) ** 2 <= (n - 1) / n * sxx, (x[i] - x_bar) ** 2 <= 3 * sxx / 4)
holds(x[i] ** 2 <= total(x[j] ** 2, j), x[i] ** 2 <= sxx, x[i] <= total(x[j], j))
holds(e[i] ** 2 <= (1 - h(i, i)) * sse, e[i] ** 2 <= h(i, i) * sse, e[i] ** 2 <= sse / n)
holds(h(i, j) ** 2 <= h(i, i) * h(j, j), h(i, j) >= 0, h(i, j) ** 2 < h(i, i) * h(j, j))
holds(total(abs(e[i])) / n <= simple.rmse, total(abs(e[i])) / n >= simple.rmse)
holds(total(w[i]) * total(1 / w[i]) >= n**2, total(w[i]) * total(1 / w[i]) > n**2, model=positive)
only_under(total(w[i] * x[i]) ** 2 <= total(w[i]) * total(w[i] * x[i] ** 2), positive, plain)
only_under(total(x[i] ** 2 / w[i]) >= 0, positive, plain)
holds(weighted_fit.r_squared <= 1, weighted_fit.r_squared < 1, model=weighted_fit.model)
holds(2 * abs(sxy) <= sxx + syy, 3 * sxy <= sxx + syy, 2 * sxy <= sxx - syy, 2 * sxy < sxx + syy)
holds(e[i] ** 2 <= sse, e[i] ** 2 < sse, 2 * e[i] ** 2 <= sse)
holds(
    abs(total(x[i])) <= total(abs(x[i])),
    total(x[i]) < total(abs(x[i])),
    total(abs(x[i])) <= 2 * total(x[i]),
)
holds(
    total(x[i] ** 2) <= total(abs(x[i])) ** 2,
    total(x[i] ** 2) <= total(x[i]) ** 2,
    total(x[i] ** 2) <= total(abs(x[i])),
)
holds(
    total(w[i] * (x[i] - a) ** 2) >= 0,
    total(y[i] * (x[i] - a) ** 2) >= 0,
    total(w[i] * (x[i] - a)) >= 0,
    model=positive,
)
holds(Delta(i, j) <= 1, Delta(i, j) < 1, Delta(i, j) > 0)
holds(i >= 1, i > 1, i < n)
holds(simple.at_fit(ell) >= ell, simple.at_fit(ell) > ell, simple.at_fit(ell) <= ell, model=usual)
holds(
    at(ell, {alpha: intercept, beta: slope, sigma: simple.rmse}) >= ell,
    at(ell, {alpha: intercept, beta: slope, sigma: simple.sigma_estimate}) >= ell,
    model=usual,
)
holds(Exp(simple.at_fit(ell)) >= Exp(ell), Exp(simple.at_fit(ell)) <= Exp(ell), model=usual)
holds(Var(slope) > 0, Var(slope) > sigma**2, Cov(slope, intercept) <= 0, model=usual)
holds(E(U[i] ** 4) >= sigma**4, E(U[i] ** 4) >= 3 * sigma**4, E(U[i] ** 3) >= 0, model=usual)
holds(Cov(X, Y) ** 2 <= Var(X) * Var(Y), Cov(X, Y) <= Var(X), Var(X) > 0, model=joint)
holds(E(X**2) >= E(X) ** 2, E(X**2) >= E(X), E(X * Y) >= 0, model=joint)

holds(a + b + 2 * c >= 0, a + b + 3 * c >= 0, model=plain.assuming(a >= 0, b >= 0, c**2 <= a * b))
only_under(
    1 + c >= 0,
    plain.assuming(c**2 <= 1),
    plain.assuming(c**2 + c <= 1),
    plain.assuming(a * c**2 <= 1),
    plain.assuming(c**2 >= 1),
    plain.assuming(c**2 / 4 <= 1),
)
only_under(
    a + 3 * c >= 0,
    plain.assuming(a >= 0, 9 * c**2 <= a**2),
    plain.assuming(9 * c**2 <= a**2),
    plain.assuming(a >= 0, 4 * c**2 <= a**2),
)
holds(
    abs(a) * b + b >= 0,
    abs(a) * b - b >= 0,
    abs(a) * c + b >= 0,
    b - abs(a) >= 0,
    model=plain.assuming(b >= 0),
)

holds(a**2 + 2 * a * b + 2 * b**2 + c**2 >= 0, a**2 + 2 * a * b + 9 * b**2 / 10 + c**2 >= 0)
holds(
    b**2 * a**2 + 2 * a * b * c + 2 * c**2 >= 0,
    -(b**2 * a**2) - c**2 >= 0,
    0 * a**2 + (b**2 - abs(b) ** 2) * a**2 - 1 >= 0,
)
only_under(
    sxx * a**2 + c >= 0,
    plain.assuming(c >= 0),
    plain.assuming(sxx * c >= 0),
    plain.assuming(a * c >= 0),
)
only_under(
    b * a**2 + c >= 0,
    plain.assuming(b >= 0, c >= 0),
    plain.assuming(b * c >= 0, c >= 0),
    plain.assuming(b * c >= 0, b >= 0),
)
holds(
    a**2 >= 2 * a,
    a**2 >= 3 * a,
    a**2 > 2 * a,
    4 * a >= a**2,
    7 * a - a**2 >= 10,
    model=plain.assuming(a >= 2),
)
holds(
    a**2 - 4 * a + 3 >= 0,
    a**2 - 8 * a + 15 >= 0,
    a**2 - 7 * a + 12 >= 0,
    model=plain.assuming(a >= 3),
)
holds(
    (a - 1) * (b - 1) >= 0,
    (a - 1) * (1 - b) >= 0,
    (a - 1) * (b - 1) * (c - 1) >= 0,
    (a - 1) * (c - 1) >= 0,
    (a - 1) * (b - 3) >= 0,
    model=plain.assuming(a >= 2, b >= 2),
)
holds(
    (a - 1) * (b - 1) <= 0,
    (a - 1) * (b - 1) >= 0,
    (a - 1) * (c + 1) <= 0,
    (c + 1) * (b - 1) <= 0,
    model=plain.assuming(a <= 0, b >= 2),
)
same(abs(1 - a), a - 1, 1 - a, 2 * a - 2, model=plain.assuming(a >= 2))
same(abs(a - 3), 3 - a, a - 3, 6 - 2 * a, model=plain.assuming(a <= 2))
same(abs(a - b), a - b, b - a, model=plain.assuming(a >= c, c >= b))
same(Root((a - b) ** 2), b - a, a - b, model=plain.assuming(a <= c, c <= b))
holds(i <= n, i <= n - 1, i + n <= 0, i >= n)
holds(x[j] + 1 > 0, x[j] - 1 > 1, y[j] + 1 > 0, model=plain.assuming(x[i] >= 1))
holds(x[j] > y[j], x[j] > y[k], model=plain.assuming(x[i] > y[i]))
holds(
    total(x[i] ** 2 / y[i] ** 2) >= 0,
    total(x[i] ** 2 / y[i] ** 3) >= 0,
    total(x[i] ** 2 / y[i]) >= 0,
)
holds(Delta(i, j) * a**2 >= 0, Delta(i, j) * a >= 0)
holds(unequal(a**2 + 1, 0), unequal(a**2 - 1, 0))
holds(a**2 - 2 * Log(a) >= 1, a**2 - 3 * Log(a) >= 1, a - Log(a) ** 2 >= 1, a + Log(a) >= 1)
only_under(equal(Delta(1, n), 0), Model(least_n=2), Model(least_n=1))
holds(
    total(y[i] * x[i] ** 2) * total(y[i]) >= total(y[i] * x[i]) ** 2,
    total(z[i] * x[i] ** 2) * total(z[i]) >= total(z[i] * x[i]) ** 2,
    model=plain.assuming(y[i] >= 0),
)
holds(
    total(e[i] * z[i]) ** 2 <= sse * total(z[i] ** 2),
    total(e[i] * z[i]) ** 2 * total(z[i] ** 2) <= sse,
    total(e[i] * z[i]) ** 2 <= sse * total(z[i] ** 3),
)

# Optima.
holds(
    equal(ArgMin(a**2 + b**2 + c**2, a, b, c), Point(0, 0, 0)),
    equal(ArgMin(a**2 + (b**2 - 1) ** 2 + b, a, b), Point(0, 0)),
)
same(ArgMin((a - 1 / b) ** 2, a), 1 / b, b)
same(ArgMin(total((y[i] - a) ** 2), a), y_bar, y[1], 0)
same(ArgMax(-((a - b) ** 2), a), b, -b)
same(ArgMin(E((X - a) ** 2), a), E(X), 0, model=joint)
same(
    ArgMin(S, alpha, beta),
    Point(intercept, slope),
    Point(slope, intercept),
    Point(y_bar, slope),
    model=usual,
)
same(
    ArgMin(S, beta, alpha),
    Point(slope, intercept),
    Point(intercept, slope),
    model=usual.assuming(equal(beta, 0)),
)
same(ArgMax(Exp(ell), alpha, beta), Point(intercept, slope), Point(intercept, 0), model=usual)
holds(
    equal(ArgMax(ell, alpha, beta), ArgMin(S, alpha, beta)),
    equal(ArgMax(S, alpha, beta), Point(intercept, slope)),
    equal(ArgMin(a**3, a), 0),
    equal(ArgMin(a**2 - b**2, a, b), Point(0, 0)),
    equal(ArgMin(c * a**2, a), 0),
    model=usual,
)


@pytest.mark.parametrize(("claim", "model"), TRUE)
def test_true_claim_is_proved(claim, model):
    proof = kernel.prove(claim, model)
    assert (proof.claim, proof.model) == (claim, model)


def test_the_evaluator_bears_out_the_true_claims():
    assert [case.id for case in TRUE if not probe(*case.values).holds] == []


@pytest.mark.parametrize(("claim", "model"), FALSE)
def test_false_neighbour_is_not_proved(claim, model):
    with pytest.raises(kernel.Unproved):
        kernel.prove(claim, model)
