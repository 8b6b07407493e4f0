"""Phrases: neighbours that occur together far more often than chance allows (normalised PMI)."""

import numpy as np
from scipy import sparse

from coatviz.corpus.words.spelling import join_words
from coatviz.corpus.words.stream import TEXTS_IN_A_BLOCK, Block, Stream

LEAST_NPMI = (0.5, 0.6)
"""For each round. The second joins a phrase to a word, or to another phrase."""


def join_phrases(stream: Stream, least_texts: int) -> list[tuple[int, ...]]:
    """Replace each phrase by one new word, and return the plain words that make up every word."""
    parts: list[tuple[int, ...]] = [(word,) for word in range(len(stream.keys))]
    numbers: dict[tuple[int, ...], int] = {}
    for least_npmi in LEAST_NPMI:
        size = len(parts)
        pairs, scores = _score_pairs(stream.blocks, size, least_texts)
        pairs, scores = pairs[scores >= least_npmi], scores[scores >= least_npmi]
        joined = []
        for first, second in zip(*(half.tolist() for half in np.divmod(pairs, size)), strict=True):
            words = parts[first] + parts[second]
            if words not in numbers:
                numbers[words] = len(parts)
                parts.append(words)
                stream.keys.append(join_words(stream.keys[first], stream.keys[second]))
                stream.shown.append(join_words(stream.shown[first], stream.shown[second]))
            joined.append(numbers[words])
        if joined:
            for block in stream.blocks:
                _join(block, size, pairs, scores, np.array(joined, np.int32))
    return parts


def _neighbours(block: Block, size: int, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places where two different wanted words stand side by side, and a number for each such pair."""
    words = block.words
    is_wanted = wanted[words]
    places = np.flatnonzero(is_wanted[:-1] & is_wanted[1:] & (words[:-1] != words[1:]))
    return places, words[places].astype(np.int64) * size + words[places + 1]


def _count_pairs(block: Block, size: int, wanted: np.ndarray) -> np.ndarray:
    """Four rows: each pair's first and second word, how many texts have it, and how often it is used."""
    places, pairs = _neighbours(block, size, wanted)
    in_text, times = np.unique(pairs * TEXTS_IN_A_BLOCK + block.texts()[places], return_counts=True)
    pairs = in_text // TEXTS_IN_A_BLOCK
    starts = np.flatnonzero(np.diff(pairs, prepend=-1))
    texts = np.diff(starts, append=len(pairs))
    return np.array([*np.divmod(pairs[starts], size), texts, np.add.reduceat(times, starts)], np.int32)


def _score_pairs(blocks: list[Block], size: int, least_texts: int) -> tuple[np.ndarray, np.ndarray]:
    uses = np.sum([np.bincount(block.words, minlength=size) for block in blocks], axis=0)
    uses[0] = 0
    wanted = uses >= least_texts
    first, second, texts, times = np.hstack([_count_pairs(block, size, wanted) for block in blocks])
    # A sparse matrix adds up the blocks, in less memory than sorting them would take.
    texts, times = (sparse.csr_array((values, (first, second)), (size, size)) for values in (texts, times))
    common = np.flatnonzero(texts.data >= least_texts)
    first, second = np.searchsorted(texts.indptr, common, "right") - 1, texts.indices[common]
    pairs, together = first * size + second, times.data[common].astype(float)
    total = float(uses.sum())
    return pairs, np.log(together * total / uses[first] / uses[second]) / np.log(total / together)


def _join(block: Block, size: int, pairs: np.ndarray, scores: np.ndarray, joined: np.ndarray) -> None:
    wanted = np.zeros(size, bool)
    wanted[np.concatenate(np.divmod(pairs, size))] = True
    places, neighbours = _neighbours(block, size, wanted)
    which = np.searchsorted(pairs, neighbours).clip(max=len(pairs) - 1)
    is_phrase = pairs[which] == neighbours
    places, which = places[is_phrase], which[is_phrase]
    strength = np.zeros(len(block.words))
    strength[places] = scores[which]
    # Of two phrases that overlap, the stronger wins.
    wins = (strength[places] > strength[places - 1]) & (strength[places] >= strength[places + 1])
    block.words[places[wins]] = joined[which[wins]]
    kept = np.ones(len(block.words), bool)
    kept[places[wins] + 1] = False
    block.keep(kept)
