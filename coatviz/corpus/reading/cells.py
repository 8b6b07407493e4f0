"""Columns of text: tidying, splitting and joining, without a Python step for each cell."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
lazy import ftfy

from coatviz.corpus.reading.records import JOIN

_PLACEHOLDER = r"(?i)-+|—|#?n/a|nan|null|none|\[\]|#(name\?|value!|ref!|div/0!|num!)|\[anonymous\]|\[no [a-z ]+ available\]|(?-i:NA)"
_UNTIDY = r"[^ -~]|&#?\w+;"
# Entities, control characters, and UTF-8 that was once taken for Windows-1252.
_DAMAGED = r"&#?\w+;|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\x{feff}]|[Â-ï][\xa0-¿ŒœŠšŸŽžƒˆ˜–-›€™]"
# USPTO's older texts spell Greek letters as ISO entities, which HTML lacks.
_GREEK = dict(zip("a b g d e z ee th i k l m n x o p r s t u ph kh ps oh".split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))  # fmt: skip  # noqa: SIM905, E501


def arrow(column: pd.Series) -> pa.Array:
    array = pa.array(column, pa.large_string())
    return array.combine_chunks() if isinstance(array, pa.ChunkedArray) else array


def series(array: pa.Array | pa.ChunkedArray, index: pd.Index | np.ndarray | None = None) -> pd.Series:
    return pd.Series(pd.array(array.cast(pa.large_string()).fill_null(""), "str"), index)


def blanks(index: pd.Index) -> pd.Series:
    return pd.Series("", index, "str")


def matches(column: pd.Series, pattern: str) -> np.ndarray:
    """Where an RE2 pattern occurs. RE2 takes linear time on any cell, and pandas may fall back from it."""
    return pc.match_substring_regex(arrow(column), pattern).to_numpy(zero_copy_only=False)


def replace(column: pd.Series, pattern: str, replacement: str = "") -> pd.Series:
    return change(
        column,
        matches(column, pattern),
        lambda some: series(pc.replace_substring_regex(arrow(some), pattern, replacement)),
    )


def change(column: pd.Series, where: np.ndarray, how: Callable[[pd.Series], pd.Series]) -> pd.Series:
    """`column` with `how` applied to some of its cells. Most cells of most files need nothing."""
    if not where.any():
        return column
    return series(pc.replace_with_mask(arrow(column), where, arrow(how(column[where]))), column.index)


def each_distinct(column: pd.Series, function: Callable[[str], str]) -> pd.Series:
    codes, distinct = pd.factorize(column)
    return series(
        pa.array([function(cell) for cell in distinct], pa.large_string()).take(codes), column.index
    )


def tidy(column: pd.Series) -> pd.Series:
    """Trimmed, with accents composed, plain spaces and line ends, and "" for placeholders such as "n/a"."""
    column = change(column, matches(column, _UNTIDY), _repair).str.strip()
    return change(column, matches(column, f"^({_PLACEHOLDER})$"), lambda some: blanks(some.index))


def _repair(column: pd.Series) -> pd.Series:
    column = change(column, matches(column, _DAMAGED), lambda some: each_distinct(some, _repair_cell))
    column = change(
        column, matches(column, r"[\pM\x{1100}-\x{11ff}]"), lambda some: some.str.normalize("NFC")
    )
    column = replace(column, r"\r\n?|[\x{2028}\x{2029}]", "\n")
    return replace(replace(column, r"[\xa0\x{2000}-\x{200a}\x{202f}\x{3000}]", " "), r"[\xad\x{200b}]")


def _repair_cell(cell: str) -> str:
    cell = re.sub(r"&([a-zA-Z]{1,2})gr;", _greek_letter, cell)
    return ftfy.fix_text(cell, unescape_html=True, uncurl_quotes=False, fix_character_width=False)


def _greek_letter(entity: re.Match[str]) -> str:
    letter = _GREEK.get(entity[1].lower(), entity[0])
    return letter if entity[1].islower() else letter.upper()


def one_line(column: pd.Series) -> pd.Series:
    return replace(column, r"\s{2,}|[\t\n]", " ").str.strip()


def split(column: pd.Series, pattern: str) -> pd.Series:
    """The trimmed items of each cell, empty ones too, under their cell's index."""
    cells = arrow(column)
    lists = pc.split_pattern(cells, "|") if pattern == r"\|" else pc.split_pattern_regex(cells, pattern)
    rows = column.index.to_numpy()[pc.list_parent_indices(lists).to_numpy()]
    return series(pc.utf8_trim_whitespace(lists.flatten()), rows)


def distinct_items(items: pd.Series) -> pd.Series:
    """Without empty items, and without repeats under one index."""
    items = items[items != ""]
    codes, distinct = pd.factorize(items)
    return items[~pd.Index(items.index.to_numpy() * len(distinct) + codes).duplicated()]


def gather(items: pd.Series, rows: int) -> pd.Series:
    """The inverse of `split`: a cell for each row number, holding its distinct items."""
    items = distinct_items(items).sort_index(kind="stable")
    offsets = np.searchsorted(items.index.to_numpy(), np.arange(rows + 1))
    lists = pa.LargeListArray.from_arrays(offsets, arrow(items))
    return series(pc.binary_join(lists, pa.scalar(JOIN, pa.large_string())))


def first_filled(columns: Sequence[pd.Series]) -> pd.Series:
    best = columns[0]
    for column in columns[1:]:
        best = best.mask(best == "", column)
    return best


def side_by_side(columns: Sequence[pd.Series]) -> pd.Series:
    """ "A | B" and "x | y" give "A x | B y"."""
    whole = columns[0].str.cat(list(columns[1:]), sep=" ")
    listed = matches(whole, r"\|")
    rows = zip(*(column[listed] for column in columns), strict=True)
    zipped = [JOIN.join(map(" ".join, zip(*(c.split("|") for c in row), strict=False))) for row in rows]
    return one_line(change(whole, listed, lambda _: pd.Series(zipped, dtype="str")))
