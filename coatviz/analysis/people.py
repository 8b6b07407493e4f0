"""Who works with whom, on what, and who might."""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.focus import LEADERS, WORK_FLOOR, Focus
from coatviz.analysis.matrices import entries, largest, unit_rows
from coatviz.analysis.portfolio import Portfolio
from coatviz.once import once

PARTNER_FLOOR = 0.25
"""A partner is named for a subject from this part of the leading partner's work on it."""


@once
def _partners(analysis: Analysis) -> sparse.csr_array:
    """Inventors × inventors: the pair's number plus one."""
    pairs, size = analysis.corpus.pairs, len(analysis.corpus.inventors)
    half = sparse.csr_array(
        (np.arange(1, len(pairs) + 1, dtype=np.int32), tuple(pairs.T)), shape=(size, size)
    )
    return half + half.T


def partners(analysis: Analysis, inventor: int) -> pd.Series:
    """The number of each pair that an inventor is in, indexed by the other person."""
    others, numbers = entries(_partners(analysis), inventor)
    return pd.Series(numbers - 1, others)


def joint_work(analysis: Analysis, a: int, b: int) -> Portfolio:
    """Empty for two people who have never filed together."""
    pair = partners(analysis, a).get(b)
    return Portfolio(analysis, np.empty(0, int)) if pair is None else Portfolio.of_pair(analysis, pair)


def collaborators(analysis: Analysis, inventor: int) -> pd.DataFrame:
    """Everyone that an inventor has filed with, the closest first."""
    pairs = partners(analysis, inventor)
    table = analysis.summarise(analysis.pair_documents[pairs.to_numpy()])
    table.insert(0, "a", inventor)
    table.insert(1, "b", pairs.index)
    return table.sort_values("patents", ascending=False, kind="stable")


def subjects(analysis: Analysis, inventor: int, named: int = 3) -> pd.DataFrame:
    """An inventor's topics, each with the partners who share most of that work."""
    table = Portfolio.of_inventor(analysis, inventor).mixture[["topic", "share", "weighted_patents"]]
    pairs = partners(analysis, inventor)
    joint = analysis.pair_documents[pairs.to_numpy()] @ analysis.document_shares
    closest = []
    for weights in joint[:, table["topic"].to_numpy()].toarray().T:
        floor = min(WORK_FLOOR, weights.max(initial=0)), PARTNER_FLOOR * weights.max(initial=0)
        closest.append(pairs.index[largest(weights * (weights >= max(floor)), named)].tolist())
    return table.assign(inventors=pd.Series(closest, dtype=object))


def common_collaborators(analysis: Analysis, a: int, b: int) -> pd.DataFrame:
    """Those who have filed with both people, and how often with each."""
    both = pd.concat({"first": partners(analysis, a), "second": partners(analysis, b)}, axis=1, join="inner")
    starts = analysis.pair_documents.indptr
    counts = {f"with_{who}": starts[pairs + 1] - starts[pairs] for who, pairs in both.items()}
    table = pd.DataFrame({"inventor": both.index.to_numpy(int)} | counts)
    return table.iloc[np.argsort(-np.minimum(*counts.values()), kind="stable")]


def kindred(analysis: Analysis, people: np.ndarray, others: np.ndarray | None = None) -> pd.DataFrame:
    """People with like topics who never filed together: one of `people`, with one of `others` or anyone."""
    patents = np.diff(analysis.inventor_documents.indptr)
    if others is None:
        others = _candidates(analysis, people)
    first, second = (_profiles(analysis, rows) for rows in (people, others))
    likeness = (first @ second.T).toarray()
    strangers = (_partners(analysis)[people][:, others].toarray() == 0) & (people[:, None] != others)
    # Where both are in both lists, the pair is kept once.
    strangers &= ~(np.isin(others, people) & np.isin(people, others)[:, None] & (people[:, None] > others))
    # One patent is weak evidence of an interest.
    evidence = patents / (patents + 1)
    scores = likeness * strangers * np.outer(evidence[people], evidence[others])
    rows, columns = np.unravel_index(largest(scores.ravel(), LEADERS), scores.shape)
    shared = (first[rows] * second[columns]).toarray().argmax(axis=1)
    return pd.DataFrame(
        {"a": people[rows], "b": others[columns], "likeness": likeness[rows, columns], "shared_topic": shared}
    )


def kindred_leaders(analysis: Analysis, focus: Focus | None = None) -> pd.DataFrame:
    """`kindred` among those who lead a subject, or else among the most prolific."""
    patents = np.diff(analysis.inventor_documents.indptr)
    leaders = focus.inventors(50).index.to_numpy() if focus else largest(patents, 200)
    return kindred(analysis, leaders, leaders)


def _candidates(analysis: Analysis, people: np.ndarray, count: int = 2000) -> np.ndarray:
    """Those whose work leans most towards these people's topics, found without a profile of everyone."""
    interest = analysis.document_shares @ _profiles(analysis, people).sum(axis=0)
    work = analysis.inventor_documents
    return largest((work @ interest) / (np.diff(work.indptr) + 1), count)


def _profiles(analysis: Analysis, people: np.ndarray) -> sparse.csr_array:
    return unit_rows(
        (analysis.inventor_documents[people] @ analysis.document_shares).multiply(analysis.allowed)
    )
