import io
import xml.etree.ElementTree as ET

import pytest
from PIL import Image

from coatviz.errors import CoatvizError
from coatviz.exports.charts import CHARTS, chart
from coatviz.exports.choosing import choose
from coatviz.exports.pictures import render
from coatviz.exports.source import Source
from tests.exports.hostile import IMAGE, hostile_run
from tests.stand_ins import ODD, run_of


@pytest.mark.parametrize("corpus", ["one patent", "solo and undated"])
def test_a_chart_of_an_odd_corpus_is_drawn_or_says_why_not(corpus):
    source = Source(run_of(ODD[corpus]()))
    refused = {}
    for name in CHARTS:
        try:
            chart(source, name, choose(source, theme=0, inventor="Ann", partner="Bob"))
        except CoatvizError as error:
            refused[name] = str(error)
    assert ("one year" if corpus == "one patent" else "no dates") in refused["rising"]
    assert ("single inventor" in refused.get("map", "")) == (corpus != "one patent")


@pytest.mark.usefixtures("browser")
def test_svg_and_png():
    figure = chart(Source(hostile_run()), "map", None)
    figure.layout.title.text = figure.layout.annotations[0].text
    svg = ET.fromstring(render(figure, "svg"))
    assert any(IMAGE[:20] in text for text in svg.itertext())
    assert not [node for node in svg.iter() if node.tag.endswith(("}img", "}image", "}script", "}a"))]
    figure.update_layout(width=400, height=200)
    assert Image.open(io.BytesIO(render(figure, "png"))).size == (1000, 500)


def test_a_missing_browser_is_explained(monkeypatch, tmp_path):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "none"))
    with pytest.raises(CoatvizError, match="needs Chrome"):
        render(chart(Source(hostile_run()), "topic-map"), "svg")
