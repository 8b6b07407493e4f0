"""Looking up and counting by narrow indices. numpy would first widen them all, at eight bytes a word."""

import numpy as np

BLOCK = 2**16


def look_up(values: np.ndarray, places: np.ndarray) -> np.ndarray:
    found = np.empty(len(places), values.dtype)
    for start in range(0, len(places), BLOCK):
        found[start : start + BLOCK] = values.take(places[start : start + BLOCK])
    return found


def tally(values: np.ndarray, kinds: int) -> np.ndarray:
    """How often each number below `kinds` occurs."""
    counts, step = np.zeros(kinds, np.int64), max(BLOCK, kinds)
    for start in range(0, len(values), step):
        counts += np.bincount(values[start : start + step], minlength=kinds)
    return counts
