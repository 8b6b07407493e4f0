"""Bad input gets a message that names the cause, and never another exception."""

import gzip
import os
import random
from contextlib import suppress

import pandas as pd
import pytest

from coatviz.corpus.reading import limits, read_records
from coatviz.errors import CoatvizError
from tests.corpus.reading import exports
from tests.corpus.reading.exports import HEADER, ROWS, as_csv, as_workbook, as_zip, read, uspto

TEXT = as_csv([HEADER, *ROWS])
WORKBOOK = as_workbook(Results=[HEADER, *ROWS])
PARQUET = pd.DataFrame(ROWS, columns=HEADER).to_parquet()


def nested_zip(depth):
    return as_zip({"inner.zip": nested_zip(depth - 1)}) if depth else TEXT


REFUSED = {
    "is empty": b"",
    "no rows": as_csv([HEADER]),
    "no list of records": "[]",
    "not a kind of file": b"%PDF-1.7\n",
    "web page": "<!DOCTYPE html><html><body>Please sign in</body></html>",
    "no title or abstract": [["id", "inventors"], ["1", "Bo Kim"]],
    "quotation mark on line 3": TEXT[: TEXT.index("Each is")],
    "cut short": gzip.compress(TEXT.encode())[:-20],
    "damaged": WORKBOOK[:-40],
    "as Parquet": PARQUET[:-40],
    "not valid JSON at line 1": exports.LENS_JSON[:-9],
    "broken XML in document 2": uspto() + uspto()[:400],
    "No export was found": as_zip({"figure.png": "x"}),
    "nested more than 3": nested_zip(4),
    "deeper than the limit": "[" * 100_000,
    "limit of 32 levels": '{"title": ' + '{"a": ' * 40 + "1" + "}" * 41,
    "limit of 5,000 columns": [["title", "inventors", *range(5000)], ["Pump", "Bo Kim"]],
    "limit on empty cells": [["title", "inventors", *range(4000)], *[["Pump"]] * 1100],
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refused(cause):
    with pytest.raises(CoatvizError, match=cause):
        read(REFUSED[cause])


def test_a_missing_path(tmp_path):
    with pytest.raises(CoatvizError, match="no file or folder"):
        read_records(tmp_path / "gone.csv")


def test_a_file_past_the_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 100)
    (tmp_path / "big.csv").write_bytes(TEXT.encode())
    with pytest.raises(CoatvizError, match="larger than the limit"):
        read_records(tmp_path)


@pytest.mark.parametrize(
    "pack",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: as_zip({"a.csv": text}),
        lambda text: as_zip({"[Content_Types].xml": "", "xl/sharedStrings.xml": text}),
        lambda text: pd.DataFrame({"title": [text[:1000]] * 3000}).to_parquet(),
    ],
)
def test_a_file_that_unpacks_past_the_limit(pack, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_FREELY", 2**20)
    with pytest.raises(CoatvizError, match="unpacks to more than"):
        read(pack("a" * 2**21))


def test_a_megabyte_abstract_is_read_and_a_cell_past_the_limit_is_not():
    def with_abstract(words):
        return pd.DataFrame({"inventors": ["Bo Kim"], "abstract": ["pump " * words + "valve"]})

    assert len(read(with_abstract(200_000).to_csv()).table["abstract"].item()) == 1_000_005
    for saved in with_abstract(2_000_000).to_csv(), with_abstract(2_000_000).to_parquet():
        with pytest.raises(CoatvizError, match="limit of 10,000,000 characters"):
            read(saved)


def test_xml_resolves_no_external_entity(tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("private")
    records = read(uspto(doctype=f'[<!ENTITY leak SYSTEM "{secret.as_uri()}">]', title="Pump &leak;"))
    assert records.table["title"].item() == "Pump &leak;"


def test_xml_entities_are_not_multiplied():
    laughs = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 10))
    with pytest.raises(CoatvizError, match="broken XML"):
        read(uspto(doctype=f'[<!ENTITY e0 "ha">{laughs}]', title="&e9;"))


FUZZED = {
    "table": TEXT,
    "zip": as_zip({"a.csv": TEXT}),
    "workbook": WORKBOOK,
    "Parquet": PARQUET,
    "Lens JSON": exports.LENS_JSON,
    "OpenAlex": exports.OPENALEX,
    "XML": uspto(),
    "RIS": exports.RIS,
    "Web of Science": exports.WEB_OF_SCIENCE,
    "Derwent": exports.DERWENT,
}
SPLICES = [*'",;|\n\t\0[]{}<>&\\', "", "", "null", '""', "\\ud800", "ER\n", "&#0;", "1e999", "\ufeff", "é"]


@pytest.mark.parametrize("kind", FUZZED)
def test_damage_gives_records_or_a_message(kind):
    """Set COATVIZ_FUZZ_ROUNDS for a longer search."""
    whole = FUZZED[kind].encode() if isinstance(FUZZED[kind], str) else FUZZED[kind]
    for seed in range(int(os.environ.get("COATVIZ_FUZZ_ROUNDS", 10))):
        chance, data = random.Random(seed), bytearray(whole)
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(data) + 1)
            if chance.random() < 0.4:
                data[start : start + 1] = chance.randbytes(1)
            else:
                data[start : start + chance.choice([0, 1, 5, 40])] = chance.choice(SPLICES).encode()
        with suppress(CoatvizError):
            records = read(bytes(data))
            assert records.mentions["record"].between(0, len(records.table) - 1).all()
            assert not records.table.drop(columns="date").isna().any(axis=None)
