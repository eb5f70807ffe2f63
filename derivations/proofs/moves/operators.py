"""Sums, moments and derivatives as operators, inside which further moves can be made."""

from derivations import terms as t
from derivations.proofs.algebra import MOMENTS
from derivations.proofs.knowledge import Knowledge
from derivations.proofs.moves.calculus import depends
from derivations.proofs.surface import atoms, replace
from derivations.terms import Term


def insides(term: Term) -> tuple[Term, ...]:
    if isinstance(term, MOMENTS):
        return tuple(term.args)
    return (term.body,) if isinstance(term, t.Repeated | t.Derivative | t.At) else ()


def inner_atoms(outer: Term) -> list[Term]:
    return [*{name: atom for part in insides(outer) for name, atom in atoms(part).items()}.values()]


def active_atoms(outer: Term, known: Knowledge) -> list[Term]:
    """The inner atoms that are more than constants to the operator."""

    def is_active(inner: Term) -> bool:
        if isinstance(outer, t.Repeated):
            return outer.index in t.free(inner)
        if isinstance(outer, t.Derivative):
            return depends(inner, outer.variable)
        return isinstance(outer, t.At) or known.chance.is_random(inner)

    return [*filter(is_active, inner_atoms(outer))]


def replaced_inside(outer: Term, old: Term, new: Term) -> Term:
    changed = [replace(part, {old: new}) for part in insides(outer)]
    return outer.func(*changed, *outer.args[len(changed) :])
