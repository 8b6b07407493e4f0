"""Topics across years, owners and teams."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.assignees import assignees
from coatviz.analysis.focus import WORK_FLOOR
from coatviz.analysis.matrices import entries, largest
from coatviz.once import once
lazy from coatviz.analysis.network import communities, teams
lazy from coatviz.analysis.network.teams import team_documents

MINOR_PART = 0.15
"""A team is named beside a topic, or a topic beside a team, from this part of the leading one's work."""


class Periods(NamedTuple):
    before: np.ndarray
    since: np.ndarray


@once
def by_year(analysis: Analysis) -> pd.DataFrame:
    """Topics × years: weighted patents. With hidden topics, so a column adds up to its year's patents."""
    weights = analysis.topic_documents @ analysis.document_years
    return pd.DataFrame(weights.toarray(), columns=analysis.calendar).loc[analysis.topics.index]


def by_assignee(analysis: Analysis, count: int = 15) -> pd.DataFrame:
    """Topics × the largest assignees: weighted patents."""
    owners = assignees(analysis.corpus)
    best = largest(np.diff(owners.documents.indptr), count)
    weights = (owners.documents[best] @ analysis.document_shares).T
    return pd.DataFrame(weights.toarray(), columns=owners.names[best]).loc[analysis.topics.index]


def column_shares(analysis: Analysis, weights: pd.DataFrame, level: str) -> pd.DataFrame:
    """Each "topic" or "theme" on show, as a share of each column of topics × anything."""
    shown = analysis.shown_topics
    shares = (weights / weights.sum()).loc[shown.index]
    return shares if level == "topic" else shares.groupby(shown["theme"].to_numpy()).sum()


def long_form(analysis: Analysis, weights: pd.DataFrame, level: str, column: str) -> pd.DataFrame:
    """Topics × anything as rows of (topic or theme, column, share, weighted patents), the largest first."""
    shares = column_shares(analysis, weights, level).rename_axis(index=level, columns=column)
    table = pd.DataFrame(
        {"share": shares.stack(), "weighted_patents": (shares * weights.sum().to_numpy()).stack()}
    )
    return table[table["share"] > 0].reset_index().sort_values("weighted_patents", ascending=False)


def usual_start(analysis: Analysis) -> int:
    """The year from which about the last third of the patents date."""
    patents = by_year(analysis).sum()
    return int(max(patents.index[(patents.cumsum() >= patents.sum() * 2 / 3).argmax()], patents.index[1]))


def periods(analysis: Analysis, start: int) -> Periods:
    """The years from `start` on, and as many years before it."""
    years = analysis.calendar
    since = years[years >= start]
    return Periods(years[years < start][-len(since) :], since)


def trends(analysis: Analysis, start: int, named: int = 3) -> pd.DataFrame:
    """Each topic's share of patents before and since a year, and the teams with most of its recent work."""
    before, since = (by_year(analysis)[years].sum(axis=1) for years in periods(analysis, start))
    table = pd.DataFrame(
        {
            "topic": since.index,
            "before_share": before / before.sum(),
            "since_share": since / since.sum(),
            "change": 100 * (since / since.sum() - before / before.sum()),
            "weighted_patents": since,
        }
    ).loc[analysis.shown_topics.index]
    recent = np.flatnonzero(analysis.years >= start)
    work = sparse.csr_array((team_documents(analysis.corpus)[:, recent] @ analysis.document_shares[recent]).T)
    table["teams"] = pd.Series(
        [_main(*entries(work, topic), named) for topic in table.index], table.index, object
    )
    return table.sort_values("change", ascending=False, kind="stable")


def with_row_numbers(people: pd.DataFrame) -> pd.DataFrame:
    """A table of the network's that is indexed by inventor, as `naming` reads it."""
    return people.drop(columns=["name", "community"], errors="ignore").assign(inventor=people.index)


def team_profiles(analysis: Analysis, count: int = 200, named: int = 3) -> pd.DataFrame:
    """The most prolific teams, with their main topics and people."""
    corpus, known = analysis.corpus, teams(analysis)
    table = known.nlargest(count, "patents")[["people", "patents"]]
    work = team_documents(corpus)[table.index.to_numpy()] @ analysis.document_shares
    work = work.multiply(analysis.allowed).tocsr()
    patents, team_of = np.diff(analysis.inventor_documents.indptr), communities(corpus)
    members = sparse.csr_array((patents, (team_of, np.arange(len(patents)))))
    table.insert(0, "team", table.index)
    return table.assign(
        topics=pd.Series(
            [_main(*entries(work, row), named) for row in range(len(table))], table.index, object
        ),
        inventors=pd.Series(
            [_main(*entries(members, team), named) for team in table.index], table.index, object
        ),
    )


def by_team(analysis: Analysis, count: int = 15) -> pd.DataFrame:
    """Topics × the most prolific teams: weighted patents."""
    chosen = teams(analysis)["patents"].nlargest(count).index.to_numpy()
    weights = (team_documents(analysis.corpus)[chosen] @ analysis.document_shares).T
    names = teams(analysis)["name"].loc[chosen]
    return pd.DataFrame(weights.toarray(), columns=names).loc[analysis.topics.index]


def _main(things: np.ndarray, weights: np.ndarray, count: int) -> list[int]:
    floor = max(WORK_FLOOR, MINOR_PART * weights.max(initial=0))
    return things[largest(weights * (weights >= floor), count)].tolist()
