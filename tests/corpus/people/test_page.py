import pytest

from coatviz.corpus.people.thesaurus import saved_rules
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
    assert people(app) == 2
    press(app, "Undo")
    assert (people(app), saved_rules()) == (3, ())


def test_split_a_merge(app):
    app.segmented_control(key="people_view").set_value("merged").run()
    app.multiselect(key="name-e").select("Ines M. Eze").run()
    press(app, "Give 1 of 3")
    assert people(app) == 4
