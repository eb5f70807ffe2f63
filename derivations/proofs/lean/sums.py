"""The rules for the sum of one monomial. They leave sums that run from 1 to an index, or to n."""

from contextlib import suppress

from derivations.proofs.lean.antidifferences import antidifference
from derivations.proofs.lean.limits import CrossingLimits, NotExportable
from derivations.proofs.lean.positions import offset, shifted
from derivations.proofs.lean.script import OMEGA, Block, Frac, Rewriting
from derivations.proofs.lean.syntax import (
    ATOM,
    ONE,
    ZERO,
    Apply,
    Cast,
    Ratio,
    body_at,
    field_relation,
    number,
    text,
)
from derivations.terms import (
    Delta,
    Negative,
    Plus,
    Relation,
    Term,
    Times,
    Total,
    equal,
    free,
    substitute,
    subterms,
)
lazy from derivations.proofs.lean.fields import Prover

WRITTEN_OUT = 12  # A sum of at most this many terms is written out.


def of_monomial(prover: Prover, term: Total, block: Block) -> Frac:
    for rule in (_sifted, _tidied, _unshifted, _from_one, _to_an_index, _folded):
        if found := rule(term, block):
            if not term.body.has(Ratio):
                return prover.rewrite(term, *found, block)
            # A denominator may be 0 in a row that the rule would bring in.
            with suppress(NotExportable):
                return prover.rewrite(term, *found, block)
            return prover.atom(term, block)
    if term.body == ONE:
        return prover.rewrite(term, Cast(term.upper), f"Sum.count {OMEGA}", block)
    if closed := antidifference(term, prover.summands):
        return _telescoped(prover, term, closed, block)
    if all(term.body != known.body for known in prover.summands):
        prover.summands.append(term)
    return prover.atom(term, block)


def cut(term: Total, relation: Relation, index: Term, block: Block) -> Rewriting:
    """Two sums: over the rows where `left <= right` holds of the index, and over the others."""
    left, right = relation.sides
    if index in free(left):
        last = offset(Plus(index, right, Negative(left)))
    else:
        last = offset(Plus(index, left, Negative(right), Negative(1)))
    if last is None or last[0] == index:
        raise CrossingLimits
    row, following = shifted(*last), shifted(last[0], last[1] + 1)
    ends = Relation(term.lower, "<=", following), Relation(row, "<=", term.upper)
    if not all(map(block.decide, ends)):
        raise CrossingLimits
    halves = _between(term, term.lower, row), _between(term, following, term.upper)
    return Plus(*halves), f"Sum.cut {OMEGA}"


def _between(term: Total, lower: Term, upper: Term) -> Term:
    return Total(term.body, term.index, lower, upper)


def _sifted(term: Total, block: Block) -> Rewriting | None:
    match term.body:
        case Times((rest, Delta(index, row))) if index == term.index and index not in free(row):
            ends = Relation(term.lower, "<=", row), Relation(row, "<=", term.upper)
            if all(map(block.decide, ends)):
                return body_at(Total(rest, *term.args[1:]), row), f"Sum.sift {OMEGA}"
            return ZERO, f"Sum.miss {OMEGA}"
    return None


def _tidied(term: Total, block: Block) -> Rewriting | None:
    if not (offset(term.lower) and offset(term.upper)):
        raise NotExportable("a limit of a sum is not an index or n, plus or minus a number")
    lower, upper = block.simplest(term.lower), block.simplest(term.upper)
    if (lower, upper) != (term.lower, term.upper):
        return _between(term, lower, upper), f"Sum.limits {OMEGA}"
    if not block.decide(Relation(lower, "<=", shifted(upper, 1))):
        return ZERO, f"Sum.empty {OMEGA}"
    match offset(Plus(upper, Negative(lower))):
        case (base, length) if base == ZERO and length < WRITTEN_OUT:
            return _without_last(term)
    return None


def _without_last(term: Total) -> Rewriting:
    shorter = _between(term, term.lower, shifted(term.upper, -1))
    return Plus(shorter, body_at(term, term.upper)), f"Sum.last {OMEGA}"


def _steps(term: Total) -> list[int]:
    """How far from the index the rows in the summand lie."""
    data = (part for part in subterms(term.body) if isinstance(part, Apply))
    rows = (offset(argument) for datum in data for argument in datum.arguments)
    return [row[1] for row in rows if row and row[0] == term.index] or [0]


def _unshifted(term: Total, block: Block) -> Rewriting | None:
    """Shift the index so that the earliest row in the summand is the index itself."""
    step, parts = min(_steps(term)), subterms(term.body)
    if not step or any(isinstance(part, Total) and part.upper == term.index for part in parts):
        return None
    body = body_at(term, Plus(term.index, Negative(number(step))))
    limits = (Plus(limit, Times(number(step))) for limit in (term.lower, term.upper))
    return Total(body, term.index, *limits), f"Sum.shift {text(number(step), ATOM)}"


def _from_one(term: Total, block: Block) -> Rewriting | None:
    if term.lower == ONE:
        return None
    if block.decide(Relation(ONE, "<=", term.lower)):
        head = _between(term, ONE, shifted(term.lower, -1))
        return Plus(_between(term, ONE, term.upper), Negative(head)), f"Sum.split {OMEGA}"
    if not block.decide(Relation(term.lower, "<=", term.upper)):
        return ZERO, f"Sum.empty {OMEGA}"
    tail = _between(term, shifted(term.lower, 1), term.upper)
    return Plus(body_at(term, term.lower), tail), f"Sum.head {OMEGA}"


def _to_an_index(term: Total, block: Block) -> Rewriting | None:
    """Move the upper limit so that the last row in the sum is an index, or n."""
    base, step = offset(shifted(term.upper, max(_steps(term)))) or (ZERO, 0)
    if base == ZERO or not step:
        return None
    if step > 0:
        return _without_last(term) if block.decide(Relation(ONE, "<=", term.upper)) else None
    following = shifted(term.upper, 1)
    longer = _between(term, ONE, following)
    return Plus(longer, Negative(body_at(term, following))), f"Sum.extend {OMEGA}"


def is_tied(term: Term, index: Term) -> bool:
    """Whether this is an inner sum whose summand depends on the outer index."""
    return isinstance(term, Total) and index in free(term.body)


def _folded(term: Total, block: Block) -> Rewriting | None:
    """Fold a double sum that does not factor along its diagonal, so that its order is no matter."""
    match term.body:
        case Times((rest, Total() as inner)) if inner.args[2:] == term.args[2:]:
            if [part for part in subterms(term.body) if is_tied(part, term.index)] == [inner]:
                row, column, cell = term.index, inner.index, Times(rest, inner.body)
                both = Plus(cell, substitute(cell, {row: column, column: row}))
                before = Total(both, column, ONE, Plus(row, Negative(1)))
                body = Plus(before, substitute(cell, {column: row}))
                return Total(body, *term.args[1:]), "Sum.fold"
    return None


def _telescoped(prover: Prover, term: Total, closed: Total, block: Block) -> Frac:
    """`closed` holds F, where F(k) - F(k - 1) is the summand."""
    inner = block.enter((ONE, term.upper))
    (index,) = inner.indices
    summand = body_at(term, index)
    change = Plus(body_at(closed, index), Negative(body_at(closed, Plus(index, Negative(1)))))
    gap = prover.difference(summand, change, inner)
    if gap.numerator != ZERO:
        return prover.atom(term, block)
    claim = field_relation(equal(summand, change))
    step = block.have(*inner.generalised(f"Frac.equal {gap}", claim))
    function = f"(fun {text(closed.index)} : Int => {text(closed.body)})"
    ends = Plus(body_at(closed, term.upper), Negative(body_at(closed, ZERO)))
    return prover.rewrite(term, ends, f"Sum.telescope {function} {step} {OMEGA}", block)
