"""How much memory a fit takes. Nothing here needs the compiler, so it answers at once."""

import os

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
    counts = 4 * slots * len(corpus.terms)
    shared, chain = 200e6 + 12 * words + 60 * offers, 10 * words + 14 * offers + counts
    kept_draws, sweep_under_way = 18 * words, 12 * words + 2 * counts
    threads = min(settings.chains, os.process_cpu_count() or 1)
    return int(shared + settings.chains * (chain + kept_draws) + threads * sweep_under_way)
