"""One chain through a run: its sweeps, its trace and its kept draws."""

import time
from dataclasses import dataclass, replace

import numpy as np

from coatviz.model import Settings
from coatviz.sampling.chain import Chain, Moves
from coatviz.sampling.chance import new_stream
from coatviz.sampling.draws import Draws, draw_of
from coatviz.sampling.scoring import perplexity, score
from coatviz.sampling.warm_up import warm_up_sweep

MAJOR_SHARE = 0.002
TRACED = ("seconds", "topics", "major_topics", "perplexity", "alpha", "gamma")
KEPT_STRETCHES = 4


@dataclass(frozen=True)
class Method:
    """How a run samples. The defaults are ours; the paper's sampler is a Method too."""

    warm_up: int = 300
    stretch: int = 50
    """Draws are summed over stretches of at least this many sweeps, and chains are compared after each."""
    limit: int = 1500
    """Where a run gives up waiting for its chains to agree."""
    cycle: int = 5
    """Tables are seated, and a draw is kept, once in so many sweeps."""
    moves: Moves = Moves()


PAPER = Method(warm_up=0, cycle=1, moves=Moves(tables=False, split_merges=0))


def stretch_of(sweep: int, method: Method) -> tuple[int, int]:
    """The sweep before, and the last sweep of, the stretch that holds a sweep.

    Stretches lengthen as a run goes on, so that the kept ones span about the latter half of its sampling.
    """
    start = method.warm_up
    while sweep > (end := start + method.stretch * max(1, (start - method.warm_up) // (6 * method.stretch))):
        start = end
    return start, end


@dataclass(eq=False)
class Walker:
    number: int
    chain: Chain
    settings: Settings
    method: Method
    beta: float
    trace: list[tuple[float, ...]]
    stretches: list[Draws]

    def walk(self, until: int, began: float) -> None:
        """Go on to a sweep. `began` is when sweep 0 was, by `time.monotonic`."""
        for sweep in range(len(self.trace), until + 1):
            if sweep:
                self._sweep(sweep)
            totals = self.chain.topics.totals
            fit = perplexity(score(self.chain, self.beta, self._back_off)[0])
            major = np.count_nonzero(totals > MAJOR_SHARE * totals.sum())
            seconds = time.monotonic() - began if sweep else 0.0
            self.trace.append(
                (seconds, np.count_nonzero(totals), major, fit, self.chain.alpha, self.chain.gamma)
            )

    def kept(self) -> list[Draws]:
        """The kept stretches or, before there is one, the present state."""
        return self.stretches or [draw_of(self.chain, self._back_off, np.zeros(1, np.uint64))]

    @property
    def _back_off(self) -> bool:
        return self.settings.hold_out == "patents"

    def _sweep(self, sweep: int) -> None:
        # Each sweep has its own generator, so a resumed run draws what an unbroken one would.
        generator = np.random.default_rng([self.settings.seed, self.number, sweep])
        method = self.method
        moves = replace(
            method.moves,
            seating=sweep % method.cycle == 0,
            alpha=self.settings.alpha is None,
            gamma=self.settings.gamma is None,
        )
        if sweep <= method.warm_up:
            warm_up_sweep(self.chain, sweep, method.warm_up, self.beta, moves, generator)
            return
        self.chain.beta = self.beta
        self.chain.sweep(moves, generator)
        if moves.seating:
            draw = draw_of(self.chain, self._back_off, new_stream(generator))
            if sweep - method.cycle <= stretch_of(sweep, method)[0]:
                self.stretches = [*self.stretches, draw][-KEPT_STRETCHES:]
            else:
                self.stretches[-1] += draw
