"""A table gives the same records however it was saved."""

import datetime
import gzip
import json

import pandas as pd
import pytest

from coatviz.corpus.reading import read_records
from tests.corpus.reading.exports import HEADER, ROWS, as_csv, as_workbook, as_zip, read, teams

TABLE = [HEADER, *ROWS]
FRAME = pd.DataFrame(ROWS, columns=HEADER)
LISTED = FRAME.assign(Inventors=FRAME["Inventors"].str.split("; "))


def with_dates(spell):
    return [HEADER, *([*row[:4], spell(datetime.date.fromisoformat(row[4]))] for row in ROWS)]


SAVED = {
    "semicolons": as_csv(TABLE, delimiter=";"),
    "tabs in UTF-16": as_csv(TABLE, delimiter="\t").encode("utf-16"),
    "bars": as_csv(TABLE, delimiter="|"),
    "byte-order mark": as_csv(TABLE).encode("utf-8-sig"),
    "Windows-1252": as_csv(TABLE).encode("cp1252"),
    "UTF-8 taken for Latin-1": as_csv(TABLE).encode().decode("latin-1"),
    "accents apart": as_csv(TABLE).replace("ñ", "n\u0303"),
    "entities": as_csv(TABLE).replace("ü", "&uuml;"),
    "old Mac line ends": as_csv(TABLE).replace("\r\n", "\r"),
    "title above": [["Search: pumps; valves"], [], ["Sort by:", "Date"], *TABLE],
    "separator line": "sep=;\n" + as_csv(TABLE, delimiter=";"),
    "empty rows": [HEADER, [], ROWS[0], [""] * 5, ["  "], *ROWS[1:], []],
    "pages pasted together": [HEADER, ROWS[0], HEADER, *ROWS[1:]],
    "totals": [*TABLE, ["", "", "", "Total", ""]],
    "capitals": [[f"{header.upper()} " for header in HEADER], *ROWS],
    "German": [["Veröffentlichungsnummer", "Titel", "Zusammenfassung", "Erfinder", "Datum"], *ROWS],
    "French": [["Numéro de publication", "Titre", "Abrege", "Inventeur(s)", "Date de publication"], *ROWS],
    "Chinese": [["公开（公告）号", "名称", "摘要", "发明（设计）人", "公开（公告）日"], *ROWS],
    "Japanese": [["文献番号", "発明の名称", "要約", "発明者", "公知日"], *ROWS],
    "reversed": [row[::-1] for row in TABLE],
    "day first": with_dates(lambda day: f"{day:%d/%m/%Y}"),
    "month first": with_dates(lambda day: f"{day.month}/{day.day}/{day:%y}"),
    "serial dates": with_dates(lambda day: (day - datetime.date(1899, 12, 30)).days),
    "gzip": gzip.compress(as_csv(TABLE).encode()),
    "zip": as_zip({"a/export.csv": as_csv(TABLE), "__MACOSX/a/._export.csv": b"\0\5", "readme.txt": "Hello"}),
    "workbook": as_workbook(Notes=[["Made on Monday"]], Results=[["Pumps"], *with_dates(lambda day: day)]),
    "Parquet": FRAME.to_parquet(),
    "Parquet of lists": LISTED.to_parquet(),
    "JSON": LISTED.to_json(orient="records"),
    "JSON by column": FRAME.to_json(),
    "a column for each inventor": FRAME.drop(columns="Inventors")
    .join(FRAME["Inventors"].str.split("; ", expand=True).add_prefix("Inventor "))
    .to_csv(),
    "JSON lines": FRAME.to_json(orient="records", lines=True),
    "JSON in an envelope": json.dumps({"count": 3, "found": LISTED.to_dict("records")}),
    "JSON in a code fence": f"```json\n{FRAME.to_json(orient='records')}\n```",
    "lists as pandas saves them": LISTED.to_csv(),
}


def check(records):
    assert records.table["patent_id"].tolist() == FRAME["Publication number"].tolist()
    assert records.table["title"].tolist() == FRAME["Title"].tolist()
    assert records.table["abstract"].tolist() == FRAME["Abstract"].str.replace("\n", " ").tolist()
    assert records.table["date"].dt.strftime("%F").tolist() == FRAME["Publication date"].tolist()
    assert teams(records) == LISTED["Inventors"].tolist()


@pytest.mark.parametrize("way", SAVED)
def test_same_records(way):
    check(read(SAVED[way]))


def test_a_path_a_folder_an_open_file_and_a_frame(tmp_path):
    path = tmp_path / "Pumps (copy 2).CSV"
    path.write_bytes(as_csv(TABLE).encode())
    (tmp_path / "figure.png").write_bytes(b"\x89PNG")
    with path.open("rb") as file, path.open(encoding="utf-8") as text:
        for source in path, str(tmp_path), file, text, LISTED, LISTED.set_index("Publication number"):
            check(read_records(source))


def test_unescaped_quotes_swallow_no_row():
    text = 'id\ttitle\tauthors\n1\t"Smart" pumps\tA Lee\n2\t"Open valves\tB Kim\n3\tA 5" disk\tC Wu\n'
    assert teams(read(text)) == [["A Lee"], ["B Kim"], ["C Wu"]]


def test_a_row_with_too_many_cells_is_left_out_not_shifted():
    records = read(as_csv(TABLE) + "EP1000004A1,Pumps, valves,They heat,Bo Kim,2022-01-01\n")
    check(records)
    assert "more cells" in records.left_out["reason"].item()
    assert "EP1000004A1" in records.left_out["title"].item()


def test_numbers_that_a_spreadsheet_took_for_amounts():
    rows = [
        ["7654321.0", "A", "B Kim", "2,019", "4.4546021E+07"],
        ["2.01E+11", "B", "B Kim", "2020.0", "1,2E+12"],
    ]
    records = read([["id", "title", "inventors", "year", "family id"], *rows])
    assert records.table["patent_id"].tolist() == ["7654321", "record-2"]
    assert records.table["family"].tolist() == ["44546021", ""]
    assert records.table["date"].dt.year.tolist() == [2019, 2020]
    assert any("rounded" in note for note in records.notes)
