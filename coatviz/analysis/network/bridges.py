"""People who link teams or subjects. Ties are in patents' worth: a patent spreads 1 over a person's edges."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.network.communities import communities
from coatviz.analysis.network.ties import strengths
from coatviz.once import once


def _ties_by_kind(analysis: Analysis, kinds: np.ndarray) -> sparse.csr_array:
    """Inventors × kinds. `kinds` is pairs × 2: what the edge is to each of its ends, or -1 for nothing."""
    corpus = analysis.corpus
    counted = kinds >= 0
    weights = np.broadcast_to(strengths(corpus)[:, None], kinds.shape)
    shape = len(corpus.inventors), max(kinds.max(initial=0) + 1, 2)
    return sparse.csr_array((weights[counted], (corpus.pairs[counted], kinds[counted])), shape)


def _outside_main(by_kind: sparse.csr_array) -> np.ndarray:
    return (by_kind.sum(axis=1) - by_kind.max(axis=1).toarray()).round(9)


@once
def bridges(analysis: Analysis) -> pd.DataFrame:
    """Everyone with ties to several teams or themes, indexed by row number, the widest bridge first.

    `outside_team` and `outside_theme` are a person's ties beyond their main team and their main theme.
    """
    community = communities(analysis.corpus)
    by_team = _ties_by_kind(analysis, community[analysis.corpus.pairs[:, ::-1]])
    themes = analysis.topic_themes[analysis.pairs["topic"].to_numpy()]
    by_theme = _ties_by_kind(analysis, np.column_stack([themes, themes]))
    table = analysis.inventors[["inventor", "name", "patents"]].assign(
        community=community,
        teams=np.diff(by_team.indptr),
        outside_team=_outside_main(by_team),
        themes=np.diff(by_theme.indptr),
        outside_theme=_outside_main(by_theme),
    )
    table = table[(table["teams"] > 1) | (table["themes"] > 1)]
    return table.sort_values("outside_team", ascending=False, kind="stable")


def linking(analysis: Analysis, first: Sequence[int], second: Sequence[int]) -> pd.DataFrame:
    """Who has ties on both of two sets of topics, indexed by row number. `link` is the weaker of the two.

    A topic in both sets counts for neither.
    """
    topics = analysis.pairs["topic"].to_numpy()
    in_first, in_second = np.isin(topics, first), np.isin(topics, second)
    sides = np.where(in_first == in_second, -1, in_second)
    ties = _ties_by_kind(analysis, np.column_stack([sides, sides])).toarray()
    table = analysis.inventors[["inventor", "name", "patents"]].assign(
        first=ties[:, 0], second=ties[:, 1], link=ties.min(axis=1)
    )
    return table[table["link"] > 0].sort_values("link", ascending=False, kind="stable")
