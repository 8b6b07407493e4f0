import pytest

from coatviz.corpus.reading import limits
from coatviz.errors import CoatvizError
from tests.corpus.reading.exports import HEADER, ROWS, as_zip, read, teams, uspto

WHOLE = ["id", "title", "inventors"]


def test_pages_are_stacked_without_repeats():
    records = read([HEADER, *ROWS[:2]], [HEADER, *ROWS[1:]])
    assert records.table["patent_id"].tolist() == [row[0] for row in ROWS]
    assert records.left_out[["source", "patent_id"]].values.tolist() == [["export1", ROWS[1][0]]]


def test_pages_without_numbers_are_stacked_without_repeats():
    header, *rows = (row[1:] for row in [HEADER, *ROWS])
    assert read([header, *rows[:2]], [header, *rows[1:]]).table["title"].tolist() == [row[1] for row in ROWS]


def test_a_row_count_that_restarts_is_no_patent_number():
    records = read([WHOLE, ["1", "Pump", "Bo Kim"]], [WHOLE, ["1", "Valve", "Di Wu"]])
    assert teams(records) == [["Bo Kim"], ["Di Wu"]]


def test_two_vendors_spellings_of_one_team_are_not_added_up():
    records = read([WHOLE, ["US8000001B2", "Pump", "Bo Kim"]], [WHOLE, ["US 8000001 B2", "PUMP.", "KIM BO"]])
    assert teams(records) == [["Bo Kim"]]


@pytest.mark.parametrize("number", ["US8000001B2", "us 8,000,001 b2", "8000001", "08000001", "US8000001"])
def test_tables_join_however_the_number_is_written(number):
    records = read(
        [["patent_number", "abstract"], [number, "It heats."]], [WHOLE, ["US-8000001-B2", "Pump", "Bo Kim"]]
    )
    assert records.table[["patent_id", "abstract"]].values.tolist() == [["US-8000001-B2", "It heats."]]
    assert records.left_out.empty


def test_other_kinds_and_countries_stay_apart():
    numbers = ["EP1000001A1", "EP1000001B1", "JP1000001B1", "1000001"]
    assert len(read(*([WHOLE, [number, "Pump", "Bo Kim"]] for number in numbers)).table) == 4


def test_long_tables_give_lists_in_sequence():
    people = ["patent_id", "inventor_sequence", "inventor_id", "name_first", "name_last"]
    records = read(
        [people, ["8000001", "1", "k1", "Bo", "Kim"], ["8000001", "0", "p1", "Ana", "Peña"]],
        [people, ["8000001", "2", "k2", "Bo", "Kim"], ["9000009", "0", "w1", "Di", "Wu"]],
        [
            ["patent_id", "cpc_sequence", "cpc_group"],
            ["8000001", "10", "F16K1/00"],
            ["8000001", "2", "F25B30/02"],
        ],
        [["patent_id", "patent_title"], ["8000001", "Pump"], ["8000002", "Valve"]],
    )
    assert records.mentions["inventor_id"].tolist() == ["p1", "k1", "k2"]
    assert records.table["cpc"].tolist() == ["F25B30/02 | F16K1/00"]
    assert records.left_out.set_index("patent_id")["reason"].to_dict() == {
        "8000002": "matches no row of a table with inventors",
        "9000009": "matches no row of a table with titles or abstracts",
    }


def test_one_table_with_a_row_for_each_inventor():
    rows = [["8000001", "Pump", "Bo Kim"], ["8000001", "", "Di Wu"], ["8000002", "Valve", "Di Wu"]]
    records = read([WHOLE, *rows])
    assert teams(records) == [["Bo Kim", "Di Wu"], ["Di Wu"]]
    assert records.left_out.empty


def test_tables_that_share_no_number_say_so():
    with pytest.raises(CoatvizError, match="share no patent number"):
        read([["id", "title"], ["8000001", "Pump"]], [["id", "inventors"], ["9000009", "Bo Kim"]])


def test_an_empty_page_is_passed_over():
    records = read([HEADER, *ROWS], [HEADER])
    assert len(records.table) == 3
    assert any("export1 has no rows" in note for note in records.notes)


def test_a_file_for_each_patent():
    records = read(as_zip({f"{number}.xml": uspto(str(8000100 + number)) for number in range(30)}))
    assert records.table["patent_id"].nunique() == 30


def test_patents_past_the_limit_are_refused_but_a_longer_joined_table_is_not(monkeypatch):
    monkeypatch.setattr(limits, "PATENTS", 2)
    rows = [[str(number), f"Pump {number}", "Ana Peña"] for number in range(3)]
    with pytest.raises(CoatvizError, match="up to 3 patents, and the limit is 2"):
        read([WHOLE, *rows])
    abstracts = [["id", "abstract"], *([str(number), f"It moves {number}."] for number in range(9))]
    assert len(read([WHOLE, *rows[:2]], abstracts).table) == 2


def test_a_team_past_the_limit_is_left_out():
    crowd = ["; ".join(f"Person {n}" for n in range(size)) for size in (limits.TEAM, limits.TEAM + 1)]
    records = read([WHOLE, ["1", "Pump", crowd[0]], ["2", "Valve", crowd[1]]])
    assert len(records.mentions) == limits.TEAM
    assert "limit of 1,000 people" in records.left_out["reason"].item()
