"""CSV that opens right in Excel, where no cell becomes a formula."""

import codecs
from io import BytesIO
from typing import IO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

# Spreadsheets skip blanks before a formula, and East Asian ones take the full-width signs too.
_FORMULA = r"^([\t\r\n]|[\s\pZ]*[=+\-@＝＋－＠])"


def to_csv(table: pd.DataFrame) -> bytes:
    file = BytesIO()
    write_csv(table, file)
    return file.getvalue()


def write_csv(table: pd.DataFrame, file: IO[bytes], *, mark: bool = True) -> None:
    """UTF-8. Excel needs the byte-order `mark` to show accents; a script reading a pipe does not."""
    names = _as_text(pa.array([str(name) for name in table.columns], pa.string())).to_pylist()
    file.write(codecs.BOM_UTF8 if mark else b"")
    pyarrow.csv.write_csv(pa.table([_cells(column) for _, column in table.items()], names), file)


def _cells(column: pd.Series) -> pa.Array:
    if pd.api.types.is_numeric_dtype(column):
        return pa.array(column, from_pandas=True)
    if pd.api.types.is_datetime64_any_dtype(column):
        return pa.array(column).cast(pa.date32(), safe=False)
    return _as_text(pa.array(column.astype("str"), pa.large_string(), from_pandas=True))


def _as_text(cells: pa.Array) -> pa.Array:
    if not pc.any(pc.match_substring_regex(cells, _FORMULA)).as_py():  # far quicker than replacing nothing
        return cells
    return pc.replace_substring_regex(cells, _FORMULA, r"'\1")
