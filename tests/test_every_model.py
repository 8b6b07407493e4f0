"""Each of the four models feeds every page and every export."""

import io
import shutil

import pytest

from coatviz.errors import CoatvizError
from coatviz.exports.charts import CHARTS, chart
from coatviz.exports.choosing import choose
from coatviz.exports.files import FILES
from coatviz.exports.source import Source
from coatviz.exports.tables import TABLES
from coatviz.model import MODELS, Settings
from coatviz.paths import ROOT
from coatviz.runs import Run, layout
from coatviz.runs.launch import fit_here
from tests.corpora import planted_corpus
from tests.ui.test_result_pages import visit_tabs


@pytest.fixture(scope="module", params=MODELS)
def fitted(request, tmp_path_factory):
    settings = Settings(request.param, topics=6 if request.param == "finite" else None, chains=2, sweeps=40)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("COATVIZ_HOME", str(tmp_path_factory.mktemp("fitted")))
        return fit_here(planted_corpus(), settings)


@pytest.fixture
def source(fitted):
    return Source(Run(shutil.copytree(fitted.path, layout.library() / fitted.id)))


def a_pair(source):
    corpus = source.analysis.corpus
    return corpus.inventors["inventor"].iloc[corpus.pairs[0]]


def test_every_export_is_made_or_says_what_it_needs(source):
    a, b = a_pair(source)
    choice = choose(source, topic=0, inventor=a, partner=b)
    assert source.has("dates") and source.has("influence") == (source.run.settings.model == "influence")
    for name, export in [*TABLES.items(), *CHARTS.items()]:

        def make(name=name):
            return TABLES[name].make(source) if name in TABLES else chart(source, name, choice).data

        if source.has(export.only_with):
            assert len(make()), name
        else:
            with pytest.raises(CoatvizError, match=r"--model influence|coatviz compare"):
                make()
    for name, file in FILES.items():
        file.write(source, stream := io.BytesIO())
        assert stream.tell() > 1000, name


def test_every_page_and_tab(source, open_page):
    a, b = a_pair(source)
    links = {
        "topics": {"topic": "0"},
        "pair": {"a": a, "b": b},
        "inventor": {"inventor": a},
        "patent": {"patent": "US9000000"},
    }
    app = open_page(run=source.run.id)
    for page in sorted((ROOT / "pages").glob("*.py")):
        app.query_params.clear()
        app.query_params.update({"run": source.run.id} | links.get(page.stem, {}))
        app.switch_page(f"pages/{page.name}").run()
        if page.stem == "find":
            app.text_input[0].set_value("battery")
            app.button[0].click().run()
        visit_tabs(app)
        assert not app.warning, page.stem
