import pytest

from coatviz.corpus.reading import memory
from coatviz.corpus.reading.read import read_tables
from coatviz.errors import CoatvizError
from tests.corpus.reading.exports import HEADER, ROWS, as_csv, named, read, teams

ODD = [["Ref", "Heading", "Who"], ["1", "Pump", "Bo Kim/Di Wu"]]
CORRECTED = {"title": "heading", "inventors": "Who", "separator": "none"}


def test_corrections_replace_guesses():
    assert teams(read(ODD, mapping=CORRECTED)) == [["Bo Kim/Di Wu"]]
    assert set(read([HEADER, *ROWS], mapping={"abstract": ""}).table["abstract"]) == {""}


def test_corrections_are_remembered_for_the_same_headers_alone():
    (table,) = read_tables(named(as_csv(ODD)))
    memory.remember(table, CORRECTED)
    records = read([["WHO", "Ref", "Heading"], ["Ed Fox", "2", "Valve"]])
    assert teams(records) == [["Ed Fox"]]
    assert any("remembered" in note for note in records.notes)
    assert len(teams(read([HEADER, *ROWS]))[0]) == 2
    memory.forget(table)
    with pytest.raises(CoatvizError, match="no inventors"):
        read(ODD)


@pytest.mark.parametrize(("stored", "cause"), [('{"version": 2}', "newer coatviz"), ('{"vers', "damaged")])
def test_a_remembered_mapping_that_cannot_be_used(home, stored, cause):
    memory.remember(read_tables(named(as_csv(ODD)))[0], CORRECTED)
    next((home / "mappings").iterdir()).write_text(stored)
    with pytest.raises(CoatvizError, match=cause):
        read(ODD)


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"title": "Nope"}, "Ref, Heading, Who"),
        ({"colour": "Who"}, "not a role"),
        ({"separator": "?"}, "one of"),
    ],
)
def test_a_wrong_correction_says_what_is_possible(mapping, cause):
    with pytest.raises(CoatvizError, match=cause):
        read(ODD, mapping=mapping)


@pytest.mark.parametrize(
    ("first", "last", "team"),
    [
        ("Nan", "Lian", ["Nan Lian"]),
        ("Ada", "Null", ["Ada Null"]),
        ("NaN", "Dahl", ["Dahl"]),
        ("", "Dahl | Eze", ["Dahl", "Eze"]),
        ("Ada; Ines", "Dahl; Eze", ["Ada Dahl", "Ines Eze"]),
        ("Al", "Kemp; III", ["Al Kemp; III"]),
    ],
)
def test_names_in_two_columns_lose_no_one(first, last, team):
    rows = [["id", "title", "first name", "last name"], ["1", "Pump", first, last], ["2", "Fan", "Bo", "Kim"]]
    assert teams(read(rows))[0] == team


def test_unknown_headers_are_told_by_their_contents():
    prose = "The pump moves heat from the cold air outside into the warm water inside. " * 3
    rows = [[f"Pump with cooled valves, type {n}", prose, "Bo Kim; Di Wu", "Acme Heat Ltd"] for n in range(5)]
    records = read([["Otsikko", "Tiivistelmä", "Keksijät", "Hakija"], *rows])
    assert records.table.loc[0, ["title", "abstract"]].tolist() == [rows[0][0], prose.strip()]
    assert teams(records)[0] == ["Bo Kim", "Di Wu"]
    assert any("Keksijät" in note for note in records.notes)


@pytest.mark.parametrize(
    ("header", "cell"),
    [("Inventors", "3"), ("Inventor count", "3"), ("Attorneys", "Bo Kim; Di Wu"), ("Inventors", "-")],
)
def test_counts_and_other_people_are_no_inventors(header, cell):
    with pytest.raises(CoatvizError, match="no inventors"):
        read([["id", "title", header], ["1", "Pump", cell]])


def test_titles_alone_work_and_say_what_that_costs():
    assert any("titles only" in note for note in read([["title", "inventors"], ["Pump", "Bo Kim"]]).notes)
    assert not read([HEADER, *ROWS]).notes


def test_markup_and_formulas_in_titles_and_names_stay_text():
    title, name = "<img src=x onerror=alert(1)> **Pump**", "=HYPERLINK(A1) <b>Kim</b>"
    records = read([["title", "inventors"], [title, name]])
    assert (records.table["title"].item(), teams(records)) == (title, [[name]])


@pytest.mark.parametrize(
    "cell", ["2019-03-21", "20190321", "21 Mar 2019", "2019-03-21 10:00:00", "2019", "High"]
)
def test_a_date_is_no_priority_number(cell):
    assert read([["title", "inventors", "Priority"], ["Pump", "Bo Kim", cell]]).table["priority"].item() == ""


def test_a_table_without_a_header_keeps_its_first_row():
    records = read(
        [[f"EP100000{n}A1", f"Pump with cooled valves, type {n}", "Bo Kim; Di Wu"] for n in range(3)]
    )
    assert records.table["patent_id"].tolist() == ["EP1000000A1", "EP1000001A1", "EP1000002A1"]
