"""The paper's equation 4: draw each word's group and topic together.

    weight(g, k) = P(g | patent) · (n_gk + α τ_k) / (n_g + α) · (n_kw + β) / (n_k + V β) · date factor of k

The topic is drawn from the sum over groups and then the group given the topic, at O(groups + K) a word. The spare
slot has no counts and τ_new, so the same line gives the weight of a new topic.
"""

from typing import NamedTuple

import numpy as np

from coatviz.sampling.chance import below, pick, uniform
from coatviz.sampling.compiling import inlined, kernel
from coatviz.sampling.lanes import LANES, aligned_zeros, larger, load, prefetch, spread, store
from coatviz.sampling.state import (
    FREE,
    NO_SPARE,
    SPARE,
    WIDTH,
    Assignments,
    Documents,
    Groups,
    Priors,
    Topics,
    claim_slot,
    free_slot,
    move_row_to_list,
    whole_blocks,
)

OUT_OF_SLOTS = -1
WINDOW = 256
"""A longer list of groups is cut at random into windows of this size, and a word moves within its own. That is
still a Gibbs step, and it keeps a word's cost from growing with the square of the team."""


class Desk(NamedTuple):
    """Dense copies of what one patent needs. A *seat* is a group's place in the window."""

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
        np.zeros(window, np.uint32),
        *(aligned_zeros(seats) for _ in range(3)),
        aligned_zeros(window, slots),
        aligned_zeros(slots * seats),
        *(aligned_zeros(slots) for _ in range(3)),
        aligned_zeros(max(slots, seats)),
    )


@inlined
def _rescale(desk: Desk, topics: Topics, beta: float, period: int, topic: int) -> None:
    smoothing = len(topics.word_counts) * beta
    desk.scale[topic] = topics.date_factor[period, topic] / np.float32(topics.totals[topic] + smoothing)


@inlined
def _refresh(desk: Desk, topics: Topics, priors: Priors, period: int) -> None:
    for topic in range(topics.marks[WIDTH]):
        desk.prior[topic] = priors.alpha * topics.mass[topic]
        _rescale(desk, topics, priors.beta, period, topic)


@inlined
def _open(desk: Desk, documents: Documents, groups: Groups, alpha: float, seats: int, width: int) -> float:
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
        desk.rate[seat] = rate = desk.chance[seat] / (desk.total[seat] + np.float32(alpha))
        rates += rate
        for entry in range(groups.start[group], groups.start[group] + groups.length[group]):
            topic, count = groups.topic[entry], groups.count[entry]
            desk.by_seat[seat, topic] = desk.by_topic[topic * stride + seat] = count
            desk.used[topic] += rate * count
    return rates


@inlined
def _close(desk: Desk, documents: Documents, groups: Groups, seats: int, width: int) -> None:
    stride = whole_blocks(seats)
    for seat in range(seats):
        group = documents.offer_group[desk.offer[seat]]
        groups.totals[group] = desk.total[seat]
        move_row_to_list(groups, group, desk.by_seat[seat], width if desk.total[seat] else 0)
        for entry in range(groups.start[group], groups.end[0]):
            desk.by_topic[groups.topic[entry] * stride + seat] = 0


@inlined
def _count(
    desk: Desk, topics: Topics, stride: int, term: int, seat: int, topic: int, change: np.float32
) -> None:
    topics.word_counts[term, topic] += change
    topics.totals[topic] += change
    desk.total[seat] += change
    desk.by_seat[seat, topic] += change
    desk.by_topic[np.uint64(topic * stride + seat)] += change
    desk.used[topic] += change * desk.rate[seat]


@inlined
def _rerate(desk: Desk, alpha: np.float32, seat: int) -> np.float32:
    """Bring a seat's rate up to date, and return the change that `desk.used` has yet to follow."""
    old = desk.rate[seat]
    desk.rate[seat] = desk.chance[seat] / (desk.total[seat] + alpha)
    return desk.rate[seat] - old


@inlined
def _death(topics: Topics, priors: Priors, topic: int) -> None:
    """The emptied topic takes the unused mass and becomes the spare."""
    topics.mass[topic] += topics.mass[topics.marks[SPARE]]
    free_slot(topics, priors, topics.marks[SPARE])
    topics.marks[SPARE] = topic


@inlined
def _birth(topics: Topics, priors: Priors, topic: int, stream: np.ndarray) -> bool:
    """The spare keeps a Beta(1, γ) share of τ_new and leaves the rest to a new spare."""
    topics.marks[SPARE] = spare = claim_slot(topics, priors, stream)
    if spare == FREE:
        return False
    log_rest = np.log1p(-uniform(stream)) / priors.gamma
    topics.mass[spare] = topics.mass[topic] * np.exp(log_rest)
    topics.mass[topic] *= -np.expm1(log_rest)
    return True


@kernel
def redraw_words(
    documents: Documents,
    picks: Assignments,
    topics: Topics,
    groups: Groups,
    priors: Priors,
    desk: Desk,
    stream: np.ndarray,
    first_document: int,
) -> int:
    """Sweep on from a document. Return the one at which the pool of lists filled, or the end, or OUT_OF_SLOTS."""
    window, slots = desk.by_seat.shape
    alpha, beta = np.float32(priors.alpha), np.float32(priors.beta)
    period = -1
    for document in range(first_document, len(documents.period)):
        first_word, end_word = documents.word_start[document], documents.word_start[document + 1]
        first_offer = documents.offer_start[document]
        offers = documents.offer_start[document + 1] - first_offer
        if groups.end[0] + min(offers * slots, len(picks.topic)) > len(groups.topic):
            return document
        if period != documents.period[document]:
            period = np.int64(documents.period[document])
            _refresh(desk, topics, priors, period)
        turn = below(stream, offers) if offers > window else 0

        for first_seat in range(0, offers, window):
            seats = min(window, offers - first_seat)
            stride = whole_blocks(seats)
            opened, rates, last_seat = False, 0.0, np.uint32(0)
            for word in range(first_word, end_word):
                place = picks.offer[word] - first_offer - turn
                seat = np.uint32(place + (offers if place < 0 else 0) - first_seat)
                if seat >= seats:
                    continue
                if not opened:
                    for each in range(seats):
                        place = first_seat + each + turn
                        desk.offer[each] = first_offer + place - (offers if place >= offers else 0)
                    opened, rates = (
                        True,
                        _open(desk, documents, groups, priors.alpha, seats, topics.marks[WIDTH]),
                    )

                term, topic = documents.words[word], np.uint32(picks.topic[word])
                _count(desk, topics, stride, term, seat, topic, np.float32(-1))
                _rescale(desk, topics, priors.beta, period, topic)
                if topics.totals[topic] == 0 and topics.marks[SPARE] != NO_SPARE:
                    _death(topics, priors, topic)
                    _refresh(desk, topics, priors, period)
                    desk.used[topic] = 0

                # Two groups changed size since the last draw: the one that it joined, and this word's.
                joined, left = _rerate(desk, alpha, last_seat), _rerate(desk, alpha, seat)
                rates += np.float64(joined) + np.float64(left)
                width, running = topics.marks[WIDTH], spread(0.0)
                upcoming = documents.words[min(word + 3, len(documents.words) - 1)]
                for block in range(0, width, LANES):
                    prefetch(topics.word_counts, upcoming * slots + block)
                    used = load(desk.used, block) + load(desk.by_seat, seat * slots + block) * left
                    used = used + load(desk.by_seat, last_seat * slots + block) * joined
                    store(desk.used, block, used)
                    in_patent = larger(used, 0.0) + load(desk.prior, block) * rates
                    of_word = (load(topics.word_counts, term * slots + block) + beta) * load(
                        desk.scale, block
                    )
                    running = running + in_patent * of_word
                    store(desk.sums, block, running)
                topic = np.uint32(pick(stream, desk.sums, width, running))

                if seats > 1:
                    running = spread(0.0)
                    for block in range(0, stride, LANES):
                        in_group = load(desk.by_topic, topic * stride + block) + desk.prior[topic]
                        running = running + in_group * load(desk.rate, block)
                        store(desk.sums, block, running)
                    seat = np.uint32(pick(stream, desk.sums, stride, running))

                _count(desk, topics, stride, term, seat, topic, np.float32(1))
                _rescale(desk, topics, priors.beta, period, topic)
                picks.topic[word], picks.offer[word], last_seat = topic, desk.offer[seat], seat
                if topic == topics.marks[SPARE]:
                    if not _birth(topics, priors, topic, stream):
                        return OUT_OF_SLOTS
                    _refresh(desk, topics, priors, period)
            if opened:
                _close(desk, documents, groups, seats, topics.marks[WIDTH])
    return len(documents.period)
