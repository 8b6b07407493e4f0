"""One HTML file that opens anywhere with no connection: the map, the topics, the settings and the method."""

import base64
import hashlib
from pathlib import Path
from typing import IO, Any

import jinja2
import numpy as np

from coatviz.analysis import Analysis, landscape, palette
from coatviz.analysis.focus import Focus
from coatviz.analysis.naming import names_of
from coatviz.analysis.network import Filters
from coatviz.analysis.topic import keywords
from coatviz.exports.facts import corpus_facts, run_facts
from coatviz.exports.source import Source
from coatviz.figures.map import browser_code, browser_style, coinventor_scene
from coatviz.figures.map.scene import UNCERTAIN

_HERE = Path(__file__).parent
PAIRS_NAMED = 3
SPARK_WIDTH, SPARK_HEIGHT = 110, 26


def write_report(source: Source, stream: IO[bytes]) -> None:
    analysis = source.analysis
    script = browser_code() + (_HERE / "report.js").read_text(encoding="utf-8")
    scene = coinventor_scene(analysis, Filters()) if len(analysis.corpus.pairs) else None
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_HERE), autoescape=True, undefined=jinja2.StrictUndefined
    )
    templates.filters["percent"] = lambda share: f"{share:.1%}" if share < 0.1 else f"{share:.0%}"
    page = templates.get_template("report.html.jinja").render(
        name=source.run.name,
        settings=source.run.settings,
        converged=analysis.result.verdict.converged,
        corpus_facts=corpus_facts(source),
        run_facts=run_facts(source),
        themes=_themes(analysis),
        dated=len(analysis.calendar) > 1,
        spark=(SPARK_WIDTH, SPARK_HEIGHT),
        uncertain=UNCERTAIN,
        scene=scene and base64.b64encode(scene.packed).decode(),
        map_style=browser_style(),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    stream.write(page.encode(errors="replace"))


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
