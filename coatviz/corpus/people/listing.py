"""The names on each record, made ready for clustering: tidied, parsed, and listed once."""

import numpy as np
import pandas as pd

from coatviz.corpus.people.companies import are_not_people
from coatviz.corpus.people.names import Name, parse, tidy
from coatviz.corpus.people.scripts import latin_twins
from coatviz.corpus.people.thesaurus import Rules, replacements


def list_names(mentions: pd.DataFrame, table: pd.DataFrame, rules: Rules) -> tuple[pd.DataFrame, list[Name]]:
    """A row a mention, and the parsed names.

    The columns are record, spelling, name (a place in the list), inventor_id, ruled (what the thesaurus
    replaces it by), second_script, and listed_as (the mention that stands for it: itself, a twin on its
    record, or -1 if it is no person).
    """
    record = mentions["record"].to_numpy(np.int64)
    numbers = mentions.groupby(["name", "order"], sort=False).ngroup().to_numpy()
    distinct = mentions.iloc[np.unique(numbers, return_index=True)[1]]
    tidied = [tidy(name) for name in distinct["name"].tolist()]
    places: dict[Name, int] = {}
    parsed = [
        places.setdefault(name, len(places))
        for name in map(parse, tidied, distinct["order"].tolist(), strict=True)
    ]
    spellings = pd.Series(tidied, dtype="str")
    listing = pd.DataFrame(
        {
            "record": record,
            "spelling": spellings.array.take(numbers),
            "name": np.array(parsed, np.int64)[numbers],
            "inventor_id": mentions["inventor_id"].array,
        }
    )
    patent_ids = pd.Series(table["patent_id"].array.take(record))
    listing["ruled"] = replacements(rules, listing["spelling"], patent_ids)
    is_person = np.where(
        listing["ruled"].isna(),
        ~are_not_people(spellings, table["assignee"])[numbers],
        listing["ruled"] != "",
    )
    people = listing[is_person]
    twins = latin_twins(people["record"].to_numpy(), people["spelling"])
    listing[["listed_as", "second_script"]] = -1, False
    listing.loc[is_person, "listed_as"] = _first_listings(people, twins, list(places))
    listing.loc[is_person, "second_script"] = twins >= 0
    _read_in_latin(listing)
    return listing, list(places)


def _first_listings(people: pd.DataFrame, twins: np.ndarray, names: list[Name]) -> np.ndarray:
    """A record may give one person in two scripts, or in two spellings that parse alike."""
    rows = np.where(twins < 0, np.arange(len(people)), twins)
    # "Lü, X." and "Lu, X." are more likely two people.
    is_full = np.array([len(name.first) != 1 for name in names])[people["name"]]
    identity = people["name"].where(is_full, len(names) + np.arange(len(people)))
    identity = identity.where(people["inventor_id"] == "", -1 - pd.factorize(people["inventor_id"])[0])
    keys = people["record"].to_numpy() * 2**32 + identity.to_numpy()
    _, first, which = np.unique(keys, return_index=True, return_inverse=True)
    return people.index.to_numpy()[first[which][rows]]


def _read_in_latin(listing: pd.DataFrame) -> None:
    """A name that one record gives in both scripts is read in Latin letters where another has it alone."""
    name, listed_as = listing["name"].to_numpy(), listing["listed_as"].to_numpy()
    is_twin = listing["second_script"].to_numpy()
    if not is_twin.any():
        return
    readings = pd.DataFrame({"other": name[is_twin], "latin": name[listed_as[is_twin]]}).value_counts()
    usual = readings.reset_index().drop_duplicates("other").set_index("other")["latin"]
    listing["name"] = listing["name"].map(usual).fillna(listing["name"]).astype(np.int64)
