"""Derivatives, by the usual rules, on terms."""

from collections.abc import Callable, Set

from sympy import Integer, S

from derivations.kernel.algebra import Unproved
from derivations.terms import (
    Absolute,
    At,
    Covariance,
    Datum,
    Delta,
    Derivative,
    Exp,
    Expectation,
    Index,
    Log,
    Named,
    Negative,
    Optimum,
    Plus,
    Power,
    Product,
    Quotient,
    Repeated,
    Root,
    Term,
    Times,
    Total,
    Variable,
    Variance,
    free,
    fresh_index,
    has_expectation,
    n,
    substitute,
    subterms,
    symbols_of,
)

SIZE_LIMIT = 5000


def work_out(term: Term, tied: Set[Term], derive: Callable[[Term, Term], Term]) -> Term:
    """The term with no `At`, with `derive` for each `Derivative`, and with all its conditions.

    `tied` holds the symbols that are random or that a law is stated in. An expectation depends on
    those even where it does not show them, so they cannot be varied under one.
    """
    done: dict[Term, Term] = {}

    def visit(part: Term) -> Term:
        if part not in done:
            parts = tuple(map(visit, part.args))
            done[part] = part if parts == part.args else part.func(*parts)
            if isinstance(part, Derivative | At):
                done[part] = remove(done[part])
        return done[part]

    def remove(part: Term) -> Term:
        inner = list(subterms(part.body))
        if len(inner) > SIZE_LIMIT or any(isinstance(each, Optimum) for each in inner):
            raise Unproved("this derivative or substitution is outside the method")
        varied = symbols_of(*part.args[1:])
        if varied & tied and has_expectation(part.body):
            raise Unproved("varying a part of the model under an expectation is outside the method")
        if isinstance(part, At):
            values = dict(map(_setting, part.variables, part.values, strict=True))
            return Plus(substitute(part.body, values), Times(0, *values.values()))
        return Plus(derive(part.body, part.variable), Times(0, part.body))

    return visit(term)


def _unfolded(term: Term) -> Term:
    return _unfolded(term.definition) if isinstance(term, Named) else term


def _is_squared_variable(term: Term) -> bool:
    return isinstance(term, Power) and isinstance(term.base, Variable) and term.exponent == 2


def _setting(variable: Term, value: Term) -> tuple[Term, Term]:
    """A variable or index with its value. To set sigma^2 is to set sigma, which is positive."""
    variable = _unfolded(variable)
    if _is_squared_variable(variable):
        variable, value = variable.base, Root(value)
    if not isinstance(variable, Variable | Index) or variable == n:
        raise Unproved("a value for this quantity is outside the method")
    return variable, value


def derivative(term: Term, variable: Term) -> Term:
    """Differentiate a term that holds no derivative."""
    variable = _unfolded(variable)
    if _is_squared_variable(variable):
        # exp(log s) is s, with the condition that s is positive.
        return Quotient(derivative(term, variable.base), Times(2, Exp(Log(variable.base))))
    if not isinstance(variable, Variable | Datum) or variable == n:
        raise Unproved("a derivative by this quantity is outside the method")
    symbol = variable if isinstance(variable, Variable) else Datum(variable.name, 0)
    done: dict[Term, Term] = {}

    def d(part: Term) -> Term:
        if part not in done:
            done[part] = rule(part) if symbol in symbols_of(part) else S.Zero
        return done[part]

    def rule(part: Term) -> Term:
        match part:
            case Variable():
                return S.One
            case Datum(_, position) if isinstance(variable, Datum):
                return Delta(position, variable.position)
            case Named(_, definition):
                return d(definition)
            case Plus() | Negative() | Expectation():
                return part.func(*map(d, part.args))
            case Times(factors):
                varying = [(k, d(f)) for k, f in enumerate(factors) if d(f) != 0]
                return Plus(0, *(Times(*factors[:k], df, *factors[k + 1 :]) for k, df in varying))
            case Quotient(top, bottom):
                return Quotient(Plus(d(top), Negative(Times(part, d(bottom)))), bottom)
            case Power(base, Integer() as power):
                return Times(power, Power(base, power - 1), d(base)) if power else S.Zero
            case Power(base, power):
                by_power = Times(d(power), Log(base)) if d(power) != 0 else S.Zero
                return Times(part, Plus(by_power, Quotient(Times(power, d(base)), base)))
            case Root(argument):
                return Quotient(d(argument), Times(2, part))
            case Absolute(argument):
                return Quotient(Times(argument, d(argument)), part)
            case Log(argument):
                return Quotient(d(argument), argument)
            case Exp(argument):
                return Times(part, d(argument))
            case Variance(argument):
                return Times(2, Covariance(argument, d(argument)))
            case Covariance(first, second):
                return Plus(Covariance(d(first), second), Covariance(first, d(second)))
            case Repeated(body, index, lower, upper) if symbol not in symbols_of(lower, upper):
                if index in free(variable):
                    other = fresh_index(free(body) | free(variable))
                    return d(part.func(substitute(body, {index: other}), other, lower, upper))
                if isinstance(part, Product):
                    return Times(part, Total(Quotient(d(body), body), index, lower, upper))
                return Total(d(body), index, lower, upper)
        raise Unproved("this derivative is outside the method")

    return d(term)
