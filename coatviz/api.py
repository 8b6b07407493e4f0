"""coatviz from Python: DataFrames, a networkx graph and plotly figures."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import pandas as pd
lazy import networkx as nx
lazy import plotly.graph_objects as go

from coatviz.corpus import Corpus, CorpusOptions, load_corpus
from coatviz.errors import CoatvizError
from coatviz.model import Settings, Verdict
from coatviz.runs import Run, State, find_run, launch, layout
from coatviz.runs.library import name_for_files
lazy from coatviz.analysis import Analysis, network
lazy from coatviz.analysis.side_by_side import SideBySide, check_same_corpus
lazy from coatviz.analysis.stored import open_analysis
lazy from coatviz.exports.choosing import chosen_chart
lazy from coatviz.exports.source import Source
lazy from coatviz.exports.tables import TABLES
lazy from coatviz.figures.comparison import perplexity_by_topics
lazy from coatviz.runs import archive, comparison

type Files = str | Path | Sequence[str | Path]


class Study(Run):
    """A run with its results. They follow the run as it samples on or is edited in the dashboard."""

    _analysed: tuple[object, Analysis] | None = None

    @property
    def analysis(self) -> Analysis:
        """What the tables, the graph and the figures are made from."""
        stamps = self.stamp(layout.RESULT), self.stamp(layout.EDITS)
        if self._analysed is None or self._analysed[0] != stamps:
            self._analysed = stamps, open_analysis(self)
        return self._analysed[1]

    @property
    def verdict(self) -> Verdict:
        return self.result().verdict

    def table(self, name: str) -> pd.DataFrame:
        """A table of `coatviz export`, such as "topics", "pairs" or "trace"."""
        if name not in TABLES:
            raise CoatvizError(f"There is no table named {name!r}. Choose from: {', '.join(TABLES)}.")
        return TABLES[name].make(self._source())

    def graph(self) -> nx.Graph:
        """The co-inventor graph. Each edge has its joint patents and dominant topic."""
        return network.graph(self.analysis)

    def figure(self, name: str, **options: Any) -> go.Figure:
        """A chart of `coatviz export`, such as "map" or "rising", with that command's options."""
        return chosen_chart(self._source(), name, **options)

    def beside(self, other: Study) -> SideBySide:
        """This run against another on the same corpus: `.table("topics")` and `.table("edges")`."""
        check_same_corpus(self, other)
        return SideBySide(self.analysis, other.analysis)

    def _source(self) -> Source:
        return Source(self, self.analysis if self.has_result() else None)

    def wait(self) -> Self:
        """Return once a background run has finished, or was paused or cancelled."""
        while (status := self.status()).state.active:
            time.sleep(0.1)
        if status.state in (State.FAILED, State.INTERRUPTED):
            raise CoatvizError(status.message)
        return self

    def resume(self, *, background: bool = False) -> Self:
        """Go on from the last save."""
        launch.resume(self, None if background else launch.unwatched)
        return self

    def extend(self, sweeps: int | None = None, *, background: bool = False) -> Self:
        """Go on past the end, by `sweeps` or else until the chains agree."""
        launch.extend(self, sweeps, None if background else launch.unwatched)
        return self

    def pack(self, file: str | Path) -> None:
        """Save the run as one file, which `open_run` and the dashboard open."""
        archive.pack_to(self, file)


class Comparison:
    """Finite coAT over a range of topic counts beside infinite coAT. It fills in as its `studies` finish."""

    def __init__(self, runs: Iterable[Run]) -> None:
        self.studies = [Study(run.path, run.id) for run in runs]

    def wait(self) -> Self:
        for study in self.studies:
            study.wait()
        return self

    def table(self) -> pd.DataFrame:
        """A row a run, with its perplexity and its count of major topics."""
        return comparison.scores(self.studies)

    def figure(self, hold_out: str | None = None, *, dark: bool = False) -> go.Figure:
        """The paper's Figure 2, for held-out "words" or "patents". By default, for the first test."""
        tests = {study.settings.hold_out: study for study in self.studies}
        if (test := hold_out or next(iter(tests))) not in tests:
            raise CoatvizError(f"This comparison has no test on held-out {test}.")
        return perplexity_by_topics(self.table(), test, dark)


def load(files: Files, *, mapping: Any = None, **options: Any) -> Corpus:
    """Read one export, or several together. `options` are the fields of `CorpusOptions`."""
    return load_corpus(_paths(files), mapping, CorpusOptions(**options))


def fit(
    patents: Corpus | Files,
    out: str | Path | None = None,
    *,
    name: str | None = None,
    background: bool = False,
    **settings: Any,
) -> Study:
    """Find the topics. `settings` are the fields of `Settings`: model, detail, topics, chains, seed, ..."""
    chosen = Settings(**settings)
    corpus, corpus_name = _named_corpus(patents)
    begin = launch.start_run if background else launch.fit_here
    run = begin(corpus, chosen, corpus_name=corpus_name, name=name, path=out)
    return Study(run.path, run.id)


def compare(
    patents: Corpus | Files,
    *,
    topics: Iterable[int] | None = None,
    hold_out: str | Iterable[str] = "words",
    background: bool = False,
    **settings: Any,
) -> Comparison:
    """Fit infinite coAT, and finite coAT at each of `topics`. `settings` are as for `fit`, and serve all."""
    shared = replace(Settings(chains=comparison.CHAINS), **settings)
    tests = [hold_out] if isinstance(hold_out, str) else hold_out
    counts = comparison.COUNTS if topics is None else topics
    started = Comparison(comparison.start_comparison(*_named_corpus(patents), shared, counts, tests))
    return started if background else started.wait()


def open_run(reference: str | Path) -> Study:
    """Open a run by folder or id. A packed run is first added to the dashboard."""
    path = Path(reference).expanduser()
    run = archive.unpack(path, str(reference)) if path.is_file() else find_run(reference)
    run.check()
    return Study(run.path, run.id)


def _named_corpus(patents: Corpus | Files) -> tuple[Corpus, str]:
    if isinstance(patents, Corpus):
        return patents, "Patents"
    return load(patents), name_for_files(_paths(patents))


def _paths(files: Files) -> list[Path]:
    return [Path(file).expanduser() for file in ([files] if isinstance(files, str | Path) else files)]
