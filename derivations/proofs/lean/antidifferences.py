"""Closed forms for nested sums, such as twice the sum over j <= i of x_i x_j.

A sum becomes a new atom only if no polynomial in the earlier atoms and the index has the summand
as its difference. That keeps the atoms algebraically independent (Karr's theorem on summation in
finite terms), so equal terms come to the same polynomial.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import lcm

from sympy import QQ
from sympy.polys.matrices import DomainMatrix

from derivations.proofs.lean.algebra import Ring, factors, monomial
from derivations.proofs.lean.limits import MOST_MONOMIALS, TooLarge
from derivations.proofs.lean.syntax import ONE, Cast, Ratio, body_at, number, subscript
from derivations.terms import Index, Negative, Plus, Term, Times, Total

ROW = Index(subscript("t", 0))


def antidifference(term: Total, known: Sequence[Total]) -> Total | None:
    """F with F(t) - F(t - 1) equal to the summand at t, as the body of a `Total` over t."""
    summands = {Total(*atom.args[:3], ROW): _multiplied(body_at(atom, ROW)) for atom in known}
    summand = _multiplied(body_at(term, ROW))
    if summand in summands.values():
        return None
    data, weight = _grade(summand, summands)
    grades = {atom: _grade(atom, summands) for atom in summands}
    grades = {atom: grade for atom, grade in grades.items() if grade[0] <= data}
    depth = max([weight + 1, *(nesting for _, nesting in grades.values())])
    if data and depth == 1:
        return None

    candidates = []
    for powers in _products(data, [(atom, grade[0]) for atom, grade in grades.items()]):
        candidates += [powers + Counter({Cast(ROW): count}) for count in range(depth + 1)]
        if len(candidates) > MOST_MONOMIALS:
            raise TooLarge(MOST_MONOMIALS, "terms in a polynomial")
    steps = {**summands, Cast(ROW): ONE}
    changes = [Plus(monomial(powers), Negative(_before(powers, steps))) for powers in candidates]
    solution = _combination(changes, summand)
    if solution is None:
        return None
    scale = lcm(*(int(share.denominator) for share in solution.values()))
    parts = [monomial(candidates[place], int(share * scale)) for place, share in solution.items()]
    return Total(Ratio(Plus(*parts), number(scale)), ROW, ONE, ONE)


def _multiplied(letter: Term) -> Term:
    """A monomial over a denominator as a product, in which 1 / denominator is one more datum."""
    match letter:
        case Ratio(numerator, denominator):
            return Times(numerator, Ratio(ONE, denominator))
        case Times(parts):
            return Times(*map(_multiplied, parts))
    return letter


def _before(powers: Counter[Term], steps: dict[Term, Term]) -> Term:
    return monomial({Plus(atom, Negative(steps[atom])): count for atom, count in powers.items()})


def _grade(term: Term, summands: dict[Term, Term]) -> tuple[Counter[Term], int]:
    """The data in a monomial, and how many sums it holds. An index counts as a sum of ones."""
    data: Counter[Term] = Counter()
    weight = 0
    for atom in factors(term)[1].elements():
        if atom in summands:
            inside, nesting = _grade(summands[atom], summands)
            data, weight = data + inside, weight + nesting + 1
        elif atom == Cast(ROW):
            weight += 1
        else:
            data[atom] += 1
    return data, weight


def _products(
    data: Counter[Term], choices: list[tuple[Term, Counter[Term]]]
) -> Iterator[Counter[Term]]:
    """Each product of atoms that holds exactly these data."""
    if not data:
        yield Counter()
        return
    for place, (atom, inside) in enumerate(choices):
        if inside <= data:
            for rest in _products(data - inside, choices[place:]):
                yield rest + Counter([atom])


def _combination(parts: list[Term], target: Term) -> dict[int, QQ.dtype] | None:
    """Rational multiples of some of the parts, by their place, that add up to the target."""
    space = Ring(*parts, target)
    rows: dict[tuple[int, ...], dict[int, QQ.dtype]] = {}
    for place, part in enumerate([*parts, target]):
        for exponents, coefficient in space.read(part).terms():
            rows.setdefault(exponents, {})[place] = QQ(coefficient)
    matrix = DomainMatrix(dict(enumerate(rows.values())), (len(rows), len(parts) + 1), QQ)
    reduced, pivots = matrix.rref()
    if len(parts) in pivots:
        return None
    shares = {place: reduced[row, len(parts)].element for row, place in enumerate(pivots)}
    return {place: share for place, share in shares.items() if share}
