"""The kernel's word on each step that is shown."""

from functools import lru_cache
from itertools import starmap

from derivations import kernel
from derivations import terms as t
from derivations.proofs.school.algebra import ZERO, excess
from derivations.proofs.steps import Proof, Step
from derivations.terms import Condition, Model, Relation


@lru_cache(maxsize=4096)
def _conditions(claim: Relation, model: Model) -> tuple[Condition, ...] | None:
    try:
        return kernel.prove(claim, model).conditions
    except kernel.Unproved:
        return None


def holds(claim: Relation, model: Model) -> bool:
    """Whether the kernel proves a claim, wherever its terms are defined."""
    return _conditions(claim, model) is not None


def _as_relation(condition: Condition) -> Relation:
    if isinstance(condition, t.Varies):
        column = t.Column("", condition.row)
        spread = t.total((column[t.i] - t.total(column[t.j], t.j) / t.n) ** 2)
        return Relation(spread, ">", ZERO)
    return condition


def granted(model: Model, conditions: tuple[Condition, ...]) -> Model:
    """The model with a claim's conditions as further assumptions."""
    return model.assuming(*map(_as_relation, conditions))


def _is_granted(condition: Condition, proof: Proof) -> bool:
    """Whether a step's condition is one of the proof's own, perhaps in other words."""
    usual = [t.n > least for least in range(proof.model.least_n)]
    if condition in (*proof.conditions, *proof.model.assumptions, *usual):
        return True
    needed = _as_relation(condition)
    return any(
        holds(t.equal(excess(given), excess(needed)), proof.model)
        for given in map(_as_relation, proof.conditions)
        if given.sign == needed.sign
    )


def _follows(claim: Relation, proof: Proof) -> bool:
    if (needs := _conditions(claim, proof.model)) is not None and all(
        _is_granted(need, proof) for need in needs
    ):
        return True
    stronger = granted(proof.model, proof.conditions)
    needs = _conditions(claim, stronger)
    return needs is not None and all(
        need in stronger.assumptions or _is_granted(need, proof) for need in needs
    )


def unchecked_steps(proof: Proof) -> list[Step]:
    """The steps that the kernel does not prove, or proves only under further conditions."""
    steps = [pair for chain in proof.chains for pair in zip(chain.links, chain.steps, strict=True)]
    equations = [link.sides for link, _ in steps if link.sign == "="]
    # As one equation between points, the lines share the work of finding their normal forms.
    if equations and _follows(t.equal(*starmap(t.Point, zip(*equations, strict=True))), proof):
        steps = [(link, step) for link, step in steps if link.sign != "="]
    return [step for link, step in steps if not _follows(link, proof)]
