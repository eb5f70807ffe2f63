"""Simpler forms of a term, by school algebra alone."""

from functools import partial
from math import prod

from sympy import QQ, Rational
from sympy.polys.fields import FracElement, field
from sympy.polys.rings import PolyElement

from derivations import terms as t
from derivations.proofs import algebra
from derivations.proofs.steps import Reason
from derivations.proofs.surface import is_compound, key, parts, remembered, same, size
from derivations.terms import Term

_LARGEST_TO_FACTOR = 70
_MOST_VARIABLES = 9
_FUNCTION_RULES = [
    ((t.Log,), "rules of logarithms"),
    ((t.Exp,), "rules of exponents"),
    ((t.Root, t.Absolute), "rules of square roots"),
]


def _inner(term: Term) -> Term:
    """The term with what is inside its brackets and roots gathered."""
    if not is_compound(term):
        return term
    nested = (t.Plus, t.Root, t.Absolute, t.Log, t.Exp)
    if isinstance(term, nested[1:]):
        return term.func(simplest(term.argument))
    return term.func(*(gathered(p) if isinstance(p, t.Plus) else _inner(p) for p in term.args))


@remembered
def gathered(term: Term, opens: algebra.Test = algebra.never) -> Term:
    """Like factors and like terms put together."""
    try:
        return algebra.build(algebra.spread(_inner(term), opens))
    except algebra.TooLong:
        return term


@remembered
def factored(term: Term) -> Term:
    """One fraction in lowest terms, with its numerator and denominator factored."""
    leaves: dict[str, Term] = {}
    plain = gathered(term)
    for part in _leaves(plain):
        leaves.setdefault(key(part), part)
    if not leaves or size(term) > _LARGEST_TO_FACTOR or len(leaves) > _MOST_VARIABLES:
        return term
    fractions, *variables = field([f"v{place}" for place in range(len(leaves))], QQ)
    try:
        value = fractions(_fraction(plain, dict(zip(leaves, variables, strict=True))))
    except ZeroDivisionError:
        return term
    above, below = (_factors(part, list(leaves.values())) for part in (value.numer, value.denom))
    return _signed_inside(algebra.times(t.Quotient(above, below)))


def _is_rational(term: Term) -> bool:
    if isinstance(term, t.Power):
        return bool(term.exponent.is_Integer and abs(term.exponent) < 9)
    return isinstance(term, t.Plus | t.Times | t.Quotient | t.Negative | Rational)


def _leaves(term: Term) -> list[Term]:
    return [leaf for part in term.args for leaf in _leaves(part)] if _is_rational(term) else [term]


def _fraction(term: Term, variables: dict[str, FracElement]) -> FracElement:
    inner = partial(_fraction, variables=variables)
    match term:
        case _ if not _is_rational(term):
            return variables[key(term)]
        case t.Plus(terms):
            return sum(map(inner, terms))
        case t.Times(factors):
            return prod(map(inner, factors))
        case t.Quotient(above, below):
            return inner(above) / inner(below)
        case t.Negative(argument):
            return -inner(argument)
        case t.Power(base, exponent):
            return inner(base) ** int(exponent)
    return QQ(term.p, term.q)


def _factors(polynomial: PolyElement, leaves: list[Term]) -> Term:
    def written(factor: PolyElement) -> Term:
        return gathered(
            algebra.plus(
                t.Times(QQ.to_sympy(number), *map(t.Power, leaves, powers))
                for powers, number in factor.terms()
            )
        )

    number, factors = polynomial.factor_list()
    return t.Times(QQ.to_sympy(number), *(t.Power(written(f), power) for f, power in factors))


def _signed_inside(term: Term) -> Term:
    """Take a leading minus sign into a difference: -a (b - c) is a (c - b)."""
    if isinstance(term, t.Negative):
        [(monomial, number)] = algebra.expand(term, algebra.never).items()
        for factor, exponent in reversed(monomial):
            if exponent == 1 and any(isinstance(s, t.Negative) for s in algebra.summands(factor)):
                rest = algebra.build({tuple(p for p in monomial if p[0] != factor): -number})
                return algebra.times(rest, gathered(t.Negative(factor)))
    return term


@remembered
def simplest(term: Term) -> Term:
    forms = [gathered(term), term, gathered(term, algebra.always)]
    if any(isinstance(part, t.Plus) for part in parts(term)) and size(term) > 5:
        forms.append(factored(term))
    return min((form for form in forms if same(form, term)), key=size)


def is_reordering(first: Term, second: Term) -> bool:
    """Whether two terms differ only in the order and grouping of their terms and factors."""
    return _outline(first) == _outline(second)


def _outline(term: Term) -> object:
    def factors(part: Term, sign: int) -> list[str]:
        match part:
            case t.Times(inner):
                return [name for factor in inner for name in factors(factor, sign)]
            case t.Quotient(above, below):
                return factors(above, sign) + factors(below, -sign)
            case t.Negative(inner):
                return ["-", *factors(inner, sign)]
        if part == 1:
            return []
        inside = [_outline(p) for p in part.args] if is_compound(part) else key(part)
        return [f"{sign} {_outline(part) if isinstance(part, t.Plus) else inside}"]

    return sorted(sorted(factors(summand, 1)) for summand in algebra.summands(term))


def algebra_reason(old: Term, new: Term) -> Reason:
    """What kind of algebra turns one term into the other."""

    def within(kind: type | tuple[type, ...], term: Term) -> list[str]:
        return sorted(key(part) for part in parts(term) if isinstance(part, kind))

    def is_spread(term: Term) -> bool:
        return len(algebra.summands(term)) > 1

    if is_reordering(old, new):
        return Reason("rearranging")
    plain, opened, goal = gathered(old), gathered(old, algebra.always), gathered(new)
    if not is_reordering(opened, gathered(new, algebra.always)):
        for kind, words in _FUNCTION_RULES:
            if within(kind, plain) != within(kind, goal):
                return Reason(words)
    if within((t.Root, t.Absolute), old) and not within((t.Root, t.Absolute), plain) and plain != 0:
        return Reason("squaring and simplifying", backwards="rewriting as a square")
    count = len(algebra.summands(plain))
    if is_reordering(plain, goal):
        cancels = not is_spread(old) and within(t.Quotient, old) and size(new) < size(old)
        if size(new) > size(old) + 2:
            return Reason("rewriting", backwards="simplifying")
        return Reason("cancelling" if cancels else "simplifying", backwards="rewriting")
    if is_reordering(opened, goal):
        if len(algebra.summands(new)) <= count:
            return Reason("multiplying out and collecting terms", backwards="regrouping")
        if isinstance(old, t.Quotient):
            return Reason("dividing each term", backwards="over a common denominator")
        return Reason("multiplying out", backwards="factoring")
    if is_spread(old) and not is_spread(new):
        if isinstance(new, t.Quotient) and within(t.Quotient, old):
            return Reason("over a common denominator", backwards="splitting the fraction")
        if len(algebra.summands(opened)) >= count:
            return Reason("factoring", backwards="multiplying out")
        return Reason("collecting terms", backwards="regrouping")
    if size(new) > size(old) + 2:
        return Reason("rewriting", backwards="simplifying")
    return Reason(
        "simplifying" if size(new) < size(old) else "rearranging", backwards="rearranging"
    )
