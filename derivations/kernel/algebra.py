"""Normal forms: ratios of polynomials in atoms.

An atom is a real number that algebra cannot take apart: a variable, a datum, the sum of a
monomial over the rows, a root. Treating atoms as independent can only hide an identity, so a form
whose numerator is 0 is 0 wherever its denominator is not.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from derivations.kernel.polynomials import (
    Factors,
    Number,
    Poly,
    collect,
    degrees,
    divide,
    factor,
    lone_slot,
    ring_of,
)

WORK_LIMIT = 400_000  # products of two terms, in one attempt at one claim
DEGREE_LIMIT = 200
BIT_LIMIT = 40_000

# A place is a row. 1, 2, ... are those rows and LAST is row n. Higher places are the claim's free
# indices. Negative places are bound by a sum, or stand for "any row".
LAST = 1000
ANY_ROW = -1


class Unproved(Exception):
    """The kernel found no proof, for the reason given. This never means that the claim is false."""


class OutOfSlots(Exception):
    """The ring has too few generators: start again with a larger one."""


class Kind(Enum):
    SIZE = auto()  # n
    VARIABLE = auto()
    PI = auto()
    DATUM = auto()
    MEAN = auto()  # of a column
    DEVIATION = auto()  # a datum minus its column's mean
    ROW = auto()  # an index, as a number
    DELTA = auto()
    ORDER = auto()  # the sign of the difference of two indices
    SUM = auto()
    ROOT = auto()
    ABSOLUTE = auto()
    LOG = auto()  # of the absolute value
    EXP = auto()
    NOISE = auto()  # an independent random quantity minus its expectation
    DEPENDENT = auto()  # a random quantity of arbitrary joint distribution
    EXPECTED = auto()  # the unknown expectation of an independent random quantity
    MOMENT = auto()  # the unknown expectation of a monomial


@dataclass(frozen=True)
class Shape:
    """An atom apart from its places.

    The `content` of a compound atom has the atom's places as -1, -2, ..., followed by the places
    that it binds. `build` makes the atom anew for other places, where it may simplify.
    """

    kind: Kind
    name: str = ""
    content: Form | None = None
    binds: int = 0
    build: Callable[[tuple[int, ...]], Form] | None = field(default=None, compare=False)
    square: Callable[[tuple[int, ...]], Form] | None = field(default=None, compare=False)

    @cached_property
    def random(self) -> bool:
        if self.content is None:
            return self.kind in (Kind.NOISE, Kind.DEPENDENT)
        return self.kind != Kind.MOMENT and self.content.random


class Atom(NamedTuple):
    shape: Shape
    places: tuple[int, ...]


class Algebra:
    """The atoms met in one claim, each a generator of one polynomial ring."""

    def __init__(self, slots: int) -> None:
        self.ring = ring_of(slots)
        self.atoms: list[Atom] = []
        self.slots: dict[Atom, int] = {}
        self.squares: list[int] = []
        self.rules: dict[Atom, Form] = {}
        self.factored: dict[Poly, tuple[Number, Factors]] = {}
        self.work = 0
        self.zero, self.one = self.number(0), self.number(1)

    def charge(self, work: int) -> None:
        self.work += work * (1 + self.ring.ngens // 64)
        if self.work > WORK_LIMIT:
            raise Unproved("over the limit of work for one claim")

    def number(self, value: Number) -> Form:
        return Form(self, self.ring.ground_new(value), {})

    def form(self, poly: Poly) -> Form:
        return Form(self, poly, {}).reduced()

    @property
    def n(self) -> Form:
        return self.atom(Shape(Kind.SIZE))

    def atom(self, shape: Shape, *places: int) -> Form:
        """The atom or, if an assumed equation was solved for it, its value."""
        key = Atom(shape, places)
        if self.rules:
            self.charge(1)
            if key in self.rules:
                return self.rules[key]
            if len(places) == 1 and (general := self.rules.get(Atom(shape, (ANY_ROW,)))):
                return general.moved({ANY_ROW: places[0]})
        if key not in self.slots:
            if len(self.atoms) == self.ring.ngens:
                raise OutOfSlots
            if shape.square:
                self.squares.append(len(self.atoms))
            self.slots[key] = len(self.atoms)
            self.atoms.append(key)
        return Form(self, self.ring.gens[self.slots[key]], {})

    def factor(self, poly: Poly) -> tuple[Number, Factors]:
        if poly not in self.factored:
            self.charge(20 * len(poly))
            self.factored[poly] = factor(poly)
        return self.factored[poly]

    def times(self, first: Poly, second: Poly) -> Poly:
        self.charge(len(first) * len(second))
        return first * second

    def expand(self, poly: Poly, factors: Factors) -> Poly:
        for part, power in factors.items():
            for _ in range(power):
                poly = self.times(poly, part)
        return poly

    def add(self, forms: Iterable[Form]) -> Form:
        """The sum, over the least common denominator."""
        parts = [form for form in forms if form.top]
        if len(parts) == 1:
            return parts[0]
        bottom: Factors = {}
        for form in parts:
            for part, power in form.bottom.items():
                bottom[part] = max(power, bottom.get(part, 0))
        top = self.ring.zero
        for form in parts:
            lacking = {part: power - form.bottom.get(part, 0) for part, power in bottom.items()}
            self.charge(1 + len(form.top) + len(top) // 16)
            top = top + self.expand(form.top, lacking)
        return Form(self, top, bottom).reduced() if top else self.zero

    def multiply(self, forms: Iterable[Form]) -> Form:
        product = self.one
        for form in forms:
            product = form if product is self.one else product * form
        return product

    def monomial(self, slots: Iterable[int], powers: Iterable[int]) -> Form:
        exponents = dict(zip(slots, powers, strict=True))
        monomial = tuple([exponents.get(slot, 0) for slot in range(self.ring.ngens)])
        return self.form(self.ring.term_new(monomial, 1))


@dataclass(frozen=True, eq=False)
class Form:
    """A polynomial over a product of monic factors, each of which is known not to be 0."""

    algebra: Algebra
    top: Poly
    bottom: Factors

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Form) and (self.top, self.bottom) == (other.top, other.bottom)

    def __hash__(self) -> int:
        return hash(self.top)

    @cached_property
    def atoms(self) -> dict[int, Atom]:
        slots = {slot for poly in (self.top, *self.bottom) for slot in degrees(poly)}
        return {slot: self.algebra.atoms[slot] for slot in sorted(slots)}

    @cached_property
    def places(self) -> frozenset[int]:
        return frozenset(place for atom in self.atoms.values() for place in atom.places)

    def slots_of(self, kind: Kind) -> list[int]:
        return [slot for slot, atom in self.atoms.items() if atom.shape.kind == kind]

    @property
    def random(self) -> bool:
        return any(atom.shape.random for atom in self.atoms.values())

    @property
    def constant(self) -> Number | None:
        form = self.cancelled()
        return None if form.atoms else form.top.LC

    @property
    def lone_atom(self) -> Atom | None:
        slot = None if self.bottom else lone_slot(self.top)
        return None if slot is None else self.algebra.atoms[slot]

    def __add__(self, other: Form | Number) -> Form:
        return self.algebra.add([self, self._lift(other)])

    def __neg__(self) -> Form:
        return Form(self.algebra, -self.top, self.bottom)

    def __sub__(self, other: Form | Number) -> Form:
        return self + -other

    def __mul__(self, other: Form | Number) -> Form:
        other = self._lift(other)
        top = self.algebra.times(self.top, other.top)
        bottom = self.bottom | {p: self.bottom.get(p, 0) + e for p, e in other.bottom.items()}
        return Form(self.algebra, top, bottom).reduced() if top else self.algebra.zero

    def __truediv__(self, other: Form | Number) -> Form:
        return self * self._lift(other).inverse()

    def __pow__(self, power: int) -> Form:
        if power < 0:
            return self.inverse() ** -power
        self.check_size(power)
        if not self.atoms:
            return self.algebra.number(self.top.LC**power)
        return self.algebra.multiply([self] * power)

    def _lift(self, value: Form | Number) -> Form:
        return value if isinstance(value, Form) else self.algebra.number(value)

    def check_size(self, power: int = 1) -> None:
        """Refuse a form whose given power would be too large to work with."""
        degree = max([*map(sum, self.top), *self.bottom.values()], default=0)
        if degree * power > DEGREE_LIMIT:
            raise Unproved(f"over the limit of degree {DEGREE_LIMIT}")
        sizes = (max(abs(c.numerator), c.denominator).bit_length() for c in self.top.values())
        if max(sizes, default=1) * power > BIT_LIMIT:
            raise Unproved(f"a number is over the limit of {BIT_LIMIT} bits")

    def inverse(self) -> Form:
        """The reciprocal. The caller answers for the form not being 0."""
        algebra = self.algebra
        if not self.top:
            raise Unproved("a denominator is always 0")
        number, factors = algebra.factor(self.top)
        result = Form(algebra, algebra.expand(algebra.ring(1 / number), self.bottom), {})
        for part, power in factors.items():
            atom = algebra.form(part).lone_atom
            if atom and atom.shape.square and atom.shape.kind != Kind.DELTA:
                result *= (algebra.form(part) / atom.shape.square(atom.places)) ** power
            else:
                result *= Form(algebra, algebra.ring.one, {part: power})
        return result.cancelled()

    def reduced(self) -> Form:
        """Replace the square of each root, and of each other atom whose square is known."""
        algebra = self.algebra
        for slot in algebra.squares:
            if any(monomial[slot] > 1 for monomial in self.top):
                shape, places = algebra.atoms[slot]
                if shape.square:
                    square, atom = shape.square(places), algebra.ring.gens[slot]
                    return algebra.add(
                        Form(algebra, part * atom ** (power % 2), self.bottom).reduced()
                        * square ** (power // 2)
                        for (power,), part in collect(self.top, [slot]).items()
                    )
        return self

    def cancelled(self) -> Form:
        if not self.bottom:
            return self
        top, bottom = self.top, {}
        for part, power in self.bottom.items():
            while power and top:
                self.algebra.charge(len(top) * (len(part) + len(top) // 64))
                if (quotient := divide(top, part)) is None:
                    bottom[part] = power
                    break
                top, power = quotient, power - 1
        return Form(self.algebra, top, bottom)

    def split(self, slots: list[int]) -> list[tuple[Form, Form]]:
        """Pairs whose products add up to the form: what holds those atoms, and what does not.

        The first of a pair is one monomial, over the denominator's factors that hold those atoms.
        """
        algebra = self.algebra
        inside = {p: e for p, e in self.bottom.items() if not degrees(p).keys().isdisjoint(slots)}
        outside = {p: e for p, e in self.bottom.items() if p not in inside}
        below = Form(algebra, algebra.ring.one, inside)
        return [
            ((algebra.monomial(slots, powers) * below).cancelled(), Form(algebra, rest, outside))
            for powers, rest in collect(self.top, slots).items()
        ]

    def replaced(self, values: Mapping[int, Form]) -> Form:
        """Put values for the atoms in some slots, all at once."""
        algebra = self.algebra
        live = {slot: value for slot, value in values.items() if slot in self.atoms}
        if not live:
            return self

        def put(poly: Poly) -> Form:
            return algebra.add(
                algebra.multiply(v**p for v, p in zip(live.values(), powers, strict=True) if p)
                * Form(algebra, rest, {})
                for powers, rest in collect(poly, live).items()
            )

        below = (put(part) ** -power for part, power in self.bottom.items())
        return algebra.multiply([put(self.top), *below])

    def moved(self, places: Mapping[int, int]) -> Form:
        """The same form at other places."""
        values = {}
        for slot, (shape, old) in self.atoms.items():
            new = tuple(places.get(place, place) for place in old)
            if new != old:
                values[slot] = shape.build(new) if shape.build else self.algebra.atom(shape, *new)
        return self.replaced(values)
