"""Derivatives, evaluation at a point, arg min and arg max."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import fit_in
from derivations.documents.meaning.readings import Option
from derivations.documents.meaning.sums import Applied
from derivations.latex.symbols import Symbol, symbol_of
from derivations.latex.syntax import (
    TWO,
    Node,
    Unreadable,
    bracketed,
    head,
    is_round,
    joined,
    name,
    parts_of,
    product,
    scripts,
    subscripted,
    unbracketed,
    walk,
)
from derivations.terms import (
    ArgMax,
    ArgMin,
    Datum,
    Derivative,
    Named,
    Power,
    Root,
    Term,
    Variable,
    at,
    free,
    subterms,
)
from derivations.theory.model import alpha, beta, sigma

_DIFFERENTIALS = ("d", r"\partial", r"\delta")
_FUNCTIONS = (*"fghlEFGHJLQRS", r"\ell", r"\phi")


def _differential(node: Node) -> bool:
    return head(node) in _DIFFERENTIALS and scripts(node)[1] is None


def _is_derivative(node: Node) -> bool:
    if node.kind != "frac":
        return head(node) == r"\partial" and node.kind == "sub"
    above, below = (parts_of("product", part) for part in node.parts)
    return _differential(above[0]) and _differential(below[0]) and len(below) > 1


def is_primed(symbol: Symbol | None) -> bool:
    """Whether it is a function's letter with one or two primes."""
    primed = symbol is not None and symbol.marks in ("'", "''")
    return bool(symbol and primed and (symbol.is_word or symbol.base in _FUNCTIONS))


def _applies_primed(node: Node) -> bool:
    pairs = pairwise(parts_of("product", node))
    return any(is_primed(symbol_of(first)) and is_round(second) for first, second in pairs)


def differentiates(node: Node) -> bool:
    return any(
        _is_derivative(part) or part == name(r"\partial") or _applies_primed(part)
        for part in walk(node)
    )


def prepared(factors: Sequence[Node]) -> Sequence[Node]:
    """A product with `dS/db` as a fraction, and a closing `|_{b = 0}` around the whole of it."""
    last = factors[-1]
    if last.kind == "sub" and last.parts[0].text == "at" and len(factors) > 1:
        whole = bracketed(product(*factors[:-1], last.parts[0].parts[0]))
        return [subscripted(Node("mark", "at", (whole,)), last.parts[1])]
    for place, factor in enumerate(factors):
        if factor.kind == "slash" and place > 1:
            above, below = joined("product", factors[:place]), factors[place + 1 :]
            if below and _is_derivative(
                found := Node("frac", "", (above, joined("product", below)))
            ):
                return [found]
    return factors


def operator(factors: Sequence[Node], context: Context) -> Applied:
    first, rest = factors[0], factors[1:]
    if first.kind == "sub" and first.parts[0].kind == "mark" and first.parts[0].text == "at":
        return _evaluated(first.parts[0].parts[0], first.parts[1], context), rest
    if head(first) in ("argmin", "argmax") and rest:
        return _optimum(first, joined("product", rest), context), ()
    if not _is_derivative(first):
        if head(first) in (r"\partial", "min", "max", "arg"):
            raise Unreadable(f"{head(first)} is outside the notation that is read")
        return None
    body: Sequence[Node] = parts_of("product", first.parts[0])[1:] if first.kind == "frac" else ()
    variables = _variables(first) if first.kind == "frac" else [first.parts[1]]
    if not body:
        body, rest = [factor for k, factor in enumerate(rest) if k or factor.kind != "times"], ()
        if len(body) > 1 and body[0].kind == "bracket":
            options = Option("all"), Option("bracket", "a derivative takes only its bracket")
            if context.choose(("derivative", tuple(body)), *options) == "bracket":
                body, rest = body[:1], body[1:]
    if not body:
        raise Unreadable("a derivative has nothing to differentiate")
    term = context.term(joined("product", body), differentiating=True)
    for variable in [context.term(variable) for variable in reversed(variables)]:
        _let_vary(variable, term, context)
        term = Derivative(term, variable)
    return term, rest


def _variables(fraction: Node) -> list[Node]:
    """What each differential below the line is of. In a second derivative x^2 is x twice."""
    above, below = (parts_of("product", part) for part in fraction.parts)
    order = scripts(above[0])[2]
    found = [factor for factor in below if not _differential(factor)]
    if order == TWO and len(found) == 1:
        squared = below[0] if found[0].kind != "sup" else found[0]
        if squared.kind == "sup" and squared.parts[1] == TWO:
            return [found[0].parts[0] if squared is found[0] else found[0]] * 2
    if len(found) != (2 if order == TWO else 1) or order not in (None, TWO):
        raise Unreadable("only first and second derivatives are read")
    return found


def estimates_in(context: Context) -> dict[Term, Term]:
    """The estimates that a formula may be treating as variables, each with its variable."""
    found = dict(context.reading.estimates)
    if context.regression:
        fit = fit_in(context)
        found |= {fit.slope: beta} | ({fit.intercept: alpha} if fit.has_intercept else {})
    return found


def _let_vary(variable: Term, body: Term, context: Context) -> None:
    """Make sure that a body depends on its variable, if need be through the variable's estimate."""
    reading = context.reading
    base = variable.base if isinstance(variable, Power) else variable
    if isinstance(base, Datum) or (isinstance(base, Variable) and base in free(body)):
        return
    hats = {r"\hat{\sigma}^2": sigma**2, r"\hat{\sigma}": sigma}
    if base == sigma or (isinstance(base, Named) and base.label in hats):
        named = [part for part in subterms(body) if isinstance(part, Named) and part.label in hats]
        reading.estimates |= {part: hats[part.label] for part in named}
    elif isinstance(base, Named) and base not in estimates_in(context):
        reading.estimates[base] = Variable(base.label)
    estimates = estimates_in(context)
    varied = base.xreplace(estimates)
    if not free(varied) or not free(varied) <= free(body.xreplace(estimates)):
        raise Unreadable("the text does not say how a formula depends on its variable")
    reading.varying = True


def _evaluated(body: Node, point: Node, context: Context) -> Term:
    """A body at `b = value`, or at a list of estimates."""
    inner = context.but(reading=replace(context.reading, varying=False))
    term, estimates, values = inner.term(body), estimates_in(inner), {}
    for item in parts_of("list", unbracketed(point)):
        value = context.term(item.parts[1] if item.text == "=" else item)
        variable = context.term(item.parts[0]) if item.text == "=" else estimates.get(value)
        if variable == sigma**2 or getattr(value, "label", "") == r"\hat{\sigma}^2":
            variable, value = sigma, Root(value)
        if not isinstance(variable, Variable):
            raise Unreadable(f"evaluation at {point} is not read")
        values[variable] = value
    return at(term.xreplace(estimates) if inner.reading.varying else term, values)


def _optimum(operator: Node, objective: Node, context: Context) -> Term:
    lower = scripts(operator)[1]
    term = context.term(objective)
    estimates = estimates_in(context)
    if lower is None:
        variables = [v for v in (alpha, beta) if v in free(term.xreplace(estimates))]
    else:
        items = [i.parts[0] if i.text == "in" else i for i in parts_of("list", unbracketed(lower))]
        items = [item for listed in items for item in parts_of("list", unbracketed(listed))]
        variables = [context.term(item).xreplace(estimates) for item in items]
    if not set(variables) <= free(term):
        term = term.xreplace(estimates)
    if not variables or not set(variables) <= free(term):
        raise Unreadable("the text does not say how the objective depends on its variables")
    for variable in variables:
        context.reading.findings.unknown.pop(variable.name, None)
    context.doubt("the order of an optimum's variables may not be the one that was read")
    return (ArgMin if head(operator) == "argmin" else ArgMax)(term, *variables)
