"""Cells that hold lists."""

import numpy as np
import pandas as pd

from coatviz.corpus.reading import cells


def items(column: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """Every item that is not empty, with the position of its cell."""
    found = cells.split(column.reset_index(drop=True), r"\|")
    found = found[found != ""]
    return found.index.to_numpy(), found.reset_index(drop=True)
