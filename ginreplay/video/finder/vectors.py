"""The inner loop of a convolution, in LLVM's own language, so that its sums stay in vector registers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from ginreplay.engine.kernels.machine import operation


@operation
def add_block(
    _: Any,
    places: Any,
    lanes: Any,
    source: Any,
    starts: Any,
    taps: Any,
    depth: Any,
    weights: Any,
    sums: Any,
) -> Any:
    """For `places` pixels and `lanes` channels: sums += source[start + tap + each of depth] * the next weights."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        def array(index: int) -> Any:
            return context.make_array(signature.args[index])(context, builder, args[index])

        def item(of: Any, index: Any) -> Any:
            return builder.load(builder.gep(of.data, [index]))

        def vector_at(of: Any, index: Any) -> Any:
            return builder.gep(builder.bitcast(of.data, vector.as_pointer()), [index])

        vector = ir.VectorType(ir.FloatType(), lanes.literal_value)
        first_lane = ir.VectorType(cgutils.int32_t, vector.count)(None)
        values, firsts, offsets, rows, results = map(array, (2, 3, 4, 6, 7))
        pixels = [cgutils.intp_t(place) for place in range(places.literal_value)]
        totals = [cgutils.alloca_once_value(builder, builder.load(vector_at(results, p), align=4)) for p in pixels]
        with cgutils.for_range(builder, offsets.nitems) as tap:
            origins = [builder.add(item(firsts, pixel), item(offsets, tap.index)) for pixel in pixels]
            with cgutils.for_range(builder, args[5]) as channel:
                number = builder.add(builder.mul(tap.index, args[5]), channel.index)
                row = builder.load(vector_at(rows, number), align=4)
                for origin, total in zip(origins, totals, strict=True):
                    value = item(values, builder.add(origin, channel.index))
                    value = builder.insert_element(vector(None), value, cgutils.int32_t(0))
                    term = builder.fmul(row, builder.shuffle_vector(value, value, first_lane), flags=["contract"])
                    builder.store(builder.fadd(builder.load(total), term, flags=["contract"]), total)
        for pixel, total in zip(pixels, totals, strict=True):
            builder.store(builder.load(total), vector_at(results, pixel), align=4)

    return types.void(places, lanes, source, starts, taps, depth, weights, sums), build
