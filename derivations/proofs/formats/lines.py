"""Where a long formula breaks."""

from derivations import terms as t
from derivations.latex.plain import to_text
from derivations.latex.printing import to_latex
from derivations.proofs.school.surface import remembered, shown
from derivations.terms import Term

_SHORT = 16


@remembered
def width(term: Term) -> float:
    """About how wide a term is when typeset, in letters. A fraction stacks its two parts."""
    if isinstance(term, t.Quotient):
        return 1 + max(map(width, term.args))
    inner = [part for part in term.args if isinstance(part, t.Node)]
    if isinstance(term, t.Named) or not any(isinstance(p, t.Quotient) for p in shown(term)):
        sums = sum(isinstance(part, t.Repeated) for part in shown(term))
        return len(to_text(term)) * 0.8 + 2 * sums
    saved = sum(len(to_text(part)) * 0.8 - width(part) for part in inner)
    return len(to_text(term)) * 0.8 - saved + 2 * isinstance(term, t.Repeated)


def is_short(term: Term) -> bool:
    """Whether a chain's first term may share a line with its first step."""
    return width(term) <= _SHORT


def broken(term: Term, limit: float) -> list[tuple[str, float]]:
    """The LaTeX of each line with its width. Lines break before a + or - outside all brackets."""
    groups: list[list[Term]] = [[]]
    for part in term.terms if isinstance(term, t.Plus) else [term]:
        if groups[-1] and width(t.Plus(*groups[-1], part)) > limit:
            groups.append([])
        groups[-1].append(part)
    first, *rest = groups
    lines = [to_latex(t.Plus(*first))]
    lines += [to_latex(t.Plus(0, *group)).removeprefix("0 ") for group in rest]
    return [(line, width(t.Plus(*group))) for line, group in zip(lines, groups, strict=True)]
