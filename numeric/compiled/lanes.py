"""Eight floats at a time.

Numba vectorises a loop only if it may reorder the additions, which would undo compensated sums. So
the vectors are explicit here. A function marked `@traced` is straight-line Python on `Lanes`. It
runs once, while Numba compiles its caller, and each operation that it meets emits one instruction.
LLVM maps those to the vectors that the processor has.
"""

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir
from numba.core import cgutils

WIDTH = 8
_FLOAT, _INT, _LANE, _BYTE = ir.DoubleType(), ir.IntType(64), ir.IntType(32), ir.IntType(8)
VECTOR = ir.VectorType(_FLOAT, WIDTH)


def _binary(instruction: str, *, swapped: bool = False) -> Callable[[Lanes, Lanes | float], Lanes]:
    def operator(self: Lanes, other: Lanes | float) -> Lanes:
        operands = self.value, self.like(other).value
        return self.emit(instruction, *(operands[::-1] if swapped else operands))

    return operator


def _comparison(sign: str) -> Callable[[Lanes, Lanes | float], Lanes]:
    return lambda self, other: self.emit("fcmp_ordered", sign, self.value, self.like(other).value)


class Lanes:
    """A value in the code being compiled: eight floats, eight truth values or one number."""

    def __init__(self, builder: Any, value: Any) -> None:
        self.builder, self.value = builder, value

    __add__ = __radd__ = _binary("fadd")
    __mul__ = __rmul__ = _binary("fmul")
    __sub__, __rsub__ = _binary("fsub"), _binary("fsub", swapped=True)
    __truediv__ = _binary("fdiv")
    __and__, __or__ = _binary("and_"), _binary("or_")
    # Each of these is false for NaN.
    __lt__, __le__, equals = _comparison("<"), _comparison("<="), _comparison("==")
    __gt__, __ge__ = _comparison(">"), _comparison(">=")

    def emit(self, instruction: str, *operands: Any) -> Lanes:
        return Lanes(self.builder, getattr(self.builder, instruction)(*operands))

    def like(self, other: Lanes | float) -> Lanes:
        """`other`, where a Python number stands for itself in every lane."""
        if isinstance(other, Lanes):
            return other
        return Lanes(self.builder, ir.Constant(VECTOR, [float(other)] * WIDTH))

    def _call(self, name: str, *others: Lanes | float) -> Lanes:
        operands = [self.like(operand).value for operand in (self, *others)]
        kind = ir.FunctionType(VECTOR, [VECTOR] * len(operands))
        function = cgutils.get_or_insert_function(self.builder.module, kind, f"llvm.{name}.v8f64")
        return self.emit("call", function, operands)

    def __neg__(self) -> Lanes:
        return self.emit("fneg", self.value)

    def __abs__(self) -> Lanes:
        return self._call("fabs")

    def sqrt(self) -> Lanes:
        return self._call("sqrt")

    def rounded(self) -> Lanes:
        return self._call("rint")

    def fma(self, factor: Lanes | float, addend: Lanes | float) -> Lanes:
        """self * factor + addend, rounded once."""
        return self._call("fma", factor, addend)

    def choose(self, if_true: Lanes | float, if_false: Lanes | float) -> Lanes:
        return self.emit("select", self.value, self.like(if_true).value, self.like(if_false).value)

    def max(self, other: Lanes) -> Lanes:
        """The greater in each lane. It is `self` if either is NaN."""
        return (other > self).choose(other, self)

    def all(self) -> Lanes:
        bits = self.builder.bitcast(self.value, ir.IntType(WIDTH))
        return self.emit("icmp_signed", "==", bits, bits.type(-1))

    def false_lanes(self) -> Lanes:
        """An integer in which bit k is set if lane k is false."""
        bits = self.builder.bitcast(self.value, ir.IntType(WIDTH))
        return self.emit("zext", self.builder.not_(bits), _INT)

    def shuffled(self, order: Sequence[int], other: Lanes | None = None) -> Lanes:
        """The given lanes, where those of `other` are numbered from WIDTH."""
        indices = ir.Constant(ir.VectorType(_LANE, WIDTH), list(order))
        return self.emit("shuffle_vector", self.value, (other or self).value, indices)

    def swapped(self, distance: int) -> Lanes:
        return self.shuffled([lane ^ distance for lane in range(WIDTH)])

    def largest(self) -> Lanes:
        """The greatest lane, in every lane."""
        result = self
        for distance in (4, 2, 1):
            result = result.max(result.swapped(distance))
        return result

    def lane(self, index: int) -> Lanes:
        return self.emit("extract_element", self.value, _LANE(index))

    def lanes_below(self, stop: Lanes) -> Lanes:
        """For an index: whether, in lane k, it is still below `stop` when k is added."""
        left = self.builder.sitofp(self.builder.sub(stop.value, self.value), _FLOAT)
        ranks = Lanes(self.builder, ir.Constant(VECTOR, [float(lane) for lane in range(WIDTH)]))
        return ranks < spread(self.builder, left)

    def whole_total(self) -> Lanes:
        """The sum of lanes that hold whole numbers, as one 64-bit integer."""
        total = self.emit("fptosi", self.value, ir.VectorType(_INT, WIDTH))
        for distance in (4, 2, 1):
            total = total.emit("add", total.value, total.swapped(distance).value)
        return total.lane(0)


type Pair = tuple[Lanes, Lanes]
type Several = tuple[Lanes, ...]


def transposed(rows: Sequence[Lanes]) -> Sequence[Lanes]:
    """Lane k of the j-th result is lane j of the k-th of eight values."""
    for _ in range(3):
        pairs = list(zip(rows[::2], rows[1::2], strict=True))
        rows = [a.shuffled(range(odd, 2 * WIDTH, 2), b) for odd in (0, 1) for a, b in pairs]
    return rows


def spread(builder: Any, number: Any) -> Lanes:
    vector = builder.insert_element(ir.Constant(VECTOR, None), number, _LANE(0))
    return Lanes(builder, vector).shuffled([0] * WIDTH)


class Memory:
    """A contiguous array in the code being compiled. Nothing here checks its bounds."""

    def __init__(self, builder: Any, pointer: Any, item: Any) -> None:
        self.builder, self.pointer, self.item = builder, pointer, item

    def _address(self, index: Any, offset: int = 0) -> Any:
        return self.builder.gep(self.pointer, [self.builder.add(index, _INT(offset))])

    def _vector(self, index: Lanes, offset: int) -> Any:
        kind = ir.VectorType(self.item, WIDTH).as_pointer()
        return self.builder.bitcast(self._address(index.value, offset), kind)

    def _widened(self, items: Any, kind: Any) -> Any:
        """As float64, from that or from float32 or truth values."""
        if self.item == _FLOAT:
            return items
        return (self.builder.uitofp if self.item == _BYTE else self.builder.fpext)(items, kind)

    def load(self, index: Lanes, offset: int = 0) -> Lanes:
        vector = self.builder.load(self._vector(index, offset), align=1)
        return Lanes(self.builder, self._widened(vector, VECTOR))

    @property
    def holds_integers(self) -> bool:
        return bool(self.item == _INT)

    def load_bits(self, index: Lanes, stop: Lanes, mask: int) -> Lanes:
        """Like `load_padded` with 0, for 64-bit integers: their bits in `mask`, as floats."""
        builder, integers = self.builder, ir.VectorType(_INT, WIDTH)
        floats = Memory(builder, builder.bitcast(self.pointer, _FLOAT.as_pointer()), _FLOAT)
        bits = builder.bitcast(floats.load_padded(index, stop, 0).value, integers)
        return index.emit("sitofp", builder.and_(bits, integers([mask] * WIDTH)), VECTOR)

    def store(self, values: Lanes, index: Lanes, offset: int = 0) -> None:
        self.builder.store(values.value, self._vector(index, offset), align=1)

    def _number(self, index: Any, offset: int) -> Any:
        return self._widened(self.builder.load(self._address(index, offset), align=1), _FLOAT)

    def item_at(self, index: Lanes, offset: int = 0) -> Lanes:
        return Lanes(self.builder, self.builder.load(self._address(index.value, offset)))

    def gather(self, indices: Sequence[Lanes], offset: int = 0) -> Lanes:
        """One item for each lane."""
        vector = ir.Constant(VECTOR, None)
        for lane, index in enumerate(indices):
            number = self._number(index.value, offset)
            vector = self.builder.insert_element(vector, number, _LANE(lane))
        return Lanes(self.builder, vector)

    def scatter(self, values: Lanes, indices: Sequence[Lanes], offset: int = 0) -> None:
        for lane, index in enumerate(indices):
            self.builder.store(values.lane(lane).value, self._address(index.value, offset))

    def spread(self, index: Lanes, offset: int = 0) -> Lanes:
        """One item, in every lane."""
        return spread(self.builder, self._number(index.value, offset))

    def load_padded(self, index: Lanes, stop: Lanes, padding: Lanes | float) -> Lanes:
        """Like `load`, with `padding` in place of the items from `stop` on."""
        builder = self.builder
        result = cgutils.alloca_once(builder, VECTOR)
        left = builder.sub(stop.value, index.value)
        with builder.if_else(builder.icmp_signed(">=", left, _INT(WIDTH)), True) as (full, short):
            with full:
                builder.store(self.load(index).value, result)
            with short:
                values = self.gather(steps(index, stop, Lanes(builder, _INT(1))))
                builder.store(index.lanes_below(stop).choose(values, padding).value, result)
        return Lanes(builder, builder.load(result))

    def prefetch(self, index: Lanes, offset: int = 0) -> None:
        """Ask for an item to be brought into the cache. It may lie outside the array."""
        address = self.builder.bitcast(self._address(index.value, offset), cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [address.type, _LANE, _LANE, _LANE])
        function = self.builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        self.builder.call(function, [address, _LANE(0), _LANE(3), _LANE(1)])


def steps(start: Lanes, stop: Lanes, step: Lanes) -> list[Lanes]:
    """An index for each lane, from `start` by `step`. The last one below `stop` is repeated."""
    builder, indices = start.builder, [start]
    while len(indices) < WIDTH:
        last = indices[-1].value
        following = builder.add(last, step.value)
        inside = builder.icmp_signed("<", following, stop.value)
        indices.append(start.emit("select", inside, following, last))
    return indices
