"""Small rational data that meet every hypothesis of a theorem, to show that it is not vacuous."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import prod

from sympy import Expr, Integer, Rational, expand

from derivations import terms
from derivations.counterexamples import Distribution, Witness, find_counterexample, probe
from derivations.proofs.lean.limits import MOST_ROWS, NotExportable, TooLarge
from derivations.proofs.lean.moments import unfolded
from derivations.proofs.lean.statement import Hypothesis, Statement
from derivations.proofs.lean.syntax import OUTCOME, SIZE, Apply, Cast, Cov, Mean, Range, Var
from derivations.terms import (
    Datum,
    Delta,
    Index,
    Model,
    Negative,
    Plus,
    Power,
    Quotient,
    Term,
    Times,
    Total,
    equal,
    free,
)

# Columns to try where an assumption such as sum x_i^2 = 1 led to a root. Later rows are 0.
PATTERNS = ((-1, 0, 1), (1,), (-1, -1, 1, 1), (Fraction(-1, 2),) * 2 + (Fraction(1, 2),) * 2)
Outcome = tuple[dict[Term, Expr], Expr]


@dataclass
class Example:
    """`values` gives each parameter at its arguments. Outcomes are numbered from 1."""

    statement: Statement
    indices: dict[Term, int]
    chances: list[Fraction]
    values: dict[str, dict[tuple[int, ...], Fraction]]
    _known: dict[tuple[Term, frozenset[tuple[Term, int]]], Fraction] = field(default_factory=dict)

    def meets(self, hypothesis: Hypothesis) -> bool:
        left, right = hypothesis.relation.sides
        return all(
            (self._value(left, at) == self._value(right, at)) == (hypothesis.relation.sign == "=")
            for at in self._rows(hypothesis.ranges, self.indices)
            if all(at[premise.left] != at[premise.right] for premise in hypothesis.premises)
        )

    def _rows(self, ranges: Sequence[Range], at: dict[Term, int]) -> Iterator[dict[Term, int]]:
        if not ranges:
            yield at
            return
        lower, upper = (int(self._value(end, at)) for end in (ranges[0].lower, ranges[0].upper))
        for row in range(lower, upper + 1):
            yield from self._rows(ranges[1:], at | {ranges[0].index: row})

    def _value(self, term: Term, at: dict[Term, int]) -> Fraction:
        key = term, frozenset((index, at[index]) for index in free(term))
        if key not in self._known:
            self._known[key] = Fraction(self._compute(term, at))
        return self._known[key]

    def _compute(self, term: Term, at: dict[Term, int]) -> Fraction | int:
        """The value that Lean will compute, for which a / 0 is 0."""
        match term:
            case Index() | Integer():
                return at[term] if isinstance(term, Index) else int(term)
            case Total(body, index, lower, upper):
                rows = self._rows([Range(index, lower, upper)], at)
                return sum(self._value(body, inner) for inner in rows)
            case Mean(body, outcome):
                chances = enumerate(self.chances, 1)
                return sum(p * self._value(body, at | {outcome: place}) for place, p in chances)
            case Var() | Cov():
                return self._value(unfolded(term), at)
            case Apply(name, arguments) if name in self.statement.definitions:
                return self._value(self.statement.definitions[name].at(arguments), at)
            case Apply(name, arguments):
                return self.values[name].get(tuple(int(self._value(a, at)) for a in arguments), 0)
        parts = [self._value(part, at) for part in term.args]
        match term:
            case Plus() | Cast():
                return sum(parts)
            case Negative():
                return -parts[0]
            case Quotient():
                return parts[1] and parts[0] / parts[1]
            case Power():
                return parts[0] ** int(parts[1])
            case Delta():
                return parts[0] == parts[1]
        return prod(parts)


def find_example(statement: Statement) -> Example:
    for witness in _witnesses(statement):
        example = _example(statement, witness)
        if example and all(map(example.meets, statement.hypotheses())):
            return example
    raise NotExportable("no small rational data were found that meet the hypotheses")


def _witnesses(statement: Statement) -> Iterator[Witness]:
    """Any data that refute s = s + 1 meet the assumptions and define all that s mentions."""
    model = statement.model
    model = replace(model, laws=tuple(replace(law, normal=False) for law in model.laws))
    relations = [statement.source, *(a for a in model.assumptions if a.sign == "=")]
    everything = Plus(*(side for relation in relations for side in relation.sides))
    claim = equal(everything, everything + 1)

    def search(pinned: Model, depth: int) -> Iterator[Witness]:
        if witness := find_counterexample(claim, pinned):
            yield witness
            rooted = [
                c for c, rows in witness.columns.items() if not all(v.is_Rational for v in rows)
            ]
            for pattern in PATTERNS if rooted and depth else ():
                row = Plus(*(Times(v, Delta(terms.i, k)) for k, v in enumerate(pattern, 1)))
                column = equal(Datum(rooted[0], terms.i), row)
                yield from search(pinned.assuming(column), depth - 1)

    yield from search(model, 2)
    if generic := probe(claim, model):
        yield generic


def _example(statement: Statement, witness: Witness) -> Example | None:
    size = witness.n or statement.model.least_n
    if size > MOST_ROWS:
        raise TooLarge(MOST_ROWS, "rows in its example")
    observed = {terms.Variable(name): value for name, value in witness.variables.items()}
    for name, rows in witness.columns.items():
        observed |= {Datum(name, row): value for row, value in enumerate(rows, 1)}
    outcomes = _outcomes(witness.distributions)
    if OUTCOME in free(Plus(*statement.sides())):
        # Outside E the data may be any numbers, so they get an outcome that has no weight.
        outcomes.append((observed, Integer(0)))

    values: dict[str, dict[tuple[int, ...], Expr]] = {}
    for name, symbol in statement.symbols.items():
        cells: Mapping[tuple[int, ...], Term] = {(): symbol}
        if isinstance(symbol, Datum):
            cells = {(row,): Datum(symbol.name, row) for row in range(1, size + 1)}
        values[name] = {at: observed.get(cell, Integer(0)) for at, cell in cells.items()}
        if statement.is_random(name):
            values[name] = {
                (*at, place): drawn.get(cell, values[name][at])
                for at, cell in cells.items()
                for place, (drawn, _) in enumerate(outcomes, 1)
            }
    chances = [chance for _, chance in outcomes]
    if not all(
        v.is_Rational for v in [*chances, *(v for t in values.values() for v in t.values())]
    ):
        return None
    indices = {own: witness.indices[index.name] for own, index in statement.indices.items()}
    return Example(
        statement,
        {SIZE: size, OUTCOME: len(outcomes), **indices},
        list(map(_fraction, chances)),
        {name: {at: _fraction(v) for at, v in table.items()} for name, table in values.items()},
    )


def _fraction(value: Rational) -> Fraction:
    return Fraction(value.p, value.q)


def _outcomes(laws: Sequence[Distribution]) -> list[Outcome]:
    """Few outcomes with the laws' means and covariances: in each, one law at most is off its mean.

    Each of the m laws is in play with probability 1 / m^2, and then at m times its usual size.
    """
    means = {
        subject: expand(sum(values[place] * chance for values, chance in law.outcomes))
        for law in laws
        for place, subject in enumerate(law.subjects)
    }
    scale, outcomes = Integer(len(laws)), []
    for law in laws:
        for deviations, chance in _deviations(law, means):
            moved = {subject: means[subject] + scale * step for subject, step in deviations.items()}
            outcomes.append((means | moved, chance / scale**2))
    rest = Integer(1) - sum(chance for _, chance in outcomes)
    return [*outcomes, (means, rest)] if rest else outcomes


def _deviations(law: Distribution, means: dict[Term, Expr]) -> list[Outcome]:
    found = [
        ({s: expand(v - means[s]) for s, v in zip(law.subjects, values, strict=True)}, chance)
        for values, chance in law.outcomes
    ]
    if len(law.subjects) > 1 or all(v.is_Rational for steps, _ in found for v in steps.values()):
        return found
    # Two rational points can have any rational variance.
    (subject,) = law.subjects
    spread = expand(sum(steps[subject] ** 2 * chance for steps, chance in found))
    return [({subject: spread}, 1 / (1 + spread)), ({subject: Integer(-1)}, spread / (1 + spread))]
