"""References resolved to the documents of the corpus."""

import numpy as np
import pandas as pd

from coatviz.corpus.lists import items
from coatviz.corpus.reading import cells
from coatviz.corpus.reading.numbers import number_key, number_parts
from coatviz.corpus.reading.records import JOIN

_DOI = r"^.*?\b(10\.\d{4,9}/[^\s,;\]]+).*$"
_VOLUME_AND_PAGE = r"^.*?\b(\d{4}), .*, (V\w+), (P\w+).*$"
_FIELD_END = r"[,.?] |\s*\(\d{4}\)\s*"
SHORTEST_TITLE = 20


def resolve_citations(table: pd.DataFrame, documents: np.ndarray) -> tuple[np.ndarray, int, int]:
    """The distinct (citing, cited) documents, how many references there were, and how many resolved."""
    rows, references = items(table["cites"])
    if not len(rows):
        return np.empty((0, 2), np.int32), 0, 0
    numbers, distinct = pd.factorize(references)
    cited = _resolve(pd.Series(distinct), table, documents)[numbers]
    edges = np.column_stack([documents[rows], cited])[(cited >= 0) & (cited != documents[rows])]
    edges = pd.DataFrame(edges).drop_duplicates().sort_values([0, 1]).to_numpy(np.int32)
    return edges, len(rows), int((cited >= 0).sum())


def _resolve(references: pd.Series, table: pd.DataFrame, documents: np.ndarray) -> np.ndarray:
    rows, aliases = items(table["aliases"])
    names = number_key(pd.concat([table["patent_id"], aliases], ignore_index=True))
    owners = np.concatenate([documents, documents[rows]])
    keys = number_key(references)
    cited = _look_up(keys, names, owners)
    cited = cited.fillna(_look_up(_without_kind(keys[cited.isna()]), _without_kind(names), owners))
    for pattern, key in ((_DOI, r"\1"), (_VOLUME_AND_PAGE, r"\1\2\3")):
        texts = references[cited.isna() & cells.matches(references, pattern)]
        cited = cited.fillna(_look_up(number_key(cells.replace(texts, pattern, key)), names, owners))
    texts = references[cited.isna() & references.str.contains(" ", regex=False)]
    if len(texts):
        cited = cited.fillna(_by_title(texts, table, documents))
    return cited.fillna(-1).to_numpy(np.int64)


def _look_up(keys: pd.Series, names: pd.Series, owners: np.ndarray) -> pd.Series:
    """A name that two documents bear finds neither."""
    known = pd.DataFrame({"name": names.array, "owner": owners}).drop_duplicates()
    known = known[known["name"] != ""].drop_duplicates("name", keep=False)
    return keys.map(known.set_index("name")["owner"]).astype(float)


def _without_kind(keys: pd.Series) -> pd.Series:
    """A bare number is taken as American, as in the USPTO's own tables."""
    parts = number_parts(keys)
    return parts["country"].replace("", "US") + parts["serial"]


def _by_title(texts: pd.Series, table: pd.DataFrame, documents: np.ndarray) -> pd.Series:
    """A reference in words cites the one document whose whole title fills its fields, in about its year."""
    titles = pd.DataFrame(
        {
            "opening": number_key(cells.replace(table["title"], f"(?:{_FIELD_END}).*")).array,
            "title": number_key(table["title"]).array,
            "year": table["date"].dt.year.to_numpy(float, na_value=np.nan),
            "document": documents,
        }
    )
    titles = titles[titles["title"].str.len() >= SHORTEST_TITLE]
    titles = titles[titles.groupby("opening")["document"].transform("size") <= 20]
    rows, fields = items(cells.replace(texts, _FIELD_END, JOIN))
    found = pd.DataFrame({"reference": texts.index[rows], "opening": number_key(fields).array}).merge(titles)
    written = texts[found["reference"]]
    fits = [
        title in key and (np.isnan(year) or any(str(int(year) + step) in text for step in (-1, 0, 1)))
        for title, year, key, text in zip(
            found["title"], found["year"], number_key(written), written, strict=True
        )
    ]
    found = found.loc[np.array(fits, bool), ["reference", "document"]].drop_duplicates()
    return found.drop_duplicates("reference", keep=False).set_index("reference")["document"].astype(float)
