"""The commands, characters and words that the scanner knows."""


def _commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {spelling: meaning for meaning, listed in table.items() for spelling in listed.split()}


LETTERS = _commands(
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega "
    "ell partial"
)
VARIANTS = {rf"\var{name}": "\\" + name for name in ("epsilon", "theta", "phi", "rho")} | {
    r"\eps": r"\epsilon",
    r"\veps": r"\epsilon",
}

RELATIONS = _spellings(
    {
        "=": "=",
        ":=": r":= \coloneqq \coloneq \triangleq \defeq \eqdef \doteq",
        "=:": r"=: \eqqcolon",
        "==": r"\equiv",
        "!=": r"\ne \neq",
        "<": r"< \lt",
        ">": r"> \gt",
        "<=": r"<= \le \leq \leqslant \leqq",
        ">=": r">= \ge \geq \geqslant \geqq",
        "approx": r"\approx \simeq \cong \approxeq \ll \gg \lesssim \gtrsim",
        "sim": r"\sim \thicksim",
        "propto": r"\propto",
        "in": r"\in \notin \subset \subseteq \perp",
    }
)

ACCENTS = _spellings(
    {"hat": r"\hat \widehat", "bar": r"\bar \overline \widebar", "tilde": r"\tilde \widetilde"}
    | {name: "\\" + name for name in ("check", "dot", "ddot", "breve")}
)

# Tokens that stand for themselves: spelling -> "KIND text".
SIMPLE = _spellings(
    {
        "PLUS +": "+",
        "MINUS -": "-",
        "TIMES *": r"* \cdot \times \ast \centerdot \bullet",
        "SLASH /": r"/ \div",
        "COMMA ,": ", ;",
        "COLON :": r": \colon",
        "STOP .": ". ?",
        "AMP &": "&",
        "OPEN (": r"( \lparen",
        "CLOSE )": r") \rparen",
        "OPEN [": r"[ \lbrack",
        "CLOSE ]": r"] \rbrack",
        r"OPEN \{": r"\{ \lbrace",
        r"CLOSE \}": r"\} \rbrace",
        "OPEN <": r"\langle",
        "CLOSE >": r"\rangle",
        "OPEN |": r"\lvert",
        "CLOSE |": r"\rvert",
        "OPEN ||": r"\lVert",
        "CLOSE ||": r"\rVert",
        "BAR |": r"| \vert",
        "BAR ||": r"\| \Vert",
        "GIVEN |": r"\mid \given",
        "MARK '": r"' \prime",
        "PERCENT %": r"\% %",
        "NAME ...": r"... \dots \ldots \cdots \dotsb \dotsc",
        "GAP quad": r"\quad \qquad \hfill",
        "SPACE space": r"\; \: ~ \enspace \thickspace \space",
        "WORDS implies": r"\Rightarrow \Longrightarrow \implies \Leftrightarrow \iff \therefore "
        r"\Longleftrightarrow \Leftarrow \impliedby \leftrightarrow => <=>",
        "WORDS to": r"\to \rightarrow \longrightarrow \mapsto \leadsto ->",
        "WORDS because": r"\because",
        "WORDS for all": r"\forall",
        "WORDS and": r"\land \wedge",
    }
) | {"\\ ": "SPACE space", "\\\n": "SPACE space"}

FRACTIONS = _commands("frac dfrac tfrac cfrac nicefrac sfrac")
ROWS = _commands("\\ cr newline")
SIZES = _commands("left right middle") | {
    f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
}
IGNORED = _commands(
    ", ! > / limits nolimits displaystyle textstyle scriptstyle nonumber notag pause qedhere qed "
    "thinspace negthinspace allowbreak protect strut mathstrut relax small large Large "
    "footnotesize normalsize it cal rm sf tt mathop mathrel mathbin mathord hline square "
    "blacksquare Box checkmark onslide displaybreak $"
)
# These lose their one argument.
DROPPED = _commands("label tag color phantom hphantom vphantom vspace eqref ref footnote")
# These show their last argument, and lose this many before it.
WRAPPERS = dict.fromkeys(
    _commands(
        "boxed alert cancel bcancel xcancel smash mathclap mathllap mathrlap ensuremath lefteqn "
        "only uncover visible structure shoveleft shoveright underline Aboxed substack"
    ),
    0,
) | dict.fromkeys(_commands("textcolor colorbox cancelto class cssId"), 1)
BOLD = _commands("mathbf boldsymbol bm pmb vec bold symbf textbf")
FONTS = _commands(
    "mathrm operatorname mathit mathsf mathtt mathbb mathcal mathscr mathds mathfrak Bbb mathnormal"
)
TEXTS = _commands("text textrm textit textsf texttt textnormal textup textsc mbox hbox emph")
INTERJECTIONS = _commands("intertext shortintertext")
FENCES = {r"\abs": "|", r"\norm": "||"}

MATRICES = frozenset(("matrix", "pmatrix", "bmatrix", "Bmatrix", "vmatrix", "smallmatrix"))
ENVIRONMENTS_WITH_ARGUMENT = frozenset(("array", "alignat", "alignedat", "subarray"))

# Operators, under the one name that each has in the syntax. A command of the same name, which the
# document never defined, means the same.
OPERATORS = _spellings(
    {
        "E": "Ex Expect expect EE Exp",
        "Var": "Var var VAR Variance",
        "Cov": "Cov cov COV Covariance",
        "Corr": "Corr corr Cor cor",
        "se": "se SE Se s.e. S.E. s.e StdErr",
        "sd": "sd SD Sd s.d. std Std StDev",
        "Bias": "Bias bias",
        "log": "log ln",
        "exp": "exp",
        "argmin": "argmin Argmin",
        "argmax": "argmax Argmax",
    }
)
OPERATOR_COMMANDS = {"\\" + name: meaning for name, meaning in OPERATORS.items()} | {
    r"\E": "E",
    r"\V": "V",
    r"\N": "N",
    r"\Normal": "N",
    r"\sum": "sum",
    r"\prod": "prod",
    r"\arg": "arg",
    r"\min": "min",
    r"\max": "max",
}

# Runs of letters that are one name even with no markup around them.
WORDS = frozenset(
    [
        "SSE",
        "SSR",
        "SST",
        "SSTO",
        "SSM",
        "SSX",
        "SSY",
        "SSXY",
        "SSXX",
        "SSYY",
        "RSS",
        "ESS",
        "TSS",
        "MSS",
        "SSReg",
        "SSRes",
        "SSreg",
        "SSres",
        "SSTot",
        "RegSS",
        "SXX",
        "SXY",
        "SYY",
        "SYX",
        "Sxx",
        "Sxy",
        "Syy",
        "SSx",
        "SSy",
        "SSxx",
        "SSxy",
        "SSyy",
        "SS",
        "SP",
        "MS",
        "MSE",
        "MSR",
        "MST",
        "MSRes",
        "MSReg",
        "RMSE",
        "RSE",
        "SER",
        "adjR",
        "AdjR",
        "LL",
        "df",
        "arg",
        "min",
        "max",
    ]
) | {name for name in OPERATORS if name.isalpha() and name not in ("Ex", "EE", "Se")}

# A single word of text that joins formulas, and so is not a name.
CONNECTIVES = frozenset(
    [
        "and",
        "or",
        "where",
        "with",
        "for",
        "if",
        "when",
        "so",
        "then",
        "thus",
        "hence",
        "therefore",
        "since",
        "because",
        "as",
        "but",
        "iff",
        "at",
        "by",
        "given",
        "while",
        "whereas",
        "otherwise",
        "else",
        "implies",
        "gives",
        "yields",
        "i.e.",
        "e.g.",
        "s.t.",
        "is",
        "are",
        "let",
        "under",
        "also",
        "similarly",
        "now",
        "unless",
        "whenever",
    ]
)

UNICODE = _spellings(
    {
        "-": "− – —",
        r"\cdot": "· ⋅ × ∗",
        r"\le": "≤ ⩽",
        r"\ge": "≥ ⩾",
        r"\ne": "≠",
        r"\approx": "≈",
        r"\equiv": "≡",
        r"\sim": "∼",
        r"\in": "∈",
        ":=": "≔",
        r"\sum": "∑ Σ",
        r"\prod": "∏",
        r"\sqrt": "√",
        r"\partial": "∂",
        r"\ell": "ℓ",
        r"\dots": "… ⋯",
        r"\implies": "⇒ ⟹ ⇔ ⟺",
        r"\to": "→",
        r"\forall": "∀",
        r"\mid": "∣",
        "'": "′ ’",
        r"\lambda": "λ",
    }
)
COMBINING = {"\u0302": r"\hat", "\u0304": r"\bar", "\u0305": r"\bar", "\u0303": r"\tilde"}
