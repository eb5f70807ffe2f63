"""Moves on expectations, variances and covariances."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, permutations, product

from derivations import terms as t
from derivations.proofs.knowledge.chance import Chance
from derivations.proofs.moves import independence, linear
from derivations.proofs.moves.move import Move
from derivations.proofs.school import algebra
from derivations.proofs.school.algebra import ONE, ZERO, plus, scaled, times
from derivations.proofs.school.surface import key, renamed, same
from derivations.proofs.steps import MODEL, Reason
from derivations.terms import Covariance as Cov
from derivations.terms import Expectation as E
from derivations.terms import Term
from derivations.terms import Variance as Var

_LINEARITY = Reason("linearity of E")
_CONSTANT = Reason("a constant is its own mean")
_NO_SPREAD = Reason("a constant does not vary")


def moment_moves(term: Term, chance: Chance) -> Iterator[Move]:
    if isinstance(term, E) and same(term.argument, ZERO):
        yield Move(term, ZERO, _CONSTANT, ((E(ZERO), Reason("simplifying")),))
    elif not all(map(chance.is_random, term.args)):
        is_mean = isinstance(term, E)
        yield Move(term, term.argument, _CONSTANT) if is_mean else Move(term, ZERO, _NO_SPREAD)
    elif (value := _from_the_model(term, chance)) is not None:
        yield Move(term, value, MODEL)
    elif isinstance(term, Cov) and key(term.first) == key(term.second):
        yield Move(term, Var(term.first), Reason("a covariance with itself is a variance"))
    elif independent := list(independence.moves(term, chance)):
        yield from independent
    else:
        rules = {E: _expectation, Var: _variance, Cov: _covariance}
        yield from rules[type(term)](term, chance)
        if not isinstance(term, E):
            yield from _as_expectations(term, chance)


def _from_the_model(term: Term, chance: Chance) -> Term | None:
    subject = term.args[0]
    law = chance.law(subject) if isinstance(subject, t.Datum | t.Variable) else None
    if law is None or isinstance(term, Cov):
        return None
    return law.mean if isinstance(term, E) else law.variance


def _inside(operator: Callable[[Term], Term], term: Term, chance: Chance) -> Term:
    """A linear operator on a sum over the rows, taken inside it and past the constants."""
    if not isinstance(term, t.Total):
        return operator(term)
    pairs = algebra.constants_apart(term.body, chance.is_random)
    body = linear.applied(pairs, lambda part: _inside(operator, part, chance))
    return t.Total(body, *term.args[1:])


def _expectation(term: Term, chance: Chance) -> Iterator[Move]:
    argument = term.argument
    if isinstance(argument, t.Total):
        yield Move(term, _inside(E, argument, chance), _LINEARITY)
        return
    for combination in linear.combinations(argument, chance.is_random):
        result = linear.applied(combination, lambda part: _inside(E, part, chance))
        via = tuple((E(form), why) for form, why in linear.expansion(argument, combination))
        yield Move(term, result, _LINEARITY, via)
    match algebra.factors(argument):
        case [first, second] if key(first) == key(second):
            if reason := chance.rule("variance_from_moments"):
                yield Move(term, Var(first) + E(first) ** 2, reason)
        case [first, second]:
            if reason := chance.rule("covariance_from_moments"):
                yield Move(term, Cov(first, second) + E(first) * E(second), reason)


def _random_parts(term: Term, chance: Chance) -> list[linear.Combination]:
    """The ways to see a term as a linear combination, with its constant dropped."""
    found = linear.combinations(term, chance.is_random)
    return [[pair for pair in combination if pair[1] != ONE] for combination in found]


def _variance(term: Term, chance: Chance) -> Iterator[Move]:
    argument = term.argument
    of_sum, of_multiple = chance.rule("variance_of_sum"), chance.rule("variance_of_linear_function")
    for pairs in _random_parts(argument, chance):
        squares = [scaled(times(t.Power(c, 2)), Var(part)) for c, part in pairs]
        crossed = [
            scaled(times(2, a, b), Cov(first, second))
            for (a, first), (b, second) in combinations(pairs, 2)
        ]
        if reason := of_sum if crossed else of_multiple:
            yield Move(term, plus(squares + crossed), reason)


def _covariance(term: Term, chance: Chance) -> Iterator[Move]:
    if not (reason := chance.rule("covariance_bilinear")):
        return
    firsts, seconds = (_random_parts(side, chance)[:1] or [[(ONE, side)]] for side in term.args)
    pairs = product(*firsts, *seconds)
    result = plus(
        scaled(times(a, b), Var(u) if key(u) == key(v) else Cov(u, v)) for (a, u), (b, v) in pairs
    )
    if key(result) != key(term):
        yield Move(term, result, reason)
    for total, other in permutations(term.args):
        if isinstance(total, t.Total):
            index = t.fresh_index(t.free(total) | t.free(other))
            body = renamed(total.body, {total.index: index})
            summed = t.Total(body, index, total.lower, total.upper)
            yield Move(term, _inside(partial(Cov, other), summed, chance), reason)


def _as_expectations(term: Term, chance: Chance) -> Iterator[Move]:
    """A variance or covariance by its definition, and from moments."""
    first, second = term.args[0], term.args[-1]
    if isinstance(term, Var):
        name, centred = "variance", t.Power(t.Plus(first, -E(first)), 2)
        moments = E(t.Power(first, 2)) - E(first) ** 2
    else:
        name, centred = "covariance", t.Times(*(t.Plus(side, -E(side)) for side in term.args))
        moments = E(t.Times(first, second)) - E(first) * E(second)
    yield Move(term, E(centred), Reason(f"definition of {name}"))
    if reason := chance.rule(f"{name}_from_moments"):
        yield Move(term, moments, reason)
