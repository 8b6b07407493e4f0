"""A run whose every name is markup, a formula or a control character."""

from dataclasses import replace

from coatviz.analysis.edits import Edit
from coatviz.analysis.stored import open_analysis, save_edit
from tests.analysis.results import small_corpus
from tests.stand_ins import run_of

IMAGE = '"><img src=x onerror="window.ran=1"></script>&amp;'
NAMES = [f"Ann {IMAGE}", "=1+1", "<r><t>Cy</t></r>", "Dée\x0b王", "007", "Fay", "**Gus** [a](b)"]


def hostile_run(path=None):
    corpus = small_corpus(title=f"=cmd|{IMAGE}", patent_id=[f"00{n}" for n in range(7)])
    run = run_of(replace(corpus, inventors=corpus.inventors.assign(name=NAMES)), path)
    run.rename(f"Run {IMAGE}")
    save_edit(run, Edit("rename", open_analysis(run).anchor(0), IMAGE))
    return run
