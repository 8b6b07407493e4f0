"""Who is who: each mention's person, each person's id and name, and what to review."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.people.clustering import Clustering, Mentions
from coatviz.corpus.people.listing import list_names
from coatviz.corpus.people.names import Name, in_ordinary_case, tidy
from coatviz.corpus.people.review import review_table, worth_review
from coatviz.corpus.people.thesaurus import Rules
from coatviz.corpus.reading import cells
from coatviz.errors import CoatvizError


@dataclass(frozen=True, eq=False)
class People:
    person: np.ndarray
    """For each mention, its row of `table`, or -1 if it is no person."""
    table: pd.DataFrame
    """inventor and name, in the order of the ids."""
    review: pd.DataFrame
    listed: int
    """Names on records, before any merging. One in two scripts counts once."""
    notes: list[str]


def resolve_people(
    mentions: pd.DataFrame, table: pd.DataFrame, counts: sparse.csr_array, rules: Rules
) -> People:
    listing, names = list_names(mentions, table, rules)
    listed_as = listing["listed_as"].to_numpy()
    stands = listed_as == listing.index
    if not stands.any():
        raise CoatvizError(
            "No record names a person as its inventor. Check that the inventors' column is the right one: "
            "companies and placeholders are set aside."
        )
    people = listing[stands].reset_index(drop=True)
    pins, overruled = _pins(people)
    clustering = Clustering(
        Mentions(people["record"].to_numpy(), people["name"].to_numpy(), pins, names), table, counts
    )
    weighed = [worth_review(pairs) for pairs in clustering.rounds()]
    people["person"] = pd.factorize(clustering.person)[0]
    named = _identify(people, names, table["patent_id"]).sort_values("inventor")
    people["person"] = np.argsort(named.index)[people["person"]]
    named = named.reset_index(drop=True)
    person = np.where(listed_as < 0, -1, people["person"].to_numpy()[np.cumsum(stands)[listed_as] - 1])
    review = review_table(people, named, names, weighed, listing.loc[listed_as < 0, "spelling"])
    notes = _notes(listing, people, named, overruled)
    return People(person, named[["inventor", "name"]], review, int((~listing["second_script"]).sum()), notes)


def _pins(people: pd.DataFrame) -> tuple[np.ndarray, int]:
    """The thesaurus outranks the file's ids, but cannot make one person of two on a record."""
    ids = people["inventor_id"].replace("", None)
    ruled = people["ruled"].str.lower()
    if ruled.notna().any():
        # A rule for one spelling carries the others under the same id.
        ruled = ruled.fillna(ruled.groupby(ids).transform("first"))
    clashes = ruled.notna() & pd.DataFrame({"record": people["record"], "ruled": ruled}).duplicated()
    people.loc[clashes, "ruled"] = None
    return pd.factorize(("rule " + ruled.mask(clashes)).fillna("id " + ids))[0], int(clashes.sum())


def _identify(people: pd.DataFrame, names: list[Name], patent_ids: pd.Series) -> pd.DataFrame:
    """Each person's id and name, usual spelling, and its place in `names` (`parsed`).

    Namesakes are numbered from the one with most records.
    """

    def usual(column: str, rows: pd.DataFrame) -> pd.Series:
        numbers, values = pd.factorize(rows[column], sort=True)
        keys, uses = np.unique(rows["person"].to_numpy() * len(values) + numbers, return_counts=True)
        person, numbers = np.divmod(keys, max(1, len(values)))
        order = np.lexsort((-values.str.len().to_numpy()[numbers], -uses, person))
        best = order[np.unique(person[order], return_index=True)[1]]
        return pd.Series(values[numbers[best]], person[best], dtype="str")

    by_person = people.assign(patent=pd.factorize(patent_ids, sort=True)[0][people["record"]]).groupby(
        "person"
    )
    named = by_person.agg(records=("record", "size"), patent=("patent", "min"))
    named["spelling"] = usual("spelling", people)
    is_usual = people["spelling"].array == named["spelling"].array.take(people["person"])
    named["parsed"] = people[is_usual].groupby("person")["name"].first()
    ruled = usual("ruled", people.dropna(subset="ruled")).map(tidy)
    # VOSviewer writes its labels in lower case, so take the records' own spelling where they have it.
    written = people["spelling"][people["ruled"].notna()].unique().tolist()
    ruled = ruled.map({name.lower(): name for name in written}).fillna(ruled)
    named["name"] = ruled.reindex(named.index).fillna(named["spelling"]).astype("str")
    has_capitals = cells.matches(named["name"], r"\p{Lu}{2}")
    shown = zip(named["name"][has_capitals], named["parsed"][has_capitals], strict=True)
    named.loc[has_capitals, "name"] = [in_ordinary_case(text, names[number]) for text, number in shown]
    slugs = named["name"].str.lower().str.replace(r"[^\pL\pM\pN]+", "-", regex=True).str.strip("-")
    named["inventor"] = (
        usual("inventor_id", people[people["inventor_id"] != ""]).reindex(named.index).fillna(slugs)
    )
    named = named.sort_values(["records", "patent"], ascending=[False, True], kind="stable")
    for column, before, after in (("inventor", "~", ""), ("name", " (", ")")):
        rank = named.groupby(column, sort=False).cumcount() + 1
        named[column] = named[column].where(rank == 1, named[column] + before + rank.astype("str") + after)
    return named


def _notes(listing: pd.DataFrame, people: pd.DataFrame, named: pd.DataFrame, overruled: int) -> list[str]:
    listed_as = listing["listed_as"]
    is_usual = people["spelling"].array == named["spelling"].array.take(people["person"])
    figures = {
        "Names set aside as companies, placeholders or by the thesaurus": listing["spelling"][
            listed_as < 0
        ].nunique(),
        "Second listings of a person on one record (another script or spelling), counted once": (
            (listed_as >= 0) & (listed_as != listing.index)
        ).sum(),
        "People whose name is written in more than one way": people["person"][~is_usual].nunique(),
        "People who share a name with another, and are numbered": (
            named["name"].str.contains(r" \(\d+\)$").sum()
        ),
        "Names decided by your thesaurus": people["spelling"][people["ruled"].notna()].nunique(),
        "Mentions kept apart against the thesaurus, since both people are on one record": overruled,
    }
    return [f"{what}: {count:,}." for what, count in figures.items() if count]
