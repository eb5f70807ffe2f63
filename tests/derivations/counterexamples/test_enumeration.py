"""The catalogue's theorems on E, Var and Cov, with each expectation written out outcome by outcome.

Neither the kernel's cumulants nor the evaluator's moments have any part in these values.
"""

from itertools import product
from math import prod

import pytest
import sympy
from sympy import Rational

from derivations.counterexamples import Witness, find_counterexample, probe
from derivations.terms import (
    Covariance,
    Expectation,
    Plus,
    Root,
    Times,
    Variance,
    as_term,
    at,
    free_indices,
    has_expectation,
    n,
    substitute,
    symbols_of,
)
from derivations.theory.catalogue import theorems

# These five values have the moments of a standard normal, up to the fifth.
NORMAL = {0: "1/2", 1: "1/6", -1: "1/6", 2: "1/12", -2: "1/12"}
CLAIMS = [
    pytest.param(theorem, claim, id=f"{name}-{place}")
    for name, theorem in theorems.items()
    for place, claim in enumerate(theorem.claims)
    if has_expectation(*claim.sides)
]


def outcomes(law):
    if not law.normal:
        return law.outcomes
    mean, variance = law.normal
    return [((mean + z * sympy.sqrt(variance),), Rational(p)) for z, p in NORMAL.items()]


def as_number(value):
    """A sum of multiples of square roots, as a term."""
    parts = sympy.expand(value).as_coefficients_dict().items()
    return Plus(*(Times(multiple, Root(root**2)) for root, multiple in parts))


def written_out(term, witness: Witness):
    if not has_expectation(term):
        return term
    parts = [written_out(part, witness) for part in term.args]
    if not isinstance(term, Expectation | Variance | Covariance):
        return term.func(*parts)
    used = symbols_of(*parts)
    laws = [law for law in witness.distributions if symbols_of(*law.subjects) & used]
    subjects = [subject for law in laws for subject in law.subjects]
    table = [
        (prod(p for _, p in row), [as_number(value) for values, _ in row for value in values])
        for row in product(*map(outcomes, laws))
    ]

    def mean(body):
        return Plus(*(Times(p, at(body, dict(zip(subjects, v, strict=True)))) for p, v in table))

    if isinstance(term, Expectation):
        return mean(parts[0])
    return mean(Times(parts[0], parts[-1])) - mean(parts[0]) * mean(parts[-1])


@pytest.mark.parametrize(("theorem", "claim"), CLAIMS)
def test_theorem_against_every_outcome(theorem, claim):
    small = theorem.model.assuming(n < theorem.model.least_n + 1)
    search = find_counterexample if theorem.slip else probe
    witness = search(claim, small) or search(claim, theorem.model)
    rows = {index: as_term(witness.indices[index.name]) for index in free_indices(*claim.sides)}
    left, right = (witness.value(written_out(substitute(s, rows), witness)) for s in claim.sides)
    gap = sympy.expand(left - right)
    assert sympy.Rel(gap, 0, "==" if claim.sign == "=" else claim.sign) == (not theorem.slip)
    assert sympy.expand(left - witness.left) == 0
