"""The one place where a claim is declared proved."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from derivations.kernel.algebra import LAST, Form, Kind, Unproved
from derivations.kernel.assumptions import difference
from derivations.kernel.attempts import attempt
from derivations.kernel.compound import content_of
from derivations.kernel.facts import Level
from derivations.kernel.functions import absolute, log, merge_exponentials
from derivations.kernel.normal import Normaliser, Scope
from derivations.kernel.optimum import best_point
from derivations.kernel.polynomials import coefficients
from derivations.kernel.rows import cases
from derivations.terms import Condition, Model, Optimum, Point, Relation, Term

SEARCH_DEPTH = 3


@dataclass(frozen=True)
class Proved:
    """The claim holds under the model for every n and all data that meet the conditions."""

    claim: Relation
    model: Model
    conditions: tuple[Condition, ...]


def prove(claim: Relation, model: Model) -> Proved:
    """Prove a claim, or raise `Unproved` with the reason.

    >>> from derivations.terms import Root, Variable, equal
    >>> a = Variable("a")
    >>> prove(equal(Root(a) ** 2, a), Model()).conditions == (a >= 0,)
    True
    """
    _, conditions = attempt(partial(_establish, claim), list(claim.sides), model)
    return Proved(claim, model, conditions)


def _establish(claim: Relation, normaliser: Normaliser, scope: Scope) -> None:
    holds = _equation if claim.sign == "=" else _inequality
    if holds(claim, normaliser, scope):
        return
    # A condition met late may settle the sign under a root met early.
    if normaliser.conditions.listed and any(a.shape.square for a in normaliser.algebra.atoms):
        normaliser.done.clear()
        if holds(claim, normaliser, scope):
            return
    raise Unproved("no proof was found")


def _cases(form: Form, normaliser: Normaliser) -> Iterator[Form]:
    least_n = normaliser.facts.least_n
    for shape, places in form.atoms.values():
        if shape.kind == Kind.DELTA and LAST in places:
            normaliser.facts.need_n(least_n)
    return cases(form, max(normaliser.facts.needed_n, 1))


def _equation(claim: Relation, normaliser: Normaliser, scope: Scope) -> bool:
    def coordinates(side: Term) -> list[Form]:
        if isinstance(side, Optimum):
            return best_point(side, normaliser, scope)
        return [
            normaliser.form(part, scope)
            for part in (side.args if isinstance(side, Point) else [side])
        ]

    # An optimum goes last, since the other side's conditions may be what makes it unique.
    first, second = map(
        coordinates, sorted(claim.sides, key=lambda side: isinstance(side, Optimum))
    )
    if len(first) != len(second):
        raise Unproved("the two sides have different numbers of coordinates")
    gaps = (merge_exponentials(a - b, normaliser.signs) for a, b in zip(first, second, strict=True))
    return not any(
        case.top for gap in gaps for case in _cases(Form(gap.algebra, gap.top, {}), normaliser)
    )


def _inequality(claim: Relation, normaliser: Normaliser, scope: Scope) -> bool:
    signs = normaliser.signs
    needed = Level.NONNEGATIVE if claim.sign in ("<=", ">=") else Level.POSITIVE
    gap = difference(claim)
    large, small = normaliser.form(gap.args[0], scope), -normaliser.form(gap.args[1], scope)
    candidates = [large - small]
    exponential = any(atom.shape.kind == Kind.EXP for atom in candidates[0].atoms.values())
    if exponential and signs.level(large, 0) == signs.level(small, 0) == Level.POSITIVE:
        candidates.insert(0, log(large, signs) - log(small, signs))
    if claim.sign == "!=":
        candidates += [-form for form in candidates]

    def holds(form: Form) -> bool:
        bounds = (form.cancelled(), *_below_logarithms(form, normaliser))
        return any(signs.level(bound, SEARCH_DEPTH) >= needed for bound in reversed(bounds))

    return any(all(map(holds, _cases(form, normaliser))) for form in candidates)


def _below_logarithms(form: Form, normaliser: Normaliser) -> Iterator[Form]:
    """Forms with no logarithm that the form is no less than, because log t <= t - 1."""
    algebra, signs = form.algebra, normaliser.signs
    logs = {slot: atom for slot, atom in form.atoms.items() if atom.shape.kind == Kind.LOG}
    parts = [coefficients(form.top, slot) for slot in logs]
    if not logs or any(len(part) != 2 for part in parts):
        return
    multiples = [Form(algebra, part[1], form.bottom).cancelled() for part in parts]
    sizes = [absolute(content_of(atom), signs) for atom in logs.values()]
    for scale in dict.fromkeys([*multiples, *(-multiple for multiple in multiples)]):
        if signs.level(scale, depth=0) < Level.POSITIVE:
            continue
        powers = [(-multiple / scale).constant for multiple in multiples]
        if all(power is not None and power.denominator == 1 for power in powers):
            t = algebra.multiply(
                size ** int(power or 0) for size, power in zip(sizes, powers, strict=True)
            )
            yield (form + scale * (log(t, signs) - t + 1)).cancelled()
