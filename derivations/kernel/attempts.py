"""Running one job on normal forms, in a ring that is just large enough."""

from collections.abc import Callable
from typing import TypeVar

from derivations.kernel.algebra import OutOfSlots, Unproved
from derivations.kernel.assumptions import assume, bearing_on, columns_kept_whole
from derivations.kernel.normal import Normaliser, Scope
from derivations.terms import Condition, Model, Term, free_indices

SLOTS = (16, 32, 64, 128, 256)

T = TypeVar("T")


def attempt(
    job: Callable[[Normaliser, Scope], T], terms: list[Term], model: Model
) -> tuple[T, tuple[Condition, ...]]:
    """The job's result, with the assumptions and conditions that it rests on."""
    try:
        assumptions = bearing_on(terms, model)
        laws = [law.variance for law in model.laws if law.variance is not None]
        whole = columns_kept_whole(terms + laws, assumptions)
        for slots in SLOTS:
            try:
                normaliser = Normaliser(model, slots, whole)
                result = job(normaliser, assume(normaliser, assumptions, free_indices(*terms)))
            except OutOfSlots:
                continue
            return result, tuple(dict.fromkeys([*assumptions, *normaliser.conditions]))
    except RecursionError:
        raise Unproved("over the limit of nesting") from None
    raise Unproved(f"over the limit of {SLOTS[-1]} distinct quantities in one claim")
