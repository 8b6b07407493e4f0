"""From the ids in a link, or part of a name, to rows."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.matrices import largest
from coatviz.analysis.topic import keywords
from coatviz.corpus.corpus import Corpus
from coatviz.once import once

FOUND = 200
QUERY_WORDS = 12


def topic_row(analysis: Analysis, number: str) -> int | None:
    """A link to a topic that has since been merged leads to what it became part of."""
    return {str(topic): int(owner) for topic, owner in enumerate(analysis.outcome.owner)}.get(number)


def theme_row(analysis: Analysis, number: str) -> int | None:
    return {str(theme): theme for theme in analysis.themes.index}.get(number)


def subject_choices(analysis: Analysis) -> dict[str, str]:
    """Each theme and topic on show, as "theme=3" or "topic=7", and a line of words to find it by."""
    shown, words = analysis.shown_topics, keywords(analysis)
    themes = {
        f"theme={theme}": f"Theme: {label} ({', '.join(shown.loc[shown['theme'] == theme, 'label'][:6])})"
        for theme, label in analysis.themes["label"].items()
    }
    return {f"topic={topic}": f"{label} ({words[topic]})" for topic, label in shown["label"].items()} | themes


def inventor_row(corpus: Corpus, inventor_id: str) -> int | None:
    return _row(corpus.inventors["inventor"], inventor_id)


def pair_rows(corpus: Corpus, first_id: str, second_id: str) -> tuple[int, int] | None:
    """Any two people, whether or not they have filed together."""
    a, b = inventor_row(corpus, first_id), inventor_row(corpus, second_id)
    return None if a is None or b is None or a == b else (a, b)


def patent_row(corpus: Corpus, patent_id: str) -> int | None:
    return _row(corpus.patents["patent_id"], patent_id)


def search_inventors(analysis: Analysis, query: str) -> pd.DataFrame:
    return inventors_table(analysis, named_inventors(analysis, query))


def named_inventors(analysis: Analysis, query: str, *, whole_words: bool = False) -> np.ndarray:
    """The most prolific of those whose name has every word of the query."""
    matching = np.ones(len(analysis.corpus.inventors), bool)
    for word in _words(query):
        matching &= _having(_names(analysis.corpus), f" {word} " if whole_words else word)
    return largest(np.diff(analysis.inventor_documents.indptr) * matching, FOUND)


def inventors_table(analysis: Analysis, rows: np.ndarray) -> pd.DataFrame:
    table = analysis.summarise(analysis.inventor_documents[rows]).drop(columns="confidence")
    table.insert(0, "inventor", rows)
    return table


def search_pairs(analysis: Analysis, query: str) -> pd.DataFrame:
    """The closest of the pairs whose two names, between them, have every word of the query."""
    patents = np.diff(analysis.pair_documents.indptr)
    return pairs_table(analysis, largest(patents * pairs_named(analysis, query), FOUND))


def pairs_named(analysis: Analysis, query: str) -> np.ndarray:
    """For each pair, whether the query names it."""
    pairs = analysis.corpus.pairs
    matching = np.ones(len(pairs), bool)
    for word in _words(query):
        named = _having(_names(analysis.corpus), word)
        matching &= named[pairs[:, 0]] | named[pairs[:, 1]]
    return matching


def pairs_table(analysis: Analysis, rows: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(analysis.corpus.pairs[rows], columns=["a", "b"]).join(
        analysis.summarise(analysis.pair_documents[rows])
    )


def search_patents(analysis: Analysis, query: str) -> pd.DataFrame:
    """The newest of the patents whose number or title has every word of the query."""
    patents = analysis.corpus.patents
    matching = np.ones(len(patents), bool)
    for word in _words(query):
        matching &= _having(_titles(analysis.corpus), word)
    rows = largest(_recency(analysis.corpus) * matching, FOUND)
    table = pd.DataFrame({"patent": rows, "date": patents["date"].array[rows]})
    return table.join(analysis.dominant(patents["document"].to_numpy()[rows])[["topic", "share"]])


def _row(ids: pd.Series, wanted: str) -> int | None:
    rows = np.flatnonzero(ids == wanted)
    return int(rows[0]) if len(rows) else None


@once
def _names(corpus: Corpus) -> pa.Array:
    return _folded(" " + corpus.inventors["name"] + " ")


@once
def _titles(corpus: Corpus) -> pa.Array:
    return _folded(corpus.patents["patent_id"] + " " + corpus.patents["title"])


@once
def _recency(corpus: Corpus) -> np.ndarray:
    return corpus.patents["date"].rank(method="first", na_option="top").to_numpy()


def _words(query: str) -> list[str]:
    return _folded(pd.Series([query]))[0].as_py().split()[:QUERY_WORDS]


def _having(texts: pa.Array, word: str) -> np.ndarray:
    return np.asarray(pc.match_substring(texts, word))


def _folded(texts: pd.Series) -> pa.Array:
    """Without case, accents or punctuation, so that "muller" finds Müller and "9,000,001" finds US9000001."""
    apart = pc.utf8_normalize(pa.array(texts, pa.large_string()), "NFKD")
    return pc.utf8_lower(pc.replace_substring_regex(apart, r"[\pM\pP]+", ""))
