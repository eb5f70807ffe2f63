"""Take the roots out of a term in which they appear only squared, as in s_y^2."""

from collections import Counter
from functools import lru_cache

from sympy import Rational

from derivations.proofs.lean.syntax import power, product
from derivations.terms import Absolute, Named, Negative, Power, Quotient, Root, Term, Times


@lru_cache(maxsize=1 << 12)
def is_rooted(term: Term) -> bool:
    """Whether the term has a root or an absolute value as a factor."""
    match term:
        case Root() | Absolute():
            return True
        case Power(base, Rational() as exponent):
            return bool(exponent.q == 2 or (exponent.is_odd and is_rooted(base)))
        case Named(_, definition):
            return is_rooted(definition)
        case Times() | Quotient() | Negative():
            return any(map(is_rooted, term.args))
    return False


def squared(term: Term) -> Term:
    """The square of a term. That of a named root is a quantity with a name of its own."""
    if not is_rooted(term):
        return Power(term, 2)
    match term:
        case Root(argument):
            return argument
        case Absolute(argument) | Negative(argument):
            return squared(argument)
        case Power(base, exponent) if exponent.q == 2:
            return power(base, exponent.p)
        case Power(base, exponent):
            return power(squared(base), exponent.p)
        case Named(label, definition, arguments):
            square = squared(definition)
            has_name = isinstance(square, Named) and square.label == label + "^2"
            return square if has_name else Named(label + "^2", square, *arguments)
    return term.func(*map(squared, term.args))


def paired(term: Term) -> Term:
    """An even power of a root, or a product that has a root twice, by way of the root's square."""
    match term:
        case Power(base, exponent) if exponent.is_even and is_rooted(base):
            return power(squared(base), exponent // 2)
        case Times(factors):
            roots = Counter(filter(is_rooted, factors))
            if roots and all(count % 2 == 0 for count in roots.values()):
                squares = [power(squared(root), count // 2) for root, count in roots.items()]
                return product([*(factor for factor in factors if factor not in roots), *squares])
    return term
