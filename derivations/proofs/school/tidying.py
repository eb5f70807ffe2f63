"""Simpler forms of a term, by school algebra alone."""

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from sympy import Rational

from derivations import terms as t
from derivations.proofs.school import algebra
from derivations.proofs.school.surface import is_compound, key, parts, remembered, same, size
from derivations.terms import Term

_LARGEST_TO_FACTOR = 60
_MOST_VARIABLES = 9
_MOST_TERMS = 24


def _inner(term: Term) -> Term:
    """The term with what is inside its brackets and roots gathered."""
    if not is_compound(term):
        return term
    if isinstance(term, t.Root | t.Absolute | t.Log | t.Exp):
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
    ring = fmpq_mpoly_ctx.get(("v", len(leaves)))
    try:
        above, below = _fraction(plain, dict(zip(leaves, ring.gens(), strict=True)), ring)
    except algebra.TooLong:
        return term
    if not below:
        return term
    common = above.gcd(below)
    top, bottom = (_factors(part / common, list(leaves.values())) for part in (above, below))
    return _signed_inside(algebra.times(t.Quotient(top, bottom)))


def _is_rational(term: Term) -> bool:
    if isinstance(term, t.Power):
        return bool(term.exponent.is_Integer and abs(term.exponent) < 9)
    return isinstance(term, t.Plus | t.Times | t.Quotient | t.Negative | Rational)


def _leaves(term: Term) -> list[Term]:
    return [leaf for part in term.args for leaf in _leaves(part)] if _is_rational(term) else [term]


def _fraction(
    term: Term, variables: dict[str, fmpq_mpoly], ring: fmpq_mpoly_ctx
) -> tuple[fmpq_mpoly, fmpq_mpoly]:
    """A numerator and a denominator. Long ones would be slow to factor, and no use to a reader."""
    one = ring.constant(1)
    if not _is_rational(term):
        return variables[key(term)], one
    if isinstance(term, Rational):
        return ring.constant(fmpq(term.p, term.q)), one
    (above, below), *rest = (_fraction(part, variables, ring) for part in term.args)
    match term:
        case t.Negative():
            return -above, below
        case t.Power(_, exponent):
            base = (above, below) if exponent > 0 else (below, above)
            above, below, rest = one, one, [base] * abs(int(exponent))
        case t.Quotient():
            rest = [rest[0][::-1]]
    for top, bottom in rest:
        if isinstance(term, t.Plus):
            common = below.gcd(bottom)
            ours, theirs = below / common, bottom / common
            above, below = above * theirs + top * ours, below * theirs
        else:
            above, below = above * top, below * bottom
        if len(above) + len(below) > _MOST_TERMS:
            raise algebra.TooLong
    return above, below


def _number(value: fmpq) -> Term:
    return Rational(int(value.p), int(value.q))


def _factors(polynomial: fmpq_mpoly, leaves: list[Term]) -> Term:
    def written(factor: fmpq_mpoly) -> Term:
        return gathered(
            algebra.plus(
                t.Times(_number(number), *map(t.Power, leaves, map(int, powers), strict=True))
                for powers, number in factor.terms()
            )
        )

    number, factors = polynomial.factor()
    return t.Times(_number(number), *(t.Power(written(f), int(power)) for f, power in factors))


def _signed_inside(term: Term) -> Term:
    """Take a leading minus sign into a difference: -a (b - c) is a (c - b)."""
    if isinstance(term, t.Negative):
        [(monomial, number)] = algebra.expand(term, algebra.never).items()
        for factor, exponent in reversed(monomial):
            is_difference = any(isinstance(s, t.Negative) for s in algebra.summands(factor))
            if abs(exponent) == 1 and is_difference and t.symbols_of(factor) != {t.n}:
                rest = algebra.build({tuple(p for p in monomial if p[0] != factor): -number})
                return algebra.times(rest, t.Power(gathered(t.Negative(factor)), exponent))
    return term


@remembered
def simplest(term: Term) -> Term:
    forms = [gathered(term), term, gathered(term, algebra.always)]
    if any(isinstance(part, t.Plus) for part in parts(term)) and size(term) > 5:
        forms.append(factored(term))
    return min((form for form in forms if same(form, term)), key=size)
