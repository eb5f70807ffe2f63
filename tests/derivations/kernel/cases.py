"""Each rule of the kernel must prove a true claim, and none of that claim's false neighbours."""

from inspect import currentframe
from itertools import chain

import pytest

from derivations import kernel
from derivations.counterexamples import probe
from derivations.terms import Model, Variable, data, equal, j, total
from derivations.theory.model import simple

a, b, c, X, Y = map(Variable, "abcXY")
z, U, e, h = data("z"), simple.errors, simple.residuals, simple.hat
x_bar, y_bar, sxx, sxy, syy = simple.x_mean, simple.y_mean, simple.sxx, simple.sxy, simple.syy
slope, intercept, sse = simple.slope, simple.intercept, simple.sse
S, ell = simple.sum_of_squares, simple.log_likelihood
plain, usual, joint = Model(), simple.model, Model(dependent=(X, Y))


def given(*assumptions):
    return plain.assuming(*assumptions)


def pairs(body):
    return total(total(body, j))


def same(left, right, *wrong, model=plain):
    """left = right, and left is none of the wrong values."""
    return _group([(equal(left, value), model) for value in (right, *wrong)])


def holds(claim, *wrong, model=plain):
    return _group([(each, model) for each in (claim, *wrong)])


def only_under(claim, model, *weaker):
    return _group([(claim, each) for each in (model, *weaker)])


def _group(neighbours):
    """Only the first is true. Each is named after the line that states it."""
    line = currentframe().f_back.f_back.f_lineno
    return [
        pytest.param(claim, model, place == 0, id=f"line{line}.{place}")
        for place, (claim, model) in enumerate(neighbours)
    ]


def cases(*groups):
    return pytest.mark.parametrize(("claim", "model", "true"), [*chain(*groups)])


def is_proved(claim, model):
    """Whether the kernel proves it. The evaluator must bear out any proof."""
    try:
        proof = kernel.prove(claim, model)
    except kernel.Unproved:
        return False
    assert (proof.claim, proof.model) == (claim, model)
    assert probe(claim, model).holds
    return True
