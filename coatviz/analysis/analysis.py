"""One result, read through the analyst's edits."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis import palette
from coatviz.analysis.dominance import dominant_topics, row_shares
from coatviz.analysis.edits import Anchor, Edit, apply_edits
from coatviz.analysis.labels import label_theme, label_topics
from coatviz.analysis.matrices import row_ranges
from coatviz.analysis.themes import group_topics, topic_likeness, topic_places
from coatviz.corpus.corpus import Corpus, incidence
from coatviz.model import MAJOR_SHARE, Result
from coatviz.once import shared_property

NO_TOPIC = "No topic"
_NAMED = {"labels", "topics", "themes"}
"""All that a rename changes."""
_BEFORE_EDITS = {"likeness", "_own_labels", "_own_themes", "pair_documents", "inventor_documents"}
"""The costly things that no edit changes."""


class Analysis:
    """Topics, pairs, inventors and patents, each worked out when first asked for.

    A topic is known by its column in the result, and -1 means none. A topic merged into another keeps an
    empty column. A hidden topic keeps its share of the words, but is never anything's dominant topic.
    """

    def __init__(self, corpus: Corpus, result: Result, edits: Sequence[Edit] | None = None) -> None:
        self.corpus = corpus
        self.result = result
        self.edits = tuple(edits or ())
        self.outcome = apply_edits(self.edits, result.topic_words)
        self.topic_count = len(self.outcome.owner)
        self.allowed = (self.outcome.owner == np.arange(self.topic_count)) & ~self.outcome.hidden

    def edited(self, edits: Sequence[Edit]) -> Analysis:
        """The same result under other edits, keeping the work that they do not change."""
        other = Analysis(self.corpus, self.result, edits)
        done = vars(self).copy().keys() - vars(other).keys()
        alike = (other.outcome.owner == self.outcome.owner).all() and (other.allowed == self.allowed).all()
        for name in done - _NAMED if alike else done & _BEFORE_EDITS:
            vars(other)[name] = vars(self)[name]
        return other

    def anchor(self, topic: int) -> Anchor:
        """How an edit names this topic."""
        return Anchor.of(self.result.topic_words, topic, self.labels[topic])

    def merged(self, by_topic: sparse.csr_array) -> sparse.csr_array:
        """A matrix with a column for each of the sampler's topics, with merged topics' columns added up."""
        owner, topics = self.outcome.owner, np.arange(self.topic_count)
        if (owner == topics).all():
            return by_topic
        into = incidence(topics, owner, (len(topics),) * 2).astype(by_topic.dtype)
        return sparse.csr_array(by_topic @ into).sorted_indices()

    # Topics

    @shared_property
    def topic_words(self) -> sparse.csr_array:
        return sparse.csr_array(self.merged(self.result.topic_words.T).T)

    @shared_property
    def term_totals(self) -> np.ndarray:
        return self.result.topic_words.sum(axis=0)

    @shared_property
    def labels(self) -> np.ndarray:
        """Each topic's label. Index it with topic numbers: -1 gives "No topic"."""
        names = [self.outcome.names.get(topic, self._own_labels[topic]) for topic in self.outcome.owner]
        return np.array([*names, NO_TOPIC], object)

    @shared_property
    def topic_themes(self) -> np.ndarray:
        """Each topic's theme, and -1 for topic -1. Edits move no other topic, so colours hold still."""
        return np.append(self._own_themes[self.outcome.owner], -1)

    def colours(self, dark: bool = False) -> np.ndarray:
        """Each topic's colour, a shade of its theme's. Index it with topic numbers: -1 gives grey."""
        ranks = pd.Series(self._own_themes).groupby(self._own_themes).cumcount()
        families = (palette.shades(theme, dark) for theme in self._own_themes.tolist())
        own = np.array(
            [family[rank % len(family)] for family, rank in zip(families, ranks, strict=True)], object
        )
        return np.append(own[self.outcome.owner], palette.grey(dark))

    @shared_property
    def topics(self) -> pd.DataFrame:
        """A row a topic, largest first, indexed by its number. Hidden topics are here, merged ones not."""
        owner, count = self.outcome.owner, self.topic_count
        shares = np.bincount(owner, self._own_shares, count)
        recurring = np.bincount(owner, self._own_shares * self.result.recurrence, count)
        table = pd.DataFrame(
            {
                "topic": np.arange(count),
                "label": self.labels[:-1],
                "share": shares,
                "patents": self.document_shares.sum(axis=0),
                "theme": self.topic_themes[:-1],
                "colour": self.colours()[:-1],
                "recurrence": recurring / np.where(shares > 0, shares, np.nan),
                "major": shares > MAJOR_SHARE,
                "hidden": self.outcome.hidden,
            }
        )
        return table[owner == table["topic"]].sort_values("share", ascending=False, kind="stable")

    @property
    def shown_topics(self) -> pd.DataFrame:
        return self.topics[~self.topics["hidden"]]

    @shared_property
    def themes(self) -> pd.DataFrame:
        """A row for each theme with a topic on show, indexed by its number and named after its largest."""
        groups = self.shown_topics.groupby("theme")
        labels = groups["label"].agg(label_theme)
        table = pd.DataFrame({"label": labels, "share": groups["share"].sum(), "topics": groups.size()})
        table.insert(0, "theme", table.index)
        return table.assign(colour=np.array(palette.theme_colours())[table.index]).rename_axis(None)

    @shared_property
    def likeness(self) -> np.ndarray:
        """Topics × topics, before edits: how far two topics share their words, patents and people."""
        return topic_likeness(self.result.topic_words, self._own_documents, self.corpus.document_inventors)

    @shared_property
    def _own_shares(self) -> np.ndarray:
        words = self.result.topic_words.astype(np.float64).sum(axis=1)
        return words / words.sum()

    @shared_property
    def _own_documents(self) -> sparse.csr_array:
        if self.document_topics is self.result.document_topics:
            return self.topic_documents
        return sparse.csr_array(row_shares(self.result.document_topics).T)

    @shared_property
    def _own_labels(self) -> list[str]:
        return label_topics(self.corpus, self.result.topic_words, self._own_documents, self.first_patents)

    @shared_property
    def _own_themes(self) -> np.ndarray:
        return group_topics(topic_places(self.likeness, self._own_shares), self._own_shares)

    # Documents

    @shared_property
    def document_topics(self) -> sparse.csr_array:
        return self.merged(self.result.document_topics)

    @shared_property
    def views(self) -> tuple[sparse.csr_array, ...]:
        return tuple(self.merged(view) for view in self.result.views)

    @shared_property
    def document_shares(self) -> sparse.csr_array:
        """Documents × topics, each row summing to 1."""
        return row_shares(self.document_topics)

    @shared_property
    def topic_documents(self) -> sparse.csr_array:
        """`document_shares`, a row a topic."""
        return sparse.csr_array(self.document_shares.T)

    @shared_property
    def years(self) -> np.ndarray:
        """The year of each document's earliest member, or NaN."""
        years = self.corpus.patents["date"].dt.year.to_numpy(np.float32, na_value=np.nan)
        return row_ranges(self.document_patents, years)[0]

    @shared_property
    def calendar(self) -> np.ndarray:
        """The years that have a document, in order."""
        return np.unique(self.years[~np.isnan(self.years)]).astype(int)

    @shared_property
    def document_years(self) -> sparse.csr_array:
        """Documents × `calendar`. An undated document's row is empty."""
        dated = np.flatnonzero(~np.isnan(self.years))
        places = np.searchsorted(self.calendar, self.years[dated])
        return incidence(dated, places, (len(self.years), len(self.calendar)))

    @shared_property
    def document_lengths(self) -> np.ndarray:
        return self.result.document_topics.sum(axis=1)

    @shared_property
    def document_patents(self) -> sparse.csr_array:
        """Documents × patents: each document's members, the one that stands for it first."""
        documents = self.corpus.patents["document"].to_numpy()
        return incidence(documents, np.arange(len(documents)), (self.corpus.counts.shape[0], len(documents)))

    @shared_property
    def first_patents(self) -> np.ndarray:
        """The patent that stands for each document."""
        return self.document_patents.indices[self.document_patents.indptr[:-1]]

    @shared_property
    def pair_documents(self) -> sparse.csr_array:
        return sparse.csr_array(self.corpus.document_pairs.T)

    @shared_property
    def inventor_documents(self) -> sparse.csr_array:
        return sparse.csr_array(self.corpus.document_inventors.T)

    # Whatever has documents

    def summarise(self, membership: sparse.csr_array) -> pd.DataFrame:
        """For each row of things × documents: its patents, dominant topic and years."""
        columns = ["patents", "topic", "share", "confidence", "first_year", "last_year"]
        if not membership.shape[0]:
            return pd.DataFrame(columns=columns, dtype=np.int32)
        topic, share, confidence, *_ = dominant_topics(
            membership, self.document_topics, self.views, self.allowed
        )
        values = (np.diff(membership.indptr), topic, share, confidence, *row_ranges(membership, self.years))
        return pd.DataFrame(dict(zip(columns, values, strict=True)))

    def dominant(self, documents: np.ndarray) -> pd.DataFrame:
        """A row for each of these documents: topic, share, confidence."""
        each = incidence(np.arange(len(documents)), documents, (len(documents), len(self.years)))
        return self.summarise(each)[["topic", "share", "confidence"]]

    @shared_property
    def pairs(self) -> pd.DataFrame:
        """A row for each of `corpus.pairs`: a and b (inventors' row numbers), then as `summarise`."""
        people = pd.DataFrame(self.corpus.pairs, columns=["a", "b"])
        return people.join(self.summarise(self.pair_documents))

    @shared_property
    def inventors(self) -> pd.DataFrame:
        """A row for each of `corpus.inventors`: inventor (the id) and name, then as `summarise`."""
        people = self.corpus.inventors[["inventor", "name"]].reset_index(drop=True)
        return people.join(self.summarise(self.inventor_documents))

    @shared_property
    def documents(self) -> pd.DataFrame:
        """A row a document: topic, share, confidence."""
        return self.dominant(np.arange(len(self.years)))

    @shared_property
    def patents(self) -> pd.DataFrame:
        """`corpus.patents`, each with its document's topic, share and confidence."""
        return self.corpus.patents.join(self.documents, on="document")
