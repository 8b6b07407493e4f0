"""When each topic lived: by the over-time model's own densities, or dated afterwards by its patents."""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis import landscape
from coatviz.analysis.analysis import Analysis
from coatviz.once import once

MILESTONES = {"first_year": 0.1, "middle_year": 0.5, "last_year": 0.9}
"""The year by which so much of a topic has appeared."""


def lack_of_years(analysis: Analysis) -> str:
    """Why nothing can be shown over time, or "" if it can."""
    match analysis.calendar.tolist():
        case []:
            return "These patents have no dates. Export them again with a date column."
        case [year]:
            return f"All these patents date from {year}. Export a span of two years or more."
    return ""


def dating(analysis: Analysis) -> str:
    if analysis.result.topic_dates is None:
        return "Dated afterwards, by the years of each topic's patents."
    return "Each topic's own density over dates, learned together with its words."


@once
def year_shares(analysis: Analysis) -> pd.DataFrame:
    """Topics on show × years, each row summing to 1. A topic with no dated patent has no row."""
    densities = analysis.result.topic_dates
    weights = landscape.by_year(analysis) if densities is None else _by_year(analysis, densities)
    weights = weights.loc[analysis.shown_topics.index]
    weights = weights[weights.sum(axis=1) > 0]
    return weights.div(weights.sum(axis=1), axis=0)


def _by_year(analysis: Analysis, densities: np.ndarray) -> pd.DataFrame:
    """From equal slices of the date range to years. A merged topic mixes its parts by their words."""
    dates = analysis.corpus.documents["date"].dropna()
    spans = ((dates - dates.min()) / (dates.max() - dates.min())).groupby(dates.dt.year).agg(["min", "max"])
    # A year ends halfway to the next one's first date: many files date every record 1 January.
    ends = [0, *(spans["max"].to_numpy()[:-1] + spans["min"].to_numpy()[1:]) / 2, 1]
    slices, so_far = np.linspace(0, 1, densities.shape[1] + 1), np.pad(densities, ((0, 0), (1, 0))).cumsum(1)
    shares = np.diff([np.interp(ends, slices, topic) for topic in so_far])
    words = sparse.csr_array(shares.T * analysis.result.topic_words.sum(axis=1))
    return pd.DataFrame(analysis.merged(words).toarray().T, columns=analysis.calendar)


def lives(analysis: Analysis) -> pd.DataFrame:
    """Each topic's share, peak and `MILESTONES`, the earliest topic first."""
    shares = year_shares(analysis)
    years, so_far = shares.columns.to_numpy(), shares.to_numpy().cumsum(axis=1)
    table = analysis.topics.loc[shares.index, ["topic", "share"]]
    for name, part in MILESTONES.items():
        table[name] = years[(so_far >= part - 1e-6).argmax(axis=1)]
    table["peak_year"] = years[shares.to_numpy().argmax(axis=1)]
    return table.iloc[np.lexsort((shares.to_numpy() @ years, table["middle_year"]))]


def topic_years(analysis: Analysis) -> pd.DataFrame:
    """`year_shares` as rows of topic, year and share."""
    return year_shares(analysis).rename_axis(index="topic", columns="year").stack().reset_index(name="share")
