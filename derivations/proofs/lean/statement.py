"""A claim in Lean's terms: its parameters, definitions and hypotheses, as the user wrote it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from sympy import Integer, Rational

from derivations import terms
from derivations.proofs.lean.limits import MOST_EXPONENT, NotExportable, TooLarge
from derivations.proofs.lean.names import Names
from derivations.proofs.lean.squares import is_rooted, paired, squared
from derivations.proofs.lean.syntax import (
    ONE,
    OUTCOME,
    SIZE,
    Apply,
    Cast,
    Cov,
    Mean,
    Range,
    Var,
    canonical,
    moment,
    number,
    power,
    text,
)
from derivations.terms import (
    Datum,
    Delta,
    Index,
    Model,
    Named,
    Negative,
    Plus,
    Power,
    Quotient,
    Relation,
    Term,
    Times,
    Total,
    Variable,
    free,
    free_indices,
    has_expectation,
    substitute,
    subterms,
)

OUTSIDE = {
    terms.Root: "a root that is not squared",
    terms.Absolute: "an absolute value that is not squared",
    Power: "a power whose exponent is not a whole number",
    terms.Log: "a logarithm",
    terms.Exp: "an exponential",
    terms.Product: "a product over an index",
    terms.Derivative: "a derivative",
    terms.At: "a derivative",
    terms.Point: "an argmin or an argmax",
    terms.ArgMin: "an argmin",
    terms.ArgMax: "an argmax",
}


@dataclass(frozen=True)
class Definition:
    """`head = body` for all values of the head's arguments. `name` is that of the hypothesis."""

    name: str
    label: str
    head: Apply
    body: Term

    def at(self, arguments: tuple[Term, ...]) -> Term:
        return substitute(self.body, dict(zip(self.head.arguments, arguments, strict=True)))


@dataclass(frozen=True)
class Hypothesis:
    """A relation in K for all indices in these ranges that meet the premises."""

    name: str
    relation: Relation
    ranges: tuple[Range, ...] = ()
    premises: tuple[Relation, ...] = ()


def symbol(term: Term) -> Term:
    """A variable, or a datum's column as its value in row i."""
    return Datum(term.name, terms.i) if isinstance(term, Datum) else term


def is_integer(term: Term) -> bool:
    match term:
        case Plus() | Times() | Negative():
            return all(map(is_integer, term.args))
    return isinstance(term, Index | Integer) or term == terms.n


class Statement:
    """One claim. The proof adds the conditions and the facts on moments that it comes to need."""

    def __init__(self, claim: Relation, model: Model) -> None:
        self.source, self.model, self.names = claim, model, Names()
        self.symbols: dict[str, Term] = {}
        self.definitions: dict[str, Definition] = {}
        self.conditions: list[Hypothesis] = []
        self.moments: dict[str, Hypothesis] = {}
        self.has_moments = any(map(has_expectation, claim.sides))
        subjects = [*(law.subject for law in model.laws), *model.dependent]
        self._random = set(map(symbol, subjects)) if self.has_moments else set()
        self._translated: dict[Term, Term] = {}

        self.claim = Relation(self.value(claim.left), "=", self.value(claim.right))
        self.indices = {
            self.integer(index): index for index in free_indices(claim.left, claim.right)
        }
        data = (part for part in subterms(Plus(*claim.sides)) if isinstance(part, Datum))
        rows = [int(datum.position) for datum in data if isinstance(datum.position, Integer)]
        self.restrictions = [Relation(number(max([model.least_n, *rows])), "<=", SIZE)]
        self.assumptions: list[Hypothesis] = []
        for assumption in model.assumptions:
            # The theorem is only stronger for lack of an assumption that Lean cannot state.
            with suppress(NotExportable):
                self._assume(assumption)

    def _assume(self, assumption: Relation) -> None:
        left, right = assumption.left, assumption.right
        indices = [self.integer(index) for index in free_indices(left, right)]
        if is_integer(left) and is_integer(right):
            if self.indices.keys() >= set(indices):
                relation = Relation(self.integer(left), assumption.sign, self.integer(right))
                self.restrictions.append(relation)
        elif assumption.sign == "=" and (
            self.has_moments or not has_expectation(Plus(left, right))
        ):
            if is_rooted(left) or is_rooted(right):
                left, right = squared(left), squared(right)
            relation = Relation(self.value(left), "=", self.value(right))
            name = self.names.fresh("assumed")
            self.assumptions.append(Hypothesis(name, relation, tuple(map(Range, indices))))

    def spare_index(self, *beside: Term) -> Term:
        """An index that is not the claim's own, and that these terms do not mention."""
        taken = {*self.indices, *subterms(Plus(*beside))}
        names = (Index(letter * length) for length in count(1) for letter in "ijkl")
        return next(index for index in map(self.integer, names) if index not in taken)

    def is_random(self, name: str) -> bool:
        return self.symbols[name] in self._random

    def integer(self, term: Term) -> Term:
        """A position or a limit."""
        if not is_integer(term):
            raise NotExportable("a position or a limit is not made of indices, n and integers")
        match term:
            case Index(name):
                return Index(self.names.of(term, name))
            case Integer():
                return number(int(term))
            case Variable():
                return SIZE
        return term.func(*map(self.integer, term.args))

    def value(self, term: Term) -> Term:
        if term not in self._translated:
            self._translated[term] = self._translate(term)
        return self._translated[term]

    def _translate(self, term: Term) -> Term:
        if (rootless := paired(term)) != term:
            return self.value(rootless)
        match term:
            case Rational():
                return number(term.p) if term.q == 1 else Quotient(number(term.p), term.q)
            case Index() | Variable() if is_integer(term):
                return Cast(self.integer(term))
            case Variable() | Datum():
                return self._parameter(term)
            case Named():
                return self._named(term)
            case Plus((only,)) | Times((only,)):
                return self.value(only)
            case Plus() | Times() | Negative() | Quotient():
                return term.func(*map(self.value, term.args))
            case Power(base, Integer() as exponent):
                if abs(exponent) > MOST_EXPONENT:
                    raise TooLarge(MOST_EXPONENT, "on an exponent")
                raised = power(self.value(base), abs(exponent))
                return Quotient(ONE, raised) if exponent < 0 else raised
            case Power(base, Negative(Integer() as exponent)):
                return self.value(Power(base, -exponent))
            case Delta():
                return Delta(*map(self.integer, term.args))
            case Total(body):
                return Total(self.value(body), *map(self.integer, term.args[1:]))
            case terms.Expectation(argument):
                return moment(Mean, self.value(argument))
            case terms.Variance(argument):
                return moment(Var, self.value(argument))
            case terms.Covariance(first, second):
                return moment(Cov, Times(self.value(first), self.value(second)))
        what = OUTSIDE.get(type(term), "the constant π")
        raise NotExportable(f"the statement has {what}")

    def _parameter(self, term: Term) -> Term:
        name = self.names.of(symbol(term), term.name)
        self.symbols[name] = symbol(term)
        positions = [self.integer(term.position)] if isinstance(term, Datum) else []
        return Apply(name, *positions, *[OUTCOME] * self.is_random(name))

    def _named(self, term: Named) -> Term:
        """A defined quantity is a function of the indices and the outcome that it depends on."""
        body = self.value(term.definition)
        shown = [self.integer(part) for part in term.arguments if is_integer(part)]
        outcome = [OUTCOME] * (OUTCOME in free(body))
        indices = [index for index in free_indices(body) if index not in (SIZE, OUTCOME)]
        ordered = [*dict.fromkeys([*(part for part in shown if part in indices), *indices])]
        for arguments in ((*shown, *outcome), (*ordered, *outcome)):
            for known in self._candidates(term.label, len(arguments)):
                if canonical(known.at(arguments)) == canonical(body):
                    return Apply(known.head.name, *arguments)
        label = term.label
        for place, part in enumerate(term.arguments, 1):
            label = label.replace(f"#{place}", "" if shown == ordered != [] else self._shown(part))
        head = Apply(self.names.fresh(label), *ordered, *outcome)
        name = self.names.fresh(f"{head.name}_def")
        self.definitions[head.name] = Definition(name, term.label, head, body)
        return head

    def _candidates(self, label: str, arity: int) -> Iterator[Definition]:
        for known in self.definitions.values():
            if known.label == label and len(known.head.arguments) == arity:
                yield known

    def _shown(self, argument: Term) -> str:
        if is_integer(argument):
            return text(self.integer(argument))
        return argument.args[0].name if isinstance(argument, Named | Variable) else "at"

    def hypotheses(self) -> list[Hypothesis]:
        return [*self.assumptions, *self.moments.values(), *self.conditions]

    def sides(self) -> list[Term]:
        relations = [self.claim, *(hypothesis.relation for hypothesis in self.hypotheses())]
        return [side for relation in relations for side in relation.sides]

    def parameters(self) -> set[str]:
        """The names that the claim and the hypotheses mention, also by way of definitions."""
        pending, found = self.sides(), set[str]()
        while pending:
            names = {part.name for part in subterms(pending.pop()) if isinstance(part, Apply)}
            pending += [self.definitions[name].body for name in names - found & {*self.definitions}]
            found |= names
        return found
