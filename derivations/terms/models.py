"""What a claim may take for granted."""

from dataclasses import dataclass, replace
from typing import Self

from derivations.terms.binding import symbols_of
from derivations.terms.nodes import Relation, Term


@dataclass(frozen=True)
class Law:
    """A random `Variable`, or a random column given as its `Datum` at index i.

    It is independent of every other random quantity, and a column's rows are independent of each
    other. `mean` and `variance` are terms in i and in fixed quantities, or None if unknown. Higher
    moments are finite and otherwise arbitrary, row by row, unless the law is `normal`. If it is
    `identical`, the deviations from the mean share one distribution, as does an unknown mean.
    """

    subject: Term
    mean: Term | None = None
    variance: Term | None = None
    normal: bool = False
    identical: bool = False


@dataclass(frozen=True)
class Model:
    """The random quantities, and the assumptions in force.

    A random quantity is random only inside E, Var and Cov. Outside them it is any real number.
    `dependent` lists random variables and columns (as for `Law.subject`) that have any joint
    distribution with finite moments. Everything else is fixed.

    An assumption with a free index holds for every row, as in w_i > 0. One that relates only
    indices, as in i != j, restricts the claim's own free indices.
    """

    laws: tuple[Law, ...] = ()
    dependent: tuple[Term, ...] = ()
    assumptions: tuple[Relation, ...] = ()
    least_n: int = 3

    @property
    def symbols(self) -> frozenset[Term]:
        """The random quantities and what their laws are stated in, as `symbols_of` gives them."""
        terms = (term for law in self.laws for term in (law.subject, law.mean, law.variance))
        return symbols_of(*self.dependent, *(term for term in terms if term is not None))

    def assuming(self, *relations: Relation) -> Self:
        return replace(self, assumptions=tuple(dict.fromkeys(self.assumptions + relations)))

    def with_normal_errors(self) -> Self:
        return replace(self, laws=tuple(replace(law, normal=True) for law in self.laws))
