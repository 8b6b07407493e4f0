"""Tables 2 and 3 of the infinite coAT paper, for any run."""

import numpy as np
import pandas as pd

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.matrices import largest
from coatviz.analysis.naming import with_names
from coatviz.analysis.portfolio import Portfolio
from coatviz.analysis.tables import for_each_topic
from coatviz.analysis.topic import theta, top_words
from coatviz.once import once

ROWS = 10
EXAMPLE_RANK = 7
"""The pair of the paper's Table 3 is the seventh under the first topic of its Table 2."""


@once
def _thetas(analysis: Analysis) -> np.ndarray:
    return theta(analysis, np.arange(len(analysis.corpus.pairs)))


def _pairs_by_theta(analysis: Analysis, topic: int) -> pd.DataFrame:
    """Ranked as the paper ranks them, where the dashboard goes by joint patents."""
    pairs = analysis.corpus.pairs
    chances = _thetas(analysis)[:, topic]
    best = largest(chances, ROWS)
    table = pd.DataFrame(pairs[best], best, ["a", "b"])
    return table.assign(probability=chances[best], patents=np.diff(analysis.pair_documents.indptr)[best])


def table_2(analysis: Analysis) -> pd.DataFrame:
    """Each topic's ten likeliest words beside the ten pairs with the highest θ."""

    def of_topic(analysis: Analysis, topic: int) -> pd.DataFrame:
        words = top_words(analysis, topic, ROWS).drop(columns="exclusivity")
        pairs = _pairs_by_theta(analysis, topic).reset_index(drop=True)
        return words.join(pairs, how="inner", suffixes=("_of_word", "_of_pair"))

    return for_each_topic(analysis, of_topic)


def table_3(analysis: Analysis) -> pd.DataFrame:
    """The joint patents of the pair that stands where the paper's does, under the largest topic."""
    pair = _pairs_by_theta(analysis, analysis.shown_topics.index[0]).head(EXAMPLE_RANK).index[-1]
    patents = Portfolio.of_pair(analysis, pair).patents()[["patent", "topic", "share"]]
    a, b = analysis.corpus.pairs[pair]
    table = patents.assign(a=a, b=b, probability=_thetas(analysis)[pair, patents["topic"]])
    return with_names(analysis, table)
