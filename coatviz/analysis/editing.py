"""The edits that make sense for a topic."""

import numpy as np
import pandas as pd

from coatviz.analysis.analysis import Analysis
from coatviz.analysis.edits import Edit
from coatviz.errors import CoatvizError

LABEL_LIMIT = 80


def rename(analysis: Analysis, topic: int, label: str) -> Edit:
    label = " ".join(label.split())
    if not 0 < len(label) <= LABEL_LIMIT:
        raise CoatvizError(f"A label must have from 1 to {LABEL_LIMIT} characters.")
    if label.casefold() in (other.casefold() for other in analysis.topics["label"].drop(topic)):
        raise CoatvizError("Another topic has that label. Choose another, or merge the two.")
    return Edit("rename", analysis.anchor(topic), label)


def merge(analysis: Analysis, topic: int, into: int | None) -> Edit:
    if into is None or into not in merge_targets(analysis, topic):
        raise CoatvizError("Choose another topic to merge this one into.")
    return Edit("merge", analysis.anchor(topic), into=analysis.anchor(into))


def toggle(analysis: Analysis, topic: int) -> Edit:
    """Hide a topic, or show a hidden one."""
    if analysis.outcome.hidden[topic]:
        return Edit("show", analysis.anchor(topic))
    if analysis.allowed.sum() == 1:
        raise CoatvizError("This is the last topic on show, so it cannot be hidden.")
    return Edit("hide", analysis.anchor(topic))


def merge_targets(analysis: Analysis, topic: int) -> list[int]:
    """The other topics on show, the most alike first."""
    order = np.argsort(-analysis.likeness[topic], kind="stable")
    return order[analysis.allowed[order] & (order != topic)].tolist()


def history(analysis: Analysis) -> pd.DataFrame:
    """The edits, the latest first."""
    lost = "Not applied: the run has sampled on, and no topic matches any more"
    steps = [
        (step, str(edit), lost if edit in analysis.outcome.unmatched else "")
        for step, edit in enumerate(analysis.edits, 1)
    ]
    return pd.DataFrame(steps[::-1], columns=["step", "edit", "note"])
