"""Machine operations that numba lacks, written in LLVM's own language."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def _operation(function: Callable[..., Any]) -> Any:
    return intrinsic(prefer_literal=True)(function)


@_operation
def count(_: Any, bits: Any) -> Any:
    """The number of cards in a bit set."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@_operation
def lowest_place(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.cttz(args[0], cgutils.false_bit)


@_operation
def free_places(_: Any, bits: Any) -> Any:
    """The number of clear bits above the highest that is set: 64 for none."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctlz(args[0], cgutils.false_bit)


@_operation
def scratch(_: Any, size: Any, dtype: Any) -> Any:
    """An array of constant size on the stack, which lives until the calling function returns."""
    array_type = types.Array(dtype.dtype, 1, "C")

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        item = context.get_data_type(dtype.dtype)
        array, step = context.make_array(array_type)(context, builder), context.get_abi_sizeof(item)
        data = cgutils.alloca_once(builder, item, size=size.literal_value)
        shape, strides = ([context.get_constant(types.intp, number)] for number in (size.literal_value, step))
        context.populate_array(array, data=data, shape=shape, strides=strides, itemsize=step, meminfo=None)
        return array._getvalue()

    return array_type(size, dtype), build


def _lanes(context: Any, builder: Any, array_type: Any, array: Any, start: Any, width: int) -> Any:
    """A pointer to array[start : start + width], as one vector."""
    first = builder.gep(context.make_array(array_type)(context, builder, array).data, [start])
    return builder.bitcast(first, ir.VectorType(context.get_data_type(array_type.dtype), width).as_pointer())


@_operation
def weighted_sum(_: Any, width: Any, weights: Any, starts: Any, scales: Any, length: Any, out: Any) -> Any:
    """out[:width] = the sum of scales[i] * weights[starts[i]:][:width] for i below `length`.

    This is a whole layer of the net. The sum stays in vector registers, which a plain loop does not manage.
    """

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def at(argument: int, start: Any, width: int) -> Any:
            return _lanes(context, builder, signature.args[argument], args[argument], start, width)

        lanes = width.literal_value
        total = cgutils.alloca_once_value(builder, ir.VectorType(ir.FloatType(), lanes)(None))
        with cgutils.for_range(builder, args[4]) as loop:
            start = builder.extract_element(builder.load(at(2, loop.index, 1), align=8), cgutils.int32_t(0))
            scale = builder.load(at(3, loop.index, 1), align=4)
            scale = builder.shuffle_vector(scale, scale, ir.VectorType(cgutils.int32_t, lanes)(None))
            term = builder.fmul(builder.load(at(1, start, lanes), align=4), scale, flags=["contract"])
            builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        builder.store(builder.load(total), at(5, cgutils.intp_t(0), lanes), align=4)

    return types.void(width, weights, starts, scales, types.int64, out), build
