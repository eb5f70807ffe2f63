"""Between our terms and SymPy's everyday expressions."""

from collections.abc import Callable, Mapping

import sympy
from sympy.core.relational import Relational
from sympy.core.symbol import Str

from derivations.terms import nodes
from derivations.terms.binding import substitute, subterms, symbols_of
from derivations.terms.nodes import Relation, Sign, Term

ALIKE: dict[type, Callable[..., Term]] = {
    nodes.Plus: sympy.Add,
    nodes.Times: sympy.Mul,
    nodes.Power: sympy.Pow,
    nodes.Absolute: sympy.Abs,
    nodes.Log: sympy.log,
    nodes.Exp: sympy.exp,
    nodes.Delta: sympy.KroneckerDelta,
}
OURS = {theirs: ours for ours, theirs in ALIKE.items()}
DECLARED: dict[str, Sign] = {
    "positive": ">",
    "negative": "<",
    "nonnegative": ">=",
    "nonpositive": "<=",
    "nonzero": "!=",
}
GREEK = {"alpha", "beta", "gamma", "delta", "epsilon", "theta", "lambda", "mu", "sigma", "tau"}


def from_sympy(relation: Relational) -> Relation:
    """A SymPy relation, which may also hold our terms, as a claim.

    `IndexedBase` stands for a column, whose rows count from 1. Symbols are known by name alone:
    `Symbol("n")` is the sample size and `Symbol("beta")` the slope. Raises `ValueError` for what
    the language lacks.

    >>> x, i, n = sympy.IndexedBase("x"), sympy.Symbol("i"), sympy.Symbol("n")
    >>> type(from_sympy(sympy.Sum(x[i] ** 2, (i, 1, n)) >= 0).left).__name__
    'Total'
    """
    if not isinstance(relation, Relational):
        raise ValueError(
            f"expected a relation but got {type(relation).__name__}; "
            "if SymPy has already evaluated it, build it with evaluate=False"
        )
    holders: list[Term] = []
    for part in subterms(relation):
        if isinstance(part, sympy.Indexed | sympy.KroneckerDelta):
            holders += part.indices if isinstance(part, sympy.Indexed) else part.args
        elif isinstance(part, sympy.Sum | sympy.Product):
            holders += part.variables
    symbols = (p for term in holders for p in subterms(term) if isinstance(p, sympy.Symbol))
    indices = {nodes.Variable(_name(s)): nodes.Index(s.name) for s in symbols if s.name != "n"}
    sign: Sign = "=" if relation.rel_op == "==" else relation.rel_op
    left, right = (substitute(_ours(side), indices) for side in relation.args)
    return Relation(left, sign, right)


def declared_signs(relation: Relational) -> tuple[Relation, ...]:
    """What the symbols and columns of a SymPy relation were declared to be, as assumptions.

    >>> a = sympy.Symbol("a", positive=True)
    >>> declared_signs(a + 1 / a >= 2) == (nodes.Variable("a") > 0,)
    True
    """
    claim = from_sympy(relation)
    used, found = symbols_of(*claim.sides) - {nodes.n}, []
    for symbol in subterms(relation):
        signs = (sign for name, sign in DECLARED.items() if getattr(symbol, f"is_{name}", None))
        if isinstance(symbol, sympy.Symbol | sympy.IndexedBase) and (sign := next(signs, None)):
            is_column = isinstance(symbol, sympy.IndexedBase)
            ours = nodes.Datum(_name(symbol), nodes.i) if is_column else _ours(symbol)
            found += [Relation(ours, sign, sympy.S.Zero)] if symbols_of(ours) <= used else []
    return tuple(found)


def _name(symbol: Term) -> str:
    return "\\" + symbol.name if symbol.name in GREEK else str(symbol.name)


def _ours(term: Term) -> Term:
    match term:
        case sympy.Rational() | Str():
            return term
        case nodes.Node() | sympy.Tuple():
            return term.func(*map(_ours, term.args))
        case sympy.Float():
            return sympy.Rational(repr(float(term)))
        case sympy.Symbol() | sympy.Idx():
            return nodes.Variable(_name(term))
        case sympy.Indexed() if term.rank == 1:
            return nodes.Datum(_name(term.base), _ours(term.indices[0]))
        case sympy.Sum() | sympy.Product():
            body = _ours(term.function)
            for symbol, lower, upper in term.limits:
                index = nodes.Index(symbol.name)
                kind = nodes.Total if isinstance(term, sympy.Sum) else nodes.Product
                body = kind(
                    substitute(body, {_ours(symbol): index}), index, _ours(lower), _ours(upper)
                )
            return body
        case sympy.log() if len(term.args) == 2:  # to a base
            return nodes.Quotient(*(nodes.Log(_ours(part)) for part in term.args))
        case sympy.KroneckerDelta() if len(term.args) > 2:  # with a range for its indices
            return nodes.Delta(*map(_ours, term.args[:2]))
        case sympy.Derivative():
            body = _ours(term.expr)
            for variable in term.variables:
                body = nodes.Derivative(body, _ours(variable))
            return body
    if term is sympy.pi:
        return term
    if term is sympy.E:
        return nodes.Exp(1)
    if term.func in OURS:
        return OURS[term.func](*map(_ours, term.args))
    raise ValueError(f"SymPy's {type(term).__name__} is not part of the language of claims")


def to_sympy(term: Term, symbols: Mapping[Term, Term] | None = None) -> Term:
    """A formula with no sums or expectations, as an expression that `lambdify` takes.

    The terms in `symbols` become their values there. Other names become symbols of their label.
    """
    if symbols and term in symbols:
        return symbols[term]
    if isinstance(term, nodes.Named | nodes.Variable):
        return sympy.Symbol(term.args[0].name)
    if not isinstance(term, nodes.Node):
        return term
    if type(term) not in {*ALIKE, nodes.Negative, nodes.Quotient, nodes.Root}:
        raise ValueError(f"a {type(term).__name__} must be given a symbol of its own")
    parts = [to_sympy(part, symbols) for part in term.args]
    match term:
        case nodes.Negative():
            return -parts[0]
        case nodes.Quotient():
            return parts[0] / parts[1]
        case nodes.Root():
            return sympy.sqrt(*parts)
    return ALIKE[type(term)](*parts)
