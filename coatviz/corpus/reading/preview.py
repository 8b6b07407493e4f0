"""A few rows as a plan reads them, for the analyst to check."""

import pandas as pd

from coatviz.corpus.reading.mapping import Plan
from coatviz.corpus.reading.rows import read_rows

ROWS = 5


def preview(plan: Plan) -> pd.DataFrame:
    """The fields that the table has. `inventors` holds a list of names."""
    rows = read_rows(plan, ROWS)
    names = rows.people["name"].groupby(level=0).agg(list)
    fields = rows.fields.assign(inventors=[names.get(row, []) for row in rows.fields.index])
    present = {*plan.columns, "patent_id", *(["inventors"] if plan.has_inventors else [])}
    shown = ("patent_id", "title", "inventors", "abstract", "date", "assignee", "cpc")
    return fields[[role for role in shown if role in present]]
