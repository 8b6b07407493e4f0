"""One Excel workbook of all tables."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import xlsxturbo

from coatviz.errors import CoatvizError
from coatviz.exports.facts import corpus_facts, run_facts
from coatviz.exports.source import Source
from coatviz.exports.tables import tables_of

SHEET_ROWS = 1_048_575
"""Excel's limit, less the header."""
MOST_SHEETS = 2
"""For one table. The pairs of a million patents would make a workbook of more than a gigabyte."""
CELL_LENGTH = 32_767
"""Excel's limit, in UTF-16 units."""
CUT = "… [cut at Excel's limit: the CSV has the rest]"


def write_workbook(source: Source, stream: IO[bytes]) -> None:
    """Text is written as text, so no cell is a formula, and an id keeps its leading zeros."""
    about = {"Run": source.run.name, **corpus_facts(source), **run_facts(source)}
    tables = {}
    for name, table in tables_of(source).items():
        tables[name], about[f"Sheet {name}"] = table.make(source), table.about
        if (count := len(tables[name])) > MOST_SHEETS * SHEET_ROWS:
            about[f"Sheet {name}"] = note = (
                f"Left out: {count:,} rows are too many for Excel. Export it as CSV."
            )
            tables[name] = pd.DataFrame({"note": [note]})
    tables = {"about": pd.DataFrame(about.items(), columns=["item", "value"])} | tables
    sheets = [
        (rows, title, _look(rows)) for name, table in tables.items() for title, rows in _sheets(name, table)
    ]
    with _explaining_panics():
        xlsxturbo.dfs_to_xlsx(
            sheets,
            stream,
            freeze_panes=True,
            autofilter=True,
            header_format={"bold": True, "bg_color": "#E8EDF1"},
            constant_memory=True,
            compression_level=3,
        )


@contextmanager
def _explaining_panics() -> Iterator[None]:
    """The writer keeps sheets in temporary files. If it cannot, it raises a type that cannot be imported."""
    try:
        yield
    except BaseException as error:
        if type(error).__name__ != "PanicException":
            raise
        raise CoatvizError(
            "The workbook could not be made. Its sheets need room in the system's temporary folder: "
            "if that disk is full, free some space and try again."
        ) from error


def _sheets(name: str, table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """A table too long for one sheet goes on in "name (2)" and so on."""
    table = table.assign(**{str(heading): _fitted(column) for heading, column in table.items()})
    for number, start in enumerate(range(0, max(len(table), 1), SHEET_ROWS), 1):
        yield name if number == 1 else f"{name} ({number})", table.iloc[start : start + SHEET_ROWS]


def _fitted(column: pd.Series) -> pd.Series:
    if column.dtype == "float32":  # By way of its shortest spelling, or 0.1 would read 0.100000001490116.
        wide = pc.cast(pc.cast(pa.array(column), pa.string()), pa.float64())
        return pd.Series(wide.to_numpy(zero_copy_only=False), column.index)
    if pd.api.types.is_string_dtype(column) and (long := column.str.len() > CELL_LENGTH // 2).any():
        return column.mask(long, column[long].map(_cut))
    return column


def _cut(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * CELL_LENGTH:
        return text
    return units[: 2 * (CELL_LENGTH - len(CUT))].decode("utf-16-le", "ignore") + CUT


def _look(rows: pd.DataFrame) -> xlsxturbo.types.SheetOptions:
    widths, formats = {}, {}
    for place, (name, column) in enumerate(rows.items()):
        longest = column.head(200).str.len().max() if pd.api.types.is_string_dtype(column) else 9
        widths[place] = min(60, max(len(str(name)) + 2, 0 if pd.isna(longest) else int(longest)) + 2)
        if pd.api.types.is_datetime64_any_dtype(column):
            formats[str(name)] = {"num_format": "yyyy-mm-dd"}
    return {"column_widths": widths, "column_formats": formats}  # type: ignore[typeddict-item]
