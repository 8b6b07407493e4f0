"""Going through pages without a browser."""

from coatviz.paths import ROOT


def visit_tabs(app):
    for label in [tab.label for tab in app.tabs][1:]:
        assert not app.exception and not app.error
        app.query_params["view"] = app.session_state["view"] = label
        assert next(tab for tab in app.run().tabs if tab.label == label).children
    assert not app.exception and not app.error


def visit_every_page(open_page, run):
    """Each page and tab, opened on the run's first topic, patent and pair."""
    corpus = run.corpus()
    people = corpus.inventors["inventor"]
    a, b = people.iloc[corpus.pairs[0] if len(corpus.pairs) else [0, 1]]
    links = {
        "topics": {"topic": "0"},
        "pair": {"a": a, "b": b},
        "inventor": {"inventor": a},
        "patent": {"patent": corpus.patents["patent_id"].iat[0]},
    }
    app = open_page(run=run.id)
    for page in sorted((ROOT / "pages").glob("*.py")):
        app.query_params.clear()
        app.query_params.update({"run": run.id} | links.get(page.stem, {}))
        app.switch_page(f"pages/{page.name}").run()
        if page.stem == "find":
            app.text_input[0].set_value(corpus.terms[0])
            app.button[0].click().run()
        visit_tabs(app)
        assert not app.warning, page.stem
