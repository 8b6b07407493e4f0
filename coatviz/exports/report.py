"""One HTML file that opens anywhere with no connection: the map, the topics, the settings and the method."""

import base64
import hashlib
from pathlib import Path
from typing import IO, Any

import jinja2
import numpy as np
lazy from plotly.offline import get_plotlyjs

from coatviz.analysis import Analysis, influence, landscape, palette
from coatviz.analysis.focus import Focus
from coatviz.analysis.naming import names_of
from coatviz.analysis.network import Filters
from coatviz.analysis.topic import keywords
from coatviz.exports.charts import Choice, chart
from coatviz.exports.facts import corpus_facts, run_facts
from coatviz.exports.source import Source
from coatviz.figures.influence import arrow_scene
from coatviz.figures.map import browser_code, browser_style, coinventor_scene
from coatviz.figures.map.scene import UNCERTAIN

_HERE = Path(__file__).parent
PAIRS_NAMED = 3
SPARK_WIDTH, SPARK_HEIGHT = 110, 26


def write_report(source: Source, stream: IO[bytes]) -> None:
    analysis = source.analysis
    names = _model_charts(source)
    # plotly.js weighs megabytes, so only a report with a chart carries it.
    scripts = [get_plotlyjs()] if names else []
    scripts.append(browser_code() + (_HERE / "report.js").read_text(encoding="utf-8"))
    arrows = arrow_scene(analysis, Filters()) if "influence-leaders" in names else None
    scene = coinventor_scene(analysis, Filters()) if len(analysis.corpus.pairs) else None
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE), autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.filters["percent"] = _percent
    templates.filters["sha256"] = lambda text: _base64(hashlib.sha256(text.encode()).digest())
    page = templates.get_template("report.html.jinja").render(
        name=source.run.name,
        settings=source.run.settings,
        converged=analysis.result.verdict.converged,
        corpus_facts=corpus_facts(source),
        run_facts=run_facts(source),
        themes=_themes(analysis),
        dated=source.has("dates"),
        spark=(SPARK_WIDTH, SPARK_HEIGHT),
        uncertain=UNCERTAIN,
        scene=scene and _base64(scene.packed),
        influence=source.has("influence"),
        arrows=arrows and _base64(arrows.packed),
        charts={
            name: [chart(source, name, Choice(dark=dark)).to_json() for dark in (False, True)]
            for name in names
        },
        map_style=browser_style(),
        scripts=scripts,
    )
    stream.write(page.encode(errors="replace"))


def _percent(share: float) -> str:
    return "<0.1%" if 0 < share < 0.001 else f"{share:.1%}" if share < 0.1 else f"{share:.0%}"


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _model_charts(source: Source) -> list[str]:
    """The charts of what the run's model adds to topics, where they have something to show."""
    analysis, cites = source.analysis, source.has("influence")
    shown = {
        "influence-leaders": cites and len(influence.arrows(analysis)),
        "influence-mix": cites and len(influence.leanings(analysis)),
        "lifetimes": analysis.result.topic_dates is not None and source.has("dates"),
    }
    return [name for name in shown if shown[name]]


def _themes(analysis: Analysis) -> list[dict[str, Any]]:
    by_theme = analysis.shown_topics.groupby("theme")
    colours = analysis.colours(), analysis.colours(True)
    return [
        {
            "label": theme.label,
            "share": theme.share,
            "colours": [palette.theme_colours(dark)[theme.theme] for dark in (False, True)],
            "topics": [
                _topic(analysis, topic) | {"colours": [mode[topic] for mode in colours]}
                for topic in by_theme.get_group(theme.theme).index
            ],
        }
        for theme in analysis.themes.sort_values("share", ascending=False).itertuples()
    ]


def _topic(analysis: Analysis, topic: int) -> dict[str, Any]:
    row = analysis.topics.loc[topic]
    pairs = Focus.of_topics(analysis, [topic]).pairs(PAIRS_NAMED)
    yearly = landscape.by_year(analysis).loc[topic]
    points = ""
    if len(yearly) > 1:
        years = yearly.index.to_numpy(float)
        across = SPARK_WIDTH * (years - years[0]) / (years[-1] - years[0])
        down = SPARK_HEIGHT * (1 - yearly.to_numpy() / (yearly.max() or 1))
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in zip(across, down, strict=True))
    return {
        "label": row["label"],
        "share": row["share"],
        "recurrence": None if np.isnan(row["recurrence"]) else row["recurrence"],
        "words": keywords(analysis)[topic],
        "pairs": list(zip(*(names_of(analysis, "inventor", pairs[end]) for end in "ab"), strict=True)),
        "points": points,
    }
