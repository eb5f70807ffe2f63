"""The conditions under which a claim's terms are defined, in the claim's own words."""

from collections.abc import Iterator

from sympy import Integer

from derivations.kernel.algebra import ANY_ROW, Form, Kind, Unproved
from derivations.kernel.compound import content_of
from derivations.kernel.facts import Level
from derivations.kernel.polynomials import Poly
from derivations.kernel.signs import Signs
from derivations.terms import (
    Absolute,
    Condition,
    Datum,
    Named,
    Negative,
    Power,
    Quotient,
    Relation,
    Root,
    Term,
    Times,
    Varies,
    as_term,
    i,
    n,
    unequal,
)


def factors_of(term: Term) -> Iterator[Term]:
    """Terms, one of which is 0 if the given term is."""
    match term:
        case Times(factors):
            for factor in factors:
                yield from factors_of(factor)
        case Root(inner) | Absolute(inner) | Negative(inner) | Quotient(inner, _):
            yield from factors_of(inner)
        case Power(base, Integer() as power) if power > 0:
            yield from factors_of(base)
        case Named(_, definition) if (inner := list(factors_of(definition))) != [definition]:
            yield from inner
        case _:
            yield term


class Conditions:
    """Each `require` either shows that its condition always holds, or lists it.

    `learn` says whether the condition covers every value of the form's bound places.
    """

    def __init__(self, signs: Signs) -> None:
        self.signs, self.facts, self.algebra = signs, signs.facts, signs.algebra
        self.listed: list[Condition] = []
        self.asked_on_detour = False

    @property
    def may_be_narrow(self) -> bool:
        """Whether they may leave out data that the model allows and that define both sides."""
        return self.asked_on_detour or self.facts.needed_n > self.facts.least_n

    def __iter__(self) -> Iterator[Condition]:
        yield from self.listed
        if self.facts.needed_n > 1:
            yield n > self.facts.needed_n - 1

    def require_nonzero(self, form: Form, term: Term, learn: bool) -> None:
        if not form.top:
            raise Unproved("a denominator is always 0")
        if not self.explain_nonzero(form):
            self._list(form, unequal(term, 0), "a random denominator")
            if learn:
                self.facts.learn_nonzero(form)

    def explain_nonzero(self, form: Form) -> bool:
        """Whether the form is not 0 under the usual conditions on n and on constant columns."""
        factors = self.algebra.factor(form.top)[1]
        explained = [self._explain_factor(part) for part in factors]
        return all(explained)

    def _explain_factor(self, poly: Poly) -> bool:
        if self.facts.is_nonzero(poly):
            return True
        factor = self.algebra.form(poly)
        atom = factor.lone_atom
        if atom and atom.shape.kind == Kind.SUM and not atom.places:
            summand = content_of(atom)
            (shape, _), *_ = summand.atoms.values()
            if shape.kind == Kind.DEVIATION and summand == self.algebra.atom(shape, ANY_ROW) ** 2:
                self.listed.append(Varies(Datum(shape.name, i)))
                self.facts.learn_nonzero(factor)
                return True
        return False

    def require_sign(self, form: Form, term: Term, needed: Level, learn: bool) -> None:
        level = self.signs.level(form, depth=1)
        if level >= needed:
            return
        if self.signs.level(-form, depth=0) + needed > Level.POSITIVE:
            raise Unproved("a root or logarithm is never defined")
        if level and self.explain_nonzero(form):
            return
        relation = Relation(term, ">" if needed == Level.POSITIVE else ">=", as_term(0))
        self._list(form, relation, "a root or logarithm of a random quantity")
        if learn:
            self.facts.learn(form, needed)

    def _list(self, form: Form, relation: Relation, what: str) -> None:
        if form.random:
            raise Unproved(f"{what} is outside the method")
        self.listed.append(relation)
