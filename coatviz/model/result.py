"""Estimates from a fit, finished or not."""

from dataclasses import dataclass

lazy import numpy as np
lazy from scipy import sparse

from coatviz.model.verdict import Verdict


@dataclass(frozen=True, eq=False)
class Influence:
    """What the collaboration-influence model adds."""

    arrows: np.ndarray
    """(cited inventor, citing inventor) for each arrow."""
    arrow_topics: sparse.csr_array
    """Arrows × topics: the citing inventor's words that the cited one explains."""
    leaning: np.ndarray
    """Each inventor's posterior share of cited work against collaborators. NaN where there was no choice."""


@dataclass(frozen=True, eq=False)
class Result:
    """Word counts averaged over draws, with the chains' topics matched and pooled, largest topic first."""

    topic_words: sparse.csr_array
    """Topics × terms. φ_kw = (n_kw + β) / (n_k + V β)."""
    document_topics: sparse.csr_array
    """Documents × topics. A row over its sum is the document's posterior topic shares; none is empty."""
    views: tuple[sparse.csr_array, ...]
    """`document_topics` from each stretch of draws of each chain. Their spread is the uncertainty."""
    pair_topics: sparse.csr_array
    """Pairs × topics, in the order of `Corpus.pairs`. θ_gk = (n_gk + α τ_k) / (n_g + α)."""
    tau: np.ndarray
    alpha: float
    beta: float
    recurrence: np.ndarray
    """How well each topic recurs between chains, from 0 to 1. NaN with one chain."""
    verdict: Verdict
    sweep: int
    topic_dates: np.ndarray | None = None
    """Over-time model: topics × equal slices of the corpus's date range, each row summing to 1."""
    influence: Influence | None = None

    def __post_init__(self) -> None:
        # scipy sorts a matrix in place when it first needs to, which is not safe once threads share it.
        arrows = [self.influence.arrow_topics] if self.influence else []
        for matrix in (self.topic_words, self.document_topics, *self.views, self.pair_topics, *arrows):
            matrix.sort_indices()
