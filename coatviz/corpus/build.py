"""Records -> Corpus."""

import re
from collections import Counter

import numpy as np
import pandas as pd
from scipy import sparse
from stopwordsiso import stopwords

from coatviz.corpus.corpus import Corpus, incidence
from coatviz.corpus.options import CorpusOptions
lazy from coatviz.corpus.reading import read_records


def count_words(text):
    stop = stopwords("en")
    return [Counter(w for w in re.findall(r"[a-z][a-z0-9]+", t.lower()) if w not in stop) for t in text]


def load_corpus(sources, mapping=None, options=None, progress=None) -> Corpus:
    return build_corpus(read_records(sources, mapping, progress), options, progress)


def build_corpus(records, options: CorpusOptions | None = None, progress=None) -> Corpus:
    table, mentions = records.table, records.mentions
    if "term_counts" in table:
        bags = [
            {t: int(n) for t, _, n in (x.rpartition(":") for x in c.split(" | ") if x)}
            for c in table["term_counts"]
        ]
    else:
        bags = count_words(table["title"] + " " + table["abstract"])
    seen = Counter(w for bag in bags for w in bag)
    terms = {w: i for i, w in enumerate(sorted(w for w, n in seen.items() if n >= 5))}
    rows, columns, data = zip(
        *((r, terms[w], n) for r, bag in enumerate(bags) for w, n in bag.items() if w in terms), strict=True
    )
    counts = sparse.csr_array((np.array(data, np.int32), (rows, columns)), shape=(len(table), len(terms)))
    keep = (counts.sum(1) > 0) & np.isin(np.arange(len(table)), mentions["record"])
    key = table.get("abstract_key", table["abstract"])
    key = key.mask(key == "", table["patent_id"])[keep]
    patents = table.loc[keep, ["patent_id", "title", "abstract", "date", "assignee", "cpc", "link"]]
    patents = patents.assign(language="en", document=pd.factorize(key)[0]).reset_index(drop=True)
    kept = mentions[keep[mentions["record"]]]
    people, ids = pd.factorize(kept["inventor_id"].mask(kept["inventor_id"] == "", kept["name"]), sort=True)
    inventors = pd.DataFrame({"inventor": ids, "name": kept["name"].groupby(people).first().to_numpy()})
    teams = incidence((np.cumsum(keep) - 1)[kept["record"]], people, (len(patents), len(ids)))
    counts = counts[np.flatnonzero(keep)[~key.duplicated()]]
    return Corpus(patents, inventors, teams, np.array(list(terms), dtype=object), counts)
