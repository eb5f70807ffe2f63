"""Functions: log and exp, the normal density, and those that the author or the theory defines."""

from collections.abc import Sequence
from dataclasses import replace

from derivations.documents.meaning.calculus import estimates_in, is_primed
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import fit_in, position, regression
from derivations.documents.meaning.readings import Option, Reading
from derivations.documents.meaning.scope import Definition
from derivations.documents.meaning.sums import Applied, average
from derivations.documents.meaning.vocabulary import chosen, column_of, usual
from derivations.latex.symbols import Symbol, powered, symbol_of, symbols_in
from derivations.latex.syntax import (
    Node,
    Unreadable,
    head,
    is_round,
    joined,
    name,
    parts_of,
    scripts,
)
from derivations.terms import (
    Derivative,
    Exp,
    Index,
    Log,
    Named,
    Power,
    Root,
    Term,
    Variable,
    at,
    free,
    free_indices,
    substitute,
    subterms,
)
from derivations.theory.model import beta, normal_density, sigma

FUNCTION_NAMES = ("log", "exp", "E", "Var", "Cov", "Corr", "se", "sd", "Bias")
_STOPS = ("sum", "prod", *FUNCTION_NAMES)
_FUNCTION_LETTERS = {*"fghFGHLPQJMlq", "Pr", r"\ell", r"\phi", r"\Phi", r"\psi", r"\Gamma"}
_OBJECTIVES = ("S", "Q", "SS", "SSE", "RSS", "SSR")
_DENSITIES = ("p", "P", "Pr", r"\pi", "q")


def argument_of(factors: Sequence[Node]) -> tuple[Node, Node | None, Sequence[Node]]:
    """What a function applies to, the power on its bracket, and the factors after it."""
    if not factors or factors[0].kind in ("times", "slash"):
        raise Unreadable("a function has no argument")
    first = factors[0]
    if is_round(first):
        return first.parts[0], None, factors[1:]
    if first.kind == "sup" and is_round(first.parts[0]):
        return first.parts[0].parts[0], first.parts[1], factors[1:]
    stop = len(factors)
    if head(first) not in _STOPS:
        ends = (
            k for k, f in enumerate(factors) if f.kind in ("times", "slash") or head(f) in _STOPS
        )
        stop = next(ends, stop)
    return joined("product", factors[:stop]), None, factors[stop:]


def raised(term: Term, exponent: Node | None, context: Context) -> Term:
    return term if exponent is None else Power(term, context.term(exponent))


def elementary(factors: Sequence[Node], context: Context) -> Applied:
    if head(factors[0]) not in ("log", "exp"):
        return None
    _, base, power = scripts(factors[0])
    argument, exponent, rest = argument_of(factors[1:])
    inside = context.term(argument)
    if exponent is not None:
        options = Option("outside"), Option("inside", "a power belongs to a function's argument")
        if context.choose(("power", argument), *options) == "inside":
            inside, exponent = raised(inside, exponent, context), None
    term = Log(inside) if head(factors[0]) == "log" else Exp(inside)
    if base not in (None, name("e")):
        term = term / Log(context.term(base))
    return raised(raised(term, exponent, context), power, context), rest


def arguments_in(content: Node) -> list[Node]:
    """The arguments of f(a, b | c), with the bar as one more comma."""
    halves = content.parts if content.kind == "given" else (content,)
    return [item for half in halves for item in parts_of("list", half)]


def is_call(symbol: Symbol, content: Node, context: Context) -> bool:
    """Whether f(x) is a function's value and not a product."""
    if content.kind in ("list", "given", "relation") or symbol.key in context.scope.functions:
        return True
    single = content.kind != "sum"
    if symbol.base.lower() == "y" and symbol.accents == ("hat",) and not symbol.indices:
        return single
    if symbol.key in context.scope.definitions or usual(symbol, context):
        return single and symbol.base in (*_OBJECTIVES, "MSE") and not symbol.tags
    if any(inner.base == symbol.base for inner in symbols_in(content)):
        return False
    if symbol.indices:
        return content.kind == "name" or symbol.base in _FUNCTION_LETTERS
    word = symbol.is_word
    return word or symbol.base in _FUNCTION_LETTERS or (powered(content) is not None)


def call(factors: Sequence[Node], context: Context) -> Applied:
    found = powered(factors[0])
    bracket = scripts(factors[1])[0] if found and len(factors) > 1 else None
    if not found or bracket is None or not is_round(bracket) or factors[1].kind == "sub":
        return None
    symbol, power = found
    if symbol.base in context.bound or not is_call(symbol, bracket.parts[0], context):
        return None
    term = _value(symbol, bracket.parts[0], context)
    return raised(raised(term, power, context), scripts(factors[1])[2], context), factors[2:]


def _value(symbol: Symbol, content: Node, context: Context) -> Term:
    nodes = arguments_in(content)
    if symbol.base in ("mean", "avg") and symbol.key not in context.scope.functions:
        return average(Node("bracket", "<", (content,)), content, context)
    if symbol.stem in ("N", r"\phi", r"\mathrm{Normal}") and len(nodes) == 3:
        return normal_density(*(context.term(node) for node in nodes))
    term = defined_value(symbol, content, context)
    if term is None and context.regression:
        term = usual_value(symbol, nodes, context)
    if term is None and is_primed(symbol) and len(nodes) == 1:
        term = _derivative(symbol, content, context)
    if term is not None:
        return term
    if context.averaging and content.kind not in ("given", "relation"):
        inside = [context.term(node) for node in nodes]
        if not free_indices(*inside):
            unknown = Variable(f"{symbol}({content})")
            context.reading.findings.random[unknown] = None
            context.doubt_gravely(f"{symbol} is a function with no definition")
            return unknown
    raise Unreadable(f"{symbol}({content}) has no definition that could be read")


def _derivative(symbol: Symbol, argument: Node, context: Context) -> Term | None:
    """f'(b) or f''(b), for a function of one variable."""
    function = replace(symbol, marks="")
    if definition := context.scope.function(function.key, 1):
        variable = definition.parameters[0]
        term = chosen(definition, context) if definition.terms else None
    else:
        variable = beta
        fit = fit_in(context) if context.regression and function.stem in _OBJECTIVES else None
        term = fit.sum_of_squares if fit and not fit.has_intercept else None
    if term is None or not isinstance(variable, Variable) or variable not in free(term):
        return None
    for _ in symbol.marks:
        term = Derivative(term, variable)
    value = context.term(argument)
    return term if value == variable else at(term, {variable: value})


def parameter_of(node: Node, context: Context) -> Term:
    """An argument as a term, or as a mere label if it is a vector or a set of data."""
    try:
        return context.but(reading=Reading()).term(node)
    except Unreadable:
        return Variable(str(node))


def defined_value(symbol: Symbol, content: Node, context: Context) -> Term | None:
    nodes = arguments_in(content)
    candidates = list(reversed(context.scope.functions.get(symbol.key, [])))
    if (plain := context.scope.definitions.get(symbol.key)) and plain.terms and context.regression:
        candidates.append(plain)
    for definition in candidates:
        parameters = definition.parameters or fit_in(context).coefficients
        if len(parameters) == len(nodes) and definition.terms:
            literal = symbol.base in _DENSITIES or content.kind == "given"
            term = _applied(definition, parameters, nodes, literal, context)
            if term is not None:
                own = [Index(index) for index in definition.symbol.indices]
                return substitute(term, dict(zip(own, map(Index, symbol.indices), strict=True)))
    return None


def _applied(
    definition: Definition,
    parameters: Sequence[Term],
    nodes: Sequence[Node],
    literal: bool,
    context: Context,
) -> Term | None:
    """A definition with its arguments in place. A density's letters say which density it is."""
    changed = [
        (p, node)
        for p, node in zip(parameters, nodes, strict=True)
        if parameter_of(node, context) != p
    ]
    if literal and not all(
        any(s.accents == ("hat",) for s in symbols_in(node)) for _, node in changed
    ):
        return None
    term = chosen(definition, context)
    if not definition.parameters:
        term = term.xreplace(estimates_in(context))
    return _substituted(term, [(parameter, context.term(node)) for parameter, node in changed])


def _substituted(term: Term, pairs: Sequence[tuple[Term, Term]]) -> Term | None:
    body = term.definition if isinstance(term, Named) else term
    values, parts = {}, {}
    for parameter, argument in pairs:
        if parameter == sigma**2:
            parameter, argument = sigma, Root(argument)
        if isinstance(parameter, Variable) and parameter in free(body):
            values[parameter] = argument
        elif not isinstance(parameter, Variable) and parameter in subterms(body):
            parts[parameter] = argument
        else:
            return None
    return substitute(term.xreplace(parts) if parts else term, values)


def usual_value(symbol: Symbol, nodes: Sequence[Node], context: Context) -> Term | None:
    """S(a, b), the log-likelihood, a prediction, or an estimate from other columns."""
    if symbol.indices or context.scope.function(symbol.key, len(nodes)):
        return None
    fit = fit_in(context)
    if symbol.base.lower() == "y" and symbol.accents == ("hat",) and len(nodes) == 1:
        return fit.prediction(position(fit, context.term(nodes[0])))
    if symbol.accents == ("hat",) and (part := context.scope.roles.part_of(symbol)):
        columns = [column_of(found, context) for node in nodes if (found := symbol_of(node))]
        if len(columns) == len(nodes) == 2 and all(columns):
            refit = regression(fit.has_intercept, fit.weights, *columns)
            return refit.slope if part == "slope" else refit.intercept
    parameters = list(fit.coefficients)
    if symbol.accents or symbol.tags or symbol.marks or len(nodes) < len(parameters):
        return None
    if symbol.base in _OBJECTIVES and len(nodes) == len(parameters):
        function = fit.sum_of_squares
    elif symbol.base in (r"\ell", "l", "LL") and len(nodes) <= len(parameters) + 1:
        function = fit.log_likelihood
        spread = [sigma**2 if "^{2}" in str(node) else sigma for node in nodes[len(parameters) :]]
        parameters += spread
    else:
        return None
    if not context.scope.strict and symbol.base not in ("S", "SSE", "RSS"):
        context.doubt(f"the document does not say what {symbol} means")
    arguments = [context.term(node) for node in nodes]
    if arguments[:2] == parameters[1::-1] and len(parameters) > 1 and fit.has_intercept:
        arguments[:2] = parameters[:2]
    pairs = [pair for pair in zip(parameters, arguments, strict=True) if pair[0] != pair[1]]
    return _substituted(function, pairs)
