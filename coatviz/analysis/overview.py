"""A corpus at a glance, before any model is fitted."""

import numpy as np
import pandas as pd

from coatviz.corpus import Corpus
from coatviz.corpus.reading import cells
from coatviz.corpus.reading.records import JOIN
from coatviz.corpus.words.languages import LANGUAGE_NAMES

LARGE_TEAM = 10


def patents_by_year(corpus: Corpus) -> pd.Series:
    years = corpus.documents["date"].dt.year.dropna().astype(int)
    return years.value_counts().sort_index()


def patents_by_team_size(corpus: Corpus) -> pd.Series:
    sizes = np.diff(corpus.document_inventors.indptr).clip(max=LARGE_TEAM)
    counts = np.bincount(sizes, minlength=LARGE_TEAM + 1)[1:]
    return pd.Series(counts, [*map(str, range(1, LARGE_TEAM)), f"{LARGE_TEAM}+"])


def patents_by_language(corpus: Corpus) -> pd.Series:
    return corpus.documents["language"].value_counts().rename(LANGUAGE_NAMES)


def commonest_terms(corpus: Corpus, count: int = 500) -> pd.DataFrame:
    """Where an analyst looks for words to drop."""
    patents = np.bincount(corpus.counts.indices, minlength=len(corpus.terms))
    top = np.argsort(-patents, kind="stable")[:count]
    return pd.DataFrame(
        {"word": corpus.terms[top], "patents": patents[top], "share": patents[top] / corpus.counts.shape[0]}
    )


def families(corpus: Corpus) -> pd.DataFrame:
    """Each invention that stands for several records, the largest first."""
    documents = corpus.documents
    members = corpus.patents.set_index("document")[["patent_id", "grouped_by"]].query("grouped_by != ''")
    listed = {
        name: cells.gather(members[column], len(documents)).str.replace(JOIN, "; ")
        for name, column in (("grouped_by", "grouped_by"), ("numbers", "patent_id"))
    }
    table = documents[["title", "members"]].assign(**listed).query("members > 1")
    return table.sort_values("members", ascending=False, kind="stable", ignore_index=True)
