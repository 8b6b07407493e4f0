import json

import pytest
from pandas.testing import assert_frame_equal

from coatviz.corpus.reading import read_records
from coatviz.errors import CoatvizError
from tests.corpus.reading import exports
from tests.corpus.reading.exports import read, teams


def table(**cells):
    return [[header.replace("_", " ") for header in cells], list(cells.values())]


def patentsview(number, first, last):
    people = [{first: "Ana", last: "Peña"}, {first: None, last: "Kim"}]
    return json.dumps({"patents": [{number: "8000001", "patent_title": "Heat pump", "inventors": people}]})


CASES = {
    "Lens": (
        table(
            Lens_ID="000-000-000-000-001",
            Jurisdiction="US",
            Title="Pump",
            Inventors="PENA ANA;;KIM BO",
            Priority_Numbers="US 65784810 A 20100129;;JP 6073590 A 19900312",
            URL="javascript:alert(1)",
        ),
        ["PENA ANA", "KIM BO"],
        {"patent_id": "000-000-000-000-001", "priority": "US65784810A | JP6073590A", "link": ""},
    ),
    "Lens JSON": (
        exports.LENS_JSON,
        ["PENA ANA", "KIM BO"],
        {"patent_id": "EP 1000001 A1", "title": "Heat pump", "abstract": "It heats.", "family": "77"},
    ),
    "Google": (
        [
            ["search URL:", "https://example.org"],
            ["id", "title", "inventor/author"],
            ["US-8000001-B2", "Pump ", "Ana Peña, Bo Kim, JR., Cher"],
        ],
        ["Ana Peña", "Bo Kim, JR.", "Cher"],
        {"patent_id": "US-8000001-B2", "title": "Pump"},
    ),
    "Espacenet": (
        table(
            No="1",
            Title="Pump",
            Inventors="PENA ANA [ES] \r\nKIM BO [KR]",
            Applicants="ACME [FR]",
            Publication_number="EP1000001A2 \r\nEP1000001B1",
            Earliest_priority="01.02.2018",
            CPC="F25B30/02 (EP,US) \r\nY02E30/30 (EP)",
            Family_number="77",
        ),
        ["PENA ANA [ES]", "KIM BO [KR]"],
        {
            "patent_id": "EP1000001A2",
            "aliases": "EP1000001B1",
            "assignee": "ACME",
            "cpc": "F25B30/02 | Y02E30/30",
        },
    ),
    "Patentscope": (
        table(
            Application_Id="CN1",
            Publication_Number="200000001",
            Country="CN",
            Title="Pump",
            Abstract='<p id="p-1">CO<sub>2</sub> &amp; x<y or z>0</p>',
            I_P_C="F25B 30/02; F25B 30/02",
            Inventors="LIAO HONG; 廖宏",
            Priorities_Data="15/259,754 2016-09-08 US",
        ),
        ["LIAO HONG", "廖宏"],
        {
            "abstract": "CO2 & x<y or z>0",
            "cpc": "F25B30/02",
            "priority": "US15259754",
            "aliases": "CN200000001 | CN1",
        },
    ),
    "Orbit": (
        table(
            Family_publication_details="CN100000001   A  2018-03-23 [CN100000001]\nEP1000001 2019-01-01",
            Title="(CN100000001)\nPump",
            Inventors="XU LI\nAHN, DONG JUN",
        ),
        ["XU LI", "AHN, DONG JUN"],
        {"patent_id": "CN100000001", "aliases": "EP1000001", "title": "Pump"},
    ),
    "Derwent table": (
        [
            [
                "Publication Number",
                "Title - DWPI",
                "Inventor Count",
                "Inventor - w/address",
                "CPC - Current - DWPI",
            ],
            ["US8000001B2", "Pump", "2", "Pena Ana,San Jose,CA,US | Kim Bo,KR", "H05K0009002"],
        ],
        ["Pena Ana", "Kim Bo"],
        {"title": "Pump", "cpc": "H05K9/002"},
    ),
    "Derwent tagged": (
        exports.DERWENT,
        ["PENA A", "KIM B"],
        {
            "patent_id": "CN100000001-A",
            "assignee": "ACME HEAT CO",
            "priority": "CN10000009",
            "family": "2019000001",
        },
    ),
    "English before the original": (
        [
            ["公开(公告)号", "标题", "标题(译)(English)", "发明人"],
            ["CN100000001A", "热泵", "Heat pump", "张伟 | 王芳"],
        ],
        ["张伟", "王芳"],
        {"title": "Heat pump"},
    ),
    "PatentsView": (
        patentsview("patent_id", "inventor_name_first", "inventor_name_last"),
        ["Ana Peña", "Kim"],
        {},
    ),
    "PatentsView legacy": (
        patentsview("patent_number", "inventor_first_name", "inventor_last_name"),
        ["Ana Peña", "Kim"],
        {"patent_id": "8000001"},
    ),
    "USPTO": (
        exports.uspto(),
        ["Ana Peña", "Bo Kim"],
        {"patent_id": "US8000001B2", "abstract": "It pumps CO2.", "cpc": "F25B30/02", "cites": "US7000001"},
    ),
    "USPTO before DTD 4.3": (exports.uspto(old=True), ["Ana Peña", "Bo Kim"], {}),
    "Scopus with funding that spills": (
        [
            ["Authors", "Author(s) ID", "Title", "Source title", "Funding Text 1", "References", "EID"],
            ["Peña A., Kim B.", "1;2;", "Pumps", "J", "Thanks", "More thanks", "Lee, C., Valves", "2-s2.0-1"],
        ],
        ["Peña A.", "Kim B."],
        {"patent_id": "2-s2.0-1", "cites": "Lee, C., Valves"},
    ),
    "RIS": (
        exports.RIS,
        ["Peña, A.", "Kim, B."],
        {"abstract": "They heat homes.", "cites": "Lee, C., (2001) Valves | 10.1000/plates"},
    ),
    "Web of Science": (
        exports.WEB_OF_SCIENCE,
        ["Peña, Ana", "Kim, Bo"],
        {
            "title": "Heat pumps in cold homes",
            "assignee": "",
            "aliases": "WOS:1 | 2019 V5 P11",
            "cites": "Lee C, 2001, J VALVES, V3, P7 | 10.1000/plates",
            "link": "https://doi.org/10.1000/heat",
        },
    ),
    "OpenAlex": (
        exports.OPENALEX,
        ["Ana Peña", "Bo Kim"],
        {"abstract": "heat makes heat", "cites": "W2000", "aliases": "10.1000/heat"},
    ),
}


@pytest.mark.parametrize("vendor", CASES)
def test_layout(vendor):
    content, team, fields = CASES[vendor]
    records = read(content)
    assert teams(records) == [team]
    assert records.table.iloc[0][list(fields)].to_dict() == fields


def test_an_author_without_an_id_does_not_take_the_next_ones():
    assert read(exports.OPENALEX).mentions["inventor_id"].tolist() == ["", "A2"]


def test_many_xml_documents_among_sequence_listings():
    listing = '<?xml version="1.0"?>\n<sequence-cwu><p>acgt</p></sequence-cwu>\n'
    records = read(exports.uspto() + listing + exports.uspto("D0800002"))
    assert records.table["patent_id"].tolist() == ["US8000001B2", "USD800002B2"]


def test_a_tagged_file_that_was_cut_short_says_so():
    records = read(exports.RIS + exports.RIS.replace("heat", "cold").removesuffix("ER  -\n"))
    assert len(records.table) == 2
    assert any("cut short" in note for note in records.notes)


# Three counts differ from the folder's README, after a look at the records. Google's 7,818 counts 51 suffixes
# such as "Jr." as people, Espacenet's 1,020 one name twice, and Orbit's 529 a cell of four people as one.
REAL = {
    "lens.csv": (797, 3103),
    "lens-no-abstract.csv": (3779, 9682),
    "lens-resaved.xlsx": (1400, 4335),
    "lens-api.json": (1, 5),
    "google-patents*": (2171, 7767),
    "espacenet.csv": (307, 1019),
    "patentscope.xls": (613, 2551),
    "orbit.csv": (134, 532),
    "derwent-tagged.txt": (2, 17),
    "chinese.xlsx": (199, 672),
    "patentsview-bulk": (5169, 16402),
    "patentsview-*api.json": (265, 822),
    "uspto-*": (51, 135),
    "scopus_2024.csv": (200, 666),
    "scopus_old.csv": (58, 213),
    "scopus.ris": (286, 1406),
    "wos_*": (50, 250),
    "openalex_works.json": (50, 325),
    "../corpora/vispub.csv.gz": (3753, 14719),
}


@pytest.mark.parametrize("pattern", REAL)
def test_real_exports(shared_data, pattern):
    records = read_records((shared_data / "exports").glob(pattern))
    assert (len(records.table), len(records.mentions)) == REAL[pattern]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("derwent-table.csv", "no title or abstract"), ("patsnap-no-inventors.XLSX", "no inventors")],
)
def test_real_exports_that_cannot_be_used(shared_data, name, cause):
    with pytest.raises(CoatvizError, match=cause):
        read_records(shared_data / "exports" / name)


def test_real_bulk_tables_join_into_the_real_corpus(shared_data):
    def described(path):
        records = read_records(shared_data / path)
        table = records.table.assign(team=records.mentions.groupby("record")["inventor_id"].agg(" ".join))
        return table.set_index("patent_id").sort_index()[["title", "abstract", "date", "team"]]

    assert_frame_equal(described("exports/patentsview-bulk"), described("corpora/nvidia.csv.gz"))
