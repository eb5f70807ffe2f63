"""Symbols outside the regression: of one sample, of random variables, or of nothing known."""

from derivations.documents.meaning import statistics
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import mu, subject_name
from derivations.documents.meaning.observations import row_of
from derivations.documents.meaning.statistics import Usual
from derivations.documents.outline.kinds import Kind
from derivations.latex.symbols import INDEX_LETTERS, Symbol, symbol_of
from derivations.latex.syntax import MATRIX_ALGEBRA, Node, Unreadable, name, walk
from derivations.terms import (
    Column,
    Covariance,
    Datum,
    Expectation,
    Named,
    Root,
    Term,
    Variable,
    Variance,
    i,
)
from derivations.theory.model import alpha, beta, sigma
from derivations.theory.sample import mean

_RANDOM_LETTERS = {*"xyzuve", r"\epsilon", r"\eta", r"\xi"}


def outside_regression(symbol: Symbol, context: Context) -> Usual | None:
    scope = context.scope
    if symbol.base == r"\delta" and (constant := statistics.constant(symbol)) is not None:
        return Usual({"": constant}, kind="letter", shaky=True)
    variables = [symbol_of(tag) for tag in symbol.tags]
    capitals = [v for v in variables if v and v.is_plain and v.base in ("X", "Y", "Z", "W")]
    if capitals and len(capitals) == len(variables) and not (symbol.accents or symbol.indices):
        return _population(symbol, [name(capital.base) for capital in capitals], context)
    samples = [fact.subject for fact in scope.all(Kind.SAMPLE)]
    letters = samples or sorted({letter.lower() for letter in scope.survey.barred} & {"x", "y"})
    if len(letters) != 1 or not scope.survey.statistical:
        return None
    if samples and symbol.is_plain and symbol.base in (r"\mu", r"\sigma"):
        return Usual({"": mu if symbol.base == r"\mu" else sigma}, kind="data")
    if symbol.base not in (r"\mu", r"\sigma", "s", "S"):
        return None
    values = Column(letters[0], Datum(letters[0], i))
    if context.averaging:
        context.reading.findings.random[values.row] = None
    if symbol.stem == r"\hat{\mu}":
        context.reading.estimates[estimate := Named(symbol.stem, mean(values))] = mu
        return Usual({"": estimate}, kind="letter", shaky=True)
    return statistics.of_one_sample(symbol, values)


def _population(symbol: Symbol, variables: list[Node], context: Context) -> Usual | None:
    r"""`\mu_X`, `\sigma_X`, `\sigma_{XY}` and `\rho_{XY}`."""
    if symbol.base not in (r"\mu", r"\sigma", r"\rho"):
        return None
    first, *rest = (context.term(variable, averaging=True) for variable in variables)
    match symbol.base, rest:
        case r"\mu", []:
            return Usual({"": Named(symbol.stem, Expectation(first))}, kind="letter")
        case r"\sigma", []:
            variance = Named(symbol.stem + "^2", Variance(first))
            return Usual({"": variance}, kind="letter", squared=True)
        case r"\sigma", [second]:
            return Usual({"": Named(symbol.stem, Covariance(first, second))}, kind="letter")
        case r"\rho", [second]:
            ratio = Covariance(first, second) / (Root(Variance(first)) * Root(Variance(second)))
            return Usual({"": Named(symbol.stem, ratio)}, kind="letter")
    return None


def undefined(symbol: Symbol, context: Context) -> Term:
    """A symbol with no meaning is any number, any column or, in an average, any random quantity."""
    scope, findings = context.scope, context.reading.findings
    _refuse_if_no_scalar(symbol, context)
    row = row_of(symbol, context) if symbol.indices or symbol.base in scope.survey.indexed else None
    stem = row[0].stem if row else symbol.stem
    if context.bound and not row and symbol.is_plain and stem in scope.survey.barred:
        context.reading.lost_index = stem
    label = subject_name(stem) if row else stem + "'" * _is_taken(stem, context)
    findings.names[label] = stem
    opaque = symbol.key in scope.definitions
    if opaque or _may_be_random(symbol, stem, context):
        findings.random[Datum(label, i) if row else Variable(label)] = None
    if opaque:
        context.doubt_gravely(f"the definition of {symbol} could not be read")
    elif not _is_arbitrary(symbol, stem, bool(row), context):
        findings.unknown[str(symbol)] = None
    return Datum(label, row[1]) if row else Variable(label)


def _is_taken(stem: str, context: Context) -> bool:
    """Whether the theory has a variable of this name, which the author calls something else."""
    return stem == "n" or (context.regression and stem in (alpha.name, beta.name))


def _is_capital(symbol: Symbol) -> bool:
    return symbol.base.isupper() or symbol.base in (r"\Sigma", r"\Omega", r"\Lambda")


def _refuse_if_no_scalar(symbol: Symbol, context: Context) -> None:
    if symbol.base == "...":
        raise Unreadable("the dots could not be filled in")
    shaped = _is_capital(symbol) and not (symbol.indices or symbol.tag.islower())
    variable = context.regression and context.averaging
    if symbol.is_bold or (context.scope.survey.matrices and shaped and not variable):
        raise Unreadable(MATRIX_ALGEBRA)
    if len(symbol.indices) > 1:
        raise Unreadable(f"{symbol} has two indices, and no definition")
    hidden = (part.text for tag in symbol.tags if tag.kind == "bracket" for part in walk(tag))
    if not set(hidden).isdisjoint(INDEX_LETTERS):  # As in x_{(i)}.
        raise Unreadable(f"{symbol} has no definition")


def _may_be_random(symbol: Symbol, stem: str, context: Context) -> bool:
    """To take a constant as random can lose a proof. The reverse could invent one."""
    scope = context.scope
    if _is_capital(symbol) or symbol.is_word:
        return True
    constant = scope.fact(Kind.ARBITRARY, stem) and not scope.fact(Kind.SAMPLE, stem)
    return (symbol.base in _RANDOM_LETTERS or bool(symbol.accents)) and not constant


def _is_arbitrary(symbol: Symbol, stem: str, is_row: bool, context: Context) -> bool:
    """Whether the text means a symbol to take any value at all."""
    scope = context.scope
    if scope.fact(Kind.ARBITRARY, stem):
        return True
    if is_row:
        paired = stem in ("x", "y") and {"x", "y"} & scope.survey.barred
        data = bool(stem in scope.survey.barred or paired) and not context.regression
        return data or bool(scope.fact(Kind.SAMPLE, stem.lower()))
    return context.averaging and stem in ("X", "Y", "Z") and not context.regression
