"""Finite coAT over a range of K beside infinite coAT: the runs behind the paper's Figure 2."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import pandas as pd

from coatviz.corpus import Corpus
from coatviz.errors import CoatvizError
from coatviz.model import Settings
from coatviz.runs import layout
from coatviz.runs.launch import start_series
from coatviz.runs.library import list_runs
from coatviz.runs.run import Run
from coatviz.runs.status import State

COUNTS = (5, 10, 20, 30, 45, 60, 100, 200)
TESTS = ("words", "patents")
CHAINS = 2
"""Enough for a verdict. More would only steady the colours, which a comparison does not use."""
MOST_COUNTS = 20
"""Each queued run waits in a process of its own."""
_FIGURES = ("perplexity", "draw_perplexity", "fewest_major", "most_major", "sweeps")


def start_comparison(
    corpus: Corpus,
    corpus_name: str,
    shared: Settings,
    counts: Iterable[int] = COUNTS,
    tests: Iterable[str] = TESTS[:1],
) -> list[Run]:
    """For each test, queue infinite coAT and then each count. They differ in nothing else."""
    counts, tests = sorted(set(counts)), list(dict.fromkeys(tests))
    if not 0 < len(counts) <= MOST_COUNTS:
        raise CoatvizError(f"Give from 1 to {MOST_COUNTS} numbers of topics to compare, not {len(counts)}.")
    if shared.model != "infinite":
        raise CoatvizError("A comparison is always of finite and infinite coAT, so it takes no model.")
    if not tests:
        raise CoatvizError("Choose a test: held-out words, held-out patents, or both.")
    series = [
        replace(shared, model="infinite" if count is None else "finite", topics=count, hold_out=test)
        for test in tests
        for count in (None, *counts)
    ]
    return start_series(corpus, series, corpus_name=corpus_name)


def typed_counts(texts: Iterable[str]) -> list[int]:
    try:
        return [int(text) for text in texts]
    except ValueError:
        raise CoatvizError("Each number of topics must be one whole number, such as 40.") from None


def comparisons() -> dict[str, list[Run]]:
    """The runs of each comparison, in the order they were queued. The newest comparison is first."""
    found: dict[str, list[Run]] = {}
    for run in list_runs():
        if run.is_readable() and (key := run.manifest.get("series")):
            found.setdefault(key, []).append(run)
    return {key: sorted(runs, key=lambda run: run.created) for key, runs in found.items()}


def comparison_of(run: Run) -> list[Run]:
    if not (key := run.manifest.get("series")):
        raise CoatvizError(
            "This run is not part of a comparison. Start one on the Compare page, or with `coatviz compare`."
        )
    return comparisons().get(key, [run])


def scores(runs: Sequence[Run]) -> pd.DataFrame:
    """A row a run. Only a finished one has figures: an early draw would pass for a poor model."""
    rows = []
    for run in filter(Run.exists, runs):
        status, settings = run.status(), run.settings
        row: dict[str, object] = {
            "held_out": settings.hold_out,
            "model": settings.model,
            "topics": settings.topics,
        }
        state = status.label
        if status.state is State.FINISHED:
            state = "Damaged"
            with suppress(CoatvizError):
                row |= _figures(run.path, run.stamp(layout.RESULT))
                state = status.label
        rows.append(row | {"state": state, "run": run.id})
    table = pd.DataFrame(rows, columns=["held_out", "model", "topics", *_FIGURES, "state", "run"])
    return table.astype(
        dict.fromkeys(_FIGURES[:2], float) | dict.fromkeys(("topics", *_FIGURES[2:]), "Int64")
    )


@lru_cache(maxsize=256)
def _figures(folder: Path, stamp: tuple[int, ...]) -> dict[str, float | None]:
    run = Run(folder)
    result, trace = run.result(), run.trace()
    last = trace.loc[trace["sweep"] == result.sweep, "perplexity"].mean() if len(trace) else None
    figures = (result.verdict.perplexity, last, *result.verdict.major_topics, result.sweep)
    return dict(zip(_FIGURES, figures, strict=True))


def finding(table: pd.DataFrame) -> str:
    """What the `scores` of one test show so far, in a sentence or two."""
    table = table.dropna(subset="perplexity")
    finite, infinite = (table[table["model"] == model] for model in ("finite", "infinite"))
    if finite.empty or infinite.empty:
        return ""
    best, level = finite.loc[finite["perplexity"].idxmin()], infinite["perplexity"].iat[0]
    ahead = ", ".join(map(str, finite.loc[finite["perplexity"] < level, "topics"]))
    return (
        f"Infinite coAT scores {level:,.1f}. Finite coAT does best at K = {best['topics']}, with "
        f"{best['perplexity']:,.1f}, and beats infinite coAT at {f'K = {ahead}' if ahead else 'no K'}."
    )
