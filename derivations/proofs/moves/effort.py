"""About how many moves a term still needs. The search goes where that is least."""

import math
from collections.abc import Callable, Iterable, Mapping, Set
from functools import cache

from derivations import terms as t
from derivations.proofs.knowledge.rewriting import Rewriter
from derivations.proofs.moves import independence
from derivations.proofs.moves.move import Move
from derivations.proofs.moves.operators import active_atoms, inner_atoms, insides, own_moves
from derivations.proofs.school.algebra import MOMENTS
from derivations.proofs.school.surface import Key, atoms, key, parts, size
from derivations.terms import Term

SETTLED = 0.1
_LARGEST_TO_SPLIT = 24


class Efforts:
    """`aided` counts on theorems and on splitting a term. `unaided` goes by its shape alone."""

    def __init__(self, rewriter: Rewriter) -> None:
        self.known, self._rewriter = rewriter.known, rewriter
        self.aided, self.unaided = cache(self._aided), cache(self._unaided)
        self.randomness, self.outcomes = cache(self._randomness), cache(self._outcomes)

    def is_final(self, atom: Term) -> bool:
        """Whether results are stated in it: a summary, or a moment like E[U_i^3] or its sum."""
        found = [atom, *inner_atoms(atom)] if isinstance(atom, t.Total) else [atom]
        is_moment = any(independence.is_error_moment(part, self.known.chance) for part in found)
        return is_moment or key(atom) in self.known.summaries

    def remaining(self, pending: Mapping[Key, Term]) -> float:
        """The effort for several atoms. One that a move turns into others may cancel with them."""
        apart, meetings = dict(pending), 0
        for name, atom in pending.items():
            for made in self.outcomes(atom) if name in apart else ():
                if made <= apart.keys():
                    apart = {other: apart[other] for other in apart.keys() - made - {name}}
                    meetings += 1
                    break
        return meetings + math.fsum(map(self.aided, apart.values()))

    def _splittings(self, atom: Term) -> list[Move]:
        return own_moves(atom, self.known) if size(atom) <= _LARGEST_TO_SPLIT else []

    def _outcomes(self, atom: Term) -> list[Set[Key]]:
        """For each move on an atom, the atoms that it gives and that would need further moves."""
        if self.is_final(atom):
            return []
        results = [new for _, new, _ in self._rewriter.rules(atom)]
        results += [move.result for move in self._splittings(atom)]
        made = ({k for k, a in atoms(new).items() if self.unaided(a) > SETTLED} for new in results)
        return [each for each in made if each]

    def _aided(self, atom: Term) -> float:
        if self.is_final(atom):
            return SETTLED
        cited = [
            1 + sum(map(self.unaided, atoms(new).values()))
            for _, new, _ in self._rewriter.rules(atom)
        ]
        splits = []
        for move in self._splittings(atom):
            pieces = atoms(move.result).values()
            if all(size(piece) < size(atom) for piece in pieces):
                splits.append(1 + len(move.via) / 2 + sum(map(self.aided, pieces)))
        return min(cited + (splits or [self._by_shape(atom, self.aided)]))

    def _unaided(self, atom: Term) -> float:
        return SETTLED if self.is_final(atom) else self._by_shape(atom, self.unaided)

    def _by_shape(self, atom: Term, effort: Callable[[Term], float]) -> float:
        if isinstance(atom, t.Named):
            return 1 + 0.7 * sum(map(effort, atoms(atom.definition).values()))
        if not insides(atom):
            return 0
        inner, active = inner_atoms(atom), active_atoms(atom, self.known)
        own = 1 + sum(isinstance(part, t.Plus) for p in insides(atom) for part in parts(p)) / 2
        own += sum(effort(a) for a in inner if isinstance(a, MOMENTS) and a not in active)
        if isinstance(atom, MOMENTS):
            return own + 1 + len(inner) / 4 + sum(map(self.randomness, active))
        return own + sum(map(effort, active))

    def _randomness(self, atom: Term) -> float:
        """The moves that bring a moment of an atom down to the moments of single rows."""
        if isinstance(atom, t.Datum | t.Variable) or independence.error_law(
            atom, self.known.chance
        ):
            return 0
        if not isinstance(atom, t.Named):
            return 2 + sum(self._within(insides(atom)))
        inner = self._within([atom.definition])
        return 1.5 + sum(inner) / math.sqrt(len(inner) or 1)

    def _within(self, wholes: Iterable[Term]) -> list[float]:
        found = (atom for whole in wholes for atom in atoms(whole).values())
        return [self.randomness(atom) for atom in found if self.known.chance.is_random(atom)]
