"""The standard symbols, and the short list of usual meanings that each has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

from derivations.documents.meaning.context import Context, Meaning
from derivations.documents.meaning.fits import fit_in, regression, weights_in
from derivations.documents.meaning.readings import Option
from derivations.latex.symbols import Symbol
from derivations.terms import Column, Delta, Index, Named, Root, Term, i, n, total
from derivations.theory.model import Regression, sigma, x, y
from derivations.theory.sample import (
    centred_sum,
    correlation,
    sample_covariance,
    standard_deviation,
)


@dataclass(frozen=True)
class Usual:
    """The meanings of a symbol, by a tag that says each in words. The first is the default.

    Symbols of one `family` tend to follow the same convention. If it is `open`, no meaning is more
    usual than another. If it can `drift`, the author may switch between them without saying so.
    `kind` says how freely the symbol may be redefined: a "statistic", an "estimator" or a "letter".
    A `shaky` symbol often means something else. The meanings in `picked` are too rare to be tried
    unless the author picks one.
    """

    meanings: Mapping[str, Term]
    family: str = ""
    kind: str = "statistic"
    squared: bool = False
    open: bool = False
    drift: bool = False
    shaky: bool = False
    picked: Mapping[str, Term] = field(default_factory=dict)


def meaning_of(symbol: Symbol, usual: Usual, context: Context) -> Meaning:
    """The meaning in force: the author's pick, or else that of the family, or else the default."""
    scope, family = context.scope, usual.family or symbol.key
    tag = context.reading.answers.get(("pick", symbol.key)) or scope.picks.get(symbol.key, "")
    if usual.shaky and not tag and usual.family not in scope.picks | scope.foreseen:
        context.doubt(f"the document does not say what {symbol} means")
    if (rare := tag or scope.picks.get(family, "")) in usual.picked:
        return Meaning(usual.picked[rare], usual.squared)
    tags = sorted(usual.meanings, key=lambda tag: tag != scope.picks.get(family))
    if tag not in tags and len(tags) > 1:
        ahead = scope.foreseen.get(symbol.key) or scope.foreseen.get(family)
        words = f"{symbol} has another usual meaning"
        others = [Option(t, f"{words} ({t})", usual.open or t == ahead) for t in tags[1:]]
        question = "wandering" if usual.open and usual.drift else "meaning", family
        tag = context.prefer(question, [Option(tags[0]), *others])
    tag = context.reading.meanings[symbol.key] = tag if tag in tags else tags[0]
    return Meaning(usual.meanings[tag], usual.squared)


def _names(
    table: dict[str, Callable[[Regression], Usual]],
) -> dict[str, Callable[[Regression], Usual]]:
    return {name: rule for names, rule in table.items() for name in names.split()}


def _either(family: str, usual: Term, swapped: Term) -> Usual:
    return Usual({"as usual": usual, "swapped": swapped}, family)


def _residual_variances(fit: Regression, label: str) -> dict[str, Term]:
    unbiased = fit.variance_estimate
    if label != unbiased.label:
        unbiased = Named(label, fit.sse / fit.residual_df)
    found = {"unbiased": unbiased, "over n": Named(label, fit.sse / n)}
    return found | ({"over n - 1": Named(label, fit.sse / (n - 1))} if fit.has_intercept else {})


def _mean_square_error(fit: Regression) -> Usual:
    return Usual(_residual_variances(fit, "MSE"), "MSE", open=True, drift=True)


def _r_squared(fit: Regression) -> Usual:
    meanings = {"as usual": fit.r_squared}
    if not fit.has_intercept:
        meanings["about the mean"] = Named("R^2", 1 - fit.sse / centred_sum(y, y))
    return Usual(meanings, squared=True, open=True)


def _total(fit: Regression) -> Usual:
    centred = {} if fit.has_intercept else {"about the mean": Named("SST", centred_sum(y, y))}
    return Usual({"as usual": fit.sst} | centred, open=True)


def _variance_estimate(fit: Regression) -> Usual:
    meanings = _residual_variances(fit, r"\hat{\sigma}^2")
    return Usual(meanings, "the estimate of the variance", "estimator", squared=True, drift=True)


def _residual_spread(fit: Regression) -> Usual:
    return Usual(_residual_variances(fit, "s_e^2"), "s_e", squared=True, open=True, drift=True)


def _lone_s(fit: Regression) -> Usual:
    meanings = _residual_variances(fit, "s^2")
    for values in (y, x):
        meanings |= {f"of {values.label}, {tag}": v for tag, v in _variances(values, "s^2").items()}
    return Usual(meanings, "s", "letter", squared=True, open=True, drift=True, shaky=True)


# By the symbol's accents, base and subscript, in lower case if the base is a word.
_OF_THE_FIT = _names(
    {
        "sst tss ssto sstot sstotal totalss": _total,
        "ssr": lambda fit: _either("SSR and SSE", fit.ssr, fit.sse),
        "sse": lambda fit: _either("SSR and SSE", fit.sse, fit.ssr),
        "ess": lambda fit: _either("ESS and RSS", fit.ssr, fit.sse),
        "rss": lambda fit: _either("ESS and RSS", fit.sse, fit.ssr),
        "ssreg ssregr ssregression regss ssm mss ssmod ssmodel ssexp ssexplained msreg msm "
        "msregression msmodel": lambda fit: Usual({"": fit.ssr}),
        "ssres ssresid ssresidual ssresiduals sserr sserror resss": lambda fit: Usual(
            {"": fit.sse}
        ),
        "mse msres mserror msresidual mserr": _mean_square_error,
        "msr": lambda fit: _either("SSR and SSE", fit.ssr, fit.variance_estimate),
        "mst mstot msto mstotal": lambda fit: Usual({"": Named("MST", fit.sst / fit.total_df)}),
        "rmse": lambda fit: Usual(
            {"over n": fit.rmse, "unbiased": fit.sigma_estimate}, "RMSE", drift=True
        ),
        "rse ser": lambda fit: Usual({"": fit.sigma_estimate}),
        "R": _r_squared,
        "adjr adjustedr barR Radj RAdj Ra Radjusted radj": lambda fit: Usual(
            {"": fit.adj_r_squared}, squared=True
        ),
        r"hat\sigma hat\sigma\epsilon hat\sigmau hat\sigmae hat\sigmaU": _variance_estimate,
        r"hat\sigmaMLE hat\sigmaML hat\sigmamle": lambda fit: Usual(
            {"": Named(r"\hat{\sigma}_{ML}^2", fit.sse / n)}, kind="estimator", squared=True
        ),
        r"se Se s\epsilon sres": _residual_spread,
        "s S": _lone_s,
        r"r hat\rho": lambda fit: Usual({"": correlation(x, y, fit.weights)}, kind="letter"),
    }
)
_SUMS_OF_PRODUCTS = {"sxx": "xx", "sxy": "xy", "syx": "xy", "syy": "yy", "ssx": "xx", "ssy": "yy"}
_SUMS_OF_PRODUCTS |= {"ssxx": "xx", "ssxy": "xy", "ssyy": "yy", "sp": "xy", "spxy": "xy"}


def of_the_fit(symbol: Symbol, context: Context) -> Usual | None:
    """A statistic of the regression that needs no more than its name."""
    if symbol.base in ("h", "H") and not symbol.accents and not symbol.tags and symbol.indices:
        row, other = Index(symbol.indices[0]), Index(symbol.indices[-1])
        return Usual({"": fit_in(context).hat(row, other)}, kind="letter")
    if symbol.indices and symbol.base != "SS":
        return None
    name = "".join((*symbol.accents, symbol.base, symbol.tag, *symbol.indices))
    name += symbol.marks if symbol.marks.isalpha() else ""
    word = symbol.is_word
    if symbol.base == "se" or (symbol.marks and not symbol.marks.isalpha()):
        return None
    rule = _OF_THE_FIT.get(name.lower() if word else name)
    if word and symbol.tag == "w" and (rule := _OF_THE_FIT.get(symbol.base.lower())):
        return rule(regression(fit_in(context).has_intercept, weights_in(context)))
    return rule(fit_in(context)) if rule else None


def of_one_sample(symbol: Symbol, values: Column) -> Usual | None:
    if symbol.indices or symbol.marks or symbol.tag not in ("", "n"):
        return None
    meanings = _variances(values, symbol.stem + "^2")
    if (symbol.base, symbol.accents) in (("s", ()), ("S", ())):
        return Usual(meanings, "divisor", "letter", squared=True, drift=True)
    if (symbol.base, symbol.accents) == (r"\sigma", ("hat",)):
        meanings = dict(reversed(meanings.items()))
        return Usual(meanings, "", "estimator", squared=True, open=True, drift=True, shaky=True)
    return None


def _variances(values: Column, label: str) -> dict[str, Term]:
    squares = centred_sum(values, values)
    return {"over n - 1": Named(label, squares / (n - 1)), "over n": Named(label, squares / n)}


def spelled_columns(symbol: Symbol) -> str:
    """The two columns that a name such as SXY spells."""
    return _SUMS_OF_PRODUCTS.get(symbol.base.lower(), "") if symbol.tag in ("", "w") else ""


def sum_of_products(u: Column, v: Column, context: Context, weighted: bool = False) -> Usual:
    """S_xy. It is about the means, but through the origin or with weights it may follow the fit."""
    label = centred_sum(u, v).label
    meanings = {"centred": centred_sum(u, v, weights_in(context) if weighted else None)}
    fit = fit_in(context) if context.regression else None
    if fit and fit.weights:
        meanings = {"weighted": centred_sum(u, v, fit.weights)} | meanings
    if fit and not fit.has_intercept:
        meanings["about 0"] = Named(label, fit.total(u[i] * v[i]))
    return Usual(meanings, "sums of products", open=True)


def of_columns(symbol: Symbol, columns: list[Column], context: Context) -> Usual | None:
    """A statistic whose subscript names its one or two columns."""
    u, v = columns[0], columns[-1]
    name, paired = "".join((*symbol.accents, symbol.base)), len(columns) == 2
    if name in ("r", "R", r"hat\rho") and paired:
        weights = fit_in(context).weights if context.regression else None
        return Usual({"": correlation(u, v, weights)})
    if name in ("SS", "SP", "SST", "TSS", "SPD") or (name in ("S", "L", "l", r"\ell") and paired):
        usual = sum_of_products(u, v, context)
        if name != "S":
            return usual
        others = {"about 0": total(u[i] * v[i]), **_covariances(u, v, symbol.stem)}
        return replace(usual, picked=others)
    spreads = ("s", "S", "sd", r"hat\sigma", r"\sigma", *(("c", "C") if paired else ()))
    return _spread(symbol, name, u, v if paired else None) if name in spreads else None


def _spread(symbol: Symbol, name: str, u: Column, v: Column | None) -> Usual:
    """A sample variance or covariance. Only a small s has a divisor by default."""
    shaky = name in (r"\sigma", "S", "c", "C")
    family = "divisor" if name in ("s", "S") else f"divisor of {name}"
    kind = "letter" if shaky else "statistic"
    usual = Usual({}, family, kind, squared=v is None, open=name != "s", drift=True, shaky=shaky)
    if v:
        meanings, rare = _covariances(u, v, symbol.stem), {"centred": centred_sum(u, v)}
        return replace(usual, meanings=meanings, picked=rare)
    meanings = _variances(u, (standard_deviation(u).label if name == "s" else symbol.stem) + "^2")
    return replace(
        usual, meanings=dict(reversed(meanings.items())) if name == r"\sigma" else meanings
    )


def _covariances(u: Column, v: Column, label: str) -> dict[str, Term]:
    unbiased = sample_covariance(u, v)
    return {"over n - 1": unbiased, "over n": Named(label, centred_sum(u, v) / n)}


def standard_score(symbol: Symbol, values: Column, mean: Term) -> Usual:
    row = Index(symbol.indices[0])
    meanings = {
        tag: Named(symbol.key, (values[row] - mean) / Root(variance), row)
        for tag, variance in _variances(values, f"s_{{{values.label}}}^2").items()
    }
    return Usual(meanings, "divisor of sd", "letter", open=True, shaky=True)


def constant(symbol: Symbol) -> Term | None:
    if symbol.base == r"\delta" and len(symbol.indices) == 2 and not symbol.tags:
        return Delta(*map(Index, symbol.indices))
    return sigma if symbol.is_plain and symbol.base == r"\sigma" else None
