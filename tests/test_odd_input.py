"""Odd files, end to end: through `inspect`, `fit`, every export and every page."""

import io
import json
from contextlib import suppress

import pandas as pd
import pytest

from coatviz.cli import main
from coatviz.errors import CoatvizError
from coatviz.exports.charts import CHARTS, chart
from coatviz.exports.choosing import choose
from coatviz.exports.files import FILES
from coatviz.exports.source import Source
from coatviz.exports.tables import tables_of
from coatviz.runs import list_runs
from tests.ui.visiting import visit_every_page

PUMP = "A centrifugal pump has an impeller, a shaft seal and a volute casing."
CELL = "A lithium battery has an anode, a cathode and a porous separator."
TWO, OTHERS = "Ada Dahl; Hiro Fujii", "Ada Dahl; Ines Eze"
CROWD = "; ".join(f"{a}{b}la {c}ostrand" for a in "BDFGKLMNPR" for b in "aeiou" for c in "BDFGKLMNPR")

# Each patent's inventors and abstract, and how many pairs they make.
ODD = {
    "one patent": ([(TWO, PUMP)], 1),
    "solo inventors": ([("Ada Dahl", PUMP), ("Hiro Fujii", CELL)], 0),
    "one abstract repeated": ([(TWO, PUMP), (OTHERS, PUMP)] * 10, 2),
    "a team of 500": ([(CROWD, PUMP), (TWO, CELL)], 124_751),
    "a megabyte abstract": ([(TWO, f"{PUMP} " * 15_000), (OTHERS, CELL)], 2),
    "mixed languages": (
        [
            (TWO, PUMP),
            ("Jörg Grau; Ada Dahl", "Die Pumpe hat ein Laufrad, das mit einer Welle verbunden ist."),
            ("廖宏; 王伟", "本发明公开了一种电池，包括正极和隔膜。"),
        ],
        3,
    ),
}
PROMISED = {
    "topics": "topic label share",
    "topic-words": "topic rank word probability",
    "topic-pairs": "topic rank inventor_a inventor_b patents probability",
    "pairs": "inventor_a inventor_b patents patent_ids topic share confidence",
    "inventors": "inventor name patents topic share",
    "patents": "patent_id title topic share",
    "trace": "chain sweep phase seconds topics major_topics perplexity",
}


@pytest.fixture
def file_of(tmp_path):
    def file_of(patents, dated=True):
        table = pd.DataFrame(patents, columns=["inventors", "abstract"])
        table["patent_id"] = [f"US {9_000_000 + row:,} B2" for row in table.index]
        if dated:
            table["date"] = [f"{2000 + row}-06-15" for row in table.index]
        table.to_csv(tmp_path / "odd.csv", index=False)
        return str(tmp_path / "odd.csv")

    return file_of


@pytest.mark.parametrize("name", ODD)
def test_an_odd_file_gives_a_result_everywhere(name, file_of, open_page, capsysbinary):
    def printed(*words):
        assert main(words) == 0
        return io.BytesIO(capsysbinary.readouterr().out)

    patents, pairs = ODD[name]
    file = file_of(patents, dated=name != "mixed languages")
    summary = json.load(printed("inspect", file, "--json"))
    assert summary.keys() >= {"records", "mentions", "patents", "inventors", "pairs", "tokens", "terms"}
    assert (summary["records"], summary["pairs"]) == (len(patents), pairs)

    printed("fit", file, "--sweeps", "6", "--chains", "2")
    [run] = list_runs()
    source = Source(run)
    tables = {table: pd.read_csv(printed("export", run.id, table)) for table in tables_of(source)}
    for table, columns in PROMISED.items():
        assert set(columns.split()) <= set(tables[table]), table
    for table in tables.values():
        assert set(table.get("topic", [])) <= set(tables["topics"]["topic"])
    assert tables["topics"]["share"].sum() == pytest.approx(1)
    assert len(tables["pairs"]) == pairs
    assert sorted(tables["patents"]["patent_id"]) == pd.read_csv(file)["patent_id"].tolist()
    assert tables["trace"]["sweep"].iat[0] == 0

    for export in FILES:
        assert printed("export", run.id, export).read()
    choice = choose(source, topic=0, inventor=tables["inventors"]["inventor"].iat[0])
    for export in CHARTS:
        with suppress(CoatvizError):  # which says what the chart needs
            assert chart(source, export, choice).layout.title.text
    visit_every_page(open_page, source.run)


@pytest.mark.parametrize("command", ["inspect", "fit"])
@pytest.mark.parametrize(
    ("patents", "cause"),
    [([], "no rows"), ([(TWO, "The present invention is of the said method.")], "only stop words")],
)
def test_a_file_with_nothing_to_model_is_refused_by_its_cause(command, patents, cause, file_of, capsys):
    assert main([command, file_of(patents)]) == 1
    printed = capsys.readouterr()
    assert cause in printed.err
    assert not printed.out
    assert not list_runs()
