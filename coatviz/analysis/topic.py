"""One topic: its words, and the pairs, people, owners and patents behind it."""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.matrices import entries, largest, row_ranges

WORK_FLOOR = 0.2
"""A patent is *on* a topic when the topic has at least this share of its words."""


def top_words(analysis: Analysis, topic: int, count: int = 30, weight: float = 1.0) -> pd.DataFrame:
    """Ranked by relevance (Sievert and Shirley 2014): probability at weight 1, lift over the corpus at 0."""
    terms, counts = entries(analysis.topic_words, topic)
    beta = analysis.result.beta * (analysis.outcome.owner == topic).sum()
    probability = (counts + beta) / (counts.sum() + beta * len(analysis.corpus.terms))
    totals = analysis.term_totals[terms]
    # The added word keeps a term seen once or twice from having the highest lift.
    best = largest(counts / (totals + 1) ** (1 - weight), count)
    return pd.DataFrame(
        {
            "rank": np.arange(1, len(best) + 1),
            "word": pd.array(analysis.corpus.terms[terms[best]], "str"),
            "probability": probability[best],
            "exclusivity": counts[best] / totals[best],
        }
    )


def top_pairs(analysis: Analysis, topic: int, count: int = 50) -> pd.DataFrame:
    """The paper's Table 2, ranked by joint patents weighted by their share of the topic."""
    table = _leaders(analysis, topic, analysis.corpus.document_pairs, analysis.pair_documents, count)
    pairs = table.pop("row").to_numpy()
    table.insert(1, "a", analysis.corpus.pairs[pairs, 0])
    table.insert(2, "b", analysis.corpus.pairs[pairs, 1])
    return table.assign(probability=theta(analysis, pairs)[:, topic])


def top_inventors(analysis: Analysis, topic: int, count: int = 50) -> pd.DataFrame:
    table = _leaders(analysis, topic, analysis.corpus.document_inventors, analysis.inventor_documents, count)
    return table.rename(columns={"row": "inventor"})


def theta(analysis: Analysis, pairs: np.ndarray) -> np.ndarray:
    """Pairs × topics: the paper's θ, (n_gk + α τ_k) / (n_g + α)."""
    result = analysis.result
    words = result.pair_topics[pairs].toarray()
    own = (words + result.alpha * result.tau) / (words.sum(axis=1, keepdims=True) + result.alpha)
    return analysis.merged(sparse.csr_array(own)).toarray()


def _leaders(
    analysis: Analysis, topic: int, by_document: sparse.csr_array, by_thing: sparse.csr_array, count: int
) -> pd.DataFrame:
    """The things whose documents hold the most of a topic, and the years in which they worked on it."""
    documents, shares = entries(analysis.topic_documents, topic)
    weights = shares @ by_document[documents]
    best = largest(weights, count)
    own = by_thing[best]
    years = np.full(len(analysis.years), np.nan, np.float32)
    on_topic = documents[shares >= WORK_FLOOR]
    years[on_topic] = analysis.years[on_topic]
    first, last = row_ranges(own, years)
    return pd.DataFrame(
        {
            "rank": np.arange(1, len(best) + 1),
            "row": best,
            "weighted_patents": weights[best],
            "patents": np.diff(own.indptr),
            "first_year": first,
            "last_year": last,
        }
    )
