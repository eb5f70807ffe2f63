"""What a symbol means: the author's definition, else a standard meaning, else nothing."""

from dataclasses import replace

from sympy import pi

from derivations.documents.meaning import statistics
from derivations.documents.meaning.context import Context, Meaning
from derivations.documents.meaning.fits import (
    fit_in,
    mu,
    new_point,
    new_response,
    position,
    weights_in,
)
from derivations.documents.meaning.readings import Option
from derivations.documents.meaning.scope import Definition
from derivations.documents.meaning.spreads import standard_error, true_deviation
from derivations.documents.meaning.statistics import Usual, meaning_of
from derivations.latex.symbols import Symbol, symbol_of
from derivations.latex.syntax import MATRIX_ALGEBRA, Node, Unreadable, name
from derivations.terms import (
    Column,
    Covariance,
    Datum,
    Expectation,
    Index,
    Named,
    Root,
    Term,
    Variable,
    Variance,
    free_indices,
    i,
    n,
    substitute,
)
from derivations.theory.model import alpha, beta, sigma, w, x, y
from derivations.theory.sample import mean

_NEW_POINTS = ("0", "h", "*", "new", "p", "o", "f", "n + 1", "h(new)", "h(n e w)")
_RANDOM_LETTERS = {*"xyzuve", r"\epsilon", r"\eta", r"\xi"}


def meaning(symbol: Symbol, context: Context) -> Meaning:
    if defined := authored(symbol, context):
        return defined
    if found := usual(symbol, context):
        return meaning_of(symbol, found, context)
    return Meaning(_unknown(symbol, context))


def value(symbol: Symbol, context: Context) -> Term:
    term, squared = meaning(symbol, context)
    if not squared:
        return term
    label = term.label.removesuffix("^2") if isinstance(term, Named) else symbol.stem
    if label.startswith("s_{") and "#" not in label:  # As the theory writes it.
        return Named(label, Root(term.definition))
    return Named(label, Root(term), *(term.arguments if isinstance(term, Named) else ()))


def _row(symbol: Symbol, context: Context) -> tuple[Symbol, Term] | None:
    """A symbol as a column's name and a position: x_i, x_1, x_n, x_{i+1}, or x in a plain sum."""
    if len(symbol.indices) == 1:
        return symbol.column, Index(symbol.indices[0])
    if symbol.indices:
        return None
    last = symbol.tags[-1] if symbol.tags else None
    if last is None or symbol.tag in _NEW_POINTS:
        return (symbol, context.row) if context.row is not None and last is None else None
    counted = last.kind == "sum" or last.text.isdecimal() or last.text == context.scope.survey.size
    return (replace(symbol, tags=symbol.tags[:-1]), context.term(last)) if counted else None


def authored(symbol: Symbol, context: Context) -> Meaning | None:
    definitions = context.scope.definitions
    places = [Index(index) for index in symbol.indices]
    found = definitions.get(symbol.key)
    if not places and "bar" not in symbol.accents[-1:]:
        rows = definitions.get(replace(symbol, tags=symbol.tags[:-1], indices=("i",)).key)
        unclaimed = not (found or context.scope.roles.part_of(symbol)) or context.row is not None
        if rows and unclaimed and (row := _row(symbol, context)):
            found, places = rows, [row[1]]
    if found is None and (functions := context.scope.functions.get(symbol.key)):
        if context.differentiating or not usual(symbol, context):  # Its arguments are left out.
            found = functions[-1]
    if found is None or not found.terms:
        return None
    elsewhere = found.section != context.scope.section and symbol.key not in context.scope.declared
    if (elsewhere or found.tentative) and (standard := usual(symbol, context)):
        options = [Option("own"), Option("usual", f"{symbol} has its usual meaning", False)]
        if found.tentative:
            own = Option("own", f"{symbol} is as the text gave it", standard.kind == "error")
            options = [Option("usual"), own][: 1 if elsewhere and not own.fair else 2]
        if context.prefer(("definition", symbol.key), options) == "usual":
            return None
    term = chosen(found, context)
    indices = [Index(index) for index in found.symbol.indices]
    return Meaning(substitute(term, dict(zip(indices, places, strict=True))), found.squared)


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
    if context.regression and (found := _in_regression(symbol, context)):
        return found
    if not context.regression and (found := _outside_regression(symbol, context)):
        return found
    return _summary(symbol, context) if context.regression or scope.survey.statistical else None


def _mean(symbol: Symbol, context: Context) -> Usual | None:
    size = context.scope.survey.size
    inner = replace(symbol.inner, tags=()) if symbol.tag in (size, "w", ".") else symbol.inner
    values = column_of(inner, context)
    if values is None:
        return None
    meanings = {"plain": mean(values)}
    if symbol.tag == "w":
        meanings = {"weighted": mean(values, weights_in(context))}
    elif context.scope.fact("weighted"):
        meanings["weighted"] = mean(values, weights_in(context))
    return Usual(meanings, "means", open=True)


def _in_regression(symbol: Symbol, context: Context) -> Usual | None:
    roles = context.scope.roles
    if part := None if symbol.indices else roles.part_of(_untagged(symbol)):
        return _coefficient(symbol, part, context)
    if (constant := statistics.constant(symbol)) is not None:
        return Usual({"": constant}, kind="data")
    if context.differentiating and symbol.stem in ("S", "Q", r"\ell") and not symbol.indices:
        fit = fit_in(context)
        objective = fit.log_likelihood if symbol.base == r"\ell" else fit.sum_of_squares
        return Usual({"": objective}, kind="letter", shaky=True)
    if symbol.tags and symbol.tags[0].kind == "given":
        return _conditional(symbol, context)
    if symbol.base == r"\sigma" and not symbol.accents and symbol.tag in (*roles.errors, "e"):
        return None if symbol.indices else Usual({"": sigma}, kind="data")
    if symbol.stem == "w" and symbol.indices and context.scope.fact("weighted"):
        return Usual({"": w[Index(symbol.indices[0])]}, kind="weights")
    if symbol.stem == "W" and not symbol.indices and context.scope.fact("weighted"):
        return Usual({"": fit_in(context).size}, kind="letter", shaky=True)
    return _observation(symbol, context) or statistics.of_the_fit(symbol, context)


def _conditional(symbol: Symbol, context: Context) -> Usual | None:
    r"""`\mu_{y|x}`, `\sigma_{y|x}` and their estimates."""
    fit, point = fit_in(context), symbol_of(symbol.tags[0].parts[1])
    if point is None or point.base not in context.scope.roles.predictors:
        return None
    if symbol.base == r"\mu":
        at = position(fit, value(point, context))
        line = fit.prediction(at) if symbol.accents else fit.line(at)
        return Usual({"": Named(symbol.stem, line)}, kind="letter")
    if symbol.base == r"\sigma" and not symbol.accents:
        return Usual({"": sigma}, kind="data")
    spread = symbol.base in ("s", "S", r"\sigma")
    return statistics.of_the_fit(Symbol("s", tags=(name("e"),)), context) if spread else None


def _untagged(symbol: Symbol) -> Symbol:
    """An estimate without the label that says it is the usual one."""
    labels = ("OLS", "LS", "ols", "MLE", "ML", "WLS")
    if symbol.accents != ("hat",):
        return symbol
    tags = tuple(tag for tag in symbol.tags if tag.text not in labels)
    return replace(symbol, tags=tags, marks="" if symbol.marks in labels else symbol.marks)


def _coefficient(symbol: Symbol, part: str, context: Context) -> Usual | None:
    scope, variable = context.scope, alpha if part == "intercept" else beta
    if symbol.accents not in ((), ("hat",)):
        return None
    fit = fit_in(context)
    if "WLS" in symbol.stem or "OLS" in symbol.stem:
        weights = weights_in(context) if "WLS" in symbol.stem else None
        fit = replace(fit, weights=weights)
    if part == "intercept" and not fit.has_intercept:
        context.bar(f"{symbol} belongs to a model with an intercept")
    estimate = fit.intercept if part == "intercept" else fit.slope
    names = context.reading.findings.names
    if symbol.accents or symbol.stem in scope.roles.estimates:
        names[estimate.label] = symbol.stem
        meanings = {"the estimate": estimate}
        if not symbol.accents and scope.survey.greek_hats and not context.averaging:
            meanings["any value"] = variable
        return Usual(meanings, "b", "estimator", open=True)
    names[variable.name] = symbol.stem
    meanings = {"the coefficient": variable}
    if context.averaging and not scope.survey.hats:
        meanings["the estimate"] = estimate
    return Usual(meanings, "coefficients", "data", open=True)


def _observation(symbol: Symbol, context: Context) -> Usual | None:
    """A predictor, response, error, fitted value or residual, at a row or at a new point."""
    roles, base, hat = context.scope.roles, symbol.base, symbol.accents == ("hat",)
    kinds = {"x": roles.predictors, "y": roles.responses, "error": roles.errors, "e": ("e",)}
    if hat:
        kinds = {"fitted": roles.responses, "e": (*roles.errors, "e", "u", r"\epsilon")}
    kind = next((kind for kind, letters in kinds.items() if base in letters), None)
    if kind is None or (symbol.accents and not hat) or symbol.marks not in ("", "*"):
        return None
    if context.variables == "arbitrary" and not (symbol.indices or symbol.tags or hat):
        return None
    row = None if symbol.marks else _row(symbol, context)
    if row and not row[0].tags:
        return _at_row(kind, symbol, row[1], context)
    if symbol.indices or symbol.tag not in ("", *_NEW_POINTS):
        return None
    return _at_new_point(kind, symbol, context)


def _at_row(kind: str, symbol: Symbol, row: Term, context: Context) -> Usual:
    names = context.reading.findings.names
    if not symbol.indices and context.row is None:
        context.doubt(f"{symbol} may not be a row of the data")
    if kind in ("x", "y"):
        values = x if kind == "x" else y
        names.setdefault(kind, symbol.base)
        meanings = {"the data": values[row]}
        if context.scope.survey.deviation_form and symbol.base.islower():
            meanings = {"deviations": values[row] - mean(values), **meanings}
        return Usual(meanings, "small letters", "data", open=True)
    fit = fit_in(context)
    column = {"fitted": fit.fitted, "error": fit.errors, "e": fit.residuals}[kind]
    names[column.label + "_{#1}"] = symbol.column.stem + "_{#1}"
    meanings = {"as usual": column[row]}
    if kind == "error" and symbol.base == "e":
        meanings["the residual"] = fit.residuals[row]
    if kind == "e" and not symbol.accents:
        others = {"the error": fit.errors[row], "fitted less observed": -column[row]}
        return Usual(meanings, kind="estimator", picked=others)
    if kind == "fitted" and context.scope.survey.deviation_form and symbol.base.islower():
        meanings = {"deviations": column[row] - mean(y), "the data": column[row]}
        return Usual(meanings, "small letters", "estimator", open=True)
    return Usual(meanings, kind=kind if kind == "error" else "estimator", open=kind == "error")


def _at_new_point(kind: str, symbol: Symbol, context: Context) -> Usual:
    reading, fit = context.reading, fit_in(context)
    if context.bound and symbol.column.key == symbol.stem and not (symbol.tags or symbol.marks):
        reading.lost_index = symbol.stem
    elif kind in ("x", "fitted") or symbol.tags or symbol.marks:
        context.doubt(f"{symbol} was taken to belong to a new point")
    else:
        context.bar(f"{symbol} has no index, so this may be the equation of a line or a model")
    point = new_point(context)
    if kind == "x":
        reading.new_points.add(symbol.stem.lower())
        reading.findings.names[point.name] = symbol.stem
        if len(reading.new_points) > 1:
            raise Unreadable("it speaks of two new points at once")
    response, at = new_response(context, fit), position(fit, point)
    terms = {"x": point, "y": response, "fitted": fit.prediction(at)}
    terms |= {"error": response - fit.line(at), "e": response - fit.prediction(at)}
    term = terms[kind] if kind in ("x", "y") else Named(symbol.stem, terms[kind])
    return Usual({"": term}, kind="data" if kind in ("x", "y", "error") else "letter")


def _outside_regression(symbol: Symbol, context: Context) -> Usual | None:
    scope = context.scope
    if symbol.base == r"\delta" and (constant := statistics.constant(symbol)) is not None:
        return Usual({"": constant}, kind="letter", shaky=True)
    variables = [symbol_of(tag) for tag in symbol.tags]
    capitals = [v for v in variables if v and v.is_plain and v.base in ("X", "Y", "Z", "W")]
    if capitals and len(capitals) == len(variables) and not (symbol.accents or symbol.indices):
        return _population(symbol, [name(capital.base) for capital in capitals], context)
    samples = [fact.subject for fact in scope.all("sample")]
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


def _summary(symbol: Symbol, context: Context) -> Usual | None:
    """A statistic of the columns or the estimate in its subscript: S_xy, r_xy, s_b."""
    if symbol.marks:
        return None
    if letters := None if symbol.indices or symbol.accents else statistics.spelled_columns(symbol):
        u, v = ({"x": x, "y": y}[letter] for letter in letters)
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
    return None if symbol.indices else statistics.of_columns(symbol, found_columns, context)


def _takes_columns(symbol: Symbol) -> bool:
    letters = (*"rRsScCLlzZ", r"\ell", r"\sigma", r"\rho", "SS", "SP", "SPD", "SST", "TSS", "sd")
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


def _unknown(symbol: Symbol, context: Context) -> Term:
    """A symbol with no meaning is any number, any column or, in an average, any random quantity."""
    scope, findings = context.scope, context.reading.findings
    if symbol.base == "...":
        raise Unreadable("the dots could not be filled in")
    capital = symbol.base.isupper() or symbol.base in (r"\Sigma", r"\Omega", r"\Lambda")
    if "mathbf" in symbol.base or (scope.survey.matrices and capital and not symbol.indices):
        if "mathbf" in symbol.base or not (context.regression and context.averaging):
            raise Unreadable(MATRIX_ALGEBRA)
    if len(symbol.indices) > 1:
        raise Unreadable(f"{symbol} has two indices, and no definition")
    row = _row(symbol, context) if symbol.indices or symbol.base in scope.survey.indexed else None
    if row is None and free_indices(*(context.term(t) for t in symbol.tags if t.kind == "bracket")):
        raise Unreadable(f"{symbol} has no definition")
    stem = row[0].stem if row else symbol.stem
    if context.bound and not row and symbol.is_plain and stem in scope.survey.barred:
        context.reading.lost_index = stem
    label = stem.lower() if row and stem in ("X", "Y") else stem + "'" * (stem == "n")
    if row and label != stem:
        findings.names[label] = stem
    term = Datum(label, row[1]) if row else Variable(label)
    random = capital or symbol.base in _RANDOM_LETTERS or bool(symbol.accents)
    opaque = symbol.key in scope.definitions
    fixed = scope.fact("arbitrary", stem) and not capital and not scope.fact("sample", label)
    if opaque or (random and not fixed) or symbol.is_word:
        findings.random[Datum(label, i) if row else term] = None
    if opaque:
        context.bar(f"the definition of {symbol} could not be read")
    elif not _is_arbitrary(symbol, stem, bool(row), context):
        findings.unknown[str(symbol)] = None
    return term


def _is_arbitrary(symbol: Symbol, stem: str, is_row: bool, context: Context) -> bool:
    """Whether the text means a symbol to take any value at all."""
    scope = context.scope
    if scope.fact("arbitrary", stem):
        return True
    if is_row:
        data = stem in scope.survey.barred and not context.regression
        return data or bool(scope.fact("sample", stem.lower()))
    return context.averaging and stem in ("X", "Y", "Z") and not context.regression
