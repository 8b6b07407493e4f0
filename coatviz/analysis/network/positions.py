"""The co-inventor layout, computed once for a corpus and kept on disk."""

import contextlib
import hashlib
from pathlib import Path

import numpy as np

from coatviz.analysis.network.communities import communities
from coatviz.analysis.network.ties import patent_counts, strengths, symmetric, ties
from coatviz.corpus.corpus import Corpus
from coatviz.errors import CoatvizError
from coatviz.files import atomic_write
from coatviz.once import once
from coatviz.paths import home
lazy from coatviz.analysis.network.layout import arrange


def node_radii(corpus: Corpus) -> np.ndarray:
    """The cube root of each inventor's patents, which keeps someone with thousands from covering a team."""
    return np.cbrt(np.maximum(patent_counts(corpus), 1))


@once
def positions(corpus: Corpus) -> np.ndarray:
    """Inventors × 2, y upwards. No result, edit or filter moves them."""
    weights, radii = ties(corpus), node_radii(corpus)
    digest = hashlib.sha256()
    for part in (weights.indptr, weights.indices, weights.data, radii):
        digest.update(np.ascontiguousarray(part).data)
    for source in ("layout.py", "forces.py", "communities.py"):
        digest.update(Path(__file__).with_name(source).read_bytes())
    kept = home() / "layouts" / f"{digest.hexdigest()[:32]}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.load(kept)
    places = arrange(weights, radii, communities(corpus)).astype(np.float32)
    with contextlib.suppress(OSError, CoatvizError):  # With nowhere to keep it, a restart computes it again.
        kept.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(kept) as stream:
            np.save(stream, places)
    return places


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
