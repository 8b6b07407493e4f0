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
from coatviz.sampling.draws import Draws
from coatviz.sampling.judging import FEWEST_SWEEPS, finding, judge
from coatviz.sampling.packing import pack, unpack
from coatviz.sampling.pooling import pool
from coatviz.sampling.problem import lay_out
from coatviz.sampling.scoring import perplexity
from coatviz.sampling.walker import KEPT_STRETCHES, TRACED, Method, Walker, stretch_of

FAR_APART = (1, 200)
ROUND_SECONDS = 0.5
EXTENSION = 1000


class Fit:
    """Call `advance` until `done`. A Fit made from another's `state` goes on exactly as that one would."""

    def __init__(
        self,
        corpus: Corpus,
        settings: Settings,
        state: Mapping[str, np.ndarray] | None = None,
        method: Method | None = None,
    ) -> None:
        settings.check(corpus)
        self.corpus, self.settings, self.problem = corpus, settings, lay_out(corpus, settings)
        self.tokens = len(self.problem.training.words)
        method = method or Method()
        if state is None:
            warm_up = min(method.warm_up, settings.sweeps // 2) if settings.sweeps else method.warm_up
            plan = warm_up, settings.sweeps or method.limit, settings.sweeps or 0
            self._beta = beta_for(settings)
        else:
            plan, self._beta = state["plan"].tolist(), float(state["beta"])
        warm_up, self._limit, self._at_least = plan
        self.method = replace(method, warm_up=warm_up)
        self._walkers = [
            self._resumed(n, state) if state else self._started(n) for n in range(settings.chains)
        ]
        self._began: float | None = None
        self._round = 1
        for walker in self._walkers:
            walker.walk(0, 0.0)

    @property
    def sweep(self) -> int:
        return len(self._walkers[0].trace) - 1

    @property
    def done(self) -> bool:
        if self.sweep >= self._limit:
            return True
        at_check = self.sweep >= self._at_least and self.sweep == stretch_of(self.sweep, self.method)[1]
        if not at_check or self.sweep < self._earliest_stop:
            return False
        major, fit = self._kept_trace()
        # A lone chain has no other to wait for: it stops when it agrees with itself.
        return finding(*(np.tile(each, (1 + (len(each) == 1), 1)) for each in (major, fit)))[0]

    @property
    def planned_sweeps(self) -> int:
        if self.done:
            return self.sweep
        return min(
            self._limit, max(self._at_least, self._earliest_stop, stretch_of(self.sweep + 1, self.method)[1])
        )

    def advance(self) -> None:
        """Make a short round of sweeps. Its length follows the clock and has no effect on the draws."""
        start = time.monotonic()
        if self._began is None:
            self._began = start - max(walker.trace[-1][0] for walker in self._walkers)
        began, first = self._began, self.sweep
        until = min(first + self._round, stretch_of(first + 1, self.method)[1], self._limit)
        with ThreadPoolExecutor(min(len(self._walkers), os.process_cpu_count() or 1)) as threads:
            list(threads.map(lambda walker: walker.walk(until, began), self._walkers))
        self._round = max(
            1, min(4 * self._round, int(ROUND_SECONDS * (until - first) / (time.monotonic() - start + 1e-6)))
        )

    def extend(self, sweeps: int | None = None) -> None:
        """Go on for so many more sweeps, or else until the chains agree again."""
        self._limit = self.sweep + (sweeps or EXTENSION)
        self._at_least = self.sweep + (sweeps or FEWEST_SWEEPS)

    def trace(self) -> pd.DataFrame:
        figures = np.concatenate([walker.trace for walker in self._walkers])
        chain, sweep = np.divmod(np.arange(len(figures)), self.sweep + 1)
        phase = np.select([sweep == 0, sweep <= self.method.warm_up], ["start", "warm-up"], "sampling")
        trace = pd.DataFrame(
            {"chain": chain + 1, "sweep": sweep, "phase": phase} | dict(zip(TRACED, figures.T, strict=True))
        )
        return trace.astype({"topics": int, "major_topics": int})

    def result(self) -> Result:
        kept = [walker.kept() for walker in self._walkers]
        every = [stretch for stretches in kept for stretch in stretches]
        chances = sum(stretch.chances for stretch in every) / sum(stretch.count for stretch in every)
        verdict = judge(
            *self._kept_trace(), perplexity(chances), warming_up=self.sweep <= self.method.warm_up
        )
        if not verdict.converged and self.sweep >= self._limit:
            verdict = replace(
                verdict, summary=f"{verdict.summary} The run stopped at its limit of {self._limit:,} sweeps."
            )
        return pool(
            self.corpus, self.problem, kept, bool(self.settings.topics), self._beta, verdict, self.sweep
        )

    def state(self) -> dict[str, np.ndarray]:
        arrays = {
            "plan": np.array([self.method.warm_up, self._limit, self._at_least]),
            "beta": np.array(self._beta),
        }
        for number, walker in enumerate(self._walkers):
            arrays |= {
                f"{number}.trace": np.array(walker.trace),
                f"{number}.stretches": np.array(len(walker.stretches)),
            }
            arrays |= pack(walker.chain.position(), f"{number}.position")
            for index, stretch in enumerate(walker.stretches):
                arrays |= pack(stretch, f"{number}.stretch{index}")
        return arrays

    @property
    def _earliest_stop(self) -> int:
        return self.method.warm_up + KEPT_STRETCHES * self.method.stretch

    def _kept_trace(self) -> tuple[np.ndarray, np.ndarray]:
        """Major topics and perplexity, as chains × the sweeps that the kept draws span."""
        first = self.sweep
        for _ in range(KEPT_STRETCHES):
            first = stretch_of(first, self.method)[0]
        figures = np.array([walker.trace[min(first + 1, self.sweep) :] for walker in self._walkers])
        return figures[..., TRACED.index("major_topics")], figures[..., TRACED.index("perplexity")]

    def _started(self, number: int) -> Walker:
        settings = self.settings
        spread = np.linspace(*FAR_APART[::-1], settings.chains)[::-1]
        topics = settings.topics or settings.start_topics or round(spread[number])
        generator = np.random.default_rng([settings.seed, number, 0])
        position = starting_position(self.problem, topics, not settings.topics, generator)
        position = replace(
            position, alpha=settings.alpha or position.alpha, gamma=settings.gamma or position.gamma
        )
        return Walker(
            number, Chain(self.problem, position, self._beta), settings, self.method, self._beta, [], []
        )

    def _resumed(self, number: int, state: Mapping[str, np.ndarray]) -> Walker:
        chain = Chain(self.problem, unpack(Position, state, f"{number}.position"), self._beta)
        stretches = [
            unpack(Draws, state, f"{number}.stretch{index}") for index in range(state[f"{number}.stretches"])
        ]
        trace = list(map(tuple, state[f"{number}.trace"]))
        return Walker(number, chain, self.settings, self.method, self._beta, trace, stretches)


def compile_kernels() -> None:
    """Compile every kernel, or load it from the cache, by fitting one small document."""
    one = sparse.csr_array([[1]])
    corpus = Corpus(
        pd.DataFrame({"document": [0]}), pd.DataFrame({"name": [""]}), one, np.array([""]), one * 4
    )
    fit = Fit(corpus, Settings(chains=1, sweeps=2), method=Method(cycle=1))
    while not fit.done:
        fit.advance()


def memory_needed(corpus: Corpus, settings: Settings) -> int:
    """About how many bytes a fit takes at its peak, beyond the corpus."""
    words, teams = int(corpus.counts.sum()), np.diff(corpus.teams.indptr).astype(float)
    offers = (teams * (teams - 1) / 2 + 1).sum()
    if settings.model == "influence":
        authors = np.diff(corpus.document_inventors.indptr).astype(float)
        offers = 2 * offers + authors[corpus.citations].prod(axis=1).sum()
    slots = settings.topics or max(settings.start_topics or 0, 500)
    return int(
        200e6
        + 20 * words
        + 100 * offers
        + settings.chains * (55 * words + 40 * offers + 12 * slots * len(corpus.terms))
    )
