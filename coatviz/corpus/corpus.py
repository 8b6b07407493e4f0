"""The corpus as every later stage sees it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.once import shared_property


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix with a 1 at each (row, column), however often that place is named."""
    # One matrix with wide indices would make scipy widen every matrix that it is multiplied with.
    places = np.array([rows, columns], sparse.get_index_dtype(maxval=max(*shape, len(rows))))
    matrix = sparse.csr_array((np.ones(len(rows), np.int32), tuple(places)), shape=shape)
    matrix.data[:] = 1
    return matrix


def _empty(*columns: str) -> pd.DataFrame:
    return pd.DataFrame(columns=list(columns), dtype="str")


@dataclass(frozen=True, eq=False)
class Corpus:
    """Patents, people and words. Each is known by its row number.

    A *patent* is one kept record. A *document* is one invention: a family, or the copies of one abstract.
    """

    patents: pd.DataFrame
    """patent_id (as written), title, abstract, date (NaT if unknown), assignee, cpc, link, language,
    document, and grouped_by (the rule that gave it that document with others, if any).

    Missing text is "". Assignees and classes are joined by " | ". A document's first row stands for it.
    """
    inventors: pd.DataFrame
    """inventor (an id that depends on the corpus alone) and name (as shown)."""
    teams: sparse.csr_array
    """Patents × inventors: 1 where the patent names the inventor."""
    terms: np.ndarray
    """The readable form of each word or phrase."""
    counts: sparse.csr_array
    """Documents × terms: whole counts. Every document has a word."""
    citations: np.ndarray = field(default_factory=lambda: np.empty((0, 2), np.int32))
    """(citing document, cited document) for each reference that resolved inside the corpus."""
    mentions: pd.DataFrame = field(default_factory=lambda: _empty("patent_id", "name", "inventor"))
    """patent_id, name (as written) and inventor, for each person on each record read, kept or not."""
    left_out: pd.DataFrame = field(default_factory=lambda: _empty("source", "patent_id", "title", "reason"))
    """Every row that is not among the patents, and why."""
    review: pd.DataFrame = field(default_factory=lambda: _empty("status", "name_a", "name_b", "evidence"))
    """Names that were merged or kept apart, and on what evidence."""
    notes: tuple[str, ...] = ()
    """Sentences that tell the analyst what was done to the records."""
    tallies: dict[str, int] = field(default_factory=dict)
    """Counts of what was read: records, mentions, references and so on."""

    def summary(self) -> dict[str, Any]:
        """The corpus in figures, ready for JSON."""
        return {
            "records": len(self.patents),
            "mentions": int(self.teams.nnz),
            **self.tallies,
            "kept": len(self.patents),
            "patents": self.counts.shape[0],
            "inventors": len(self.inventors),
            "pairs": len(self.pairs),
            "tokens": int(self.counts.sum()),
            "terms": len(self.terms),
            "citations": len(self.citations),
            "languages": self.documents["language"].value_counts().to_dict(),
            "left_out": self.left_out["reason"].value_counts().to_dict(),
            "notes": list(self.notes),
        }

    @shared_property
    def documents(self) -> pd.DataFrame:
        """The patent that stands for each document, dated by the earliest member and less its abstract."""
        members = self.patents.drop(columns="abstract").groupby("document")
        first = members.head(1).set_index("document").sort_index()
        return first.assign(date=members["date"].min(), members=members.size())

    @shared_property
    def document_inventors(self) -> sparse.csr_array:
        """Documents × inventors: 1 where any member of the document names the inventor."""
        return self._by_document(self.teams)

    @shared_property
    def document_solos(self) -> sparse.csr_array:
        """Documents × inventors: 1 where a member of the document has that inventor alone."""
        alone = np.diff(self.teams.indptr) == 1
        return self._by_document(self.teams.multiply(alone[:, None]))

    @shared_property
    def document_pairs(self) -> sparse.csr_array:
        """Documents × pairs: 1 where both people are on one member of the document."""
        return self._by_document(self.patent_pairs)

    @property
    def pairs(self) -> np.ndarray:
        """The two inventors of each pair, the lower number first, in sorted order."""
        return self._pairing[0]

    @property
    def patent_pairs(self) -> sparse.csr_array:
        """Patents × pairs: 1 where the patent names both people."""
        return self._pairing[1]

    @shared_property
    def _pairing(self) -> tuple[np.ndarray, sparse.csr_array]:
        teams = self.teams.sorted_indices()
        patent_count, inventor_count = teams.shape
        sizes = np.diff(teams.indptr)
        patents, keys = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
        for size in np.unique(sizes[sizes > 1]):
            rows = np.flatnonzero(sizes == size)
            people = teams.indices[teams.indptr[rows, None] + np.arange(size)].astype(np.int64)
            first, second = np.triu_indices(size, 1)
            patents.append(np.repeat(rows, len(first)))
            keys.append((people[:, first] * inventor_count + people[:, second]).ravel())
        distinct, numbers = np.unique(np.concatenate(keys), return_inverse=True)
        pairs = np.column_stack(np.divmod(distinct, inventor_count)).astype(np.int32)
        return pairs, incidence(np.concatenate(patents), numbers, (patent_count, len(pairs)))

    def _by_document(self, by_patent: sparse.sparray) -> sparse.csr_array:
        patents, columns = by_patent.nonzero()
        documents = self.patents["document"].to_numpy()[patents]
        return incidence(documents, columns, (self.counts.shape[0], by_patent.shape[1]))
