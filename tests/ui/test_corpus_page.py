import csv
import io

import pytest
from playwright.sync_api import expect

from tests.corpus.reading.exports import as_csv

HEADER = ["number", "title", "abstract", "Who", "family id", "date"]
ROWS = [
    ["EP1000001A1", "Heat pump", "A compressor moves refrigerant.", "Ana Peña/Bo Kim", "7", "2019-03-21"],
    [
        "US8000001B2",
        "Heat pump",
        "Refrigerant leaves a compressor valve.",
        "Ana Peña/Bo Kim",
        "7",
        "2020-03-21",
    ],
    ["EP1000002A1", "Fuel cell", "A membrane parts the electrodes.", "Di Wu/Bo Kim", "8", "2021-03-21"],
    ["EP1000003A1", "=Gas sensor", "A heated oxide film.", "", "9", "2022-03-21"],
]


@pytest.fixture
def load(open_page, tmp_path):
    def load(rows):
        path = tmp_path / "pumps.csv"
        path.write_text(as_csv(rows), "utf-8")
        return open_page("corpus").text_input("path").set_value(f'"{path}"').run()

    return load


@pytest.fixture
def loaded(load):
    return load([[header.replace("Who", "inventors") for header in HEADER], *ROWS])


def figures(app):
    assert not app.exception
    return {metric.label: metric.value for metric in app.metric}


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def test_figures_and_the_way_on_to_train(loaded):
    assert figures(loaded) == {
        "Records read": "4",
        "Patents": "2",
        "Inventors": "3",
        "Pairs": "2",
        "Left out": "1",
        "Years": "2019–2021",
    }
    labelled(loaded.button, "Continue to Train").click().run()
    assert labelled(loaded.selectbox, "Patents").value.startswith("pumps")


def test_a_correction_applies_at_once_and_to_the_next_file(load):
    app = load([HEADER, *ROWS])
    assert "no inventors" in app.error[0].value
    labelled(app.selectbox, "Inventors").set_value("Who").run()
    assert figures(app)["Pairs"] == "2"
    labelled(app.selectbox, "Between names").set_value("none").run()
    assert "no network" in app.warning[0].value

    app = load([HEADER, *ROWS[:3]])
    assert figures(app)["Pairs"] == "0"
    labelled(app.button, "Forget my corrections").click().run()
    assert "no inventors" in app.error[0].value


def test_families_can_be_turned_off(loaded):
    assert figures(loaded.toggle("families").set_value(False).run())["Patents"] == "3"


def test_too_strict_a_limit_can_be_undone(loaded):
    for least, patents in (50, None), (1, "2"):
        loaded.number_input("min_patents").set_value(least)
        assert figures(labelled(loaded.button, "Apply").click().run()).get("Patents") == patents


def test_stop_words_are_dropped(loaded):
    assert "membrane" in loaded.session_state["handed_corpus"][0].terms
    loaded.text_area("stop_words").set_value("valve,\nmembrane")
    labelled(loaded.button, "Apply").click().run()
    assert "membrane" not in loaded.session_state["handed_corpus"][0].terms


def test_an_upload_stays_text_and_its_left_out_rows_download(page):
    trap = "<img src=//example.org> ![a](//example.org) **b**"
    rows = [["title", "inventors", trap], [f"Pump {trap}", "Bo Kim; Di Wu", ""], ["=1+1 valve", "", "x"]]
    page.goto("/corpus")
    page.locator("input[type=file]").set_input_files(
        {"name": "**a** <b>.csv", "mimeType": "text/csv", "buffer": as_csv(rows).encode()}
    )
    expect(page.get_by_role("heading", name="**a** <b>")).to_be_visible(timeout=60_000)
    expect(page.get_by_role("cell", name=f"Pump {trap}")).to_be_visible(timeout=60_000)
    with page.expect_download() as download:
        page.locator(".st-key-table-rows-left-out-csv button").click()
    (row,) = csv.DictReader(io.StringIO(download.value.path().read_text("utf-8-sig")))
    assert (row["title"], row["reason"]) == ("'=1+1 valve", "no inventors")
