"""The search for a reason why a form is not negative."""

from collections.abc import Iterator
from itertools import chain
from math import comb

from derivations.kernel.algebra import ANY_ROW, Form, Kind
from derivations.kernel.facts import Facts, Level
from derivations.kernel.gram import minors, of_summands
from derivations.kernel.moments import Noises
from derivations.kernel.polynomials import Poly, coefficients, degrees
from derivations.kernel.rows import row_number


class Signs:
    """Each rule turns "p >= 0" into simpler claims of that kind, down to a given depth."""

    def __init__(self, facts: Facts, noises: Noises) -> None:
        self.algebra, self.facts, self.noises = facts.algebra, facts, noises
        # Columns, at any row, whose squares the claim adds up over all rows.
        self.summands: dict[Form, None] = {}
        self.tried: dict[tuple[Poly, int], Level] = {}
        self.bounds: dict[tuple[int, ...], list[Poly]] = {}

    def level(self, form: Form, depth: int) -> Level:
        self.tried.clear()  # facts may have been learnt since
        self.bounds.clear()
        for reach in range(depth + 1):
            if level := self._of_form(form, reach):
                return level
        return Level.UNKNOWN

    def direction(self, poly: Poly, depth: int) -> int:
        """1 if never negative, -1 if never positive, and 0 if unknown."""
        form = self.algebra.form(poly)
        return self.facts.direction(poly) or (
            1 if self.level(form, depth) else -1 if self.level(-form, depth) else 0
        )

    def _of_form(self, form: Form, depth: int) -> Level:
        """Factor, set aside squares and factors of plain sign, and search on what is left."""
        algebra, facts = self.algebra, self.facts
        if not form.top:
            return Level.NONNEGATIVE
        if not form.bottom and (level := facts.glance(form.top)):
            return level
        number, factors = algebra.factor(form.top)
        sign, doubtful = 1 if number > 0 else -1, []
        for part, power in (*factors.items(), *form.bottom.items()):
            if power % 2:
                direction = facts.direction(part)
                sign *= direction or 1
                doubtful += [] if direction else [part]
        unsure = {part for part in factors if not facts.is_nonzero(part)}
        if not doubtful:
            level = Level.POSITIVE if sign > 0 else Level.UNKNOWN
        else:
            level = self._of_product(doubtful, sign, depth)
        if level == Level.POSITIVE:
            unsure -= set(doubtful)
        return level and (Level.NONNEGATIVE if unsure else Level.POSITIVE)

    def _of_product(self, parts: list[Poly], sign: int, depth: int) -> Level:
        whole = self.algebra.expand(self.algebra.ring(sign), dict.fromkeys(parts, 1))
        if (level := self._search(whole, depth)) or len(parts) == 1:
            return level
        for direction in (1, -1):
            if first := self._search(parts[0] * direction, depth):
                return min(first, self._of_product(parts[1:], sign * direction, depth))
        return Level.UNKNOWN

    def _search(self, poly: Poly, depth: int) -> Level:
        if (poly, depth) not in self.tried:
            level = self.facts.glance(poly)
            if not level and depth:
                level = next(filter(None, self._attempts(poly, depth - 1)), Level.UNKNOWN)
            self.tried[poly, depth] = level
        return self.tried[poly, depth]

    def _attempts(self, poly: Poly, depth: int) -> Iterator[Level]:
        self.algebra.charge(100)
        form = self.algebra.form(poly)
        if form.top != poly or form.bottom:  # a product has squared a root
            yield self._of_form(form, depth)
            return
        used = degrees(poly)
        for slot in reversed(used):
            if self.algebra.atoms[slot].shape.kind in (Kind.ROOT, Kind.ABSOLUTE):
                # Each squaring removes a root, so it needs no limit of depth.
                yield self._by_squaring(poly, slot, depth + 1)
                break
        for slot, degree in used.items():
            if degree == 2 and not self.facts.glance(self.algebra.ring.gens[slot]):
                yield self._by_completing_the_square(poly, slot, depth)
        for bound in self._bounds(form):
            if bound == poly.quo_ground(abs(poly.LC)):
                yield Level.NONNEGATIVE
            for slot, degree in degrees(bound).items():
                if degree == 1 and slot in used:
                    yield self._by_slack(poly, bound, slot, depth)
                elif degree == 2 and used.get(slot) == 1:
                    yield self._by_bounded_square(poly, bound, slot, depth)

    def _all(self, depth: int, *forms: Form) -> Level:
        least = Level.POSITIVE
        for form in forms:
            if not (least := min(least, self._of_form(form, depth))):
                break
        return least

    def _by_squaring(self, poly: Poly, slot: int, depth: int) -> Level:
        """a r + b, where r is a root: a term that is not negative outweighs the other."""
        b, a = map(self.algebra.form, coefficients(poly, slot))
        excess = (a * self.algebra.monomial([slot], [1])) ** 2 - b**2
        if self._all(depth, a):
            return self._all(depth, b) or self._all(depth, excess)
        return self._all(depth, b) and self._all(depth, -excess)

    def _by_completing_the_square(self, poly: Poly, slot: int, depth: int) -> Level:
        """a t^2 + b t + c, where 4 a c >= b^2 and either a > 0 or a, c >= 0."""
        c, b, a = map(self.algebra.form, coefficients(poly, slot))
        lead = self._all(depth, a)
        if lead == Level.POSITIVE or (lead and self._all(depth, c)):
            return self._all(depth, a * c * 4 - b**2)
        return Level.UNKNOWN

    def _by_slack(self, poly: Poly, bound: Poly, slot: int, depth: int) -> Level:
        """Given s = a t + b >= 0 and a != 0, write the polynomial in powers of s in place of t."""
        algebra = self.algebra
        b, a = map(algebra.form, coefficients(bound, slot))
        if not self.facts.never_zero(a):
            return Level.UNKNOWN
        in_t = [algebra.form(c) / a**k for k, c in enumerate(coefficients(poly, slot))]
        in_s = [
            algebra.add(in_t[k] * (-b) ** (k - m) * comb(k, m) for k in range(m, len(in_t)))
            for m in range(len(in_t))
        ]
        if not self._all(depth, *in_s[1:]) or not (level := self._all(depth, in_s[0])):
            return Level.UNKNOWN
        strict = self.facts.glance(bound) == self._all(depth, in_s[1]) == Level.POSITIVE
        return Level.POSITIVE if strict else level

    def _by_bounded_square(self, poly: Poly, bound: Poly, slot: int, depth: int) -> Level:
        """a t + b, given t^2 <= c: b outweighs a t if b >= 0 and b^2 >= a^2 c."""
        room, linear, lead = coefficients(bound, slot)
        if linear or not lead.is_ground or lead.LC > 0:
            return Level.UNKNOWN
        b, a = map(self.algebra.form, coefficients(poly, slot))
        c = self.algebra.form(room) / -lead.LC
        return self._all(depth, b) and self._all(depth, b**2 - a**2 * c)

    def _bounds(self, form: Form) -> list[Poly]:
        """Polynomials that are not negative and bear on a form."""
        algebra, slots = self.algebra, tuple(form.atoms)
        if slots not in self.bounds:
            known = []
            for bound in map(algebra.form, list(self.facts.digest())):
                rows = sorted(form.places) if ANY_ROW in bound.places else [ANY_ROW]
                known += [bound.moved({ANY_ROW: place}) for place in rows]
            for shape, places in form.atoms.values():
                if shape.kind == Kind.ROW:
                    row = row_number(algebra, *places)
                    known += [row - 1, algebra.n - row]
            found = [b.top for b in known if not b.bottom and _bears_on(b, form)]
            if not form.random:
                gram = chain(
                    of_summands(form, self.summands), minors(form, self.facts, self.noises)
                )
                found += [self.facts.core(minor) for minor in gram if _bears_on(minor, form)]
            self.bounds[slots] = [p for p in dict.fromkeys(found) if len(p) > 1 or p.LC < 0]
        return self.bounds[slots]


def _bears_on(bound: Form, form: Form) -> bool:
    strangers = [atom for slot, atom in bound.atoms.items() if slot not in form.atoms]
    return bool(bound.top) and all(a.shape.kind in (Kind.SIZE, Kind.VARIABLE) for a in strangers)
