"""Terms that are linear in the data, taken at their means and about them."""

from derivations import terms as t
from derivations.proofs.school import algebra
from derivations.proofs.school.algebra import ONE
from derivations.proofs.school.surface import replace
from derivations.proofs.school.tidying import simplest
from derivations.terms import Column, Term

Means = tuple[tuple[Column, Term], ...]


def _slopes(term: Term, index: Term, means: Means) -> list[tuple[Term, Term, Term]] | None:
    """The coefficient, value and mean of each column, if the term is linear in those of one row."""

    def varies(part: Term) -> bool:
        return index in t.free(part)

    known = {column[index]: mean for column, mean in means}
    try:
        pairs = algebra.collect(algebra.expand(term, varies), varies)
    except algebra.TooLong:
        return None
    if not all(part == ONE or part in known for _, part in pairs):
        return None
    return [(coefficient, part, known[part]) for coefficient, part in pairs if part != ONE]


def at_the_means(term: Term, index: Term, means: Means) -> Term | None:
    """a + b x_i as a + b xbar, which is its mean over the rows."""
    slopes = _slopes(term, index, means)
    return replace(term, {value: mean for _, value, mean in slopes}) if slopes else None


def about_the_means(term: Term, index: Term, means: Means) -> Term | None:
    """a + b x_i as b (x_i - xbar) + (a + b xbar)."""
    if not (slopes := _slopes(term, index, means)):
        return None
    deviations = (algebra.scaled(slope, value - mean) for slope, value, mean in slopes)
    return algebra.positive_first([*deviations, simplest(at_the_means(term, index, means))])
