"""Running one job on normal forms, in a ring that is just large enough."""

from collections.abc import Callable

from derivations.kernel.algebra import OutOfSlots, Unproved
from derivations.kernel.assumptions import assume, bearing_on, columns_kept_whole
from derivations.kernel.normal import Normaliser, Scope
from derivations.terms import Condition, Model, Term, free_indices

SLOTS = (16, 32, 64, 128, 256)


def attempt[T](
    job: Callable[[Normaliser, Scope], T], terms: list[Term], model: Model
) -> tuple[T, tuple[Condition, ...], bool]:
    """The job's result, the conditions that it rests on, and whether those may be narrow."""
    try:
        assumptions = bearing_on(terms, model)
        variances = [law.variance for law in model.laws if law.variance is not None]
        whole = columns_kept_whole(terms + variances, assumptions)
        for slots in SLOTS:
            try:
                normaliser = Normaliser(model, slots, whole)
                result = job(normaliser, assume(normaliser, assumptions, free_indices(*terms)))
            except OutOfSlots:
                continue
            met = normaliser.conditions
            return result, tuple(dict.fromkeys([*assumptions, *met])), met.may_be_narrow
    except RecursionError:
        raise Unproved("over the limit of nesting") from None
    raise Unproved(f"over the limit of {SLOTS[-1]} distinct quantities in one claim")
