"""The analyst's own changes to topics: a list of steps, kept apart from what the sampler wrote."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy import sparse

from coatviz.analysis.matrices import entries, largest, unit_rows

ANCHOR_WORDS = 50
SAME_TOPIC = 0.8
"""The cosine above which a topic of a later draw counts as the one that was edited."""


@dataclass(frozen=True)
class Anchor:
    """A topic known by its words, since its number changes when a run samples on."""

    topic: int
    label: str
    terms: tuple[int, ...]
    counts: tuple[float, ...]

    @classmethod
    def of(cls, topic_words: sparse.csr_array, topic: int, label: str) -> Anchor:
        terms, counts = entries(topic_words, topic)
        best = largest(counts, ANCHOR_WORDS)
        return cls(int(topic), label, tuple(terms[best].tolist()), tuple(counts[best].tolist()))

    def find(self, unit_words: sparse.csr_array) -> int | None:
        counts = np.array(self.counts)
        cosines = unit_words[:, list(self.terms)] @ (counts / np.linalg.norm(counts))
        best = int(cosines.argmax())
        if self.topic < len(cosines) and np.isclose(cosines[self.topic], cosines[best]):
            best = self.topic
        return best if cosines[best] >= SAME_TOPIC else None


@dataclass(frozen=True)
class Edit:
    action: Literal["rename", "merge", "hide", "show"]
    topic: Anchor
    label: str = ""
    into: Anchor | None = None

    def __str__(self) -> str:
        target = f" into “{self.into.label}”" if self.into else f" to “{self.label}”" if self.label else ""
        return f"{self.action.capitalize()} “{self.topic.label}”{target}"


class Outcome(NamedTuple):
    """What a list of edits comes to on one result."""

    owner: np.ndarray
    """The topic that each of the sampler's topics is now part of."""
    hidden: np.ndarray
    names: dict[int, str]
    unmatched: list[Edit]
    """Edits of topics that this result no longer has."""


def apply_edits(edits: Sequence[Edit], topic_words: sparse.csr_array) -> Outcome:
    count = topic_words.shape[0]
    outcome = Outcome(np.arange(count), np.zeros(count, bool), {}, [])
    if not edits:
        return outcome
    unit_words = unit_rows(_leading_words(topic_words))
    for edit in edits:
        found, into = edit.topic.find(unit_words), (edit.into or edit.topic).find(unit_words)
        if found is None or into is None:
            outcome.unmatched.append(edit)
            continue
        topic = int(outcome.owner[found])
        match edit.action:
            case "rename":
                outcome.names[topic] = edit.label
            case "merge":
                outcome.owner[outcome.owner == topic] = outcome.owner[into]
            case "hide" | "show":
                outcome.hidden[topic] = edit.action == "hide"
    return outcome


def _leading_words(topic_words: sparse.csr_array) -> sparse.csr_array:
    """Each topic cut down to as many words as an anchor has."""
    leading = topic_words.copy()
    for topic in range(leading.shape[0]):
        counts = entries(leading, topic)[1]
        counts[np.isin(np.arange(len(counts)), largest(counts, ANCHOR_WORDS), invert=True)] = 0
    leading.eliminate_zeros()
    return leading
