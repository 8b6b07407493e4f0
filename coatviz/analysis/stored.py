"""Edits as a run keeps them."""

from dataclasses import asdict
from typing import Any

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.edits import Anchor, Edit
from coatviz.errors import CoatvizError
from coatviz.files import reading
from coatviz.runs import layout
from coatviz.runs.run import Run

FORMAT = 1


def open_analysis(run: Run) -> Analysis:
    return Analysis(run.corpus(), run.result(), load_edits(run))


def load_edits(run: Run) -> list[Edit]:
    return _decoded(run, run.edits())


def save_edit(run: Run, edit: Edit) -> None:
    """Add a step after those that are stored now, another tab's included."""
    run.update_edits(lambda stored: _encoded([*_decoded(run, stored), edit]))


def undo_edit(run: Run, last: Edit) -> None:
    """Take back `last`, and never a later step that the analyst has not seen."""

    def without_last(stored: Any) -> Any:
        edits = _decoded(run, stored)
        if edits[-1:] != [last]:
            raise CoatvizError(
                "The topics were edited in another tab, so nothing was undone. Check, and undo again."
            )
        return _encoded(edits[:-1])

    run.update_edits(without_last)


def _encoded(edits: list[Edit]) -> dict[str, Any]:
    return {"format": FORMAT, "edits": [asdict(edit) for edit in edits]}


def _decoded(run: Run, stored: Any) -> list[Edit]:
    if stored is None:
        return []
    with reading(run.path / layout.EDITS, "Move it away to open the run without your edits."):
        if stored["format"] > FORMAT:
            raise CoatvizError(
                f"This run's edits are in format {stored['format']}, and this release reads up to "
                f"format {FORMAT}: upgrade coatviz."
            )
        return [
            Edit(
                step["action"],
                _anchor(step["topic"]),
                str(step["label"]),
                step["into"] and _anchor(step["into"]),
            )
            for step in stored["edits"]
        ]


def _anchor(stored: dict[str, Any]) -> Anchor:
    words = [(int(term), float(count)) for term, count in zip(stored["terms"], stored["counts"], strict=True)]
    return Anchor(int(stored["topic"]), str(stored["label"]), *zip(*words, strict=True))
