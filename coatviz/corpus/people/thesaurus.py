"""The analyst's decisions about names, kept as a VOSviewer thesaurus: (label, replace by) rules.

A label is a name, or `name @ patent` for one mention of it. All that is replaced by one text is one person.
"""

import csv
import io
import unicodedata
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from filelock import FileLock

from coatviz.corpus.people.names import tidy
from coatviz.corpus.reading.text import open_text
from coatviz.errors import CoatvizError
from coatviz.files import atomic_write, reading, writing
from coatviz.paths import home

type Rules = tuple[tuple[str, str], ...]

HEADER = ["label", "replace by"]
ON_PATENT = " @ "


def parse_thesaurus(data: bytes, name: str = "The thesaurus") -> Rules:
    lines = list(open_text(data) or ())
    for delimiter in "\t,;":  # a spreadsheet saves it with any of these, and may put a title above
        try:
            rows = [list(map(_as_in_records, row)) for row in csv.reader(lines, delimiter=delimiter)]
        except csv.Error as error:
            raise CoatvizError(f"{name} cannot be read as a thesaurus: {error}.") from error
        for number, row in enumerate(rows):
            if set(HEADER) <= set(header := [cell.lower() for cell in row]):
                return _rules_under(header, rows[number + 1 :])
    raise CoatvizError(f'{name} is no VOSviewer thesaurus. It needs the columns "label" and "replace by".')


def _as_in_records(cell: str) -> str:
    """With accents composed and plain spaces, or a label would match no name."""
    return " ".join(unicodedata.normalize("NFC", cell).split())


def _rules_under(header: list[str], rows: list[list[str]]) -> Rules:
    label, target = map(header.index, HEADER)
    padded = (row + [""] * len(header) for row in rows)
    return tuple((row[label], row[target]) for row in padded if row[label])


def read_thesaurus(path: Path | str) -> Rules:
    with reading(Path(path), "Correct or delete it."):
        return parse_thesaurus(Path(path).read_bytes(), str(path))


def thesaurus_file(rules: Rules) -> bytes:
    text = io.StringIO()
    # Analysts edit these in Excel, where a leading space keeps a cell from being a formula.
    guarded = (
        [f" {cell}" if cell.startswith(("=", "+", "-", "@")) else cell for cell in rule] for rule in rules
    )
    csv.writer(text, delimiter="\t", lineterminator="\n").writerows([HEADER, *guarded])
    return text.getvalue().encode()


def saved_rules() -> Rules:
    path = _saved_path()
    return read_thesaurus(path) if path.exists() else ()


def change_saved_rules(change: Callable[[Rules], Rules]) -> None:
    """Under a lock, so that no other tab's decision is lost."""
    path = _saved_path()
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            rules = change(saved_rules())
            with atomic_write(path) as stream:
                stream.write(thesaurus_file(rules))


def overlaid(rules: Rules, newer: Rules) -> Rules:
    """`newer` go last, in place of older rules for their labels."""
    replaced = {_label_key(label) for label, _ in newer}
    return tuple(rule for rule in rules if _label_key(rule[0]) not in replaced) + newer


def replacements(rules: Rules, names: pd.Series, patent_ids: pd.Series) -> pd.Series:
    """What each mention is replaced by: "" to ignore it, and missing where no rule applies."""
    if not rules:
        return pd.Series(np.nan, names.index, dtype="str")
    targets = {_label_key(label): target for label, target in rules}
    # A name that others are replaced by is that person too.
    for label, target in list(targets.items()):
        if target and ON_PATENT not in label:
            targets.setdefault(_label_key(target), target)
    final = {label: _follow(target, targets) for label, target in targets.items()}
    names = names.str.lower()
    return (names + ON_PATENT + patent_ids.str.lower()).map(final).fillna(names.map(final)).astype("str")


def _label_key(label: str) -> str:
    name, at, patent = label.partition(ON_PATENT)
    return (tidy(name) + at + patent).lower()


def _follow(target: str, targets: dict[str, str]) -> str:
    """The end of a chain of rules; in a circle, its first name in the alphabet."""
    seen: list[str] = []
    while target not in seen:
        seen.append(target)
        target = targets.get(target.lower(), target)
    return min(seen[seen.index(target) :])


def _saved_path() -> Path:
    return home() / "thesaurus.txt"
