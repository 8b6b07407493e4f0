"""A graph too large to read, as its largest communities and the links between them."""

import numpy as np
import pandas as pd

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.network.communities import between_groups, communities
from coatviz.analysis.network.ties import ties
from coatviz.corpus.corpus import Corpus
from coatviz.once import once
lazy from coatviz.analysis.network.layout import arrange

TEAMS_SHOWN = 300
LINKS_A_TEAM = 3


@once
def team_places(corpus: Corpus) -> pd.DataFrame:
    """x, y and radius of the largest communities. A circle's area is its people."""
    community = communities(corpus)
    sizes = np.bincount(community)[:TEAMS_SHOWN]
    radii = np.sqrt(sizes[sizes > 1] / sizes[sizes > 1].min())
    links = between_groups(ties(corpus), community)[: len(radii), : len(radii)]
    x, y = arrange(links, radii, spacing=1.9).T
    return pd.DataFrame({"x": x, "y": y, "radius": radii})


def with_teams(analysis: Analysis, pairs: pd.DataFrame) -> pd.DataFrame:
    """`pairs`, with the lower and the higher of its two people's communities as `source` and `target`."""
    community = communities(analysis.corpus)
    ends = community[pairs["a"].to_numpy()], community[pairs["b"].to_numpy()]
    return pairs.assign(source=np.minimum(*ends), target=np.maximum(*ends))


def team_links(pairs: pd.DataFrame) -> pd.DataFrame:
    """Each team's strongest links, from `with_teams`: the pairs across (`weight`) and their main topic."""
    across = pairs[pairs["source"] != pairs["target"]]
    by_topic = (
        across.groupby(["source", "target", "topic"]).size().sort_values(ascending=False, kind="stable")
    )
    links = by_topic.reset_index(name="weight").groupby(["source", "target"], as_index=False)
    links = links.agg(weight=("weight", "sum"), topic=("topic", "first"))
    ends = links.melt("weight", ["source", "target"], value_name="team", ignore_index=False)
    strongest = ends.sort_values("weight", ascending=False, kind="stable").groupby("team").head(LINKS_A_TEAM)
    links = links.loc[np.unique(strongest.index)]
    return links.set_axis(links["source"] * TEAMS_SHOWN + links["target"])


def pairs_across(analysis: Analysis, pairs: pd.DataFrame, link: int) -> pd.DataFrame:
    """The pairs behind a link, given by its number in `team_links`."""
    pairs = with_teams(analysis, pairs)
    source, target = divmod(link, TEAMS_SHOWN)
    return pairs[(pairs["source"] == source) & (pairs["target"] == target)]
