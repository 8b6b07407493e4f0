"""Seat the words at tables, and move whole tables between topics.

A table is a set of one group's words that share one draw from τ (the Chinese restaurant franchise of Teh et
al., 2006). Moving them together crosses gaps that single words do not.
"""

from typing import NamedTuple

import numpy as np

from coatviz.sampling.chance import below, pick, uniform
from coatviz.sampling.compiling import inlined, kernel
from coatviz.sampling.lanes import (
    LANES,
    aligned_zeros,
    exponent,
    larger,
    largest,
    load,
    power_of_two,
    prefetch,
    spread,
    store,
)
from coatviz.sampling.state import FREE, NO_SPARE, SPARE, WIDTH, Groups, Priors, Topics, claim_slot, free_slot

CACHED_COUNTS, AHEAD = 2**21, 4
"""With more counts than the cache holds, a term's are fetched so many words early."""
FACTORS_IN_RANGE = 4
"""So many counts can be multiplied before a float32 might overflow."""


class Tables(NamedTuple):
    start: np.ndarray
    """Where each table's words begin in `words`, `terms` and `periods`."""
    topic: np.ndarray
    words: np.ndarray
    terms: np.ndarray
    periods: np.ndarray


class Tray(NamedTuple):
    """Working space for one table."""

    repeats: np.ndarray
    smoothing: np.ndarray
    totals: np.ndarray
    mass: np.ndarray
    exponents: np.ndarray
    sums: np.ndarray


def new_tray(terms: int, slots: int, largest_group: int) -> Tray:
    return Tray(np.zeros(terms, np.int32), np.empty(largest_group), *(aligned_zeros(slots) for _ in range(4)))


@kernel
def seat_words(
    groups: Groups,
    order: np.ndarray,
    word_topics: np.ndarray,
    weights: np.ndarray,
    tables: Tables,
    cells: np.ndarray,
    stream: np.ndarray,
) -> int:
    """Draw a seating given the topics, and return the number of tables. `weights` is α τ.

    The words of a (group, topic) are shuffled and cut before the r-th with chance α τ_k / (α τ_k + r - 1).
    These are the trials of the paper's equation 5; by Feller's coupling, the gaps between them are the
    tables.
    """
    table = position = 0
    for group in range(len(groups.totals)):
        first = position
        for entry in range(groups.start[group], groups.start[group] + groups.length[group]):
            topic = groups.topic[entry]
            cells[topic, 0], cells[topic, 1] = position, 0
            for earlier in range(groups.counts[entry]):
                tables.start[table], tables.topic[table] = position, topic
                table += uniform(stream) * (weights[topic] + earlier) <= weights[topic]
                position += 1
        for index in range(first, position):
            word = order[index]
            cell, seated = cells[word_topics[word], 0], cells[word_topics[word], 1]
            swap = cell + below(stream, seated + 1)
            tables.words[cell + seated] = tables.words[swap]
            tables.words[swap] = word
            cells[word_topics[word], 1] += 1
    tables.start[table] = position
    return table


@inlined
def _weigh(tables: Tables, table: int, topics: Topics, tray: Tray) -> np.ndarray:
    """Fill `tray.sums` for `pick` with m_k times the chance of the table's words under each topic."""
    first, end = np.int64(tables.start[table]), np.int64(tables.start[table + 1])
    width, slots, dated = topics.marks[WIDTH], len(topics.mass), len(topics.date_factor) > 1
    highest = spread(-np.inf)
    for block in range(0, width, LANES):
        weight, scale, totals = load(tray.mass, block), spread(0.0), load(tray.totals, block)
        for chunk in range(first, end, FACTORS_IN_RANGE):
            above, under = spread(1.0), spread(1.0)
            for index in range(chunk, np.minimum(chunk + FACTORS_IN_RANGE, end)):
                counts = load(topics.word_counts, tables.terms[index] * slots + block)
                above = above * (counts + tray.smoothing[index - first])
                if dated:
                    above = above * load(topics.date_factor, tables.periods[index] * slots + block)
                under = under * totals
                totals = totals + 1.0
            # The powers of two are kept apart, or a long product would underflow.
            over = exponent(under)
            weight = weight * (above / (under * power_of_two(0.0 - over)))
            shift = exponent(weight)
            weight, scale = weight * power_of_two(0.0 - shift), scale + (shift - over)
        store(tray.sums, block, weight)
        store(tray.exponents, block, scale)
        highest = larger(
            highest, scale + (weight - larger(weight, 1.0)) * 1e30
        )  # a zero weight sets no scale
    highest, running = largest(highest), spread(0.0)
    for block in range(0, width, LANES):
        drop = 0.0 - larger(highest - load(tray.exponents, block), 0.0)
        running = running + load(tray.sums, block) * power_of_two(larger(drop, -127.0))
        store(tray.sums, block, running)
    return running


@inlined
def count_table(tables: Tables, table: int, topics: Topics, topic: int, change: int) -> None:
    for index in range(tables.start[table], tables.start[table + 1]):
        topics.word_counts[tables.terms[index], topic] += np.float32(change)
    topics.totals[topic] += change * (np.int64(tables.start[table + 1]) - tables.start[table])


@inlined
def _fetch(tables: Tables, first: int, end: int, topics: Topics) -> None:
    for index in range(first, end):
        for block in range(0, topics.marks[WIDTH], LANES):
            prefetch(topics.word_counts, tables.terms[index] * len(topics.mass) + block)


@inlined
def _refresh(tray: Tray, topics: Topics, beta: float, topic: int) -> None:
    tray.mass[topic] = topics.mass[topic]
    tray.totals[topic] = topics.totals[topic] + len(topics.word_counts) * beta


@kernel
def redraw_tables(tables: Tables, topics: Topics, priors: Priors, tray: Tray, stream: np.ndarray) -> bool:
    """Draw each table's topic given the others. False if the slots ran out."""
    infinite = topics.marks[SPARE] != NO_SPARE
    for slot in range(len(topics.mass)):
        _refresh(tray, topics, priors.beta, slot)
    for table in range(len(tables.topic)):
        first, end, topic = tables.start[table], tables.start[table + 1], np.int64(tables.topic[table])
        if topics.word_counts.size > CACHED_COUNTS:
            _fetch(tables, first + AHEAD, min(end + AHEAD, len(tables.terms)), topics)
        count_table(tables, table, topics, topic, np.int64(-1))
        if infinite:
            topics.mass[topic] -= 1
            if topics.totals[topic] == 0:
                free_slot(topics, priors, topics.marks[SPARE])
                _refresh(tray, topics, priors.beta, topics.marks[SPARE])
                topics.marks[SPARE], topics.mass[topic] = topic, priors.gamma
        _refresh(tray, topics, priors.beta, topic)

        for index in range(first, end):
            tray.smoothing[index - first] = priors.beta + tray.repeats[tables.terms[index]]
            tray.repeats[tables.terms[index]] += 1
        for index in range(first, end):
            tray.repeats[tables.terms[index]] = 0
        tables.topic[table] = topic = pick(
            stream, tray.sums, topics.marks[WIDTH], _weigh(tables, table, topics, tray)
        )

        count_table(tables, table, topics, topic, np.int64(1))
        if topic == topics.marks[SPARE]:
            topics.marks[SPARE] = spare = claim_slot(topics, priors, stream)
            if spare == FREE:
                return False
            topics.mass[topic], topics.mass[spare] = 0, priors.gamma
            _refresh(tray, topics, priors.beta, spare)
        topics.mass[topic] += infinite
        _refresh(tray, topics, priors.beta, topic)
    return True


@kernel
def leave_tables(tables: Tables, word_topics: np.ndarray) -> None:
    """Give each word the topic of its table."""
    for table in range(len(tables.topic)):
        for index in range(tables.start[table], tables.start[table + 1]):
            word_topics[tables.words[index]] = tables.topic[table]
