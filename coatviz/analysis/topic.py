"""One topic: its words and pairs, as in the paper's Table 2."""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.focus import LEADERS, Focus
from coatviz.analysis.matrices import entries, largest
from coatviz.once import once

USUAL_WEIGHT = 0.6


def top_words(analysis: Analysis, topic: int, count: int = 30, weight: float = 1.0) -> pd.DataFrame:
    """Ranked by relevance (Sievert and Shirley 2014): probability at weight 1, lift over the corpus at 0."""
    terms, counts = entries(analysis.topic_words, topic)
    beta = analysis.result.beta * (analysis.outcome.owner == topic).sum()
    probability = (counts + beta) / (counts.sum() + beta * len(analysis.corpus.terms))
    totals = analysis.term_totals[terms]
    best = largest(_relevance(counts, totals, weight), count)
    return pd.DataFrame(
        {
            "rank": np.arange(1, len(best) + 1),
            "word": pd.array(analysis.corpus.terms[terms[best]], "str"),
            "probability": probability[best],
            "exclusivity": counts[best] / totals[best],
        }
    )


@once
def keywords(analysis: Analysis) -> pd.Series:
    """Each topic's most telling words on one line, by topic number."""
    lines = {}
    for topic in analysis.topics.index:
        terms, counts = entries(analysis.topic_words, topic)
        best = largest(_relevance(counts, analysis.term_totals[terms], USUAL_WEIGHT), 10)
        lines[topic] = ", ".join(analysis.corpus.terms[terms[best]])
    return pd.Series(lines, dtype="str")


def overview(analysis: Analysis, topics: pd.DataFrame) -> pd.DataFrame:
    """Rows of `analysis.topics`, as the list of topics shows them."""
    table = topics[["topic", "share", "patents", "recurrence"]].rename(
        columns={"patents": "weighted_patents"}
    )
    table.insert(1, "words", keywords(analysis))
    return table.dropna(axis="columns", how="all")


def top_pairs(analysis: Analysis, topic: int, count: int = LEADERS) -> pd.DataFrame:
    """Ranked by joint patents weighted by their share of the topic, with the paper's θ beside them."""
    table = Focus.of_topics(analysis, [topic]).pairs(count)
    return table.assign(probability=theta(analysis, table.index.to_numpy())[:, topic])


def theta(analysis: Analysis, pairs: np.ndarray) -> np.ndarray:
    """Pairs × topics: the paper's θ, (n_gk + α τ_k) / (n_g + α)."""
    result = analysis.result
    words = result.pair_topics[pairs].toarray()
    own = (words + result.alpha * result.tau) / (words.sum(axis=1, keepdims=True) + result.alpha)
    return analysis.merged(sparse.csr_array(own)).toarray()


def _relevance(counts: np.ndarray, totals: np.ndarray, weight: float) -> np.ndarray:
    # The added words keep a term that is seen once or twice from having the highest lift.
    return counts / (totals + 5) ** (1 - weight)


def theme_contents(analysis: Analysis) -> pd.DataFrame:
    """Each theme with its largest topics."""
    topics = analysis.shown_topics.groupby("theme")["topic"].agg(lambda numbers: numbers.tolist()[:12])
    return analysis.themes[["theme", "share"]].assign(topics=topics)
