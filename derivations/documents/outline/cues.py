"""The words that tell how a formula is meant. Each rule is a pattern over plain prose."""

import re

from derivations.documents.outline.kinds import Kind


def words(pattern: str) -> re.Pattern[str]:
    """A pattern that starts at the start of a word, in either case."""
    return re.compile(rf"\b(?:{pattern})", re.IGNORECASE)


# What a document is about.
REGRESSION = words(
    r"regress|least[- ]squares?|OLS\b|SLR\b|best[- ]fit|line of best|linear model"
    r"|fitted (?:line|value)"
    r"|residuals?\b|normal equations"
)
LINE = words(r"fit\b|fitt|predict|estimat|data\b|observations")
STATISTICS = words(
    r"i\.?i\.?d\b|expect|sample|variance|estimat|data\b|observations|random|mean\b"
    r"|average|deviation"
)
TESTS = words(r"tests?\b(?! (?:set|data|score))|[tF][- ](?:statistic|ratio|value)|significan|ANOVA")
MATRICES = words(r"(?<!hat )matri(?:x|ces)|random vectors?")
SIMPLE = words(
    r"simple (?:linear )?regression|SLR\b|one (?:predictor|regressor|variable)|straight line"
)
MULTIPLE = words(
    r"(?:multiple|multivariate|multivariable|polynomial|logistic|poisson|ridge|non-?linear|quantile"
    r"|deming|orthogonal|bayesian)(?: linear)? regression|general(?:i[sz]ed)? linear model|lasso"
    r"|total least squares|instrumental variable|(?:two|three|several|multiple|many|more|[pk])"
    r" (?:predictors|regressors|covariates|(?:explanatory|independent|predictor) variables)"
    r"|(?:second|additional|extra) (?:predictor|regressor|covariate|variable)|three coefficients"
    r"|(?:polynomial|quadratic|cubic) (?:fit|model|term|trend)|bootstrap|major axis|Theil"
    r"|least absolute|out[- ]of[- ]sample|cross[- ]validation|perpendicular (?:distance|offset)"
)
DEVIATION_FORM = words(
    r"deviation form|in deviations|(?:lower-?\s?case|small letters)[^.]{0,80}deviation"
)

# What holds from here to the end of the section.
FACTS = {
    Kind.NORMAL: words(
        r"normal(?:ly)?\b(?! equation)|normality|gaussian|(?-i:N)\}?\s*(?:\\left)?\(\s*0\s*,"
    ),
    Kind.INDEPENDENT: words(
        r"(?<!linearly )(?<!conditionally )independen(?:t|tly|ce)\b(?!\)? variable)|i\.?i\.?d\b"
        r"|random sample"
    ),
    Kind.IDENTICAL: words(
        r"i\.?i\.?d\b|identical(?:ly)?\b|random sample|(?:same|common) distribution"
    ),
    Kind.UNCORRELATED: words(r"uncorrelated|zero (?:correlation|covariance)"),
    Kind.WEIGHTED: words(
        r"weighted (?:least|regression|linear|fit|sum of squared|residual sum)|WLS\b|with weights"
    ),
    Kind.ORIGIN: words(
        r"(?:regression|model|fit|line|forced?)(?: \w+){0,2} through"
        r" (?:the origin|(?:the point )?\(0, ?0(?=\)))"
        r"|(?:without|no|zero)[- ](?:an |the |a )?(?:intercept|constant term)"
    ),
    Kind.SOLVING: words(
        r"minimi[sz]|maximi[sz]|minimum|derivative|differentiat|gradient|normal equation"
        r"|solv(?:e|ing)"
        r"|solution|first[- ]order|FOC"
        r"|(?:equal|equat\w+|them|it|set\w*(?: both| each| these| this)?) to (?:zero|0)|optim"
        r"|as small as|stationary|critical point|estimating equation"
    ),
    Kind.COMPARING: words(
        r"ordinary|OLS\b|unweighted|compar|usual|homosc|homosk|with an intercept"
    ),
    Kind.RESIDUALS: words(r"residual"),
    Kind.LIKELIHOOD: words(r"likelihood|MLE"),
    Kind.CENTRED_X: words(
        r"(?:mean|average) of (?:the )?(?:x|predictor|regressor"
        r"|covariate)\S*(?: values)? (?:is|be|equals) (?:0(?![.,]\d)|zero)"
        r"|(?:x|predictor|regressor|covariate)\S*(?: values| variable)? (?:is|are|be|been|was|were)"
        r"(?: mean-?)? ?cent(?:e?red|ered)|cent(?:e?red|ered) (?:x|predictor|regressor|covariate)"
        r"|(?:x|predictor|regressor|covariate)\S* (?:has|have)"
        r" (?:mean (?:0(?![.,]\d)|zero)|zero mean)"
    ),
    Kind.UNIT_VARIANCE: words(
        r"(?<!ised )(?<!ized )(?<!scaled )(?:errors|noise|disturbances|error terms)"
        r" (?:are|is|be|has|have) (?:[^\s,;]+,? ){0,4}(?:standard normal|unit variance)"
    ),
    Kind.ZERO_SLOPE: words(
        r"(?:under|if) (?:the null|H_?\{?0)"
        r"|(?:true )?slope (?:is|be|were|equals) (?:0(?![.,]\d)|zero)"
    ),
}
_DENIAL_REACH = 60
_DENIAL = re.compile(
    r"\b(?:not|non|no|without|never|drop\w*|relax\w*|nor"
    r"|neither)\b(?:[- ]+(?!but\b)[^\s,;]+){0,4}[- ]*$|n't ",
    re.IGNORECASE,
)
ALTERNATIVE = words(
    r"under (?:the alternative|H_?\{?[1a])"
    r"|(?:null|hypothesis|H_?\{?0\}?) (?:is|were) (?:false|rejected)"
)
GENERAL_CASE = words(
    r"(?:the|for) general case|arbitrary (?:data|x\b|design)"
    r"|(?:drop|remov|relax|without)\w* (?:this|that) (?:assumption|restriction)"
)
ONLY_IF = words(r"only (?:if|when)|unless|iff\b")
ANY = words(r"(?:any|every|arbitrary)(?: \w+){0,2}\s*$")
SUPPOSES = words(r"suppos|assum|if\b|when|let\b|under\b|case\b|take\b|given\b|now\b|with\b")

# The words that leave the usual errors, and those that return to them. A `stated` clause needs no
# "suppose".
_BIASED = r"omitted[- ]var|measurement error|endogen|misspecif|correlated with (?:the )?(?:x|regr)"
_ERROR = r"(?<!standard )(?<!prediction )(?:error|disturbance|noise)s?(?: terms?)?"
_CORRELATED = r"autocorrel|serial|cluster|correlated (?:err|obs|dist)|AR\(1\)"
DEPARTURES = {
    Kind.BIASED: (
        words(
            rf"{_BIASED}|(?P<stated>{_ERROR} (?:and )?(?:is|are) (?:\w+ly )?correlated with"
            r"(?! (?:the )?(?:y(?![a-z])|\\|resid|respon|estimat|fitted|each|one another)))"
        ),
        words(r"exogen|zero conditional mean|correctly specified"),
    ),
    Kind.CORRELATED: (
        words(
            rf"{_CORRELATED}|(?P<stated>{_ERROR} (?:are|to be) (?:\w+ly )?(?:correlated|dependent))"
            r"(?! with (?!each|one another))"
        ),
        words(r"uncorrelated|independent\b(?! (?:variable|of))|i\.?i\.?d\b"),
    ),
    Kind.UNEQUAL: (
        words(
            r"heteros[kc]e|(?:unequal|non-?constant|different) variance"
            rf"|(?P<stated>(?:(?:spread|variance|scatter) of the {_ERROR}|{_ERROR} variance)"
            r" (?:grows|increases|decreases|changes|varies|differs|depends) (?:with|across|on))"
        ),
        words(r"homos[kc]e|(?<!non-)(?:equal|constant|same|common) (?:error )?variance"),
    ),
}
# These end at the start of a departure's words, in the same clause.
ENTERTAINS = words(r"(?:if|when|whether|under|with|in the (?:presence|case) of)\b[^.,;:]*$")
ADOPTS = words(
    r"(?:suppos|assum|now\b|let\b|allow|consider|drop|relax|errors? (?:are|have|follow))[^.,;:]*$"
)
# These end at the start of the words for another fit, in the same clause.
TAKES_UP = words(
    r"(?:suppose|consider|now|let|add|adding|include|including|force|forcing|use|using)\b[^.,;:]*$"
)
REVERSED = words(r"regress(?:ing|ion of)? x(?:_i)? on y\b|(?:reverse|inverse) regression")
OF_THE_ERRORS = words(r"(?:(?<!standard )errors?\b|disturbanc|noise)(?:(?!residual)[^.;:])*$")

# What may put a section outside the model in ways that are not read. judging/confidence.py says
# how much each kind weighs.
DOUBTS = {
    Kind.DOUBT: words(
        r"standardi[sz]|standard units|z-scores?|rescal|normali[sz]|penal|regulari[sz]"
        rf"|{_BIASED}|{_CORRELATED}"
        r"|shrinkage|prior dist|posterior|groups?\b|replicat|lack of fit|equally spaced|ranks\b"
        r"|leave-one-out|deleted|reverse|gradient descent|without replacement|finite population"
        r"|binomial|poisson|exponential(?:ly)? dist|uniform|gamma\b|beta dist|geometric|symmetric"
        r"|chi-?squared? dist|exchangeable|stationar(?:y|ity) (?:proc|ser)|test set|asymptotic"
        r"|harmonic|trimmed|sorted|order statistic|laplace"
    ),
    Kind.OTHER_MODEL: words(r"(?:null|reduced|restricted|intercept-only|mean-only|constant) model"),
    Kind.SPECIAL_DATA: words(r"dummy|binary|indicator|categorical|bernoulli|dichotom"),
    Kind.CENTRING: words(
        r"cent(?:e?red|ering|ring)\b(?! sums?| form)|demean|subtract\w* (?:\w+ ){1,2}means"
        r"|(?:measured|expressed|taken) (?:\w+ ){0,2}(?:from|about|relative to)"
        r" their (?:\w+ )?means"
    ),
    Kind.UNREAD: words(
        r"S_\{?xx\}?(?: and \S+)? (?:for|be|is|are|denotes?) the (?:sample )?variance"
        r"(?! (?:of \S+ )?(?:times|multiplied))"
    ),
    Kind.QUALIFIED: words(
        r"if\b|when|suppos|assum|such that|zero[- ]mean|mean (?:0|zero)|unit variance|unbiased"
        r"|standard normal|non-?negative|positive|distribut"
        r"|(?:is|be) the sum of|linear (?:function|transf|comb)"
        r"|[XYZ] (?:is|are|be|has|have|takes?) (?!(?:\S+ ){0,3}random variable|(?:in)?dependent"
        r"|(?:un)?correlated|finite|means?\b|variances?\b|given|defined|equal)"
    ),
}

# What makes the formulas of one sentence less than plain assertions.
CONDITIONALS = words(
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
    Kind.UNIT_VARIANCE,
    Kind.ZERO_SLOPE,
    Kind.ORIGIN,
)
UNREAD_SUPPOSITION = words(
    r"(?:suppose|assume)(?: now| also| further| instead)? that "
    r"(?!we\b|you\b|.{0,80}\b(?:finite|exists?)\b)"
)
HEDGES = words(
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
DENIES = words(
    r"wrong|incorrect|(?:common|a) mistake"
    r"|false\b|erroneous|fallacy|tempting|naive|misconception|typo|disprove"
    r"|not (?:true|hold|the case|generally|in general|necessarily|always|imply|mean"
    r"|follow|have|write)"
    r"|n't (?:hold|true|imply|mean|follow|have|write)|no longer|fails?\b|cannot (?:say"
    r"|conclude|write)"
    r"|is it true|true or|misprint|no credit"
)
# These condemn a formula from its heading, or from the sentence after it.
CONDEMNS = words(
    r"wrong|incorrect|(?:a|common) mistake|false\b|misprint|typo"
    r"|myth|withdrawn|bugs?\b|spot the|please don't"
)
# With a coefficient known, a formula rightly lacks its hat.
KNOWN_COEFFICIENT = words(
    r"(?:slope|intercept|(?:alpha|beta)\S*)(?: \S+)? (?:is|are|be|was|were) known"
    r"|(?:known|(?:know|knew) the(?: true)?) (?:slope|intercept)"
    r"|only the (?:slope|intercept) (?:is|needs|has)"
)
# Any word on what kind of random variables they are, other than those that are read or say nothing.
KIND_OF_VARIABLE = words(
    r"(?:be|is|are|for|given) (?:an? |two )?(?!(?:an?|the|two|three|n|any|all|some|arbitrary"
    r"|general|discrete|continuous|real|scalar|jointly|(?:in)?dependent|(?:un)?correlated|square)\b)"
    r"(?:[\w.-]+ ){1,2}random variables?|(?:bivariate|jointly) (?:normal|gaussian)"
)
DESCRIBES = words(
    r"means\b|correspond|equivalent|indicat|i\.e|that is|no\b|zero\b|uncorrelated|same"
)
ESTIMATES = words(r"estimat")
ARBITRARY = words(
    r"constants?\b|any\b|arbitrary|every\b|real numbers?|scalars?\b|fixed\b|non-?random"
)

# The words that name a moment, just before its value: "with mean $\mu$".
MOMENTS = {
    "E": words(r"(?<!sample )(?:mean|expected value|expectation)s?(?: of| equal to)?\s*$"),
    "Var": words(r"(?<!sample )variances?(?: of| equal to)?\s*$"),
    "sd": words(r"(?<!sample )standard deviations?(?: of)?\s*$"),
}

# Words that pick one of a name's usual meanings, wherever in the document they stand.
_RESIDUAL = (
    r"(?:sum of (?:the )?squared? residuals|residual sum of squares"
    r"|sum of squares of (?:the )?residuals)"
)
_EXPLAINED = r"(?:explained sum of squares|sum of squares explained)"


def _naming(name: str, phrase: str) -> re.Pattern[str]:
    return words(
        rf"{phrase}\W{{1,4}}{name}\b|{name}\W{{1,3}}(?:is |denotes |for )?(?:the )?{phrase}"
    )


SQUARED_RESIDUALS = words(r"sum of (?:the )?squared? residuals")
NAMINGS = (
    ("SSR and SSE", "swapped", _naming("SSR", _RESIDUAL)),
    ("SSR and SSE", "swapped", _naming("SSE", _EXPLAINED)),
    ("ESS and RSS", "swapped", _naming("ESS", "(?:error sum of squares|sum of squared errors)")),
    ("ESS and RSS", "swapped", _naming("RSS", "regression sum of squares")),
)
MAXIMUM_LIKELIHOOD_VARIANCE = re.compile(
    r"\\hat\W*sigma[ }^{]*2\}* (?:be|is|denotes?) the (?:maximum[- ]likelihood|MLE?\b)"
)
PARTICULAR = words(r"some\b|such that|certain|suitabl|unknown|chosen|find\b|determin")
ABOUT_THE_FIT = words(r"regress|errors?\b|noise|disturbanc|residual|pairs?\b|model")


def is_denied(found: re.Match[str]) -> bool:
    return bool(_DENIAL.search(found.string, max(0, found.start() - _DENIAL_REACH), found.start()))


def whole_word(found: re.Match[str]) -> str:
    """What a pattern found, to the end of its last word."""
    rest = re.match(r"\w*", found.string[found.end() :])
    return found[0] + (rest[0] if rest else "")
