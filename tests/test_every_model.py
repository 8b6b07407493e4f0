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
from coatviz.runs import Run, layout
from coatviz.runs.launch import fit_here
from tests.corpora import planted_corpus
from tests.ui.visiting import visit_every_page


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
    visit_every_page(open_page, source.run)
