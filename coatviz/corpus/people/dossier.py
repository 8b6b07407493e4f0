"""What an analyst looks at before merging or splitting: cases, people, and a person's patents."""

import numpy as np
import pandas as pd
from anyascii import anyascii

from coatviz.corpus.corpus import Corpus
from coatviz.corpus.reading import cells


def cases(corpus: Corpus, status: str, search: str) -> pd.DataFrame:
    rows = corpus.review[corpus.review["status"] == status]
    return rows[_has_words(rows["name_a"] + " " + rows["name_b"], search)].drop(columns="status")


def people(corpus: Corpus, search: str) -> pd.DataFrame:
    """The most prolific first."""
    table = corpus.inventors.assign(records=corpus.teams.sum(axis=0))
    return table[_has_words(table["name"], search)].sort_values("records", ascending=False, kind="stable")


def patents_of(corpus: Corpus, inventor: str) -> pd.DataFrame:
    """Each record that names the person, the name as it does so, and whom else it names."""
    mentions = corpus.mentions
    own = mentions[mentions["inventor"] == inventor].drop_duplicates("patent_id")
    others = mentions[mentions["patent_id"].isin(own["patent_id"]) & (mentions["inventor"] != inventor)]
    patents = corpus.patents[corpus.patents["patent_id"].isin(own["patent_id"])].drop_duplicates("patent_id")
    table = own[["patent_id", "name"]].merge(patents[["patent_id", "date", "assignee", "title"]], how="left")
    table["with"] = table["patent_id"].map(others.groupby("patent_id")["name"].agg("; ".join))
    return table.sort_values("date", ignore_index=True)


def _has_words(names: pd.Series, search: str) -> np.ndarray:
    """In any order, case or accenting."""
    found = np.ones(len(names), bool)
    if words := anyascii(search).lower().replace(",", " ").split():
        plain = cells.change(names, "[^ -~]", lambda some: cells.each_distinct(some, anyascii)).str.lower()
        for word in words:
            found &= plain.str.contains(word, regex=False).to_numpy(bool)
    return found
