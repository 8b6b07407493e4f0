"""What a set of inventions is about: a pair's, a person's, or just one."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.dominance import row_shares
from coatviz.analysis.focus import Focus
from coatviz.analysis.matrices import entries, largest
from coatviz.analysis.sources import source_links
from coatviz.analysis.topic import theta

SHARE_FLOOR = 0.01


@dataclass(frozen=True, eq=False)
class Portfolio:
    analysis: Analysis
    documents: np.ndarray
    pair: int | None = None

    @classmethod
    def of_pair(cls, analysis: Analysis, pair: int) -> Portfolio:
        return cls(analysis, entries(analysis.pair_documents, pair)[0], pair)

    @classmethod
    def of_inventor(cls, analysis: Analysis, inventor: int) -> Portfolio:
        return cls(analysis, entries(analysis.inventor_documents, inventor)[0])

    @classmethod
    def of_patent(cls, analysis: Analysis, patent: int) -> Portfolio:
        return cls(analysis, np.array([analysis.corpus.patents["document"].iat[patent]]))

    def __len__(self) -> int:
        return len(self.documents)

    def without(self, other: Portfolio) -> Portfolio:
        return Portfolio(self.analysis, np.setdiff1d(self.documents, other.documents))

    @cached_property
    def summary(self) -> pd.Series:
        """patents, topic, share, confidence, first_year and last_year."""
        return self._summaries.astype(object).iloc[0]

    @cached_property
    def mixture(self) -> pd.DataFrame:
        """Topic shares, each with its range over the chains and, for a pair, the paper's θ."""
        shares = self._mean_shares(self.analysis.document_topics)
        topics = largest(shares * (self.analysis.allowed & (shares >= SHARE_FLOOR)), len(shares))
        draws = [self._mean_shares(view)[topics] for view in self.analysis.views]
        table = pd.DataFrame(
            {
                "topic": topics,
                "share": shares[topics],
                "low_share": np.min([shares[topics], *draws], axis=0),
                "high_share": np.max([shares[topics], *draws], axis=0),
                "weighted_patents": shares[topics] * len(self),
            }
        )
        if self.pair is not None:
            table["probability"] = theta(self.analysis, np.array([self.pair]))[0, topics]
        return table

    def patents(self) -> pd.DataFrame:
        """The paper's Table 3: every member of every invention, the newest invention first."""
        members, patents = self.analysis.document_patents[self.documents], self.analysis.corpus.patents
        places, rows = members.nonzero()
        firsts = self.analysis.first_patents[self.documents[places]]
        dominant = self._summaries.iloc[1 + places]
        table = pd.DataFrame(
            {
                "patent": rows,
                "date": patents["date"].array[rows],
                "topic": dominant["topic"].to_numpy(),
                "share": dominant["share"].to_numpy(),
                "counted_as": patents["patent_id"].array[firsts],
                "link": source_links(self.analysis.corpus, rows),
            }
        )
        table["counted_as"] = table["counted_as"].where(rows != firsts, "")
        begun = table.groupby(places)["date"].transform("min").rank(method="min", na_option="top")
        table = table.iloc[np.lexsort((rows, places, -begun))]
        return table.drop(columns=[name for name in ("counted_as", "link") if (table[name] == "").all()])

    def by_year(self) -> pd.DataFrame:
        """Topics × years: weighted patents."""
        analysis = self.analysis
        weights = analysis.document_shares[self.documents].T @ analysis.document_years[self.documents]
        return pd.DataFrame(weights.toarray(), columns=analysis.calendar)

    def assignees(self) -> pd.DataFrame:
        table = Focus(self.analysis, self.documents, np.ones(len(self), int)).assignees(len(self) * 100)
        table["patents"] = table["weighted_patents"]
        return table[["assignee", "patents", "first_year", "last_year"]]

    @cached_property
    def _summaries(self) -> pd.DataFrame:
        """The whole, then each document."""
        count = len(self)
        starts = np.concatenate([[0], count + np.arange(count + 1)])
        shape = (count + 1, len(self.analysis.years))
        return self.analysis.summarise(
            sparse.csr_array((np.ones(2 * count, np.int32), np.tile(self.documents, 2), starts), shape=shape)
        )

    def _mean_shares(self, document_topics: sparse.csr_array) -> np.ndarray:
        if not len(self):
            return np.zeros(self.analysis.topic_count)
        return row_shares(document_topics[self.documents]).sum(axis=0) / len(self)
