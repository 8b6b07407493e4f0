"""Columns of text: matching, changing, splitting and joining, without a Python step for each cell."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from coatviz.corpus.reading.records import JOIN

_LOOSE_SPACE = r"\s\s|[\t\n]|^ | $"


def arrow(column: pd.Series) -> pa.ChunkedArray:
    array = pa.array(column, pa.large_string())
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def series(array: pa.Array | pa.ChunkedArray, index: pd.Index | np.ndarray | None = None) -> pd.Series:
    array = array.cast(pa.large_string())
    return pd.Series(pd.array(array.fill_null("") if array.null_count else array, "str"), index)


def blanks(index: pd.Index) -> pd.Series:
    return series(pa.repeat("", len(index)), index)


def sample(column: pd.Series, size: int = 2000) -> pd.Series:
    """Filled cells from all over a column, enough to guess by."""
    filled = np.flatnonzero(column != "")
    chosen = np.zeros(len(column), bool)
    chosen[filled[:: len(filled) // size + 1]] = True
    return column[chosen]


def matches(column: pd.Series, pattern: str) -> np.ndarray:
    """Where an RE2 pattern occurs. RE2 takes linear time on any cell, and pandas may fall back from it."""
    return pc.match_substring_regex(arrow(column), pattern).to_numpy()


def replace(column: pd.Series, pattern: str, replacement: str = "") -> pd.Series:
    return change(
        column, pattern, lambda some: series(pc.replace_substring_regex(arrow(some), pattern, replacement))
    )


def change(column: pd.Series, where: np.ndarray | str, how: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """`column` with `how` applied where a mask or a pattern says. Most cells of most files need nothing."""
    mask = matches(column, where) if isinstance(where, str) else where
    if not mask.any():
        return column
    changed = arrow(how(column[mask])).combine_chunks()
    return series(pc.replace_with_mask(arrow(column), mask, changed), column.index)


def each_distinct(column: pd.Series, function: Callable[[str], str]) -> pd.Series:
    codes, distinct = pd.factorize(column)
    results = pa.array(list(map(function, distinct.tolist())), pa.large_string())
    return series(results.take(codes), column.index)


def ranks(column: pd.Series) -> np.ndarray:
    """A number for each distinct cell. Unlike `pd.factorize`, this makes no copy of the text."""
    return pc.rank(arrow(column), tiebreaker="dense").to_numpy().astype(np.int64)


def one_line(column: pd.Series) -> pd.Series:
    return change(column, _LOOSE_SPACE, lambda some: replace(some, r"\s\s+|[\t\n]", " ").str.strip())


def split(column: pd.Series, pattern: str) -> pd.Series:
    """The trimmed items of each cell, empty ones too, under their cell's index."""
    cells = arrow(column).combine_chunks()
    lists = pc.split_pattern(cells, "|") if pattern == r"\|" else pc.split_pattern_regex(cells, pattern)
    rows = column.index.to_numpy()[pc.list_parent_indices(lists).to_numpy()]
    return series(pc.utf8_trim_whitespace(lists.flatten()), rows)


def gather(items: pd.Series, rows: int) -> pd.Series:
    """The inverse of `split`: a cell for each row number, holding its distinct items."""
    items = items[items != ""]
    codes, distinct = pd.factorize(items)
    items = items[~pd.Index(items.index.to_numpy() * len(distinct) + codes).duplicated()]
    items = items.sort_index(kind="stable")
    offsets = np.searchsorted(items.index.to_numpy(), np.arange(rows + 1))
    lists = pa.LargeListArray.from_arrays(offsets, arrow(items).combine_chunks())
    return series(pc.binary_join(lists, pa.scalar(JOIN, pa.large_string())))


def first_filled(columns: Sequence[pd.Series]) -> pd.Series:
    best = columns[0]
    for column in columns[1:]:
        best = best.mask(best == "", column)
    return best


def side_by_side(columns: Sequence[pd.Series]) -> pd.Series:
    """The items of several lists, place by place: `A | B` and `x | y` give `A x | B y`."""
    whole = columns[0]
    for column in columns[1:]:
        whole = whole + " " + column
    listed = matches(whole, r"\|")
    rows = zip(*(column[listed].tolist() for column in columns), strict=True)
    zipped = [
        JOIN.join(map(" ".join, zip_longest(*(c.split("|") for c in row), fillvalue=""))) for row in rows
    ]
    return one_line(change(whole, listed, lambda _: pd.Series(zipped, dtype="str")))
