import csv
import io
import json

import pytest

from coatviz.cli import main
from tests.corpus.reading.exports import HEADER, ROWS, as_csv


@pytest.fixture
def inspect(tmp_path, capfd):
    def inspect(*options, header=HEADER):
        path = tmp_path / "pumps.csv"
        path.write_bytes(as_csv([header, *ROWS, ["EP1000004A1", "Valve", "It shuts.", "", ""]]).encode())
        code = main(["inspect", str(path), *options])
        return code, *capfd.readouterr()

    return inspect


def test_json(inspect):
    code, out, _ = inspect("--json")
    summary = json.loads(out)
    assert code == 0
    assert [summary[key] for key in ("records", "mentions", "patents", "inventors", "pairs")] == [
        4,
        6,
        3,
        4,
        4,
    ]
    assert summary["tables"][0]["columns"]["inventors"] == ["Inventors"]


def test_the_report_says_what_was_left_out_and_why(inspect):
    assert "1  no inventors" in inspect()[1]
    assert "EP1000004A1" in inspect("--left-out")[1]


def test_mentions(inspect):
    rows = list(csv.DictReader(io.StringIO(inspect("--mentions")[1])))
    assert len(rows) == 6
    assert len({row["inventor"] for row in rows if row["name"] == "Ana Peña"}) == 1


def test_a_mapping_is_remembered_only_when_asked(inspect):
    header = [name.replace("Inventors", "Agents") for name in HEADER]
    assert inspect("--column", "inventors=agents", "--separator", ";", header=header)[0] == 0
    code, out, error = inspect(header=header)
    assert (code, out) == (1, "")
    assert "no inventors" in error
    inspect("--column", "inventors=agents", "--remember", header=header)
    assert inspect(header=header)[0] == 0


def test_a_thesaurus(inspect, tmp_path):
    (tmp_path / "names.txt").write_text("label\treplace by\nBo Kim\tJürgen Maß\n", "utf-8")
    assert json.loads(inspect("--json", "--thesaurus", str(tmp_path / "names.txt"))[1])["inventors"] == 3
