"""One claim as a Lean theorem: its proof, its statement, and an example of its hypotheses."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from textwrap import indent

from derivations.proofs.lean.algebra import atoms
from derivations.proofs.lean.assumptions import adopt
from derivations.proofs.lean.example import Example, find_example
from derivations.proofs.lean.fields import Prover
from derivations.proofs.lean.limits import MOST_CASES, CrossingLimits, NotExportable, TooLarge
from derivations.proofs.lean.positions import negated
from derivations.proofs.lean.script import Block, Cases, Identities
from derivations.proofs.lean.statement import Hypothesis, Statement
from derivations.proofs.lean.syntax import (
    OUTCOME,
    SIZE,
    ZERO,
    Range,
    field_relation,
    integer_relation,
    text,
)
from derivations.terms import Datum, Delta, Plus, Relation, equal, free

COMPUTED = "by decide +kernel"


@dataclass(frozen=True)
class Binder:
    """A parameter or a hypothesis, with what the example puts in its place."""

    name: str
    type: str
    example: str = COMPUTED


def theorem(name: str, statement: Statement, identities: Identities) -> str:
    proof = _proof(statement, identities, (), count())
    example = find_example(statement)
    groups = {
        "The data.": list(_data(statement, example)),
        "The definitions.": list(_definitions(statement)),
        "The assumptions and conditions.": list(_hypotheses(statement)),
    }
    lines, arguments = [], []
    for heading, rows in groups.items():
        lines += [f"-- {heading}"] * bool(rows)
        lines += [" ".join(f"({b.name} : {b.type})" for b in row) for row in rows]
        arguments += [" ".join(f"({b.name} := {b.example})" for b in row) for row in rows]
    lines += ["-- The claim.", f": {field_relation(statement.claim)} := {proof}"]
    header, closing = "\n    ".join(lines), "\n  ".join(arguments)
    return (
        f"theorem {name}\n    {header}\n\n"
        "-- The theorem is not vacuous: these rational numbers meet all of its hypotheses.\n"
        f"example := {name} (K := Rat)\n  {closing}\n"
    )


def _proof(
    statement: Statement, identities: Identities, case: tuple[Relation, ...], tried: Iterator[int]
) -> str:
    if next(tried) >= MOST_CASES:
        raise TooLarge(MOST_CASES, "cases")
    try:
        if statement.assumptions:
            # Even if this fails it states the claim's conditions, which help to solve assumptions.
            with suppress(NotExportable):
                return _one_case(Prover(statement, identities), case, [])
        return _one_case(Prover(statement, identities), case, statement.assumptions)
    except Cases as split:
        if split.block.parent:
            raise CrossingLimits from None
        relation = split.relation
    branches = (
        "· exact " + indent(_proof(statement, identities, (*case, fact), tried), "  ").lstrip()
        for fact in (relation, negated(relation))
    )
    return "by\n" + indent("\n".join([f"by_cases {integer_relation(relation)}", *branches]), "  ")


def _one_case(prover: Prover, case: tuple[Relation, ...], assumptions: list[Hypothesis]) -> str:
    statement = prover.statement
    ranges = [fact for index in statement.indices for fact in Range(index).facts()]
    block = Block((SIZE, OUTCOME, *statement.indices), (*statement.restrictions, *ranges, *case))
    for assumption in assumptions:
        adopt(prover, assumption, block)
    gap = prover.difference(*statement.claim.sides, block)
    if gap.numerator == ZERO:
        return block.close(f"Frac.equal {gap}")
    if deltas := [atom for atom in atoms(gap.numerator) if isinstance(atom, Delta)]:
        block.decide(equal(*min(deltas, key=text).args))
    beyond = "moments above the second" if statement.has_moments else "the order of numbers"
    raise NotExportable(
        "the two sides do not expand to the same sums: the statement is false, or rests on "
        f"something that the export leaves out, such as {beyond}"
    )


def _data(statement: Statement, example: Example) -> Iterator[list[Binder]]:
    if statement.has_moments:
        chances = f"finite {_list(example.chances)}"
        yield [Binder("Ω", "Type", "Int"), Binder("E", "(Ω → K) → K", chances)]
    if OUTCOME in free(Plus(*statement.sides())):
        yield [Binder("ω", "Ω", str(example.indices[OUTCOME]))]
    size = example.indices[SIZE]
    yield [Binder(text(i), "Int", str(example.indices[i])) for i in (SIZE, *statement.indices)]
    for name in sorted(statement.parameters() & statement.symbols.keys()):
        lengths = [size] * isinstance(statement.symbols[name], Datum)
        kinds = ["Int"] * len(lengths)
        if statement.is_random(name):
            lengths.append(len(example.chances))
            kinds.append("Ω")
        yield [Binder(name, " → ".join([*kinds, "K"]), _table(example.values[name], lengths))]


def _list(values: list[Fraction] | list[str]) -> str:
    return f"[{', '.join(map(str, values))}]"


def _table(
    values: dict[tuple[int, ...], Fraction], lengths: list[int], at: tuple[int, ...] = ()
) -> str:
    if len(at) == len(lengths):
        return str(values[at])
    rows = [_table(values, lengths, (*at, row + 1)) for row in range(lengths[len(at)])]
    return f"column {_list(rows)}"


def _definitions(statement: Statement) -> Iterator[list[Binder]]:
    used = statement.parameters()
    for name, definition in statement.definitions.items():
        if name in used:
            arguments = definition.head.arguments
            kinds = ["Ω" if argument == OUTCOME else "Int" for argument in arguments]
            quantifier = f"∀ {' '.join(map(text, arguments))}, " if arguments else ""
            equation = quantifier + field_relation(equal(definition.head, definition.body))
            proof = f"fun {'_ ' * len(arguments)}=> rfl" if arguments else "rfl"
            yield [
                Binder(name, " → ".join([*kinds, "K"]), "_"),
                Binder(definition.name, equation, proof),
            ]


def _hypotheses(statement: Statement) -> Iterator[list[Binder]]:
    names = statement.names
    if statement.has_moments:
        yield [Binder("hE", "IsExpectation E", f".finite ({COMPUTED})")]
    yield [
        *(Binder(names.fresh("bound"), integer_relation(r)) for r in statement.restrictions),
        *(Binder(names.fresh(f"{i.name}_row"), str(Range(i))) for i in statement.indices),
    ]
    for hypothesis in statement.hypotheses():
        yield [Binder(hypothesis.name, _quantified(hypothesis))]


def _quantified(hypothesis: Hypothesis) -> str:
    ranges = [span.for_all() for span in hypothesis.ranges]
    premises = [f"{integer_relation(premise)} →" for premise in hypothesis.premises]
    return " ".join([*ranges, *premises, field_relation(hypothesis.relation)])
