"""Store runs for later releases to open: `python -m tests.runs.store`, once for each new format."""

import json
import os
import shutil
import tempfile
from pathlib import Path

import coatviz
from coatviz.analysis.edits import Edit
from coatviz.analysis.stored import save_edit
from coatviz.runs import layout
from tests.corpora import planted_corpus

STORED = Path(__file__).parent / "stored"


def facts(study):
    """What must read the same in every release."""
    corpus, result = study.corpus(), study.result()
    return {
        "name": study.name,
        "model": study.settings.model,
        "state": study.status().state,
        "patents": corpus.patents["patent_id"].tolist(),
        "inventors": corpus.inventors["name"].tolist(),
        "words": result.topic_words.sum(axis=1).astype(float).round(1).tolist(),
        "verdict": result.verdict.summary,
        "trace": len(study.table("trace")),
        "pairs": len(study.table("pairs")),
        "renamed": "Named by the analyst" in study.table("topics")["label"].tolist(),
        "dated": result.topic_dates is not None,
        "arrows": result.influence and len(result.influence.arrows),
    }


def store(folder):
    """One run as a folder, and the models with more in their results as packed files."""
    folder.mkdir(parents=True)  # a stored format is never made again
    expected = {}
    for model in ("infinite", "influence", "over-time"):
        study = coatviz.fit(planted_corpus(24, 2), name=model, model=model, sweeps=20, start_topics=4)
        save_edit(study, Edit("rename", study.analysis.anchor(0), "Named by the analyst"))
        if model == "infinite":
            name = model
            shutil.copytree(study.path, folder / name, ignore=shutil.ignore_patterns("*.lock"))
        else:
            name = f"{model}.coatviz"
            study.pack(folder / name)
        expected[name] = facts(study)
    (folder / "expected.json").write_text(json.dumps(expected), encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COATVIZ_HOME"]:
        store(STORED / f"format-{layout.FORMAT}")
