"""The generated formulas, chained by name."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from numeric.formulas import ThroughOrigin, WithIntercept


def formulas_for(has_intercept: bool) -> Any:
    return WithIntercept if has_intercept else ThroughOrigin


class Quantities:
    """Each formula as an attribute, worked out once, on demand, from the given values.

    The values may be any kind of number. With rationals, a quantity that is undefined raises
    ZeroDivisionError.
    """

    def __new__(cls, given: dict[str, Any], has_intercept: bool) -> Quantities:
        quantities: Quantities = object.__new__(_with_formulas(has_intercept))
        quantities.__dict__ = given
        return quantities

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"{name} is neither given nor the name of a formula")


class _Formula:
    """An attribute that calls a formula on the attributes that its parameters name."""

    def __init__(self, function: Callable[..., Any]) -> None:
        code = function.__code__
        self.function, self.name = function, function.__name__
        self.getters = [attrgetter(name) for name in code.co_varnames[: code.co_argcount]]

    def __get__(self, quantities: Quantities, owner: type) -> Any:
        arguments = [getter(quantities) for getter in self.getters]
        value = quantities.__dict__[self.name] = self.function(*arguments)
        return value


@cache
def _with_formulas(has_intercept: bool) -> type[Quantities]:
    formulas = formulas_for(has_intercept)
    names = [name for name in dir(formulas) if not name.startswith("_")]
    attributes = {name: _Formula(getattr(formulas, name)) for name in names}
    return type("Quantities", (Quantities,), attributes)
