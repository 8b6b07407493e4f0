"""Records -> Corpus."""

import numpy as np
import pandas as pd

from coatviz.corpus.corpus import Corpus, incidence
from coatviz.corpus.options import CorpusOptions
from coatviz.corpus.words.bags import count_terms
from coatviz.corpus.words.limits import limit_terms
lazy from coatviz.corpus.reading import read_records


def load_corpus(sources, mapping=None, options=None, progress=None) -> Corpus:
    return build_corpus(read_records(sources, mapping, progress), options, progress)


def build_corpus(records, options: CorpusOptions | None = None, progress=None) -> Corpus:
    table, mentions = records.table, records.mentions
    bags = count_terms(table)
    first = np.flatnonzero(~table.get("abstract_key", table["abstract"]).duplicated())
    kept = limit_terms(bags.counts[first], bags.terms, bags.languages[first], options or CorpusOptions())
    counts, terms = bags.counts[:, kept], bags.terms[kept]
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
