"""Sums and products: their index, their limits, and how far they reach."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from derivations.documents.meaning.context import Context
from derivations.documents.meaning.readings import Option
from derivations.latex.symbols import INDEX_LETTERS, Symbol, reindexed, symbol_of, symbols_in
from derivations.latex.syntax import (
    DOTS,
    ONE,
    TWO,
    ZERO,
    Node,
    Unreadable,
    bracketed,
    head,
    is_repeated,
    joined,
    name,
    negated,
    parts_of,
    product,
    rewrite,
    scripts,
    subscripted,
    walk,
)
from derivations.terms import Delta, Index, Named, Product, Term, Total, as_term, free, i, n, total

Applied = tuple[Term, Sequence[Node]] | None
MAX_NESTING = 6


class _Range(NamedTuple):
    letter: str
    lower: Term
    upper: Term
    skipped: str | None = None


def _declared(operator: Node) -> list[str]:
    """The indices that a sum's subscript names."""
    lower = scripts(operator)[1]
    if lower is None:
        return []
    items = [_without_bounds(item) for item in parts_of("list", lower)]
    names = [part.text for item in items for part in walk(item) if part.kind == "name"]
    return [letter for letter in dict.fromkeys(names) if letter not in ("n", "N", "...")]


def _without_bounds(item: Node) -> Node:
    return item.parts[0] if item.kind == "relation" and item.text in ("=", "in") else item


def loose_indices(node: Node) -> list[str]:
    """The indices in a formula that none of its own sums binds, in order."""
    found: list[str] = []
    for place, part in enumerate(parts := parts_of("product", node)):
        if is_repeated(part):
            inner = (
                loose_indices(joined("product", parts[place + 1 :])) if parts[place + 1 :] else []
            )
            bound = _declared(part) or inner[-1:]
            found += [index for index in inner if index not in bound]
            break
        symbols = list(symbols_in(part))
        if any(map(is_repeated, walk(part))):
            found += [index for inner in part.parts for index in loose_indices(inner)]
        else:
            found += [index for symbol in symbols for index in symbol.indices]
    return list(dict.fromkeys(found))


def gathered(terms: Sequence[Node], context: Context) -> Iterator[Node]:
    """The terms of a sum, once each unbracketed `\\sum` has taken in those that it reaches."""
    terms = _filled(terms, context)
    place = 0
    while place < len(terms):
        term, place = terms[place], place + 1
        subtracted = term.kind == "neg"
        factors = parts_of("product", term.parts[0] if subtracted else term)
        last = max((k for k, factor in enumerate(factors) if is_repeated(factor)), default=None)
        if last is not None and factors[last + 1 :]:
            body = joined("product", factors[last + 1 :])
            reach = _reach(factors[: last + 1], body, terms[place:], context)
            if reach:
                whole = bracketed(joined("sum", [body, *terms[place : place + reach]]))
                term = product(*factors[: last + 1], whole)
                term, place = negated(term) if subtracted else term, place + reach
        yield term


def _reach(operators: Sequence[Node], body: Node, after: Sequence[Node], context: Context) -> int:
    """How many of the following terms a sum takes in. By default, the last that has its index."""
    indices = {index for o in operators if is_repeated(o) for index in _declared(o)}
    indices = (indices or set(loose_indices(body))) - set(context.bound)
    stop = next((k for k, term in enumerate(after) if _opens_sum(term, indices)), len(after))
    needed = [k + 1 for k in range(stop) if indices & set(loose_indices(after[k]))]
    least = needed[-1] if needed else 0
    closed = body.kind == "bracket" or (body.kind == "sup" and body.parts[0].kind == "bracket")
    reaches = [least] if closed and not least else [*range(least, stop + 1), *([0] * bool(least))]
    words = "a sum reaches over the {} terms after its first"
    options = [
        Option(str(k), words.format(k).replace("1 terms", "term") * bool(k)) for k in reaches
    ]
    reach = int(context.choose(("reach", body, tuple(after)), *options))
    context.reading.unbracketed |= bool(least and reach)
    if reach and not least and not symbol_of(body):  # x_i - x-bar is at home inside a sum.
        context.reading.stretched |= any("bar" in s.accents for s in symbols_in(after[0]))
    if not least and len(options) > 1:
        context.reading.reaches.add(bool(reach))
        if len(context.reading.reaches) > 1:
            raise Unreadable("of two like sums in one side, only one takes in the next term")
    return reach


def _opens_sum(term: Node, indices: set[str]) -> bool:
    return any(map(is_repeated, walk(term))) and not indices & set(loose_indices(term))


def _filled(terms: Sequence[Node], context: Context) -> Sequence[Node]:
    """x_1 + ... + x_n as one sum."""
    if DOTS not in terms[1:-1]:
        return terms
    dots, size = terms.index(DOTS), context.scope.survey.size
    index = _spare_index(context)
    general = reindexed(terms[dots + 1], size, name(index))
    for shown in ([ONE], [ONE, TWO], [ONE, TWO, Node("number", "3")]):
        start = dots - len(shown)
        if start >= 0 and list(terms[start:dots]) == [reindexed(general, index, k) for k in shown]:
            operator = subscripted(name("sum"), name(index))
            whole = product(operator, bracketed(general))
            return [*terms[:start], bracketed(whole), *_filled(terms[dots + 2 :], context)]
    return terms


def repeated(factors: Sequence[Node], context: Context) -> Applied:
    """A sum or a product, which takes the rest of its own product up to another like it."""
    if not is_repeated(factors[0]):
        return None
    operator, rest = factors[0], [f for k, f in enumerate(factors[1:]) if k or f.kind != "times"]
    if len(context.bound) >= MAX_NESTING:
        raise Unreadable(f"sums are nested deeper than the limit of {MAX_NESTING}")
    stop = next((k for k in range(1, len(rest)) if _starts_anew(rest, k, operator)), len(rest))
    if not rest[:stop]:
        raise Unreadable("a sum has nothing to add up")
    operator, body = _with_usual_index(operator, joined("product", rest[:stop]), context)
    ranges = list(_ranges(operator, body, context))
    indexed = any(symbol.indices for symbol in symbols_in(body))
    never_indexed = not any(s.base in context.scope.survey.indexed for s in symbols_in(body))
    plain = not indexed and (not _declared(operator) or (never_indexed and context.regression))
    term = context.term(
        body,
        bound=(*context.bound, *(found.letter for found in ranges)),
        row=Index(ranges[0].letter) if plain else context.row,
    )
    if plain and Index(ranges[0].letter) not in free(term) and not _declared(operator):
        if not context.scope.survey.indexed:
            raise Unreadable("it is not clear what the sum runs over")
        context.doubt("it is not clear what a sum runs over")
    for index, lower, upper, skipped in reversed(ranges):
        if skipped and head(operator) == "prod":
            raise Unreadable("a product leaves out a row")
        term = (1 - Delta(Index(skipped), Index(index))) * term if skipped else term
        term = (Total if head(operator) == "sum" else Product)(term, Index(index), lower, upper)
    return term, rest[stop:]


def _starts_anew(factors: Sequence[Node], place: int, operator: Node) -> bool:
    """Whether a second sum over the same index starts here, with any sign that leads to it."""
    following = factors[place + 1 : place + 2] if factors[place].kind in ("slash", "times") else ()
    other = following[0] if following else factors[place]
    if not is_repeated(other) or is_repeated(factors[place - 1]):
        return False
    own = _declared(operator) or loose_indices(joined("product", factors[:place]))
    after = [factor for factor in factors[place:] if factor.kind not in ("slash", "times")]
    return not set(own) & set(loose_indices(joined("product", after)))


def _with_usual_index(operator: Node, body: Node, context: Context) -> tuple[Node, Node]:
    for letter in _declared(operator)[:1]:
        if letter not in INDEX_LETTERS:
            taken = {part.text for part in walk(body)} | set(context.bound)
            spare = name(next((k for k in INDEX_LETTERS if k not in taken), "t"))
            if not any(letter in symbol.tag for symbol in symbols_in(body)):
                raise Unreadable(f"a sum over {letter} is not over the rows of the data")

            def rule(part: Node, letter: str = letter, spare: Node = spare) -> Node | None:
                return spare if part == name(letter) else None

            return rewrite(operator, rule), rewrite(body, rule)
    return operator, body


def _ranges(operator: Node, body: Node, context: Context) -> Iterator[_Range]:
    _, lower, upper = scripts(operator)
    top = n if upper is None else _limit(upper, context)
    first, *others = parts_of("list", lower) if lower else [ONE]
    if not _declared(operator):
        yield _Range(_implied_index(body, context), _limit(first, context), top)
        return
    skipped = [item for item in others if item.text == "!="]
    items = [item for item in (first, *others) if item not in skipped]
    if len(items) > 1 and items[-1].text == "=" and items[0].kind == "name":  # i, j = 1
        items = [
            items[-1]._replace(parts=(item, items[-1].parts[1])) for item in items[:-1]
        ] + items[-1:]
    found = [found for item in items for found in _range(item, top, body, context)]
    for item in skipped:
        pair = [part.text for part in item.parts]
        if found[-1].letter not in pair or not set(pair) <= set(INDEX_LETTERS):
            raise Unreadable(f"the limits {lower} are not read")
        found[-1] = found[-1]._replace(skipped=pair[1 - pair.index(found[-1].letter)])
    yield from found


def _limit(node: Node, context: Context) -> Term:
    before = len(context.reading.findings.unknown)
    term = context.term(node, row=None)
    if (
        len(context.reading.findings.unknown) > before
        or str(node) in context.reading.findings.unknown
    ):
        raise Unreadable(f"a sum runs to {node}, which is not the number of rows")
    if term.is_Integer and term > 2:
        context.doubt_gravely("a sum runs to a fixed number, as in a worked example")
    return term


def _spare_index(context: Context) -> str:
    """There is one more letter than sums may be nested."""
    return next(letter for letter in (*INDEX_LETTERS, "m", "p") if letter not in context.bound)


def _implied_index(body: Node, context: Context) -> str:
    loose = loose_indices(body)
    unbound = [index for index in loose if index not in context.bound] or loose[-1:]
    if not unbound:
        return _spare_index(context)
    return context.choose(("index", body), *(Option(index) for index in unbound))


def _range(item: Node, top: Term, body: Node, context: Context) -> list[_Range]:
    one = as_term(1)
    letters, signs = _comparisons(item)
    if letters[0] == ONE and signs[:1] == ["<="]:
        letters, signs = letters[1:], signs[1:]
    if len(letters) > 1 and signs[-1] == "<=" and letters[-1].text not in INDEX_LETTERS:
        top, letters, signs = _limit(letters[-1], context), letters[:-1], signs[:-1]
    texts = [letter.text for letter in letters]
    if signs == ["="] and texts[0] in INDEX_LETTERS:
        only_rows = Symbol(texts[0]) not in symbols_in(body)
        if letters[1] == ZERO and top == n - 1 and only_rows:  # The rows are counted from 0.
            return [_Range(texts[0], one, n)]
        return [_Range(texts[0], _limit(letters[1], context), top)]
    if not set(texts) <= set(INDEX_LETTERS) or len(texts) > 2 or {"in", "sim"} & set(signs):
        raise Unreadable(f"the limits {item} are not read")
    if not signs:
        return [_Range(texts[0], one, top)]
    (inner, outer), sign = texts, signs[0]
    if inner in context.bound:
        inner, outer, sign = outer, inner, sign.translate(str.maketrans("<>", "><"))
    other = Index(outer)
    limits = {"<": (one, other - 1), "<=": (one, other), ">": (other + 1, top), ">=": (other, top)}
    lower, upper = limits.get(sign, (one, top))
    last = _Range(inner, lower, upper, outer if sign == "!=" else None)
    if outer in context.bound:
        return [last]
    options = Option("pairs"), Option("one", f"a sum over {item} runs over {inner} alone")
    both = context.choose(("pairs", item, body), *options) == "pairs"
    return [_Range(outer, one, top), last] if both else [last]


def _comparisons(item: Node) -> tuple[list[Node], list[str]]:
    if item.kind != "relation":
        return [item], []
    letters, signs = _comparisons(item.parts[0])
    return [*letters, item.parts[1]], [*signs, item.text]


def average(node: Node, body: Node, context: Context) -> Term:
    r"""`\overline{xy}` is the mean of the products."""
    if not (context.regression or context.scope.survey.statistical):
        raise Unreadable(f"{node} has no definition")
    row = context.term(body, row=i, bound=(*context.bound, "i"), variables="fixed")
    if i not in free(row):
        raise Unreadable(f"{node} has no definition")
    if node.kind == "accent" and body.kind == "sup":
        options = Option("mean"), Option("power", f"{node} is a power of the mean", False)
        if context.prefer(node, options) == "power":
            return context.term(
                body._replace(parts=(node._replace(parts=body.parts[:1]), body.parts[1]))
            )
    return Named(rf"\overline{{{body}}}", 1 / n * total(row))
