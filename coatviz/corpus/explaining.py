"""What the analyst is told about how records became a corpus."""

import numpy as np
import pandas as pd

from coatviz.corpus.reading.records import LEFT_OUT_COLUMNS
from coatviz.corpus.words.languages import LANGUAGE_NAMES


def why_no_words(had_words: bool) -> str:
    if had_words:
        return "Your stop words and frequency limits leave no words. Loosen them, or go back to automatic."
    return (
        "The titles and abstracts hold only stop words, boilerplate and numbers, so there are no topics. "
        "Check that the text columns are the right ones."
    )


def left_out(
    table: pd.DataFrame, named: np.ndarray, with_people: np.ndarray, kept: np.ndarray
) -> pd.DataFrame:
    """The rows not `kept`. `named` are those with any name, and `with_people` those with a person."""
    reasons = np.full(len(table), "no inventors", object)
    reasons[named] = "no person among its inventors"
    reasons[with_people] = "no words left after stop words and frequency limits"
    is_blank = ((table["title"] == "") & (table["abstract"] == "")).to_numpy(bool)
    reasons[with_people[is_blank[with_people]]] = "no title or abstract"
    return table.assign(reason=pd.array(reasons, dtype="str"))[LEFT_OUT_COLUMNS].drop(index=kept)


def family_notes(patents: pd.DataFrame) -> list[str]:
    grouped = patents[patents["grouped_by"] != ""]
    if grouped.empty:
        return []
    rules = ", ".join(f"{rule} ({count:,})" for rule, count in grouped["grouped_by"].value_counts().items())
    return [f"{len(grouped):,} records count as {grouped['document'].nunique():,} inventions, by {rules}."]


def language_notes(languages: np.ndarray) -> list[str]:
    shares = pd.Series(languages).value_counts(normalize=True)
    if shares.iloc[0] > 0.99:
        return []
    mix = ", ".join(f"{LANGUAGE_NAMES[code]} {share:.0%}" for code, share in shares[shares >= 0.005].items())
    return [
        f"The texts are in {mix}. Words are not translated, so a subject may have a topic in each language."
    ]
