"""The sampler beside tomotopy, on the same words and with our scorer.

python -m benchmarks.sampler CORPUS [--large CORPUS] [--citing CORPUS] [--only PART...]
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

import numpy as np
import psutil
import tomotopy

from benchmarks.fitting import corpus_at, finished, loaded, peer_perplexity, print_header, print_row, title
from coatviz.corpus import Corpus
from coatviz.model import DETAILS, MAJOR_SHARE, Settings
from coatviz.sampling.chain import Chain, Moves, starting_position
from coatviz.sampling.fit import Fit, compile_kernels
from coatviz.sampling.problem import Problem, lay_out
from coatviz.sampling.schedule import Schedule

SETTLING, TIMED, REPEATS, PEER_SWEEPS = 40, 10, 7, 500


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def medians(*actions: Callable[[], object]) -> np.ndarray:
    """The actions take turns, so that a busy moment falls on all alike."""
    return np.median([[seconds(action) for action in actions] for _ in range(REPEATS)], axis=0)


def sweep(chain: Chain, sweeps: int = TIMED, cycle: int = Schedule.cycle) -> None:
    for number in range(1, sweeps + 1):
        chain.sweep(Moves(seating=number % cycle == 0), np.random.default_rng())


def sweep_together(chains: list[Chain], cycle: int = Schedule.cycle) -> None:
    with ThreadPoolExecutor() as threads:
        list(threads.map(partial(sweep, cycle=cycle), chains))


def our_chain(problem: Problem, topics: int, beta: float, infinite: bool = True) -> Chain:
    chain = Chain(problem, starting_position(problem, topics, infinite, np.random.default_rng(0)), beta)
    sweep(chain, 4 * SETTLING)  # without a warm-up, our topic count is slower to level off
    return chain


def their_chain(problem: Problem, topics: int, eta: float) -> tomotopy.HDPModel:
    model = loaded(tomotopy.HDPModel(initial_k=topics, eta=eta, seed=1), problem)
    model.train(SETTLING, workers=1)
    return model


def live(chain: Chain | tomotopy.HDPModel) -> int:
    return int(np.count_nonzero(chain.topics.totals) if isinstance(chain, Chain) else chain.live_k)


def with_live_topics[T](build: Callable[[int, float], T], topics: int, low: float, high: float) -> T:
    """Bisect on the topics' smoothing until about so many live."""
    for _ in range(7):
        chain = build(topics, middle := (low * high) ** 0.5)
        if abs(live(chain) / topics - 1) < 0.07:
            break
        low, high = (middle, high) if live(chain) > topics else (low, middle)
    return chain


def sweeps(corpus: Corpus) -> None:
    problem = lay_out(corpus, Settings())
    words = len(problem.training.words) * TIMED / 1e6
    columns = (
        "live topics: ours, HDP",
        "cores",
        "coatviz",
        "tomotopy HDP",
        "ratio",
        "with tables in every sweep",
    )
    print_header("Million words a second", *columns)
    for topics in (25, 140, 300):
        ours = with_live_topics(partial(our_chain, problem), topics, 0.02, 4)
        theirs = with_live_topics(partial(their_chain, problem), topics, 0.003, 3)
        for chains in ([ours], [ours, Chain(problem, ours.position(), ours.beta)]):
            cores = len(chains)
            rates = (
                np.array([cores, 1, cores])
                * words
                / medians(
                    partial(sweep_together, chains),
                    partial(theirs.train, TIMED, workers=cores),
                    partial(sweep_together, chains, cycle=1),
                )
            )
            ratios = (f"{rate / rates[1]:.1f}×" for rate in rates[::2])
            print_row(f"{live(ours)}, {live(theirs)}", cores, f"{rates[0]:.1f}", f"{rates[1]:.1f}", *ratios)


def finite(corpus: Corpus) -> None:
    problem = lay_out(corpus, Settings())
    print_header("Million words a second on one core", "K", "finite coAT", "tomotopy LDA", "ratio")
    for topics in (50, 200):
        beta = Fit(corpus, Settings(chains=1)).beta
        ours, theirs = (
            our_chain(problem, topics, beta, False),
            loaded(tomotopy.LDAModel(k=topics, seed=1), problem),
        )
        theirs.train(SETTLING, workers=1)
        rates = (
            len(problem.training.words)
            * TIMED
            / 1e6
            / medians(partial(sweep, ours), partial(theirs.train, TIMED, workers=1))
        )
        print_row(topics, f"{rates[0]:.1f}", f"{rates[1]:.1f}", f"{rates[0] / rates[1]:.2f}×")


def time_to_reach(corpus: Corpus, goal: float) -> tuple[str, float]:
    """With one chain that starts from 200 topics, as the peer does."""
    for detail in DETAILS:
        start = time.perf_counter()
        fit = Fit(corpus, Settings(detail=detail, chains=1, start_topics=200))
        setting_up = time.perf_counter() - start
        while not fit.done:
            fit.advance()
            if len(reached := fit.trace().query(f"perplexity <= {goal}")):
                return detail, setting_up + reached["seconds"].iloc[0]
    return "never", np.nan


def python(*arguments: str, **environment: str) -> float:
    command, environment = [sys.executable, *arguments], os.environ | environment
    return seconds(lambda: subprocess.run(command, env=environment, check=True, capture_output=True))


def whole_runs(corpus: Corpus, path: str) -> None:
    problem = lay_out(corpus, Settings())
    peers = [loaded(tomotopy.HDPModel(initial_k=200, seed=1), problem) for _ in range(2)]
    one, two = (seconds(partial(peer.train, PEER_SWEEPS, workers=n)) for n, peer in zip(count(1), peers))
    goal = peer_perplexity(peers[0], problem)
    detail, reached = time_to_reach(corpus, goal)
    with tempfile.TemporaryDirectory() as folder:
        fit = "-m", "coatviz", "fit", path
        fits = [
            python(*fit, "--out", f"{folder}/{n}", "--seed", str(n), COATVIZ_HOME=folder) for n in range(5)
        ]
        load = "-c", "from coatviz.sampling.fit import compile_kernels; compile_kernels()"
        first, later = (python(*load, NUMBA_CACHE_DIR=folder) for _ in range(2))
    print_header(
        f"Seconds, beside {PEER_SWEEPS} sweeps of tomotopy HDP with initial_k=200",
        "measure",
        "coatviz",
        "tomotopy",
        "share",
    )
    print_row(
        f"to its perplexity of {goal:.0f} ({detail}), one core",
        f"{reached:.2f}",
        f"{one:.1f}",
        f"{reached / one:.3f}",
    )
    spread = f"{np.median(fits):.1f} ({min(fits):.1f} to {max(fits):.1f})"
    print_row(
        "default `coatviz fit`, median of 5 seeds, two cores",
        spread,
        f"{two:.1f}",
        f"{np.median(fits) / two:.2f}",
    )
    print_row("new process to kernels ready: first, later", f"{first:.1f}, {later:.1f}", "", "")


def npmi(corpus: Corpus, topic_words: np.ndarray) -> float:
    """The mean over topics and pairs of their ten top words, by co-occurrence in documents."""
    present, scores = (corpus.counts > 0).astype(float).tocsc(), []
    for words in np.argsort(-topic_words, axis=1)[:, :10]:
        joint = (present[:, words].T @ present[:, words]).toarray() / present.shape[0] + 1e-12
        pairs = np.log(joint / np.outer(joint.diagonal(), joint.diagonal())) / -np.log(joint)
        scores.append(pairs[np.triu_indices(len(words), 1)].mean())
    return float(np.mean(scores))


def coherence(corpus: Corpus) -> None:
    fit = finished(corpus, Settings())
    ours = fit.result().topic_words.toarray()
    ours = ours[ours.sum(axis=1) > MAJOR_SHARE * ours.sum()]
    peer = loaded(tomotopy.LDAModel(k=len(ours), seed=1), fit.problem)
    peer.train(PEER_SWEEPS, workers=1)
    theirs = np.zeros_like(ours)
    theirs[:, list(map(int, peer.used_vocabs))] = [peer.get_topic_word_dist(k) for k in range(peer.k)]
    print_header("Coherence (NPMI)", "topics", "coatviz", "tomotopy LDA")
    print_row(len(ours), f"{npmi(corpus, ours):.3f}", f"{npmi(corpus, theirs):.3f}")


def large(corpus: Corpus) -> None:
    process, peak = psutil.Process(), 0
    before, fit = process.memory_info().rss, Fit(corpus, Settings(chains=1))
    with ThreadPoolExecutor() as threads:
        while not fit.done:
            step = threads.submit(fit.advance)
            while not step.done():
                peak = max(peak, process.memory_info().rss)
                time.sleep(0.02)
            step.result()
    trace, peer = fit.trace(), loaded(tomotopy.HDPModel(initial_k=200, seed=1), fit.problem)
    peer.train(TIMED, workers=1)
    theirs, ours = (
        seconds(partial(peer.train, TIMED, workers=1)) / TIMED,
        trace["seconds"].iloc[-1] / fit.sweep,
    )
    columns = "live topics: ours, HDP", "coatviz", "tomotopy HDP", "ratio", "GB beyond the corpus"
    print_header("Million words a second on one core, over a whole run", *columns)
    rates = (f"{fit.tokens / each / 1e6:.1f}" for each in (ours, theirs))
    print_row(
        f"{trace['topics'].iloc[-1]}, {peer.live_k}",
        *rates,
        f"{theirs / ours:.1f}×",
        f"{(peak - before) / 1e9:.2f}",
    )


def citing(corpus: Corpus) -> None:
    print_header(
        "Default fits", "model", "groups", "sweeps", "seconds", "converged", "major topics", "perplexity"
    )
    for model in ("infinite", "influence"):
        start = time.perf_counter()
        fit = finished(corpus, Settings(model))
        verdict, groups = fit.result().verdict, f"{len(fit.problem.offers.members):,}"
        taken = f"{time.perf_counter() - start:.1f}"
        print_row(
            model,
            groups,
            fit.sweep,
            taken,
            verdict.converged,
            verdict.major_topics,
            f"{verdict.perplexity:.0f}",
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a file of about 5,000 patents")
    parser.add_argument("--large", help="a file of about 100,000")
    parser.add_argument("--citing", help="a file with citations")
    parser.add_argument("--only", nargs="+", help="sweeps, finite, runs, coherence, large or citing")
    arguments = parser.parse_args()
    compile_kernels()
    parts = {
        "sweeps": (sweeps, arguments.corpus),
        "finite": (finite, arguments.corpus),
        "runs": (partial(whole_runs, path=arguments.corpus), arguments.corpus),
        "coherence": (coherence, arguments.corpus),
        "large": (large, arguments.large),
        "citing": (citing, arguments.citing),
    }
    for name in arguments.only or parts:
        part, path = parts[name]
        if path:
            print(f"\n## {name}: {title(path, corpus := corpus_at(path))}")
            part(corpus)
