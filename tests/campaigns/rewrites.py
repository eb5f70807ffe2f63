"""Rules of algebra, sound and tempting, with their letters filled in at random.

A rule's parameters say what may stand for them:

    p, q, r   any terms               c, d   terms in which nothing is random
    u, v      terms free of i and j   f, g   columns: functions from a position to a term
    t         a variable or datum     s      terms free of the variables a and b
"""

from dataclasses import replace
from inspect import signature

from sympy import Rational

from derivations.terms import Absolute as Abs
from derivations.terms import (
    ArgMax,
    ArgMin,
    Delta,
    Exp,
    Log,
    Plus,
    Point,
    Product,
    Root,
    Total,
    at,
    equal,
    i,
    j,
    n,
    substitute,
    total,
    unequal,
)
from derivations.terms import Covariance as Cov
from derivations.terms import Derivative as D
from derivations.terms import Expectation as E
from derivations.terms import Variance as Var
from tests.campaigns.terms import a, b

HALF, THIRD = Rational(1, 2), Rational(1, 3)


def mean(f):
    return total(f(i)) / n


def both(body):
    return total(total(body, j))


def below(body):
    return total(Total(body, j, 1, i - 1))


def product(body):
    return Product(body, i, 1, n)


def column(f):
    """The column, held still while a and b vary."""
    return lambda row: substitute(f(row), {a: 2, b: 3})


SOUND_EQUATIONS = [
    lambda p, q, r: equal(p * (q + r), r * p + p * q),
    lambda p, q: equal((p - q) ** 2, p**2 - 2 * p * q + q**2),
    lambda p, q, r: equal(p / q + r / p, (p**2 + r * q) / (p * q)),
    lambda p, q: equal(p * q / q, p),
    lambda p: equal(Root(p**2), Abs(p)),
    lambda p: equal(Root(p) ** 2, p),
    lambda p, q: equal(Root(p) * Root(q), Root(p * q)),
    lambda p, q: equal(Root(p**2 * q), Abs(p) * Root(q)),
    lambda p, q: equal(Root(p) / Root(q), Root(p / q)),
    lambda p, q: equal(Abs(p * q), Abs(-p) * Abs(q)),
    lambda p, q: equal(Log(p) + Log(q), Log(p * q)),
    lambda p: equal(Log(p**2), 2 * Log(Abs(p))),
    lambda p: equal(Exp(Log(p)), p),
    lambda p, q: equal(Exp(p - q), Exp(p) / Exp(q)),
    lambda p: equal(p**n * p, p ** (n + 1)),
    lambda p: equal((p**THIRD) ** 3, p),
    lambda f, g, u: equal(total(u * f(i) + g(i)), u * total(f(j), j) + total(g(i))),
    lambda f, g: equal(total(f(i)) * total(g(i)), both(f(i) * g(j))),
    lambda f: equal(total(f(i) - mean(f)), 0),
    lambda f, g: equal(total((f(i) - mean(f)) * g(i)), total(f(i) * g(i)) - n * mean(f) * mean(g)),
    lambda f: equal(total(f(i)), f(1) + Total(f(i), i, 2, n)),
    lambda f: equal(total(f(i)), Total(f(i), i, 1, n - 1) + f(n)),
    lambda f: equal(total(f(j), j), Total(f(j), j, 1, i) + Total(f(j), j, i + 1, n)),
    lambda f: equal(total(f(i)), Total(f(i + 1), i, 0, n - 1)),
    lambda f: equal(total(f(i)), Total(f(i - 1), i, 2, n + 1)),
    lambda f: equal(total(f(i)), total(f(n + 1 - i))),
    lambda f: equal(Total(f(i + 1) - f(i), i, 1, n - 1), f(n) - f(1)),
    lambda f: equal(total(f(i)) ** 2, total(f(i) ** 2) + 2 * below(f(i) * f(j))),
    lambda f, g: equal(below(f(i) * g(j)), total(Total(f(i) * g(j), i, j + 1, n), j)),
    lambda f: equal(total(Delta(i, j) * f(j), j), f(i)),
    lambda u: equal(total(i * u), u * n * (n + 1) / 2),
    lambda f, g: equal(product(f(i) * g(i)), product(f(i)) * product(g(i))),
    lambda f: equal(product(Exp(f(i))), Exp(total(f(i)))),
    lambda f: equal(total(Log(f(i))), Log(product(f(i)))),
    lambda u: equal(product(u), u**n),
    lambda p, q, c: equal(E(c * p + q), c * E(p) + E(q)),
    lambda p: equal(Var(p), E((p - E(p)) ** 2)),
    lambda p, q: equal(Cov(p, q), E(p * q) - E(p) * E(q)),
    lambda p, q: equal(Var(p - q), Var(p) + Var(q) - 2 * Cov(q, p)),
    lambda p, c, d: equal(Var(c * p + d), c**2 * Var(p)),
    lambda f: equal(Var(total(f(i))), both(Cov(f(i), f(j)))),
    lambda p, q: equal(E(p * E(q)), E(p) * E(q)),
    lambda p, q, t: equal(D(p * q, t), D(p, t) * q + p * D(q, t)),
    lambda p, t: equal(D(Log(p), t), D(p, t) / p),
    lambda p, t: equal(D(Root(p), t), D(p, t) / (2 * Root(p))),
    lambda p, t: equal(D(D(p, a), t), D(D(p, t), a)) if t in (a, b) else equal(D(p, t), D(p, t)),
    lambda s, c: equal(at(D(s * a**3, a), {a: c}), 3 * s * c**2),
]

SOUND_OTHERS = [
    lambda p, q: p**2 + q**2 >= 2 * p * q,
    lambda p, q: Abs(p + q) <= Abs(p) + Abs(q),
    lambda p: Abs(p) >= p,
    lambda p, q: p**2 + Abs(q) + 1 > 0,
    lambda p: unequal(Exp(p), 0),
    lambda p: Log(p) <= p - 1,
    lambda p: Exp(p) >= 1 + p,
    lambda p, q: Root(p + q) <= Root(p) + Root(q),
    lambda f: total(f(i) ** 2) >= f(j) ** 2,
    lambda f, g: total(f(i) * g(i)) ** 2 <= total(f(i) ** 2) * total(g(i) ** 2),
    lambda f, u: total((f(i) - u) ** 2) >= total((f(i) - mean(f)) ** 2),
    lambda f: Abs(total(f(i))) <= total(Abs(f(i))),
    lambda p: E(p**2) >= E(p) ** 2,
    lambda p, q: Cov(p, q) ** 2 <= Var(p) * Var(q),
    lambda f: equal(ArgMin(total((column(f)(i) - a) ** 2), a), mean(column(f))),
    lambda s: equal(ArgMax(-((a - s) ** 2) - (b - a) ** 2, a, b), Point(s, s)),
    lambda s: equal(ArgMax(Exp(-((a - s) ** 2)), a), ArgMin(a**2 - 2 * a * s, a)),
]

TEMPTING_EQUATIONS = [
    lambda p, q: equal((p + q) ** 2, p**2 + q**2),
    lambda p, q: equal(1 / (p + q), 1 / p + 1 / q),
    lambda p: equal(Root(p**2), p),
    lambda p, q: equal(Root(p**2 * q), p * Root(q)),
    lambda p, q: equal(Root(p * q), Root(Abs(p)) * Root(Abs(q)) * p / Abs(p)),
    lambda p, q: equal(Root(p / q**2), Root(p) / q),
    lambda p, q: equal(Root(p**2 + q**2), Abs(p) + Abs(q)),
    lambda p, q: equal(Root(p * q**2) * Abs(p), Root(p * q**2) * p + Abs(p) - p),
    lambda p: equal((p**2) ** HALF, p),
    lambda p: equal((p**6) ** Rational(1, 6), p),
    lambda p: equal(Exp(Log(p**2) / 2), p),
    lambda p: equal(p**n, Abs(p) ** n),
    lambda p, q: equal(Abs(p * q), p * Abs(q)),
    lambda p, q: equal(Log(p + q), Log(p) + Log(q)),
    lambda p, q: equal(Exp(p * q), Exp(p) * Exp(q)),
    lambda f, g: equal(total(f(i) * g(i)), total(f(i)) * total(g(i))),
    lambda f, g: equal(total(f(i) * total(g(i))), total(total(f(i) * g(i)))),
    lambda f, g: equal(total(f(i) / g(i)), total(f(i)) / total(g(i))),
    lambda f, g: equal(below(f(i) * g(j)), below(f(j) * g(i))),
    lambda f: equal(total(f(i)) ** 2, 2 * below(f(i) * f(j))),
    lambda f: equal(total(f(i)), Total(f(i), i, 2, n)),
    lambda f: equal(total(f(j), j), Total(f(j), j, 1, i) + Total(f(j), j, i, n)),
    lambda f: equal(Total(f(i + 1), i, 1, n - 1), Total(f(i), i, 1, n - 1)),
    lambda f, g: equal(total(f(i) * g(i)), total(f(n + 1 - i) * g(i))),
    lambda u: equal(Total(u, j, i, 2), u * (3 - i)),
    lambda u: equal(Total(u, j, 5, n), u * (n - 4)),
    lambda f: equal(total(Abs(f(i))), Abs(total(f(i)))),
    lambda f: equal(product(Abs(f(i))), product(f(i))),
    lambda f, u: equal(product(u * f(i)), u * product(f(i))),
    lambda p, q: equal(E(p * q), E(p) * E(q)),
    lambda p, q: equal(E(p / q), E(p) / E(q)),
    lambda p: equal(E(Root(p**2)), Root(E(p**2))),
    lambda p: equal(E(p), p),
    lambda p: equal(E((p - E(p)) ** 3), 0),
    lambda p: equal(E((p - E(p)) ** 4), 3 * Var(p) ** 2),
    lambda p, q: equal(Var(p + q), Var(p) + Var(q)),
    lambda p, c: equal(Var(c * p), c * Var(p)),
    lambda f: equal(Var(total(f(i))), total(Var(f(i)))),
    lambda f: equal(Cov(f(i), f(j)), 0),
    lambda f: equal(E((f(i) - E(f(i))) ** 3), E((f(1) - E(f(1))) ** 3)),
    lambda p, q, t: equal(D(p * q, t), D(p, t) * D(q, t)),
    lambda p, t: equal(D(Abs(p), t), D(p, t)),
    lambda p, t: equal(D(E(p), t), E(D(p, t))),
    lambda p, q: equal(at(D(p, a), {a: q}), D(at(p, {a: q}), a)),
]

TEMPTING_OTHERS = [
    lambda p: p**2 > 0,
    lambda p: p**2 >= p,
    lambda p: p**n >= 0,
    lambda p: Root(p) > 0,
    lambda p: unequal(Abs(p), -p),
    lambda p, q: p**2 + q**2 > 2 * p * q,
    lambda p, q: p**2 + q**2 >= 3 * p * q,
    lambda p, q: p / q + q / p >= 2,
    lambda p, q: Root(p * q) <= (p + q) / 2,
    lambda p, q: Root(p * q**2) + p >= 0,
    lambda p: Log(p) < p - 1,
    lambda f: product(f(i)) >= 0,
    lambda f: total(f(i) ** 2) >= f(i) ** 2 + f(j) ** 2,
    lambda f: Total(f(i) ** 2 + 1, i, j + 1, n) > 0,
    lambda f, g: total(f(i) * g(i) ** 2) * total(f(i)) >= total(f(i) * g(i)) ** 2,
    lambda p: Var(p) > 0,
    lambda p, q: Cov(p, q) <= Var(p) * Var(q),
    lambda s, u: equal(ArgMin(u * (a - s) ** 2, a), s),
    lambda s: equal(ArgMax((a - s) ** 2, a), s),
    lambda s: equal(ArgMin((a - s) ** 2 - (a - s) ** 4, a), s),
    lambda s: equal(ArgMin((a - s) ** 2 - b**2, a, b), Point(s, 0)),
    lambda f: equal(ArgMin(total(Abs(f(i) - a)), a), mean(f)),
    lambda p, q: equal(ArgMin(p**2, a), q),
]


def _filling(letter, maker):
    if letter in "fg":
        row = maker.without(i, j).binding(i).term()
        return lambda position: substitute(row, {i: position})
    if letter == "t":
        return maker.variable()
    if letter == "s":
        return Plus(substitute(replace(maker, fixed=True).term(), {a: 2, b: 3}))
    maker = maker.without(i, j) if letter in "uv" else replace(maker, fixed=letter in "cd")
    return maker.term()


def instance(rules, maker):
    rule = maker.pick(rules)
    return rule(*(_filling(letter, maker) for letter in signature(rule).parameters))
