"""The one point where a quadratic, or the exponential of one, is least or greatest."""

from derivations.kernel.algebra import Form, Kind, Unproved
from derivations.kernel.compound import nested_atoms
from derivations.kernel.facts import Level
from derivations.kernel.normal import Normaliser, Scope
from derivations.terms import ArgMax, Derivative, Log, Negative, Relation, Term, Variable, at, free


def best_point(optimum: Term, normaliser: Normaliser, scope: Scope) -> list[Form]:
    """One step of Newton's method, once the Hessian is shown constant and positive definite."""
    # No user can write these names, so nothing is assumed of them.
    unknowns = [Variable(f"\0{number}") for number in range(len(optimum.variables))]
    objective = at(optimum.objective, dict(zip(optimum.variables, unknowns, strict=True)))
    value = normaliser.form(objective, scope)
    exponential = any(atom.shape.kind == Kind.EXP for atom in value.atoms.values())
    if exponential and normaliser.signs.level(value, depth=0) == Level.POSITIVE:
        objective = Log(objective)
    if isinstance(optimum, ArgMax):
        objective = Negative(objective)
    gradient = [Derivative(objective, unknown) for unknown in unknowns]
    table = [
        [
            normaliser.form(term, scope).cancelled()
            for term in (*(Derivative(g, u) for u in unknowns), g)
        ]
        for g in gradient
    ]
    inside = {
        atom.shape.name
        for row in table
        for entry in row[:-1]
        for atom in (*entry.atoms.values(), *nested_atoms(entry))
    }
    restricted = any(
        isinstance(c, Relation) and free(c.left) & set(unknowns) for c in normaliser.conditions
    )
    if restricted or any(unknown.name in inside for unknown in unknowns):
        raise Unproved("the optimum of anything but a quadratic is outside the method")
    for k in range(len(table)):
        pivot = table[k][k].cancelled()
        if not (
            pivot.top
            and normaliser.signs.level(pivot, depth=2)
            and normaliser.conditions.explain_nonzero(pivot)
        ):
            raise Unproved("the objective was not shown to have just one optimum")
        lead = [entry / pivot for entry in table[k]]
        table = [
            lead if m == k else [a - row[k] * b for a, b in zip(row, lead, strict=True)]
            for m, row in enumerate(table)
        ]
    return [normaliser.form(u, scope) - row[-1] for u, row in zip(unknowns, table, strict=True)]
