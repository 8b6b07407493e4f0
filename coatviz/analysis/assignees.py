"""Who owns each invention."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.corpus import Corpus, incidence
from coatviz.once import once


class Assignees(NamedTuple):
    names: pd.api.extensions.ExtensionArray
    by_document: sparse.csr_array
    """Documents × assignees: 1 where any member of the document names the assignee."""
    documents: sparse.csr_array
    """The same, a row an assignee."""


@once
def assignees(corpus: Corpus) -> Assignees:
    cell_numbers, cells = pd.factorize(corpus.patents["assignee"])
    listed = pd.Series(cells, dtype="str").str.split(" | ", regex=False).explode()
    listed = listed[listed != ""]
    numbers, names = pd.factorize(listed)
    in_cells = incidence(
        corpus.patents["document"].to_numpy(), cell_numbers, (corpus.counts.shape[0], len(cells))
    )
    by_document = (in_cells @ incidence(listed.index.to_numpy(), numbers, (len(cells), len(names)))) > 0
    by_document = sparse.csr_array(by_document, dtype=np.int32)
    return Assignees(pd.array(names, "str"), by_document, sparse.csr_array(by_document.T))
