"""What flows along citations, under the collaboration-influence model.

An *arrow* runs from a cited person to someone who cites them. Its *words* are the citing person's words that
the model puts down to the cited one.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.dominance import leaders, row_shares
from coatviz.analysis.focus import LEADERS
from coatviz.analysis.matrices import entries, largest
from coatviz.corpus.corpus import Corpus, incidence
from coatviz.errors import CoatvizError
from coatviz.model import Influence, Settings
from coatviz.once import once


def fitted(analysis: Analysis) -> Influence:
    """What the model adds to a result. For any other run, an error that says how to get it."""
    if analysis.result.influence is None:
        Settings("influence").check(analysis.corpus)
        raise CoatvizError(
            "This run's model does not use citations. Train the model “Collaboration and influence” "
            "(--model influence) on the same patents."
        )
    return analysis.result.influence


def resolution(corpus: Corpus) -> str:
    """How many of the references the model can use."""
    used = f"Distinct citations between patents: {len(corpus.citations):,}."
    if not (references := corpus.tallies.get("references")):
        return used
    return f"{corpus.tallies['resolved']:,} of {references:,} references resolved inside the corpus. {used}"


@once
def _flows(analysis: Analysis) -> sparse.csr_array:
    """Arrows × topics: words."""
    return analysis.merged(fitted(analysis).arrow_topics)


@once
def arrows(analysis: Analysis) -> pd.DataFrame:
    """Every arrow that carries a word, the strongest first, with the topic that flows along it."""
    flows, (cited, citing) = _flows(analysis), fitted(analysis).arrows.T
    # As for an edge's colour, a topic counts by how telling its words are, so a generic one wins no arrow.
    telling = analysis.document_topics.sum(axis=0) / np.maximum(analysis.topic_words.sum(axis=1), 1)
    shares = row_shares(flows @ sparse.diags_array(telling))
    shares.data *= analysis.allowed[shares.indices]
    topic, share = leaders(shares)
    people = {"cited_inventor": cited, "citing_inventor": citing}
    table = pd.DataFrame(people | {"words": flows.sum(axis=1), "topic": topic, "share": share})
    return table[table["words"] > 0].sort_values("words", ascending=False, kind="stable")


def strongest_arrows(
    analysis: Analysis, count: int, topics: np.ndarray | None = None, inventor: int | None = None
) -> pd.DataFrame:
    """Of those that are led by one of `topics`, and that leave or reach `inventor`."""
    table = arrows(analysis)
    if topics is not None:
        table = table[table["topic"].isin(topics)]
    if inventor is not None:
        table = table[(table["cited_inventor"] == inventor) | (table["citing_inventor"] == inventor)]
    return table.head(count)


@once
def _given(analysis: Analysis) -> sparse.csr_array:
    """Topics × inventors: other people's words that each explains."""
    cited = fitted(analysis).arrows[:, 0]
    sources = incidence(np.arange(len(cited)), cited, (len(cited), len(analysis.corpus.inventors)))
    return sparse.csr_array(_flows(analysis).T @ sources.astype(np.float32))


def influencers(analysis: Analysis, topics: np.ndarray | None = None, count: int = LEADERS) -> pd.DataFrame:
    """Those whose cited work explains most of other people's words on `topics`, or on any."""
    given = _given(analysis)
    words = (given if topics is None else given[topics]).sum(axis=0)
    best = largest(words, count)
    return pd.DataFrame(
        {
            "rank": np.arange(1, len(best) + 1),
            "inventor": best,
            "words": words[best],
            "share": words[best] / words.sum(),
            "cited_by": np.bincount(fitted(analysis).arrows[:, 0], minlength=len(words))[best],
            "patents": np.diff(analysis.inventor_documents.indptr)[best],
        }
    )


@once
def leanings(analysis: Analysis) -> pd.DataFrame:
    """Everyone who had both collaborators and cited work to draw on, the most prolific first."""
    cited = fitted(analysis).leaning
    table = pd.DataFrame(
        {
            "inventor": np.arange(len(cited)),
            "patents": np.diff(analysis.inventor_documents.indptr),
            "collaborator_share": 1 - cited,
            "cited_share": cited,
        }
    )
    return table.dropna().sort_values("patents", ascending=False, kind="stable")


def citations(analysis: Analysis, cited: int | None = None, citing: int | None = None) -> pd.DataFrame:
    """Citations of one person's patents by another's, the newest first. None stands for anyone."""
    links = analysis.corpus.citations
    for end, person in enumerate((citing, cited)):
        if person is not None:
            links = links[np.isin(links[:, end], entries(analysis.inventor_documents, person)[0])]
    if cited is not None:  # A patent's own inventors are never among the people that it cites.
        links = links[~np.isin(links[:, 0], entries(analysis.inventor_documents, cited)[0])]
    columns = {}
    for name, documents in zip(("citing", "cited"), links.T, strict=True):
        columns[f"{name}_patent"] = analysis.first_patents[documents]
        columns[f"{name}_year"] = analysis.years[documents]
    table = pd.DataFrame(columns).assign(citing_topic=analysis.dominant(links[:, 0])["topic"])
    return table.iloc[np.argsort(-np.nan_to_num(analysis.years[links[:, 0]]), kind="stable")]
