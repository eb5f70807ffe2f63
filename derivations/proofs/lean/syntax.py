"""Terms as Lean sees them, and their text.

These are the nodes of `derivations.terms`, with a few more. Each name in them is already a Lean
identifier. Positions and limits are integers, and all else lies in the field K. The text keeps a
term's tree exactly, so `substitute` does here what substitution does in Lean.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from sympy import Integer, S

from derivations.latex.plain import TextPrinter
from derivations.terms import (
    Delta,
    Index,
    Negative,
    Node,
    Plus,
    Power,
    Quotient,
    Relation,
    Repeated,
    Term,
    Times,
    Total,
    Unary,
    substitute,
    subterms,
)

ZERO, ONE = S.Zero, S.One
SIZE, OUTCOME = Index("n"), Index("ω")
SIGNS = TextPrinter.signs
SUM, PRODUCT, NEGATION, POWER, APPLICATION, ATOM = range(1, 7)


class Apply(Node):
    """A parameter of the theorem, at its positions and then, if it is random, at an outcome."""

    __match_args__ = ("name", "arguments")
    name = property(lambda self: self.args[0].name)
    arguments = property(lambda self: self.args[1:])


class Cast(Unary):
    """An integer as a member of K."""


class Ratio(Quotient):
    """A quotient that the proof makes. Its denominator may not add a condition to the theorem."""


class Mean(Repeated):
    """E, which binds an outcome. Its limits mean nothing."""


class Var(Repeated):
    """Var, which binds an outcome."""


class Cov(Repeated):
    """Cov, which binds an outcome. Its body is the `Times` of its two arguments."""


def moment(kind: type[Repeated], body: Term, outcome: Term = OUTCOME) -> Term:
    return kind(body, outcome, 0, 0)


@dataclass(frozen=True)
class Range:
    index: Term
    lower: Term = ONE
    upper: Term = SIZE

    def facts(self) -> tuple[Relation, Relation]:
        return Relation(self.lower, "<=", self.index), Relation(self.index, "<=", self.upper)

    def at(self, values: Mapping[Term, Term]) -> Range:
        return Range(*(substitute(part, values) for part in (self.index, self.lower, self.upper)))

    def for_all(self) -> str:
        return f"∀ {text(self.index)} : Int, {self} →"

    def __str__(self) -> str:
        return " ∧ ".join(map(integer_relation, self.facts()))


def body_at(term: Repeated, position: Term) -> Term:
    return substitute(term.body, {term.index: position})


def number(value: int) -> Term:
    return Negative(-value) if value < 0 else Integer(value)


def product(factors: Iterable[Term]) -> Term:
    found = tuple(factors)
    return Times(*found) if len(found) > 1 else found[0] if found else ONE


def power(base: Term, exponent: int) -> Term:
    return base if exponent == 1 else Power(base, exponent)


def subscript(name: str, count: int) -> str:
    """A name of the proof's own. No name of the user's has a subscript digit."""
    return name + str(count).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def rebound(term: Repeated) -> Term:
    """The same sum or moment, with an index that depends only on how deep its body nests."""
    inside = {part.index for part in subterms(term.body) if isinstance(part, Repeated)}
    names = (Index(subscript("r", height)) for height in range(1, len(inside) + 2))
    index = next(name for name in names if name not in inside)
    return term.func(body_at(term, index), index, term.lower, term.upper)


@lru_cache(maxsize=1 << 14)
def canonical(term: Term) -> Term:
    """One form for all terms that differ only in the names of their bound indices."""
    if not isinstance(term, Node):
        return term
    term = term.func(*map(canonical, term.args))
    return rebound(term) if isinstance(term, Repeated) else term


def text(term: Term, level: int = 0, names: Mapping[Term, str] | None = None) -> str:
    """Lean's text for a term, in brackets unless it binds at least as tightly as `level`."""
    if names and term in names:
        return names[term]
    written, strength = _arithmetic(term, names) if names else _written(term)
    return written if strength >= level else f"({written})"


def in_field(term: Term) -> str:
    """A term's text, with its type if it has only numerals to infer that from."""
    typed = any(isinstance(part, Apply | Cast | Delta) for part in subterms(term))
    return text(term) if typed else f"({text(term)} : K)"


def field_relation(relation: Relation) -> str:
    return f"{in_field(relation.left)} {SIGNS[relation.sign]} {text(relation.right)}"


def integer_relation(relation: Relation) -> str:
    left = text(relation.left)
    if not any(isinstance(part, Index) for part in subterms(Plus(relation.left, relation.right))):
        left = f"({left} : Int)"
    return f"{left} {SIGNS[relation.sign]} {text(relation.right)}"


def applied(function: str, *arguments: Term) -> str:
    return " ".join([function, *(text(argument, ATOM) for argument in arguments)])


def _function(body: Term, outcome: Term) -> str:
    if isinstance(body, Apply) and body.arguments[-1:] == (outcome,):
        return text(Apply(body.name, *body.arguments[:-1]), ATOM)
    return f"(fun {outcome.name} => {text(body)})"


@lru_cache(maxsize=1 << 16)
def _written(term: Term) -> tuple[str, int]:
    match term:
        case Index(name):
            return name, ATOM
        case Apply(name, arguments):
            return applied(name, *arguments), APPLICATION if arguments else ATOM
        case Cast(Index(name)):
            return f"({name} : K)", ATOM
        case Cast(integer):
            return f"(({text(integer)} : Int) : K)", ATOM
        case Delta(first, second):
            return f"({applied('δ', first, second)} : K)", ATOM
        case Total(body, index, lower, upper):
            limits = f"from {text(lower, ATOM)} to {text(upper, ATOM)}"
            summand = text(body, 0 if isinstance(body, Total) else PRODUCT)
            if in_field(body) != text(body):
                summand = in_field(body)
            return f"∑ {index.name} {limits}, {summand}", 0
        case Mean(body, outcome):
            return f"E {_function(body, outcome)}", APPLICATION
        case Var(body, outcome):
            return f"Var E {_function(body, outcome)}", APPLICATION
        case Cov(Times((first, second)), outcome):
            return f"Cov E {_function(first, outcome)} {_function(second, outcome)}", APPLICATION
    return _arithmetic(term, None)


def _arithmetic(term: Term, names: Mapping[Term, str] | None) -> tuple[str, int]:
    def part(inner: Term, level: int) -> str:
        return text(inner, level, names)

    def added(inner: Term) -> str:
        if isinstance(inner, Negative):
            return f" - {part(inner.argument, PRODUCT)}"
        return f" + {part(inner, PRODUCT)}"

    match term:
        case Plus((first, *rest)):
            return part(first, SUM) + "".join(map(added, rest)), SUM
        case Times((first, *rest)):
            return " * ".join([part(first, PRODUCT), *(part(f, POWER) for f in rest)]), PRODUCT
        case Quotient(numerator, denominator):
            return f"{part(numerator, PRODUCT)} / {part(denominator, POWER)}", PRODUCT
        case Negative(argument):
            return f"-{part(argument, POWER)}", NEGATION
        case Power(base, exponent):
            return f"{part(base, APPLICATION)} ^ {exponent}", POWER
    return str(int(term)), ATOM
