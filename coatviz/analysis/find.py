"""The topics and patents closest to a few words or a whole abstract."""

from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.focus import LEADERS, Focus, first_patents
from coatviz.analysis.matrices import entries, largest, unit_rows
from coatviz.corpus.corpus import Corpus
from coatviz.once import once
lazy from coatviz.corpus import find_terms

TEXT_LIMIT = 50_000
TOPIC_FLOOR = 0.03
ABOUT_FLOOR = 0.45
"""A topic is about a term from this part of the rate at which the keenest topic's patents use it."""
FEW_WORDS = 4
"""So short a query also finds phrases that hold it ("neural network" for "neural"), and kindred terms."""
FEEDBACK_PATENTS, RELATED_TERMS, RELATED_WEIGHT = 30, 8, 0.4
MATCH_FLOOR, FULL_MATCH = 0.15, 0.5
"""As parts of the best patent's closeness: where a patent begins to count, and where it counts as one."""


class Search:
    """A bag of the corpus's terms, and what is close to it."""

    def __init__(self, analysis: Analysis, terms: np.ndarray, counts: np.ndarray) -> None:
        self.analysis, self.terms, self.counts = analysis, terms, counts

    @classmethod
    def of_text(cls, analysis: Analysis, text: str) -> Search:
        search = cls(analysis, *_terms_of(analysis.corpus, text))
        return search._widened() if search.words and len(text.split()) <= FEW_WORDS else search

    @classmethod
    def of_document(cls, analysis: Analysis, document: int) -> Search:
        return cls(analysis, *entries(analysis.corpus.counts, document))

    def _widened(self) -> Search:
        """With the terms that the best matches share, so that a patent need not use the very words."""
        corpus, best = self.analysis.corpus, largest(self.closeness, FEEDBACK_PATENTS)
        best = best[self.closeness[best] >= self.closeness.max() / 3]
        having = np.bincount(corpus.counts[best].indices, minlength=len(corpus.terms))
        having[self.terms] = 0
        # Common among the best matches, and rare elsewhere.
        scores = (having >= 3) * having**2 / (_uses(corpus) + 2 * FEEDBACK_PATENTS)
        related = largest(scores, RELATED_TERMS)
        counts = RELATED_WEIGHT * self.counts.max() * scores[related] / scores[related].max(initial=1e-9)
        return Search(self.analysis, np.append(self.terms, related), np.append(self.counts, counts))

    @property
    def words(self) -> list[str]:
        return self.analysis.corpus.terms[self.terms].tolist()

    @cached_property
    def shares(self) -> np.ndarray:
        """The text's share of each topic, by expectation-maximisation with the topics held fixed."""
        analysis = self.analysis
        likelihood = word_probabilities(analysis, self.terms)
        prior = analysis.topics["share"].reindex(range(analysis.topic_count), fill_value=0).to_numpy()
        shares = prior
        # One word of prior keeps a rare topic from claiming a short query whole.
        for _ in range(20):
            words = shares * (likelihood @ (self.counts / (shares @ likelihood)))
            shares = (words + prior) / (words.sum() + 1)
        return words / words.sum()

    def topics(self) -> pd.DataFrame:
        """Each topic's share of the text, and of the patents that match it."""
        focus = self.focus
        matched = focus.weights @ self.analysis.document_shares[focus.documents] / focus.weights.sum()
        scores = self.shares + matched
        topics = largest(scores * (self.analysis.allowed & (scores >= TOPIC_FLOOR)), LEADERS)
        return pd.DataFrame({"topic": topics, "share": self.shares[topics], "matches_share": matched[topics]})

    @cached_property
    def closeness(self) -> np.ndarray:
        """For each document, the TF-IDF cosine with the text, cut by up to half where their topics differ."""
        corpus = self.analysis.corpus
        query = np.log1p(self.counts) * _rarity(corpus)[self.terms]
        closeness = (query / np.linalg.norm(query)).astype(np.float32) @ term_documents(corpus)[self.terms]
        near = largest(closeness, 50_000)
        topics = unit_rows(self.analysis.document_shares[near]) @ (self.shares / np.linalg.norm(self.shares))
        closeness /= 2
        closeness[near] *= 1 + topics
        return closeness

    @cached_property
    def focus(self) -> Focus:
        weights = self.closeness / max(self.closeness.max(), 1e-9)
        documents = np.flatnonzero(weights >= MATCH_FLOOR)
        return Focus(self.analysis, documents, np.minimum(weights[documents] / FULL_MATCH, 1))

    def patents(self, but: int = -1) -> pd.DataFrame:
        """The closest inventions, leaving out the document `but`."""
        documents = largest(self.closeness, LEADERS)
        documents = documents[documents != but]
        return first_patents(self.analysis, documents).assign(
            topic=self.analysis.dominant(documents)["topic"], likeness=self.closeness[documents]
        )


def topics_about(analysis: Analysis, text: str) -> list[int]:
    """The topics whose patents most often use any of these comma-separated terms, or whose label does."""
    shown = analysis.shown_topics
    matching = np.zeros(len(shown), bool)
    for part in filter(None, map(str.strip, text.split(","))):
        using = term_documents(analysis.corpus)[_terms_of(analysis.corpus, part)[0]].sum(axis=0) > 0
        rates = (analysis.topic_documents @ using.astype(np.float32))[shown.index] / (shown["patents"] + 1)
        matching |= (rates > ABOUT_FLOOR * rates.max()).to_numpy()
        matching |= (
            (" " + shown["label"].str.lower()).str.contains(f" {part.lower()}", regex=False).to_numpy()
        )
    return shown.index[matching].tolist()


def _terms_of(corpus: Corpus, text: str) -> tuple[np.ndarray, np.ndarray]:
    """The corpus's terms in a text and their counts, the commonest first."""
    words = text.lower().split()
    found = np.array([term for *_, term in find_terms(corpus, text)], int)
    counts = np.bincount(found, minlength=len(corpus.terms)).astype(float)
    if 0 < len(words) <= FEW_WORDS:
        whole = corpus.terms[found[0]].lower() if len(found) == len(words) == 1 else " ".join(words)
        longer = _spaced_terms(corpus).str.contains(f" {whole} ", regex=False).to_numpy() & (counts == 0)
        counts[longer] = _uses(corpus)[longer] / _uses(corpus)[longer].max(initial=1)
    terms = largest(counts, len(counts))
    return terms, counts[terms]


def word_probabilities(analysis: Analysis, terms: np.ndarray) -> np.ndarray:
    """Topics × these terms: φ."""
    beta, words = analysis.result.beta, analysis.topic_words
    return (words[:, terms].toarray() + beta) / (words.sum(axis=1)[:, None] + beta * words.shape[1])


@once
def _uses(corpus: Corpus) -> np.ndarray:
    return np.bincount(corpus.counts.indices, minlength=len(corpus.terms))


def _rarity(corpus: Corpus) -> np.ndarray:
    return np.log1p(corpus.counts.shape[0] / np.maximum(_uses(corpus), 1)).astype(np.float32)


@once
def term_documents(corpus: Corpus) -> sparse.csr_array:
    """Terms × documents: TF-IDF, each document of length 1."""
    weights = corpus.counts.astype(np.float32)
    weights.data = np.log1p(weights.data) * _rarity(corpus)[weights.indices]
    return sparse.csr_array(unit_rows(weights).T)


@once
def _spaced_terms(corpus: Corpus) -> pd.Series:
    return " " + pd.Series(corpus.terms, dtype="str").str.lower() + " "
