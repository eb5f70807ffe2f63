"""What can be known of a document only by looking over the whole of it."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from derivations.documents.outline import cues
from derivations.documents.outline.equations import (
    Line,
    is_deviation,
    is_wider_model,
    line_in,
    squared_gaps,
)
from derivations.documents.outline.kinds import Kind
from derivations.documents.outline.roles import Roles
from derivations.documents.outline.sentences import (
    Part,
    Statement,
    sentences_of,
    statements_of,
)
from derivations.documents.source import Section
from derivations.latex.symbols import Symbol, powered, symbols_in
from derivations.latex.syntax import (
    MATRIX_ALGEBRA,
    Node,
    head,
    is_repeated,
    is_round,
    parts_of,
    scripts,
    walk,
)

_POPULATION_MEANS = (r"\mu_{X}", r"\mu_{x}")
_SIZES = ("n", "N", "m", "M", "T")


@dataclass
class Survey:
    """The default is the notation of a statement that stands in no document.

    `lines` holds the model equations by their statements' ordinals, and `roles` what the first one
    says. `indexed`, `barred` and `hatted` are the letters that anywhere have a row, a bar or a hat.
    `equations` lists, for each symbol, the statements that open with `symbol = ...`.
    """

    regression: bool = True
    statistical: bool = True
    matrices: bool = False
    size: str = "n"
    roles: Roles = field(default_factory=Roles)
    lines: dict[int, Line] = field(default_factory=dict)
    minimises: bool = False
    tests: bool = False
    population: bool = False
    hats: bool = True
    greek_hats: bool = True
    latin_estimates: bool = False
    predicts_with_coefficients: bool = False
    deviation_form: bool = False
    indexed: frozenset[str] = frozenset("xyXYw")
    barred: frozenset[str] = frozenset("xyXY")
    hatted: frozenset[str] = frozenset()
    namings: dict[str, str] = field(default_factory=dict)
    equations: dict[str, list[Statement]] = field(default_factory=dict)

    def equation_after(self, key: str, ordinal: int) -> Statement | None:
        listed = self.equations.get(key, [])
        place = bisect_right(listed, ordinal, key=lambda statement: statement.ordinal)
        return listed[place] if place < len(listed) else None


def subject_of(node: Node | None) -> tuple[Symbol, Node | None, Node | None] | None:
    """The symbol that a side could define, with its exponent and its arguments if it has them."""
    factors = parts_of("product", node) if node else ()
    found = powered(factors[0]) if 0 < len(factors) < 3 else None
    if found is None or (len(factors) == 2 and not is_round(factors[1])):
        return None
    return *found, factors[1].parts[0] if len(factors) == 2 else None


def opening_symbol(statement: Statement) -> Symbol | None:
    """The symbol of a statement that opens with `symbol = ...`."""
    equation = statement.signs and statement.signs[0].text in ("=", ":=", "==")
    subject = subject_of(statement.sides[0].node) if equation and not statement.earlier else None
    return subject[0] if subject else None


def survey(parts: list[Part]) -> Survey:
    statements = list(statements_of(parts))
    titles = [part.title for part in parts if isinstance(part, Section)]
    prose = " ".join([*titles, *(sentence.text for sentence in sentences_of(parts))])
    nodes = [node for statement in statements for node in statement.nodes]
    symbols = {symbol for node in nodes for symbol in symbols_in(node)}
    indexed = {s.base for s in symbols if s.indices or s.tag in ("n", "N")}
    found = Survey(
        statistical=bool(cues.STATISTICS.search(prose) or {Symbol("Var"), Symbol("Cov")} & symbols),
        matrices=any(map(_has_matrix, statements)) or bool(cues.MATRICES.search(prose)),
        size=_size(statements, symbols),
        indexed=_in_both_cases(indexed),
        barred=_in_both_cases({s.base for s in symbols if "bar" in s.accents}),
        hatted=frozenset(s.base for s in symbols if "hat" in s.accents),
        namings=_namings(prose, symbols),
        minimises=bool(cues.FACTS[Kind.SOLVING].search(prose) or cues.REGRESSION.search(prose)),
        tests=bool(cues.TESTS.search(prose)) and not any("t" in s.indices for s in symbols),
        population=any(s.stem in _POPULATION_MEANS for s in symbols),
        equations=_equations(statements),
    )
    found.deviation_form = {"x", "X"} <= indexed and (
        bool(cues.DEVIATION_FORM.search(prose)) or any(is_deviation(s.nodes) for s in statements)
    )
    _find_model(found, statements, symbols, prose)
    return found


def _namings(prose: str, symbols: set[Symbol]) -> dict[str, str]:
    """The usual meanings that the prose picks. SSR with no SSE goes with any words that fit it."""
    found = {family: tag for family, tag, words in cues.NAMINGS if words.search(prose)}
    if Symbol("SSE") not in symbols and cues.SQUARED_RESIDUALS.search(prose):
        found["SSR and SSE"] = "swapped"
    return found


def _in_both_cases(letters: set[str]) -> frozenset[str]:
    return frozenset(letters | {letter.swapcase() for letter in letters & set("xyXY")})


def _find_model(
    found: Survey, statements: list[Statement], symbols: set[Symbol], prose: str
) -> None:
    said = bool(cues.REGRESSION.search(prose))
    origin = bool(cues.FACTS[Kind.ORIGIN].search(prose))
    for statement in statements:
        for line in _lines(statement):
            statistical = bool(line.error and line.predictor.indices) or bool(line.slope.accents)
            plausible = statistical or said or (cues.LINE.search(prose) and found.indexed)
            if plausible and (line.intercept or line.error or (origin and not line.centred)):
                found.lines.setdefault(statement.ordinal, line)
    lines = list(found.lines.values())
    lines = lines or [line for s in statements for node in s.nodes for line in squared_gaps(node)]
    wider = any(is_wider_model(*s.nodes[:2]) for s in statements if s.signs and len(s.nodes) > 1)
    elsewhere = (wider or found.matrices or cues.MULTIPLE.search(prose)) and not cues.SIMPLE.search(
        prose
    )
    hatted = {symbol.inner.stem for symbol in symbols if symbol.accents == ("hat",)}
    telling = hatted & {r"\beta_{0}", r"\beta_{1}"} and {"x", "X"} & found.barred
    found.regression = bool(lines) or ((said or bool(telling)) and not elsewhere)
    found.latin_estimates = any(s.base == r"\beta" for s in symbols) and not any(
        line.slope.stem in hatted for line in lines if line.slope.base.isalpha()
    )
    found.roles = _first_roles(lines, found.latin_estimates, symbols)
    found.greek_hats = bool(hatted & found.roles.coefficients.keys())
    found.hats = found.greek_hats or bool(found.roles.estimates)
    found.predicts_with_coefficients = any(
        line.response and line.response.accents and line.slope.stem in found.roles.coefficients
        for line in lines
    )


def _first_roles(lines: list[Line], latin_estimates: bool, symbols: set[Symbol]) -> Roles:
    """Each letter has the role that it is first given. The first line says what model it is."""
    roles = first = Roles()
    for line in sorted(lines, key=lambda line: (bool(line.slope.accents), line.centred)):
        if roles.is_about(line):
            roles = roles.adopting(line, latin_estimates)
            first = first if first.named else roles
    coefficients = {**first.coefficients} if first.named else {}
    coefficients |= {s: part for s, part in roles.coefficients.items() if s not in coefficients}
    estimates = dict(roles.estimates)
    if latin_estimates and {"b_{0}", "b_{1}"} & {symbol.stem for symbol in symbols}:
        partners = {
            "b" + s.removeprefix(r"\beta"): p for s, p in coefficients.items() if "beta_" in s
        }
        estimates = partners | estimates
    roles = replace(roles, has_intercept=first.has_intercept, centred=first.centred)
    return replace(roles, coefficients=coefficients, estimates=estimates)


def _lines(statement: Statement) -> Iterator[Line]:
    left = statement.sides[0].node
    for sign, side in zip(statement.signs, statement.sides[1:], strict=True):
        if left and side.node and (line := line_in(left, sign.text, side.node)):
            yield line


def _has_matrix(statement: Statement) -> bool:
    transposed = (p.kind == "mark" and p.text == "T" for n in statement.nodes for p in walk(n))
    return any(side.problem == MATRIX_ALGEBRA for side in statement.sides) or any(transposed)


def _size(statements: list[Statement], symbols: set[Symbol]) -> str:
    """The letter that most sums run up to, or else that ends a range such as t = 1, ..., T.

    With neither it is n, unless only N is a number.
    """
    parts = [part for statement in statements for node in statement.nodes for part in walk(node)]
    uppers = (str(scripts(part)[2]) for part in parts if is_repeated(part))
    limits = Counter(upper.removesuffix(" - 1") for upper in uppers)
    sides = (str(statement.sides[0].node) for statement in statements)
    ends = [last for dots, last in pairwise(sides) if dots == "..." and Symbol("n") not in symbols]
    if sizes := [letter for letter in (*dict(limits.most_common()), *ends) if letter in _SIZES]:
        return sizes[0]
    pairs = (pair for part in parts for pair in pairwise(part.parts))
    density = any(
        head(first) == "N" and second.parts[:1] and second.parts[0].kind == "list"
        for first, second in pairs
    )
    return "N" if Symbol("N") in symbols and Symbol("n") not in symbols and not density else "n"


def _equations(statements: list[Statement]) -> dict[str, list[Statement]]:
    found = defaultdict(list)
    for statement in statements:
        if symbol := opening_symbol(statement):
            found[symbol.key].append(statement)
    return dict(found)
