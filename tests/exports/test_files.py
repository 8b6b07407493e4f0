"""Each format, read back by another library and held to its specification."""

import io
import json
import re
import xml.etree.ElementTree as ET

import networkx as nx
import openpyxl
import pandas as pd
import pytest

from coatviz.analysis.network import positions
from coatviz.errors import CoatvizError
from coatviz.exports import gexf, workbook
from coatviz.exports.files import FILES
from coatviz.exports.source import Source
from coatviz.exports.tables import tables_of
from coatviz.paths import ROOT
from coatviz.runs.archive import unpack
from tests.exports.hostile import IMAGE, NAMES, hostile_run
from tests.mapping import drawn_map, find_spot
from tests.stand_ins import ODD, run_of

GEXF = {"": "http://gexf.net/1.3", "viz": "http://gexf.net/1.3/viz"}


@pytest.fixture
def source():
    return Source(hostile_run())


def written(source, name):
    stream = io.BytesIO()
    FILES[name].write(source, stream)
    stream.seek(0)
    return stream


def test_the_workbook_has_every_table_and_no_formula(source):
    book = openpyxl.load_workbook(written(source, "workbook"))
    assert book.sheetnames == ["about", *tables_of(source)]
    assert {cell.data_type for sheet in book for row in sheet for cell in row} <= {
        "s",
        "n",
        "d",
        "b",
        "inlineStr",
    }
    # The format spells a control character as _xHHHH_, which openpyxl does not read back.
    assert [cell.value for cell in book["inventors"]["B"][1:]] == [
        n.replace("\x0b", "_x000B_") for n in NAMES
    ]
    heading, first, *_ = book["patents"].values
    row = dict(zip(heading, first, strict=True))
    assert (row["patent_id"], row["label"], row["date"].year) == ("000", IMAGE, 2010)


def test_the_workbook_keeps_within_excels_limits(monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 2)
    sheets = dict(workbook._sheets("t", pd.DataFrame({"text": ["a", "😀" * 20_000, "b" * 20_000]})))
    assert list(sheets) == ["t", "t (2)"]
    _, cut, whole = pd.concat(sheets)["text"]
    assert cut.endswith(workbook.CUT)
    assert len(cut.encode("utf-16-le")) <= 2 * 32_767
    assert whole == "b" * 20_000


def test_a_table_too_long_for_the_workbook_is_left_out_and_says_so(source, monkeypatch):
    monkeypatch.setattr(workbook, "SHEET_ROWS", 3)
    sheets = pd.read_excel(written(source, "workbook"), None, engine="openpyxl")
    assert len(sheets["pairs"]) + len(sheets["pairs (2)"]) == 6
    [note] = sheets["inventors"]["note"]
    assert "7 rows are too many" in note
    assert any(note in rows["value"].tolist() for name, rows in sheets.items() if name.startswith("about"))


def test_a_workbook_with_no_room_for_its_sheets_says_so(source, monkeypatch):
    def panic(*arguments, **options):
        raise type("PanicException", (BaseException,), {})("Couldn't write to xml file")

    monkeypatch.setattr(workbook.xlsxturbo, "dfs_to_xlsx", panic)
    with pytest.raises(CoatvizError, match="temporary folder"):
        written(source, "workbook")


def test_gexf_has_colours_positions_and_topics(source):
    network = nx.read_gexf(written(source, "gexf"), version="1.3")
    assert [label for _, label in network.nodes(data="label")] == [n.replace("\x0b", " ") for n in NAMES]
    place = network.nodes["p1"]["viz"]["position"]
    assert [place["x"], place["y"]] == pytest.approx(
        gexf.SCALE * positions(source.analysis.corpus)[1], abs=0.01
    )
    assert network.size() == 6
    assert (network.edges["p0", "p1"]["weight"], network.edges["p0", "p1"]["Topic"]) == (2, IMAGE)

    graph = ET.parse(written(source, "gexf")).find("graph", GEXF)
    assert [child.tag.partition("}")[2] for child in graph] == ["attributes", "attributes", "nodes", "edges"]
    colour = graph.find("edges/edge/viz:color", GEXF).attrib
    theme = source.analysis.themes["colour"][source.analysis.topic_themes[0]]
    assert "#" + bytes(int(colour[channel]) for channel in "rgb").hex() == theme


def test_vosviewer_json_follows_its_specification(source):
    content = json.load(written(source, "vosviewer"))
    items, links, clusters = (content["network"][part] for part in ("items", "links", "clusters"))
    assert [item["label"] for item in items] == NAMES
    assert all(
        item.keys() <= {*["id", "label", "description", "url", "x", "y", "cluster", "weights", "scores"]}
        for item in items
    )
    assert not any("<" in item["description"] for item in items)
    assert links[0] == {"source_id": "p0", "target_id": "p1", "strength": 2}
    colours = content["config"]["color_schemes"]["cluster_colors"]
    numbers = set(range(1, len(clusters) + 1))
    assert all({entry["cluster"] for entry in listed} == numbers for listed in (items, clusters, colours))
    assert all(re.fullmatch("#[0-9a-f]{6}", entry["color"]) for entry in colours)


def test_the_report_works_offline_and_text_stays_text(source, browser, tmp_path):
    file = tmp_path / "report.html"
    file.write_bytes(written(source, "report").read())
    with browser.new_context(offline=True, viewport={"width": 1366, "height": 1100}) as context:
        requests, page = [], context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.goto(file.as_uri())
        spot = find_spot(page)
        page.mouse.move(spot["x"], spot["y"])
        assert IMAGE in drawn_map(page).locator(".tip").inner_text()
        assert page.locator("h1").inner_text() == f"Run {IMAGE}"
        assert page.locator("h2").all_inner_texts() == ["The map", "Topics", "Settings", "Method"]
        assert not page.locator("img").count()
        assert requests == [file.as_uri()]


def test_the_report_shows_what_the_model_adds(source, browser, tmp_path):
    def report(model):
        run = unpack(ROOT / f"tests/runs/stored/format-1/{model}.coatviz", model)
        return written(Source(run), "report").read()

    assert b"Plotly.newPlot" not in written(source, "report").read()
    assert re.findall(rb"<h2>(Influence|Over time)</h2>", report("over-time")) == [b"Over time"]
    (file := tmp_path / "report.html").write_bytes(report("influence"))
    with browser.new_context(offline=True) as context:
        complaints, page = [], context.new_page()
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.goto(file.as_uri())
        page.locator(".coatviz-map[data-drawn]").nth(1).wait_for()
        titles = page.locator(".chart .gtitle").all_text_contents()
        assert titles == ["Who influences others most", "Collaborators or cited work"]
        assert not complaints


@pytest.mark.parametrize("corpus", ["one patent", "solo and undated"])
def test_every_file_of_an_odd_corpus(corpus):
    source = Source(run_of(ODD[corpus]()))
    pairs = len(source.analysis.corpus.pairs)
    assert openpyxl.load_workbook(written(source, "workbook"))["pairs"].max_row == pairs + 1
    assert nx.read_gexf(written(source, "gexf"), version="1.3").size() == pairs
    assert len(json.load(written(source, "vosviewer"))["network"]["links"]) == pairs
    assert (b"no pairs to draw" in written(source, "report").read()) == (not pairs)
