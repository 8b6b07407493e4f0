"""How much memory a fit takes. Nothing here needs the compiler, so it answers at once."""

import numpy as np

from coatviz.corpus.corpus import Corpus
from coatviz.model import Settings


def memory_needed(corpus: Corpus, settings: Settings) -> int:
    """About how many bytes a fit takes at its peak, beyond the corpus."""
    words, teams = int(corpus.counts.sum()), np.diff(corpus.teams.indptr).astype(float)
    offers = (teams * (teams - 1) / 2 + 1).sum()
    if settings.model == "influence":
        authors = np.diff(corpus.document_inventors.indptr).astype(float)
        offers = 2 * offers + authors[corpus.citations].prod(axis=1).sum()
    slots = settings.topics or max(settings.start_topics or 0, 500)
    chain = 55 * words + 40 * offers + 12 * slots * len(corpus.terms)
    return int(200e6 + 20 * words + 100 * offers + settings.chains * chain)
