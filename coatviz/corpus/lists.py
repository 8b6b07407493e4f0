"""Cells that hold lists, taken apart and put together without a Python loop."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from coatviz.corpus.reading.records import JOIN


def items(cells: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """Every item that is not empty, with the position of its cell."""
    lists = pc.split_pattern(pa.array(cells, pa.large_string()), JOIN)
    values = pd.Series(pc.list_flatten(lists), dtype="str")
    is_filled = (values != "").to_numpy()
    rows = np.repeat(np.arange(len(cells)), pc.list_value_length(lists).to_numpy())
    return rows[is_filled], values[is_filled].reset_index(drop=True)


def joined(rows: np.ndarray, values: pd.Series, size: int) -> pd.Series:
    """The reverse of `items`. `rows` must be in order."""
    offsets = np.searchsorted(rows, np.arange(size + 1))
    texts = pa.chunked_array(pa.array(values, pa.large_string())).combine_chunks()
    cells = pc.binary_join(pa.LargeListArray.from_arrays(offsets, texts), pa.scalar(JOIN, pa.large_string()))
    return pd.Series(cells, dtype="str")
