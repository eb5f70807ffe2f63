"""E, Var, Cov and their kin, with what they are conditional on."""

from collections.abc import Sequence

from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import fit_in
from derivations.documents.meaning.functions import argument_of, raised
from derivations.documents.meaning.observations import row_of
from derivations.documents.meaning.readings import Option
from derivations.documents.meaning.spreads import standard_error
from derivations.documents.meaning.statistics import meaning_of
from derivations.documents.meaning.sums import Applied
from derivations.latex.symbols import Symbol, powered, symbol_of, symbols_in
from derivations.latex.syntax import (
    TWO,
    Node,
    Unreadable,
    bracketed,
    is_repeated,
    is_round,
    joined,
    name,
    parts_of,
    product,
    raised_to,
    scripts,
)
from derivations.terms import (
    Column,
    Covariance,
    Datum,
    Expectation,
    Root,
    Term,
    Variance,
    free,
    i,
    n,
    symbols_of,
)
from derivations.theory.model import alpha, beta, y0
from derivations.theory.sample import centred_sum, correlation, mean

_ALWAYS = ("Var", "Cov", "Corr", "se", "sd", "Bias")
_BY_LETTER = {"E": "E", "V": "Var", "D": "Var", "C": "Cov", "s": "se", "S": "se", r"\sigma": "sd"}
# By the letter, and the number of variables in its subscript.
_SHORT_FOR = {
    (r"\mu", 1): "E",
    (r"\sigma", 1): "sd",
    (r"\sigma", 2): "Cov",
    (r"\rho", 0): "Corr",
    (r"\rho", 2): "Corr",
}


def operator_of(factors: Sequence[Node], context: Context) -> str | None:
    """The moment that a product opens with. A single letter is one only before a bracket."""
    found = powered(factors[0])
    if not found or len(factors) < 2 or factors[1].kind in ("times", "slash"):
        return None
    symbol, bracket = found[0], scripts(factors[1])[0]
    base = symbol.letter
    if symbol.key in context.scope.functions and base not in ("E", *_ALWAYS[:2]):
        return None
    if base in _ALWAYS:
        return base if base != "sd" or not symbol.tags else None
    statistical = context.scope.survey.regression or context.scope.survey.statistical
    if base == "E" and symbol.key not in context.scope.definitions:
        return "E" if statistical or (is_round(bracket) and bracket.text == "[") else None
    if base not in _BY_LETTER or not statistical or not is_round(bracket) or symbol.tags:
        return None
    content = bracket.parts[0]
    if bracket.text != r"\{" and (base == "S" or (base == r"\sigma" and context.scope.strict)):
        return None  # S(b) is a sum of squares, and sigma(b) by default a product.
    if base in ("V", "D", "C"):
        return _BY_LETTER[base] if (base == "C") == (content.kind == "list") else None
    subjects = [symbol_of(item) for item in parts_of("list", content)]
    estimated = all(
        s and (s.accents == ("hat",) or s.stem in context.scope.roles.estimates) for s in subjects
    )
    if context.regression and (bracket.text == r"\{" or (estimated and len(subjects) == 1)):
        return "Cov" if len(subjects) == 2 and base == r"\sigma" else _BY_LETTER[base]
    return None


def moment(factors: Sequence[Node], context: Context) -> Applied:
    kind, found = operator_of(factors, context), powered(factors[0])
    if kind is None or found is None:
        return None
    symbol, power = found
    content, exponent, rest = argument_of(factors[1:])
    if symbol.tags and symbol.tag not in (r"\theta", r"\beta", r"\mu", r"\epsilon"):
        raise Unreadable(f"{symbol} averages over something that is not read")
    if kind == "E" and _is_in_parentheses(factors[1]) and rest and _is_in_parentheses(rest[0]):
        both = Option("both", "E takes the product of two brackets")
        if context.choose(("operand", content, rest[0]), both, Option("first")) == "both":
            content, rest = product(factors[1], rest[0]), rest[1:]
    if exponent is not None and kind == "E":
        content, exponent = _with_power(content, factors[1].parts[0].text, exponent, context)
    inner = context.but(averaging=True)
    if content.kind == "given":
        content, inner = content.parts[0], _given(content.parts[1], inner)
    else:
        inner = _unconditional(kind, content, inner)
    arguments = parts_of("list", content)
    if len(arguments) != (2 if kind in ("Cov", "Corr") else 1):
        raise Unreadable(f"{kind} of {len(arguments)} arguments is not read")
    term, squared = _moment(kind, symbol, [inner.term(argument) for argument in arguments], inner)
    if squared and TWO in (power, exponent):
        return raised(term, exponent if power == TWO else power, context), rest
    return raised(raised(Root(term) if squared else term, power, context), exponent, context), rest


def _is_in_parentheses(node: Node) -> bool:
    """Whether it is a sum of terms, which would need its brackets whatever stood before it."""
    return node.kind == "bracket" and node.text == "(" and node.parts[0].kind == "sum"


def _with_power(
    content: Node, opener: str, exponent: Node, context: Context
) -> tuple[Node, Node | None]:
    """E(a - b)^2 is most often the mean of the square, and E(a)^2 the square of the mean."""
    options = [Option("outside"), Option("inside", "E(a)^2 is the mean of the square")]
    if content.kind == "sum":
        options.reverse()
    elif not is_repeated(parts_of("product", content)[0]):
        options = [options[0], options[1]._replace(fair=False)][: 1 + (opener == "(")]
    if context.choose(("power", content), *options) == "inside":
        return raised_to(bracketed(content), exponent), None
    return content, exponent


def of_the_population(factors: Sequence[Node], context: Context) -> Applied:
    r"""In notes on a random predictor, `\mu_X`, `\sigma_{XY}` and `\rho` are short for moments."""
    found, scope = powered(factors[0]), context.scope
    if not (found and context.regression and scope.survey.population):
        return None
    symbol, power = found
    pair = name(scope.roles.predictors[0].upper()), name(scope.roles.responses[0].upper())
    variables = [name(tag.text.upper()) for tag in symbol.tags] or list(pair)
    operator = _SHORT_FOR.get((symbol.base, len(symbol.tags)))
    own = symbol.key in scope.definitions or symbol.accents or symbol.indices or symbol.marks
    if operator is None or own or not set(variables) <= set(pair):
        return None
    bracket = bracketed(joined("list", variables))
    spelled_out = product(raised_to(name(operator), power) if power else name(operator), bracket)
    return context.term(spelled_out), factors[1:]


def _given(condition: Node, context: Context) -> Context:
    """The predictor is fixed in the model, so to be given it changes nothing."""
    predictors = context.scope.roles.predictors
    for item in parts_of("list", condition):
        sides = item.parts if item.text == "=" else (item,)
        symbols = [symbol_of(side) for side in sides]
        bases = [s.letter if s else "" for s in symbols]
        if not context.regression or not all(base in (*predictors, "...") for base in bases):
            raise Unreadable("a moment that is conditional on anything but x is outside the method")
        last = symbols[-1] if item is condition else None
        if last and (last.indices or last.tags) and (row := row_of(last, context)):
            context = context.but(row=row[1])
    return context


def _unconditional(kind: str, content: Node, context: Context) -> Context:
    """Var(x) may be the variance of the data, of a population, or of any random variable."""
    if not context.regression or context.variables != "fixed":
        return context
    roles, question = context.scope.roles, "variables"
    arguments = [symbol_of(item) for item in parts_of("list", content)]
    columns = (*roles.predictors, *roles.responses, *roles.errors, "e")
    bare = [
        s for s in symbols_in(content) if s.base in columns and not (s.indices or s.tags or s.marks)
    ]
    bare = [s for s in bare if "bar" not in s.accents and context.row is None]
    whole = all(s and s.base in columns and "bar" not in s.accents for s in arguments)
    varying = any(s.base in roles.predictors for s in bare)
    rows = whole and kind != "E" and any(s and s.base in roles.predictors for s in arguments)
    estimated = any(
        roles.is_estimate(s) or (s.accents == ("hat",) and s.base not in columns)
        for s in symbols_in(content)
    )
    if estimated or not (bare or rows):
        return context
    options = [Option("fixed"), Option("arbitrary", "X and Y are any random variables")]
    options += [Option("population", "x is random, and independent of the error")]
    options += [Option(f"over {d}", f"{kind} is the sample's, over {d}") for d in ("n - 1", "n")]
    if context.scope.strict:
        capitals = all(s.base.isupper() for s in bare)
        options = options[1:2] if bare and capitals else options[:1]
    else:
        context.doubt(f"{kind}({content}) may be a moment of the sample or of the population")
    choice = context.reading.choose(question, options)
    if choice == "fixed" and (varying or rows) and not context.scope.strict:
        raise Unreadable(f"{kind}({content}) treats x as a variable")
    if choice.startswith("over"):
        return context.but(variables=choice, row=i)
    if rows and not bare and choice != "fixed":
        raise Unreadable(f"{kind}({content}) treats x as a variable")
    return context.but(variables=choice)


def _moment(kind: str, symbol: Symbol, terms: list[Term], context: Context) -> tuple[Term, bool]:
    """The moment or, where that is simpler, its square."""
    first, last = terms[0], terms[-1]
    if context.variables.startswith("over"):
        return _of_the_sample(kind, first, last, context)
    data = symbols_of(*terms) & {Datum("x", 0), Datum("y", 0), y0}
    if context.regression and data == {Datum("x", 0)}:
        context.doubt("x is fixed in the model, and here it may be random")
    if kind == "se" or (symbol.accents and kind in ("Var", "sd")):
        if not context.regression:
            raise Unreadable(f"{symbol} has no definition outside regression")
        error = meaning_of(Symbol("se"), standard_error(first, context), context).term
        return error**2 if kind == "Var" else error, False
    if symbol.accents or symbol.marks:
        raise Unreadable(f"{symbol} has no definition")
    match kind:
        case "E":
            return Expectation(first), False
        case "Var":
            return Variance(first), False
        case "Cov":
            return Covariance(first, last), False
        case "sd":
            return Variance(first), True
        case "Corr":
            return Covariance(first, last) / (Root(Variance(first)) * Root(Variance(last))), False
    return Expectation(first) - _estimand(first, context), False


def _estimand(estimate: Term, context: Context) -> Term:
    if context.regression:
        fit = fit_in(context)
        if (target := {fit.slope: beta, fit.intercept: alpha}.get(estimate)) is not None:
            return target
    raise Unreadable("the text does not say what the bias is measured from")


def _of_the_sample(kind: str, first: Term, last: Term, context: Context) -> tuple[Term, bool]:
    if i not in free(first) or i not in free(last) or kind in ("se", "Bias"):
        raise Unreadable(f"{kind} is not of a column of data")
    u, v = (Column(getattr(term, "name", "u"), term) for term in (first, last))
    if kind == "E":
        return mean(u), False
    if kind == "Corr":
        return correlation(u, v), False
    return centred_sum(u, v) / (n if context.variables == "over n" else n - 1), kind == "sd"
