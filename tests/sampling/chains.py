"""Small chains for tests."""

from dataclasses import replace

import numpy as np

from coatviz.model import Settings
from coatviz.sampling.chain import Chain, starting_position
from coatviz.sampling.desk import WINDOW
from coatviz.sampling.problem import lay_out
from tests.sampling.oracle import features

ALPHA, BETA, GAMMA = 0.7, 0.3, 1.5


def problem_of(corpus, model="infinite"):
    """With no word held out."""
    return lay_out(corpus, Settings(model, topics=2 if model == "finite" else None), held_out_share=0)


def chain_of(problem, fixed=None, alpha=ALPHA, beta=BETA, gamma=GAMMA, window=WINDOW):
    start = starting_position(problem, fixed or 2, not fixed, np.random.default_rng(0))
    return Chain(problem, replace(start, alpha=alpha, gamma=gamma), beta, window)


def sampled_features(chain, moves, sweeps):
    generator, rows = np.random.default_rng(1), []
    for _ in range(sweeps + 50):
        chain.sweep(moves, generator)
        rows.append(features(chain.problem, chain.picks.topic.tolist(), chain.picks.offer.tolist()))
    return rows[50:]
