"""Tables hold row numbers until they are shown or saved. The column's name says what the numbers are."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from coatviz.analysis.analysis import Analysis
lazy from coatviz.analysis.network.teams import teams

KINDS = ("topic", "theme", "inventor", "patent", "team")


def kind_of(column: pd.Series) -> str | None:
    """What a column of row numbers refers to: "topic" for `topic`, `main_topic`, or lists under `topics`."""
    name = str(column.name)
    kind = "inventor" if name in ("a", "b") else name.rpartition("_")[2]
    if column.dtype == object and len(column) and isinstance(column.iloc[0], list | np.ndarray):
        kind = kind.removesuffix("s")
    elif not pd.api.types.is_integer_dtype(column):
        return None
    return kind if kind in KINDS else None


def names_of(analysis: Analysis, kind: str, numbers: Iterable[int]) -> pd.api.extensions.ExtensionArray:
    """What the analyst calls each of these topics, themes, inventors, patents or teams."""
    rows = np.asarray(numbers, np.int64)
    match kind:
        case "topic":
            return pd.array(analysis.labels, "str")[rows]
        case "theme":
            return analysis.themes["label"].astype("str").reindex(rows, fill_value="").array
        case "inventor":
            return analysis.corpus.inventors["name"].array[rows]
        case "team":
            return teams(analysis)["name"].array[rows]
        case _:
            return analysis.corpus.patents["title"].array[rows]


def with_names(analysis: Analysis, table: pd.DataFrame) -> pd.DataFrame:
    """The table as it is exported: lasting ids in place of row numbers, and names beside them."""
    columns: dict[str, object] = {}
    for name, column in table.items():
        kind = kind_of(column)
        if kind is None:
            columns[name] = whole_years(column).array
        elif column.dtype == object:
            columns[name] = ["; ".join(names_of(analysis, kind, numbers)) for numbers in column]
        else:
            id_column, name_column = _headers(name, kind)
            columns[id_column] = _ids(analysis, kind, column)
            columns[name_column] = names_of(analysis, kind, column)
    return pd.DataFrame(columns)


def whole_years(column: pd.Series) -> pd.Series:
    is_year = str(column.name).endswith("year") and pd.api.types.is_float_dtype(column)
    return column.round().astype("Int16") if is_year else column


def _headers(name: str, kind: str) -> tuple[str, str]:
    usual = {
        "a": ("inventor_a", "name_a"),
        "b": ("inventor_b", "name_b"),
        "inventor": ("inventor", "name"),
        "topic": ("topic", "label"),
    }
    if kind == "patent":
        return f"{name}_id", name.removesuffix("patent") + "title"
    return usual.get(name, (name, f"{name}_name" if kind == "inventor" else f"{name}_label"))


def _ids(analysis: Analysis, kind: str, column: pd.Series) -> pd.api.extensions.ExtensionArray:
    match kind:
        case "inventor":
            return analysis.corpus.inventors["inventor"].array[column.to_numpy()]
        case "patent":
            return analysis.corpus.patents["patent_id"].array[column.to_numpy()]
        case "team":
            return (column + 1).array
        case _:
            return column.astype("Int32").mask(column < 0).array
