"""coatviz from Python: DataFrames, a networkx graph and plotly figures."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import pandas as pd
lazy import networkx as nx
lazy import plotly.graph_objects as go

from coatviz.corpus import Corpus, CorpusOptions, load_corpus
from coatviz.errors import CoatvizError
from coatviz.files import atomic_write
from coatviz.model import Settings, Verdict
from coatviz.runs import Run, State, find_run, launch, layout
from coatviz.runs.library import name_for_files
lazy from coatviz.analysis import Analysis, network
lazy from coatviz.analysis.stored import open_analysis
lazy from coatviz.exports.charts import chart
lazy from coatviz.exports.choosing import choose
lazy from coatviz.exports.source import Source
lazy from coatviz.exports.tables import TABLES
lazy from coatviz.runs import archive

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
        source = self._source()
        return chart(source, name, choose(source, **options))

    def _source(self) -> Source:
        return Source(self, self.analysis if self.has_result() else None)

    def wait(self) -> Self:
        """Return once a background run has finished or stopped."""
        while (status := self.status()).state.active:
            time.sleep(0.1)
        if status.state is State.FAILED:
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
        with atomic_write(Path(file)) as stream:
            archive.pack(self, stream)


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
    if isinstance(patents, Corpus):
        corpus, corpus_name = patents, "Patents"
    else:
        corpus, corpus_name = load(patents), name_for_files(_paths(patents))
    begin = launch.start_run if background else launch.fit_here
    run = begin(corpus, chosen, corpus_name=corpus_name, name=name, path=out)
    return Study(run.path, run.id)


def open_run(reference: str | Path) -> Study:
    """Open a run by folder or id. A packed run is first added to the dashboard."""
    path = Path(reference).expanduser()
    run = archive.unpack(path, str(reference)) if path.is_file() else find_run(reference)
    run.check()
    return Study(run.path, run.id)


def _paths(files: Files) -> list[Path]:
    return [Path(file).expanduser() for file in ([files] if isinstance(files, str | Path) else files)]
