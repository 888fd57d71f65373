"""The net's layers, in LLVM's own language. Their sums stay in vector registers, which plain loops do not manage."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ginreplay.engine.kernels.machine import operation

_WORD = 64  # Units whose firing is held in one machine word.
COMPARED_AT_ONCE = _WORD
"""The site's build lowers this, because LLVM cannot compile so wide a comparison to WebAssembly."""


class _Vectors:
    """Reads and writes stretches of an array as single vectors."""

    def __init__(self, context: Any, builder: Any, array_type: Any, array: Any) -> None:
        self._builder, self._data = builder, context.make_array(array_type)(context, builder, array).data
        self._item = context.get_data_type(array_type.dtype)

    def _pointer(self, start: Any, width: int) -> Any:
        first = self._builder.gep(self._data, [cgutils.intp_t(start) if isinstance(start, int) else start])
        return self._builder.bitcast(first, ir.VectorType(self._item, width).as_pointer())

    def read(self, start: Any, width: int) -> Any:
        return self._builder.load(self._pointer(start, width), align=4)

    def write(self, vector: Any) -> None:
        self._builder.store(vector, self._pointer(0, vector.type.count), align=4)


def _arrays(context: Any, builder: Any, signature: Any, args: Any) -> list[_Vectors]:
    pairs = zip(signature.args, args, strict=True)
    return [_Vectors(context, builder, kind, value) for kind, value in pairs if isinstance(kind, types.Array)]


def _add(builder: Any, total: Any, term: Any) -> None:
    builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)


def _firing(builder: Any, inputs: _Vectors, first: int, units: int) -> Any:
    """A word with a bit for each of these units that is above zero."""
    word = cgutils.intp_t(0)
    for place in range(0, units, COMPARED_AT_ONCE):
        some = inputs.read(first + place, min(units - place, COMPARED_AT_ONCE))
        bits = builder.bitcast(builder.fcmp_ordered(">", some, some.type(None)), ir.IntType(some.type.count))
        word = builder.or_(word, builder.shl(builder.zext(bits, word.type), word.type(place)))
    return word


@operation
def sum_rows(_: Any, length: Any, width: Any, net: Any, rows: Any, out: Any) -> Any:
    """out = the sum of `length` numbered rows of the embedding table, with which the net starts."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        table, numbers, result = _arrays(context, builder, signature, args)
        lanes = width.literal_value
        total = cgutils.alloca_once_value(builder, ir.VectorType(ir.FloatType(), lanes)(None))
        with cgutils.for_range(builder, cgutils.intp_t(length.literal_value)) as loop:
            row = builder.extract_element(numbers.read(loop.index, 1), cgutils.int32_t(0))
            _add(builder, total, table.read(builder.mul(row, row.type(lanes)), lanes))
        result.write(builder.load(total))

    return types.void(length, width, net, rows, out), build


@operation
def dense(_: Any, height: Any, width: Any, start: Any, net: Any, units: Any, out: Any) -> Any:
    """out = relu(units) @ weights + biases, for the layer at net[start:]. Most units do not fire, and cost nothing."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        weights, inputs, result = _arrays(context, builder, signature, args)
        rows, lanes, number = height.literal_value, width.literal_value, cgutils.intp_t
        total = cgutils.alloca_once_value(builder, weights.read(start.literal_value + rows * lanes, lanes))
        for first in range(0, rows, _WORD):
            left = cgutils.alloca_once_value(builder, _firing(builder, inputs, first, min(rows - first, _WORD)))
            with cgutils.for_range(builder, builder.ctpop(builder.load(left))):
                bits = builder.load(left)
                builder.store(builder.and_(bits, builder.sub(bits, number(1))), left)
                unit = builder.add(builder.cttz(bits, cgutils.true_bit), number(first))
                row = weights.read(builder.add(builder.mul(unit, number(lanes)), number(start.literal_value)), lanes)
                scale = inputs.read(unit, 1)
                scale = builder.shuffle_vector(scale, scale, ir.VectorType(cgutils.int32_t, lanes)(None))
                _add(builder, total, builder.fmul(row, scale, flags=["contract"]))
        result.write(builder.load(total))

    return types.void(height, width, start, net, units, out), build
