"""Moves on derivatives and logarithms."""

from collections.abc import Iterator

from derivations import terms as t
from derivations.kernel.calculus import derivative
from derivations.proofs.moves.move import Move
from derivations.proofs.school import algebra
from derivations.proofs.school.algebra import ONE, ZERO, plus, times
from derivations.proofs.school.surface import atoms, is_compound, replace, shown
from derivations.proofs.school.tidying import gathered
from derivations.proofs.steps import Reason
from derivations.terms import Term

LOGARITHMS = Reason("rules of logarithms")
_FUNCTIONS = (t.Power, t.Root, t.Absolute, t.Log, t.Exp)
_UNKNOWN = t.Variable("#atom")


def depends(term: Term, variable: Term) -> bool:
    """Whether a term changes with the variable of a derivative."""
    return bool(t.symbols_of(variable) & t.symbols_of(term))


def _derivative(term: Term, variable: Term) -> Term:
    """By the chain rule through each atom, so that the reader's own quantities stay whole."""
    found = []
    for atom in atoms(term).values():
        if depends(atom, variable):
            outer = derivative(replace(term, {atom: _UNKNOWN}), _UNKNOWN)
            found.append(
                times(gathered(replace(outer, {_UNKNOWN: atom})), _of_atom(atom, variable))
            )
    return plus(found)


def _of_atom(atom: Term, variable: Term) -> Term:
    """The derivative of a named quantity or a moment is left for a later step."""
    match atom:
        case _ if atom == variable:
            return ONE
        case t.Datum(_, position):
            return t.Delta(position, variable.position)
        case t.Variable():  # sigma, by sigma^2
            return t.Quotient(1, 2 * atom)
        case t.Total(body, index, lower, upper):
            if index in t.free(variable):
                fresh = t.fresh_index(t.free(body) | t.free(variable))
                body, index = t.substitute(body, {index: fresh}), fresh
            return t.Total(_derivative(body, variable), index, lower, upper)
    return t.Derivative(atom, variable)


def derivative_moves(term: Term) -> Iterator[Move]:
    """Each function that the chain rule has to pass through makes the step harder to follow."""
    body, variable = term.args
    result = _derivative(body, variable)
    if result == term:
        return
    outer = [part for part in shown(body) if isinstance(part, _FUNCTIONS)]
    chained = [part for part in outer if is_compound(part.args[0]) and depends(part, variable)]
    words = "differentiating" + " each term" * isinstance(body, t.Total)
    reason = Reason(words + ", by the chain rule" * bool(chained))
    yield Move(term, result, reason, toll=2 * len(chained[1:]))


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
