"""How pairs' interests, and the network as a whole, moved over the years."""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.dominance import ROWS_AT_ONCE, row_shares
from coatviz.corpus.corpus import incidence
from coatviz.once import once

PERIOD_LENGTHS = (1, 2, 3, 5, 10)
MOST_PERIODS = 8
type Period = tuple[int, int]


@once
def shifts(analysis: Analysis) -> pd.DataFrame:
    """Each pair that filed in several years: its earlier half of those years against its later half.

    Indexed by the pair's number. Those that moved most come first, as far as their patents bear it out.
    """
    pairs = analysis.pairs[analysis.pairs["last_year"] > analysis.pairs["first_year"]]
    joint = analysis.pair_documents[pairs.index.to_numpy()].tocoo()
    years, middle = analysis.years[joint.col], ((pairs["first_year"] + pairs["last_year"]) / 2).to_numpy()
    halves = [
        incidence(joint.row[half], joint.col[half], joint.shape)
        for half in (years <= middle[joint.row], years > middle[joint.row])
    ]
    early, late = (analysis.summarise(half).set_axis(pairs.index) for half in halves)
    moved = _distance(row_shares(halves[0]) - row_shares(halves[1]), analysis.document_shares)
    table = pairs[["a", "b", "patents", "first_year", "last_year"]].assign(
        early_topic=early["topic"], late_topic=late["topic"], moved_share=moved
    )
    fewest = np.minimum(early["patents"], late["patents"]).to_numpy()
    return table.iloc[np.argsort(-moved * fewest / (fewest + 3), kind="stable")]


def _distance(change: sparse.csr_array, shares: sparse.csr_array) -> np.ndarray:
    """For each row's change in its documents' weights, the part of its topics' shares that moves."""
    moved = []
    for start in range(0, change.shape[0] + 1, ROWS_AT_ONCE):
        block = change[start : start + ROWS_AT_ONCE] @ shares
        np.abs(block.data, out=block.data)  # `abs(block)` would sort its rows first
        moved.append(block.sum(axis=1) / 2)
    return np.concatenate(moved)


def pair_years(analysis: Analysis, pairs: np.ndarray | None = None) -> pd.DataFrame:
    """A row for each year in which one of these pairs, or any, filed: its patents and their main topic."""
    pairs = np.arange(len(analysis.corpus.pairs)) if pairs is None else pairs
    joint = analysis.pair_documents[pairs].tocoo()
    dated = ~np.isnan(analysis.years[joint.col])
    seats = pd.DataFrame({"pair": pairs[joint.row[dated]], "year": analysis.years[joint.col[dated]]})
    groups = seats.groupby(["pair", "year"])
    keys = groups.size().index.to_frame(index=False)
    membership = incidence(groups.ngroup().to_numpy(), joint.col[dated], (len(keys), joint.shape[1]))
    table = pd.DataFrame(analysis.corpus.pairs[keys["pair"]], columns=["a", "b"]).assign(year=keys["year"])
    return table.join(analysis.summarise(membership)[["patents", "topic", "share", "confidence"]])


def usual_length(analysis: Analysis) -> int:
    fitting = (length for length in PERIOD_LENGTHS if len(periods(analysis, length)) <= MOST_PERIODS)
    return next(fitting, PERIOD_LENGTHS[-1])


def periods(analysis: Analysis, length: int) -> list[Period]:
    """The first and last year of each period that has a patent. Only the earliest may be short."""
    years = analysis.calendar.tolist()
    ends = sorted({year + (years[-1] - year) % length for year in years})
    return [(max(end - length + 1, years[0]), end) for end in ends]


def network_periods(analysis: Analysis, length: int) -> pd.DataFrame:
    """The size and the main topic of each period's network, and how many of its pairs are new."""
    first, last = np.array(periods(analysis, length)).T
    within = (analysis.years >= first[:, None]) & (analysis.years <= last[:, None])
    documents, corpus = sparse.csr_array(within, dtype=np.int32), analysis.corpus
    summary, met = analysis.summarise(documents), analysis.pairs["first_year"].to_numpy(float)
    return pd.DataFrame(
        {
            "first_year": first,
            "last_year": last,
            "patents": summary["patents"],
            "people": np.diff((documents @ corpus.document_inventors).indptr),
            "pairs": np.diff((documents @ corpus.document_pairs).indptr),
            "new_pairs": ((met >= first[:, None]) & (met <= last[:, None])).sum(axis=1),
            "main_topic": summary["topic"],
        }
    )
