"""One chain through a run: its sweeps, its trace and its kept draws."""

import time
from dataclasses import dataclass, replace

import numpy as np

from coatviz.model import MAJOR_SHARE, Settings
from coatviz.sampling.chain import Chain
from coatviz.sampling.chance import new_stream
from coatviz.sampling.draws import Draws, draw_of
from coatviz.sampling.schedule import KEPT_STRETCHES, Schedule
from coatviz.sampling.scoring import perplexity, score
from coatviz.sampling.warm_up import warm_up_sweep

TRACED = ("seconds", "topics", "major_topics", "perplexity", "alpha", "gamma")


@dataclass(eq=False)
class Walker:
    number: int
    chain: Chain
    settings: Settings
    beta: float
    trace: list[tuple[float, ...]]
    stretches: list[Draws]

    def walk(self, schedule: Schedule, until: int, began: float) -> None:
        """Go on to a sweep. `began` is when sweep 0 was, by `time.monotonic`."""
        for sweep in range(len(self.trace), until + 1):
            if sweep:
                self._sweep(schedule, sweep)
            totals = self.chain.topics.totals
            fit = perplexity(score(self.chain, self.beta, self._back_off)[0])
            live, major = (int((totals > share * totals.sum()).sum()) for share in (0, MAJOR_SHARE))
            seconds = time.monotonic() - began if sweep else 0.0
            self.trace.append((seconds, live, major, fit, self.chain.alpha, self.chain.gamma))

    def kept(self) -> list[Draws]:
        """The kept stretches or, before there is one, the present state."""
        return self.stretches or [draw_of(self.chain, self._back_off, np.zeros(1, np.uint64))]

    @property
    def _back_off(self) -> bool:
        return self.settings.hold_out == "patents"

    def _sweep(self, schedule: Schedule, sweep: int) -> None:
        # Each sweep has its own generator, so a resumed run draws what an unbroken one would.
        generator = np.random.default_rng([self.settings.seed, self.number, sweep])
        moves = replace(
            schedule.moves,
            seating=sweep % schedule.cycle == 0,
            alpha=self.settings.alpha is None,
            gamma=self.settings.gamma is None,
        )
        if sweep <= schedule.warm_up and schedule.warming >> self.number & 1:
            steps = schedule.warm_up_pass
            warm_up_sweep(self.chain, (sweep - 1) % steps + 1, steps, self.beta, moves, generator)
            return
        self.chain.beta = self.beta
        self.chain.sweep(moves, generator)
        if moves.seating and sweep > schedule.warm_up:
            draw = draw_of(self.chain, self._back_off, new_stream(generator))
            if sweep - schedule.cycle <= schedule.stretch_of(sweep)[0]:
                self.stretches = [*self.stretches, draw][-KEPT_STRETCHES:]
            else:
                self.stretches[-1] += draw
