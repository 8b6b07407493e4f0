from dataclasses import replace

import pytest

from coatviz.analysis import Analysis, editing, lookup
from coatviz.analysis.stored import load_edits, open_analysis, save_edit, undo_edit
from coatviz.analysis.tables import TABLES
from coatviz.analysis.topic import theta
from coatviz.errors import CoatvizError
from coatviz.runs import layout
from tests.analysis.results import BATTERY, ENGINE, FAY, SENSOR, result_of, small_analysis


def test_a_rename_reaches_every_table_and_keeps_the_work_done():
    before = small_analysis()
    for table in TABLES.values():
        table(before)
    after = before.edited([editing.rename(before, BATTERY, "  Storage  cells ")])
    assert after.pairs is before.pairs
    for table in TABLES.values():
        assert set(table(after).query("topic == @BATTERY")["label"]) == {"Storage cells"}
    assert "Storage cells" in after.themes["label"].tolist()


def test_a_merge_adds_topics_up_and_moves_no_other_colour():
    before = small_analysis()
    assert ENGINE in before.pairs["topic"].tolist()
    after = before.edited([editing.merge(before, ENGINE, BATTERY)])
    assert after.topics["share"].to_dict() == pytest.approx({BATTERY: 20 / 24, SENSOR: 4 / 24})
    assert (after.pairs["topic"] == BATTERY).all()
    assert after.pairs["share"].tolist() == pytest.approx([1] * 6)
    assert theta(after, [0])[0, BATTERY] == pytest.approx(theta(before, [0])[0, :2].sum())
    assert after.colours()[[BATTERY, SENSOR]].tolist() == before.colours()[[BATTERY, SENSOR]].tolist()
    assert lookup.topic_row(after, str(ENGINE)) == BATTERY


def test_a_hidden_topic_leads_nothing_but_keeps_its_share():
    before = small_analysis()
    after = before.edited([editing.toggle(before, SENSOR)])
    assert after.inventors["topic"][FAY] == -1
    assert TABLES["inventors"](after)["label"][FAY] == "No topic"
    assert TABLES["topics"](after)["share"].sum() == pytest.approx(1)
    assert SENSOR not in TABLES["topic-words"](after)["topic"].tolist()
    assert after.edited([*after.edits, editing.toggle(after, SENSOR)]).inventors["topic"][FAY] == SENSOR


def test_edits_follow_their_topics_when_a_later_draw_numbers_them_anew():
    before = small_analysis()
    edits = [editing.rename(before, BATTERY, "Cells"), editing.toggle(before, SENSOR)]
    later = replace(before.result, topic_words=before.result.topic_words[[2, 0, 1]])
    outcome = Analysis(before.corpus, later, edits).outcome
    assert (outcome.names, outcome.hidden.tolist()) == ({1: "Cells"}, [True, False, False])


def test_an_edit_of_a_topic_that_is_gone_is_kept_but_not_applied():
    before = small_analysis()
    later = result_of(before.corpus, {term: n % 2 for n, term in enumerate(before.corpus.terms)})
    after = Analysis(before.corpus, later, [editing.rename(before, SENSOR, "Probes")])
    assert "Probes" not in after.labels
    assert editing.history(after)["note"][0].startswith("Not applied")


def test_senseless_edits_are_refused():
    analysis = small_analysis()
    for label in (" ", "x" * 81, analysis.labels[ENGINE].upper()):
        with pytest.raises(CoatvizError, match="label"):
            editing.rename(analysis, BATTERY, label)
    with pytest.raises(CoatvizError, match="another topic"):
        editing.merge(analysis, BATTERY, BATTERY)
    last = analysis.edited([editing.toggle(analysis, ENGINE), editing.toggle(analysis, SENSOR)])
    with pytest.raises(CoatvizError, match="last topic"):
        editing.toggle(last, BATTERY)


def test_two_tabs_lose_no_edit_and_undo_only_what_they_saw(finished_run):
    seen = open_analysis(finished_run)
    first, second = editing.rename(seen, 0, "One"), editing.merge(seen, 2, 1)
    save_edit(finished_run, first)
    save_edit(finished_run, second)
    with pytest.raises(CoatvizError, match="another tab"):
        undo_edit(finished_run, first)
    assert load_edits(finished_run) == [first, second]
    undo_edit(finished_run, second)
    assert open_analysis(finished_run).labels.tolist() == ["One", *seen.labels[1:]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 2}', "format 2"),
        ('{"format": 1, "edits": [{}]}', "damaged"),
        ('{"format": 1, "ed', "damaged"),
    ],
)
def test_unreadable_edits_are_named_and_never_overwritten(finished_run, text, message):
    edit = editing.toggle(open_analysis(finished_run), 0)
    (finished_run.path / layout.EDITS).write_text(text)
    with pytest.raises(CoatvizError, match=message):
        save_edit(finished_run, edit)
    assert (finished_run.path / layout.EDITS).read_text() == text
