"""`fit` obeys every algebraic theorem in the catalogue, and breaks every slip.

A claim is evaluated in interval arithmetic, with `fit`'s output in place of each statistic that it
mentions. The output stands for everything within one rounding of it, and no more.
"""

import math
import operator
from functools import cache, reduce
from itertools import product

import pytest
import sympy
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from mpmath import iv

from derivations import terms
from derivations.theory import computing
from derivations.theory.catalogue import theorems
from derivations.theory.model import simple, through_origin, weighted_fit
from derivations.theory.sample import correlation
from numeric import fit

MODELS = simple, through_origin, weighted_fit, computing.weighted_through_origin
NOT_ALGEBRA = terms.Expectation, terms.Variance, terms.Covariance, terms.Derivative, terms.Optimum
OPERATIONS = {
    terms.Plus: lambda *parts: reduce(operator.add, parts),
    terms.Times: lambda *parts: reduce(operator.mul, parts),
    terms.Quotient: operator.truediv,
    terms.Power: operator.pow,
    terms.Negative: operator.neg,
    terms.Absolute: abs,
    terms.Root: lambda value: iv.sqrt(iv.mpf([max(value.a, 0), value.b])),
    terms.Log: iv.log,
    terms.Exp: iv.exp,
    terms.Delta: lambda first, second: iv.mpf(int(first == second)),
}
MAY_HOLD = {
    "=": lambda gap: 0 in gap,
    "!=": lambda gap: gap != 0,
    "<": lambda gap: gap.a < 0,
    "<=": lambda gap: gap.a <= 0,
    ">": lambda gap: gap.b > 0,
    ">=": lambda gap: gap.b >= 0,
}


@cache
def quantities(model):
    """The name in `numeric` of each of a model's quantities."""
    names = {
        step.left: name
        for name, step in computing.steps(model).items()
        if computing.tilt not in terms.subterms(step.left)
    }
    return names | ({correlation(model.x, model.y): "r"} if model == simple else {})


@cache
def algebraic_claims(name):
    """Those that mention something that `fit` computes."""
    theorem = theorems[name]
    if theorem.regression not in MODELS:
        return []
    found = []
    for claim in theorem.claims:
        parts = {part for side in claim.sides for part in terms.subterms(side)}
        mentioned = not parts.isdisjoint(quantities(theorem.regression))
        if mentioned and not any(isinstance(part, NOT_ALGEBRA) for part in parts):
            found.append(claim)
    return found


free_indices = cache(terms.free_indices)


class Evaluator:
    def __init__(self, model, x, y, w):
        line = fit(x, y, weights=w if model.weights else None, intercept=model.has_intercept)
        self.columns, self.n, self.known = {"x": x, "y": y, "w": w}, len(x), {}
        for term, name in quantities(model).items():
            value = (
                getattr(line, name) if hasattr(line, name) else float(getattr(line.precise, name))
            )
            self.known[term, ()] = iv.mpf([value - math.ulp(value), value + math.ulp(value)])

    def value(self, term, rows):
        key = term, tuple(rows[index] for index in sorted(free_indices(term), key=str))
        if key not in self.known:
            self.known[key] = self.work_out(term, rows)
        return self.known[key]

    def work_out(self, term, rows):
        def whole(part):
            return int(self.value(part, rows).mid)

        match term:
            case sympy.Rational():
                return iv.mpf(int(term.p)) / int(term.q)
            case terms.Index():
                return iv.mpf(rows[term])
            case terms.Variable(name):
                return iv.mpf(self.n if name == "n" else arbitrary(name))
            case terms.Datum(name, position):
                row = whole(position) - 1
                return iv.mpf(self.columns[name][row] if name in "xyw" else arbitrary(name) + row)
            case terms.Named(_, definition):
                return self.value(definition, rows)
            case terms.Repeated(body, index, lower, upper):
                span = range(whole(lower), whole(upper) + 1)
                values = [self.value(body, rows | {index: row}) for row in span]
                return iv.fsum(values) if isinstance(term, terms.Total) else iv.fprod(values)
        if term is sympy.pi:
            return +iv.pi
        return OPERATIONS[type(term)](*(self.value(part, rows) for part in term.args))

    def gaps(self, relation):
        """left - right, for each value of the free indices."""
        indices = list({*free_indices(relation.left), *free_indices(relation.right)})
        for choice in product(range(1, self.n + 1), repeat=len(indices)):
            rows = dict(zip(indices, choice, strict=True))
            yield self.value(relation.left, rows) - self.value(relation.right, rows)

    def allows(self, relation):
        return all(map(MAY_HOLD[relation.sign], self.gaps(relation)))


def arbitrary(name):
    """A positive value for a symbol that is not data, different for each name."""
    return 1 + sum(name.encode()) % 17 / 8


@st.composite
def samples(draw):
    n = draw(st.integers(3, 5))
    x, y, w = (
        draw(st.lists(st.integers(least, 99).map(lambda k: k / 10), min_size=n, max_size=n))
        for least in (-99, -99, 1)
    )
    assume(len(set(x)) > 1)
    # Keep clear of the theorems' conditions, which exclude a flat or an exact line.
    assume(0.001 < fit(x, y).r_squared < 0.999)
    return x, y, w


@settings(max_examples=12)
@given(samples())
def test_fit_obeys_the_theorems(sample):
    evaluators, checked = {model: Evaluator(model, *sample) for model in MODELS}, set()
    for name, theorem in theorems.items():
        if theorem.slip or not algebraic_claims(name):
            continue
        evaluator = evaluators[theorem.regression]
        if all(map(evaluator.allows, theorem.model.assumptions)):
            for claim in algebraic_claims(name):
                assert evaluator.allows(claim), name
                assert all(gap.delta < 1e-3 for gap in evaluator.gaps(claim)), f"{name} is vague"
            checked.add(name)
    assert {"sst_decomposition", "r_squared_correlation", "weighted_decomposition"} < checked


@pytest.mark.parametrize("name", [name for name, theorem in theorems.items() if theorem.slip])
def test_fit_breaks_the_slips(name):
    if not algebraic_claims(name):
        pytest.skip("not algebra")
    evaluator = Evaluator(theorems[name].regression, [0, 1, 2], [1, 3, 2], [1, 2, 3])
    assert not all(map(evaluator.allows, algebraic_claims(name)))
