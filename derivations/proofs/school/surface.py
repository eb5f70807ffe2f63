"""A term as a reader sees it: school algebra on named quantities, sums and moments.

Those parts are its atoms. Each gets an arbitrary value, so two terms have the same `key` when
algebra alone turns one into the other. Keys only steer the search: the kernel checks every step.
"""

import cmath
import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from operator import is_
from zlib import crc32

from sympy import Rational, pi

from derivations import terms as t
from derivations.terms import Term

type Key = str

_ARITHMETIC = (t.Plus, t.Times, t.Quotient, t.Power, t.Negative, t.Root, t.Absolute, t.Log, t.Exp)
_NOISE = 1e-11
remembered = lru_cache(maxsize=1 << 15)


def is_compound(term: Term) -> bool:
    return isinstance(term, _ARITHMETIC)


def is_full(term: Term) -> bool:
    """Whether it is a sum over all the rows."""
    return isinstance(term, t.Total) and term.lower == 1 and term.upper == t.n


def parts(term: Term) -> Iterator[Term]:
    """The term and its parts, down to its atoms, outermost first."""
    yield term
    if is_compound(term):
        for part in term.args:
            yield from parts(part)


def shown(term: Term) -> Iterator[Term]:
    """Every part that is printed: inside sums and moments too, but not inside definitions."""
    yield term
    for part in _printed(term):
        yield from shown(part)


def _printed(term: Term) -> tuple[Term, ...]:
    if isinstance(term, t.Named | t.Datum | t.Variable | t.Index | t.Delta):
        return ()
    return (term.args[0],) if isinstance(term, t.Repeated | t.At) else tuple(term.args)


@remembered
def size(term: Term) -> int:
    """About how many symbols and operations are printed."""
    inner = sum(map(size, _printed(term)))
    return inner + (not isinstance(term, t.Negative | t.Power))


@remembered
def atoms(term: Term) -> Mapping[Key, Term]:
    if is_compound(term):
        return {name: atom for part in term.args for name, atom in atoms(part).items()}
    return {key(term): term} if isinstance(term, t.Node) else {}


def replace(term: Term, changes: Mapping[Term, Term]) -> Term:
    """Put new terms for old parts. An atom may be in any form, and nothing in it is replaced."""
    wholes = {old: new for old, new in changes.items() if is_compound(old)}
    by_key = {key(old): new for old, new in changes.items() if old not in wholes}
    return _replaced(term, wholes, by_key)


def _replaced(term: Term, wholes: Mapping[Term, Term], by_key: Mapping[Key, Term]) -> Term:
    if not wholes and by_key.keys().isdisjoint(atoms(term)):
        return term
    if not is_compound(term):
        return by_key.get(key(term), term) if isinstance(term, t.Node) else term
    if term in wholes:
        return wholes[term]
    inner = [_replaced(part, wholes, by_key) for part in term.args]
    if all(map(is_, inner, term.args, strict=True)):
        return term
    is_squared_root = isinstance(term, t.Power) and isinstance(inner[0], t.Root) and inner[1] == 2
    return inner[0].argument if is_squared_root else term.func(*inner)


def renamed(term: Term, values: Mapping[Term, Term]) -> Term:
    """As `substitute`, for the few renamings of indices that the search makes again and again."""
    return _renamed(term, tuple(pair for pair in values.items() if pair[0] != pair[1]))


@remembered
def _renamed(term: Term, values: tuple[tuple[Term, Term], ...]) -> Term:
    return t.substitute(term, dict(values))


@remembered
def key(term: Term) -> Key:
    number = _value(term)
    return f"{number.real:.8e} {number.imag:.8e}"


def same(first: Term, second: Term) -> bool:
    """Whether algebra alone shows that the two are equal, taking what is under a root as given."""
    return _close(_value(first, signed=False), _value(second, signed=False))


def differences(left: Term, right: Term) -> dict[Key, Term]:
    """The atoms that do not cancel from left - right."""

    def cancels(name: Key) -> bool:
        moved = _moved(left, name) + _value(right)
        return _close(moved, _value(left) + _moved(right, name))

    first, second = atoms(left), atoms(right)
    return {name: atom for name, atom in {**first, **second}.items() if not cancels(name)}


def _close(first: complex, second: complex) -> bool:
    return cmath.isclose(first, second, rel_tol=_NOISE)


def _arbitrary(*description: object) -> complex:
    return 0.6 + crc32(repr(description).encode()) / 2**32


@remembered
def _moved(term: Term, name: Key) -> complex:
    """The value of a term when one of its atoms is given another value."""
    if name not in atoms(term):
        return _value(term)
    if is_compound(term):
        return _apply(term, [_moved(part, name) for part in term.args])
    return _value(term) * 1.37


@remembered
def _value(term: Term, *, signed: bool = True) -> complex:
    """All atoms are positive, so |a| is kept apart from a unless `signed` is off."""
    if is_compound(term):
        values = [_value(part) if signed else _value(part, signed=False) for part in term.args]
        return _apply(term, values) if signed or type(term) is not t.Absolute else abs(values[0])
    match term:
        case Rational():
            return float(term) if math.isfinite(float(term)) else _arbitrary(hash(term))
        case t.Variable(name) | t.Index(name):
            return _arbitrary(name) + (7 if term == t.n else 0)
        case t.Datum(name, position):
            return _arbitrary(name, key(position))
        case t.Named(label, definition):
            return _arbitrary(label, key(definition))
        case t.Repeated(_, _, lower, upper):
            return _arbitrary(type(term).__name__, *map(key, (standard_body(term), lower, upper)))
        case t.Covariance() | t.Delta():
            return _arbitrary(type(term).__name__, sorted(map(key, term.args)))
    return math.pi if term == pi else _arbitrary(type(term).__name__, *map(key, term.args))


@remembered
def standard_body(term: Term) -> Term:
    """The body of a sum or product, whatever its index is called."""
    return t.substitute(term.body, {term.index: t.Index(f"#{_depth(term.body)}")})


def _depth(term: Term) -> int:
    inner = [part.body for part in shown(term) if isinstance(part, t.Repeated)]
    return 1 + max(map(_depth, inner)) if inner else 0


def _apply(term: Term, values: list[complex]) -> complex:
    try:
        result = complex(_operate(term, values))
    except ArithmeticError, ValueError:
        return _arbitrary(type(term).__name__, values)
    real, imaginary = (
        part if abs(part) > _NOISE * math.hypot(result.real, result.imag) else 0.0
        for part in (result.real, result.imag)
    )
    return complex(real, imaginary)


def _operate(term: Term, values: list[complex]) -> complex:
    first = values[0]
    match term:
        case t.Plus():
            return 0 if _close(sum(values[1:]), -first) else sum(values)
        case t.Times():
            return math.prod(values)
        case t.Negative():
            return -first
        case t.Quotient():
            return first / values[1]
        case t.Power():
            return first ** values[1]
        case t.Root():
            return cmath.sqrt(first)
        case t.Log():
            return cmath.log(first)
        case t.Exp():
            return cmath.exp(first)
    return _arbitrary(f"{abs(first):.8e}")
