"""From a term to its normal form."""

from dataclasses import dataclass, replace
from typing import Self

from sympy import QQ, Integer, Rational, pi

from derivations.kernel import functions, rows
from derivations.kernel.algebra import ANY_ROW, LAST, Algebra, Form, Kind, Shape, Unproved
from derivations.kernel.calculus import derivative, work_out
from derivations.kernel.compound import fresh_places
from derivations.kernel.conditions import Conditions, factors_of
from derivations.kernel.facts import Facts, Level
from derivations.kernel.limits import offset, plainer
from derivations.kernel.moments import Noise, Noises, expectation
from derivations.kernel.signs import Signs
from derivations.kernel.sums import defined_on_all_rows, total
from derivations.terms import (
    Absolute,
    At,
    Covariance,
    Datum,
    Delta,
    Derivative,
    Exp,
    Expectation,
    Index,
    Law,
    Log,
    Model,
    Named,
    Negative,
    Plus,
    Power,
    Quotient,
    Repeated,
    Root,
    Term,
    Times,
    Variable,
    Variance,
    free,
    has_expectation,
    i,
    n,
    symbols_of,
)


@dataclass(frozen=True)
class Scope:
    """The place of each index, the places that skip some rows, and whether this is under an E."""

    places: tuple[tuple[Term, int], ...] = ()
    partial: frozenset[int] = frozenset()
    random: bool = False

    def of(self, term: Term) -> Self:
        """Without the indices that a term does not use."""
        places = tuple(pair for pair in self.places if pair[0] in free(term))
        if places == self.places:
            return self
        return replace(
            self, places=places, partial=self.partial.intersection(dict(places).values())
        )


class Normaliser:
    """Works out normal forms under one model, and gathers their conditions.

    A datum is split into its column's mean and a deviation, which makes SXX a single atom. The
    columns in `whole` are not split, because their own signs or reciprocals matter.
    """

    def __init__(self, model: Model, slots: int, whole: set[str]) -> None:
        self.model, self.whole = model, whole
        self.algebra = Algebra(slots)
        self.facts = Facts(self.algebra, model.least_n)
        self.noises: Noises = {}
        self.signs = Signs(self.facts, self.noises)
        self.conditions = Conditions(self.signs)
        self.laws = {symbol: law for law in model.laws for symbol in symbols_of(law.subject)}
        self.dependent = symbols_of(*model.dependent)
        if len(self.laws) < len(model.laws) or self.dependent & self.laws.keys():
            raise Unproved("the model gives a quantity two laws")
        on_moments = (r.sides for r in model.assumptions if has_expectation(*r.sides))
        self.tied = model.symbols.union(*(symbols_of(*sides) for sides in on_moments))
        self.done: dict[tuple[Term, Scope], Form] = {}

    def form(self, term: Term, scope: Scope) -> Form:
        key = term, scope.of(term)
        if key not in self.done:
            self.algebra.charge(5)
            self.done[key] = self._work_out(*key)
        return self.done[key]

    def _work_out(self, term: Term, scope: Scope) -> Form:
        algebra, signs = self.algebra, self.signs
        match term:
            case Rational():
                return algebra.number(QQ(term.p, term.q))
            case Named(_, definition):
                return self.form(definition, scope).cancelled()
            case Plus(terms):
                return algebra.add([self.form(part, scope) for part in terms])
            case Negative(argument):
                return -self.form(argument, scope)
            case Times(factors):
                product = algebra.multiply([self.form(part, scope) for part in factors])
                product.check_size()
                return product
            case Quotient(top, bottom):
                return self.form(top, scope) / self._nonzero(bottom, scope)
            case Power(base, exponent):
                return self._power(base, exponent, scope)
            case Variable() | Datum():
                return self._symbol(term, scope)
            case Index():
                return rows.row_number(algebra, self.place(term, scope))
            case Delta(first, second):
                return rows.delta(algebra, self.place(first, scope), self.place(second, scope))
            case Repeated():
                if (other := plainer(term)) is None:
                    return self._total(term, scope)
                by_logarithms = isinstance(other, Exp)
                return (self._detour if by_logarithms else self.form)(other, scope)
            case Root(argument):
                return functions.root(self._signed(argument, scope, Level.NONNEGATIVE), signs)
            case Absolute(argument):
                return functions.absolute(self.form(argument, scope), signs)
            case Log(argument):
                return functions.log(self._signed(argument, scope, Level.POSITIVE))
            case Exp(argument):
                return functions.exp(self.form(argument, scope), signs)
            case Expectation(argument):
                inside = replace(scope, random=True)
                mean = expectation(self.form(argument, inside), self.noises)
                return self._noting_sign(mean, self._is_square(argument, inside), scope)
            case Variance(argument):
                return self._noting_sign(self._covariance(argument, argument, scope), True, scope)
            case Covariance(first, second):
                return self._covariance(first, second, scope)
            case Derivative() | At():
                # First what the term needs in any case, then what the rules for derivatives add.
                self.form(work_out(term, self.tied, Plus), scope)
                return self._detour(work_out(term, self.tied, derivative), scope)
        if term is pi:
            return algebra.atom(Shape(Kind.PI))
        raise Unproved(f"{type(term).__name__} is outside the method here")

    def _detour(self, term: Term, scope: Scope) -> Form:
        """The form of a stand-in that may need more than the original: exp(n log a) for a^n."""
        before = len(self.conditions.listed)
        form = self.form(term, scope)
        if len(self.conditions.listed) > before:
            self.conditions.asked_on_detour = True
        return form

    def _nonzero(self, term: Term, scope: Scope) -> Form:
        form = self.form(term, scope)
        for factor in factors_of(term):
            learn = not scope.of(factor).partial
            self.conditions.require_nonzero(self.form(factor, scope), factor, learn)
        return form

    def _signed(self, term: Term, scope: Scope, level: Level) -> Form:
        form = self.form(term, scope)
        self.conditions.require_sign(form, term, level, learn=not scope.of(term).partial)
        return form

    def _noting_sign(self, form: Form, nonnegative: bool, scope: Scope) -> Form:
        if nonnegative and not scope.partial:
            self.facts.learn(form, Level.NONNEGATIVE)
        return form

    def _is_square(self, term: Term, scope: Scope) -> bool:
        """Whether a term is a square or an absolute value, apart from positive weights."""
        match term:
            case Power(_, Integer() as power):
                return bool(power % 2 == 0)
            case Named(_, inner):
                return self._is_square(inner, scope)
            case Times(factors):
                weights = [part for part in factors if not self._is_square(part, scope)]
                return len(weights) < len(factors) and all(
                    self.signs.level(self.form(part, scope), depth=0) for part in weights
                )
        return isinstance(term, Absolute)

    def _power(self, base: Term, exponent: Term, scope: Scope) -> Form:
        power = self.form(exponent, scope).constant
        if power is None or power.denominator > 2:
            self.form(base, scope)  # its own conditions are no part of the detour
            return self._detour(Exp(Times(exponent, Log(base))), scope)
        if power.denominator == 2:
            return self.form(Power(Root(base), int(power.numerator)), scope)
        return (self._nonzero if power < 0 else self.form)(base, scope) ** int(power)

    def _symbol(self, term: Term, scope: Scope) -> Form:
        algebra = self.algebra
        if term == n:
            return algebra.n
        places = (self.place(term.position, scope),) if isinstance(term, Datum) else ()
        symbol = Datum(term.name, 0) if places else term
        if scope.random and symbol in self.laws:
            return self._random(self.laws[symbol], places)
        if scope.random and symbol in self.dependent:
            return algebra.atom(Shape(Kind.DEPENDENT, term.name), *places)
        if not places or term.name in self.whole:
            return algebra.atom(Shape(Kind.DATUM if places else Kind.VARIABLE, term.name), *places)
        deviation = algebra.atom(Shape(Kind.DEVIATION, term.name), *places)
        return algebra.atom(Shape(Kind.MEAN, term.name)) + deviation

    def _random(self, law: Law, places: tuple[int, ...]) -> Form:
        """An independent random quantity, as its mean plus noise."""
        given = [term for term in (law.mean, law.variance) if term is not None]
        if symbols_of(*given) & (self.dependent | self.laws.keys()):
            raise Unproved("a law that is stated in random quantities is outside the method")
        scope = Scope(((i, ANY_ROW),) if places else ())
        name = law.subject.name + "_" * len(places)
        if law.mean is None:
            row = (1,) * len(places) if law.identical else places
            mean = self.algebra.atom(Shape(Kind.EXPECTED, name), *row)
        else:
            mean = self.form(law.mean, scope).moved(dict(zip([ANY_ROW], places, strict=False)))
        variance = (
            None if law.variance is None else self._signed(law.variance, scope, Level.NONNEGATIVE)
        )
        shape = Shape(Kind.NOISE, name)
        self.noises[shape] = Noise(variance, law.normal, law.identical)
        return mean + self.algebra.atom(shape, *places)

    def _covariance(self, first: Term, second: Term, scope: Scope) -> Form:
        a, b = (self.form(term, replace(scope, random=True)) for term in (first, second))
        a -= expectation(a, self.noises)
        return expectation(a * (b - expectation(b, self.noises)), self.noises)

    def place(self, term: Term, scope: Scope) -> int:
        base, shift = offset(term)
        if base is None and 1 <= shift <= rows.LISTED_ROWS:
            self.facts.need_n(shift)
            return shift
        places = dict(scope.places) | {n: LAST}
        if shift or base not in places:
            raise Unproved("this subscript is outside the method")
        return places[base]

    def _within(self, place: int, lower: Term, upper: Term, scope: Scope) -> Form:
        """1 if a place lies between two limits, and otherwise 0."""
        (start, first), (end, last) = offset(lower), offset(upper)
        if end is None:
            end, last = upper, 0
        below = rows.exceeds(self.algebra, self.place(end, scope), place, -last)
        if start is None:
            if first == 1:
                return below
            start, first = Integer(first - 1), 1
        return below * rows.exceeds(self.algebra, place, self.place(start, scope), first)

    def _total(self, term: Term, scope: Scope) -> Form:
        body, index, lower, upper = term.args
        (place,) = fresh_places(1, dict(scope.places).values())
        within = self._within(place, lower, upper, scope)
        whole = within == self.algebra.one
        outer = tuple(pair for pair in scope.places if pair[0] != index)
        inner = Scope(
            (*outer, (index, place)), scope.partial | (set() if whole else {place}), scope.random
        )
        # A summand's conditions are asked of every row, even of those that the sum leaves out.
        summand = (self.form if whole else self._detour)(body, inner)
        summand = functions.merge_exponentials(summand, self.signs).cancelled()
        if not whole and not defined_on_all_rows(summand, place):
            raise Unproved(
                "a summand that may be undefined in the rows left out is outside the method"
            )
        plain = whole and not outer and not scope.random
        match body:
            case Power(base, Integer() as power) if plain and power % 2 == 0:
                self.signs.summands[self.form(Power(base, power // 2), inner)] = None
        never_negative = self._is_square(body, inner)
        return self._noting_sign(total(summand * within, (place,)), never_negative, scope)
