"""Home and Train, without a browser."""

from dataclasses import asdict

import pytest

from coatviz.files import write_json
from coatviz.model import MODELS, Settings
from coatviz.paths import ROOT
from coatviz.runs import Run, State, Status, launch, layout, list_runs
from coatviz.runs.worker import Worker
from tests.corpora import corpus_of


@pytest.fixture(autouse=True)
def _work_at_once(monkeypatch):
    monkeypatch.setattr(launch, "spawn", lambda run: Worker(run).work())


def press(app, label):
    app = next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


def field(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def text_of(app):
    return " ".join(element.value for element in (*app.markdown, *app.caption, *app.error)).replace("\\", "")


@pytest.mark.parametrize("model", MODELS)
def test_each_model_starts_from_the_form(finished_run, open_page, model):
    app = press(open_page("train"), "New run")
    field(app.radio, "Model").set_value(model).run()
    field(app.number_input, "Sweeps").set_value(10)
    app = press(app, "Start training")
    assert list_runs()[0].settings == Settings(model, topics=50 if model == "finite" else None, sweeps=10)
    assert field(app.metric, "Sweeps").value == "10"


def test_a_model_that_needs_citations_is_not_offered(open_page):
    launch.fit_here(corpus_of(["fuel cell stack"], [["Ada Lee"]]), Settings(sweeps=2))
    app = press(open_page("train"), "New run")
    assert MODELS["influence"] not in field(app.radio, "Model").options
    assert "needs citations" in text_of(app)


def test_an_unconverged_run_offers_to_go_on(finished_run, open_page):
    app = open_page("train")
    assert finished_run.result().verdict.summary in text_of(app)
    press(app, "Keep going")
    assert finished_run.result().sweep > 80


def test_a_dead_worker_shows_as_interrupted(finished_run, open_page):
    last_word = Status(State.RUNNING, sweep=40, planned_sweeps=80, answers=finished_run.request().time)
    write_json(finished_run.path / layout.STATUS, asdict(last_word))
    app = open_page("train")
    assert "Interrupted" in text_of(app)
    press(app, "Resume")
    assert finished_run.status().state is State.FINISHED


def test_a_damaged_result_is_rebuilt_from_the_page(finished_run, open_page):
    (finished_run.path / layout.RESULT).write_bytes(b"torn")
    assert "damaged" in text_of(open_page("topics"))
    assert not press(open_page("train"), "Resume and rebuild").error
    assert finished_run.result().sweep == 80


def test_an_unreadable_run_is_listed_and_can_be_deleted(finished_run, open_page):
    (finished_run.path / layout.MANIFEST).write_text("{")
    assert "cannot be read" in text_of(open_page())
    app = open_page("train")
    assert "damaged" in text_of(app)
    press(app, "Delete for good")
    assert not finished_run.path.exists()


def test_a_tab_holds_its_draw_until_asked_for_the_latest(finished_run, open_page, monkeypatch):
    monkeypatch.setattr(Run, "status", lambda run: Status(State.RUNNING))
    app = open_page("topics")
    launch.extend(finished_run, 10)
    assert "from sweep 80 " in text_of(app.run())
    assert "from sweep 90 " in text_of(press(app, "Show the latest"))


def test_a_run_deleted_while_open_says_so(finished_run, open_page):
    app = open_page("topics", run=finished_run.id)
    finished_run.delete()
    assert "was deleted" in text_of(app.run())


@pytest.mark.parametrize("name", sorted(page.stem for page in (ROOT / "pages").glob("*.py")))
def test_every_page_copes_with_no_run_and_with_a_lost_one(open_page, name):
    assert not open_page(name).exception
    assert not open_page(name, run="../gone").exception


def test_a_large_import_is_freed_for_its_run_and_made_again_with_its_options(
    open_page, patent_file, monkeypatch
):
    for module in ("session", "importing"):
        monkeypatch.setattr(f"coatviz.ui.{module}.LARGE", 1)
    app = open_page("corpus").text_input("path").set_value(str(patent_file)).run()
    app.toggle("families").set_value(False).run().switch_page("pages/train.py").run()
    field(app.number_input, "Sweeps").set_value(2)
    press(app, "Start training")
    assert list_runs()[0].has_result()
    assert app.session_state["import"].records is None
    assert "handed_corpus" not in app.session_state
    assert not app.switch_page("pages/corpus.py").run().toggle("families").value
    assert app.session_state["handed_corpus"]
