"""The paper's equation 4: draw each word's group and topic together.

    weight(g, k) = P(g | patent) · (n_gk + α τ_k) / (n_g + α) · (n_kw + β) / (n_k + V β) · date factor of k

The topic is drawn from the sum over groups and then the group given the topic, at O(groups + K) a word. The spare
slot has no counts and τ_new, so the same line gives the weight of a new topic.
"""

from typing import NamedTuple

import numpy as np

from coatviz.sampling.chance import below, locate, uniform
from coatviz.sampling.compiling import inlined, kernel
from coatviz.sampling.lanes import (
    LANES,
    aligned_zeros,
    lane,
    larger,
    load,
    prefetch,
    replaced,
    running_sum,
    short_loop,
    spread,
    store,
)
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
def _scale(topics: Topics, beta: float, period: int, topic: int, without: int) -> np.float32:
    smoothing = len(topics.word_counts) * beta - without
    return topics.date_factor[period, topic] / np.float32(topics.totals[topic] + smoothing)


@inlined
def _rate(desk: Desk, alpha: np.float32, seat: int, without: np.float32) -> np.float32:
    return desk.chance[seat] / (desk.total[seat] - without + alpha)


@inlined
def _refresh(desk: Desk, topics: Topics, priors: Priors, period: int) -> None:
    for topic in range(topics.marks[WIDTH]):
        short_loop(topic)
        desk.prior[topic] = priors.alpha * topics.mass[topic]
        desk.scale[topic] = _scale(topics, priors.beta, period, topic, 0)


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
        desk.rate[seat] = rate = _rate(desk, np.float32(alpha), seat, np.float32(0))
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
    desk.by_seat[seat, topic] += change
    desk.by_topic[np.uint64(topic * stride + seat)] += change
    desk.used[topic] += change * desk.rate[seat]


@inlined
def _resize(desk: Desk, alpha: np.float32, width: int, seat: int, change: np.float32) -> np.float32:
    """Change a group's n_g, and all that depends on it. Return the change in its rate."""
    desk.total[seat] += change
    rate = _rate(desk, alpha, seat, np.float32(0))
    step, desk.rate[seat] = rate - desk.rate[seat], rate
    for block in range(0, width, LANES):
        counts = load(desk.by_seat, seat * len(desk.used) + block)
        store(desk.used, block, load(desk.used, block) + counts * step)
    return step


@inlined
def _draw(
    desk: Desk,
    topics: Topics,
    priors: Priors,
    rates: float,
    seats: int,
    period: int,
    term: int,
    upcoming: int,
    seat: int,
    topic: int,
    stream: np.ndarray,
) -> tuple[int, int]:
    """Draw a word's seat and topic.

    Most words stay where they are, so the word is left in the counts and taken out of the weights instead, and
    staying is tried first. Then nothing is written, and the processor can start on the next word.
    """
    width, slots, one, beta = topics.marks[WIDTH], len(desk.used), np.float32(1), np.float32(priors.beta)
    rate = _rate(desk, np.float32(priors.alpha), seat, one)
    step = rate - desk.rate[seat]
    of_word = (topics.word_counts[term, topic] - one + beta) * _scale(topics, priors.beta, period, topic, 1)
    here = desk.by_seat[seat, topic]
    staying = rate * (here - one + desk.prior[topic]) * of_word
    # The same topic in the other groups.
    elsewhere = (
        desk.used[topic] - desk.rate[seat] * here + np.float32(rates - desk.rate[seat]) * desk.prior[topic]
    )
    elsewhere = max(elsewhere, np.float32(0)) * of_word * np.float32(seats > 1)

    running, rates = spread(0.0), np.float32(rates + step)
    for block in range(0, width, LANES):
        prefetch(topics.word_counts, upcoming * slots + block)
        used = larger(load(desk.used, block) + load(desk.by_seat, seat * slots + block) * step, 0.0)
        words = (load(topics.word_counts, term * slots + block) + beta) * load(desk.scale, block)
        running = running + replaced(
            (used + load(desk.prior, block) * rates) * words, topic - block, elsewhere
        )
        store(desk.sums, block, running)
    upto = running_sum(running)
    moving = lane(upto, LANES - 1)
    point = (moving + staying) * np.float32(uniform(stream))
    if point >= moving:
        return seat, topic
    new_topic = np.uint32(locate(point, desk.sums, width, upto))
    if new_topic >= width:
        return seat, topic
    if seats == 1:
        return seat, new_topic

    running, stride = spread(0.0), whole_blocks(seats)
    own = rate * (desk.by_seat[seat, new_topic] + desk.prior[new_topic]) * np.float32(new_topic != topic)
    for block in range(0, stride, LANES):
        in_group = load(desk.by_topic, new_topic * stride + block) + desk.prior[new_topic]
        running = running + replaced(in_group * load(desk.rate, block), seat - block, own)
        store(desk.sums, block, running)
    upto = running_sum(running)
    new_seat = np.uint32(locate(lane(upto, LANES - 1) * np.float32(uniform(stream)), desk.sums, stride, upto))
    return (new_seat if new_seat < seats else seat), new_topic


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
    alpha, last_word = np.float32(priors.alpha), np.uint64(len(documents.words) - 1)
    period = np.uint32(len(topics.date_factor))
    for document in range(first_document, len(documents.period)):
        first_word, end_word = documents.word_start[document], documents.word_start[document + 1]
        first_offer = documents.offer_start[document]
        offers = documents.offer_start[document + 1] - first_offer
        if groups.end[0] + min(offers * slots, len(picks.topic)) > len(groups.topic):
            return document
        if period != documents.period[document]:
            period = np.uint32(documents.period[document])
            _refresh(desk, topics, priors, period)
        turn = below(stream, offers) if offers > window else 0

        for first_seat in range(0, offers, window):
            seats = min(window, offers - first_seat)
            stride = whole_blocks(seats)
            opened, rates = False, 0.0
            for word in range(np.uint64(first_word), np.uint64(end_word)):
                place = picks.offer[word] - first_offer - turn
                seat = np.uint32(place + (offers if place < 0 else 0) - first_seat)
                if seat >= seats:
                    continue
                if not opened:
                    for each in range(seats):
                        short_loop(each)
                        place = first_seat + each + turn
                        desk.offer[each] = first_offer + place - (offers if place >= offers else 0)
                    opened, rates = (
                        True,
                        _open(desk, documents, groups, priors.alpha, seats, topics.marks[WIDTH]),
                    )

                term, topic = documents.words[word], np.uint32(picks.topic[word])
                if topics.totals[topic] == 1 and topics.marks[SPARE] != NO_SPARE:
                    _death(topics, priors, topic)
                    _refresh(desk, topics, priors, period)
                upcoming = documents.words[min(word + np.uint64(4), last_word)]
                new_seat, new_topic = _draw(
                    desk, topics, priors, rates, seats, period, term, upcoming, seat, topic, stream
                )
                if new_topic != topic or new_seat != seat:
                    if new_seat != seat:
                        rates += _resize(desk, alpha, topics.marks[WIDTH], seat, np.float32(-1))
                        rates += _resize(desk, alpha, topics.marks[WIDTH], new_seat, np.float32(1))
                    _count(desk, topics, stride, term, seat, topic, np.float32(-1))
                    _count(desk, topics, stride, term, new_seat, new_topic, np.float32(1))
                    desk.scale[topic] = _scale(topics, priors.beta, period, topic, 0)
                    desk.scale[new_topic] = _scale(topics, priors.beta, period, new_topic, 0)
                    picks.topic[word], picks.offer[word], topic = new_topic, desk.offer[new_seat], new_topic
                if topic == topics.marks[SPARE]:
                    if not _birth(topics, priors, topic, stream):
                        return OUT_OF_SLOTS
                    _refresh(desk, topics, priors, period)
            if opened:
                _close(desk, documents, groups, seats, topics.marks[WIDTH])
    return len(documents.period)
