"""Random claims: true by construction, or wrong in a way that is easy to miss."""

from dataclasses import dataclass, replace
from random import Random

from sympy import Rational

from derivations.terms import (
    Absolute,
    Datum,
    Derivative,
    Exp,
    Expectation,
    Index,
    Log,
    Model,
    Named,
    Negative,
    Optimum,
    Plus,
    Point,
    Quotient,
    Relation,
    Root,
    Times,
    Total,
    Variance,
    as_term,
    i,
    j,
    k,
    n,
)
from derivations.theory.catalogue import theorems
from tests.campaigns import rewrites
from tests.campaigns.terms import ASSUMPTIONS, MODELS, SIGNS, THEMES, Maker, random_model


@dataclass(frozen=True)
class Case:
    """If `true`, the claim holds wherever both sides are defined. If not, it may do either."""

    claim: Relation
    model: Model
    true: bool


def true_case(random: Random) -> Case:
    maker, kind = _maker(random), random.random()
    if kind < 0.15:
        theorem = random.choice([t for t in theorems.values() if not t.slip])
        model = theorem.model.assuming(*random.sample(ASSUMPTIONS, random.randint(0, 2)))
        return Case(random.choice(theorem.claims), model, true=True)
    if kind < 0.35:
        return Case(rewrites.instance(rewrites.SOUND_OTHERS, maker), random_model(random), True)
    return Case(_equation(rewrites.SOUND_EQUATIONS, maker), random_model(random), true=True)


def doubtful_case(random: Random) -> Case:
    maker, kind = _maker(random), random.random()
    if kind < 0.3:
        case = true_case(random)
        return Case(_slipped(case.claim, maker), case.model, true=False)
    model = random_model(random)
    if kind < 0.6:
        claim = _equation(rewrites.TEMPTING_EQUATIONS, maker)
    elif kind < 0.8:
        claim = rewrites.instance(rewrites.TEMPTING_OTHERS, maker)
    elif kind < 0.9 or not model.assumptions:
        claim = maker.relation()
    else:
        claim = _slipped(random.choice(model.assumptions), maker)
    return Case(claim, model, true=False)


def guessed_case(random: Random) -> Case:
    """A guess at a sign, from assumptions about the same few quantities."""
    pool = random.sample(random.choice(THEMES), 3)

    def combined():
        p, q = random.choice(pool), random.choice(pool)
        options = [p + q, p - q, p - q, p * q, p / q, p**2, p - 1, -p, abs(p), Root(p), Log(p)]
        return random.choice([*options, Total(p, random.choice((i, j)), 1, n), Exp(p), Root(p * q)])

    def guess():
        other = random.choice([as_term(0), as_term(0), as_term(1), random.choice(pool)])
        return Relation(pool[-1], random.choice(SIGNS), other)

    assumptions = []
    for _ in range(random.randint(2, 4)):
        if random.random() < 0.5:
            assumptions.append(guess())
        pool.append(combined())
    return Case(guess(), random.choice(MODELS).assuming(*assumptions), true=False)


def random_case(random: Random) -> Case:
    return random.choices((true_case, doubtful_case, guessed_case), (3, 4, 3))[0](random)


def _maker(random):
    return Maker(random, random.choice((0.05, 0.2, 0.4)), random.choice(((), (i,), (i,), (i, j))))


def _equation(rules, maker):
    """An instance of a rule, with the same done to both of its sides a few times."""
    claim = rewrites.instance(rules, maker)
    for _ in range(maker.pick((0, 0, 1), (1, 2))):
        other, limits, variable = maker.term(), maker.limits(), maker.variable()
        index = maker.pick((i, j))
        shapes = [
            (Plus, other),
            (Times, other),
            (Quotient, other),
            (Total, index, *limits),
            (Total, index, *limits),
            (Derivative, variable),
            (maker.pick((Expectation, Variance)),),
            (maker.pick((Root, Absolute, Log)),),
        ]
        kind, *rest = maker.pick(shapes)
        claim = Relation(kind(claim.left, *rest), "=", kind(claim.right, *rest))
    return claim


def places(term, path=()):
    """The path to each part of a term that is itself a number, outermost first."""
    if not isinstance(term, Optimum | Point):
        yield path, term
    if isinstance(term, Named):
        inside = [1]
    elif isinstance(term, Optimum | Derivative):
        inside = [0]
    else:
        inside = [at for at, part in enumerate(term.args) if getattr(part, "is_commutative", False)]
    for place in inside:
        if not (place == 1 and hasattr(term, "upper")):
            yield from places(term.args[place], (*path, place))


def replaced(term, path, new):
    if not path:
        return new
    parts = list(term.args)
    parts[path[0]] = replaced(parts[path[0]], path[1:], new)
    return term.func(*parts)


def _slipped(claim, maker):
    """The claim with one thing changed: its sign, or a number, an index or a part of one side."""
    if maker.random.random() < 0.25:
        return replace(claim, sign=maker.pick(SIGNS))
    side = maker.pick(("left", "right"))
    path, part = maker.pick(list(places(getattr(claim, side))))
    if isinstance(part, Rational):
        options = [part + 1, part - 1, -part]
    elif isinstance(part, Index):
        options = [i, j, k, as_term(1)]
    elif isinstance(part, Datum):
        options = [Datum(name, part.position) for name in "xyw"]
    else:
        options = [Negative(part), Absolute(part), Plus(part, Rational(1, 10**12)), maker.leaf()]
    return replace(claim, **{side: replaced(getattr(claim, side), path, maker.pick(options))})
