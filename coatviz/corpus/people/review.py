"""The table of merges and doubts, with the evidence in words."""

import numpy as np
import pandas as pd

from coatviz.corpus.people.names import LIKENESS_IN_WORDS, Likeness

MERGED, DOUBTFUL, SET_ASIDE = "merged", "kept apart", "set aside"
COLUMNS = ["status", "inventor_a", "name_a", "inventor_b", "name_b", "likelihood", "evidence"]
DOUBT = (-1.0, 1.0)
"""Between these log odds the answer is in doubt, whichever way it went."""


def worth_review(pairs: pd.DataFrame) -> pd.DataFrame:
    """Of one round's pairs, all but the plain cases."""
    is_plain_merge = pairs["merged"] & (pairs["likeness"] == Likeness.SAME) & (pairs["odds"] > DOUBT[1])
    return pairs[(pairs["odds"] > DOUBT[0]) & ~is_plain_merge]


def review_table(
    people: pd.DataFrame, named: pd.DataFrame, weighed: list[pd.DataFrame], set_aside: pd.Series
) -> pd.DataFrame:
    """`people` has a row a mention and `named` a row a person. The likeliest mistakes come first."""
    tables = [_spellings(people, named), pd.DataFrame({"status": SET_ASIDE, "name_a": set_aside.unique()})]
    tables[1]["evidence"] = "a company, a placeholder, or ignored by the thesaurus"
    if weighed:
        tables[:0] = [_merges(pd.concat(weighed), people, named), _doubts(weighed[-1], people, named)]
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
    ids = named["inventor"].array.take(people["person"].to_numpy()[pairs["one"]])
    spelling = people.drop_duplicates("name").set_index("name")["spelling"]
    return pd.DataFrame(
        {
            "status": MERGED,
            "inventor_a": ids,
            "name_a": spelling[pairs["name"]].array,
            "inventor_b": ids,
            "name_b": spelling[pairs["other_name"]].array,
            "likelihood": _likelihood(pairs),
            "evidence": _in_words(pairs).array,
        }
    ).drop_duplicates(["inventor_a", "name_a", "name_b"], keep="last")


def _doubts(pairs: pd.DataFrame, people: pd.DataFrame, named: pd.DataFrame) -> pd.DataFrame:
    """For each person, the likeliest one with more records from whom they were kept apart."""
    person, records = people["person"].to_numpy(), named["records"].to_numpy()
    one, other = person[pairs["one"]], person[pairs["other"]]
    swap = (records[one] < records[other]) | ((records[one] == records[other]) & (one > other))
    pairs = pairs.assign(a=np.where(swap, other, one), b=np.where(swap, one, other))[one != other]
    seats = people[["person", "record"]]
    together = pairs[["a", "b"]].drop_duplicates().merge(seats, left_on="b", right_on="person")
    together = together.merge(seats, left_on=["a", "record"], right_on=["person", "record"])
    pairs = pairs[~(pairs["a"] * len(named) + pairs["b"]).isin(together["a"] * len(named) + together["b"])]
    pairs = pairs.sort_values("odds", ascending=False, kind="stable").drop_duplicates("b")
    a, b = (named.iloc[pairs[side]] for side in "ab")
    is_ruled, has_id = (
        np.isin(pairs["a"], person[given]) & np.isin(pairs["b"], person[given])
        for given in (people["ruled"].notna(), people["inventor_id"] != "")
    )
    return pd.DataFrame(
        {
            "status": DOUBTFUL,
            "inventor_a": a["inventor"].array,
            "name_a": a["name"].array,
            "inventor_b": b["inventor"].array,
            "name_b": b["name"].array,
            "likelihood": _likelihood(pairs),
            "evidence": (_in_words(pairs) + _say(has_id, "; but the file gives two ids")).array,
        }
    )[~is_ruled]


def _spellings(people: pd.DataFrame, named: pd.DataFrame) -> pd.DataFrame:
    """Each spelling beside its person's usual one."""
    others = people[people["spelling"].array != named["spelling"].array.take(people["person"])]
    others = others.drop_duplicates(["person", "spelling"])
    usual = named.iloc[others["person"]]
    why = np.select(
        [others["ruled"].notna(), others["inventor_id"] != ""],
        ["your thesaurus", "the file gives one id"],
        "same name, written otherwise",
    )
    return pd.DataFrame(
        {
            "status": MERGED,
            "inventor_a": usual["inventor"].array,
            "name_a": usual["spelling"].array,
            "inventor_b": usual["inventor"].array,
            "name_b": others["spelling"].array,
            "evidence": why,
        }
    )


def _likelihood(pairs: pd.DataFrame) -> np.ndarray:
    return 1 / (1 + np.exp(-pairs["odds"].to_numpy()))


def _say(where: np.ndarray | pd.Series, words: str) -> pd.api.extensions.ExtensionArray:
    return pd.array(["", words], dtype="str").take(np.asarray(where, np.intp))


def _in_words(pairs: pd.DataFrame) -> pd.Series:
    is_unrelated = (pairs["colleagues"] == 0) & (pairs["group"] == 0) & (pairs["classes"] < 0.3)
    return (
        pd.Series(pd.array(LIKENESS_IN_WORDS, dtype="str").take(pairs["likeness"].to_numpy()))
        + _say(pairs["commonness"] > -2, "; a common name")
        + _say(pairs["commonness"] < -6, "; a rare name")
        + _say(pairs["colleagues"] > 0, "; shared co-inventors")
        + _say(pairs["assignee"] > 0, "; same assignee")
        + _say(pairs["group"] > pairs["assignee"], "; related assignees")
        + _say(pairs["classes"] >= 0.3, "; similar classes")
        + _say(pairs["words"] >= 0.3, "; similar text")
        + _say(is_unrelated & (pairs["words"] < 0.3), "; little else in common")
        + _say(pairs["decades_apart"] > 0, "; many years apart")
    )
