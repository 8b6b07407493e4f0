"""Short, distinct names for topics, from their top words and the phrases in their patents' titles."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from statistics import geometric_mean

import numpy as np
from scipy import sparse

from coatviz.analysis.matrices import entries, largest
from coatviz.corpus.corpus import Corpus

LABEL_LENGTH = 38
TOP_TERMS = 40
TITLES = 80
TITLE_LENGTH = 300


def label_topics(
    corpus: Corpus, topic_words: sparse.csr_array, topic_documents: sparse.csr_array, titles: np.ndarray
) -> list[str]:
    """No two names are alike. `titles` has a row of `corpus.patents` for each document."""
    totals = topic_words.sum(axis=0)
    labels: dict[str, None] = {}
    for topic in range(topic_words.shape[0]):
        terms, counts = entries(topic_words, topic)
        # Common in this topic, and rare elsewhere.
        scores = counts * np.sqrt(counts / np.maximum(totals[terms], 1e-9))
        best = largest(scores, TOP_TERMS)
        own = dict(
            zip(
                corpus.terms[terms[best]].tolist(),
                (scores[best] / scores.max(initial=1e-9)).tolist(),
                strict=True,
            )
        )
        documents, shares = entries(topic_documents, topic)
        typical = largest(shares, TITLES)
        texts = corpus.patents["title"].array[titles[documents[typical]]]
        ranked = _ranked(own, dict(zip(texts, shares[typical].tolist(), strict=True)))
        names = list(_names(ranked)) or ["Topic"]
        labels[next((name for name in names if name not in labels), f"{names[0]} ({topic})")] = None
    return list(labels)


def _ranked(terms: dict[str, float], titles: dict[str, float]) -> list[str]:
    """The topic's terms and its titles' phrases, the best first. A phrase is worth what its words are."""
    weights: defaultdict[str, float] = defaultdict(float)
    spelling: dict[str, str] = {}
    for term, score in terms.items():
        for word in term.split():
            weights[_key(word)] += score
            spelling.setdefault(_key(word), word)
    uses: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for title, share in titles.items():
        for phrase in dict.fromkeys(_phrases(title, spelling)):
            uses[phrase] += share
    scores = {term: score * (2.5 if " " in term else 1) for term, score in terms.items()}
    for phrase, use in uses.items():
        if use > 1:  # more than one title's worth
            name = " ".join(spelling[key] for key in phrase)
            worth = geometric_mean([weights[key] for key in phrase]) * len(phrase) ** 0.5
            scores[name] = max(scores.get(name, 0), 2.2 * worth * use / (use + 3))
    ranked = sorted(scores, key=lambda name: -scores[name])
    # A phrase names a technology better than a word does, so a good one goes first.
    return [name for name in ranked if " " in name and scores[name] >= 0.5][:1] + ranked


def _phrases(title: str, known: dict[str, str]) -> Iterator[tuple[str, ...]]:
    """Runs of two or three different words, all of them the topic's."""
    run: list[str] = []
    for word in re.findall(r"\w[\w/-]*|[,;:()]", title[:TITLE_LENGTH]):
        key = _key(word)
        run = [] if key not in known else [key] if key in run else [*run[-2:], key]
        for start in range(len(run) - 1):
            yield tuple(run[start:])


def _key(word: str) -> str:
    return word.lower().removesuffix("s")


def label_theme(labels: Iterable[str]) -> str:
    """The openings of its largest topics' labels."""
    openings = list(islice(_unlike(label.split(", ")[0] for label in labels), 3))
    return " / ".join(openings[: 3 if len(" / ".join(openings)) <= LABEL_LENGTH else 2])


def _unlike(names: Iterable[str]) -> Iterator[str]:
    """Those that repeat no word of an earlier one. Five letters make "encoder" a repeat of "encoding"."""
    used: set[str] = set()
    for name in names:
        stems = {_key(word)[:5] for word in re.split(r"[ -]", name)}
        if not stems & used:
            used |= stems
            yield name


def _names(ranked: list[str]) -> Iterator[str]:
    """The best name, then longer ones for when it is taken."""
    parts = list(islice(_unlike(ranked), 4))
    fitting = 3 if len(", ".join(parts[:3])) <= LABEL_LENGTH else 2 if len(", ".join(parts[:2])) <= 46 else 1
    for count in range(min(fitting, len(parts)) or 1, len(parts) + 1):
        name = ", ".join(parts[:count])
        yield name[0].upper() + name[1:] if name.split()[0].islower() else name
