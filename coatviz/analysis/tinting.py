"""Which topic each word of an abstract most likely came from."""

import numpy as np

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.find import word_probabilities
lazy from coatviz.corpus import find_terms

SHOWN_LENGTH = 6_000
TINT_FLOOR = 0.05
"""Topics with less of a patent than this are left untinted, so that few colours are in play."""


def tinted_text(analysis: Analysis, patent: int) -> list[tuple[str, int]]:
    """The abstract in stretches of (text, topic or -1). Without one, the words that were modelled."""
    corpus = analysis.corpus
    document, text = corpus.patents["document"].iat[patent], corpus.patents["abstract"].iat[patent]
    if not text:
        row = corpus.counts[[document]]
        text = ", ".join(corpus.terms[row.indices[np.argsort(-row.data, kind="stable")]])
    text = text if len(text) <= SHOWN_LENGTH else text[:SHOWN_LENGTH] + "…"
    found = find_terms(corpus, text)
    shares = analysis.document_shares[[document]].toarray()[0]
    terms = np.array([term for *_, term in found], int)
    topics = (shares[:, None] * word_probabilities(analysis, terms)).argmax(axis=0)
    stretches, done = [], 0
    for (start, end, _), topic in zip(found, topics.tolist(), strict=True):
        if start >= done and analysis.allowed[topic] and shares[topic] >= TINT_FLOOR:
            stretches += [(text[done:start], -1), (text[start:end], topic)]
            done = end
    return [*stretches, (text[done:], -1)]
