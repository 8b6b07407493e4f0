"""A merge shown at once. Weighing every name again takes seconds, so that waits until the review is over."""

from dataclasses import replace

import numpy as np
import pandas as pd

from coatviz.corpus.corpus import Corpus, incidence
from coatviz.corpus.people.review import BY_THESAURUS, DOUBTFUL, MERGED


def as_merged(corpus: Corpus, keep: str, other: str) -> Corpus:
    """The corpus with two inventors (given by id) as one. For review only: nothing else follows from it."""
    ids, mentions = corpus.inventors["inventor"], corpus.mentions
    is_kept, stays = (ids == keep).to_numpy(bool), (ids != other).to_numpy(bool)
    inventors = corpus.inventors[stays].reset_index(drop=True)
    row = np.cumsum(stays) - 1
    row[~stays] = row[is_kept].max(initial=-1)  # a person whose records were all left out has no row
    known = np.flatnonzero(row >= 0)
    return replace(
        corpus,
        inventors=inventors,
        teams=corpus.teams @ incidence(known, row[known], (len(ids), len(inventors))),
        mentions=mentions.assign(inventor=mentions["inventor"].mask(mentions["inventor"] == other, keep)),
        review=_review_after(corpus, keep, other),
    )


def _review_after(corpus: Corpus, keep: str, other: str) -> pd.DataFrame:
    """Doubts about the absorbed person become doubts about the kept one."""
    review = corpus.review.copy()
    is_doubt = review["status"] == DOUBTFUL
    is_settled = is_doubt & review[["inventor_a", "inventor_b"]].isin([keep, other]).all(axis=1)
    review.loc[is_settled, ["status", "likelihood", "evidence"]] = MERGED, np.nan, BY_THESAURUS
    names = corpus.inventors["name"][corpus.inventors["inventor"] == keep]
    for side in "ab":
        is_absorbed = review[f"inventor_{side}"] == other
        review.loc[is_absorbed, f"inventor_{side}"] = keep
        if len(names):
            review.loc[is_absorbed & is_doubt & ~is_settled, f"name_{side}"] = names.iloc[0]
    return review
