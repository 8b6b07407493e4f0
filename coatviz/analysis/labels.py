"""Short, distinct names for topics."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from coatviz.analysis.matrices import entries, largest

LABEL_LENGTH = 36
PHRASE_BONUS = 2.5
CANDIDATES = 20


def label_topics(topic_words: sparse.csr_array, terms: np.ndarray) -> list[str]:
    """Name each topic by terms that are common in it and rare elsewhere. No two names are alike."""
    totals = topic_words.sum(axis=0)
    labels: dict[str, None] = {}
    for topic in range(topic_words.shape[0]):
        words, counts = entries(topic_words, topic)
        scores = counts * np.sqrt(counts / np.maximum(totals[words], 1e-9))
        best = largest(scores, CANDIDATES)
        ranked = {
            str(term): score * (PHRASE_BONUS if " " in term else 1)
            for term, score in zip(terms[words[best]], scores[best], strict=True)
        }
        names = list(_names(sorted(ranked, key=lambda term: -ranked[term]))) or ["Topic"]
        labels[next((name for name in names if name not in labels), f"{names[0]} ({topic})")] = None
    return list(labels)


def _names(terms: list[str]) -> Iterator[str]:
    """The best name, then longer ones for when it is taken."""
    parts: list[str] = []
    for term in terms:
        if not any(_stems(term) & _stems(part) for part in parts):
            parts.append(term)
    fitting = 3 if len(", ".join(parts[:3])) <= LABEL_LENGTH else 2
    for count in range(min(fitting, len(parts)) or 1, len(parts[:4]) + 1):
        name = ", ".join(parts[:count])
        yield name[0].upper() + name[1:] if name.split()[0].islower() else name


def _stems(term: str) -> set[str]:
    """Enough of each word to keep "encoder" out of a name that has "encoding"."""
    return {word[:5] for word in term.casefold().split()}
