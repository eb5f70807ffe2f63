"""Which moves to try on a term, and how much work a term is likely to need."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache

from derivations import terms as t
from derivations.proofs import algebra
from derivations.proofs.algebra import MOMENTS, ONE
from derivations.proofs.knowledge import Knowledge
from derivations.proofs.moves import calculus, independence, moments, sums
from derivations.proofs.moves.move import Move
from derivations.proofs.steps import ASSUMPTION, BY_DEFINITION, Reason
from derivations.proofs.surface import atoms, is_compound, key, parts, remembered, replace, size
from derivations.proofs.tidying import algebra_reason, is_reordering
from derivations.terms import Term

_SETTLED = 0.1
_LONGEST_INSIDE = 13


@remembered
def rank(term: Term) -> float:
    """How deeply a term is built on others. What ranks highest is dealt with first."""
    if isinstance(term, t.Named):
        return rank(term.definition) + 1
    if isinstance(term, t.Datum) or not term.args:
        return 0
    step = 20 if isinstance(term, (*MOMENTS, t.Derivative, t.At)) else 0
    step += 9 * isinstance(term, t.Repeated) * (len(t.free_indices(term)) > 0)
    return max(map(rank, term.args)) + step + isinstance(term, t.Repeated)


def _insides(term: Term) -> tuple[Term, ...]:
    """The arguments of a sum, a moment or a derivative, where further moves can be made."""
    if isinstance(term, MOMENTS):
        return tuple(term.args)
    return (term.body,) if isinstance(term, t.Repeated | t.Derivative | t.At) else ()


def _cited(atom: Term, old: Term, new: Term, reason: Reason) -> Move:
    """If the atom does not look like the form that is cited, that form is shown first."""
    if isinstance(atom, t.Total) and isinstance(old, t.Total):
        cited = t.substitute(old.body, {old.index: atom.index})
        if not is_reordering(atom.body, cited):
            return Move(atom, new, reason, ((old, algebra_reason(atom.body, cited)),))
    return Move(atom, new, reason)


class Mover:
    """Finds the moves on a term once, and remembers them."""

    def __init__(self, known: Knowledge) -> None:
        self.known = known
        self.summaries = {key(term) for term in known.fit.summaries}
        self.moves, self.effort = cache(self._moves), cache(self._effort)
        self._own, self._randomness = cache(self._own_if_short), cache(self._randomness_of)
        self._unaided, self._folds = cache(self._effort_unaided), cache(self._compound_moves)

    def options(self, wholes: Iterable[Term], pending: Iterable[Term], width: int) -> list[Move]:
        """The moves on the most involved of the pending atoms, and on any known combinations."""
        ordered = sorted(pending, key=self._urgency, reverse=True)
        found: list[Move] = []
        for atom in ordered:
            if width > 0 or self._is_assumed(atom):
                found += self.moves(atom)
                width -= bool(self.moves(atom))
        compounds = (part for whole in wholes for part in parts(whole) if is_compound(part))
        return [move for part in compounds for move in self._folds(part)] + found

    def _urgency(self, atom: Term) -> tuple[bool, float]:
        return self._unaided(atom) > _SETTLED, rank(atom)

    def _is_assumed(self, atom: Term) -> bool:
        return any(reason.words == ASSUMPTION for _, _, reason in self.known.rewritings(atom))

    def _allowed(self, moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if move.reason not in self.known.banned]

    def _compound_moves(self, term: Term) -> list[Move]:
        found = [
            Move(term, new, reason)
            for old, new, reason in self.known.rewritings(term)
            if (size(new) < size(term) or t.free_indices(term)) and is_reordering(old, term)
        ]
        if isinstance(term, t.Log) and isinstance(term.argument, t.Product):
            found.append(Move(term, calculus.split_logs(term), calculus.LOGARITHMS))
        return self._allowed(found)

    def _moves(self, atom: Term) -> list[Move]:
        found = [_cited(atom, *rule) for rule in self.known.rewritings(atom)]
        if isinstance(atom, t.Variable | t.Datum):
            return self._allowed(move for move in found if move.reason.words == ASSUMPTION)
        found += self._own(atom)
        if not self._is_error_moment(atom):
            found += self._moves_inside(atom)
        return self._allowed(found)

    def _own_if_short(self, atom: Term) -> list[Move]:
        try:
            return list(self._own_moves(atom))
        except algebra.TooLong:
            return []

    def _own_moves(self, atom: Term) -> Iterator[Move]:
        match atom:
            case t.Total():
                yield from sums.sum_moves(atom)
            case t.Product():
                yield from sums.product_moves(atom)
            case t.Derivative():
                yield from calculus.derivative_moves(atom)
            case t.At():
                yield from calculus.evaluation_moves(atom)
            case t.Expectation() | t.Variance() | t.Covariance():
                yield from moments.moment_moves(atom, self.known)
            case t.Delta(first, second) if first == second:
                yield Move(atom, ONE, Reason(BY_DEFINITION, t.equal(atom, 1)))

    def _is_active(self, outer: Term, inner: Term) -> bool:
        """Whether an inner atom is more than a constant to the operator around it."""
        if isinstance(outer, t.Repeated):
            return outer.index in t.free(inner)
        if isinstance(outer, t.Derivative):
            return calculus.depends(inner, outer.variable)
        return isinstance(outer, t.At) or self.known.is_random(inner)

    def _active(self, outer: Term) -> list[Term]:
        inner = {name: atom for part in _insides(outer) for name, atom in atoms(part).items()}
        return [atom for atom in inner.values() if self._is_active(outer, atom)]

    def _moves_inside(self, outer: Term) -> Iterator[Move]:
        insides = _insides(outer)
        active = self._active(outer)
        if isinstance(outer, MOMENTS):  # sums over the rows are left until no name hides another
            active = [atom for atom in active if isinstance(atom, t.Named)] or active
        moves = self.options(insides, active, width=2)
        for constant in {key(a): a for part in insides for a in atoms(part).values()}.values():
            if not self._is_active(outer, constant) and self._unaided(constant) > _SETTLED:
                is_moment = isinstance(constant, MOMENTS)
                moves += [m for m in self.moves(constant) if is_moment or self._is_final(m)]
        for move in moves:
            if move.reason.theorem and size(move.result) > _LONGEST_INSIDE:
                continue

            def wrap(new: Term, old: Term = move.source) -> Term:
                changed = (replace(part, {old: new}) for part in insides)
                return outer.func(*changed, *outer.args[len(insides) :])

            yield move.within(outer, wrap)

    def _is_final(self, move: Move) -> bool:
        """Whether a move gives a single summary, such as a mean."""
        return key(move.result) in self.summaries

    def _is_error_moment(self, atom: Term) -> bool:
        """Whether it is like E[U_i^3], of which the model says nothing."""
        factors = independence.factors(atom.args[0]) if isinstance(atom, t.Expectation) else []
        is_power = len(factors) > 2 and len(set(factors)) == 1
        return is_power and independence.error_law(factors[0], self.known) is not None

    def is_settled(self, atom: Term) -> bool:
        """Whether an atom is one that results are stated in: a summary, or what none can express."""
        if key(atom) in self.summaries or self._is_error_moment(atom):
            return True
        if not _insides(atom):
            return not isinstance(atom, t.Named)
        return isinstance(atom, t.Repeated) and all(
            move.reason == sums.ORDER for move in self.moves(atom)
        )

    def _effort(self, atom: Term) -> float:
        """About how many moves it takes to settle an atom."""
        aided = (
            1 + sum(map(self._unaided, atoms(new).values()))
            for _, new, _ in self.known.rewritings(atom)
        )
        splits = [
            1 + len(move.via) / 2 + sum(map(self.effort, pieces))
            for move in self._own(atom)
            for pieces in [atoms(move.result).values()]
            if all(size(piece) < size(atom) for piece in pieces)
        ]
        own = min(splits) if splits else self._estimate(atom, self.effort)
        return own if key(atom) in self.summaries else min([own, *aided])

    def _effort_unaided(self, atom: Term) -> float:
        return self._estimate(atom, self._unaided)

    def _estimate(self, atom: Term, effort: Callable[[Term], float]) -> float:
        if key(atom) in self.summaries or self._is_error_moment(atom):
            return _SETTLED
        if isinstance(atom, t.Named):
            return 1 + 0.7 * sum(map(effort, atoms(atom.definition).values()))
        if not _insides(atom):
            return 0
        inner = {name: a for part in _insides(atom) for name, a in atoms(part).items()}.values()
        active = self._active(atom)
        own = sum(isinstance(part, t.Plus) for p in _insides(atom) for part in parts(p)) / 2 + 1
        own += sum(effort(a) for a in inner if isinstance(a, MOMENTS) and a not in active)
        if isinstance(atom, MOMENTS):
            return own + 1 + len(inner) / 4 + sum(map(self._randomness, active))
        return own + sum(map(effort, active))

    def _randomness_of(self, atom: Term) -> float:
        """About how many moves it takes to bring a moment of an atom down to those of one row."""
        if isinstance(atom, t.Datum | t.Variable) or independence.error_law(atom, self.known):
            return 0
        if not isinstance(atom, t.Named):
            return 2 + sum(map(self._randomness, self._random_atoms(_insides(atom))))
        inner = self._random_atoms([atom.definition])
        return 1.5 + sum(map(self._randomness, inner)) / len(inner or [0]) ** 0.5

    def _random_atoms(self, wholes: Iterable[Term]) -> list[Term]:
        return [a for whole in wholes for a in atoms(whole).values() if self.known.is_random(a)]
