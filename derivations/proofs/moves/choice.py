"""Which moves to try on a term."""

from collections.abc import Iterable, Iterator
from functools import cache, partial

from derivations import terms as t
from derivations.proofs.knowledge.known import Knowledge
from derivations.proofs.knowledge.rewriting import Rewriter
from derivations.proofs.moves import calculus, independence, sums
from derivations.proofs.moves.effort import SETTLED, Efforts
from derivations.proofs.moves.move import Move
from derivations.proofs.moves.operators import (
    active_atoms,
    inner_atoms,
    insides,
    own_moves,
    replaced_inside,
)
from derivations.proofs.school.algebra import MOMENTS
from derivations.proofs.school.naming import algebra_reason, is_reordering
from derivations.proofs.school.surface import (
    Key,
    atoms,
    is_compound,
    is_full,
    key,
    parts,
    remembered,
    shown,
    size,
)
from derivations.proofs.steps import (
    ASSUMPTION,
    AVERAGING,
    DEFINITION,
    REARRANGED,
    Reason,
)
from derivations.terms import Term

_LONGEST_INSIDE = 13


@remembered
def _rank(term: Term) -> float:
    """How deeply a term is built on others. What ranks highest is dealt with first."""
    if isinstance(term, t.Named):
        return _rank(term.definition) + 1
    if isinstance(term, t.Datum) or not term.args:
        return 0
    inner = max(map(_rank, term.args))
    if isinstance(term, t.Repeated):
        return inner + (10 if t.free_indices(term) else 1)
    return inner + (20 if insides(term) else 0)


def _cited(atom: Term, old: Term, new: Term, reason: Reason) -> Move:
    """If a sum does not look like the form that is cited, that form is shown first."""
    move = Move(atom, new, reason, toll=0.3 * (reason.words == REARRANGED))
    if isinstance(atom, t.Total) and isinstance(old, t.Total):
        cited = t.substitute(old.body, {old.index: atom.index})
        if not is_reordering(atom.body, cited):
            return move._replace(via=((old, algebra_reason(atom.body, cited)),))
    return move


class Mover:
    """Finds the moves on a term once, and remembers them."""

    def __init__(self, known: Knowledge) -> None:
        self.known, self._rewriter = known, Rewriter(known)
        self.moves, self._folds = cache(self._atom_moves), cache(self._compound_moves)
        self._efforts = Efforts(self._rewriter)
        self.effort = self._efforts.remaining

    def options(self, wholes: Iterable[Term], pending: Iterable[Term], width: int) -> list[Move]:
        """The moves on known combinations, and on the `width` most involved pending atoms."""
        compounds = (part for whole in wholes for part in parts(whole) if is_compound(part))
        found = [move for part in compounds for move in self._folds(part)]
        ordered = sorted(pending, key=self._urgency, reverse=True)
        for atom in ordered:
            is_assumed = any(why.words == ASSUMPTION for *_, why in self._rewriter.rules(atom))
            if width > 0 or is_assumed:
                found += self.moves(atom)
                width -= bool(self.moves(atom))
            else:
                found += self._meeting_moves(atom, {*map(key, ordered)})
        return found

    def _meeting_moves(self, atom: Term, present: set[Key]) -> list[Move]:
        """Moves that give nothing but what is already there."""
        results = ((move, atoms(move.result)) for move in self._direct(atom))
        return self._allowed(move for move, made in results if made and present.issuperset(made))

    def is_settled(self, atom: Term) -> bool:
        """Whether results are stated in an atom, or nothing more can be done to it."""
        if isinstance(atom, t.Repeated) and all(m.reason == sums.ORDER for m in self.moves(atom)):
            return True
        return self._efforts.unaided(atom) <= SETTLED

    def _urgency(self, atom: Term) -> tuple[bool, float]:
        return self._efforts.unaided(atom) > SETTLED, _rank(atom)

    def _allowed(self, moves: Iterable[Move]) -> list[Move]:
        return [move for move in moves if move.reason not in self.known.banned]

    def _compound_moves(self, term: Term) -> list[Move]:
        room = 8 if t.free_indices(term) else 0  # a row's formula may grow a little
        found = [
            Move(term, new, reason, toll=0.1)
            for old, new, reason in self._rewriter.rules(term)
            if size(new) < size(term) + room * (not any(map(is_full, parts(new))))
            if is_reordering(old, term)
        ]
        if isinstance(term, t.Log) and isinstance(term.argument, t.Product):
            found.append(Move(term, calculus.split_logs(term), calculus.LOGARITHMS))
        return self._allowed(found)

    def _direct(self, atom: Term) -> list[Move]:
        """The moves on an atom as a whole."""
        found = [_cited(atom, *rule) for rule in self._rewriter.rules(atom)]
        if isinstance(atom, t.Variable | t.Datum):
            return [move for move in found if move.reason.words == ASSUMPTION]
        toll = 0.5 * self._efforts.is_final(atom)  # to open it up again is a step back
        return [
            move._replace(toll=move.toll + toll) for move in found + own_moves(atom, self.known)
        ]

    def _atom_moves(self, atom: Term) -> list[Move]:
        is_closed = independence.is_error_moment(atom, self.known.chance)
        return self._allowed(
            [*self._direct(atom), *(() if is_closed else self._moves_inside(atom))]
        )

    def _moves_inside(self, outer: Term) -> Iterator[Move]:
        active = chosen = active_atoms(outer, self.known)
        if isinstance(outer, MOMENTS):  # sums over the rows are left until no name hides another
            chosen = [atom for atom in active if isinstance(atom, t.Named)] or active
        moves = [*self.options(insides(outer), chosen, width=2), *self._split_responses(active)]
        for constant in inner_atoms(outer):
            if constant not in active and self._efforts.unaided(constant) > SETTLED:
                moves += [
                    move
                    for move in self.moves(constant)
                    if isinstance(constant, MOMENTS) or self._settles(move)
                ]
        for move in moves:
            is_long = move.reason.theorem and size(move.result) > _LONGEST_INSIDE
            if not is_long or self.known.fit.log_likelihood in shown(move.source):
                yield move.within(outer, partial(replaced_inside, outer, move.source))

    def _settles(self, move: Move) -> bool:
        """Whether a move gives 0 or a summary, or puts a mean in terms of others."""
        is_plain = move.result == 0 or key(move.result) in self.known.summaries
        return is_plain or move.reason.words == AVERAGING

    def _split_responses(self, active: list[Term]) -> Iterator[Move]:
        """Beside a residual or a fitted value, a response is their sum."""
        fit = self.known.fit
        for atom in active:
            if isinstance(atom, t.Datum) and atom == fit.y[atom.position]:
                pair = fit.fitted[atom.position], fit.residuals[atom.position]
                if {*map(key, pair)} & {*map(key, active)}:
                    yield Move(atom, t.Plus(*pair), Reason(DEFINITION, pair[1]))
