"""Patent numbers, however they are punctuated."""

import pandas as pd
import pyarrow.compute as pc

from coatviz.corpus.reading.cells import arrow, change, replace, series

URL_PREFIX = r"(?i)^(https?://((dx\.)?doi|openalex)\.org/|doi:\s*)"


def number_key(ids: pd.Series) -> pd.Series:
    """Each number in capitals, with only its letters and digits: `US-12,219,082-B2` gives `US12219082B2`."""
    ids = ids.astype("str").fillna("")
    ids = change(ids, r"[^ -~]", lambda some: some.str.normalize("NFKC"))
    return replace(replace(ids, URL_PREFIX).str.upper(), r"[^\pL\pN]+")


def number_parts(keys: pd.Series) -> pd.DataFrame:
    """The country, serial and kind of each key: `US08420883B2` gives `US`, `8420883` and `B2`.

    A key that is no patent number is all serial.
    """
    pattern = r"^(?P<country>[A-Z]{2})??(?P<series>RE|PP|[DHT])?0*(?P<digits>\d{4,})(?P<kind>[A-Z]\d?)?$"
    found = pc.extract_regex(arrow(keys).combine_chunks(), pattern)
    country, letters, digits, kind = (series(part, keys.index) for part in found.flatten())
    return pd.DataFrame(
        {"country": country, "serial": (letters + digits).mask(digits == "", keys), "kind": kind}
    )
