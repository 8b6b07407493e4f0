"""A corpus at a glance, before any model is fitted."""

import numpy as np
import pandas as pd

from coatviz.corpus import Corpus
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
    several = corpus.documents[corpus.documents["members"] > 1]
    members = corpus.patents.loc[corpus.patents["document"].isin(several.index), ["document", "patent_id"]]
    numbers = (members["patent_id"] + "; ").groupby(members["document"]).sum().str.removesuffix("; ")
    table = several[["title", "members", "grouped_by"]].assign(numbers=numbers)
    return table.sort_values("members", ascending=False, kind="stable", ignore_index=True)
