"""Dense copies of the counts that one patent's words need, and their upkeep."""

from typing import NamedTuple

import numpy as np

from coatviz.sampling.compiling import inlined
from coatviz.sampling.lanes import LANES, aligned_zeros, load, short_loop, spread, store
from coatviz.sampling.state import WIDTH, Documents, Groups, Priors, Topics, move_row_to_list, whole_blocks

WINDOW = 256
"""A longer list of groups is cut at random into windows of this size, and a word moves within its own. That
is still a Gibbs step, and it keeps a word's cost from growing with the square of the team."""


class Desk(NamedTuple):
    """A *seat* is a group's place in the window."""

    offer: np.ndarray
    """For each seat: its offer, P(g | patent), n_g, and its rate P(g | patent) / (n_g + α)."""
    chance: np.ndarray
    total: np.ndarray
    rate: np.ndarray
    by_seat: np.ndarray
    """n_gk as seats × slots, and again as slots × seats, so that both draws read along a row."""
    by_topic: np.ndarray
    used: np.ndarray
    """For each slot: Σ_g rate · n_gk, then α τ_k, then date factor / (n_k + V β)."""
    prior: np.ndarray
    scale: np.ndarray
    sums: np.ndarray


def new_desk(slots: int, window: int = WINDOW) -> Desk:
    seats = window + -window % LANES
    return Desk(
        offer=np.zeros(window, np.uint32),
        chance=aligned_zeros(seats),
        total=aligned_zeros(seats),
        rate=aligned_zeros(seats),
        by_seat=aligned_zeros(window, slots),
        by_topic=aligned_zeros(slots * seats),
        used=aligned_zeros(slots),
        prior=aligned_zeros(slots),
        scale=aligned_zeros(slots),
        sums=aligned_zeros(max(slots, seats)),
    )


@inlined
def topic_scale(topics: Topics, beta: float, period: int, topic: int, without: int) -> np.float32:
    smoothing = len(topics.word_counts) * beta - without
    return topics.date_factor[period, topic] / np.float32(topics.totals[topic] + smoothing)


@inlined
def seat_rate(desk: Desk, alpha: np.float32, seat: int, without: np.float32) -> np.float32:
    return desk.chance[seat] / (desk.total[seat] - without + alpha)


@inlined
def refresh_topics(desk: Desk, topics: Topics, priors: Priors, period: int) -> None:
    for topic in range(topics.marks[WIDTH]):
        short_loop(topic)
        desk.prior[topic] = priors.alpha * topics.mass[topic]
        desk.scale[topic] = topic_scale(topics, priors.beta, period, topic, 0)


@inlined
def open_desk(
    desk: Desk, documents: Documents, groups: Groups, alpha: float, seats: int, width: int
) -> float:
    """Spread the seated groups' lists over the desk, and return the sum of their rates."""
    for block in range(0, width, LANES):
        store(desk.used, block, spread(0.0))
    stride = whole_blocks(seats)
    store(desk.rate, stride - LANES, spread(0.0))
    rates = 0.0
    for seat in range(seats):
        group = documents.offer_group[desk.offer[seat]]
        desk.chance[seat] = documents.offer_chance[desk.offer[seat]]
        desk.total[seat] = groups.totals[group]
        desk.rate[seat] = rate = seat_rate(desk, np.float32(alpha), seat, np.float32(0))
        rates += rate
        for entry in range(groups.start[group], groups.start[group] + groups.length[group]):
            topic, count = groups.topic[entry], groups.counts[entry]
            desk.by_seat[seat, topic] = desk.by_topic[topic * stride + seat] = count
            desk.used[topic] += rate * count
    return rates


@inlined
def close_desk(desk: Desk, documents: Documents, groups: Groups, seats: int, width: int) -> None:
    stride = whole_blocks(seats)
    for seat in range(seats):
        group = documents.offer_group[desk.offer[seat]]
        groups.totals[group] = desk.total[seat]
        move_row_to_list(groups, group, desk.by_seat[seat], width if desk.total[seat] else 0)
        for entry in range(groups.start[group], groups.end[0]):
            desk.by_topic[groups.topic[entry] * stride + seat] = 0


@inlined
def count_word(
    desk: Desk, topics: Topics, stride: int, term: int, seat: int, topic: int, change: np.float32
) -> None:
    topics.word_counts[term, topic] += change
    topics.totals[topic] += change
    desk.by_seat[seat, topic] += change
    desk.by_topic[np.uint64(topic * stride + seat)] += change
    desk.used[topic] += change * desk.rate[seat]


@inlined
def resize_group(desk: Desk, alpha: np.float32, width: int, seat: int, change: np.float32) -> np.float32:
    """Change a group's n_g, and all that depends on it. Return the change in its rate."""
    desk.total[seat] += change
    rate = seat_rate(desk, alpha, seat, np.float32(0))
    step, desk.rate[seat] = rate - desk.rate[seat], rate
    for block in range(0, width, LANES):
        counts = load(desk.by_seat, seat * len(desk.used) + block)
        store(desk.used, block, load(desk.used, block) + counts * step)
    return step
