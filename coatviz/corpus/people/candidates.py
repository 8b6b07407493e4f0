"""Which names are worth comparing, and how many namesakes each should have."""

import numpy as np
import pandas as pd

from coatviz.corpus.people.names import Likeness, Name, full_forms, letters, likeness, plain

MOST_VARIANTS = 100
"""A first name or initial that fits more names with one surname than this says nothing."""
RARE_SURNAME, RARE_FIRST_NAME, RARE_INITIAL = 1e-5, 1e-4, 0.04
"""The share of all people taken to bear a name that no one else in the corpus has."""
WIDESPREAD = frozenset(
    """
    wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he lin gao luo zheng liang xie song
    tang han feng cao deng yu lu jiang wei chang chan wong cheng tsai hsu kim lee park choi jung kang cho
    yoon jang lim sato suzuki takahashi tanaka watanabe ito yamamoto nakamura kobayashi kato yoshida yamada
    saito nguyen tran kumar singh sharma patel gupta shah khan smith johnson williams brown jones miller
    davis wilson anderson muller mueller schmidt schneider fischer garcia rodriguez martinez lopez silva
    ivanov
    """.split()  # noqa: SIM905
)
"""Surnames that are common in the world, which a small corpus cannot show by itself."""
WIDESPREAD_NAMESAKES = 0.3


def alike_names(names: list[Name]) -> pd.DataFrame:
    """one, other and likeness, for each two different names that could be one person's."""
    surname_numbers, surnames = pd.factorize(np.array([name.surname for name in names], object))
    surname = pd.factorize(np.array(list(map(plain, surnames)), object))[0][surname_numbers]
    first_numbers, firsts = pd.factorize(np.array([name.first for name in names], object))
    # "Bob" is filed under "robert" too, and a long name under its opening, in case its end is misspelt.
    filed = pd.Series([[plain(form)[:7] for form in full_forms(first)] for first in firsts]).explode()
    keys = pd.DataFrame({"first": filed.index, "key": pd.factorize(filed)[0]}).drop_duplicates()
    table = pd.DataFrame({"name": np.arange(len(names)), "surname": surname, "first": first_numbers})
    by_first = table.merge(keys)
    # Another order, or another cut between given names and surname.
    in_any_order, in_one_run = (
        table.assign(surname=0, key=pd.factorize(np.array(texts, object))[0])
        for texts in (
            [" ".join(sorted((name.surname, *name.given))) for name in names],
            list(map(letters, names)),
        )
    )
    by_initial = table.assign(key=np.array([ord(first[:1] or " ") for first in firsts])[first_numbers])
    is_initial = np.array([len(first) == 1 for first in firsts])[first_numbers]
    sides = [(side, side) for side in (by_first, in_any_order, in_one_run)]
    pairs = np.concatenate([_sharing_key(*side) for side in [*sides, (by_initial[is_initial], by_initial)]])
    one, other = np.divmod(np.unique(pairs.min(axis=1) * len(names) + pairs.max(axis=1)), len(names))
    found = likenesses(names, one, other)
    return pd.DataFrame({"one": one, "other": other, "likeness": found})[found != Likeness.UNLIKE]


def likenesses(names: list[Name], one: np.ndarray | pd.Series, other: np.ndarray | pd.Series) -> np.ndarray:
    """For each two places in `names`."""
    places = zip(one.tolist(), other.tolist(), strict=True)
    return np.array([likeness(names[a], names[b]) for a, b in places], np.int8)


def _sharing_key(left: pd.DataFrame, right: pd.DataFrame) -> np.ndarray:
    """Each two different names with one surname and key."""
    left, right = (
        pd.DataFrame({"name": side["name"], "key": side["surname"] * 2**32 + side["key"]})
        for side in (left, right)
    )
    right = right[right.groupby("key")["name"].transform("size") <= MOST_VARIANTS]
    pairs = left.merge(right, on="key")[["name_x", "name_y"]].to_numpy()
    return pairs[pairs[:, 0] != pairs[:, 1]]


def namesakes(names: list[Name]) -> pd.DataFrame:
    """For each name: how many others in the corpus should share its first name and surname by chance
    (`expected`), and how many different middle initials are seen with those two (`middles`)."""
    table = pd.DataFrame(
        {
            "surname": pd.factorize(pd.Series([name.surname for name in names], dtype="str"))[0],
            "first": pd.Series([name.first for name in names], dtype="str"),
            "middle": pd.Series(
                [name.given[1][0] if name.given[1:] else None for name in names], dtype="str"
            ),
        }
    )
    people = table.drop_duplicates(["surname", "first"])

    def share(values: pd.Series, among: pd.Series, rare: float) -> np.ndarray:
        return (values.map(among.value_counts()).to_numpy(float) - 1) / len(people) + rare

    first = share(table["first"], people["first"], RARE_FIRST_NAME)
    initial = share(table["first"].str[:1], people["first"].str[:1], 0).clip(min=RARE_INITIAL)
    length = table["first"].str.len().to_numpy()
    # A name in Han or Hangul is not taken apart, and counts as a rare surname with any first name.
    first = np.select([length == 0, length == 1], [RARE_INITIAL, initial], first)
    expected = len(people) * share(table["surname"], people["surname"], RARE_SURNAME) * first
    is_numbered = np.array([name.suffix.isdigit() for name in names])
    least = WIDESPREAD_NAMESAKES * np.array([name.surname in WIDESPREAD for name in names])
    return pd.DataFrame(
        {
            "expected": np.maximum(expected, least * np.where(length == 1, 20, 1)) * ~is_numbered,
            "middles": table.groupby(["surname", "first"])["middle"].transform("nunique"),
        }
    )
