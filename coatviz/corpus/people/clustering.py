"""Mentions -> people. Sure groups come first, then rounds that join the likeliest and pool their evidence."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd
from scipy import sparse

from coatviz.corpus.corpus import incidence
from coatviz.corpus.groups import linked
from coatviz.corpus.people.candidates import alike_names, namesakes
from coatviz.corpus.people.evidence import Traits, gather, log_odds
from coatviz.corpus.people.names import Likeness, Name, likeness

ROUNDS = (2.5, 1.0, 0.4)
"""The least log odds for a merge in each round. All are above 0: a wrong merge is the worse mistake."""
HOPELESS = -2.0
"""A pair with lower odds than this is not weighed again."""
LARGEST = 6
"""A group is compared with this many of a name's largest groups, and with its neighbours by assignee."""
NEIGHBOURS = 3
PAIRS_AT_ONCE = 50_000
COMMON_NAME = 0.3
WITNESSES = 12
"""How many of its team can vouch for a mention at the start, so that cost is not quadratic in the team."""


@dataclass(frozen=True)
class Mentions:
    """Sorted by record."""

    record: np.ndarray
    name: np.ndarray
    """A place in `names`."""
    pin: np.ndarray
    """Who the file or the analyst says this is, or -1. One pin is one person, and two are two."""
    names: list[Name]


class Clustering:
    def __init__(self, mentions: Mentions, table: pd.DataFrame, counts: sparse.csr_array) -> None:
        self.mentions = mentions
        names = mentions.names
        self.short_name = pd.factorize(pd.Series([f"{name.first} {name.surname}" for name in names]))[0]
        self.has_middle = np.array([len(name.given) > 1 for name in names])
        self.namesakes = namesakes(names)
        teams = incidence(mentions.record, self.short_name[mentions.name], (len(table), len(names)))
        trust = np.ones(len(names), np.float32)
        trust[self.short_name] = 1 / (1 + self.namesakes["expected"].to_numpy() / COMMON_NAME)
        self.traits = Traits.of(table, teams, trust, counts)
        self.alike = alike_names(names)
        self.likeness = cache(lambda one, other: likeness(names[one], names[other]))
        assignees = self.traits.assignees
        self.assignee = np.where(
            np.diff(assignees.indptr), np.append(assignees.indices, 0)[assignees.indptr[:-1]], -1
        )
        self.person = self._sure_groups()
        """For each mention, the number of one mention of its person."""

    def rounds(self) -> Iterator[pd.DataFrame]:
        """Merge, round by round. Each round gives the pairs that it weighed, their evidence and `merged`."""
        pairs = self._candidates()
        for least in ROUNDS:
            if pairs.empty:
                return
            size = len(self.person)
            members = incidence(self.person, self.mentions.record, (size, self.traits.teams.shape[0]))
            evidence = self._evidence(pairs, members)
            odds = log_odds(evidence)
            merged = self._merge(pairs, odds, least, members)
            yield pd.concat(
                [evidence, pairs[["one", "other", "name", "other_name", "likeness"]]], axis=1
            ).assign(odds=odds, merged=merged)
            pairs = pairs[odds > HOPELESS]
            pairs = _distinct(pairs.assign(one=self.person[pairs["one"]], other=self.person[pairs["other"]]))

    def _evidence(self, pairs: pd.DataFrame, members: sparse.csr_array) -> pd.DataFrame:
        """In parts, to bound memory. They go by name, so that few groups are summed up in two of them."""
        shape = len(self.person), len(self.short_name)
        own = incidence(self.person, self.short_name[self.mentions.name], shape)
        by_name = np.argsort(self.short_name[pairs["name"]], kind="stable")
        parts = (pairs.take(by_name[at : at + PAIRS_AT_ONCE]) for at in range(0, len(pairs), PAIRS_AT_ONCE))
        with ThreadPoolExecutor(2) as pool:
            found = pool.map(partial(gather, self.traits, members, own), parts, buffersize=2)
            return pd.concat(found).sort_index()

    def _sure_groups(self) -> np.ndarray:
        """One pin; or one name, with the same colleague and, if both names are common, the same assignee."""
        record, name, pin = self.mentions.record, self.mentions.name, self.mentions.pin
        is_twice = pd.Series(record * len(self.short_name) + name).duplicated(keep=False).to_numpy()
        is_open = (pin < 0) & (np.bincount(name)[name] > 1) & ~is_twice
        is_common = self.namesakes["expected"].to_numpy()[name] > COMMON_NAME
        start = np.searchsorted(record, record)
        size = np.bincount(record)[record]
        mentions, keys = [np.flatnonzero(pin >= 0)], [-1 - pin[pin >= 0].astype(np.int64)]
        for seat in range(WITNESSES):
            vouched = np.flatnonzero(is_open & (size > seat) & (start + seat != np.arange(len(record))))
            witness = start[vouched] + seat
            mentions.append(vouched)
            key = name[vouched].astype(np.int64) * len(self.short_name) + self.short_name[name[witness]]
            assignee = np.where(
                is_common[vouched] & is_common[witness], self.assignee[record[vouched]] + 2, 0
            )
            keys.append(key * (self.traits.assignees.shape[1] + 2) + assignee)
        return linked(len(record), np.concatenate(mentions), np.concatenate(keys))

    def _candidates(self) -> pd.DataFrame:
        groups = pd.DataFrame(
            {
                "group": self.person,
                "name": self.mentions.name,
                "assignee": self.assignee[self.mentions.record],
            }
        ).drop_duplicates(["group", "name"])
        groups["size"] = np.bincount(self.person)[groups["group"]]
        groups = groups.sort_values("size", ascending=False, kind="stable")
        largest = groups.groupby("name").head(LARGEST)[["group", "name"]]
        same = np.unique(groups["name"][groups["name"].duplicated()])
        links = pd.concat(
            [
                self.alike,
                self.alike.rename(columns={"one": "other", "other": "one"}),
                pd.DataFrame({"one": same, "other": same, "likeness": int(Likeness.SAME)}),
            ]
        ).rename(columns={"one": "name", "other": "other_name"})
        found = [
            groups[["group", "name"]]
            .merge(links)
            .merge(largest.rename(columns={"group": "other", "name": "other_name"}))
        ]
        in_line = groups.sort_values(["name", "assignee"])[["group", "name"]]
        for step in range(1, NEIGHBOURS + 1):
            ahead = in_line.shift(-step, fill_value=-1)
            beside = in_line.assign(
                other=ahead["group"], other_name=ahead["name"], likeness=int(Likeness.SAME)
            )
            found.append(beside[beside["name"] == beside["other_name"]])
        pairs = _distinct(pd.concat(found, ignore_index=True).rename(columns={"group": "one"}))
        one, other = pairs["name"].to_numpy(), pairs["other_name"].to_numpy()
        for column, values in self.namesakes.items():
            pairs[column] = np.maximum(values.to_numpy()[one], values.to_numpy()[other])
        return pairs.assign(same_middle=self.has_middle[one] & self.has_middle[other])

    def _merge(
        self, pairs: pd.DataFrame, odds: np.ndarray, least: float, members: sparse.csr_array
    ) -> np.ndarray:
        """Join the likeliest first, unless the two share a patent, or their pins or names clash."""
        names = incidence(self.person, self.mentions.name, (len(self.person), len(self.short_name)))
        pins = np.full(len(self.person), -1)
        np.maximum.at(pins, self.person, self.mentions.pin)
        parent: dict[int, int] = {}
        known: dict[int, tuple[set[int], set[int]]] = {}

        def root(group: int) -> int:
            while group in parent:
                group = parent[group]
            if group not in known:
                known[group] = _row(members, group), _row(names, group)
            return group

        merged = np.zeros(len(pairs), bool)
        # Christina and Christine may be sisters in one lab, so a misspelling is left to the analyst.
        likely = np.flatnonzero((odds >= least) & (pairs["likeness"] < Likeness.SPELLING))
        likely = likely[np.argsort(-odds[likely], kind="stable")]
        for row, one, other in zip(
            likely.tolist(), *pairs[["one", "other"]].to_numpy()[likely].T.tolist(), strict=True
        ):
            one, other = root(one), root(other)
            if one == other or (pins[one] >= 0 and pins[other] >= 0):
                continue
            if len(known[one][0]) < len(known[other][0]):
                one, other = other, one
            (records, forms), (other_records, other_forms) = known[one], known[other]
            if records.isdisjoint(other_records) and all(
                self.likeness(a, b) < Likeness.SPELLING for a in forms for b in other_forms - forms
            ):
                parent[other], pins[one], merged[row] = one, max(pins[one], pins[other]), True
                records |= other_records
                forms |= other_forms
        roots = np.arange(len(self.person))
        roots[list(parent)] = [root(group) for group in parent]
        self.person = roots[self.person]
        return merged


def _row(matrix: sparse.csr_array, row: int) -> set[int]:
    return set(matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].tolist())


def _distinct(pairs: pd.DataFrame) -> pd.DataFrame:
    """Each two groups once, by their closest names."""
    one, other = pairs["one"].to_numpy(), pairs["other"].to_numpy()
    one, other = np.minimum(one, other), np.maximum(one, other)
    order = np.argsort(pairs["likeness"].to_numpy(np.int8), kind="stable")
    order = order[(one != other)[order] & ~pd.Index((one * 2**32 + other)[order]).duplicated()]
    return pairs.assign(one=one, other=other).take(order).reset_index(drop=True)
