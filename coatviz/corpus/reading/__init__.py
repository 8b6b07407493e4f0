"""Files -> records."""

from pathlib import Path

import pandas as pd

from coatviz.corpus.reading.numbers import number_key
from coatviz.corpus.reading.records import Records

__all__ = ["Records", "number_key", "read_records"]


def read_records(sources, mapping=None, progress=None) -> Records:  # type: ignore[no-untyped-def]
    sources = [sources] if isinstance(sources, str | Path) else sources
    raw = pd.concat(
        [pd.read_parquet(s) if str(s).endswith("parquet") else pd.read_csv(s, dtype="str") for s in sources],
        ignore_index=True,
    ).rename(columns={"id": "patent_id", "authors": "inventors", "year": "date"})
    texts = ["patent_id", "title", "abstract", "assignee", "cpc", "link", "family", "priority", "cites"]
    texts += ["aliases", "source", *(c for c in ("term_counts", "abstract_key") if c in raw)]
    table = raw.reindex(columns=texts).astype("str").fillna("")
    table["date"] = pd.to_datetime(raw["date"], errors="coerce")
    table["cites"] = table["cites"].str.replace("; ", " | ")
    names = raw["inventors"].dropna().str.split(r" \| |; ", regex=True).explode().astype("str")
    ids = raw["inventor_ids"].dropna().str.split(" | ", regex=False).explode() if "inventor_ids" in raw else None
    mentions = pd.DataFrame({"record": names.index, "name": names.array, "order": "first-last"})
    mentions["inventor_id"] = "" if ids is None else ids.astype("str").array
    return Records(table, mentions)
