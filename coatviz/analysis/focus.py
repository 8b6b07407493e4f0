"""Who leads a subject, be it a topic, a theme or a search."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.assignees import assignees
from coatviz.analysis.matrices import largest, row_ranges

WORK_FLOOR = 0.2
"""A patent is *on* a subject from this weight up. Below it, a few stray words would date a person's work."""
LEADERS = 100


@dataclass(frozen=True, eq=False)
class Focus:
    """The documents that bear on a subject, and how much each does, from 0 to 1."""

    analysis: Analysis
    documents: np.ndarray
    weights: np.ndarray

    @classmethod
    def of_topics(cls, analysis: Analysis, topics: Sequence[int]) -> Focus:
        shares = analysis.topic_documents[list(topics)].sum(axis=0)
        documents = np.flatnonzero(shares)
        return cls(analysis, documents, shares[documents])

    def pairs(self, count: int = LEADERS) -> pd.DataFrame:
        """Ranked by joint patents, each counting by its weight. Indexed by the pair's number."""
        corpus = self.analysis.corpus
        table = self._leaders(corpus.document_pairs, self.analysis.pair_documents, count)
        table.insert(1, "a", corpus.pairs[table.index, 0])
        table.insert(2, "b", corpus.pairs[table.index, 1])
        return table

    def inventors(self, count: int = LEADERS) -> pd.DataFrame:
        table = self._leaders(
            self.analysis.corpus.document_inventors, self.analysis.inventor_documents, count
        )
        table.insert(1, "inventor", table.index)
        return table

    def assignees(self, count: int = LEADERS) -> pd.DataFrame:
        owners = assignees(self.analysis.corpus)
        table = self._leaders(owners.by_document, owners.documents, count)
        table.insert(1, "assignee", owners.names[table.index])
        return table

    def patents(self, count: int = LEADERS) -> pd.DataFrame:
        """The most typical ones. A share of very few words says little, so longer texts come first."""
        words = self.analysis.document_lengths[self.documents]
        best = largest(self.weights * words / (words + 10), count)
        return first_patents(self.analysis, self.documents[best]).assign(share=self.weights[best])

    def by_year(self) -> pd.DataFrame:
        """Weighted patents in each of the corpus's years, and their share of that year's patents."""
        by_year = self.analysis.document_years
        weighted = self.weights @ by_year[self.documents]
        return pd.DataFrame(
            {
                "year": self.analysis.calendar,
                "weighted_patents": weighted,
                "share": weighted / by_year.sum(axis=0),
            }
        )

    def activity(self, membership: sparse.csr_array) -> pd.DataFrame:
        """Things × years: the patents on the subject that each row of things × documents has."""
        counts = membership.multiply(self._on_subject()).tocsr() @ self.analysis.document_years
        return pd.DataFrame(counts.toarray(), columns=self.analysis.calendar)

    def _on_subject(self) -> np.ndarray:
        chosen = np.zeros(len(self.analysis.years), bool)
        chosen[self.documents[self.weights >= WORK_FLOOR]] = True
        return chosen

    def _leaders(self, by_document: sparse.csr_array, by_thing: sparse.csr_array, count: int) -> pd.DataFrame:
        totals = self.weights @ by_document[self.documents]
        best = largest(totals, count)
        own = by_thing[best]
        first, last = row_ranges(own, np.where(self._on_subject(), self.analysis.years, np.nan))
        columns = {"weighted_patents": totals[best], "patents": np.diff(own.indptr)}
        ranks = {"rank": np.arange(1, len(best) + 1)}
        return pd.DataFrame(ranks | columns | {"first_year": first, "last_year": last}, index=best)


def first_patents(analysis: Analysis, documents: np.ndarray) -> pd.DataFrame:
    """The patent that stands for each document, and its date."""
    patents = analysis.first_patents[documents]
    return pd.DataFrame({"patent": patents, "date": analysis.corpus.patents["date"].array[patents]})
