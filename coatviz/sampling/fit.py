"""A whole fit: several chains, side by side, until they agree."""

import os
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.corpus import Corpus
from coatviz.model import Result, Settings
from coatviz.sampling.chain import Chain, Position, starting_position
from coatviz.sampling.detail import beta_for
from coatviz.sampling.draws import Draws, summed
from coatviz.sampling.judging import FEWEST_SWEEPS, finding, judge, stragglers
from coatviz.sampling.packing import pack, unpack
from coatviz.sampling.pooling import pool
from coatviz.sampling.problem import lay_out
from coatviz.sampling.schedule import Schedule
from coatviz.sampling.scoring import perplexity
from coatviz.sampling.walker import TRACED, Walker

FAR_APART = (1, 200)
ROUND_SECONDS = 0.5
EXTENSION = 1000
LITTLE_TEXT = 1000
STORED_PLAN = ("warm_up_pass", "passes", "most_passes", "warming", "limit", "at_least")
SHORTEST_FULL_WARM_UP = 10
"""So many sweeps meet every kernel."""
COMPARED_SWEEPS = 20
"""A pass of warm-up is judged on its last sweeps."""


class Fit:
    """Call `advance` until `done`. A Fit made from another's `state` goes on exactly as that one would."""

    def __init__(
        self,
        corpus: Corpus,
        settings: Settings,
        state: Mapping[str, np.ndarray] | None = None,
        schedule: Schedule | None = None,
    ) -> None:
        settings.check(corpus)
        self.settings, self.problem = settings, lay_out(corpus, settings)
        self.tokens = len(self.problem.training.words)
        schedule = schedule or Schedule()
        if state is None:
            self.schedule = schedule.lasting(settings.sweeps) if settings.sweeps else schedule
            self.beta = beta_for(settings, self.problem)
            self._walkers = [self._started(number) for number in range(settings.chains)]
        else:
            self.schedule = replace(schedule, **dict(zip(STORED_PLAN, state["plan"].tolist(), strict=True)))
            self.beta = float(state["beta"])
            self._walkers = [self._resumed(number, state) for number in range(settings.chains)]
        self._began: float | None = None
        self._round = 1
        self._walk(0, 0.0)

    @property
    def sweep(self) -> int:
        return len(self._walkers[0].trace) - 1

    @property
    def done(self) -> bool:
        sweep, schedule = self.sweep, self.schedule
        if sweep >= schedule.limit:
            return True
        if sweep != schedule.next_check(sweep) or sweep < schedule.earliest_stop:
            return False
        # A lone chain has no other to wait for: it stops when it agrees with itself.
        copies = 2 if len(self._walkers) == 1 else 1
        return finding(*np.tile(self._trace_from(schedule.first_kept(sweep)), (copies, 1)))[0]

    @property
    def planned_sweeps(self) -> int:
        schedule = self.schedule
        soonest = max(schedule.earliest_stop, schedule.next_check(self.sweep + 1))
        return self.sweep if self.done else min(schedule.limit, soonest)

    def advance(self) -> None:
        """Make a short round of sweeps. Its length follows the clock and has no effect on the draws."""
        start, first, schedule = time.monotonic(), self.sweep, self.schedule
        if self._began is None:
            self._began = start - max(walker.trace[-1][0] for walker in self._walkers)
        until = min(first + self._round, schedule.next_check(first + 1), schedule.limit)
        self._walk(until, self._began)
        pace = (until - first) / (time.monotonic() - start + 1e-6)
        self._round = max(1, min(4 * self._round, int(ROUND_SECONDS * pace)))

        self._warm_stragglers()

    def extend(self, sweeps: int | None = None) -> None:
        """Go on for so many more sweeps, or else until the chains agree again."""
        limit, at_least = self.sweep + (sweeps or EXTENSION), self.sweep + (sweeps or FEWEST_SWEEPS)
        self.schedule = replace(self.schedule, limit=limit, at_least=at_least)

    def trace(self) -> pd.DataFrame:
        figures = np.concatenate([walker.trace for walker in self._walkers])
        chain, sweep = np.divmod(np.arange(len(figures)), self.sweep + 1)
        phase = np.select([sweep == 0, sweep <= self.schedule.warm_up], ["start", "warm-up"], "sampling")
        columns = {"chain": chain + 1, "sweep": sweep, "phase": phase}
        trace = pd.DataFrame(columns | dict(zip(TRACED, figures.T, strict=True)))
        return trace.astype({"topics": int, "major_topics": int})

    def result(self) -> Result:
        sweep, schedule = self.sweep, self.schedule
        kept = [walker.kept() for walker in self._walkers]
        every = [stretch for stretches in kept for stretch in stretches]
        chances = summed(every, "chances") / summed(every, "count")
        major, fit = self._trace_from(schedule.first_kept(sweep))
        verdict = judge(major, fit, perplexity(chances), warming_up=sweep <= schedule.warm_up)
        if not verdict.converged and sweep >= schedule.limit:
            summary = f"{verdict.summary} The run stopped at its limit of {schedule.limit:,} sweeps."
            verdict = replace(verdict, summary=summary)
        if not verdict.converged and self.tokens < LITTLE_TEXT:
            summary = (
                f"With {self.tokens:,} words, there is too little text for firm topics. {verdict.summary}"
            )
            verdict = replace(verdict, summary=summary)
        return pool(self.problem, kept, bool(self.settings.topics), self.beta, verdict, sweep)

    def state(self) -> dict[str, np.ndarray]:
        """To be saved before the next round, which changes these arrays."""
        plan = [getattr(self.schedule, name) for name in STORED_PLAN]
        arrays = {"plan": np.array(plan), "beta": np.array(self.beta)}
        for number, walker in enumerate(self._walkers):
            arrays[f"{number}.trace"] = np.array(walker.trace)
            arrays[f"{number}.stretches"] = np.array(len(walker.stretches))
            arrays |= pack(walker.chain.position(), f"{number}.position")
            for index, stretch in enumerate(walker.stretches):
                arrays |= pack(stretch, f"{number}.stretch{index}")
        return arrays

    def _warm_stragglers(self) -> None:
        """Chains that are apart stay apart under exact moves, so those furthest out warm up again.

        They are looked for when a pass ends and, if the run chooses its own length, a pass's length later.
        All sweeps before the new pass count as warm-up.
        """
        sweep, schedule = self.sweep, self.schedule
        if sweep == schedule.warm_up:
            first = sweep + 1 - COMPARED_SWEEPS
        elif sweep == schedule.warm_up + schedule.warm_up_pass and not schedule.at_least:
            first = schedule.first_kept(sweep)
        else:
            return
        passes = sweep // schedule.warm_up_pass + 1
        if passes <= schedule.most_passes and (again := stragglers(*self._trace_from(first))):
            self.schedule = replace(schedule, passes=passes, warming=sum(1 << chain for chain in again))
            for walker in self._walkers:
                walker.stretches = []

    def _walk(self, until: int, began: float) -> None:
        with ThreadPoolExecutor(min(len(self._walkers), os.process_cpu_count() or 1)) as threads:
            list(threads.map(lambda walker: walker.walk(self.schedule, until, began), self._walkers))

    def _trace_from(self, sweep: int) -> np.ndarray:
        """Major topics and perplexity, each as chains × sweeps."""
        figures = np.array([walker.trace[sweep:] for walker in self._walkers])
        return np.array([figures[..., TRACED.index(name)] for name in ("major_topics", "perplexity")])

    def _started(self, number: int) -> Walker:
        settings = self.settings
        spread = np.linspace(*FAR_APART[::-1], settings.chains)[::-1]
        topics = settings.topics or settings.start_topics or round(spread[number])
        generator = np.random.default_rng([settings.seed, number, 0])
        start = starting_position(self.problem, topics, not settings.topics, generator)
        start = replace(start, alpha=settings.alpha or start.alpha, gamma=settings.gamma or start.gamma)
        return Walker(number, Chain(self.problem, start, self.beta), settings, self.beta, [], [])

    def _resumed(self, number: int, state: Mapping[str, np.ndarray]) -> Walker:
        chain = Chain(self.problem, unpack(Position, state, f"{number}.position"), self.beta)
        count = state[f"{number}.stretches"]
        stretches = [unpack(Draws, state, f"{number}.stretch{index}") for index in range(count)]
        trace = list(map(tuple, state[f"{number}.trace"]))
        return Walker(number, chain, self.settings, self.beta, trace, stretches)


def compile_kernels() -> None:
    """Compile every kernel, or load it from the cache, by fitting one small document."""
    one = sparse.csr_array([[1]])
    corpus = Corpus(
        pd.DataFrame({"document": [0]}), pd.DataFrame({"name": [""]}), one, np.array([""]), one * 4
    )
    fit = Fit(corpus, Settings(chains=1, sweeps=2 * SHORTEST_FULL_WARM_UP))
    while not fit.done:
        fit.advance()
