"""The words that tell how a formula is meant. Each rule is a pattern over plain prose."""

import re
from enum import Enum, auto
from importlib.resources import files

from derivations.documents.outline.kinds import Kind
from derivations.latex.lexicon import OPERATORS, WORDS


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE)


class Role(Enum):
    """What the words before a formula make of it."""

    CLAIM = auto()
    DEFINITION = auto()  # let, define, denote
    GLOSS = auto()  # where, with: it explains a symbol, and may or may not define it
    SUPPOSITION = auto()  # suppose, assume
    CONDITION = auto()  # if, when, under
    HYPOTHESIS = auto()  # H_0:, test whether


_FEW = r"(?:\s+[^\s,;]+){0,%d}\s*:?\s*$"
_LEADS = (
    (
        Role.HYPOTHESIS,
        _words(
            r"(?:(?:null|alternative)(?: hypothesis)?|hypothesis that|whether|versus|vs"
            r"|against|test(?:ing)?)\b" + _FEW % 4
        ),
    ),
    (
        Role.DEFINITION,
        _words(
            r"(?:let(?!'s|’s| us)|define[sd]?|defining|denot(?:e[sd]?|ing)|abbreviat\w+|introduc\w+"
            r"|redefine[sd]?|(?<!the )(?<!by )(?<!its )(?<!our )(?<!this )definition(?! of)"
            r"|notation|shorthand)\b"
            + _FEW % 10
            + r"|(?<!can )(?<!may )(?<!to )(?:write|writing|put)\s*$"
        ),
    ),
    (Role.SUPPOSITION, _words(r"(?:suppos(?:e|ing)|assum(?:e[sd]?|ing)|impos\w+)\b" + _FEW % 8)),
    (
        Role.CONDITION,
        _words(
            r"(?:(?:if|when(?:ever)?)(?! (?:we|you|one)\b)|iff|unless|provided|under|until"
            r"|given(?! (?:by|as|in)\b)|as long as|subject to|s\.t\.|(?:special )?case|constraints?"
            r"|restrictions?|requires?|(?:if|when) (?:we|you) (?:have|had|set|take|choose))\b"
            + _FEW
            % 4
        ),
    ),
    (
        Role.GLOSS,
        _words(
            r"(?:where|with|here)\b"
            + _FEW % 3
            + r"|(?:set|setting|take|taking|choose|choosing|for|at)\s*$"
        ),
    ),
)
# A display is an assertion unless the word that governs it comes right before it.
_GOVERNS_DISPLAY = _words(
    r"(?:if|iff|when(?:ever)?|provided|that|to|where|with|constraints?|restrictions?)\s*:?\s*$"
)
_CONCLUDES = _words(
    r"then|thus|hence|therefore|so\b|implies|gives|yields|follows|becomes|we (?:get|have"
    r"|obtain|find|see)"
)
_NULL = re.compile(r"\bH\}?_?\{?(?:\\\w+\{)?[01aA]\}*\s*:\s*$")
_JOINS = re.compile(r"[\s,;]*(?:and|or|as well as|and that|but)?[\s,;]*", re.IGNORECASE)


def role_after(lead: str, previous: Role, display: bool) -> Role:
    """The role of a formula that follows these words. In a list, it is that of the one before."""
    if _JOINS.fullmatch(lead):
        return previous
    if _NULL.search(lead):
        return Role.HYPOTHESIS
    for role, pattern in _LEADS:
        found = pattern.search(lead)
        if found and not _CONCLUDES.search(lead, found.start()):
            weak = display and role in (Role.CONDITION, Role.GLOSS, Role.HYPOTHESIS)
            return Role.CLAIM if weak and not _GOVERNS_DISPLAY.search(lead) else role
    return Role.CLAIM


# What a document is about.
REGRESSION = _words(
    r"regress|least[- ]squares?|OLS\b|SLR\b|best[- ]fit|line of best|linear model"
    r"|fitted (?:line|value)"
    r"|residuals?\b|normal equations"
)
LINE = _words(r"fit\b|fitt|predict|estimat|data\b|observations")
STATISTICS = _words(
    r"i\.?i\.?d\b|expect|sample|variance|estimat|data\b|observations|random|mean\b"
    r"|average|deviation"
)
TESTS = _words(
    r"tests?\b(?! (?:set|data|score))|[tF][- ](?:statistic|ratio|value)|significan|ANOVA"
)
MATRICES = _words(r"(?<!hat )matri(?:x|ces)|random vectors?")
SIMPLE = _words(
    r"simple (?:linear )?regression|SLR\b|one (?:predictor|regressor|variable)|straight line"
)
MULTIPLE = _words(
    r"(?:multiple|multivariate|multivariable|polynomial|logistic|poisson|ridge|non-?linear|quantile"
    r"|deming|orthogonal|bayesian)(?: linear)? regression|general(?:i[sz]ed)? linear model|lasso"
    r"|total least squares|instrumental variable|(?:two|three|several|multiple|many|more|[pk])"
    r" (?:predictors|regressors|covariates|(?:explanatory|independent|predictor) variables)"
    r"|(?:second|additional|extra) (?:predictor|regressor|covariate|variable)|three coefficients"
    r"|(?:polynomial|quadratic|cubic) (?:fit|model|term|trend)|bootstrap|major axis|Theil"
    r"|least absolute|out[- ]of[- ]sample|cross[- ]validation|perpendicular (?:distance|offset)"
)
DEVIATION_FORM = _words(
    r"deviation form|in deviations|(?:lower-?\s?case|small letters)[^.]{0,80}deviation"
)

# What holds from here to the end of the section.
FACTS = {
    Kind.NORMAL: _words(r"normal(?:ly)?\b(?! equation)|normality|gaussian"),
    Kind.INDEPENDENT: _words(
        r"(?<!linearly )(?<!conditionally )independen(?:t|tly|ce)\b(?!\)? variable)|i\.?i\.?d\b"
        r"|random sample"
    ),
    Kind.IDENTICAL: _words(
        r"i\.?i\.?d\b|identical(?:ly)?\b|random sample|(?:same|common) distribution"
    ),
    Kind.UNCORRELATED: _words(r"uncorrelated|zero (?:correlation|covariance)"),
    Kind.WEIGHTED: _words(
        r"weighted (?:least|regression|linear|fit|sum of squared|residual sum)|WLS\b|with weights"
    ),
    Kind.ORIGIN: _words(
        r"(?:regression|model|fit|line|forced?)(?: \w+){0,2} through the origin"
        r"|(?:without|no|zero)[- ](?:an |the |a )?(?:intercept|constant term)"
    ),
    Kind.SOLVING: _words(
        r"minimi[sz]|maximi[sz]|minimum|derivative|differentiat|gradient|normal equation"
        r"|solv(?:e|ing)"
        r"|solution|first[- ]order|FOC|(?:equal|equat\w+|set\w*|them|it) to (?:zero|0)|optim"
        r"|as small as|stationary|critical point|estimating equation"
    ),
    Kind.COMPARING: _words(
        r"ordinary|OLS\b|unweighted|compar|usual|homosc|homosk|with an intercept"
    ),
    Kind.RESIDUALS: _words(r"residual"),
    Kind.LIKELIHOOD: _words(r"likelihood|MLE"),
    Kind.CENTRED_X: _words(
        r"(?:mean|average) of (?:the )?(?:x|predictor|regressor"
        r"|covariate)\S*(?: values)? (?:is|be|equals) (?:0|zero)"
        r"|(?:x|predictor|regressor|covariate)\S*(?: values| variable)? (?:is|are|be|been|was|were)"
        r"(?: mean-?)? ?cent(?:e?red|ered)|cent(?:e?red|ered) (?:x|predictor|regressor|covariate)"
        r"|(?:x|predictor|regressor|covariate)\S* (?:has|have) (?:mean (?:0|zero)|zero mean)"
    ),
    Kind.ZERO_SLOPE: _words(
        r"(?:under|if) (?:the null|H_?\{?0)|(?:true )?slope (?:is|be|were|equals) (?:0|zero)"
    ),
}
DENIAL = re.compile(
    r"\b(?:not|non|no|without|never|drop\w*|relax\w*|nor"
    r"|neither)\b(?:[- ]+[^\s,;]+){0,4}[- ]*$|n't ",
    re.IGNORECASE,
)
SUPPOSES = _words(r"suppos|assum|if\b|when|let\b|under\b|case\b|take\b|given\b|now\b|with\b")

# What may put a section outside the model in ways that are not read. judging/confidence.py says
# how much each kind weighs.
DOUBTS = {
    Kind.DOUBT: _words(
        r"standardi[sz]|standard units|z-scores?|rescal|normali[sz]|autocorrel|serial|cluster"
        r"|correlated (?:err|obs)|omitted var|measurement error|endogen|misspecif|penal"
        r"|regulari[sz]"
        r"|shrinkage|prior dist|posterior|groups?\b|replicat|lack of fit|equally spaced|ranks\b"
        r"|leave-one-out|deleted|reverse|gradient descent|without replacement|finite population"
        r"|binomial|poisson|exponential(?:ly)? dist|uniform|gamma\b|beta dist|geometric|symmetric"
        r"|chi-?squared? dist|exchangeable|stationar(?:y|ity) (?:proc|ser)|test set|asymptotic"
        r"|harmonic|trimmed|sorted|order statistic|laplace"
    ),
    Kind.OTHER_MODEL: _words(
        r"(?:null|reduced|restricted|intercept-only|mean-only|constant) model"
    ),
    Kind.SPECIAL_DATA: _words(r"dummy|binary|indicator|categorical|bernoulli|dichotom"),
    Kind.CENTRING: _words(
        r"cent(?:e?red|ering|ring)\b(?! sums?| form)|demean|subtract\w* (?:\w+ ){1,2}means"
    ),
    Kind.UNEQUAL: _words(r"heteros[kc]e|(?:unequal|non-?constant|different) variance"),
    Kind.QUALIFIED: _words(
        r"if\b|when|suppos|assum|such that|zero[- ]mean|mean (?:0|zero)|unit variance|unbiased"
        r"|standard normal|non-?negative|positive|distribut"
        r"|(?:is|be) the sum of|linear (?:function|transf|comb)"
        r"|[XYZ] (?:is|are|be|has|have|takes?) (?!(?:\S+ ){0,3}random variable|(?:in)?dependent"
        r"|(?:un)?correlated|finite|means?\b|variances?\b|given|defined|equal)"
    ),
}

# What makes the formulas of one sentence less than plain assertions.
CONDITIONALS = _words(
    r"(?:if|when(?:ever)?)\b(?! (?:we|you|one) (?!assum|suppos|ha[vd]|set|take|choose|know))"
    r"|unless|provided|suppos|assuming|case\b"
    r"|under (?!(?:\w+ ){0,3}(?:assumption|model)|ordinary|OLS)|only\b"
    r"|condition\b|special"
)
READ_CONDITIONS = (
    Kind.NORMAL,
    Kind.INDEPENDENT,
    Kind.UNCORRELATED,
    Kind.CENTRED_X,
    Kind.ZERO_SLOPE,
    Kind.ORIGIN,
)
UNREAD_SUPPOSITION = _words(
    r"(?:suppose|assume)(?: now| also| further| instead)? that "
    r"(?!we\b|you\b|.{0,80}\b(?:finite|exists?)\b)"
)
HEDGES = _words(
    r"(?<!training )(?:example|instance)"
    r"|perfect|would|approximat|roughly|large (?:n|sample)|limit\b|ideal|extreme"
    r"|exactly on|constrain|restrict|instead|some (?:authors|books|texts)|ignor|dropp|wish|hope"
    r"|up to (?:a |an )?(?:additive )?constant|horizontal|flat\b"
    r"|(?:multiply|divid|scal|shift)\w* (?:[xy]\b|each|every|all)|units\b|transform|x on y|swap"
    r"|(?:one|single)[- ]sample|(?:lies?|falls?) on (?:the|a)\b|baseline|the (?:same )?sign\b"
    r"|equal (?:spread|standard dev)|at the (?:mean|average|cent)"
    r"|without (?:\w+ ){0,2}(?:x\b|predictor|regressor|covariate)"
    r"|interchang|(?:another|alternative|different) (?:linear |unbiased )?estimator"
)
DENIES = _words(
    r"wrong|incorrect|(?:common|a) mistake"
    r"|false\b|erroneous|fallacy|tempting|naive|misconception|typo|disprove"
    r"|not (?:true|hold|the case|generally|in general|necessarily|always|imply|mean"
    r"|follow|have|write)"
    r"|n't (?:hold|true|imply|mean|follow|have|write)|no longer|fails?\b|cannot (?:say"
    r"|conclude|write)"
    r"|is it true|true or|misprint|no credit"
)
# These condemn a formula from its heading, or from the sentence after it.
CONDEMNS = _words(
    r"wrong|incorrect|mistake|false\b|misprint|typo|myth|withdrawn|bugs?\b|spot the|please don't"
)
# With a coefficient known, a formula rightly lacks its hat.
KNOWN_COEFFICIENT = _words(
    r"(?:slope|intercept|(?:alpha|beta)\S*)(?: \S+)? (?:is|are|be|was|were) known"
    r"|(?:known|(?:know|knew) the(?: true)?) (?:slope|intercept)"
    r"|only the (?:slope|intercept) (?:is|needs|has)"
)
# Any word on what kind of random variables they are, other than those that are read or say nothing.
KIND_OF_VARIABLE = _words(
    r"(?:be|is|are|for|given) (?:an? |two )?(?!(?:an?|the|two|three|n|any|all|some|arbitrary"
    r"|general|discrete|continuous|real|scalar|jointly|(?:in)?dependent|(?:un)?correlated|square)\b)"
    r"(?:[\w.-]+ ){1,2}random variables?|(?:bivariate|jointly) (?:normal|gaussian)"
)
DESCRIBES = _words(
    r"means\b|correspond|equivalent|indicat|i\.e|that is|no\b|zero\b|uncorrelated|same"
)
ESTIMATES = _words(r"estimat")
ARBITRARY = _words(
    r"constants?\b|any\b|arbitrary|every\b|real numbers?|scalars?\b|fixed\b|non-?random"
)

# The words that name a moment, just before its value: "with mean $\mu$".
MOMENTS = {
    "E": _words(r"(?<!sample )(?:mean|expected value|expectation)s?(?: of| equal to)?\s*$"),
    "Var": _words(r"(?<!sample )variances?(?: of| equal to)?\s*$"),
    "sd": _words(r"(?<!sample )standard deviations?(?: of)?\s*$"),
}

# Words that pick one of a name's usual meanings, wherever in the document they stand.
_RESIDUAL = (
    r"(?:sum of (?:the )?squared? residuals|residual sum of squares"
    r"|sum of squares of (?:the )?residuals)"
)
_EXPLAINED = r"(?:explained sum of squares|sum of squares explained)"


def _naming(name: str, words: str) -> re.Pattern[str]:
    return _words(
        rf"{words}\W{{1,4}}{name}\b|{name}\W{{1,3}}(?:is |denotes |for )?(?:the )?{words}"
    )


SQUARED_RESIDUALS = _words(r"sum of (?:the )?squared? residuals")
NAMINGS = (
    ("SSR and SSE", "swapped", _naming("SSR", _RESIDUAL)),
    ("SSR and SSE", "swapped", _naming("SSE", _EXPLAINED)),
    ("ESS and RSS", "swapped", _naming("ESS", "(?:error sum of squares|sum of squared errors)")),
    ("ESS and RSS", "swapped", _naming("RSS", "regression sum of squares")),
)
PARTICULAR = _words(r"some\b|such that|certain|suitabl|unknown|chosen|find\b|determin")
ABOUT_THE_FIT = _words(r"regress|errors?\b|noise|disturbanc|residual|pairs?\b|model")


# The words of an ordinary derivation. Any other may state a condition that no rule above knows.
_PLAIN = frozenset(files(__package__).joinpath("plain_words.txt").read_text("utf-8").split())
_STATISTICS = WORDS - OPERATORS.keys()
_PLAIN_PHRASES = _words(
    r"(?:(?:equal )?to zero|equal to|for (?:each|every)|both sides|the two|general case|"
    + "|".join(FACTS[kind].pattern for kind in (*READ_CONDITIONS, Kind.IDENTICAL, Kind.WEIGHTED))
    + r")\w*"
)
_WORD = re.compile(r"\$[^$]*\$|([^\W\d_]{2,})")  # A heading may hold maths.
_ENDINGS = ("", "s", "es", "d", "ed", "ing")


def unfamiliar_word(text: str) -> str:
    """The first word that is not one of an ordinary derivation, or nothing."""
    for word in filter(None, _WORD.findall(_PLAIN_PHRASES.sub(" ", text))):
        stems = [word.lower().removesuffix(ending) for ending in _ENDINGS]
        if word not in _STATISTICS and _PLAIN.isdisjoint([*stems, stems[-1] + "e"]):
            return str(word)
    return ""


def whole_word(found: re.Match[str]) -> str:
    """What a pattern found, to the end of its last word."""
    rest = re.match(r"\w*", found.string[found.end() :])
    return found[0] + (rest[0] if rest else "")
