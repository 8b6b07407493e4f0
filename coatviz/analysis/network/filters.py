"""Which pairs the map shows."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.assignees import assignees
from coatviz.analysis.network.communities import communities


@dataclass(frozen=True)
class Filters:
    """Topics, themes, inventors and teams are row numbers."""

    theme: int | None = None
    topic: int | None = None
    """A theme or a topic is *chosen*: the other edges stay, in grey, unless `only_chosen`."""
    only_chosen: bool = False
    years: tuple[int, int] | None = None
    assignees: tuple[str, ...] = ()
    """With `years`, these limit the patents that count. Widths and colours come from those patents alone."""
    min_patents: int = 1
    min_confidence: float = 0.0
    team: int | None = None
    inventor: int | None = None
    depth: int = 1
    """How many edges from `inventor` the neighbourhood reaches."""
    spread: bool = False
    """Lay the team or the neighbourhood out alone, to fill the map."""

    @property
    def close_up(self) -> Filters | None:
        """The team or the neighbourhood with no other filter, if there is one."""
        if self.team is None and self.inventor is None:
            return None
        return Filters(team=self.team, inventor=self.inventor, depth=self.depth)

    def chosen_topics(self, analysis: Analysis) -> np.ndarray | None:
        if self.topic is not None:
            return np.array([self.topic])
        if self.theme is not None:
            return np.flatnonzero((analysis.topic_themes[:-1] == self.theme) & analysis.allowed)
        return None


def counted_documents(analysis: Analysis, filters: Filters) -> np.ndarray:
    """For each document, whether it is in the chosen years and has a chosen assignee."""
    counted = np.ones(analysis.corpus.counts.shape[0], bool)
    if filters.years:
        counted &= (analysis.years >= filters.years[0]) & (analysis.years <= filters.years[1])
    if filters.assignees:
        owners = assignees(analysis.corpus)
        counted &= owners.by_document @ owners.names.isin(filters.assignees) > 0
    return counted


def select(analysis: Analysis, filters: Filters) -> pd.DataFrame:
    """The rows of `analysis.pairs` that pass, and whether each is `chosen`."""
    pairs = analysis.pairs
    if filters.team is not None:
        pairs = pairs[(communities(analysis.corpus)[analysis.corpus.pairs] == filters.team).all(axis=1)]
    if filters.years or filters.assignees:
        pairs = _recounted(analysis, pairs, counted_documents(analysis, filters))
    topics = filters.chosen_topics(analysis)
    pairs = pairs.assign(chosen=True if topics is None else pairs["topic"].isin(topics))
    passes = (pairs["patents"] >= filters.min_patents) & (
        pairs["confidence"] >= filters.min_confidence - 1e-6
    )
    pairs = pairs[passes & pairs["chosen"] if filters.only_chosen else passes]
    if filters.inventor is None:
        return pairs
    a, b = pairs["a"].to_numpy(), pairs["b"].to_numpy()
    reached = np.zeros(len(analysis.corpus.inventors), bool)
    reached[filters.inventor] = True
    for _ in range(filters.depth):
        touched = reached[a] | reached[b]
        reached[a[touched]] = reached[b[touched]] = True
    return pairs[reached[a] & reached[b]]


def _recounted(analysis: Analysis, pairs: pd.DataFrame, counted: np.ndarray) -> pd.DataFrame:
    documents = analysis.pair_documents[pairs.index.to_numpy()]
    documents.data *= counted[documents.indices]
    documents.eliminate_zeros()
    left = np.diff(documents.indptr)
    # Most pairs keep all their patents or none, and need no second look.
    whole = left == pairs["patents"].to_numpy()
    partly = (left > 0) & ~whole
    if not partly.any():
        return pairs[whole]
    again = analysis.summarise(documents[partly]).set_axis(pairs.index[partly])
    return pd.concat([pairs[whole], pairs.loc[partly, ["a", "b"]].join(again)]).sort_index()
