"""Split a topic's tables in two, or merge two topics, by Metropolis-Hastings.

A split is proposed by sequential allocation (Dahl, 2003), on tables as in Wang and Blei (2012).
"""

import math
from typing import NamedTuple

import numpy as np

from coatviz.sampling.chance import below, uniform
from coatviz.sampling.compiling import inlined, kernel
from coatviz.sampling.state import FREE, Priors, Topics, claim_slot, free_slot
from coatviz.sampling.tables import Tables, count_table


class Sides(NamedTuple):
    """The two topics of a split, or the two before a merge."""

    terms: np.ndarray
    """2 × terms."""
    periods: np.ndarray
    """2 × periods."""
    words: np.ndarray
    tables: np.ndarray
    members: np.ndarray
    """The tables of both, in the order of allocation, and the side of each."""
    side: np.ndarray


def new_sides(terms: int, periods: int, tables: int) -> Sides:
    return Sides(
        np.zeros((2, terms), np.float32),
        np.zeros((2, periods)),
        np.zeros(2),
        np.zeros(2),
        np.empty(tables, np.uint32),
        np.empty(tables, np.uint8),
    )


@kernel
def log_split_odds(sides: Sides, priors: Priors, log_densities: np.ndarray) -> float:
    """log P(the sides are two topics) - log P(they are one), with φ, τ and the eras summed out."""
    terms, (first, second) = sides.terms.shape[1], sides.tables
    odds = math.log(priors.gamma) + math.lgamma(first) + math.lgamma(second) - math.lgamma(first + second)
    odds += _log_pooling(sides.words[0], sides.words[1], terms * priors.beta)
    for term in range(terms):
        if sides.terms[0, term] * sides.terms[1, term] > 0:
            odds -= _log_pooling(
                np.float64(sides.terms[0, term]), np.float64(sides.terms[1, term]), priors.beta
            )
    for on_first, on_second, sign in ((1.0, 0.0, 1), (0.0, 1.0, 1), (1.0, 1.0, -1)):
        odds += sign * _log_date_evidence(sides, log_densities, on_first, on_second)
    return odds


@inlined
def _log_pooling(a: float, b: float, prior: float) -> float:
    return math.lgamma(a + (b + prior)) + math.lgamma(prior) - math.lgamma(a + prior) - math.lgamma(b + prior)


@inlined
def _log_date_evidence(sides: Sides, log_densities: np.ndarray, first: float, second: float) -> float:
    """The chance of the dates on the chosen sides, with the era summed out."""
    evidence = -np.inf
    for era in range(len(log_densities)):
        fit = 0.0
        for period in range(log_densities.shape[1]):
            fit += (first * sides.periods[0, period] + second * sides.periods[1, period]) * log_densities[
                era, period
            ]
        evidence = max(evidence, fit) + math.log1p(math.exp(-abs(evidence - fit)))
    return evidence - math.log(len(log_densities))


@inlined
def _log_odds_of_second(tables: Tables, table: int, sides: Sides, beta: float) -> float:
    """How much better the table fits the second side. Repeats are ignored: this only steers the proposal."""
    smoothing = sides.terms.shape[1] * beta
    dilution = (sides.words[0] + smoothing) / (sides.words[1] + smoothing)
    odds, log_odds = sides.tables[1] / sides.tables[0], 0.0
    for index in range(tables.start[table], tables.start[table + 1]):
        term = tables.terms[index]
        odds *= (sides.terms[1, term] + beta) / (sides.terms[0, term] + beta) * dilution
        if not 1e-100 < odds < 1e100:
            odds, log_odds = 1.0, log_odds + math.log(odds)
    return log_odds + math.log(odds)


@inlined
def _allocate(
    tables: Tables, count: int, sides: Sides, beta: float, splitting: bool, stream: np.ndarray
) -> float:
    """Put the members on their sides in turn, which a split draws. Return the log chance of that."""
    sides.terms[:] = 0
    sides.periods[:] = 0
    sides.words[:] = 0
    sides.tables[:] = 0
    log_chance = 0.0
    for member in range(count):
        table = sides.members[member]
        if member >= 2:
            log_odds = _log_odds_of_second(tables, table, sides, beta)
            likelier = 1 / (1 + math.exp(-abs(log_odds)))
            if splitting:
                sides.side[member] = (uniform(stream) < likelier) == (log_odds > 0)
            log_chance += math.log(likelier) - abs(log_odds) * (sides.side[member] != (log_odds > 0))
        side = sides.side[member]
        for index in range(tables.start[table], tables.start[table + 1]):
            sides.terms[side, tables.terms[index]] += 1
            sides.periods[side, tables.periods[index]] += 1
        sides.words[side] += tables.start[table + 1] - tables.start[table]
        sides.tables[side] += 1
    return log_chance


@inlined
def _gather(tables: Tables, first: int, second: int, sides: Sides, stream: np.ndarray) -> int:
    """List the tables of two topics in random order, led by one anchor for each side."""
    members, count = sides.members, 0
    for table in range(len(tables.topic)):
        if (tables.topic[table] == first) | (tables.topic[table] == second):
            swap = below(stream, count + 1)
            members[count], members[swap] = members[swap], table
            count += 1
    for anchor in range(2):
        swap = anchor + below(stream, count - anchor)
        while tables.topic[members[swap]] != (second if anchor else first):
            swap = anchor + below(stream, count - anchor)
        members[anchor], members[swap] = members[swap], members[anchor]
    for member in range(count):
        sides.side[member] = member if member < 2 else tables.topic[members[member]] != first
    return count


@inlined
def _any_topic(topics: Topics, live: int, stream: np.ndarray) -> int:
    slot, before = -1, below(stream, live)
    while before >= 0:
        slot += 1
        before -= topics.totals[slot] > 0
    return slot


@inlined
def _log_hastings(sides: Sides, merged_topics: int, log_allocation: float) -> float:
    """log P(proposing the merge) - log P(proposing the split), each by its topics, anchors and sides."""
    both = sides.tables[0] + sides.tables[1]
    merge = (merged_topics + 1) * merged_topics * sides.tables[0] * sides.tables[1]
    return math.log(merged_topics * both * (both - 1) / merge) - log_allocation


@kernel
def split_or_merge(
    tables: Tables,
    topics: Topics,
    priors: Priors,
    log_densities: np.ndarray,
    sides: Sides,
    attempts: int,
    stream: np.ndarray,
) -> bool:
    """Make some attempts. Eras are summed out, so they must be redrawn next. False if the slots ran out."""
    for _ in range(attempts):
        live = 0
        for words in topics.totals:
            live += words > 0
        splitting = uniform(stream) < 0.5
        first = second = _any_topic(topics, live, stream)
        if (topics.mass[first] if splitting else live) < 2:
            continue
        while not splitting and second == first:
            second = _any_topic(topics, live, stream)

        count = _gather(tables, first, second, sides, stream)
        log_allocation = _allocate(tables, count, sides, priors.beta, splitting, stream)
        log_odds = log_split_odds(sides, priors, log_densities)
        log_odds += _log_hastings(sides, live - (not splitting), log_allocation)
        if math.log(uniform(stream)) >= (log_odds if splitting else -log_odds):
            continue

        # The larger side keeps its slot, so that a topic stays itself between draws.
        moved = np.int64(sides.words[1] <= sides.words[0])
        source, target = (second, first) if moved else (first, second)
        if splitting:
            target = claim_slot(topics, priors, stream)
            if target == FREE:
                return False
        for member in range(count):
            if sides.side[member] == moved:
                count_table(tables, sides.members[member], topics, source, np.int64(-1))
                count_table(tables, sides.members[member], topics, target, np.int64(1))
                tables.topic[sides.members[member]] = target
        topics.mass[source] -= sides.tables[moved]
        topics.mass[target] += sides.tables[moved]
        if not splitting:
            free_slot(topics, priors, source)
    return True
