"""Roots, absolute values, logarithms and exponentials.

The caller answers for a radicand not being negative, and for a logarithm's argument being positive.
"""

from functools import partial
from math import prod

from sympy import QQ, factorint

from derivations.kernel.algebra import Form, Kind, Unproved
from derivations.kernel.compound import compound, content_of
from derivations.kernel.polynomials import Number, Poly, coefficients, floor
from derivations.kernel.signs import Signs

TRIAL_DIVISORS = 1000


def _primes(number: Number) -> dict[int, int]:
    """A positive rational as powers of whole numbers, which are prime unless they are large."""
    split = partial(factorint, limit=TRIAL_DIVISORS, use_rho=False, use_pm1=False, use_ecm=False)
    if max(number.numerator, number.denominator).bit_length() > 512:
        raise Unproved("a root or logarithm of a number is over the limit of 512 bits")
    above, below = split(int(number.numerator)), split(int(number.denominator))
    return {int(p): int(e) for p, e in above.items()} | {int(p): -int(e) for p, e in below.items()}


def _factors(form: Form) -> tuple[Number, list[tuple[Poly, int]]]:
    form = form.cancelled()
    number, factors = form.algebra.factor(form.top)
    return number, [*factors.items(), *((part, -power) for part, power in form.bottom.items())]


def absolute(form: Form, signs: Signs) -> Form:
    algebra = form.algebra
    if not form.top:
        return form

    def of_factor(poly: Poly) -> Form:
        if direction := signs.direction(poly, depth=1 if len(poly) > 1 else 0):
            return algebra.form(poly) * direction
        return compound(Kind.ABSOLUTE, algebra.form(poly), lambda f, _: absolute(f, signs))

    number, factors = _factors(form)
    powers = (
        of_factor(p) ** power if power % 2 else algebra.form(p) ** power for p, power in factors
    )
    return algebra.multiply([algebra.number(abs(number)), *powers])


def root(form: Form, signs: Signs) -> Form:
    """Take out squares with their signs, and give each factor of known sign its own root."""
    algebra = form.algebra
    if not form.top:
        return form

    def atom(radicand: Form) -> Form:
        lone = radicand.lone_atom
        if lone and lone.shape.kind == Kind.EXP:
            return exp(content_of(lone) * QQ(1, 2), signs)
        return compound(Kind.ROOT, radicand, lambda f, _: root(f, signs))

    number, factors = _factors(form)
    directions = {part: signs.direction(part, depth=1) for part, power in factors if power % 2}
    parts = [
        atom(algebra.number(p)) ** e if e % 2 else algebra.number(QQ(p) ** (e // 2))
        for p, e in _primes(abs(number)).items()
    ]
    left = algebra.number(1 if number > 0 else -1)
    # Where a factor may be 0, the rest of the radicand may be negative: it cannot be split off.
    all_known = number * prod(directions.values()) > 0
    for poly, power in factors:
        factor = algebra.form(poly)
        if not (all_known or power < 0 or signs.facts.is_nonzero(poly)):
            left *= factor**power
            continue
        if half := power // 2:
            parts.append(absolute(factor, signs) ** half)
        if power % 2 and directions[poly]:
            parts.append(atom(factor * directions[poly]))
            left *= directions[poly]
        elif power % 2:
            left *= factor
    if left == -algebra.one:
        raise Unproved("a radicand is negative")
    return algebra.multiply(parts if left == algebra.one else [*parts, atom(left)])


def log(form: Form) -> Form:
    """log |form|, which splits over factors whatever their signs, since none of them is 0."""
    algebra = form.algebra
    if not form.top:
        raise Unproved("a logarithm's argument is always 0")

    def of_factor(factor: Form) -> Form:
        lone = factor.lone_atom
        if lone and lone.shape.kind == Kind.EXP:
            return content_of(lone)
        if lone and lone.shape.kind in (Kind.ROOT, Kind.ABSOLUTE):
            return log(content_of(lone)) / (2 if lone.shape.kind == Kind.ROOT else 1)
        return compound(Kind.LOG, factor, lambda f, _: log(f))

    number, factors = _factors(form)
    parts = [(algebra.number(prime), power) for prime, power in _primes(abs(number)).items()]
    parts += [(algebra.form(poly), power) for poly, power in factors]
    return algebra.add(of_factor(part) * power for part, power in parts)


def exp(form: Form, signs: Signs) -> Form:
    """Take out each whole or half power that a logarithm in the exponent stands for."""
    algebra, form = form.algebra, form.cancelled()
    outside = algebra.one
    for slot in form.slots_of(Kind.LOG):
        if form.top and len(parts := coefficients(form.top, slot)) == 2:
            multiple = Form(algebra, parts[1], form.bottom).cancelled()
            halves = 0 if multiple.bottom else floor(2 * multiple.top.const())
            if halves:
                size = absolute(content_of(algebra.atoms[slot]), signs)
                outside *= size ** (halves // 2) * (root(size, signs) if halves % 2 else 1)
                form -= algebra.monomial([slot], [1]) * QQ(halves, 2)
    return outside * compound(Kind.EXP, form, lambda f, _: exp(f, signs)) if form.top else outside


def merge_exponentials(form: Form, signs: Signs) -> Form:
    """Leave one exponential in each term, by adding exponents."""
    slots = form.slots_of(Kind.EXP)
    if not slots:
        return form

    def merged(monomial: Form) -> Form:
        if any(len(part) > 1 for part in monomial.bottom):
            return monomial
        return exp(log(monomial), signs)

    return form.algebra.add(merged(monomial) * rest for monomial, rest in form.split(slots))
