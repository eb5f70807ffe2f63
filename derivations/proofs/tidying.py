"""Simpler forms of a term, by school algebra alone."""

from sympy import QQ, Rational
from sympy.polys.rings import PolyElement, PolyRing, ring

from derivations import terms as t
from derivations.proofs import algebra
from derivations.proofs.surface import is_compound, key, parts, remembered, same, size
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
    polynomials, *variables = ring([f"v{place}" for place in range(len(leaves))], QQ)
    try:
        above, below = _fraction(plain, dict(zip(leaves, variables, strict=True)), polynomials)
    except algebra.TooLong:
        return term
    if not below:
        return term
    top, bottom = (_factors(part, list(leaves.values())) for part in above.cancel(below))
    return _signed_inside(algebra.times(t.Quotient(top, bottom)))


def _is_rational(term: Term) -> bool:
    if isinstance(term, t.Power):
        return bool(term.exponent.is_Integer and abs(term.exponent) < 9)
    return isinstance(term, t.Plus | t.Times | t.Quotient | t.Negative | Rational)


def _leaves(term: Term) -> list[Term]:
    return [leaf for part in term.args for leaf in _leaves(part)] if _is_rational(term) else [term]


def _fraction(
    term: Term, variables: dict[str, PolyElement], polynomials: PolyRing
) -> tuple[PolyElement, PolyElement]:
    """A numerator and a denominator. Long ones would be slow to factor, and no use to a reader."""
    one = polynomials.one
    if not _is_rational(term):
        return variables[key(term)], one
    if isinstance(term, Rational):
        return one * QQ(term.p, term.q), one
    (above, below), *rest = (_fraction(part, variables, polynomials) for part in term.args)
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
            _, ours, theirs = below.cofactors(bottom)
            above, below = above * theirs + top * ours, below * theirs
        else:
            above, below = above * top, below * bottom
        if len(above) + len(below) > _MOST_TERMS:
            raise algebra.TooLong
    return above, below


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
