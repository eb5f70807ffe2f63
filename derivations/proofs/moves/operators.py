"""Sums, moments and derivatives as operators: the moves on them, and what lies inside."""

from collections.abc import Callable, Hashable, Iterator

from derivations import terms as t
from derivations.proofs.knowledge.known import Knowledge
from derivations.proofs.moves import calculus, moments, sums
from derivations.proofs.moves.move import Move
from derivations.proofs.school.algebra import MOMENTS, ONE, TooLong
from derivations.proofs.school.surface import atoms, remembered, replace
from derivations.proofs.steps import BY_DEFINITION, Reason
from derivations.terms import Term


def own_moves(atom: Term, known: Knowledge) -> list[Move]:
    """The moves that the rules of an operator allow, whatever is known of regression."""
    match atom:
        case t.Total():
            return _listed(sums.sum_moves, atom, known.means)
        case t.Product():
            return _listed(sums.product_moves, atom)
        case t.Derivative():
            return _listed(calculus.derivative_moves, atom)
        case t.At():
            return _listed(calculus.evaluation_moves, atom)
        case t.Expectation() | t.Variance() | t.Covariance():
            return _listed(moments.moment_moves, atom, known.chance)
        case t.Delta(first, second) if first == second:
            return [Move(atom, ONE, Reason(BY_DEFINITION, t.equal(atom, 1)))]
    return []


@remembered
def _listed(find: Callable[..., Iterator[Move]], *arguments: Hashable) -> list[Move]:
    try:
        return list(find(*arguments))
    except TooLong:
        return []


def insides(term: Term) -> tuple[Term, ...]:
    if isinstance(term, MOMENTS):
        return tuple(term.args)
    return (term.body,) if isinstance(term, t.Repeated | t.Derivative | t.At) else ()


@remembered
def inner_atoms(outer: Term) -> list[Term]:
    return [*atoms(t.Plus(*insides(outer))).values()]


def active_atoms(outer: Term, known: Knowledge) -> list[Term]:
    """The inner atoms that are more than constants to the operator."""

    def is_active(inner: Term) -> bool:
        if isinstance(outer, t.Repeated):
            return outer.index in t.free(inner)
        if isinstance(outer, t.Derivative):
            return calculus.depends(inner, outer.variable)
        return isinstance(outer, t.At) or known.chance.is_random(inner)

    return [*filter(is_active, inner_atoms(outer))]


def replaced_inside(outer: Term, old: Term, new: Term) -> Term:
    changed = [replace(part, {old: new}) for part in insides(outer)]
    return outer.func(*changed, *outer.args[len(changed) :])
