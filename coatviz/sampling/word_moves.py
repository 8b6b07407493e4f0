"""The paper's equation 4: draw each word's group and topic together.

    weight(g, k) = P(g | patent) · (n_gk + α τ_k) / (n_g + α) · (n_kw + β) / (n_k + V β) · date factor of k

The topic is drawn from the sum over groups and then the group given the topic, at O(groups + K) a word. The
spare slot has no counts and τ_new, so the same line gives the weight of a new topic.
"""

import numpy as np

from coatviz.sampling.chance import below, locate, uniform
from coatviz.sampling.compiling import inlined, kernel
from coatviz.sampling.desk import (
    Desk,
    close_desk,
    count_word,
    open_desk,
    refresh_topics,
    resize_group,
    seat_rate,
    topic_scale,
)
from coatviz.sampling.lanes import (
    LANES,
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
    whole_blocks,
)

OUT_OF_SLOTS = -1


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
) -> tuple[int | np.uint32, int | np.uint32]:
    """Draw a word's seat and topic.

    Most words stay where they are, so the word is left in the counts and taken out of the weights instead,
    and staying is tried first. Then nothing is written, and the processor can start on the next word.
    """
    width, slots, one, beta = topics.marks[WIDTH], len(desk.used), np.float32(1), np.float32(priors.beta)
    rate = seat_rate(desk, np.float32(priors.alpha), seat, one)
    step = rate - desk.rate[seat]
    of_word = (topics.word_counts[term, topic] - one + beta) * topic_scale(
        topics, priors.beta, period, topic, 1
    )
    here = desk.by_seat[seat, topic]
    staying = rate * (here - one + desk.prior[topic]) * of_word
    # The same topic in the other groups.
    other_rates = np.float32(rates - desk.rate[seat])
    elsewhere = desk.used[topic] - desk.rate[seat] * here + other_rates * desk.prior[topic]
    elsewhere = max(elsewhere, np.float32(0)) * of_word * np.float32(seats > 1)

    running, prior_rate = spread(0.0), np.float32(rates + step)
    for block in range(0, width, LANES):
        prefetch(topics.word_counts, upcoming * slots + block)
        used = larger(load(desk.used, block) + load(desk.by_seat, seat * slots + block) * step, 0.0)
        words = (load(topics.word_counts, term * slots + block) + beta) * load(desk.scale, block)
        weights = (used + load(desk.prior, block) * prior_rate) * words
        running = running + replaced(weights, topic - block, elsewhere)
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
    """A topic whose last word is being redrawn takes the unused mass and becomes the spare."""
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
    """Sweep on from a document. Return the one at which the pool filled, or the end, or OUT_OF_SLOTS."""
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
            refresh_topics(desk, topics, priors, period)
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
                    rates = open_desk(desk, documents, groups, priors.alpha, seats, topics.marks[WIDTH])
                    opened = True

                term, topic = documents.words[word], np.uint32(picks.topic[word])
                if topics.totals[topic] == 1 and topics.marks[SPARE] != NO_SPARE:
                    _death(topics, priors, topic)
                    refresh_topics(desk, topics, priors, period)
                upcoming = documents.words[min(word + np.uint64(4), last_word)]
                new_seat, new_topic = _draw(
                    desk, topics, priors, rates, seats, period, term, upcoming, seat, topic, stream
                )
                if new_topic != topic or new_seat != seat:
                    if new_seat != seat:
                        rates += resize_group(desk, alpha, topics.marks[WIDTH], seat, np.float32(-1))
                        rates += resize_group(desk, alpha, topics.marks[WIDTH], new_seat, np.float32(1))
                    count_word(desk, topics, stride, term, seat, topic, np.float32(-1))
                    count_word(desk, topics, stride, term, new_seat, new_topic, np.float32(1))
                    desk.scale[topic] = topic_scale(topics, priors.beta, period, topic, 0)
                    desk.scale[new_topic] = topic_scale(topics, priors.beta, period, new_topic, 0)
                    picks.topic[word], picks.offer[word], topic = new_topic, desk.offer[new_seat], new_topic
                if topic == topics.marks[SPARE]:
                    if not _birth(topics, priors, topic, stream):
                        return OUT_OF_SLOTS
                    refresh_topics(desk, topics, priors, period)
            if opened:
                close_desk(desk, documents, groups, seats, topics.marks[WIDTH])
    return len(documents.period)
