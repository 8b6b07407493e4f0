"""Scenes of inventors, coloured by theme or by topic."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from coatviz.analysis import Analysis, palette
from coatviz.analysis.network import Filters, positions, select, teams
from coatviz.analysis.network.overview import team_links, team_places, with_teams
from coatviz.analysis.network.positions import node_radii, positions_alone
from coatviz.figures.map.scene import Entry, Scene, Subject, bounds_of
from coatviz.figures.style import span
from coatviz.once import once

MOST_EDGES = 150_000
MOST_PEOPLE = 45_000
"""Past either, the map is an overview of teams."""


def coinventor_scene(analysis: Analysis, filters: Filters, pairs: pd.DataFrame | None = None) -> Scene:
    """The pairs that pass `filters`, or an overview of their teams if they are too many.

    `pairs` is `select(analysis, filters)`, if the caller has it.
    """
    pairs = select(analysis, filters) if pairs is None else pairs
    chosen = filters.chosen_topics(analysis)
    close_up = filters.close_up
    passed = len(pairs)
    if not close_up and _too_many(pairs):
        if _too_many(pairs[pairs["chosen"]]):
            return _overview(analysis, filters, pairs)
        pairs = pairs[pairs["chosen"]]
    if len(pairs) > MOST_EDGES:
        pairs = pairs.sort_values(["chosen", "patents"], ascending=False, kind="stable").head(MOST_EDGES)
    edges = pairs.rename(columns={"a": "source", "b": "target", "patents": "weight", "topic": "subject"})
    framing = _framing(analysis, close_up, filters.spread or is_large(analysis)) if close_up else {}
    scene = inventor_scene(analysis, edges, _title(analysis, filters), chosen, **framing)
    total, people = len(analysis.pairs), len(analysis.corpus.inventors)
    summary = f"Showing {len(pairs):,} of {total:,} pairs ({_share(len(pairs), total)})"
    summary += f" and {len(scene.nodes):,} of {people:,} inventors."
    if chosen is not None and not pairs["chosen"].all():
        summary += f" {pairs['chosen'].sum():,} are in colour."
    if len(pairs) < passed:
        summary += f" Too many to draw: {passed - len(pairs):,} more, on other topics or with fewer patents."
    return replace(scene, summary=summary)


def _framing(analysis: Analysis, close_up: Filters, alone: bool) -> dict[str, Any]:
    """Where a team or a neighbourhood stands. Other filters play no part, so they move nothing."""
    corpus, whole = analysis.corpus, select(analysis, close_up)
    places = positions_alone(corpus, whole.index.to_numpy()) if alone else positions(corpus)
    framed = _people(whole["a"], whole["b"], len(places))
    bounds = bounds_of(places[framed], node_radii(corpus)[framed]) if len(whole) else []
    return {"places": places, "bounds": bounds, "frame": f"{close_up} {alone}", "marked": close_up.inventor}


@once
def is_large(analysis: Analysis) -> bool:
    """Whether the map opens as an overview. A team or a neighbourhood is then always laid out alone."""
    return _too_many(analysis.pairs)


def inventor_scene(
    analysis: Analysis,
    edges: pd.DataFrame,
    title: str,
    chosen: np.ndarray | None = None,
    places: np.ndarray | None = None,
    **more: Any,
) -> Scene:
    """Any edges between inventors, on the fixed layout unless `places` gives another.

    `edges` has source and target (inventors' row numbers), weight, subject (a topic) and confidence. With
    `chosen` topics, those are coloured by topic and the rest are grey; else all are coloured by theme.
    `more` sets other fields of the scene.
    """
    corpus = analysis.corpus
    places, radii = positions(corpus) if places is None else places, node_radii(corpus)
    shown = _people(edges["source"], edges["target"], len(places))
    if more.get("marked") is not None:
        shown[more["marked"]] = True
    people = analysis.inventors[shown]
    nodes = pd.DataFrame(
        {"x": places[shown, 0], "y": places[shown, 1], "radius": radii[shown]}, index=people.index
    ).assign(label=people["name"], weight=people["patents"], subject=people["topic"])
    framed = shown | _people(corpus.pairs[:, 0], corpus.pairs[:, 1], len(places))
    subjects, legend = _colouring(analysis, chosen, edges["subject"].to_numpy(int))
    defaults: dict[str, Any] = {"frame": "inventors", "bounds": bounds_of(places[framed], radii[framed])}
    return Scene(nodes, edges, subjects, legend, title, **defaults | more)


def _overview(analysis: Analysis, filters: Filters, pairs: pd.DataFrame) -> Scene:
    places, every = team_places(analysis.corpus), teams(analysis)
    pairs = with_teams(analysis, pairs)
    pairs = pairs[pairs["target"] < len(places)]
    shown = places[_people(pairs["source"], pairs["target"], len(places))]
    nodes = shown.assign(label=every["name"], weight=every["people"], subject=every["topic"])
    links = team_links(pairs).rename(columns={"topic": "subject"}).assign(confidence=np.nan)
    total = len(analysis.pairs)
    return Scene(
        nodes,
        links,
        *_colouring(analysis, filters.chosen_topics(analysis), pairs["topic"].to_numpy(int)),
        title=_title(analysis, filters, "Teams of co-inventors"),
        summary=f"Overview: {len(nodes):,} of {len(every):,} teams, the largest, with their strongest links. "
        f"They hold {len(pairs):,} of {total:,} pairs ({_share(len(pairs), total)}).",
        node_kind="team",
        edge_kind="link",
        node_unit="inventor",
        edge_unit="linking pair",
        frame="teams",
        bounds=bounds_of(places[["x", "y"]].to_numpy(), places["radius"].to_numpy()),
    )


def _colouring(
    analysis: Analysis, chosen: np.ndarray | None, topics: np.ndarray
) -> tuple[list[Subject], list[Entry]]:
    """A subject for each topic and for none, and the legend for edges with these `topics`."""
    count = analysis.topic_count + 1
    edges = np.bincount(topics % count, minlength=count)
    grey = palette.grey(), palette.grey(True)
    if chosen is None:
        hues = [*zip(palette.theme_colours(), palette.theme_colours(True), strict=True), grey]
        colours = [hues[theme] for theme in analysis.topic_themes]
        lit = analysis.topic_themes >= 0
        groups = [
            (label, np.flatnonzero(analysis.topic_themes == theme).tolist(), "theme", int(theme))
            for theme, label in analysis.themes["label"].items()
        ]
    else:
        colours = list(zip(analysis.colours(), analysis.colours(True), strict=True))
        lit = np.isin(np.arange(count), chosen)
        groups = [(analysis.labels[topic], [topic], "topic", topic) for topic in chosen.tolist()]
    subjects = [
        Subject(label, colour if is_lit else grey, not is_lit)
        for label, colour, is_lit in zip(analysis.labels, colours, lit, strict=True)
    ]
    legend = [
        Entry(label, colours[members[0]], int(edges[members].sum()), members, kind, key)
        for label, members, kind, key in groups
    ]
    legend = sorted((entry for entry in legend if entry.edges), key=lambda entry: -entry.edges)
    if rest := int(edges[~lit].sum()):
        legend.append(Entry("No topic" if chosen is None else "Other topics", grey, rest, [], "all", 0))
    return subjects, legend


def _title(analysis: Analysis, filters: Filters, subject: str = "Co-inventors") -> str:
    if filters.inventor is not None:
        subject = f"Around {analysis.corpus.inventors['name'].iat[filters.inventor]}"
    elif filters.team is not None:
        subject = teams(analysis)["name"].iat[filters.team]
    parts = [subject]
    if filters.topic is not None:
        parts.append(analysis.labels[filters.topic])
    elif filters.theme is not None:
        parts.append(analysis.themes["label"][filters.theme])
    parts += filters.assignees[:3] + ("…",) * (len(filters.assignees) > 3)
    if filters.years:
        parts.append(span(filters.years))
    if filters.min_patents > 1:
        parts.append(f"{filters.min_patents}+ joint patents")
    if filters.min_confidence:
        parts.append(f"at least {filters.min_confidence:.0%} sure")
    return " · ".join(parts)


def _people(sources: pd.Series | np.ndarray, targets: pd.Series | np.ndarray, count: int) -> np.ndarray:
    present = np.zeros(count, bool)
    present[np.asarray(sources, int)] = present[np.asarray(targets, int)] = True
    return present


def _too_many(pairs: pd.DataFrame) -> bool:
    if 2 * len(pairs) <= MOST_PEOPLE:
        return False
    return (
        len(pairs) > MOST_EDGES or _people(pairs["a"], pairs["b"], pairs["b"].max() + 1).sum() > MOST_PEOPLE
    )


def _share(part: int, whole: int) -> str:
    share = part / max(whole, 1)
    return "under 1%" if 0 < share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"
