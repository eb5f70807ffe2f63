"""Multiplying out and collecting, in a way that leaves chosen brackets closed."""

from collections.abc import Callable, Iterable, Mapping
from functools import reduce
from itertools import starmap

from gmpy2 import mpq
from sympy import Rational, pi

from derivations import terms as t
from derivations.latex.plain import to_text
from derivations.proofs.school.surface import remembered, replace
from derivations.terms import Relation, Term

type Monomial = tuple[tuple[Term, int], ...]
type Polynomial = Mapping[Monomial, mpq]
type Test = Callable[[Term], bool]

ZERO, ONE = t.as_term(0), t.as_term(1)
MOMENTS = (t.Expectation, t.Variance, t.Covariance)
_OPERATORS = (*MOMENTS, t.Repeated, t.Derivative, t.Log, t.Exp)
_MOST_PRODUCTS = 400
_MOST_REPEATS = 8


class TooLong(Exception):
    """Multiplied out, the term would be too long to show."""


def never(_: Term) -> bool:
    return False


def always(_: Term) -> bool:
    return True


@remembered
def _place(factor: Term) -> tuple[int, str]:
    """Where a factor stands in a product, as in 2 n sigma^2 x_i e_i."""
    text = to_text(factor)
    if factor in (pi, t.n) or (t.free(factor) == {t.n} and text.startswith("n ")):
        return 0, text
    if isinstance(factor, _OPERATORS):
        return 7 + isinstance(factor, t.Repeated), text
    if t.free_indices(factor):
        return 5 + text.startswith(("e", "U")), text
    if isinstance(factor, t.Variable | t.Named):
        return (1 if not text[0].isascii() else 4 if text[0].isupper() else 2), text
    return 3, text


def _multiply(first: Polynomial, second: Polynomial) -> Polynomial:
    if len(first) * len(second) > _MOST_PRODUCTS:
        raise TooLong
    return _add(
        {_merge(one, other): a * b} for one, a in first.items() for other, b in second.items()
    )


@remembered
def _merge(first: Monomial, second: Monomial) -> Monomial:
    powers = dict(first)
    for factor, exponent in second:
        powers[factor] = powers.get(factor, 0) + exponent
    return tuple((f, powers[f]) for f in sorted(powers, key=_place) if powers[f])


def _add(polynomials: Iterable[Polynomial]) -> Polynomial:
    result: dict[Monomial, mpq] = {}
    for polynomial in polynomials:
        for monomial, number in polynomial.items():
            result[monomial] = result.get(monomial, 0) + number
    return {monomial: number for monomial, number in result.items() if number}


def _raise(base: Term, exponent: int, opens: Test) -> Polynomial:
    if isinstance(base, t.Root) and exponent % 2 == 0:
        return _raise(base.argument, exponent // 2, opens)
    if isinstance(base, t.Absolute) and exponent % 2 == 0:
        return _raise(base.argument, exponent, opens)
    if abs(exponent) > _MOST_PRODUCTS:
        raise TooLong
    inner = expand(base, opens if exponent > 0 else never)
    if len(inner) == 1:
        [(monomial, number)] = inner.items()
        if base in dict(monomial):
            return {_merge((), ((base, exponent),)): number}
        powers = (_raise(factor, power * exponent, never) for factor, power in monomial)
        return reduce(_multiply, powers, {(): number**exponent})
    if not inner and exponent < 0:
        return {((base, exponent),): mpq(1)}
    return reduce(_multiply, [inner] * exponent, expand(ONE, never))


def expand(term: Term, opens: Test) -> Polynomial:
    """Multiply out the brackets that `opens` accepts. Other parts stay whole, as factors."""
    match term:
        case Rational():
            return {(): mpq(term.p, term.q)} if term else {}
        case t.Plus(terms) if opens(term):
            return _add(expand(part, opens) for part in terms)
        case t.Negative(argument):
            return {monomial: -number for monomial, number in expand(argument, opens).items()}
        case t.Times(factors):
            return reduce(_multiply, (expand(factor, opens) for factor in factors))
        case t.Quotient(numerator, denominator):
            return _multiply(expand(numerator, opens), _raise(denominator, -1, opens))
        case t.Power(base, exponent) if exponent.is_Integer:
            return _raise(base, int(exponent), opens)
    return {((term, 1),): mpq(1)}


def summands(term: Term, opens: Test = always) -> list[Term]:
    """The terms of a sum with their signs, through the lone brackets that `opens` accepts."""
    match term:
        case t.Plus(terms) if opens(term):
            return [inner for part in terms for inner in summands(part, opens)]
        case t.Negative(argument):
            return [negated(inner) for inner in summands(argument, opens)]
    return [term]


def factors(term: Term) -> list[Term]:
    """The factors of a product, with repeats."""
    match term:
        case t.Times(parts):
            return [factor for part in parts for factor in factors(part)]
        case t.Power(base, exponent) if exponent.is_Integer and 0 < exponent <= _MOST_REPEATS:
            return factors(base) * int(exponent)
    return [term]


def negated(term: Term) -> Term:
    return term.argument if isinstance(term, t.Negative) else t.Negative(term)


def spread(term: Term, opens: Test = never) -> Polynomial:
    """As `expand`, but the outermost sum is always opened."""
    return _add(expand(part, opens) for part in summands(term))


def collect(polynomial: Polynomial, varies: Test) -> list[tuple[Term, Term]]:
    """Pairs of a coefficient that does not vary and a product of factors that do."""
    groups: dict[Monomial, dict[Monomial, mpq]] = {}
    for monomial, number in polynomial.items():
        varying = tuple(power for power in monomial if varies(power[0]))
        fixed = tuple(power for power in monomial if power not in varying)
        groups.setdefault(varying, {})[fixed] = number
    return [(build(fixed), build({varying: mpq(1)})) for varying, fixed in groups.items()]


def constants_apart(term: Term, varies: Test) -> list[tuple[Term, Term]]:
    """As `collect`, for a term whose brackets all stay closed."""
    return collect(expand(term, never), varies)


def _product(number: int, powers: Iterable[tuple[Term, int]]) -> Term:
    factors = [
        factor if exponent == 1 else t.Power(factor, exponent) for factor, exponent in powers
    ]
    if number != 1 or not factors:
        factors.insert(0, t.as_term(number))
    return factors[0] if len(factors) == 1 else t.Times(*factors)


@remembered
def _monomial(monomial: Monomial, number: mpq) -> Term:
    if number < 0:
        return t.Negative(_monomial(monomial, -number))
    above = [(factor, exponent) for factor, exponent in monomial if exponent > 0]
    below = _product(int(number.denominator), [(f, -e) for f, e in monomial if e < 0])
    if below == ONE:
        return _product(int(number.numerator), above)
    is_tall = any(isinstance(factor, t.Repeated) for factor, e in monomial if e < 0)
    beside = [power for power in above if isinstance(power[0], _OPERATORS) and not is_tall]
    fraction = t.Quotient(
        _product(int(number.numerator), [p for p in above if p not in beside]), below
    )
    return t.Times(fraction, _product(1, beside)) if beside else fraction


def build(polynomial: Polynomial) -> Term:
    return positive_first(starmap(_monomial, polynomial.items()))


def positive_first(terms: Iterable[Term]) -> Term:
    """A sum that starts with a positive term if it has one."""
    kept = [term for term in terms if term is not ZERO]
    first = next((k for k, term in enumerate(kept) if not isinstance(term, t.Negative)), 0)
    return plus(kept[first : first + 1] + kept[:first] + kept[first + 1 :])


def plus(terms: Iterable[Term]) -> Term:
    kept = [term for term in terms if term is not ZERO]
    return t.Plus(*kept) if len(kept) > 1 else kept[0] if kept else ZERO


def at_row(term: Term, index: Term, row: Term) -> Term:
    """A term with one row in place of an index, where delta_ii is then 1."""
    moved = t.substitute(term, {index: row})
    return replace(moved, {t.Delta(row, row): ONE})


def times(*factors: Term) -> Term:
    """A product with its numbers, signs and like factors gathered."""
    return build(expand(t.Times(*factors), never))


def scaled(coefficient: Term, term: Term) -> Term:
    """coefficient * term, in that order."""
    if isinstance(coefficient, t.Negative):
        return negated(scaled(coefficient.argument, term))
    if ONE in (coefficient, term):
        return term if coefficient == ONE else coefficient
    return t.Times(
        *(f for p in (coefficient, term) for f in (p.args if isinstance(p, t.Times) else [p]))
    )


def ordered(inequality: Relation) -> tuple[Term, Term]:
    """The smaller side and the larger."""
    return inequality.sides if "<" in inequality.sign else inequality.sides[::-1]


@remembered
def excess(inequality: Relation) -> Term:
    """The larger side less the smaller."""
    small, large = ordered(inequality)
    if large == 0:
        return negated(small)
    if isinstance(small, t.Negative):
        return t.Plus(large, small.argument)
    return plus([large, ZERO if small == 0 else t.Negative(small)])
