"""Which topics are alike, and the dozen themes that they fall into."""

import numpy as np
from scipy import sparse
lazy from scipy.cluster import hierarchy

from coatviz.analysis.matrices import unit_rows
from coatviz.analysis.palette import THEME_COUNT
from coatviz.model import MAJOR_SHARE

ENOUGH_DOCUMENTS = 50_000
TRACE = 0.03
AXES = 18
"""With far fewer, a corpus's core makes one huge theme. With far more, one theme gathers the leftovers."""


def topic_likeness(
    topic_words: sparse.csr_array, topic_documents: sparse.csr_array, document_inventors: sparse.csr_array
) -> np.ndarray:
    """Topics × topics: the mean of three cosines, over words, documents and people."""
    step = -(-topic_documents.shape[1] // ENOUGH_DOCUMENTS)
    documents = _main_entries(topic_documents[:, ::step])
    people = _main_entries(documents @ document_inventors[::step])
    units = (unit_rows(profile.sqrt()) for profile in (_main_entries(topic_words), documents, people))
    return np.mean([(unit @ unit.T).toarray() for unit in units], axis=0)


def _main_entries(profile: sparse.csr_array) -> sparse.csr_array:
    """Without the traces that make every topic a little like every other, and the products dense."""
    main = profile.copy()
    main.data[main.data < TRACE * main.sum(axis=0)[main.indices]] = 0
    main.eliminate_zeros()
    return main


def topic_places(likeness: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """A unit vector for each topic, along the main ways in which the major topics differ."""
    major, likeness = leading_topics(shares), np.sqrt(likeness)
    # Dividing by each topic's total likeness keeps a topic that resembles all from drawing all together.
    totals = np.sqrt(np.maximum(likeness[:, major].sum(axis=1), 1e-9))
    scaled = likeness[:, major] / np.outer(totals, totals[major])
    axes = np.linalg.eigh(scaled[major]).eigenvectors[:, -AXES:]
    places = scaled @ axes
    return places / np.maximum(np.linalg.norm(places, axis=1, keepdims=True), 1e-9)


def leading_topics(shares: np.ndarray) -> np.ndarray:
    """The major topics, or the largest dozen where there are fewer."""
    return np.argsort(-shares, kind="stable")[: max(THEME_COUNT, int((shares > MAJOR_SHARE).sum()))]


def group_topics(places: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Each topic's theme, the largest theme first. Major topics form the themes and small ones join them."""
    major = leading_topics(shares)
    if len(major) > THEME_COUNT:
        # Repeating a topic by its share weighs it in Ward's criterion, which evens out the themes' sizes.
        repeats = np.ceil(shares[major] / MAJOR_SHARE).astype(int).clip(1)
        tree = hierarchy.ward(np.repeat(places[major], repeats, axis=0))
        groups = hierarchy.fcluster(tree, THEME_COUNT, "maxclust")[np.cumsum(repeats) - 1] - 1
    else:
        groups = np.arange(len(major))
    themes = groups[(places @ places[major].T).argmax(axis=1)]
    themes[major] = groups
    return np.argsort(np.argsort(-np.bincount(themes, shares), kind="stable"))[themes]
