"""Whether a reader can see that a term is not negative, and a form in which they can."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from sympy import Rational, pi

from derivations import terms as t
from derivations.proofs.checking import granted, holds
from derivations.proofs.knowledge.known import Knowledge
from derivations.proofs.moves.sums import LINEARITY
from derivations.proofs.school import algebra
from derivations.proofs.school.algebra import ONE, excess, factors, times
from derivations.proofs.school.naming import algebra_reason
from derivations.proofs.school.surface import atoms, is_full, key, parts, same, shown, size
from derivations.proofs.school.tidying import factored, gathered, simplest
from derivations.proofs.steps import ASSUMPTION, POSITIVE, SUM_OF_SQUARES, Reason, Step, citing
from derivations.terms import Sign, Term

Reasons = list[Reason]

_SQUARE = Reason("a square is never negative")
_ROOT = Reason("roots and absolute values are never negative")
_VARIANCE = Reason("a variance is never negative")
_ONE_TERM = Reason("a sum of non-negative terms is at least any one of them")
_TRIANGLE = Reason("the triangle inequality")
_LOGARITHM = Reason("the logarithm lies below its tangent at 1")
_EXPONENTIAL = Reason("the exponential lies above its tangent at 0")
_LONGEST_TO_COMPLETE = 60
COMPLETING = Reason("completing the square")


class Signs:
    """Reads the sign of a term off its shape, and off the inequalities that are known.

    With `cites` off, no earlier inequality is used and no unknown stays under a sum, so the reader
    also sees where the term is 0.
    """

    def __init__(self, known: Knowledge, *, cites: bool = True) -> None:
        self.known, self.cites = known, cites
        self._seen: dict[Term, Reasons | None] = {}

    def reasons(self, term: Term, sign: Sign) -> Reasons | None:
        """Why the term, as it is written, stands in that relation to 0."""
        reasons = self.why(term)
        return reasons if sign == ">=" or reasons is None else self._positive(term)

    def _positive(self, term: Term) -> Reasons | None:
        """Why a term that is not negative is not 0 either."""
        if isinstance(term, t.Times | t.Quotient):
            found = [self._positive(factor) for factor in term.args]
            return None if None in found else [reason for each in found for reason in each or ()]
        if isinstance(term, t.Plus) and self._all(term.args) is not None:
            for part in term.args:
                if (reasons := self._positive(part)) is not None:
                    return reasons + (self._all(p for p in term.args if p != part) or [])
        if term.is_Rational or term in (t.n, pi) or isinstance(term, t.Exp):
            return None if term == 0 else []
        if isinstance(term, t.Root):
            return self._positive(term.argument)
        is_cited = any(reason.theorem for reason in self.why(term) or ())
        is_simple = not is_cited and not t.has_expectation(term) and size(term) <= 3
        model = granted(self.known.model, self.known.conditions)
        is_positive = is_simple and holds(t.Relation(term, ">", algebra.ZERO), model)
        return [Reason(POSITIVE, term)] if is_positive else None

    def why(self, term: Term) -> Reasons | None:
        """The reasons why the term, as it is written, is not negative."""
        if term not in self._seen:
            self._seen[term] = None
            plain = self._by_shape(term)
            self._seen[term] = self._by_bound(term) if plain is None else plain
        return self._seen[term]

    def _all(self, terms: Iterable[Term]) -> Reasons | None:
        found: Reasons = []
        for term in terms:
            if (reasons := self.why(term)) is None:
                return None
            found += reasons
        return found

    def _by_shape(self, term: Term) -> Reasons | None:
        match term:
            case Rational():
                return [] if term >= 0 else None
            case _ if term in (t.n, pi) or isinstance(term, t.Exp | t.Delta | t.Index):
                return []
            case t.Plus((t.n, t.Negative(Rational() as least))) if (
                least <= self.known.model.least_n
            ):
                return [
                    Reason("{}", t.n > least if least < self.known.model.least_n else t.n >= least)
                ]
            case t.Power(base, exponent):
                if exponent.is_even:
                    return [] if base == t.n else [_SQUARE]
                return self.why(base)
            case t.Root() | t.Absolute():
                return [_ROOT]
            case t.Variance():
                return [_VARIANCE]
            case t.Named(_, t.Total(body)) if _SQUARE in (self.why(body) or []):
                return [Reason(SUM_OF_SQUARES, term)]
            case t.Named(_, definition):
                is_plain = self.why(definition) is not None
                return [Reason("{} is never negative", term)] if is_plain else None
            case t.Repeated(body) | t.Expectation(body):
                hides = not self.cites and any(isinstance(p, t.Variable) for p in shown(body))
                return None if hides else self.why(body)
            case t.Plus() | t.Times() | t.Quotient():
                return self._all(term.args)
        return None

    def _by_bound(self, term: Term) -> Reasons | None:
        for bound, reason in self.known.bounds(term):
            if (self.cites or reason.words == ASSUMPTION) and key(excess(bound)) == key(term):
                return [reason]
        for gap, reason in self._standard_gaps(term) if isinstance(term, t.Plus) else ():
            if key(gap) == key(term):
                return [reason]
        return None

    def _standard_gaps(self, term: Term) -> Iterator[tuple[Term, Reason]]:
        """What the classical inequalities say is not negative, for the sums in the term."""
        theorem = self.known.earlier.get("cauchy_schwarz")
        cauchy_schwarz = citing(theorem) if theorem and self.cites else None
        for part in parts(term):
            if isinstance(part, t.Log):
                yield part.argument - 1 - part, _LOGARITHM
            elif isinstance(part, t.Exp):
                yield part - 1 - part.argument, _EXPONENTIAL
            elif isinstance(part, t.Absolute):
                yield from ((gap, _TRIANGLE) for gap in _triangle_gaps(part, term))
            elif isinstance(part, t.Covariance) and cauchy_schwarz:
                first, second = map(t.Variance, part.args)
                yield first * second - part**2, Reason("the Cauchy–Schwarz inequality for Cov")
            elif is_full(part):
                yield t.total(t.Absolute(part.body), part.index) - t.Absolute(part), _TRIANGLE
                for row in t.free_indices(term) if self.why(part.body) is not None else ():
                    yield part - t.substitute(part.body, {part.index: row}), _ONE_TERM
                if cauchy_schwarz:
                    yield from ((gap, cauchy_schwarz) for gap in _cauchy_schwarz_gaps(part))

    def showing(self, term: Term, sign: Sign) -> list[Step] | None:
        """Steps of algebra to a form whose sign can be seen. There are none if it already can."""
        if self.reasons(term, sign) is not None:
            return []
        for form in self._forms(term):
            if self.reasons(form, sign) is not None and same(form, term):
                return [Step(form, (algebra_reason(term, form),))]
        return self._as_one_sum(term) if sign == ">=" else None

    def _forms(self, term: Term) -> Iterator[Term]:
        yield gathered(term)
        yield self._oriented(factored(term))
        squared = {part.base for part in parts(term) if isinstance(part, t.Power)}
        yield gathered(term, lambda bracket: bracket not in squared)
        yield (opened := gathered(term, algebra.always))
        yield self._oriented(factored(opened))

    def _oriented(self, product: Term) -> Term:
        """A product with each bracket turned so that it is not negative, where that is known."""
        turned: list[Term] = []
        for monomial, number in algebra.expand(product, algebra.never).items():
            for factor, exponent in monomial:
                opposite = gathered(t.Negative(factor))
                if exponent % 2 and self.why(factor) is None and self.why(opposite) is not None:
                    factor, number = opposite, -number
                turned.append(t.Power(factor, exponent))
            return times(algebra.build({(): number}), *turned)
        return product

    def _as_one_sum(self, term: Term) -> list[Step] | None:
        """Several sums as one, whose terms are squares."""
        if sum(map(is_full, atoms(term).values())) < 2:
            return None
        pairs = algebra.collect(algebra.spread(term), is_full)
        if not all(is_full(part) or part == ONE for _, part in pairs):
            return None
        index = t.fresh_index(t.free(term))
        body = algebra.plus(
            times(c, t.substitute(p.body, {p.index: index}) if is_full(p) else 1 / t.n)
            for c, p in pairs
        )
        square = self.completed(body, depth=0)
        if square is None:
            return None
        steps = [
            Step(t.total(body, index), (LINEARITY,)),
            Step(t.total(square, index), (COMPLETING,)),
        ]
        return steps[: 1 + (self.why(body) is None)]

    def completed(self, term: Term, depth: int = 3) -> Term | None:
        """The term as a sum of completed squares and a remainder whose sign can be seen."""
        for form in (term, *self._forms(term)):
            if self.why(form) is not None:
                return form
        can_go_on = depth and size(term) <= _LONGEST_TO_COMPLETE
        for atom in atoms(term).values() if can_go_on else ():
            if self.why(atom) is None and (split := _square_in(term, atom)):
                lead, base, rest = split
                scale, others = self.completed(lead, 0), self.completed(rest, depth - 1)
                if scale is not None and others is not None:
                    return algebra.plus([times(scale, t.Power(base, 2)), others])
        return None


def _square_in(term: Term, unknown: Term) -> tuple[Term, Term, Term] | None:
    """a, t + b and c such that the term is a (t + b)^2 + c, if it is quadratic in t."""
    try:
        expanded = algebra.spread(term, algebra.always)
    except algebra.TooLong:
        return None
    pairs = algebra.collect(expanded, lambda factor: key(unknown) in atoms(factor))
    by_power = {key(part): coefficient for coefficient, part in pairs}
    a, b, c = (by_power.pop(key(t.Power(unknown, e)), algebra.ZERO) for e in (2, 1, 0))
    if by_power or a == 0:
        return None
    shift = factored(t.Quotient(b, t.Times(2, a)))
    rest = factored(t.Plus(c, t.Negative(t.Times(a, t.Power(shift, 2)))))
    return factored(a), simplest(gathered(t.Plus(unknown, shift))), rest


def _triangle_gaps(whole: Term, term: Term) -> Iterator[Term]:
    """|a| + |b| - |a + b|, term by term or as the other absolute values split the sum."""
    others = [p.argument for p in parts(term) if isinstance(p, t.Absolute) and p != whole]
    for pieces in (algebra.summands(whole.argument), others):
        if same(algebra.plus(pieces), whole.argument):
            yield t.Plus(*map(t.Absolute, pieces), -whole)


def _cauchy_schwarz_gaps(total: Term) -> Iterator[Term]:
    pieces = factors(total.body)[:4]

    def squares(chosen: list[Term]) -> Term:
        return t.total(times(t.Power(t.Times(*chosen), 2)), total.index) if chosen else t.n

    for count in range(len(pieces) // 2 + 1):
        for places in combinations(range(len(pieces)), count):
            rest = [piece for place, piece in enumerate(pieces) if place not in places]
            bound = t.Times(squares([pieces[place] for place in places]), squares(rest))
            yield bound - total**2
            yield from (t.Root(bound) - sized for sized in (total, -total, abs(total)))
