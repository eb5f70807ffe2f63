"""The regression and the probability model that a formula is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from derivations.documents.meaning.context import Context
from derivations.documents.meaning.readings import Option
from derivations.documents.outline.kinds import Kind
from derivations.terms import (
    Column,
    Covariance,
    Datum,
    Index,
    Law,
    Model,
    Relation,
    Root,
    Term,
    Variable,
    as_term,
    column,
    equal,
    free_indices,
    has_expectation,
    i,
    substitute,
    symbols_of,
)
from derivations.theory.model import Regression, sigma, simple, w, x, x0, y, y0
from derivations.theory.sample import mean

mu = Variable(r"\mu")
# The predictor and the error of a population, in which the predictor is random too.
random_x, random_error = Variable("X"), Variable("U")
_precisions = column("w", 1 / Datum(r"\sigma", i) ** 2)
_centred_x = column("x^c", x[i] - simple.x_mean)


@lru_cache(maxsize=256)
def regression(
    has_intercept: bool = True, weights: Column | None = None, x: Column = x, y: Column = y
) -> Regression:
    """One object for each fit, so that its quantities are built once."""
    found = Regression(has_intercept, weights, x, y)
    return simple if found == simple else found


def weights_in(context: Context) -> Column:
    defined = context.scope.definitions.get("w_{#1}")
    if defined and defined.terms:
        context.reading.findings.absorb(defined.findings)
        row = substitute(defined.terms[0], {Index(defined.symbol.indices[0]): i})
        return Column("w", Root(row) if defined.squared else row)
    indexed = context.scope.survey.indexed
    return _precisions if r"\sigma" in indexed and "w" not in indexed else w


def fit_in(context: Context) -> Regression:
    """The fit that the estimates belong to. A section that speaks of another offers both."""
    scope = context.scope
    has_intercept, weights = scope.roles.has_intercept, None
    if (rival := scope.fact(Kind.ORIGIN)) or not has_intercept:
        options = [Option("origin", "the line has no intercept"), Option("intercept")]
        taken_up = scope.holds(Kind.TAKEN_UP, Kind.ORIGIN)
        if has_intercept and rival and rival.value != "firm" and not taken_up:
            options = [options[1], options[0]._replace(fair=not rival.lapsed)]
        elif scope.holds(Kind.MODEL_STATED, "origin") or not scope.fact(Kind.INTERCEPT_SEEN):
            options = options[:1]
        else:
            options[1] = Option("intercept", "the line has an intercept", fair=not taken_up)
        has_intercept = context.prefer("intercept", options) == "intercept"
    if fact := scope.fact(Kind.WEIGHTED):
        plain = Option("plain")
        if scope.holds(Kind.TAKEN_UP, Kind.WEIGHTED) and not fact.lapsed:
            plain = Option("plain", "the fit is not weighted", fair=False)
        options = [Option("weighted", "the fit is weighted", not fact.lapsed), plain]
        if context.prefer("weights", options[:: -1 if fact.lapsed else 1]) == "weighted":
            weights = weights_in(context)
    columns = {"x": _centred_x if scope.roles.centred else x, "y": y}
    for role, usual in columns.items():
        if (fact := scope.fact(Kind.TRANSFORMED, role)) and (found := fact.value) is not None:
            options = [Option("plain"), Option("new", f"the fit uses {found.label}", False)]
            columns[role] = found if context.prefer(role, options) == "new" else usual
    return regression(has_intercept, weights, columns["x"], columns["y"])


def position(fit: Regression, point: Term) -> Term:
    """Where a value of x lies on the fit's own axis."""
    return point - mean(x) if fit.x == _centred_x else point


def model_in(context: Context, claim: Relation) -> Model:
    """The laws that a claim is to be judged by."""
    scope, present = context.scope, symbols_of(*claim.sides)
    averages = has_expectation(*claim.sides)
    if context.regression:
        model = _regression_model(context, averages)
    else:
        rows = (Datum(name, i) for name in ("x", "y") if Datum(name, 0) in present)
        context.reading.findings.random |= dict.fromkeys(rows)
        laws = tuple(_laws(context)) if averages else ()
        model = Model(laws, least_n=2)
    lawful = {law.subject for law in model.laws}
    others = tuple(q for q in context.reading.findings.random if q not in lawful)
    if (
        others
        and averages
        and scope.holds(Kind.INDEPENDENT_VARIABLES)
        and _are_named_independent(others, context)
        and not context.reading.findings.unknown.keys() - {"X", "Y", "a", "b", "c"}
    ):
        model = replace(model, laws=(*model.laws, *map(Law, others)))
    elif others and averages:
        # Nothing says how these relate to the rest, so no independence can be taken for granted.
        loose = [q for q in lawful if symbols_of(q) <= present]
        model = replace(model, laws=(), dependent=(*sorted(loose, key=str), *others))
        scalars = [quantity for quantity in others if isinstance(quantity, Variable)]
        if scope.holds(Kind.UNCORRELATED):
            pairs = [(a, b) for place, a in enumerate(scalars) for b in scalars[:place]]
            model = model.assuming(*(equal(Covariance(b, a), 0) for a, b in pairs))
    weighing = scope.fact(Kind.WEIGHTED) or scope.strict
    present = (present if weighing else present - symbols_of(w[i])) | model.symbols
    spreads = (sigma, Datum(r"\sigma", i), *([w[i]] if context.regression else ()))
    return model.assuming(*(term > 0 for term in spreads if symbols_of(term) <= present))


def _are_named_independent(quantities: Sequence[Term], context: Context) -> bool:
    """If the text lists the variables that are independent, these must be among them."""
    fact = context.scope.fact(Kind.INDEPENDENT_VARIABLES)
    return fact is None or fact.value is None or all(q.name in fact.value for q in quantities)


def _is_normal(context: Context) -> bool:
    fact = context.scope.fact(Kind.NORMAL)
    if fact is None or not fact.lapsed:
        return fact is not None
    options = [Option("any"), Option("normal", "the errors are normal", False)]
    return context.prefer("normal", options) == "normal"


def _regression_model(context: Context, averages: bool) -> Model:
    fit, scope = fit_in(context), context.scope
    model = fit.model
    if not averages:
        return model
    errors, new = model.laws
    if fit.y != y or fit.x not in (x, _centred_x):
        errors, new = regression(fit.has_intercept, fit.weights).model.laws
    if scope.roles.centred:
        errors = replace(errors, mean=fit.line(_centred_x[i]))
    new = replace(new, mean=fit.line(position(fit, x0)))
    variances = {"model": errors.variance}
    if fact := scope.fact(Kind.VARIANCE, "errors"):
        context.reading.findings.absorb(fact.value[1])
        stated = {"stated": fact.value[0]}
        variances = variances | stated if fact.lapsed else stated | variances
    elif scope.fact(Kind.WEIGHTED):
        weights = weights_in(context)
        unequal = (1 if Datum(r"\sigma", 0) in symbols_of(weights[i]) else sigma**2) / weights[i]
        variances = {"unequal": unequal, "equal": sigma**2}
    options = [Option(tag, fair=not place) for place, tag in enumerate(variances)]
    variance = variances[context.prefer("variance", options)]
    laws = [replace(errors, variance=variance, identical=scope.holds(Kind.IDENTICAL)), new]
    if variance is not None and not free_indices(variance):
        laws[1] = replace(new, variance=variance)
    if context.reading.answers.get("variables") == "population":
        laws += [Law(random_x), Law(random_error, as_term(0), sigma**2)]
    model = replace(model, laws=tuple(laws))
    return model.with_normal_errors() if _is_normal(context) else model


def subject_name(name: str) -> str:
    """A column and the variable that it is a sample of share their facts."""
    return name.lower() if name in ("X", "Y") else name


def _laws(context: Context) -> Iterator[Law]:
    """Outside regression, a quantity has a law only if the text makes it independent."""
    scope, findings = context.scope, context.reading.findings
    subjects = list(findings.random)
    columns = [subject for subject in subjects if isinstance(subject, Datum)]
    if columns:
        unrelated = scope.holds(Kind.INDEPENDENT) or scope.holds(Kind.UNCORRELATED)
        if not unrelated or len({subject_name(subject.name) for subject in subjects}) > 1:
            return
    elif len(subjects) > 1 and not (
        scope.holds(Kind.INDEPENDENT) and _are_named_independent(subjects, context)
    ):
        return
    for subject in subjects:
        name, identical = subject_name(subject.name), scope.holds(Kind.IDENTICAL)
        moments = (
            {Kind.MEAN: mu, Kind.VARIANCE: sigma**2}
            if identical and scope.holds(Kind.SAMPLE, name)
            else {}
        )
        for moment in (Kind.MEAN, Kind.VARIANCE):
            if (fact := scope.fact(moment, name)) and not fact.lapsed:
                moments[moment] = fact.value[0]
        normal = scope.holds(Kind.NORMAL_LAW, name) or (bool(columns) and _is_normal(context))
        shared = identical and isinstance(subject, Datum)
        yield Law(subject, moments.get(Kind.MEAN), moments.get(Kind.VARIANCE), normal, shared)


def new_response(context: Context, fit: Regression) -> Term:
    """The response at a point that is not one of the rows."""
    return fit.line(random_x) + random_error if context.variables == "population" else y0


def new_point(context: Context) -> Term:
    return random_x if context.variables == "population" else x0
