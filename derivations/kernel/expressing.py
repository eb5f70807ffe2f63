"""From a normal form back to a term, in chosen quantities. What comes out is then proved."""

from collections.abc import Sequence
from functools import partial

from sympy import Integer, S, pi

from derivations.kernel.algebra import LAST, Atom, Form, Kind, Shape, Unproved
from derivations.kernel.assumptions import solutions
from derivations.kernel.attempts import attempt
from derivations.kernel.compound import content_of
from derivations.kernel.normal import Normaliser, Scope
from derivations.kernel.polynomials import Poly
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
    result, _ = attempt(partial(_express, term, vocabulary), [term, *vocabulary], model)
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
        rooted = any(atom.shape.kind == Kind.ROOT for atom in form.atoms.values())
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
        sides: list[list[Term]] = []
        for parts in (factors, form.bottom):
            sides.append([])
            for poly, power in sorted(
                parts.items(), key=lambda item: (len(item[0]), self._rank(form, item[0].LM))
            ):
                if self._turned(form, poly):
                    poly, number = -poly, number * (-1) ** power
                scale, poly = poly.clear_denoms()
                number = (
                    number
                    * (scale if parts is form.bottom else number.__class__(1, scale)) ** power
                )
                sides[-1].append(_power(self._polynomial(form, poly), power))
        above, below = sides
        if (
            number < 0
            and above
            and isinstance(above[-1], Plus)
            and any(isinstance(t, Negative) for t in above[-1].args)
        ):
            number, above[-1] = (
                -number,
                _sum(
                    [t.argument if isinstance(t, Negative) else Negative(t) for t in above[-1].args]
                ),
            )
        value = _product(abs(number.numerator), above)
        if below or number.denominator > 1:
            value = Quotient(value, _product(number.denominator, below))
        return Negative(value) if number < 0 else value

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

    def _turned(self, form: Form, poly: Poly) -> bool:
        return bool(poly[self._ordered(form, poly)[0]] < 0)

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


def _power(base: Term, power: int) -> Term:
    return base if power == 1 else Power(base, power)


def _product(number: int, factors: list[Term]) -> Term:
    parts = factors if number == 1 and factors else [Integer(int(number)), *factors]
    return parts[0] if len(parts) == 1 else Times(*parts)


def _sum(terms: list[Term]) -> Term:
    """A sum that starts with a positive term, if it has one."""
    lead = next((k for k, term in enumerate(terms) if not isinstance(term, Negative)), 0)
    return terms[0] if len(terms) == 1 else Plus(terms[lead], *terms[:lead], *terms[lead + 1 :])
