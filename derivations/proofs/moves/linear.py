"""The ways to write a term as a linear combination, for an operator that is linear."""

from collections.abc import Callable, Iterator

from derivations import terms as t
from derivations.proofs.school import algebra
from derivations.proofs.school.algebra import ONE, Test, scaled
from derivations.proofs.school.surface import is_compound, key, parts
from derivations.proofs.school.tidying import gathered
from derivations.proofs.steps import Reason
from derivations.terms import Term

Combination = list[tuple[Term, Term]]

_SQUARE = Reason("expanding the square", backwards="completing the square")
_BRACKETS = Reason("multiplying out", backwards="factoring")
REGROUPING = Reason("regrouping")
_MOST_TERMS = 10


def combinations(term: Term, varies: Test) -> Iterator[Combination]:
    """Fixed coefficients with the parts that vary, for each useful choice of brackets to open."""
    term = _constants_together(term, varies)
    brackets = [
        part
        for summand in algebra.summands(term)
        for part in parts(summand)
        if isinstance(part, t.Plus) and varies(part)
    ]
    mixed = {part for part in brackets if not _is_centred(part, varies)}
    opened = set(_brackets_alone(term))
    choices = [opened, {term}, *(opened | {part} for part in brackets[:3]), opened | mixed]
    seen: set[tuple[str, ...]] = {(key(term),)}
    for choice in [*dict.fromkeys(map(frozenset, choices)), None]:
        try:
            expanded = algebra.expand(term, varies if choice is None else choice.__contains__)
        except algebra.TooLong:
            continue
        found = algebra.collect(expanded, varies)
        pieces = tuple(sorted(key(part) for _, part in found))
        if pieces not in seen and (len(found) <= _MOST_TERMS or choice is None):
            seen.add(pieces)
            yield found


def of_deviations(term: Term, varies: Test) -> Combination:
    """The term multiplied out, except for brackets like x_i - xbar."""
    opened = algebra.expand(term, lambda part: varies(part) and not _is_centred(part, varies))
    return algebra.collect(opened, varies)


def _brackets_alone(term: Term) -> Iterator[Term]:
    """The term if it is a sum, and the sums among its terms."""
    if isinstance(term, t.Plus | t.Negative):
        yield term
        for part in term.args:
            yield from _brackets_alone(part)


def _constants_together(term: Term, varies: Test) -> Term:
    """In each bracket, the constants in a bracket of their own, which is then left closed."""
    if not is_compound(term) or not varies(term):
        return term

    def is_open(bracket: Term) -> bool:
        return bracket is term or (varies(bracket) and not _is_centred(bracket, varies))

    summands = algebra.summands(term, is_open) if isinstance(term, t.Plus) else []
    fixed = [summand for summand in summands if not varies(summand)]
    if len(fixed) > 1:
        constant = gathered(algebra.plus(fixed))
        if all(isinstance(part, t.Negative) for part in algebra.summands(constant)):
            constant = t.Negative(gathered(t.Negative(constant)))
        rest = [_constants_together(each, varies) for each in summands if each not in fixed]
        return algebra.plus([constant, *rest] if summands[0] in fixed else [*rest, constant])
    return term.func(*(_constants_together(part, varies) for part in term.args))


def _is_centred(bracket: Term, varies: Test) -> bool:
    """Whether it is like x_i - xbar."""
    first, *rest = bracket.terms
    return len(rest) == 1 and isinstance(first, t.Datum | t.Named) and not varies(rest[0])


def applied(combination: Combination, operator: Callable[[Term], Term], unit: Term = ONE) -> Term:
    """The operator on each part. `unit` is its value at 1."""
    return algebra.plus(
        algebra.times(unit, coefficient) if part == ONE else scaled(coefficient, operator(part))
        for coefficient, part in combination
    )


def expansion(term: Term, combination: Combination) -> list[tuple[Term, Reason]]:
    """The combination written out, unless the reader can already see it in the term."""
    summands = algebra.summands(term)
    expanded = applied(combination, lambda part: part)
    if len(combination) == 1 or {*map(key, summands)} == {*map(key, algebra.summands(expanded))}:
        return []
    if isinstance(term, t.Power) and term.exponent == 2:
        return [(expanded, _SQUARE)]
    return [(expanded, _BRACKETS if len(combination) > len(summands) else REGROUPING)]
