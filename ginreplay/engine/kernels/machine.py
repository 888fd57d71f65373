"""Machine operations that numba lacks, written in LLVM's own language."""

from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


def operation(function: Callable[..., Any]) -> Any:
    return intrinsic(prefer_literal=True)(function)


@operation
def count(_: Any, bits: Any) -> Any:
    """The number of cards in a bit set."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@operation
def lowest_place(_: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.cttz(args[0], cgutils.false_bit)


@operation
def free_places(_: Any, bits: Any) -> Any:
    """The number of clear bits above the highest that is set: 64 for none."""
    return types.int64(types.int64), lambda context, builder, signature, args: builder.ctlz(args[0], cgutils.false_bit)


@operation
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
