"""Atoms that hold a form, each in one spelling whatever its indices are called."""

from collections.abc import Callable, Iterable
from itertools import permutations, product

from derivations.kernel.algebra import Atom, Form, Kind, Shape, Unproved

PLACE_LIMIT = 4

# Makes an atom from its content and the places that it binds.
Maker = Callable[[Form, tuple[int, ...]], Form]


def fresh_places(count: int, taken: Iterable[int]) -> tuple[int, ...]:
    start = min([0, *taken]) - 1
    return tuple(range(start, start - count, -1))


def _local(places: tuple[int, ...]) -> dict[int, int]:
    return dict(zip(fresh_places(len(places), ()), places, strict=True))


def opened(atom: Atom, taken: Iterable[int] = ()) -> tuple[Form, tuple[int, ...]]:
    """An atom's content at the atom's places, and the places that it binds, none of them taken."""
    if atom.shape.content is None:
        raise TypeError(f"a {atom.shape.kind.name} has no content")
    bound = fresh_places(atom.shape.binds, [*taken, *atom.places])
    return atom.shape.content.moved(_local(atom.places + bound)), bound


def content_of(atom: Atom) -> Form:
    return opened(atom)[0]


def nested_atoms(form: Form) -> set[Atom]:
    """The atoms within a form's compound atoms, at any depth."""
    found: set[Atom] = set()
    for atom in form.atoms.values():
        if content := atom.shape.content:
            found |= {*content.atoms.values(), *nested_atoms(content)}
    return found


def compound(kind: Kind, content: Form, make: Maker, bound: tuple[int, ...] = ()) -> Form:
    """The atom of a kind with this content. Of all orders of its places, the least is taken."""
    algebra, content = content.algebra, content.cancelled()
    outer = sorted(content.places - set(bound))
    if len(outer) + len(bound) > PLACE_LIMIT:
        raise Unproved(f"over the limit of {PLACE_LIMIT} indices tied together in one term")
    spellings = []
    for places, inner in product(permutations(outer), permutations(bound)):
        local = content.moved({old: new for new, old in _local(places + inner).items()})
        flip = kind in (Kind.SUM, Kind.ABSOLUTE, Kind.LOG) and local.top.LC < 0
        spellings.append((-local if flip else local, places, flip))
    best, places, flip = min(spellings, key=lambda spelling: (_key(spelling[0]), spelling[1]))
    if kind == Kind.SUM and (best, places, not flip) in spellings:
        return algebra.zero  # swapping its indices shows the sum to be its own negative

    def build(at: tuple[int, ...]) -> Form:
        moved, within = opened(Atom(shape, at))
        if kind == Kind.SUM or len(set(at)) < len(at):
            return make(moved, within)
        return compound(kind, moved, make)

    def square(at: tuple[int, ...]) -> Form:
        return content_of(Atom(shape, at)) ** (1 if kind == Kind.ROOT else 2)

    squared = kind in (Kind.ROOT, Kind.ABSOLUTE)
    may_simplify = len(places) + len(bound) > 1
    shape = Shape(
        kind, "", best, len(bound), build if may_simplify else None, square if squared else None
    )
    atom = algebra.atom(shape, *places)
    return -atom if flip and kind == Kind.SUM else atom


def _key(form: Form) -> tuple[list[object], list[object]]:
    below = sorted((sorted(part.items()), power) for part, power in form.bottom.items())
    return sorted(form.top.items()), list(below)
