"""Which names are worth comparing, and how many namesakes each should have."""

from collections import defaultdict
from itertools import combinations, product

import numpy as np
import pandas as pd

from coatviz.corpus.people.names import Likeness, Name, full_forms, letters, likeness, plain

MOST_VARIANTS = 60
"""An initial that fits more full names than this says nothing, and neither does any larger set of variants."""
RARE_SURNAME, RARE_FIRST_NAME, RARE_INITIAL = 1e-5, 1e-4, 0.04
"""The share of all people taken to bear a name that no one else in the corpus has."""
WIDESPREAD = frozenset(
    """wang li zhang liu chen yang huang zhao wu zhou xu sun ma zhu hu guo he lin gao luo zheng liang xie song tang
    han feng cao deng yu lu jiang wei chang chan wong cheng tsai hsu kim lee park choi jung kang cho yoon jang lim
    sato suzuki takahashi tanaka watanabe ito yamamoto nakamura kobayashi kato yoshida yamada saito nguyen tran
    kumar singh sharma patel gupta shah khan smith johnson williams brown jones miller davis wilson anderson
    muller mueller schmidt schneider fischer garcia rodriguez martinez lopez silva ivanov""".split()  # noqa: SIM905
)
"""Surnames that are common in the world, which a small corpus cannot show by itself."""
WIDESPREAD_NAMESAKES = 0.3


def alike_names(names: list[Name]) -> pd.DataFrame:
    """one, other and likeness, for each two different names that could be one person's."""
    by_surname = defaultdict(list)
    for number, name in enumerate(names):
        by_surname[plain(name.surname)].append(number)
    pairs: set[tuple[int, int]] = set()
    for numbers in by_surname.values():
        if len(numbers) > 1:
            pairs.update(_within_surname(names, numbers))
    # Another order, or another cut between given names and surname.
    for keys in (
        [" ".join(sorted((name.surname, *name.given))) for name in names],
        list(map(letters, names)),
    ):
        shared = pd.Series(keys).loc[lambda keys: keys.duplicated(keep=False)]
        for numbers in shared.index.groupby(shared).values():
            pairs.update(combinations(numbers.tolist()[:MOST_VARIANTS], 2))
    rows = [(one, other, likeness(names[one], names[other])) for one, other in sorted(pairs)]
    table = pd.DataFrame(np.array(rows, np.int64).reshape(-1, 3), columns=["one", "other", "likeness"])
    return table[table["likeness"] != Likeness.UNLIKE]


def _within_surname(names: list[Name], numbers: list[int]) -> set[tuple[int, int]]:
    buckets = defaultdict(list)
    initials, full = defaultdict(list), defaultdict(list)
    for number in numbers:
        first = names[number].first
        (initials if len(first) == 1 else full)[first[:1]].append(number)
        for key in {
            plain(first)[:6],
            plain("".join(names[number].given))[:6],
            *(f[:6] for f in full_forms(first)),
        }:
            buckets[key].append(number)
    pairs = {
        pair
        for bucket in buckets.values()
        if len(bucket) <= 4 * MOST_VARIANTS
        for pair in combinations(bucket, 2)
    }
    for letter, short in initials.items():
        if len(full[letter]) <= MOST_VARIANTS:
            pairs.update((min(pair), max(pair)) for pair in product(short, full[letter]))
    return pairs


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
