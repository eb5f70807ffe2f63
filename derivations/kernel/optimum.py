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
    if value.slots_of(Kind.EXP) and normaliser.signs.level(value, depth=0) == Level.POSITIVE:
        objective = Log(objective)
    if isinstance(optimum, ArgMax):
        objective = Negative(objective)

    def form(term: Term) -> Form:
        return normaliser.form(term, scope).cancelled()

    # Each row of the Hessian, followed by its entry of the gradient.
    gradient = [Derivative(objective, unknown) for unknown in unknowns]
    table = [[*(form(Derivative(g, u)) for u in unknowns), form(g)] for g in gradient]
    hessian = [entry for row in table for entry in row[:-1]]
    restricted = any(
        isinstance(c, Relation) and free(c.left) & set(unknowns) for c in normaliser.conditions
    )
    if restricted or any(_depends_on(entry, unknowns) for entry in hessian):
        raise Unproved("the optimum of anything but a quadratic is outside the method")
    return [form(u) - step for u, step in zip(unknowns, _solved(table, normaliser), strict=True)]


def _depends_on(form: Form, variables: list[Term]) -> bool:
    names = {atom.shape.name for atom in (*form.atoms.values(), *nested_atoms(form))}
    return any(variable.name in names for variable in variables)


def _solved(table: list[list[Form]], normaliser: Normaliser) -> list[Form]:
    """Gaussian elimination. A matrix is positive definite if every pivot is positive."""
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
    return [row[-1] for row in table]
