"""Topics' densities over dates: a uniform prior on a grid of Beta densities, called eras."""

import numpy as np
import pandas as pd
lazy from scipy import special

PERIODS = 48
TEMPER = 0.1
"""Every word repeats its patent's date, so a word's date factor is raised to this power."""
MEANS = (np.arange(24) + 0.5) / 24
PRECISIONS = np.array([2, 3, 5, 8, 14, 25, 50, 100])
FLOOR = 1e-6
"""Keeps a period possible in every era."""
TIMELESS = np.ones((1, 1))


def periods_of(dates: pd.Series) -> np.ndarray:
    """Which of the equal slices of the date range holds each date, from 1. 0 is undated."""
    position = ((dates - dates.min()) / (dates.max() - dates.min())).to_numpy(float)
    return np.nan_to_num(np.minimum(position * PERIODS // 1, PERIODS - 1) + 1).astype(np.uint8)


def era_shares() -> np.ndarray:
    """Eras × periods: each Beta density at the periods' middles, which lie strictly inside (0, 1)."""
    means, precisions = (axis.reshape(-1, 1) for axis in np.meshgrid(MEANS, PRECISIONS))
    middles = (np.arange(PERIODS) + 0.5) / PERIODS
    logs = (means * precisions - 1) * np.log(middles) + ((1 - means) * precisions - 1) * np.log1p(-middles)
    return special.softmax(logs, axis=1) * (1 - FLOOR * PERIODS) + FLOOR


def era_factors() -> np.ndarray:
    """Eras × (undated and each period): what a word's weight is multiplied by."""
    return np.pad((era_shares() * PERIODS) ** TEMPER, ((0, 0), (1, 0)), constant_values=1)


def draw_eras(topic_periods: np.ndarray, factors: np.ndarray, generator: np.random.Generator) -> np.ndarray:
    """Each topic's era, given its words in each period."""
    fit = topic_periods @ np.log(factors).T
    return np.argmax(fit + generator.gumbel(size=fit.shape), axis=1)
