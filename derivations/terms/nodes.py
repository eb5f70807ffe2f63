"""The nodes that terms are made of.

Every node is a SymPy expression that stays exactly as it was written: `s / s` is not 1 and
`Root(a) ** 2` is not `a`, so no condition is lost on construction, and a proof can show a term in
its author's order. The leaves are `Variable`, `Index`, SymPy's `Rational` and SymPy's `pi`.
All values are real scalars. Vectors and matrices would be further nodes, each with a shape.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, Self

from sympy import Basic, Expr, Rational, Tuple
from sympy.core.symbol import Str

type Term = Expr
type Sign = Literal["=", "!=", "<", "<=", ">", ">="]


def as_term(value: Term | int | Fraction | str) -> Term:
    """Wrap a Python number or a name. Text becomes a name, and is never parsed."""
    if isinstance(value, Basic):
        return value
    if isinstance(value, str):
        return Str(value)
    if isinstance(value, int | Fraction):
        return Rational(value.numerator, value.denominator)
    raise TypeError(f"a term cannot hold {value!r}: use an int or a Fraction")


@dataclass(frozen=True)
class Relation:
    """A claim or an assumption. A free index means "for every index from 1 to n"."""

    left: Term
    sign: Sign
    right: Term

    @property
    def sides(self) -> tuple[Term, Term]:
        return self.left, self.right

    def __bool__(self) -> bool:
        raise TypeError("a relation has no truth value until it is proved or refuted")


@dataclass(frozen=True)
class Varies:
    """The condition that a column, given by its value in row i, is not the same in every row."""

    row: Term


type Condition = Relation | Varies


def equal(left: Term | int, right: Term | int) -> Relation:
    return Relation(as_term(left), "=", as_term(right))


def unequal(left: Term | int, right: Term | int) -> Relation:
    return Relation(as_term(left), "!=", as_term(right))


def _part(place: int | slice) -> Any:
    return property(lambda self: self._args[place])


def _text() -> Any:
    return property(lambda self: self._args[0].name)


@lru_cache(maxsize=1 << 16)
def _shared(kind: type, *parts: Term) -> Term:
    """Equal nodes are usually one object, which spares comparing them part by part."""
    return Expr.__new__(kind, *parts)


class Node(Expr):
    """The base of all nodes. Its operators build nodes and simplify nothing."""

    __slots__ = ()
    _op_priority = 20.0
    is_commutative = True
    is_number = False

    def __new__(cls, *parts: Term | int | Fraction | str) -> Self:
        kind: type = cls
        node: Self = _shared(kind, *map(as_term, parts))
        return node

    # SymPy's printers go by class name, and would take some nodes for their own namesakes.
    _repr_latex_ = None

    def _sympystr(self, printer: Any) -> str:
        return f"{type(self).__name__}({', '.join(map(printer.doprint, self.args))})"

    def __add__(self, other: Term | int) -> Term:
        return Plus(*self.terms, other) if isinstance(self, Plus) else Plus(self, other)

    def __radd__(self, other: Term | int) -> Term:
        return Plus(other, self)

    def __sub__(self, other: Term | int) -> Term:
        return self + Negative(other)

    def __rsub__(self, other: Term | int) -> Term:
        return Plus(other, Negative(self))

    def __neg__(self) -> Term:
        return Negative(self)

    def __mul__(self, other: Term | int) -> Term:
        return Times(*self.factors, other) if isinstance(self, Times) else Times(self, other)

    def __rmul__(self, other: Term | int) -> Term:
        return Times(other, self)

    def __truediv__(self, other: Term | int) -> Term:
        return Quotient(self, other)

    def __rtruediv__(self, other: Term | int) -> Term:
        return Quotient(other, self)

    def __pow__(self, other: Term | int) -> Term:
        return Power(self, other)

    def __rpow__(self, other: Term | int) -> Term:
        return Power(other, self)

    def __abs__(self) -> Term:
        return Absolute(self)

    def __lt__(self, other: Term | int) -> Relation:
        return Relation(self, "<", as_term(other))

    def __le__(self, other: Term | int) -> Relation:
        return Relation(self, "<=", as_term(other))

    def __gt__(self, other: Term | int) -> Relation:
        return Relation(self, ">", as_term(other))

    def __ge__(self, other: Term | int) -> Relation:
        return Relation(self, ">=", as_term(other))


class Variable(Node):
    """Any real number, named by its LaTeX. `Variable("n")` is the sample size."""

    __match_args__ = ("name",)
    name = _text()


class Index(Node):
    """A row number. Unless a sum or product binds it, it stands for each of 1, ..., n."""

    __match_args__ = ("name",)
    name = _text()


class Datum(Node):
    """One value of a data column, as in x_i. It is defined for positions 1, ..., n."""

    __match_args__ = ("name", "position")
    name, position = _text(), _part(1)


class Named(Node):
    """`Named(label, definition, *arguments)` means its definition and is shown as its label.

    The label is LaTeX in which #1, #2, ... stand for the arguments, as in `e_{#1}`. The arguments
    are for display alone: the definition already holds them.
    """

    __match_args__ = ("label", "definition", "arguments")
    label, definition, arguments = _text(), _part(1), _part(slice(2, None))


class Plus(Node):
    __match_args__ = ("terms",)
    terms = _part(slice(None))


class Times(Node):
    __match_args__ = ("factors",)
    factors = _part(slice(None))


class Quotient(Node):
    """Defined where the denominator is not 0."""

    __match_args__ = ("numerator", "denominator")
    numerator, denominator = _part(0), _part(1)


class Power(Node):
    """With a whole exponent any base will do (0^0 is 1), except 0 to a negative power.

    With any other exponent the base must be positive, or 0 if the exponent is a positive number.
    """

    __match_args__ = ("base", "exponent")
    base, exponent = _part(0), _part(1)


class Unary(Node):
    __match_args__ = ("argument",)
    argument = _part(0)


class Negative(Unary):
    """a - b is `Plus(a, Negative(b))`."""


class Root(Unary):
    """The square root that is not negative, of an argument that is not negative."""


class Absolute(Unary):
    """The absolute value."""


class Log(Unary):
    """The natural logarithm of a positive argument."""


class Exp(Unary):
    """The exponential function."""


class Expectation(Unary):
    """The mean over everything that the model calls random. It binds those quantities."""


class Variance(Unary):
    """E[(a - E[a])^2]."""


class Covariance(Node):
    """E[(a - E[a]) (b - E[b])]."""

    __match_args__ = ("first", "second")
    first, second = _part(0), _part(1)


class Delta(Node):
    """Kronecker's delta: 1 if the two positions are the same, and otherwise 0."""

    __match_args__ = ("first", "second")
    first, second = _part(0), _part(1)


class Repeated(Node):
    """Binds `index` in `body`, from `lower` to `upper`. It is empty when upper < lower."""

    __match_args__ = ("body", "index", "lower", "upper")
    body, index, lower, upper = _part(0), _part(1), _part(2), _part(3)


class Total(Repeated):
    """A sum."""


class Product(Repeated):
    """A product."""


class Derivative(Node):
    """A partial derivative by a `Variable`, by the square of a positive one, or by a `Datum`."""

    __match_args__ = ("body", "variable")
    body, variable = _part(0), _part(1)


class At(Node):
    """`At(body, Tuple(*variables), Tuple(*values))`: the body, evaluated at those values.

    `substitute` makes one only where it cannot reach inside, as at the variable of a derivative.
    """

    __match_args__ = ("body", "variables", "values")
    body, variables, values = _part(0), _part(1), _part(2)


class Point(Node):
    """Several values in order. It may only be a whole side of an equation."""

    __match_args__ = ("coordinates",)
    coordinates = _part(slice(None))


class Optimum(Node):
    """`ArgMin(objective, *variables)`: the one point that is best. It binds the variables.

    It may only be a whole side of an equation, whose other side is a `Point`, another optimum or,
    with one variable, any term.
    """

    __match_args__ = ("objective", "variables")
    objective, variables = _part(0), _part(slice(1, None))


class ArgMin(Optimum):
    """Where the objective is least."""


class ArgMax(Optimum):
    """Where the objective is greatest."""


def at(body: Term, values: dict[Term, Term]) -> Term:
    return At(body, Tuple(*values), Tuple(*values.values()))


n = Variable("n")
i, j, k = Index("i"), Index("j"), Index("k")
