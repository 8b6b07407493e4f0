"""What each community works on."""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.network.communities import communities
from coatviz.analysis.network.ties import patent_counts
from coatviz.corpus.corpus import Corpus, incidence
from coatviz.once import once


@once
def team_documents(corpus: Corpus) -> sparse.csr_array:
    """Communities of two or more × documents: 1 where a member is an inventor."""
    community = communities(corpus)
    count = int(np.count_nonzero(np.bincount(community) > 1))
    documents, people = corpus.document_inventors.nonzero()
    kept = community[people] < count
    return incidence(community[people[kept]], documents[kept], (count, corpus.counts.shape[0]))


@once
def teams(analysis: Analysis) -> pd.DataFrame:
    """A row for each community of two or more, by its number: name, people, then as `Analysis.summarise`.

    A team is named after its most prolific member.
    """
    corpus = analysis.corpus
    community, documents = communities(corpus), team_documents(corpus)
    count = documents.shape[0]
    order = np.lexsort((-patent_counts(corpus), community))
    leads = order[np.searchsorted(community[order], np.arange(count))]
    names = corpus.inventors["name"].iloc[leads].reset_index(drop=True) + "’s team"
    table = pd.DataFrame({"name": names, "people": np.bincount(community)[:count]})
    return table.join(analysis.summarise(documents))


def team_row(analysis: Analysis, number: str) -> int | None:
    """Links and exported tables count teams from 1."""
    row = int(number) - 1 if number.isdecimal() and len(number) < 10 else -1
    return row if row in teams(analysis).index else None
