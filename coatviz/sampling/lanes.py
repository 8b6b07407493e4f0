"""Sixteen float32 values as one number inside a kernel.

LLVM lowers each operation to the widest vector instructions of the machine. Its own vectoriser will not do
this for us: the loops are a few steps long and end in a running sum.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

LANES = 16
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTEGERS = ir.VectorType(ir.IntType(32), LANES)
_MANTISSA_BITS, _EXPONENT_BIAS = 23, 127


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def aligned_zeros(*shape: int) -> np.ndarray:
    """A float32 array that starts on a cache line, so that no load straddles two."""
    size = int(np.prod(shape))
    memory = np.zeros(size + LANES, np.float32)
    skip = -memory.ctypes.data // 4 % LANES
    return memory[skip : skip + size].reshape(shape)


def _shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, _INTEGERS(order))


def _lower(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """An array as its first float's address, a float in every lane, and an integer as an offset."""
    if isinstance(kind, types.Array):
        return context.make_array(kind)(context, builder, value).data
    if isinstance(kind, types.Float):
        single = context.cast(builder, value, kind, types.float32)
        first = builder.insert_element(_FLOATS(None), single, ir.IntType(32)(0))
        return _shuffle(builder, first, first, [0] * LANES)
    return context.cast(builder, value, kind, types.intp) if isinstance(kind, types.Integer) else value


def _instruction(returns: Any) -> Callable[[Callable], Any]:
    """Turn `emit(builder, *values)` into a function that kernels can call."""

    def define(emit: Callable) -> Any:
        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            lowered = [_lower(context, builder, *each) for each in zip(signature.args, values, strict=True)]
            return emit(builder, *lowered)

        by_arity = {
            1: lambda _, a: (returns(a), generate),
            2: lambda _, a, b: (returns(a, b), generate),
            3: lambda _, a, b, c: (returns(a, b, c), generate),
        }
        return intrinsic(by_arity[emit.__code__.co_argcount - 1])

    return define


def _address(builder: Any, array: Any, offset: Any) -> Any:
    return builder.bitcast(builder.gep(array, [offset]), _FLOATS.as_pointer())


@_instruction(_lanes)
def spread(builder: Any, number: Any) -> Any:
    return number


@_instruction(_lanes)
def load(builder: Any, array: Any, offset: Any) -> Any:
    return builder.load(_address(builder, array, offset), align=4)


@_instruction(types.void)
def store(builder: Any, array: Any, offset: Any, values: Any) -> None:
    builder.store(values, _address(builder, array, offset), align=4)
    _keep_rolled(builder)


def _keep_rolled(builder: Any) -> None:
    """LLVM may not copy a convergent call, so an empty one keeps it from unrolling a loop of a few steps."""
    nothing = ir.InlineAsm(ir.FunctionType(ir.VoidType(), []), "", "", side_effect=True)
    builder.call(nothing, [], attrs=("convergent",))


@_instruction(types.void)
def short_loop(builder: Any, _: Any) -> None:
    _keep_rolled(builder)


@_instruction(_lanes)
def replaced(builder: Any, values: Any, number: Any, value: Any) -> Any:
    """The values with another in one lane. A lane out of range changes nothing."""
    number = builder.insert_element(_INTEGERS(None), builder.trunc(number, ir.IntType(32)), ir.IntType(32)(0))
    chosen = builder.icmp_signed(
        "==", _shuffle(builder, number, number, [0] * LANES), _INTEGERS(list(range(LANES)))
    )
    return builder.select(chosen, value, values)


@_instruction(types.void)
def prefetch(builder: Any, array: Any, offset: Any) -> None:
    word = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
    function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    address = builder.bitcast(builder.gep(array, [offset]), cgutils.voidptr_t)
    builder.call(function, [address, word(0), word(3), word(1)])  # to read, into every cache, as data


@_instruction(_lanes)
def larger(builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", first, second), first, second)


@_instruction(types.uint16)
def lanes_at_most(builder: Any, values: Any, bound: Any) -> Any:
    """A bit for each lane that does not exceed the bound."""
    return builder.bitcast(builder.fcmp_ordered("<=", values, bound), ir.IntType(LANES))


@_instruction(types.intp)
def lowest_bit(builder: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set. There must be one."""
    return builder.cttz(bits, ir.IntType(1)(1))


@_instruction(_lanes)
def shifted(builder: Any, values: Any) -> Any:
    """Each lane moved up by one, with zero first."""
    return _shuffle(builder, _FLOATS(None), values, list(range(LANES - 1, 2 * LANES - 1)))


@_instruction(_lanes)
def running_sum(builder: Any, values: Any) -> Any:
    """Summed within each four lanes first, where shuffles are quickest."""

    zeros, lanes = _FLOATS(None), range(LANES)
    for step in (1, 2):
        order = [lane - step if lane % 4 >= step else LANES for lane in lanes]
        values = builder.fadd(values, _shuffle(builder, values, zeros, order))
    orders = ([end if lane > end else LANES for lane in lanes] for end in (3, 7, 11))
    first, second, third = (_shuffle(builder, values, zeros, order) for order in orders)
    return builder.fadd(builder.fadd(values, first), builder.fadd(second, third))


def _across(builder: Any, values: Any, combine: Callable) -> Any:
    for step in (1, 2, 4, 8):
        values = combine(values, _shuffle(builder, values, values, [lane ^ step for lane in range(LANES)]))
    return values


@_instruction(_lanes)
def total(builder: Any, values: Any) -> Any:
    """The sum of the lanes, in every lane."""
    return _across(builder, values, builder.fadd)


@_instruction(_lanes)
def largest(builder: Any, values: Any) -> Any:
    """The largest lane, in every lane."""
    return _across(builder, values, lambda a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))


@_instruction(types.float32)
def lane(builder: Any, values: Any, number: Any) -> Any:
    return builder.extract_element(values, number)


@_instruction(_lanes)
def exponent(builder: Any, values: Any) -> Any:
    """floor(log2) of positive values, and -127 of zero."""
    biased = builder.lshr(builder.bitcast(values, _INTEGERS), _INTEGERS([_MANTISSA_BITS] * LANES))
    return builder.sitofp(builder.sub(biased, _INTEGERS([_EXPONENT_BIAS] * LANES)), _FLOATS)


@_instruction(_lanes)
def power_of_two(builder: Any, exponents: Any) -> Any:
    """2 to whole powers from -126 to 127, and zero at -127."""
    biased = builder.add(builder.fptosi(exponents, _INTEGERS), _INTEGERS([_EXPONENT_BIAS] * LANES))
    return builder.bitcast(builder.shl(biased, _INTEGERS([_MANTISSA_BITS] * LANES)), _FLOATS)


def _define_arithmetic(symbol: Callable, name: str) -> None:
    apply = _instruction(_lanes)(lambda builder, a, b: getattr(builder, name)(a, b, flags=["contract"]))

    @overload(symbol, jit_options={"forceinline": True})
    def choose(a: Any, b: Any) -> Any:
        def compute(a: Any, b: Any) -> Any:
            return apply(a, b)

        return compute if _lanes in (a, b) else None


_define_arithmetic(operator.add, "fadd")
_define_arithmetic(operator.sub, "fsub")
_define_arithmetic(operator.mul, "fmul")
_define_arithmetic(operator.truediv, "fdiv")
