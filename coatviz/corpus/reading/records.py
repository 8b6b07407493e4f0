"""What reading hands on: records, the people they name, and what was left out."""

from dataclasses import dataclass, field

import pandas as pd

JOIN = " | "
"""What stands between the items of a list in one cell of `Records.table`."""

LEFT_OUT_COLUMNS = ["source", "patent_id", "title", "reason"]


@dataclass(frozen=True, eq=False)
class Records:
    """The records of one or more files, in one layout."""

    table: pd.DataFrame
    """A row a record: patent_id (as written), title, abstract, date (NaT if unknown), assignee, cpc, link,
    family, priority, cites, aliases and source (the file's name). Missing text is "", and lists are joined by
    " | ". `term_counts` and `abstract_key` are there when a file has them."""
    mentions: pd.DataFrame
    """A row a name on a record: record (its row in `table`), name (as written), inventor_id ("" if none) and
    order ("first-last", "last-first" or "unknown"). Sorted by record, in the file's order within one."""
    left_out: pd.DataFrame = field(
        default_factory=lambda: pd.DataFrame(columns=LEFT_OUT_COLUMNS, dtype="str")
    )
    """Rows of the files that are not in `table`: source, patent_id, title and reason."""
    notes: tuple[str, ...] = ()
    """Sentences for the analyst."""
