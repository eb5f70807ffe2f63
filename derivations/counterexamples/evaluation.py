"""The value of a term on given data. Each term is compiled once, into nested functions."""

import operator
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from gmpy2 import mpq
from sympy import Rational, pi

from derivations.counterexamples import polynomials, reals
from derivations.counterexamples.chance import expectations
from derivations.counterexamples.limits import Undefined, Unsure, Work
from derivations.counterexamples.polynomials import INFINITESIMALS, Polynomial, Value, weight
from derivations.counterexamples.reals import ONE, ZERO
from derivations.counterexamples.scopes import Cell, Evaluator, Scope, Source, World
from derivations.counterexamples.unknowns import Sample, Subject, subject_of
from derivations.terms import (
    Absolute,
    At,
    Covariance,
    Datum,
    Delta,
    Derivative,
    Exp,
    Expectation,
    Index,
    Log,
    Model,
    Named,
    Negative,
    Plus,
    Power,
    Product,
    Quotient,
    Repeated,
    Root,
    Term,
    Times,
    Total,
    Variable,
    Variance,
    as_term,
    free_indices,
)

_OPERATIONS: dict[type, tuple[Callable[..., Value], int]] = {
    Negative: (operator.neg, 1),
    Quotient: (lambda a, b: a * polynomials.reciprocal(b), 4),
    Power: (polynomials.power, 4),
    Root: (polynomials.root, 8),
    Absolute: (polynomials.absolute, 4),
    Exp: (polynomials.exp, 8),
    Log: (polynomials.log, 8),
}
# A part that costs more than this is remembered, so a part that is shared is evaluated once.
_WORTH_REMEMBERING = 24


class Code(NamedTuple):
    """`cost` is the steps that `run` takes, besides those that it pays for itself."""

    run: Evaluator
    cost: int


def open_scope(sample: Sample, model: Model, work: Work) -> Scope:
    return Scope(World(sample, *_chance(model), work))


@lru_cache(maxsize=256)
def _chance(model: Model) -> tuple[dict[Subject, Source], frozenset[Subject]]:
    dependent = frozenset(map(subject_of, model.dependent))
    sources = {
        subject_of(law.subject): Source(
            law, *(None if term is None else evaluator(term) for term in (law.mean, law.variance))
        )
        for law in model.laws
        if subject_of(law.subject) not in dependent
    }
    return sources, dependent


@lru_cache(maxsize=1 << 12)
def evaluator(term: Term) -> Evaluator:
    """A function that gives the term's value in a scope, or raises `NoValue`."""
    return _remembered(term, _compile(term)).run


@lru_cache(maxsize=1 << 14)
def _compile(term: Term) -> Code:
    code = _translate(term)
    return _remembered(term, code) if code.cost > _WORTH_REMEMBERING else code


def _remembered(term: Term, code: Code) -> Code:
    names = [index.name for index in free_indices(term)]
    rows = operator.itemgetter(*names) if names else None
    compute, cost = code

    def run(scope: Scope) -> Value:
        key = (compute, rows(scope.indices)) if rows else compute
        value = scope.memo.get(key)
        if value is None:
            value = scope.memo[key] = compute(scope)
            scope.world.work.spend(3 + cost * weight(value))
        return value

    return Code(run, 2)


def _translate(term: Term) -> Code:
    match term:
        case Rational():
            number = mpq(term.p, term.q)
            return Code(lambda _: number, 1 + (reals.bits(number) >> 7))
        case Variable(name):
            return Code(operator.itemgetter((name, 0)), 1)
        case Index(name):
            return Code(lambda scope: mpq(scope.indices[name]), 1)
        case Datum():
            locate, cost = _locator(term)
            return Code(lambda scope: scope[locate(scope)], 1 + cost)
        case Named(_, definition):
            return _compile(definition)
        case Plus(parts):
            return _fold(operator.add, ZERO, parts)
        case Times(parts):
            return _fold(operator.mul, ONE, parts)
        case Delta(first, second):
            return _apply(_delta, 2, first, second)
        case Log(argument) if (split := _split_exponential(argument)) is not None:
            return _compile(Plus(Log(split[0]), split[1]))
        case _ if type(term) in _OPERATIONS:
            return _apply(*_OPERATIONS[type(term)], *term.args)
        case _ if term is pi:
            return Code(lambda _: reals.PI, 1)
    return Code(_binder(term), _WORTH_REMEMBERING + 1)


def _binder(term: Term) -> Evaluator:
    match term:
        case Repeated():
            return _repeated(term)
        case Expectation(argument):
            inside = evaluator(argument)
            return lambda scope: expectations(scope, lambda draw: [inside(draw)])[0]
        case Variance(argument):
            return _covariance(evaluator(argument), evaluator(argument))
        case Covariance(first, second):
            return _covariance(evaluator(first), evaluator(second))
        case Derivative(body, variable):
            return _derivative(evaluator(body), variable)
        case At(body, variables, values):
            points = [evaluator(value) for value in values]
            return lambda scope: value_at(scope, body, variables, [p(scope) for p in points])

    def refuse(_: Scope) -> Value:
        raise Unsure(f"a {type(term).__name__} is not a number")

    return refuse


def _apply(function: Callable[..., Value], cost: int, *arguments: Term) -> Code:
    codes = [_compile(argument) for argument in arguments]
    first, last = codes[0].run, codes[-1].run
    cost += sum(code.cost for code in codes)
    if len(codes) == 1:
        return Code(lambda scope: function(first(scope)), cost)
    return Code(lambda scope: function(first(scope), last(scope)), cost)


def _fold(combine: Callable[[Value, Value], Value], empty: Value, parts: Sequence[Term]) -> Code:
    if len(parts) == 2:
        return _apply(combine, 1, *parts)
    codes = [_compile(part) for part in parts]
    runs = [code.run for code in codes]
    is_long = len(runs) > _WORTH_REMEMBERING

    def run(scope: Scope) -> Value:
        result = empty
        for part in runs:
            result = combine(result, part(scope))
            if is_long:
                scope.world.work.spend(weight(result))
        return result

    return Code(run, sum(1 + code.cost for code in codes))


def _whole(value: Value) -> int:
    if isinstance(value, Polynomial | reals.Interval):
        polynomials.constant(value)
        raise Unsure("a position may not be a whole number")
    if not isinstance(value, mpq) or value.denominator != 1:
        raise Undefined("a position is not a whole number")
    return int(value)


def _delta(first: Value, second: Value) -> Value:
    return ONE if _whole(first) == _whole(second) else ZERO


def _locator(symbol: Term) -> tuple[Callable[[Scope], Cell], int]:
    """How to find the cell that a variable or a datum refers to, and the cost of that."""
    name = symbol.name
    if isinstance(symbol, Variable):
        return lambda _: (name, 0), 0
    position, cost = _compile(symbol.position)
    index = symbol.position.name if isinstance(symbol.position, Index) else None

    def locate(scope: Scope) -> Cell:
        row = scope.indices[index] if index else _whole(position(scope))
        if not 0 < row <= scope.world.sample.n:
            raise Undefined(f"{name} has no such row")
        return name, row

    return locate, cost


def _repeated(term: Term) -> Evaluator:
    combine, empty = (operator.mul, ONE) if isinstance(term, Product) else (operator.add, ZERO)
    (body, cost), name = _compile(term.body), term.index.name
    lower, upper = evaluator(term.lower), evaluator(term.upper)

    def run(scope: Scope) -> Value:
        first, last = _whole(lower(scope)), _whole(upper(scope))
        work, indices, result = scope.world.work, scope.indices, empty
        work.spend(max(last - first + 1, 0) * (cost + 1))
        outer = indices.get(name, 0)
        try:
            for row in range(first, last + 1):
                indices[name] = row
                result = combine(result, body(scope))
                if row % 4 == 0:
                    work.spend(2 * cost * (weight(result) - 1))
        finally:
            indices[name] = outer
        return result

    return run


def _covariance(first: Evaluator, second: Evaluator) -> Evaluator:
    def arguments(draw: Scope) -> list[Value]:
        a, b = first(draw), second(draw)
        return [a * b, a, b]

    def run(scope: Scope) -> Value:
        both, a, b = expectations(scope, arguments)
        return both - a * b

    return run


def _derivative(body: Evaluator, variable: Term) -> Evaluator:
    point = evaluator(variable)

    def run(scope: Scope) -> Value:
        slot, inner = scope.order, scope.inner()
        if slot == INFINITESIMALS:
            raise Unsure("derivatives are nested too deeply")
        if isinstance(square := bare(variable), Power):
            polynomials.log(evaluator(square.base)(scope))  # Only a positive base will do.
        inner.order += 1
        _assign(inner, scope, variable, point(scope) + scope.world.variable(slot))
        value = body(inner)
        return scope.settled(value.split(slot)[1]) if isinstance(value, Polynomial) else ZERO

    return run


def bare(term: Term) -> Term:
    """A term without the names that it goes by."""
    while isinstance(term, Named):
        term = term.definition
    return term


def _assign(inner: Scope, outer: Scope, symbol: Term, value: Value) -> None:
    match bare(symbol):
        case Variable() | Datum() as plain:
            inner[_locator(plain)[0](outer)] = value
        case Power(base, exponent) if exponent == 2:
            _assign(inner, outer, base, polynomials.root(value))
        case _:
            raise Unsure("only a variable, its square or a datum can be given a value")


def scope_at(scope: Scope, symbols: Sequence[Term], values: Sequence[Value]) -> Scope:
    """A scope in which these variables have these values. Indices are left as they are."""
    inner = scope.inner()
    for symbol, value in zip(symbols, values, strict=True):
        if isinstance(symbol, Index):
            continue
        if free_indices(symbol):
            raise Unsure("only a datum in a fixed row can be given a value")
        _assign(inner, scope, symbol, value)
    return inner


def value_at(scope: Scope, body: Term, symbols: Sequence[Term], values: Sequence[Value]) -> Value:
    pairs = zip(symbols, values, strict=True)
    rows = {symbol.name: _whole(value) for symbol, value in pairs if isinstance(symbol, Index)}
    return scope_at(scope, symbols, values).with_indices(rows, evaluator(body))


@lru_cache(maxsize=1 << 12)
def _split_exponential(term: Term) -> tuple[Term, Term] | None:
    """The a and b of a exp(b). Its log is log(a) + b, which keeps a log-likelihood polynomial."""
    match bare(term):
        case Exp(exponent):
            return as_term(1), exponent
        case Times(factors) if any(map(_split_exponential, factors)):
            pairs = [_split_exponential(factor) or (factor, as_term(0)) for factor in factors]
            return Times(*(a for a, _ in pairs)), Plus(*(b for _, b in pairs))
        case Quotient(top, bottom) if split := _split_exponential(top):
            return Quotient(split[0], bottom), split[1]
        case Product(body, index, lower, upper) if split := _split_exponential(body):
            return Product(split[0], index, lower, upper), Total(split[1], index, lower, upper)
    return None
