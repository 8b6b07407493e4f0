"""Where a patent can be read in full."""

import numpy as np
import pandas as pd

from coatviz.corpus.corpus import Corpus
lazy from coatviz.corpus.reading import number_key

GOOGLE_PATENTS = "https://patents.google.com/patent/"
_NUMBER = r"(?:RE|PP|[DHT])?\d{4,}(?:[A-Z]\d?)?"


def source_links(corpus: Corpus, patents: np.ndarray | list[int]) -> pd.Series:
    """The file's own link, else Google Patents for a number that names its country, else ""."""
    rows = corpus.patents[["patent_id", "link"]].iloc[patents].reset_index(drop=True)
    keys = number_key(rows["patent_id"])
    made = (GOOGLE_PATENTS + keys).where(
        keys.str.fullmatch(f"[A-Z]{{2}}{_NUMBER}") & ~keys.str.fullmatch(_NUMBER), ""
    )
    return rows["link"].where(rows["link"] != "", made)


def source_of(corpus: Corpus, patent: int) -> tuple[str, str]:
    """What to call the link, and its address. A number with no country is a guess, and says so."""
    if address := source_links(corpus, [patent]).iat[0]:
        return "Read it in full", address
    key = number_key(corpus.patents["patent_id"].iloc[[patent]])
    guess = f"{GOOGLE_PATENTS}US{key.iat[0]}" if key.str.fullmatch(_NUMBER).iat[0] else ""
    return "Look it up as a US number", guess
