"""Moves on derivatives and logarithms."""

from collections.abc import Iterator

from derivations import terms as t
from derivations.proofs import algebra
from derivations.proofs.algebra import ONE, ZERO, plus, times
from derivations.proofs.moves.move import Move
from derivations.proofs.steps import Reason
from derivations.proofs.surface import is_compound, shown
from derivations.terms import Term

LOGARITHMS = Reason("rules of logarithms")


def depends(term: Term, variable: Term) -> bool:
    """Whether a term changes with the variable of a derivative."""
    return bool(t.symbols_of(variable) & t.symbols_of(term))


def _derivative(term: Term, variable: Term) -> Term:
    """The derivative of a named quantity or a moment is left for a later step."""

    def inner(part: Term) -> Term:
        return _derivative(part, variable)

    if not depends(term, variable):
        return ZERO
    match term:
        case _ if term == variable:
            return ONE
        case t.Datum(_, position):
            return t.Delta(position, variable.position)
        case t.Variable():  # sigma, by sigma^2
            return t.Quotient(1, 2 * term)
        case t.Plus(terms):
            return plus(map(inner, terms))
        case t.Negative(argument):
            return times(t.Negative(inner(argument)))
        case t.Times(factors):
            return plus(
                times(*factors[:place], inner(factor), *factors[place + 1 :])
                for place, factor in enumerate(factors)
            )
        case t.Quotient(above, below):
            falling = t.Negative(t.Quotient(t.Times(above, inner(below)), t.Power(below, 2)))
            return plus([times(t.Quotient(inner(above), below)), times(falling)])
        case t.Power(base, exponent) if not depends(exponent, variable):
            return times(exponent, t.Power(base, exponent - 1), inner(base))
        case t.Root(argument):
            return times(t.Quotient(inner(argument), 2 * term))
        case t.Log(argument):
            return times(t.Quotient(inner(argument), argument))
        case t.Exp(argument):
            return times(inner(argument), term)
        case t.Total(body, index, lower, upper):
            fresh = t.fresh_index(t.free(body) | t.free(variable))
            if index in t.free(variable):
                body, index = t.substitute(body, {index: fresh}), fresh
            return t.Total(inner(body), index, lower, upper)
    return t.Derivative(term, variable)


def derivative_moves(term: Term) -> Iterator[Move]:
    body, variable = term.args
    result = _derivative(body, variable)
    if result != term:
        words = "differentiating"
        if isinstance(body, t.Total):
            words = "differentiating each term" + ", by the chain rule" * is_compound(body.body)
        yield Move(term, result, Reason(words))


def evaluation_moves(term: Term) -> Iterator[Move]:
    """Put in the values, once no derivative is left to take."""
    body, variables, values = term.args
    if not any(isinstance(part, t.Derivative) for part in shown(body)):
        result = t.substitute(body, dict(zip(variables, values, strict=True)))
        yield Move(term, result, Reason("putting in the values"))


def _logarithm(argument: Term) -> Term:
    match argument:
        case t.Times(factors):
            return plus(part for f in factors for part in algebra.summands(_logarithm(f)))
        case t.Quotient(above, below):
            return plus([_logarithm(above), t.Negative(t.Log(below))])
        case t.Exp(exponent):
            return exponent
        case t.Power(base, exponent) if not exponent.is_even:
            return t.Times(exponent, t.Log(base))
        case t.Product(body, index, lower, upper):
            return t.Total(t.Log(body), index, lower, upper)
    return ZERO if argument == 1 else t.Log(argument)


def split_logs(term: Term) -> Term:
    """Write the logarithm of each product as a sum."""
    if isinstance(term, t.Log):
        return _logarithm(term.argument)
    return term.func(*map(split_logs, term.args)) if is_compound(term) else term
