"""From a normal form back to a term, in chosen quantities. What comes out is then proved."""

from collections.abc import Sequence
from functools import partial

from sympy import QQ, Integer, S, pi

from derivations.kernel.algebra import LAST, Atom, Form, Kind, Shape, Unproved
from derivations.kernel.assumptions import solutions
from derivations.kernel.attempts import attempt
from derivations.kernel.compound import content_of
from derivations.kernel.normal import Normaliser, Scope
from derivations.kernel.polynomials import Factors, Number, Poly
from derivations.kernel.proving import prove
from derivations.terms import (
    Absolute,
    Datum,
    Delta,
    Exp,
    Log,
    Model,
    Negative,
    Plus,
    Power,
    Quotient,
    Root,
    Term,
    Times,
    Variable,
    equal,
    n,
)

FUNCTIONS = {Kind.ROOT: Root, Kind.ABSOLUTE: Absolute, Kind.LOG: Log, Kind.EXP: Exp}


def express(term: Term, vocabulary: Sequence[Term], model: Model) -> Term:
    """The term as a factored formula in the given quantities, n and plain variables.

    Earlier quantities are preferred. Raises `Unproved` if the quantities are not enough.

    >>> from derivations.terms import data, i, total
    >>> x = data("x")
    >>> express(total(x[i] + 1), [total(x[i])], Model()) == total(x[i]) + n
    True
    """
    result, *_ = attempt(partial(_express, term, vocabulary), [term, *vocabulary], model)
    prove(equal(term, result), model)
    return result


def _express(term: Term, vocabulary: Sequence[Term], normaliser: Normaliser, scope: Scope) -> Term:
    writer = _Writer(scope)
    forms = [normaliser.form(word, scope) for word in vocabulary]
    target = normaliser.form(term, scope)
    for word, form in zip(vocabulary, forms, strict=True):
        writer.adopt(word, form)
    return writer.write(target)


class _Writer:
    def __init__(self, scope: Scope) -> None:
        self.words: dict[Shape, Term] = {}
        self.steps: list[tuple[int, Form]] = []
        self.rows = {place: index for index, place in scope.places} | {LAST: n}

    def _translated(self, form: Form) -> Form:
        for slot, value in self.steps:
            form = form.replaced({slot: value})
        return form.cancelled()

    def adopt(self, word: Term, form: Form) -> None:
        """Solve word = form for an atom, which the word then replaces."""
        algebra, shape = form.algebra, Shape(Kind.VARIABLE, f"\0word {len(self.words)}")
        self.words[shape] = word
        symbol = algebra.atom(shape)
        rooted = form.slots_of(Kind.ROOT)
        for gap in [form - symbol, *([form**2 - symbol**2] if rooted else [])]:
            for slot, lead, rest in solutions(self._translated(gap)):
                if algebra.atoms[slot].shape.kind not in (Kind.SIZE, Kind.VARIABLE):
                    self.steps.append((slot, rest / lead))
                break

    def write(self, form: Form) -> Term:
        form = self._translated(form)
        if not form.top:
            return S.Zero
        number, factors = form.algebra.factor(form.top)
        (upper, above), (lower, below) = (self._factors(form, f) for f in (factors, form.bottom))
        number *= upper / lower
        if number < 0 and above and _is_difference(above[-1]):
            number, above[-1] = -number, _sum([_negated(term) for term in above[-1].args])
        value = _product(abs(number.numerator), above)
        if below or number.denominator > 1:
            value = Quotient(value, _product(number.denominator, below))
        return Negative(value) if number < 0 else value

    def _factors(self, form: Form, factors: Factors) -> tuple[Number, list[Term]]:
        """A product as a number, and factors that have whole coefficients and start with a plus."""
        number, terms = QQ(1), []
        for poly in sorted(factors, key=lambda poly: (len(poly), self._rank(form, poly.LM))):
            sign = -1 if poly[self._ordered(form, poly)[0]] < 0 else 1
            scale, whole = (poly * sign).clear_denoms()
            number *= QQ(sign, scale) ** factors[poly]
            terms.append(_power(self._polynomial(form, whole), factors[poly]))
        return number, terms

    def _slot_rank(self, form: Form, slot: int) -> tuple[int, int]:
        """n, then plain variables, then the chosen quantities, then functions."""
        shape = form.algebra.atoms[slot].shape
        if shape in self.words:
            return 2, list(self.words).index(shape)
        return {Kind.SIZE: 0, Kind.PI: 0, Kind.VARIABLE: 1}.get(shape.kind, 3), slot

    def _rank(self, form: Form, monomial: tuple[int, ...]) -> list[tuple[int, int]]:
        return sorted(self._slot_rank(form, s) for s, power in enumerate(monomial) if power)

    def _ordered(self, form: Form, poly: Poly) -> list[tuple[int, ...]]:
        """Terms in the chosen quantities first, the shortest leading, and a number last."""

        def key(monomial: tuple[int, ...]) -> tuple[object, ...]:
            ranks = self._rank(form, monomial)
            return (
                not ranks,
                all(group != 2 for group, _ in ranks),
                len(ranks),
                -sum(monomial),
                ranks,
            )

        return sorted(poly, key=key)

    def _polynomial(self, form: Form, poly: Poly) -> Term:
        terms = []
        for monomial in self._ordered(form, poly):
            slots = sorted(
                (s for s, power in enumerate(monomial) if power), key=partial(self._slot_rank, form)
            )
            parts = [_power(self._atom(form.algebra.atoms[s]), monomial[s]) for s in slots]
            term = _product(abs(poly[monomial].numerator), parts)
            terms.append(Negative(term) if poly[monomial] < 0 else term)
        return _sum(terms)

    def _atom(self, atom: Atom) -> Term:
        shape, rows = atom.shape, [self.rows.get(place, Integer(place)) for place in atom.places]
        if shape in self.words:
            return self.words[shape]
        if shape.kind in FUNCTIONS:
            return FUNCTIONS[shape.kind](self.write(content_of(atom)))
        match shape.kind:
            case Kind.SIZE:
                return n
            case Kind.PI:
                return pi
            case Kind.VARIABLE:
                return Variable(shape.name)
            case Kind.DATUM:
                return Datum(shape.name, *rows)
            case Kind.ROW:
                return rows[0]
            case Kind.DELTA:
                return Delta(*rows)
        raise Unproved("the term cannot be written in the given quantities")


def _is_difference(term: Term) -> bool:
    return isinstance(term, Plus) and any(isinstance(part, Negative) for part in term.terms)


def _negated(term: Term) -> Term:
    return term.argument if isinstance(term, Negative) else Negative(term)


def _power(base: Term, power: int) -> Term:
    return base if power == 1 else Power(base, power)


def _product(number: int, factors: list[Term]) -> Term:
    parts = factors if number == 1 and factors else [Integer(int(number)), *factors]
    return parts[0] if len(parts) == 1 else Times(*parts)


def _sum(terms: list[Term]) -> Term:
    """A sum that starts with a positive term, if it has one."""
    lead = next((k for k, term in enumerate(terms) if not isinstance(term, Negative)), 0)
    return terms[0] if len(terms) == 1 else Plus(terms[lead], *terms[:lead], *terms[lead + 1 :])
