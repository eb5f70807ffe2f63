"""What a symbol means: the author's definition, else a standard meaning, else nothing."""

from dataclasses import replace

from sympy import pi

from derivations.documents.meaning import statistics
from derivations.documents.meaning.context import Context, Meaning
from derivations.documents.meaning.fits import weights_in
from derivations.documents.meaning.observations import in_regression, row_of
from derivations.documents.meaning.readings import Option
from derivations.documents.meaning.scope import Definition
from derivations.documents.meaning.spreads import standard_error, statistic_of_test, true_deviation
from derivations.documents.meaning.statistics import Usual, meaning_of
from derivations.documents.meaning.unknowns import outside_regression, undefined
from derivations.documents.outline.kinds import Kind
from derivations.latex.symbols import Symbol, symbol_of
from derivations.terms import (
    Column,
    Datum,
    Index,
    Named,
    Root,
    Term,
    n,
    substitute,
)
from derivations.theory.model import x, y
from derivations.theory.sample import mean


def meaning(symbol: Symbol, context: Context) -> Meaning:
    if defined := authored(symbol, context):
        return defined
    if found := usual(symbol, context):
        return meaning_of(symbol, found, context)
    return Meaning(undefined(symbol, context))


def value(symbol: Symbol, context: Context) -> Term:
    term, squared = meaning(symbol, context)
    if not squared:
        return term
    label = term.label.removesuffix("^2") if isinstance(term, Named) else symbol.stem
    if label.startswith("s_{") and "#" not in label:  # As the theory writes it.
        return Named(label, Root(term.definition))
    return Named(label, Root(term), *(term.arguments if isinstance(term, Named) else ()))


def authored(symbol: Symbol, context: Context) -> Meaning | None:
    """The value that the author's own definition gives a symbol, if it has one in force."""
    found, places = _definition(symbol, context)
    if found is None or not found.terms or _yields_to_usual(found, symbol, context):
        return None
    indices = [Index(index) for index in found.symbol.indices]
    term = substitute(chosen(found, context), dict(zip(indices, places, strict=True)))
    return Meaning(term, found.squared)


def _definition(symbol: Symbol, context: Context) -> tuple[Definition | None, list[Term]]:
    """A symbol's definition, and the rows that its indices are to stand for."""
    scope, places = context.scope, [Index(index) for index in symbol.indices]
    found = scope.definitions.get(symbol.key)
    if not places and "bar" not in symbol.accents[-1:]:
        rows = scope.definitions.get(replace(symbol, tags=symbol.tags[:-1], indices=("i",)).key)
        unclaimed = not (found or scope.roles.part_of(symbol)) or context.row is not None
        if rows and unclaimed and (row := row_of(symbol, context)):
            return rows, [row[1]]
    functions = scope.functions.get(symbol.key)
    if found is None and functions and (context.differentiating or not usual(symbol, context)):
        found = functions[-1]  # Its arguments are left out.
    return found, [*places]


def _yields_to_usual(found: Definition, symbol: Symbol, context: Context) -> bool:
    """A standard symbol that was redefined in another section may have its usual meaning again."""
    elsewhere = found.section != context.scope.section and symbol.key not in context.scope.declared
    standard = usual(symbol, context) if elsewhere or found.tentative else None
    if standard is None:
        return False
    options = [Option("own"), Option("usual", f"{symbol} has its usual meaning", False)]
    if found.tentative:
        own = Option("own", f"{symbol} is as the text gave it", standard.kind == "error")
        options = [Option("usual"), own][: 1 if elsewhere and not own.fair else 2]
    return context.prefer(("definition", symbol.key), options) == "usual"


def chosen(definition: Definition, context: Context) -> Term:
    """The term of a definition, in one of the ways that its formula can be read."""
    context.reading.findings.absorb(definition.findings)
    options = [Option(str(place)) for place in range(len(definition.terms))]
    return definition.terms[
        int(context.choose((definition.symbol.key, definition.ordinal), *options))
    ]


def column_of(symbol: Symbol, context: Context) -> Column | None:
    """The column that a symbol with no index names."""
    row = replace(symbol, indices=("i",))
    inner = context.but(row=None, variables="fixed")
    known = row.key in context.scope.definitions or usual(row, inner)
    if symbol.indices or not (known or symbol.base in context.scope.survey.indexed):
        return None
    term = value(row, inner)
    if isinstance(term, Datum):
        return Column(term.name, term)
    plain = isinstance(term, Named) and term.label.endswith("_{#1}")
    return Column(term.label.removesuffix("_{#1}") if plain else symbol.stem, term)


def usual(symbol: Symbol, context: Context) -> Usual | None:
    """The standard meanings that a symbol has here."""
    scope = context.scope
    if symbol.is_plain and symbol.base in (scope.survey.size, r"\pi"):
        return Usual({"": pi if symbol.base == r"\pi" else n}, kind="data")
    if symbol.accents[-1:] == ("bar",) and symbol.base != "R":
        return _mean(symbol, context)
    if context.regression:
        found = in_regression(symbol, context) or statistic_of_test(symbol, context)
    else:
        found = outside_regression(symbol, context)
    if found:
        return found
    return _summary(symbol, context) if context.regression or scope.survey.statistical else None


def _mean(symbol: Symbol, context: Context) -> Usual | None:
    size = context.scope.survey.size
    inner = replace(symbol.inner, tags=()) if symbol.tag in (size, "w", ".") else symbol.inner
    values = column_of(inner.column, context) if len(inner.indices) < 2 else None
    if values is None or (inner.indices and not context.regression):
        return None
    if inner.indices:
        context.doubt_gravely(f"{symbol} may be the mean of a group, and not of all rows")
    meanings = {"plain": mean(values)}
    if symbol.tag == "w":
        meanings = {"weighted": mean(values, weights_in(context))}
    elif context.scope.fact(Kind.WEIGHTED):
        meanings["weighted"] = mean(values, weights_in(context))
    return Usual(meanings, "means", open=True)


def _summary(symbol: Symbol, context: Context) -> Usual | None:
    """A statistic of the columns or the estimate in its subscript: S_xy, r_xy, s_b."""
    if symbol.marks:
        return None
    if letters := None if symbol.indices or symbol.accents else statistics.spelled_columns(symbol):
        predictors = {letter.lower() for letter in context.scope.roles.predictors}
        u, v = (x if letter in predictors else y for letter in letters)
        return statistics.sum_of_products(u, v, context, weighted=symbol.tag == "w")
    subjects = _subjects(symbol)
    if (
        context.regression
        and subjects
        and not symbol.indices
        and (found := _error_of(symbol, context))
    ):
        return found
    columns = (
        [column_of(subject, context) for subject in subjects] if _takes_columns(symbol) else []
    )
    found_columns = [column for column in columns if column]
    if not 0 < len(found_columns) == len(columns) <= 2:
        return None
    if symbol.base in ("Z", "z") and len(symbol.indices) == len(columns) == 1:
        return statistics.standard_score(symbol, found_columns[0], mean(found_columns[0]))
    if symbol.base == "M" and len(columns) == 1 and not (symbol.indices or symbol.accents):
        return Usual({"": mean(found_columns[0])}, kind="letter", shaky=True)
    return None if symbol.indices else statistics.of_columns(symbol, found_columns, context)


def _takes_columns(symbol: Symbol) -> bool:
    letters = (*"rRsScCLlzZM", r"\ell", r"\sigma", r"\rho", "SS", "SP", "SPD", "SST", "TSS", "sd")
    return symbol.base in letters and not any(tag.kind == "number" for tag in symbol.tags)


def _subjects(symbol: Symbol) -> list[Symbol]:
    found = [symbol_of(tag) for tag in symbol.tags]
    return [subject for subject in found if subject] if all(found) else []


def _error_of(symbol: Symbol, context: Context) -> Usual | None:
    r"""`s_b` and `\sigma_{\hat\beta}`: the spread of an estimate."""
    subject = symbol_of(symbol.tags[0])
    if len(symbol.tags) != 1 or not subject or not context.scope.roles.part_of(subject):
        return None
    estimate = value(replace(subject, accents=("hat",)), context)
    if symbol.base == r"\sigma" and not symbol.accents:
        return true_deviation(estimate, symbol.stem)
    if symbol.base in ("s", "S", "se", r"\sigma"):
        return standard_error(estimate, context)
    return None
