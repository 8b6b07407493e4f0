"""The tables of the Influence and Time pages. Each docstring is shown to the analyst."""

import numpy as np
import pandas as pd

from coatviz.analysis import Analysis, influence, lifetimes, shifts
from coatviz.analysis.naming import with_names
from coatviz.analysis.tables import for_each_topic
from coatviz.errors import CoatvizError


def _influencers(analysis: Analysis) -> pd.DataFrame:
    """The people whose cited work explains most of each topic."""
    return for_each_topic(analysis, lambda _, topic: influence.influencers(analysis, np.array([topic])))


def _leanings(analysis: Analysis) -> pd.DataFrame:
    """How much each person leans on collaborators against cited work."""
    return with_names(analysis, influence.leanings(analysis))


def _arrows(analysis: Analysis) -> pd.DataFrame:
    """Every arrow from a cited person to one who cites them, with the topic that flows."""
    return with_names(analysis, influence.arrows(analysis))


def _citations(analysis: Analysis) -> pd.DataFrame:
    """Every citation between two of the patents."""
    influence.fitted(analysis)
    return with_names(analysis, influence.citations(analysis))


def _topic_lives(analysis: Analysis) -> pd.DataFrame:
    """The years by which a tenth, half and nine tenths of each topic had appeared, and its peak."""
    return with_names(analysis, lifetimes.lives(_dated(analysis)))


def _topic_years(analysis: Analysis) -> pd.DataFrame:
    """The share of each topic that falls in each year."""
    return with_names(analysis, lifetimes.topic_years(_dated(analysis)))


def _pair_shifts(analysis: Analysis) -> pd.DataFrame:
    """The earlier and the later main topic of each pair that filed in several years."""
    return with_names(analysis, shifts.shifts(_dated(analysis)))


def _pair_years(analysis: Analysis) -> pd.DataFrame:
    """The network year by year: each pair's joint patents and main topic."""
    return with_names(analysis, shifts.pair_years(_dated(analysis)))


def _dated(analysis: Analysis) -> Analysis:
    if lack := lifetimes.lack_of_years(analysis):
        raise CoatvizError(lack)
    return analysis


INFLUENCE_TABLES = {
    "influencers": _influencers,
    "leanings": _leanings,
    "arrows": _arrows,
    "citations": _citations,
}
TIME_TABLES = {
    "topic-lives": _topic_lives,
    "topic-years": _topic_years,
    "pair-shifts": _pair_shifts,
    "pair-years": _pair_years,
}
