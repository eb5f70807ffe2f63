"""How Python functions become machine code: `@traced` for the steps, `Kernel` for the loops."""

import os
import zlib
from collections.abc import Callable
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import intrinsic, models, register_model

from numeric.compiled.lanes import VECTOR, Lanes, Memory, spread


class _LanesType(types.Type):
    """What Numba calls `Lanes`."""


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, VECTOR)


_TYPES = {
    VECTOR: _LanesType("Lanes"),
    ir.DoubleType(): types.float64,
    ir.IntType(64): types.int64,
    ir.IntType(1): types.boolean,
}


def _wrapped(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """A Numba value, as a traced function sees it."""
    if isinstance(kind, types.BaseTuple):
        items = zip(kind, cgutils.unpack_tuple(builder, value, len(kind)), strict=True)
        return tuple(_wrapped(context, builder, *item) for item in items)
    if isinstance(kind, types.Array):
        pointer = context.make_array(kind)(context, builder, value).data
        return Memory(builder, pointer, context.get_data_type(kind.dtype))
    if kind == types.none:
        return None
    if isinstance(kind, types.Integer):
        value = context.cast(builder, value, kind, types.int64)
    return spread(builder, value) if kind == types.float64 else Lanes(builder, value)


def _unwrapped(context: Any, builder: Any, result: Any) -> tuple[Any, Any]:
    """The Numba type and value of what a traced function returns."""
    if result is None:
        return types.none, context.get_dummy_value()
    if isinstance(result, Lanes):
        return _TYPES[result.value.type], result.value
    kinds, values = zip(*(_unwrapped(context, builder, item) for item in result), strict=True)
    kind = types.BaseTuple.from_types(kinds)
    return kind, context.make_tuple(builder, kind, values)


def traced(function: Callable[..., Any]) -> Any:
    """Let a kernel call a straight-line function of `Lanes`, `Memory`, None and tuples of them.

    A float argument arrives in every lane.
    """

    def trace(context: Any, builder: Any, kind: Any, arguments: Any) -> tuple[Any, Any]:
        return _unwrapped(context, builder, function(*_wrapped(context, builder, kind, arguments)))

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return trace(context, builder, *signature.args, *arguments)[1]

    def typed(_: Any, *kinds: Any) -> Any:
        kind = types.StarArgTuple.from_types(kinds)
        # A trial run, whose code is thrown away, shows the type of the result.
        context = cpu_target.target_context
        shape = ir.FunctionType(ir.VoidType(), [context.get_value_type(kind)])
        trial = ir.Function(ir.Module(), shape, "trial")
        result, _ = trace(context, ir.IRBuilder(trial.append_basic_block()), kind, trial.args[0])
        return result(kind), emit

    typed.__name__ = getattr(function, "func", function).__name__
    return intrinsic(typed)


def subroutine(function: Callable[..., Any]) -> Any:
    """Let a kernel call an ordinary function."""
    return numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)(function)


def _fingerprint() -> int:
    here = Path(__file__).parent
    sources = [*sorted(here.glob("*.py")), here.parent / "formulas.py"]
    return zlib.crc32(b"".join(source.read_bytes() for source in sources))


def _parameter(name: str) -> Any:
    if name.endswith("[]"):
        item = getattr(types, name.removeprefix("const ").removesuffix("[]"))
        return types.Array(item, 1, "C", readonly=name.startswith("const "))
    return getattr(types, name)


class Kernel(dict[tuple[str, ...], Callable[..., Any]]):
    """A function, compiled on first use for each list of parameter types.

    A type is a name such as `int64` or `none`, an array `float64[]`, or one that is only read,
    `const float64[]`. Naming them spares a compilation for each mix of read-only arguments.
    """

    def __init__(self, function: Any, *, nogil: bool = True) -> None:
        self.function, self.nogil = function, nogil

    def __missing__(self, parameters: tuple[str, ...]) -> Any:
        # Numba notices a change to the function's own file only, and files its cache by name.
        function = FunctionType(self.function.__code__, self.function.__globals__)
        function.__qualname__ += f"_{zlib.crc32(repr(parameters).encode(), _fingerprint()):x}"
        signature = tuple(map(_parameter, parameters))
        options = {"nogil": self.nogil, "error_model": "numpy", "no_cfunc_wrapper": True}
        try:
            compiled = numba.njit(signature, cache=True, **options)(function)
        except RuntimeError, OSError:  # There is nowhere to write a cache.
            compiled = numba.njit(signature, **options)(function)
        return self.setdefault(parameters, compiled)


def unchecked(kernel: Any) -> Any:
    """A compiled kernel that skips the check of its arguments. They must have its very types."""
    return kernel.get_overload(kernel.signatures[0])


if hasattr(os, "register_at_fork"):
    # A child must not inherit the lock from a thread that it does not have.
    os.register_at_fork(
        before=global_compiler_lock.acquire,
        after_in_parent=global_compiler_lock.release,
        after_in_child=global_compiler_lock.release,
    )


def cores() -> int:
    return int(numba.config.NUMBA_NUM_THREADS)
