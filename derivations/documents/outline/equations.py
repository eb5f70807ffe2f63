"""Recognising a model equation by its shape, whatever its letters."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from derivations.latex.lexicon import WORDS
from derivations.latex.symbols import Symbol, symbol_of, symbols_in
from derivations.latex.syntax import TWO, Node, head, is_round, parts_of, unbracketed, walk

COEFFICIENT_LETTERS = frozenset("abcmwkABM") | {
    "\\" + letter
    for letter in ("alpha", "beta", "gamma", "delta", "theta", "phi", "pi", "mu", "tau")
}
ERROR_LETTERS = frozenset([*"ueUEvrRWZ", r"\epsilon", r"\eta", r"\xi", r"\nu"])
_MEAN_FUNCTIONS = frozenset([*"Efghmr", r"\mu"])


@dataclass(frozen=True)
class Line:
    """response = intercept + slope * predictor + error.

    The response is None for a mean. A line is `exact` if the rows themselves are said to lie on it.
    """

    slope: Symbol
    predictor: Symbol
    intercept: Symbol | None = None
    error: Symbol | None = None
    response: Symbol | None = None
    centred: bool = False
    exact: bool = False

    @property
    def coefficients(self) -> dict[str, Symbol]:
        return {"slope": self.slope} | ({"intercept": self.intercept} if self.intercept else {})


def line_in(left: Node, sign: str, right: Node) -> Line | None:
    """The straight line that a relation states: y = a + b x + e, or y ~ N(a + b x, v)."""
    if sign == "sim":
        factors = parts_of("product", right)
        if len(factors) != 2 or factors[1].kind != "bracket":
            return None
        right = parts_of("list", factors[1].parts[0])[0]
    elif sign not in ("=", ":=", "approx"):
        return None
    line = _line(list(_signed(right)))
    if line is None or not is_response(left):
        return None
    if line.intercept and line.intercept.accents != line.slope.accents:
        return None
    response = symbol_of(left.parts[0] if left.kind == "given" else left)
    if response and response.base in _MEAN_FUNCTIONS:
        response = None
    observed = response is not None and bool(response.indices) and not response.accents
    line = replace(line, response=response, exact=observed and sign == "=" and not line.error)
    return line if _could_respond(response, line) else None


def _could_respond(response: Symbol | None, line: Line) -> bool:
    """With no error term, z_i = a + b x_i defines z, and SSR = b SXY is about sums of squares."""
    if response and response.base == line.predictor.base:  # As in an autoregression.
        return False
    if response and str(line.predictor) in response.indices:  # As in a trend over time.
        return False
    if response is None or response.base.lower() == "y" or line.error:
        return True
    return (response.is_word or response.accents == ("hat",)) and response.base not in WORDS


def is_response(node: Node) -> bool:
    """Whether a side could be what a model predicts: a variable, E[Y | x] or f(x)."""
    factors = parts_of("product", node.parts[0] if node.kind == "given" else node)
    symbol = symbol_of(factors[0])
    if symbol is None or "bar" in symbol.accents:
        return False
    if len(factors) == 1:
        return symbol.base not in COEFFICIENT_LETTERS - {r"\mu", "w", "W"}
    if len(factors) != 2 or not is_round(factors[1]):
        return False
    inside = next(symbols_in(factors[1]), symbol)
    if symbol.base == "E":
        return not inside.accents and inside.base.lower() == "y"
    return symbol.base in _MEAN_FUNCTIONS | {"y"} and inside.base.lower() == "x"


def squared_gaps(node: Node) -> Iterator[Line]:
    """Each line that a formula measures the data against, as in (y_i - a - b x_i)^2."""
    for part in walk(node):
        if part.kind == "sup" and part.parts[1] == TWO and is_round(part.parts[0]):
            yield from _gaps(part.parts[0])


def _gaps(node: Node) -> Iterator[Line]:
    terms = list(_signed(node))
    for sign, term in terms if len(terms) == 3 else ():
        response = symbol_of(term)
        if response and response.base.lower() == "y" and not response.accents:
            rest = [(other != sign, piece) for other, piece in terms if piece is not term]
            if (line := _line(rest)) and line.intercept:
                yield replace(line, response=response)


def weighs(node: Node) -> bool:
    """Whether a formula is a sum of squared gaps, each with a weight w_i or 1 / sigma_i^2."""
    squares = any(part.kind == "sup" and is_round(part.parts[0]) for part in walk(node))
    symbols = set(symbols_in(node))
    weights = any(symbol.indices and symbol.stem in ("w", r"\sigma") for symbol in symbols)
    gaps = (gap for part in walk(node) if part.kind == "sum" for gap in _gaps(part))
    return squares and weights and Symbol("sum") in symbols and any(gaps)


def is_deviation(sides: list[Node]) -> bool:
    """Whether a chain opens with x_i = X_i - mean(X), which sets small letters apart."""
    small, large = (symbol_of(sides[0]), _centred(sides[1])) if len(sides) > 1 else (None, None)
    return bool(
        small and large and small.base == large.base.lower() != large.base and not small.accents
    )


def is_wider_model(left: Node, right: Node) -> bool:
    """Whether an equation is a model with several predictors, or with matrices."""
    response = next(symbols_in(left), None)
    if response is None or response.base in WORDS or not is_response(left):
        return False
    slopes: set[str] = set()
    for _, term in _signed(right):
        symbols = list(symbols_in(term))
        found = [s for s in symbols if s.base in (r"\beta", r"\theta", "b", "w") or s.is_bold]
        if found and len(symbols) > 1:
            summed = head(parts_of("product", term)[0]) == "sum" and found[0].indices
            if (summed and found[0].base != "w") or is_matrix_product(term):
                return response.base.lower() == "y" or response.is_bold
            if Symbol("sum") not in symbols:
                slopes |= {s.stem for s in found[:1] if not s.indices and s.tag not in ("", "0")}
    return len(slopes) > 1 and len({s.replace("\\hat", "").strip("{}")[-1] for s in slopes}) > 1


def is_other_model(left: Node, right: Node, errors: tuple[str, ...]) -> bool:
    """Whether an equation gives the response, or a function of it alone, as something plus an
    error, or as one constant."""
    variables = [symbol for symbol in symbols_in(left) if symbol.base != "log"]
    response = variables[0] if len(variables) == 1 else None
    if response is None or response.base.lower() != "y" or "bar" in response.accents:
        return False
    last = symbol_of(parts_of("sum", right)[-1])
    if right.kind != "sum":
        return last is not None and _is_coefficient(last) and response.accents == ("hat",)
    estimated = any(symbol.accents for symbol in symbols_in(right))
    return last is not None and last.base in errors and not (estimated or response.accents)


def is_autoregression(left: Node, right: Node, letters: tuple[str, ...]) -> bool:
    """As u_t = rho u_{t-1} + v_t is, for one of some letters."""
    row = symbol_of(left)
    if row is None or row.base not in letters or not row.indices or row.accents:
        return False
    lag = f"{row.indices[0]} - 1"
    return any((s.base, s.tag, s.accents) == (row.base, lag, ()) for s in symbols_in(right))


def scales_its_error(left: Node, right: Node, errors: tuple[str, ...]) -> bool:
    """As y = a + b x + sigma e does."""
    *line, last = parts_of("sum", right)
    scale, *rest = parts_of("product", last)
    if len(line) < 2 or len(rest) != 1 or head(scale) != r"\sigma":
        return False
    return is_other_model(left, Node("sum", "", (*line, *rest)), errors)


def is_matrix_product(term: Node) -> bool:
    symbols = list(symbols_in(term))
    transposed = any(part.kind == "mark" and part.text in "T'" for part in walk(term))
    design = symbols[:1] == [Symbol("X")] and not symbols[-1].tags
    return transposed or design or any(symbol.is_bold for symbol in symbols)


def _signed(node: Node, positive: bool = True) -> Iterator[tuple[bool, Node]]:
    """The terms of a sum, through its brackets, each with whether it is added."""
    node = unbracketed(node)
    if node.kind == "neg":
        yield from _signed(node.parts[0], not positive)
    elif node.kind == "sum":
        for term in node.parts:
            yield from _signed(term, positive)
    else:
        yield positive, node


def _line(terms: list[tuple[bool, Node]]) -> Line | None:
    if len(terms) > 3 or not all(positive for positive, _ in terms):
        return None
    products = [term for _, term in terms if term.kind == "product"]
    line = _slope_term(products[0]) if len(products) == 1 else None
    for _, term in terms:
        if line is None or term.kind == "product":
            continue
        symbol = symbol_of(term)
        if symbol and _is_coefficient(symbol) and not line.intercept and symbol != line.slope:
            line = replace(line, intercept=symbol)
        elif symbol and symbol.base in ERROR_LETTERS and not line.error:
            line = replace(line, error=symbol)
        else:
            return None
    return line


def _is_coefficient(symbol: Symbol) -> bool:
    return symbol.base in COEFFICIENT_LETTERS and not symbol.indices and "bar" not in symbol.accents


def _slope_term(product: Node) -> Line | None:
    factors = [factor for factor in product.parts if factor.kind != "times"]
    if len(factors) != 2 or is_matrix_product(product):
        return None
    for first, second in (factors, factors[::-1]):
        slope, predictor = symbol_of(first), symbol_of(second)
        centred = _centred(second)
        predictor = predictor or centred
        if slope and predictor and _is_coefficient(slope) and not _is_coefficient(predictor):
            plain = "bar" not in predictor.accents and "hat" not in predictor.accents
            return Line(slope, predictor, centred=bool(centred)) if plain else None
    return None


def _centred(node: Node) -> Symbol | None:
    match [(positive, symbol_of(term)) for positive, term in _signed(node)]:
        case [(True, Symbol() as value), (False, Symbol(accents=("bar",)) as centre)]:
            return value if value.base == centre.base else None
    return None
