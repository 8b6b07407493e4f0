"""The co-inventor layout, computed once for a corpus and kept on disk."""

import numpy as np

from coatviz.analysis.network.communities import communities
from coatviz.analysis.network.kept import kept
from coatviz.analysis.network.ties import patent_counts, strengths, symmetric, ties
from coatviz.corpus.corpus import Corpus
from coatviz.once import once
lazy from coatviz.analysis.network.layout import arrange


def node_radii(corpus: Corpus) -> np.ndarray:
    """The cube root of each inventor's patents, which keeps someone with thousands from covering a team."""
    return np.cbrt(np.maximum(patent_counts(corpus), 1))


@once
def positions(corpus: Corpus) -> np.ndarray:
    """Inventors × 2, y upwards. No result, edit or filter moves them."""
    weights, radii = ties(corpus), node_radii(corpus)
    return kept(
        "places", lambda: arrange(weights, radii, communities(corpus)).astype(np.float32), weights, radii
    )


def positions_alone(corpus: Corpus, pairs: np.ndarray) -> np.ndarray:
    """As `positions`, for a layout of just these pairs (by number). Everyone else is at the origin."""
    return positions_of_ties(corpus.pairs[pairs], strengths(corpus)[pairs], node_radii(corpus))


def positions_of_ties(ends: np.ndarray, weights: np.ndarray, radii: np.ndarray) -> np.ndarray:
    """The same for any ties, each with its two inventors in `ends`, and a radius for every inventor."""
    places = np.zeros((len(radii), 2), np.float32)
    if len(ends):
        people, ends = np.unique_inverse(ends)
        places[people] = arrange(symmetric(ends, weights, len(people)), radii[people])
    return places
