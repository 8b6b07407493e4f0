"""Columns that are made of others, so that every role has one column to point to."""

from dataclasses import replace

import pandas as pd

from coatviz.corpus.reading import cells
from coatviz.corpus.reading.headers import columns_by_role, header_words
from coatviz.corpus.reading.table import Table
from coatviz.corpus.reading.tidying import tidy, whole_numbers

_ALL_INVENTORS = "Inventors of every column"


def with_composed_columns(table: Table) -> Table:
    composed = _vendors_columns(table) | _inventors_in_several_columns(table)
    if not composed:
        return table
    return replace(table, cells=table.cells.assign(**composed), lists=table.lists | composed.keys())


def _vendors_columns(table: Table) -> dict[str, pd.Series]:
    composed = {}
    for header, recipe in table.vendor.compose.items():
        parts = [(prefix, table.header_like(name)) for prefix, _, name in (p.rpartition("+") for p in recipe)]
        if all(column for _, column in parts):
            columns = [prefix + whole_numbers(tidy(table.cells[column])) for prefix, column in parts]
            composed[header] = cells.side_by_side(columns)
    return composed


def _inventors_in_several_columns(table: Table) -> dict[str, pd.Series]:
    """Inventor 1, Inventor 2 and so on, or the same header again and again."""
    numbered: dict[str, list[str]] = {}
    for header in table.cells:
        numbered.setdefault("".join(header_words(header)).strip("0123456789"), []).append(header)
    for stem, headers in numbered.items():
        if len(headers) > 1 and "inventors" in columns_by_role([stem]):
            names = pd.concat([tidy(table.cells[header]) for header in headers])
            return {_ALL_INVENTORS: cells.gather(names, len(table.cells))}
    return {}
