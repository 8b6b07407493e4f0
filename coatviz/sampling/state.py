"""The arrays that kernels work on, and their upkeep."""

from typing import NamedTuple

import numpy as np

from coatviz.sampling.chance import below
from coatviz.sampling.compiling import inlined, kernel
from coatviz.sampling.lanes import LANES, aligned_zeros, lanes_at_most, load, lowest_bit, spread, store


class Documents(NamedTuple):
    """Each document's words, and the groups that it offers them."""

    word_start: np.ndarray
    words: np.ndarray
    offer_start: np.ndarray
    offer_group: np.ndarray
    offer_chance: np.ndarray
    """P(group | document)."""
    period: np.ndarray
    """The slice of the date range that holds each document. 0 is undated."""


class Assignments(NamedTuple):
    """What each word has picked. All counts follow from these."""

    topic: np.ndarray
    offer: np.ndarray


class Priors(NamedTuple):
    alpha: float
    beta: float
    gamma: float
    densities: np.ndarray
    """Eras × periods: the tempered factor of each date density that a topic may have."""


class Topics(NamedTuple):
    """Topics live in slots. One empty slot, the spare, stands for all unused topics and holds τ_new."""

    word_counts: np.ndarray
    """n_kw, as terms × slots."""
    totals: np.ndarray
    """n_k."""
    mass: np.ndarray
    """τ_k. While tables move, τ is integrated out and this holds m_k, with γ in the spare."""
    era: np.ndarray
    """Each slot's row of `Priors.densities`, or FREE."""
    date_factor: np.ndarray
    """Periods × slots, zero in a free slot."""
    marks: np.ndarray
    """At SPARE, the spare slot (NO_SPARE where K is fixed); at WIDTH, the whole blocks of slots in use."""


class Groups(NamedTuple):
    """n_gk, as a short list for each group. A changed list is written anew at the end of the pool."""

    totals: np.ndarray
    start: np.ndarray
    length: np.ndarray
    topic: np.ndarray
    counts: np.ndarray
    end: np.ndarray


FREE = NO_SPARE = -1
SPARE, WIDTH = 0, 1
ALL_SLOTS = 2**16


def new_groups(totals: np.ndarray, pool: int) -> Groups:
    starts, lengths = np.zeros(len(totals), np.uint32), np.zeros(len(totals), np.uint16)
    return Groups(
        totals, starts, lengths, np.empty(pool, np.uint16), np.empty(pool, np.uint32), np.zeros(1, np.int64)
    )


def repacked(groups: Groups, room: int) -> Groups:
    """The same lists, end to end in group order, in a pool with room for so many more entries."""
    fresh = new_groups(groups.totals, int(groups.length.sum()) + room)
    _copy_lists(groups, fresh)
    return fresh


@kernel
def _copy_lists(source: Groups, target: Groups) -> None:
    end = 0
    for group in range(len(source.totals)):
        target.start[group], target.length[group] = end, source.length[group]
        for entry in range(source.start[group], source.start[group] + source.length[group]):
            target.topic[end], target.counts[end] = source.topic[entry], source.counts[entry]
            end += 1
    target.end[0] = end


@inlined
def whole_blocks(count: int) -> int:
    return (count + LANES - 1) & -LANES


@inlined
def set_era(topics: Topics, priors: Priors, slot: int, era: int) -> None:
    topics.era[slot] = era
    for period in range(len(topics.date_factor)):
        topics.date_factor[period, slot] = 0 if era == FREE else priors.densities[era, period]


@inlined
def claim_slot(topics: Topics, priors: Priors, stream: np.ndarray) -> int:
    """Take the lowest free slot, with an era from the prior. FREE if there is none."""
    for slot in range(len(topics.era)):
        if topics.era[slot] == FREE:
            set_era(topics, priors, slot, below(stream, len(priors.densities)))
            topics.marks[WIDTH] = max(topics.marks[WIDTH], whole_blocks(slot + 1))
            return slot
    return FREE


@inlined
def free_slot(topics: Topics, priors: Priors, slot: int) -> None:
    topics.mass[slot] = 0
    set_era(topics, priors, slot, np.int64(FREE))


@inlined
def move_row_to_list(groups: Groups, group: int, row: np.ndarray, width: int) -> None:
    """Make the counts in `row` the group's list, in topic order, and leave the row empty."""
    end = groups.end[0]
    groups.start[group] = end
    for block in range(0, width, LANES):
        filled = lanes_at_most(spread(1.0), load(row, block)) & 0xFFFF
        while filled:
            topic = block + lowest_bit(filled)
            groups.topic[end] = topic
            groups.counts[end] = row[topic]
            end += 1
            filled &= filled - 1
        store(row, block, spread(0.0))
    groups.length[group] = end - groups.start[group]
    groups.end[0] = end


def in_group_order(offer_group: np.ndarray, offers: np.ndarray, totals: np.ndarray) -> np.ndarray:
    """The words, group after group, given each one's offer and each group's number of words."""
    order, cursor = np.empty(len(offers), np.uint32), (np.cumsum(totals) - totals).astype(np.uint32)
    _deal_words(offer_group, offers, cursor, order)
    return order


def counted_groups(totals: np.ndarray, order: np.ndarray, word_topics: np.ndarray, slots: int) -> Groups:
    """Every list afresh, from the words in the `order` of their groups."""
    groups = new_groups(totals, len(order))
    _count_groups(groups, order, word_topics, aligned_zeros(slots))
    return groups


@kernel
def _deal_words(offer_group: np.ndarray, offers: np.ndarray, cursor: np.ndarray, order: np.ndarray) -> None:
    for word in range(len(offers)):
        group = offer_group[offers[word]]
        order[cursor[group]] = word
        cursor[group] += 1


@kernel
def _count_groups(groups: Groups, order: np.ndarray, word_topics: np.ndarray, row: np.ndarray) -> None:
    position = 0
    for group in range(len(groups.totals)):
        highest = -1
        for index in range(position, position + groups.totals[group]):
            topic = word_topics[order[index]]
            row[topic] += 1
            highest = max(highest, topic)
        position += groups.totals[group]
        move_row_to_list(groups, group, row, highest + 1)


@kernel
def count_topics(topics: Topics, words: np.ndarray, word_topics: np.ndarray) -> None:
    for word in range(len(words)):
        topics.word_counts[words[word], word_topics[word]] += 1
        topics.totals[word_topics[word]] += 1
