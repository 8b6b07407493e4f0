"""A file's contents as columns of text, before any column is given a meaning."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import pandas as pd
import pyarrow.compute as pc

from coatviz.corpus.reading import limits
from coatviz.corpus.reading.cells import arrow
from coatviz.corpus.reading.headers import Vendor, columns_by_role, header_key, vendor_of
from coatviz.errors import CoatvizError

type Advance = Callable[[float], None]
"""Told what share of a file has been read."""


class NoRecordsError(CoatvizError):
    """A file that is no export at all. One found in a folder, a zip or a workbook is passed over."""


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    cells: pd.DataFrame
    """All text, "" where empty."""
    lists: frozenset[str] = frozenset()
    """Columns that the file itself stored as lists. Their items are joined by " | "."""
    misfits: list[str] = field(default_factory=list)
    """The place and start of each row that has more cells than the header."""
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.cells.empty and not self.misfits:
            raise NoRecordsError(f"{self.name} has no rows of records. Did the search find anything?")
        for header, column in self.cells.items():
            long = pc.greater(pc.binary_length(arrow(column)), limits.CELL_CHARACTERS).to_numpy()
            if long.any() and column[long].str.len().max() > limits.CELL_CHARACTERS:
                raise cell_too_long(self.name, f"in the column {header}")

    @cached_property
    def vendor(self) -> Vendor:
        return vendor_of(self.cells.columns)

    @cached_property
    def roles(self) -> dict[str, list[str]]:
        """The columns whose headers name each role."""
        return columns_by_role(list(self.cells.columns))

    def header_like(self, wanted: str) -> str:
        """The header that is `wanted`, but for case and punctuation; or ""."""
        if not wanted or wanted in self.cells:
            return wanted
        return next((header for header in self.cells if header_key(header) == header_key(wanted) != ""), "")


def cell_too_long(name: str, where: str) -> CoatvizError:
    return CoatvizError(
        f"{name} has a cell {where} that is longer than the limit of {limits.CELL_CHARACTERS:,} characters."
    )


def check_shape(name: str, rows: int, columns: int, stored: int | None = None) -> None:
    """`stored` is how many cells the file really has, where gaps must be filled to make it a table."""
    if stored is not None and rows * columns > limits.cell_allowance(stored):
        raise CoatvizError(
            f"{name} has {columns:,} columns but hardly any row uses them, which is past the limit on empty "
            "cells. Export it with fewer fields."
        )
    for count, limit, things in (rows, limits.ROWS, "rows"), (columns, limits.COLUMNS, "columns"):
        if count > limit:
            raise CoatvizError(f"{name} has more than the limit of {limit:,} {things}.")


def stack_small(tables: list[Table], most: int = 20, small: int = 100) -> list[Table]:
    """A folder with a file for each patent becomes one table, which is guessed at once and better."""
    kinds: dict[object, list[Table]] = {}
    for table in tables:
        main = [table.roles.get(role, [""])[0] for role in ("patent_id", "title", "inventors", "last_names")]
        kinds.setdefault((table.vendor, *main) if len(table.cells) < small else table, []).append(table)
    result = []
    for alike in kinds.values():
        result += alike if len(alike) <= most else [_stacked(alike)]
    return result


def _stacked(tables: list[Table]) -> Table:
    name = f"{tables[0].name} and {len(tables) - 1:,} more"
    width = len({header for table in tables for header in table.cells})
    check_shape(
        name, sum(len(table.cells) for table in tables), width, sum(table.cells.size for table in tables)
    )
    return Table(
        name,
        pd.concat([table.cells for table in tables], ignore_index=True).fillna(""),
        frozenset().union(*(table.lists for table in tables)),
        [row for table in tables for row in table.misfits],
        [note for table in tables for note in table.notes],
    )
