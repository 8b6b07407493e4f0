"""Build sample.parquet: python data/build_sample.py US_PATENTS.parquet (see README.md beside this file)."""

import sys
from pathlib import Path

import pandas as pd

from coatviz.corpus.words.bags import count_terms

SUBCLASSES = ("G01N", "F02B", "F02D", "F02M", "F01N", "H01M", "B01D", "B01J")
FACTS = ["patent_id", "date", "title", "inventors", "assignee", "cpc"]


def build_sample(source: Path) -> pd.DataFrame:
    patents = pd.read_parquet(source).fillna("")
    patents = patents[patents["cpc"].str.startswith(SUBCLASSES)].reset_index(drop=True)
    # Copies of an abstract share a key: the number of the first patent that has it.
    keys = patents.groupby("abstract")["patent_id"].transform("first").where(patents["abstract"] != "", "")
    return patents[FACTS].assign(term_counts=count_terms(patents).written(), abstract_key=keys)


if __name__ == "__main__":
    sample = build_sample(Path(sys.argv[1]))
    target = Path(__file__).with_name("sample.parquet")
    sample.to_parquet(target, index=False, compression="zstd", compression_level=19)
    print(f"{len(sample):,} patents in {target}")
