"""Tagged lines: RIS, and the plain text of Web of Science and the Derwent Innovations Index."""

import re
from dataclasses import replace
from typing import Any

import rispy

from coatviz.corpus.reading.formats.nested import table_from_objects
from coatviz.corpus.reading.table import Table

# Each line under these tags is an item. Under any other, lines are one text, wrapped.
_RIS_LISTS = ["AU", "A1", "A2", "KW", "AD", "N1", "CR"]
_WOS_LISTS = ["AU", "AF", "AE", "CR", "C1", "PD", "PI", "AD", "CP"]


def read_tagged(name: str, text: str, ris: bool) -> Table:
    text = text.replace("\ufeff", "").replace("\xa0", " ")
    tags = re.findall(r"^([A-Z][A-Z0-9])(?: |$)", text, re.MULTILINE)
    entries = rispy.loads(
        text + "\nER  - ",  # or a last record that lacks its end tag is dropped unseen
        implementation=rispy.RisParser if ris else rispy.WokParser,
        mapping={tag: tag for tag in ["TY" if ris else "PT", *tags]},
        list_tags=_RIS_LISTS if ris else _WOS_LISTS,
        delimiter_tags_mapping={},
        skip_unknown_tags=True,
    )
    for entry in entries if ris else ():
        entry["References"] = _scopus_references(entry)
    table = table_from_objects(name, entries)
    if tags[-1] in ("ER", "EF"):
        return table
    return replace(table, notes=[f"{name} ends in the middle of a record. Is the download cut short?"])


def _scopus_references(entry: dict[str, Any]) -> list[str]:
    """Scopus puts references in a note, a line each, with ";" after all but the last."""
    references: list[str] = []
    for line in filter(None, entry.get("N1", ())):
        if line.startswith("References:") or (references and references[-1].endswith(";")):
            references.append(line.removeprefix("References:"))
    return [reference.strip("; ") for reference in references]
