"""Random draws inside kernels. A stream is an array of one uint64."""

import numpy as np

from coatviz.sampling.compiling import inlined
from coatviz.sampling.lanes import (
    LANES,
    lane,
    lanes_at_most,
    load,
    lowest_bit,
    running_sum,
    shifted,
    short_loop,
)


def new_stream(generator: np.random.Generator) -> np.ndarray:
    return generator.integers(2**64, size=1, dtype=np.uint64)


@inlined
def _bits(stream: np.ndarray) -> np.uint64:
    """SplitMix64 (Steele, Lea and Flood, 2014)."""
    stream[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = stream[0]
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def uniform(stream: np.ndarray) -> float:
    return np.int64(_bits(stream) >> np.uint64(11)) * 2.0**-53


@inlined
def below(stream: np.ndarray, bound: int) -> int:
    return int(uniform(stream) * bound)


@inlined
def locate(point: float, sums: np.ndarray, width: int, upto: np.ndarray) -> int:
    """The index whose stretch of the summed weights holds a point; `width` or more if rounding put it past
    them.

    `sums[i]` is the weight of i plus `sums[i - LANES]`, and `upto` is the running sum of its last block. So a
    lane is found first and then a place along it, with no branch that depends on the point.
    """
    chosen = lowest_bit(~np.int64(lanes_at_most(upto, point)))
    rest = point - shifted(upto)
    index = chosen + (chosen >> 4) * width
    for block in range(0, width, LANES):
        short_loop(block)
        index += (lanes_at_most(load(sums, block), rest) >> chosen & 1) * LANES
    return index


@inlined
def pick(stream: np.ndarray, sums: np.ndarray, width: int, last: np.ndarray) -> int:
    """Draw an index in proportion to its weight, from the sums that `locate` takes and their last block."""
    upto = running_sum(last)
    while True:
        index = locate(lane(upto, LANES - 1) * np.float32(uniform(stream)), sums, width, upto)
        if index < width:
            return index
