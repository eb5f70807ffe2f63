"""The one place where a claim is declared proved."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from derivations.kernel.algebra import LAST, Form, Kind, Unproved
from derivations.kernel.assumptions import larger_first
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
STRICT = ("<", ">", "!=")


@dataclass(frozen=True)
class Proved:
    """The claim holds under the model for every n and all data that meet the conditions.

    If `may_be_narrow`, the conditions may leave out data on which both sides are defined, as a > 0
    does for a^n. Otherwise they say no more than the model and the claim itself do.
    """

    claim: Relation
    model: Model
    conditions: tuple[Condition, ...]
    may_be_narrow: bool = False


def prove(claim: Relation, model: Model) -> Proved:
    """Prove a claim, or raise `Unproved` with the reason.

    >>> from derivations.terms import Root, Variable, equal
    >>> a = Variable("a")
    >>> prove(equal(Root(a) ** 2, a), Model()).conditions == (a >= 0,)
    True
    """
    _, conditions, may_be_narrow = attempt(partial(_establish, claim), list(claim.sides), model)
    return Proved(claim, model, conditions, may_be_narrow)


def _establish(claim: Relation, normaliser: Normaliser, scope: Scope) -> None:
    holds = _equation if claim.sign == "=" else _inequality
    conditions, shown = normaliser.conditions, holds(claim, normaliser, scope)
    # A condition met late may settle the sign under a root met early.
    if not shown and conditions.listed and any(a.shape.square for a in normaliser.algebra.atoms):
        normaliser.done.clear()
        shown = holds(claim, normaliser, scope)
    if not shown:
        raise Unproved("no proof was found")
    # The proof of (a^2)^n > 0 leaves out a = 0, and no search is sure to find such a single point.
    if conditions.asked_on_detour and claim.sign in STRICT:
        raise Unproved("it may fail on data that the proof would have to leave out")


def _cases(form: Form, normaliser: Normaliser) -> Iterator[Form]:
    facts = normaliser.facts
    if any(shape.kind == Kind.DELTA and LAST in places for shape, places in form.atoms.values()):
        facts.need_n(facts.least_n)
    return cases(form, facts.needed_n)


def _equation(claim: Relation, normaliser: Normaliser, scope: Scope) -> bool:
    def coordinates(side: Term) -> list[Form]:
        if isinstance(side, Optimum):
            return best_point(side, normaliser, scope)
        parts = side.coordinates if isinstance(side, Point) else [side]
        return [normaliser.form(part, scope) for part in parts]

    # An optimum goes last, since the other side's conditions may be what makes it unique.
    sides = sorted(claim.sides, key=lambda side: isinstance(side, Optimum))
    first, second = map(coordinates, sides)
    if len(first) != len(second):
        raise Unproved("the two sides have different numbers of coordinates")
    gaps = (merge_exponentials(a - b, normaliser.signs) for a, b in zip(first, second, strict=True))
    return not any(
        case.top for gap in gaps for case in _cases(Form(gap.algebra, gap.top, {}), normaliser)
    )


def _inequality(claim: Relation, normaliser: Normaliser, scope: Scope) -> bool:
    signs = normaliser.signs
    needed = Level.POSITIVE if claim.sign in STRICT else Level.NONNEGATIVE
    large, small = (normaliser.form(side, scope) for side in larger_first(claim))
    candidates = [large - small]
    exponential = candidates[0].slots_of(Kind.EXP)
    if exponential and signs.level(large, 0) == signs.level(small, 0) == Level.POSITIVE:
        candidates.insert(0, log(large) - log(small))
    if claim.sign == "!=":
        if normaliser.facts.never_zero(large - small):
            return True
        candidates += [-form for form in candidates]

    def holds(form: Form) -> bool:
        bounds = (form.cancelled(), *_below_logarithms(form, normaliser))
        return any(signs.level(bound, SEARCH_DEPTH) >= needed for bound in reversed(bounds))

    return any(all(map(holds, _cases(form, normaliser))) for form in candidates)


def _below_logarithms(form: Form, normaliser: Normaliser) -> Iterator[Form]:
    """Forms with no logarithm that the form is no less than, because log t <= t - 1."""
    algebra, signs = form.algebra, normaliser.signs
    logs = form.slots_of(Kind.LOG)
    parts = [coefficients(form.top, slot) for slot in logs]
    if not logs or any(len(part) != 2 for part in parts):
        return
    multiples = [Form(algebra, part[1], form.bottom).cancelled() for part in parts]
    sizes = [absolute(content_of(form.atoms[slot]), signs) for slot in logs]
    for scale in dict.fromkeys([*multiples, *(-multiple for multiple in multiples)]):
        if signs.level(scale, depth=0) < Level.POSITIVE:
            continue
        powers = [(-multiple / scale).constant for multiple in multiples]
        whole = [int(power) for power in powers if power is not None and power.denominator == 1]
        if len(whole) == len(powers):
            t = algebra.multiply(map(pow, sizes, whole, strict=True))
            yield (form + scale * (log(t) - t + 1)).cancelled()
