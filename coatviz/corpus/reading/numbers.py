"""Patent numbers, however they are punctuated."""

import pandas as pd


def number_key(ids: pd.Series) -> pd.Series:
    """Each number in capitals, with only its letters and digits: `US-12,219,082-B2` gives `US12219082B2`."""
    return ids.astype("str").str.upper().str.replace(r"[^\pL\pN]+", "", regex=True)
