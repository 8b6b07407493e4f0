"""The table of merges and doubts, with the evidence in words."""

import numpy as np
import pandas as pd

from coatviz.corpus.people.candidates import likenesses
from coatviz.corpus.people.clustering import ROUNDS
from coatviz.corpus.people.names import Likeness, Name

MERGED, DOUBTFUL, SET_ASIDE = "merged", "kept apart", "set aside"
BY_THESAURUS = "your thesaurus"
COLUMNS = ["status", "inventor_a", "name_a", "inventor_b", "name_b", "likelihood", "evidence"]
DOUBT = (-1.0, 1.0)
"""Between these log odds the answer is in doubt, whichever way it went."""
LIKENESS_IN_WORDS = {
    Likeness.SAME: "same name",
    Likeness.SPACING: "same name, spaced or accented otherwise",
    Likeness.SUFFIX: "one has a suffix, such as Jr.",
    Likeness.FULLER: "one gives middle names more fully",
    Likeness.MIDDLE: "one has no middle name",
    Likeness.NICKNAME: "a short form of the first name",
    Likeness.INITIAL: "first name as an initial",
    Likeness.ORDER: "same names, ordered or divided otherwise",
    Likeness.SPELLING: "one letter differs",
    Likeness.UNLIKE: "alike as written on other records",
}


def worth_review(pairs: pd.DataFrame) -> pd.DataFrame:
    """Of one round's pairs, all but the plain cases."""
    is_plain_merge = pairs["merged"] & (pairs["likeness"] == Likeness.SAME) & (pairs["odds"] > DOUBT[1])
    return pairs[(pairs["odds"] > DOUBT[0]) & ~is_plain_merge]


def review_table(
    people: pd.DataFrame,
    named: pd.DataFrame,
    names: list[Name],
    weighed: list[pd.DataFrame],
    set_aside: pd.Series,
) -> pd.DataFrame:
    """`people` has a row a mention and `named` a row a person. The likeliest mistakes come first."""
    tables = [
        _spellings(people, named, names),
        pd.DataFrame({"status": SET_ASIDE, "name_a": set_aside.unique()}),
    ]
    tables[1]["evidence"] = "a company, a placeholder, or ignored by the thesaurus"
    if weighed:
        tables[:0] = [_merges(pd.concat(weighed), people, named), _doubts(weighed[-1], people, named, names)]
    table = pd.concat(tables, ignore_index=True).reindex(columns=COLUMNS)
    table = table.astype(dict.fromkeys(COLUMNS, "str") | {"likelihood": float})
    table = table.fillna({column: "" for column in COLUMNS if column != "likelihood"})
    # A spelling that a weighed merge explains needs no second row.
    explained = table[table["likelihood"].notna() & (table["status"] == MERGED)]
    known = pd.concat([explained["inventor_a"] + "\t" + explained[name] for name in ("name_a", "name_b")])
    table = table[table["likelihood"].notna() | ~(table["inventor_a"] + "\t" + table["name_b"]).isin(known)]
    chance_of_being_right = table["likelihood"].where(table["status"] == MERGED, 1 - table["likelihood"])
    return table.loc[chance_of_being_right.sort_values(kind="stable").index].reset_index(drop=True)


def _merges(pairs: pd.DataFrame, people: pd.DataFrame, named: pd.DataFrame) -> pd.DataFrame:
    pairs = pairs[pairs["merged"]]
    person = people["person"].to_numpy()[pairs["one"]]
    spellings = people.drop_duplicates(["person", "name"]).set_index(["person", "name"])["spelling"]
    one, other = (
        spellings.reindex(pd.MultiIndex.from_arrays([person, pairs[side]])) for side in ("name", "other_name")
    )
    ids = named["inventor"].iloc[person]
    rows = _rows(MERGED, ids, one, ids, other, _in_words(pairs)).assign(likelihood=_likelihood(pairs))
    return rows.drop_duplicates(["inventor_a", "name_a", "name_b"], keep="last")


def _doubts(
    pairs: pd.DataFrame, people: pd.DataFrame, named: pd.DataFrame, names: list[Name]
) -> pd.DataFrame:
    """For each person, the likeliest one with more records from whom they were kept apart."""
    person, records = people["person"].to_numpy(), named["records"].to_numpy()
    one, other = person[pairs["one"]], person[pairs["other"]]
    swap = (records[one] < records[other]) | ((records[one] == records[other]) & (one > other))
    pairs = pairs.assign(a=np.where(swap, other, one), b=np.where(swap, one, other))[one != other]
    seats = people[["person", "record"]]
    together = pairs[["a", "b"]].drop_duplicates().merge(seats, left_on="b", right_on="person")
    together = together.merge(seats, left_on=["a", "record"], right_on=["person", "record"])
    pairs = pairs[~(pairs["a"] * len(named) + pairs["b"]).isin(together["a"] * len(named) + together["b"])]
    is_ruled, has_ids = (
        np.isin(pairs["a"], person[given]) & np.isin(pairs["b"], person[given])
        for given in (people["ruled"].notna(), people["inventor_id"] != "")
    )
    # The closest two spellings were weighed, but the usual two are shown. John R. and John D. Hull are in
    # no doubt, though one of them is also plain John Hull.
    shown = likenesses(names, *(named["parsed"].iloc[pairs[side]] for side in "ab"))
    pairs = pairs.assign(likeness=shown, has_ids=has_ids)[~is_ruled & (has_ids | (shown != Likeness.UNLIKE))]
    pairs = pairs.sort_values("odds", ascending=False, kind="stable").drop_duplicates("b")
    clashes = (pairs["odds"] >= ROUNDS[-1]) & (pairs["likeness"] < Likeness.SPELLING) & ~pairs["has_ids"]
    evidence = (
        _in_words(pairs)
        + _say(pairs["has_ids"], "; but the file gives two ids")
        + _say(clashes, "; but their other spellings disagree")
    )
    a, b = (named.iloc[pairs[side]] for side in "ab")
    rows = _rows(DOUBTFUL, a["inventor"], a["name"], b["inventor"], b["name"], evidence)
    return rows.assign(likelihood=_likelihood(pairs))


def _spellings(people: pd.DataFrame, named: pd.DataFrame, names: list[Name]) -> pd.DataFrame:
    """Each spelling beside its person's usual one."""
    others = people[people["spelling"].array != named["spelling"].array.take(people["person"])]
    others = others.drop_duplicates(["person", "spelling"])
    usual = named.iloc[others["person"]]
    alike = likenesses(names, usual["parsed"], others["name"])
    why = np.select(
        [others["ruled"].notna(), others["inventor_id"] != "", alike == Likeness.SAME],
        [BY_THESAURUS, "the file gives one id", "same name, written otherwise"],
        pd.Series(alike).map(LIKENESS_IN_WORDS).to_numpy(object),
    )
    ids = usual["inventor"]
    return _rows(MERGED, ids, usual["spelling"], ids, others["spelling"], pd.Series(why))


def _rows(status: str, *columns: pd.Series) -> pd.DataFrame:
    """From each side's inventor and name, and the evidence."""
    labels = ["inventor_a", "name_a", "inventor_b", "name_b", "evidence"]
    rows = pd.DataFrame({label: column.array for label, column in zip(labels, columns, strict=True)})
    return rows.assign(status=status)


def _likelihood(pairs: pd.DataFrame) -> np.ndarray:
    return 1 / (1 + np.exp(-pairs["odds"].to_numpy()))


def _say(where: np.ndarray | pd.Series, words: str) -> pd.api.extensions.ExtensionArray:
    return pd.array(["", words], dtype="str").take(np.asarray(where, np.intp))


def _in_words(pairs: pd.DataFrame) -> pd.Series:
    is_unrelated = (pairs["colleagues"] == 0) & (pairs["group"] == 0) & (pairs["classes"] < 0.3)
    return (
        pairs["likeness"].map(LIKENESS_IN_WORDS).astype("str")
        + _say((pairs["commonness"] > -2) & (pairs["likeness"] != Likeness.INITIAL), "; a common name")
        + _say(pairs["commonness"] < -6, "; a rare name in these records")
        + _say(pairs["colleagues"] > 0, "; shared co-inventors")
        + _say(pairs["assignee"] > 0, "; same assignee")
        + _say(pairs["group"] > pairs["assignee"], "; related assignees")
        + _say(pairs["classes"] >= 0.3, "; similar classes")
        + _say(pairs["words"] >= 0.3, "; similar text")
        + _say(is_unrelated & (pairs["words"] < 0.3), "; little else in common")
        + _say(pairs["decades_apart"] > 0, "; many years apart")
    )
