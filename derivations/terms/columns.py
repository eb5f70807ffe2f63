"""Columns of data, and sums over their rows."""

from dataclasses import dataclass

from derivations.terms.binding import substitute
from derivations.terms.nodes import Datum, Named, Term, Total, as_term, i, n


@dataclass(frozen=True)
class Column:
    """One value for each row. `row` is the value in row i; `column[j]` is the value in row j."""

    label: str
    row: Term

    def __getitem__(self, position: Term | int) -> Term:
        return self.row if position == i else substitute(self.row, {i: position})


def data(label: str) -> Column:
    """A column of arbitrary real numbers."""
    return Column(label, Datum(label, i))


def column(label: str, row: Term) -> Column:
    """A column that is computed from others, and shown by its label with an index."""
    return Column(label, Named(label + "_{#1}", row, i))


def total(body: Term | int, index: Term = i) -> Term:
    """The sum over all n rows."""
    return Total(as_term(body), index, 1, n)
