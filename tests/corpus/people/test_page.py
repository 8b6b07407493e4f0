import pytest

from coatviz.corpus.people.thesaurus import change_saved_rules, saved_rules
from coatviz.ui.importing import Import

FILE = """patent_id,title,inventors,inventor_ids
P1,Piston ring,Ada Dahl; Ines Eze,d1; e
P2,Piston seal,Ada Dahl; Ines Eze,d2; e
P3,Piston rod,Ada Dahl; Ines M. Eze,d1; e
"""


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception
    assert not app.error


def people(app):
    return len(app.session_state["handed_corpus"][0].inventors)


def tallies(app):
    return next(caption.value for caption in app.caption if caption.value.startswith("Doubtful"))


@pytest.fixture
def app(open_page, tmp_path):
    (tmp_path / "made-up.csv").write_text(FILE)
    app = open_page("people")
    assert app.subheader[0].value == "No file is loaded"
    app.session_state["import"] = Import([tmp_path / "made-up.csv"], "made-up")
    return app.run()


def test_merge_a_doubtful_case_and_undo_it(app):
    assert people(app) == 3
    press(app, "Merge into")
    assert tallies(app) == "Doubtful: 0 · Merged: 2 · Set aside: 0 · Everyone: 2"
    press(app, "Undo")
    assert (people(app), saved_rules()) == (3, ())
    assert tallies(app) == "Doubtful: 1 · Merged: 1 · Set aside: 0 · Everyone: 3"


def test_a_merge_builds_no_corpus_until_a_run_needs_it(app):
    press(app, "Merge into")
    assert people(app) == 3
    assert not app.switch_page("pages/train.py").run().exception
    assert people(app) == 2


def test_a_run_has_the_decisions_of_another_tab(app):
    change_saved_rules(lambda _: (("Ines M. Eze", ""), ("Ines Eze", "")))
    assert not app.switch_page("pages/train.py").run().exception
    assert people(app) == 2


def test_split_a_merge(app):
    app.segmented_control(key="people_view").set_value("merged").run()
    app.multiselect(key="name-e").select("Ines M. Eze").run()
    press(app, "Give 1 of 3")
    assert people(app) == 4
