"""Two runs on one corpus: which topics they share, and which edges they colour differently."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
lazy from scipy.optimize import linear_sum_assignment

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.matrices import unit_rows
from coatviz.analysis.naming import with_names
from coatviz.errors import CoatvizError
from coatviz.runs import Run

MATCHING = 0.5
"""Two topics match only above this cosine between their shares of the patents."""
BOTH, FIRST, OTHER = "both", "first", "other"


def same_corpus(run: Run, other: Run) -> bool:
    """Whether they model the same words and teams. The tables' bytes vary with the library."""
    first, second = (each.manifest["corpus"]["files"] for each in (run, other))
    return all(first.get(file) == second.get(file) for file in ("counts.npz", "teams.npz"))


def check_same_corpus(run: Run, other: Run) -> None:
    if not same_corpus(run, other):
        raise CoatvizError(
            f"“{run.name}” and “{other.name}” cannot be laid side by side: their patents, words or names "
            "differ. Train both on the same corpus."
        )


@dataclass(frozen=True, eq=False)
class SideBySide:
    """In its tables, `topic` is the first run's, and `other_number` and `other_label` are the other's."""

    first: Analysis
    other: Analysis

    @cached_property
    def likeness(self) -> pd.DataFrame:
        """The first run's topics on show × the other's."""
        rows, columns = (run.shown_topics.index.to_numpy() for run in (self.first, self.other))
        cosines = (
            unit_rows(self.first.topic_documents[rows]) @ unit_rows(self.other.topic_documents[columns]).T
        )
        return pd.DataFrame(cosines.toarray().clip(max=1), rows, columns)

    @cached_property
    def matches(self) -> pd.Series:
        """The other run's topic for each of the first's that has one. None is used twice."""
        alike = np.where(self.likeness > MATCHING, self.likeness, 0)
        rows, columns = linear_sum_assignment(alike, maximize=True)
        same = alike[rows, columns] > 0
        return pd.Series(self.likeness.columns[columns[same]], self.likeness.index[rows[same]])

    @cached_property
    def topics(self) -> pd.DataFrame:
        """Matched topics, then those `found_by` one run only, each beside the nearest in the other run."""
        likeness, matches = self.likeness, self.matches
        rows: list[tuple] = [(BOTH, topic, other) for topic, other in matches.items()]
        if likeness.size:
            rows += [(FIRST, *two) for two in likeness.drop(index=matches.index).idxmax(axis=1).items()]
            rows += [(OTHER, *two[::-1]) for two in likeness.idxmax(axis=0).drop(matches.to_numpy()).items()]
        found = pd.DataFrame(rows, columns=["found_by", "topic", "other"])
        topic, other = (found[name].to_numpy(int) for name in ("topic", "other"))
        return pd.DataFrame(
            {
                "found_by": found["found_by"],
                "topic": topic,
                "share": self.first.topics["share"][topic].to_numpy(),
                **self._others(other),
                "other_share": self.other.topics["share"][other].to_numpy(),
                "likeness": [float(likeness.at[two]) for two in zip(topic, other, strict=True)],
            }
        )

    @cached_property
    def edges(self) -> pd.DataFrame:
        """The pairs whose topic in the other run is not the match of their topic in the first."""
        first, other = self.first.pairs, self.other.pairs
        expected = first["topic"].map(self.matches.to_dict() | {-1: -1})
        table = first[["a", "b", "patents", "topic", "confidence"]].assign(
            **self._others(other["topic"].to_numpy(int)), other_confidence=other["confidence"]
        )
        return table[expected != other["topic"]].sort_values("patents", ascending=False, kind="stable")

    def facts(self) -> dict[str, str]:
        found, pairs = self.topics["found_by"].value_counts(), len(self.first.corpus.pairs)
        changed = f"{len(self.edges):,} of {pairs:,} ({len(self.edges) / max(pairs, 1):.0%})"
        return {
            "Matched topics": f"{found.get(BOTH, 0):,}",
            "Only in the first run": f"{found.get(FIRST, 0):,}",
            "Only in the other": f"{found.get(OTHER, 0):,}",
            "Edges that change colour": changed,
        }

    def table(self, name: str) -> pd.DataFrame:
        """`topics` or `edges`, as exported."""
        if name not in ("topics", "edges"):
            raise CoatvizError(f"There is no table named {name!r}. Choose from: topics, edges.")
        return with_names(self.first, getattr(self, name))

    def _others(self, topics: np.ndarray) -> dict[str, object]:
        numbers = pd.array(topics, "Int32")
        numbers[topics < 0] = None
        return {"other_number": numbers, "other_label": pd.array(self.other.labels, "str")[topics]}
