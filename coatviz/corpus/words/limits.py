"""Which terms the model sees: the analyst's stop words, and limits on frequency."""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.options import CorpusOptions
from coatviz.corpus.words.search import TermFinder

GREATEST_SHARE = 0.6
ENOUGH_FOR_TOPICS = 500
FEWEST_FOR_LIMITS = 50
"""With fewer documents than this, frequency says too little for an automatic limit."""


def least_documents(documents: int) -> int:
    """2 for hundreds of documents, 5 for 5,000, 18 for 100,000 and 47 for a million."""
    return 1 if documents < FEWEST_FOR_LIMITS else max(2, round(documents**0.42 / 7))


def limit_terms(
    counts: sparse.csr_array, terms: np.ndarray, languages: np.ndarray, options: CorpusOptions
) -> np.ndarray:
    """Whether each term is kept, given documents × terms."""
    has = sparse.csr_array((np.ones_like(counts.data), counts.indices, counts.indptr), counts.shape)
    frequency = np.ones(counts.shape[0], np.int32) @ has
    allowed = frequency > 0
    if options.stop_words:
        allowed &= ~TermFinder(terms).containing(options.stop_words)
    automatic = np.ones(len(terms), bool)
    if options.min_patents is None:
        automatic &= frequency >= least_documents(counts.shape[0])
        # A few texts in another language share its words and no subject, so they would make a topic of it.
        sizes = pd.Series(languages).value_counts()
        is_main = np.isin(languages, sizes.index[sizes >= min(ENOUGH_FOR_TOPICS, sizes.max() / 9)])
        if not is_main.all():
            automatic &= is_main @ has > 0
    else:
        allowed &= frequency >= options.min_patents
    if options.max_share is None:
        # A word in most German texts marks the language, however few of the texts are German.
        for language in np.unique(languages):
            is_in = languages == language
            if is_in.sum() >= FEWEST_FOR_LIMITS:
                automatic &= (is_in.astype(np.int32) @ has) / is_in.sum() <= GREATEST_SHARE
    else:
        allowed &= frequency <= options.max_share * counts.shape[0]
    kept = allowed & automatic
    # An automatic limit never costs a patent: one that it would empty keeps its most widespread terms.
    emptied = sparse.csr_array(counts[counts @ kept == 0].astype(bool).multiply(frequency * allowed)).tocoo()
    if emptied.nnz:
        widest = emptied.data == emptied.max(axis=1).toarray()[emptied.row]
        kept[emptied.col[widest & (emptied.data > 0)]] = True
    return kept
