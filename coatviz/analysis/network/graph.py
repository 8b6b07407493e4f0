"""The co-inventor graph, as tables and for networkx."""

import pandas as pd
lazy import networkx as nx

from coatviz.analysis import palette
from coatviz.analysis.analysis import Analysis
from coatviz.analysis.naming import names_of
from coatviz.analysis.network.communities import communities
from coatviz.analysis.network.positions import node_radii, positions
from coatviz.analysis.network.ties import strengths


def _subjects(analysis: Analysis, table: pd.DataFrame) -> pd.DataFrame:
    topics = table["topic"].to_numpy()
    themes = analysis.topic_themes[topics]
    return table[["patents", "topic", "share", "confidence"]].assign(
        topic_label=names_of(analysis, "topic", topics),
        theme_label=names_of(analysis, "theme", themes),
        colour=pd.array([*palette.theme_colours(), palette.grey()], "str")[themes],
    )


def node_table(analysis: Analysis) -> pd.DataFrame:
    """A row an inventor. `colour` is the theme's, as on the map."""
    corpus, people = analysis.corpus, analysis.inventors
    x, y = positions(corpus).T
    table = people[["inventor", "name"]].join(_subjects(analysis, people))
    return table.assign(community=communities(corpus), x=x, y=y, radius=node_radii(corpus))


def edge_table(analysis: Analysis) -> pd.DataFrame:
    """A row a pair, with `a` and `b` as row numbers. `weight` sums 1 / (team - 1) over its patents."""
    pairs = analysis.pairs
    return pairs[["a", "b"]].join(_subjects(analysis, pairs)).assign(weight=strengths(analysis.corpus))


def graph(analysis: Analysis) -> nx.Graph:
    """Every inventor, by id, and every pair, with the columns of `node_table` and `edge_table`."""
    nodes, edges = node_table(analysis), edge_table(analysis)
    ids = nodes.pop("inventor").to_numpy(object)
    ends = ids[edges.pop("a").to_numpy()], ids[edges.pop("b").to_numpy()]
    network = nx.Graph()
    network.add_nodes_from(zip(ids, _records(nodes), strict=True))
    network.add_edges_from(zip(*ends, _records(edges), strict=True))
    return network


def _records(table: pd.DataFrame) -> list[dict[str, object]]:
    """As `to_dict("records")`, which is several times slower."""
    names = list(table)
    rows = zip(*(table[name].tolist() for name in names), strict=True)
    return [dict(zip(names, row, strict=True)) for row in rows]
