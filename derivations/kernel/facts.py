"""What is known about signs, and the signs that follow from it at a glance."""

from enum import IntEnum

from derivations.kernel.algebra import ANY_ROW, Algebra, Atom, Form, Kind, Shape
from derivations.kernel.compound import content_of
from derivations.kernel.polynomials import Poly, degrees


class Level(IntEnum):
    """How far above 0 a quantity is known to be."""

    UNKNOWN = 0
    NONNEGATIVE = 1
    POSITIVE = 2


class Facts:
    """Facts about numbered rows and free indices, and facts about `ANY_ROW` that hold for all."""

    def __init__(self, algebra: Algebra, least_n: int) -> None:
        self.algebra = algebra
        self.least_n = least_n
        self.needed_n = 1  # the bound on n that the proof has relied on so far
        self.nonzero: set[Poly] = set()
        self.bounds: dict[Poly, Level] = {}
        self.spellings: dict[Poly, list[Poly]] = {}
        self.pending: list[tuple[Form, Level]] = []

    def need_n(self, least: int) -> None:
        self.needed_n = max(self.needed_n, least)

    def _general(self, form: Form) -> Form | None:
        """A form of one row, moved to any row."""
        return form.moved({min(form.places): ANY_ROW}) if len(form.places) == 1 else None

    def _storable(self, form: Form) -> Form | None:
        return self._general(form) if min(form.places, default=0) < 0 else form

    def learn(self, form: Form, level: Level) -> None:
        """Record a sign. At a bound place, the caller answers for it holding in every row."""
        if level == Level.POSITIVE:
            self.learn_nonzero(form)
        self.pending.append((form, level))

    def learn_nonzero(self, form: Form) -> None:
        if (stored := self._storable(form)) and stored.top:
            for part in self.algebra.factor(stored.top)[1]:
                self.nonzero.add(part)
                atom = self.algebra.form(part).lone_atom
                if atom and atom.shape.kind in (Kind.ROOT, Kind.ABSOLUTE):
                    self.learn_nonzero(content_of(atom))

    def digest(self) -> dict[Poly, Level]:
        """The polynomials known not to be negative, freed of factors of known strict sign."""
        pending, self.pending = self.pending, []
        for form, level in pending:
            if (stored := self._storable(form)) and stored.top:
                core = self.core(stored)
                if not core.is_ground:
                    self.bounds[core] = max(level, self.bounds.get(core, level))
        return self.bounds

    def core(self, form: Form) -> Poly:
        """A polynomial with the same sign as a form that is not 0."""
        number, factors = self.algebra.factor(form.top)
        core = self.algebra.ring(1 if number > 0 else -1)
        parts = [(part, power, self.is_nonzero(part)) for part, power in factors.items()]
        for part, power, nonzero in parts + [(p, e, True) for p, e in form.bottom.items()]:
            if not nonzero:
                core = self.algebra.expand(core, {part: power})
            elif power % 2:
                core = self.algebra.times(core, self.algebra.ring(self.direction(part)) or part)
        return core

    def direction(self, poly: Poly) -> int:
        """1 if plainly not negative, -1 if plainly not positive, and otherwise 0."""
        return 1 if self.glance(poly) else -1 if self.glance(-poly) else 0

    def is_nonzero(self, factor: Poly) -> bool:
        """Whether a monic factor is known not to be 0."""
        return self._listed_nonzero(factor) or self.glance(factor) == Level.POSITIVE

    def never_zero(self, form: Form) -> bool:
        return bool(form.top) and all(map(self.is_nonzero, self.algebra.factor(form.top)[1]))

    def _spellings(self, poly: Poly) -> list[Poly]:
        """The polynomial and, if it is of one row, the same at any row."""
        if poly not in self.spellings:
            general = self._general(Form(self.algebra, poly, {}))
            others = [general.top] if general and general.top and not general.bottom else []
            self.spellings[poly] = [poly, *others]
        return self.spellings[poly]

    def _listed_nonzero(self, poly: Poly) -> bool:
        return any(each.monic() in self.nonzero for each in self._spellings(poly))

    def _listed(self, poly: Poly) -> Level:
        bounds = self.digest()
        return max(
            bounds.get(p.quo_ground(abs(p.LC)), Level.UNKNOWN) for p in self._spellings(poly)
        )

    def glance(self, poly: Poly) -> Level:
        """The sign of a polynomial that is a known fact, or whose terms are all of one sign."""
        if not poly:
            return Level.NONNEGATIVE
        self.algebra.charge(len(poly))
        level = self._by_terms(poly) or self._for_large_n(poly)
        if level < Level.POSITIVE:
            level = max(level, self._listed(poly))
        return Level.POSITIVE if level and self._listed_nonzero(poly) else level

    def _for_large_n(self, poly: Poly) -> Level:
        """Write n as its least value plus a remainder, which may be 0."""
        best, slot = Level.UNKNOWN, self.algebra.slots.get(Atom(Shape(Kind.SIZE), ()))
        if slot in degrees(poly):
            n = self.algebra.ring.gens[slot]
            for least in range(self.needed_n, max(self.needed_n, self.least_n) + 1):
                self.algebra.charge(4 * len(poly))
                if (level := self._by_terms(poly.compose(n, n + least), slot)) > best:
                    best = level
                    self.need_n(least)
        return best

    def _by_terms(self, poly: Poly, may_vanish: int | None = None) -> Level:
        if any(number < 0 for number in poly.values()):
            return Level.UNKNOWN
        gens = self.algebra.ring.gens
        levels = {slot: self._atom_level(slot) for slot in degrees(poly)}
        if any(m[slot] % 2 for slot, level in levels.items() if not level for m in poly):
            return Level.UNKNOWN
        weak = [
            slot
            for slot, level in levels.items()
            if slot == may_vanish
            or (level < Level.POSITIVE and not self._listed_nonzero(gens[slot]))
        ]
        strict = any(not any(monomial[slot] for slot in weak) for monomial in poly)
        return Level.POSITIVE if strict else Level.NONNEGATIVE

    def _atom_level(self, slot: int) -> Level:
        atom = self.algebra.atoms[slot]
        level = Level.UNKNOWN
        match atom.shape.kind:
            case Kind.SIZE | Kind.PI | Kind.ROW | Kind.EXP:
                return Level.POSITIVE
            case Kind.DELTA:
                level = Level.NONNEGATIVE
            case Kind.ROOT | Kind.ABSOLUTE:
                level = Level.POSITIVE if self.never_zero(content_of(atom)) else Level.NONNEGATIVE
            case Kind.SUM | Kind.MOMENT:
                content = content_of(atom)
                odd = [part for part, power in content.bottom.items() if power % 2]
                level = min(map(self.glance, [content.top, *odd]))
        return max(level, self._listed(self.algebra.ring.gens[slot]))
