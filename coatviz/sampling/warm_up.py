"""Heuristic sweeps that bring a chain to the posterior's bulk. None of their draws is kept."""

import numpy as np

from coatviz.sampling.chain import Chain, Moves


def warm_up_sweep(
    chain: Chain, sweep: int, sweeps: int, beta: float, moves: Moves, generator: np.random.Generator
) -> None:
    chain.beta = beta * 0.1 ** max(0, 1 - sweep / (0.8 * sweeps))
    chain.sweep(moves, generator)
