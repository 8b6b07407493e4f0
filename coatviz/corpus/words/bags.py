"""Each record's terms and their counts, before any frequency limit."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.lists import items
from coatviz.corpus.reading import cells
from coatviz.corpus.reading.records import JOIN
from coatviz.corpus.words.languages import remove_stop_words
from coatviz.corpus.words.limits import least_documents
from coatviz.corpus.words.lists import GENERAL
from coatviz.corpus.words.phrases import join_phrases
from coatviz.corpus.words.stream import read_words
from coatviz.errors import CoatvizError


@dataclass(frozen=True, eq=False)
class Bags:
    counts: sparse.csr_array
    """Records × terms."""
    terms: np.ndarray
    languages: np.ndarray

    def written(self) -> list[str]:
        """Each record's counts as the text of a `term_counts` cell, in alphabetical order."""
        counts = self.counts.sorted_indices()
        entries = [f"{term}:{n}" for term, n in zip(self.terms[counts.indices], counts.data, strict=True)]
        return [JOIN.join(entries[start:end]) for start, end in pairwise(counts.indptr)]


def count_terms(table: pd.DataFrame, progress: Callable[[float], None] = lambda _: None) -> Bags:
    counts, terms, languages = _read_terms(table, progress)
    if "term_counts" in table and cells.matches(table["term_counts"], r"[^\s|]").any():
        counts, terms = _with_given_counts(counts, terms, table["term_counts"])
    return Bags(*_in_order(counts, terms), languages)


def _read_terms(
    table: pd.DataFrame, progress: Callable[[float], None]
) -> tuple[sparse.csr_array, np.ndarray, np.ndarray]:
    # A repeated text is read once, so that copies cannot make a phrase.
    text_numbers, texts = pd.factorize(cells.ranks(table["title"]) * 2**32 + cells.ranks(table["abstract"]))
    is_first = ~pd.Index(text_numbers).duplicated()
    stream = read_words(table[["title", "abstract"]], is_first, lambda done: progress(0.6 * done))
    languages = remove_stop_words(stream)[text_numbers]
    progress(0.75)
    is_general = [key in GENERAL or len(key) < 2 for key in stream.keys]
    parts = join_phrases(stream, max(3, 2 * least_documents(len(texts))))
    telling = np.flatnonzero([not all(is_general[word] for word in words) for words in parts])
    counts = sparse.vstack([block.counts(len(parts))[:, telling] for block in stream.blocks])[text_numbers]
    return counts, np.array(stream.shown, dtype=object)[telling], languages


def _with_given_counts(
    counts: sparse.csr_array, terms: np.ndarray, column: pd.Series
) -> tuple[sparse.csr_array, np.ndarray]:
    """A record that brings its own counts, as the sample's do, keeps them in place of its title's."""
    rows, entries = items(column)
    is_valid = cells.matches(entries, r"\S:[1-9]\d{0,5}$")
    if not is_valid.all():
        example = entries[~is_valid].iloc[0][:60]
        raise CoatvizError(f'The term_counts column has "{example}" where "term:count" is expected.')
    numbers, distinct = pd.factorize(entries)
    given, _, times = zip(*(entry.rpartition(":") for entry in distinct.tolist()), strict=True)
    brought = sparse.csr_array(
        (np.array(times, np.int32)[numbers], (rows, numbers)), (len(column), len(given))
    )
    own = sparse.csr_array(counts.multiply((column == "").to_numpy()[:, None]))
    own.eliminate_zeros()
    return sparse.hstack([own, brought], format="csr"), np.concatenate([terms, np.array(given, object)])


def _in_order(counts: sparse.csr_array, terms: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
    """Drop unused terms, sort the rest, and add up those that read alike."""
    used = np.flatnonzero(np.bincount(counts.indices, minlength=len(terms)))
    numbers = np.zeros(len(terms), np.int32)
    numbers[used], terms = pd.factorize(terms[used], sort=True)
    shape = (counts.shape[0], len(terms))
    counts = sparse.csr_array((counts.data, numbers[counts.indices], counts.indptr), shape, dtype=np.int32)
    counts.sum_duplicates()
    return counts, terms
