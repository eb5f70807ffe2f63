"""The symbols with a role in the regression: data, coefficients, errors and their estimates."""

from dataclasses import replace

from derivations.documents.meaning import statistics
from derivations.documents.meaning.context import Context
from derivations.documents.meaning.fits import fit_in, new_point, new_response, position, weights_in
from derivations.documents.meaning.statistics import Usual
from derivations.documents.outline.kinds import Kind
from derivations.latex.symbols import Symbol, symbol_of
from derivations.latex.syntax import Unreadable, name
from derivations.terms import Index, Named, Term
from derivations.theory.model import alpha, beta, sigma, w, x, y
from derivations.theory.sample import mean

_NEW_POINTS = ("0", "h", "*", "new", "p", "o", "f", "h(new)", "h(n e w)")


def _is_of_new_point(symbol: Symbol, context: Context) -> bool:
    return symbol.tag in (*_NEW_POINTS, f"{context.scope.survey.size} + 1", "n + 1")


def row_of(symbol: Symbol, context: Context) -> tuple[Symbol, Term] | None:
    """A symbol as a column's name and a position: x_i, x_1, x_n, x_{i+1}, or x in a plain sum."""
    if len(symbol.indices) == 1:
        return symbol.column, Index(symbol.indices[0])
    if symbol.indices:
        return None
    last = symbol.tags[-1] if symbol.tags else None
    if last is None or _is_of_new_point(symbol, context):
        return (symbol, context.row) if context.row is not None and last is None else None
    counted = last.kind == "sum" or last.text.isdecimal() or last.text == context.scope.survey.size
    return (replace(symbol, tags=symbol.tags[:-1]), context.term(last)) if counted else None


def in_regression(symbol: Symbol, context: Context) -> Usual | None:
    roles = context.scope.roles
    if part := None if symbol.indices else roles.part_of(_untagged(symbol)):
        return _coefficient(symbol, part, context)
    if (constant := statistics.constant(symbol)) is not None:
        return Usual({"": constant}, kind="data")
    if context.differentiating and symbol.is_plain and symbol.base in ("S", "Q", r"\ell", "LL"):
        fit = fit_in(context)
        objective = fit.sum_of_squares if symbol.base in ("S", "Q") else fit.log_likelihood
        return Usual({"": objective}, kind="letter", shaky=True)
    if symbol.tags and symbol.tags[0].kind == "given":
        return _conditional(symbol, context)
    if symbol.base == r"\sigma" and not symbol.accents and symbol.tag in (*roles.errors, "e"):
        return None if symbol.indices else Usual({"": sigma}, kind="data")
    if symbol.stem == "w" and symbol.indices and context.scope.fact(Kind.WEIGHTED):
        return Usual({"": w[Index(symbol.indices[0])]}, kind="weights")
    if symbol.stem == "W" and not symbol.indices and context.scope.fact(Kind.WEIGHTED):
        return Usual({"": fit_in(context).size}, kind="letter", shaky=True)
    return _observation(symbol, context) or statistics.of_the_fit(symbol, context)


def _conditional(symbol: Symbol, context: Context) -> Usual | None:
    r"""`\mu_{y|x}`, `\sigma_{y|x}` and their estimates."""
    fit, point = fit_in(context), symbol_of(symbol.tags[0].parts[1])
    if point is None or point.base not in context.scope.roles.predictors:
        return None
    if symbol.base == r"\mu":
        at = position(fit, context.term(symbol.tags[0].parts[1]))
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
        context.doubt_gravely(f"{symbol} belongs to a model with an intercept")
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
    row = None if symbol.marks else row_of(symbol, context)
    if row and not row[0].tags:
        return _at_row(kind, symbol, row[1], context)
    if symbol.indices or (symbol.tag and not _is_of_new_point(symbol, context)):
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
    if kind == "error" and symbol.base == "e" and "e" not in context.scope.survey.hatted:
        meanings["the residual"] = fit.residuals[row]
        spoken_of = context.scope.fact(Kind.RESIDUALS) or not context.scope.survey.hats
        return Usual(meanings, kind=kind, open=bool(spoken_of))
    if kind == "e" and not symbol.accents:
        others = {"the error": fit.errors[row], "fitted less observed": -column[row]}
        return Usual(meanings, kind="estimator", picked=others)
    if kind == "fitted" and context.scope.survey.deviation_form and symbol.base.islower():
        meanings = {"deviations": column[row] - mean(y), "the data": column[row]}
        return Usual(meanings, "small letters", "estimator", open=True)
    return Usual(meanings, kind=kind if kind == "error" else "estimator")


def _at_new_point(kind: str, symbol: Symbol, context: Context) -> Usual:
    reading, fit = context.reading, fit_in(context)
    if context.bound and symbol.column.key == symbol.stem and not (symbol.tags or symbol.marks):
        reading.lost_index = symbol.stem
    elif symbol.tags or symbol.marks:
        context.doubt_mildly(f"{symbol} was taken to belong to a new point")
    elif kind in ("x", "fitted") or context.averaging:
        context.doubt(f"{symbol} was taken to belong to a new point")
    else:
        context.doubt_gravely(f"{symbol} has no index, so this may be the equation of a line")
    point = new_point(context)
    if kind == "x":
        reading.findings.names[point.name] = symbol.stem
    if kind == "x" or symbol.tags or symbol.marks:
        # The response may have a label of its own, as in "Y_new at x_0".
        place = symbol.tag + symbol.marks
        if reading.new_points.setdefault(kind, place) != place:
            raise Unreadable("it speaks of two new points at once")
    response, at = new_response(context, fit), position(fit, point)
    terms = {"x": point, "y": response, "fitted": fit.prediction(at)}
    terms |= {"error": response - fit.line(at), "e": response - fit.prediction(at)}
    term = terms[kind] if kind in ("x", "y") else Named(symbol.stem, terms[kind])
    return Usual({"": term}, kind="data" if kind in ("x", "y", "error") else "letter")
