"""The usual assumption under which a false step is true."""

from collections.abc import Iterator
from dataclasses import replace

from derivations.decide import Decision, proves
from derivations.terms import Law, Model, Variable, equal, has_expectation
from derivations.theory.model import beta, simple


def special_case(decision: Decision, regression: bool) -> str:
    """The hint that names the first such assumption, or nothing."""
    claim, model = decision.claim, decision.model
    cases = list(_of_the_laws(model, regression)) if has_expectation(*claim.sides) else []
    cases += _of_the_line(model) if regression else ()
    found = (words for words, other in cases if other != model and proves(claim, other))
    return next((f"it holds if {words}" for words in found), "")


def _of_the_laws(model: Model, regression: bool) -> Iterator[tuple[str, Model]]:
    yield f"the {'errors' if regression else 'data'} are normal", model.with_normal_errors()
    alike = tuple(replace(law, identical=True) for law in model.laws)
    yield "the errors are identically distributed", replace(model, laws=alike)
    free = tuple(Law(quantity) for quantity in model.dependent if isinstance(quantity, Variable))
    if len(free) == len(model.dependent) > 1:
        yield "the variables are independent", replace(model, laws=free, dependent=())


def _of_the_line(model: Model) -> Iterator[tuple[str, Model]]:
    centred = model.assuming(equal(simple.x_mean, 0))
    yield "the mean of x is 0", centred
    yield "the true slope is 0", model.assuming(equal(beta, 0))
    yield "the means of x and y are 0", centred.assuming(equal(simple.y_mean, 0))
