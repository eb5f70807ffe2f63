"""What to call a step of school algebra, and whether it is a step at all."""

from derivations import terms as t
from derivations.proofs.school import algebra
from derivations.proofs.school.surface import (
    atoms,
    is_compound,
    key,
    parts,
    remembered,
    replace,
    size,
    standard_body,
)
from derivations.proofs.school.tidying import gathered
from derivations.proofs.steps import Reason
from derivations.terms import Term

_ROOTS = (t.Root, t.Absolute)
_FUNCTION_RULES = [
    ((t.Log,), "rules of logarithms"),
    ((t.Exp,), "rules of exponents"),
    (_ROOTS, "rules of square roots"),
]


def is_reordering(first: Term, second: Term) -> bool:
    """Whether two terms differ only in the order and grouping of their terms and factors."""
    return _outline(first) == _outline(second)


@remembered
def _outline(term: Term) -> list[list[str]]:
    return sorted(sorted(_factors(summand, 1)) for summand in algebra.summands(term))


def _factors(term: Term, side: int) -> list[str]:
    match term:
        case t.Times(inner):
            return [name for factor in inner for name in _factors(factor, side)]
        case t.Quotient(above, below):
            return _factors(above, side) + _factors(below, -side)
        case t.Negative(inner):
            return ["-", *_factors(inner, side)]
        case t.Power(base, exponent) if exponent in (2, 3, 4):
            return _factors(base, side) * int(exponent)
        case t.Plus():
            return [f"{side} {_outline(term)}"]
    if term.is_Rational and term.q > 1:
        return _factors(t.Quotient(term.p, term.q), side)
    inside: object = key(term)
    if isinstance(term, t.Repeated):
        inside = inside, _outline(standard_body(term))
    elif is_compound(term) or isinstance(term, t.Expectation | t.Variance):
        inside = type(term), *map(_outline, term.args)
    return [] if term == 1 else [f"{side} {inside}"]


def _within(kinds: tuple[type, ...], term: Term) -> list[str]:
    return sorted(key(part) for part in parts(term) if isinstance(part, kinds))


def _count(term: Term) -> int:
    return len(algebra.summands(term))


def _plainly(old: Term, new: Term) -> Reason:
    if size(new) == size(old):
        return Reason("rearranging")
    words = ("simplifying", "rewriting") if size(new) < size(old) else ("rewriting", "simplifying")
    return Reason(words[0], backwards=words[1])


def _squares_away(old: Term, new: Term) -> bool:
    """Whether the roots that stood under a power are gone."""
    powers = (part for part in parts(old) if isinstance(part, t.Power))
    return new != 0 and any(_within(_ROOTS, p) for p in powers) and not _within(_ROOTS, new)


def algebra_reason(old: Term, new: Term) -> Reason:
    """What kind of algebra turns one term into the other."""
    if is_reordering(old, new):
        return Reason("rearranging")
    if _squares_away(old, new):
        return Reason("squaring and simplifying", backwards="rewriting as a square")
    if _squares_away(new, old):
        return Reason("rewriting as a square", backwards="squaring and simplifying")
    pairs = [(atom, atoms(new).get(name, atom)) for name, atom in atoms(old).items()]
    changed = [(one, other) for one, other in pairs if not is_reordering(one, other)]
    if changed and is_reordering(replace(old, dict(changed)), new):
        bodies = (standard_body(a) if isinstance(a, t.Repeated) else a.args[0] for a in changed[0])
        return algebra_reason(*bodies)
    if size(new) > size(old) + 2 and _count(new) <= _count(old):
        reason = _shortening(new, old)
        return Reason(reason.backwards, backwards=reason.words) if reason.backwards else reason
    return _shortening(old, new)


def _shortening(old: Term, new: Term) -> Reason:
    plain, opened, goal = gathered(old), gathered(old, algebra.always), gathered(new)
    if not is_reordering(opened, gathered(new, algebra.always)):
        for kinds, words in _FUNCTION_RULES:
            if _within(kinds, plain) != _within(kinds, goal):
                return Reason(words)
    is_fraction = bool(_within((t.Quotient,), old))
    if is_reordering(plain, goal):
        cancels = _count(old) == 1 and is_fraction and size(new) < size(old) and new != 0
        return Reason("cancelling", backwards="rewriting") if cancels else _plainly(old, new)
    if is_reordering(opened, goal):
        if _count(new) <= _count(plain):
            words = "multiplying out" + " and collecting terms" * (_count(new) < _count(plain))
            return Reason(words, backwards="regrouping")
        if isinstance(old, t.Quotient):
            return Reason("dividing each term", backwards="over a common denominator")
        return Reason("multiplying out", backwards="factoring")
    if _count(old) > 1 == _count(new):
        if isinstance(new, t.Quotient) and is_fraction:
            return Reason("over a common denominator", backwards="splitting the fraction")
        pieces = (gathered(summand, algebra.always) for summand in algebra.summands(old))
        if _count(opened) == sum(_count(piece) for piece in pieces if piece != 0):
            return Reason("factoring", backwards="multiplying out")
        return Reason("collecting terms", backwards="regrouping")
    return _plainly(old, new)
