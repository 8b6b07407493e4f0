"""A corpus laid out for one model. All chains share it."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from coatviz.corpus.corpus import Corpus
from coatviz.model import Settings
from coatviz.sampling.eras import TIMELESS, era_factors, periods_of
from coatviz.sampling.offers import Offers, influence_offers, pair_groups, pair_offers
from coatviz.sampling.state import Documents

HELD_OUT_SHARE = 0.1
HELD_OUT_SEED = 0
"""Never a run's seed: any two runs on one corpus are scored on the same words."""


@dataclass(frozen=True, eq=False)
class Problem:
    training: Documents
    held_out: Documents
    offers: Offers
    pair_groups: sparse.csr_array
    densities: np.ndarray
    word_periods: np.ndarray
    repeats: tuple[np.ndarray, np.ndarray]
    """For each training and each held-out word, how often its document uses the term."""
    terms: int
    people: int


def lay_out(corpus: Corpus, settings: Settings, held_out_share: float = HELD_OUT_SHARE) -> Problem:
    counts = corpus.counts.sorted_indices()
    words = np.repeat(counts.indices.astype(np.uint32), counts.data)
    repeats = np.repeat(counts.data.clip(max=2**16 - 1).astype(np.uint16), counts.data)
    lengths = counts.sum(axis=1)
    start = np.concatenate([[0], np.cumsum(lengths)])
    held = _held_out(start, settings.hold_out, held_out_share)
    held_start = np.concatenate([[0], np.cumsum(np.add.reduceat(held, start[:-1], dtype=np.int64))])

    offers = (influence_offers if settings.model == "influence" else pair_offers)(corpus)
    dated = settings.model == "over-time"
    periods = periods_of(corpus.documents["date"]) if dated else np.zeros(len(lengths), np.uint8)
    training = Documents(start - held_start, words[~held], offers.start, offers.group, offers.chance, periods)
    return Problem(
        training,
        training._replace(word_start=held_start, words=words[held]),
        offers,
        pair_groups(corpus, offers.members),
        era_factors() if dated else TIMELESS,
        np.repeat(periods, np.diff(training.word_start)),
        (repeats[~held], repeats[held]),
        len(corpus.terms),
        len(corpus.inventors),
    )


def _held_out(start: np.ndarray, unit: str, share: float) -> np.ndarray:
    generator = np.random.default_rng(HELD_OUT_SEED)
    lengths = np.diff(start)
    if unit == "patents":
        return np.repeat(generator.permutation(len(lengths)) < int(share * len(lengths)), lengths)
    held = generator.random(start[-1], np.float32) < share
    held[start[:-1][np.logical_and.reduceat(held, start[:-1])]] = False  # every document keeps a word
    return held
