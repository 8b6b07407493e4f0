"""The tables that every interface exports."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.naming import with_names
from coatviz.analysis.topic import top_pairs, top_words


def topics(analysis: Analysis) -> pd.DataFrame:
    """Every topic, with its share of the words, theme and recurrence between chains."""
    return with_names(
        analysis, analysis.topics.drop(columns="label").rename(columns={"patents": "weighted_patents"})
    )


def topic_words(analysis: Analysis) -> pd.DataFrame:
    """Each topic's most probable words."""
    return for_each_topic(analysis, top_words)


def topic_pairs(analysis: Analysis) -> pd.DataFrame:
    """Each topic's leading pairs of inventors."""
    return for_each_topic(analysis, top_pairs)


def pairs(analysis: Analysis) -> pd.DataFrame:
    """Every pair of co-inventors, with their joint patents and dominant topic."""
    corpus, table = analysis.corpus, analysis.pairs.copy(deep=False)
    # Every member of a joint invention is listed, also one that names only part of the team.
    members = analysis.pair_documents @ analysis.document_patents
    table.insert(3, "patent_ids", _joined(members, corpus.patents["patent_id"]))
    return with_names(analysis, table)


def inventors(analysis: Analysis) -> pd.DataFrame:
    """Every inventor, with their patents and dominant topic."""
    return with_names(analysis, analysis.inventors)


def patents(analysis: Analysis) -> pd.DataFrame:
    """Every patent, with its inventors and dominant topic."""
    table = analysis.patents[
        ["patent_id", "title", "topic", "share", "confidence", "date", "assignee", "cpc"]
    ]
    corpus = analysis.corpus
    return with_names(
        analysis,
        table.assign(
            inventors=_joined(corpus.teams, corpus.inventors["name"]),
            counted_as=table["patent_id"].array[analysis.first_patents[corpus.patents["document"]]],
        ),
    )


def for_each_topic(analysis: Analysis, table: Callable[[Analysis, int], pd.DataFrame]) -> pd.DataFrame:
    numbers = analysis.topics["topic"]
    whole = pd.concat({topic: table(analysis, topic) for topic in numbers}, names=["topic"]).reset_index(
        "topic"
    )
    return with_names(analysis, whole[analysis.allowed[whole["topic"].to_numpy(int)]])


def _joined(matrix: sparse.csr_array, texts: pd.Series) -> pd.api.extensions.ExtensionArray:
    """For each row, the texts of its filled columns."""
    matrix = matrix.sorted_indices()
    cells = pa.table({"text": texts})[0].cast(pa.large_string()).combine_chunks().take(matrix.indices)
    lists = pa.LargeListArray.from_arrays(matrix.indptr.astype(np.int64), cells)
    return pd.array(pc.binary_join(lists, pa.scalar("; ", pa.large_string())), "str")


TABLES: dict[str, Callable[[Analysis], pd.DataFrame]] = {
    "topics": topics,
    "topic-words": topic_words,
    "topic-pairs": topic_pairs,
    "pairs": pairs,
    "inventors": inventors,
    "patents": patents,
}
