"""Made-up records in vendors' layouts, and ways to hand them to the reader."""

import csv
import io
import json
import zipfile

import xlsxwriter

from coatviz.corpus.reading import read_records

HEADER = ["Publication number", "Title", "Abstract", "Inventors", "Publication date"]
ROWS = [
    [
        "EP1000001A1",
        "Heat pump",
        'A pump, with a "quiet" valve; it heats.',
        "Jürgen Maß; Ana Peña",
        "2019-03-21",
    ],
    ["EP1000002B1", "Fuel cell", "A stack of plates.\nEach is cooled.", "Ana Peña", "2020-11-05"],
    ["EP1000003A2", "Gas sensor", "A heated film senses gas.", "Léa Côté; Bo Kim; Ana Peña", "2021-01-02"],
]


def named(data, name="export.csv"):
    file = io.BytesIO(data.encode() if isinstance(data, str) else data)
    file.name = name
    return file


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "dd/mm/yyyy"}) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def as_zip(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def read(*contents, mapping=None):
    """Each of `contents` is a file: its bytes, its text, or its rows."""
    files = [as_csv(content) if isinstance(content, list) else content for content in contents]
    return read_records([named(file, f"export{number}") for number, file in enumerate(files)], mapping)


def teams(records):
    return [
        records.mentions["name"][records.mentions["record"] == record].tolist()
        for record in records.table.index
    ]


def uspto(number="08000001", doctype="[ ]", title="Heat pump", old=False):
    people = "".join(
        f"<{tag}><addressbook><last-name>{last}</last-name><first-name>{first}</first-name></addressbook>"
        f"</{tag.split()[0]}>"
        for tag in ['applicant app-type="applicant-inventor"' if old else "inventor"]
        for first, last in [("Ana", "Peña"), ("Bo", "Kim")]
    )
    parties = f"<parties><applicants>{people}</applicants></parties>"
    if not old:
        parties = f"<us-parties><inventors>{people}</inventors></us-parties>"
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE us-patent-grant SYSTEM "grant.dtd" {doctype}>
<us-patent-grant><us-bibliographic-data-grant>
<publication-reference><document-id><country>US</country><doc-number>{number}</doc-number><kind>B2</kind>
<date>20190321</date></document-id></publication-reference>
<classification-ipc><main-classification>F25B 3002</main-classification></classification-ipc>
<invention-title>{title}</invention-title>
<us-references-cited><us-citation><patcit><document-id><country>US</country><doc-number>7000001</doc-number>
</document-id></patcit></us-citation></us-references-cited>
{parties}
</us-bibliographic-data-grant>
<abstract><p>It pumps CO<sub>2</sub>.</p></abstract><description><p>Long.</p></description>
</us-patent-grant>
"""


RIS = """TY  - JOUR
TI  - Heat pumps
AU  - Peña, A.
AU  - Kim, B.
PY  - 2019
DO  - 10.1000/heat
AB  - They heat
homes. © 2019 A Publisher
N1  - References: Lee, C., (2001) Valves;
Wu, D., Plates, DOI 10.1000/plates
N1  - Export Date: 1 May 2020
ER  -
"""

WEB_OF_SCIENCE = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Pena, A
   Kim, B
AF Peña, Ana
   Kim, Bo
TI Heat pumps in
   cold homes
AB They heat.
CR Lee C, 2001, J VALVES, V3, P7
   Wu D, 2002, J PLATES, V4, P9, DOI 10.1000/plates
PA 1 PUBLISHER STREET
PY 2019
VL 5
BP 11
DI 10.1000/heat
UT WOS:1
ER

EF
"""

DERWENT = """FN Clarivate Analytics Web of Science
VR 1.0
PT P
PN CN100000001-A; US2019000001-A1
TI Heat pump, has valve
AU PENA A
   KIM B
AE ACME HEAT CO (ACME-C)
GA 2019000001
AB    NOVELTY - It heats.
IP F25B-030/02; F16K-001/00
PD CN100000001-A   21 Mar 2019   F25B-030/02   201925
PI CN10000009    02 Jan 2018
ER
"""

LENS_JSON = json.dumps(
    {
        "total": 1,
        "data": [
            {
                "lens_id": "000-000-000-000-001",
                "jurisdiction": "EP",
                "doc_number": "1000001",
                "kind": "A1",
                "date_published": "2019-03-21",
                "biblio": {
                    "invention_title": [
                        {"text": "Wärmepumpe", "lang": "de"},
                        {"text": "Heat pump", "lang": "en"},
                    ],
                    "parties": {
                        "inventors": [{"extracted_name": {"value": n}} for n in ("PENA ANA", "KIM BO")]
                    },
                },
                "families": {"simple_family": {"family_id": 77}},
                "abstract": [{"text": "It heats.", "lang": "en"}],
            }
        ],
    }
)

OPENALEX = json.dumps(
    {
        "meta": {"count": 1},
        "results": [
            {
                "id": "https://openalex.org/W1000",
                "doi": "https://doi.org/10.1000/heat",
                "title": "Heat pumps",
                "publication_date": "2019-03-21",
                "authorships": [
                    {"author": {"display_name": "Ana Peña"}},
                    {"author": {"id": "A2", "display_name": "Bo Kim"}},
                ],
                "referenced_works": ["https://openalex.org/W2000"],
                "abstract_inverted_index": {"heat": [0, 2], "makes": [1]},
            }
        ],
    }
)
