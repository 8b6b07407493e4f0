"""The exact posterior of a tiny corpus, by enumeration, and a test of a chain against it."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import gamma, perm, prod

import numpy as np

from coatviz.sampling.offers import ETA, FORCED

BATCHES = 40


def rising(start, steps):
    return prod(start + step for step in range(steps))


@cache
def stirling(words, tables):
    """The number of ways to seat words round tables."""
    if words == 0 or tables == 0:
        return int(words == tables)
    return stirling(words - 1, tables - 1) + (words - 1) * stirling(words - 1, tables)


def partitions(size):
    if size == 0:
        yield ()
        return
    for rest in partitions(size - 1):
        for topic in range(max(rest, default=-1) + 2):
            yield (*rest, topic)


def chance_of_topics(groups, topics, alpha, gamma_, fixed):
    """P(this partition into topics | groups), with θ and τ summed out."""
    cells = Counter(zip(groups, topics, strict=True))
    count, normaliser = max(topics) + 1, prod(rising(alpha, n) for n in Counter(groups).values())
    if fixed:
        return perm(fixed, count) * prod(rising(alpha / fixed, n) for n in cells.values()) / normaliser
    total = 0
    for seating in product(*(range(1, n + 1) for n in cells.values())):
        tables = np.bincount([topic for _, topic in cells], seating)
        ways = prod(stirling(n, m) * alpha**m for n, m in zip(cells.values(), seating, strict=True))
        total += ways * gamma_**count * prod(map(gamma, tables)) / rising(gamma_, sum(seating))
    return total / normaliser


def chance_of_data(problem, topics, beta):
    chance = 1
    for topic in set(topics):
        own = np.array(topics) == topic
        chance *= prod(rising(beta, n) for n in Counter(problem.training.words[own]).values())
        chance /= rising(problem.terms * beta, own.sum())
        chance *= problem.densities[:, problem.word_periods[own]].prod(axis=1).mean()
    return chance


def chance_of_offers(problem, offers):
    chance = prod(float(problem.offers.chance[offer]) for offer in offers)
    if problem.offers.choice is not None:
        choices = Counter(int(c) for c in problem.offers.choice[list(offers)] if c != FORCED)
        for author in {choice // 2 for choice in choices}:
            first, second = choices[2 * author], choices[2 * author + 1]
            chance *= rising(ETA, first) * rising(ETA, second) / rising(2 * ETA, first + second)
    return chance


def features(problem, topics, offers):
    """The topic count, which words share a topic, which share a group, and what each picked; as 0 or 1."""
    groups, twos = problem.offers.group[list(offers)].tolist(), list(combinations(range(len(topics)), 2))
    return (
        [len(set(topics)) == count + 1 for count in range(len(topics))]
        + [topics[a] == topics[b] for a, b in twos]
        + [groups[a] == groups[b] for a, b in twos]
        + [groups[a] == groups[b] and topics[a] == topics[b] for a, b in twos]
        + [offer in offers for offer in range(len(problem.offers.group))]
    )


def exact_features(problem, alpha, beta, gamma_, fixed=None, offers=None):
    """Their posterior means, given the words' `offers` if those are held still."""
    documents = problem.training
    choices = [
        range(documents.offer_start[document], documents.offer_start[document + 1])
        for document in np.repeat(np.arange(len(documents.period)), np.diff(documents.word_start))
    ]
    data = {topics: chance_of_data(problem, topics, beta) for topics in partitions(len(choices))}
    weights, rows = [], []
    for picked in product(*choices) if offers is None else [tuple(offers)]:
        groups, prior = problem.offers.group[list(picked)].tolist(), chance_of_offers(problem, picked)
        for topics, chance in data.items():
            weights.append(prior * chance * chance_of_topics(groups, topics, alpha, gamma_, fixed))
            rows.append(features(problem, topics, picked))
    return np.average(rows, axis=0, weights=weights)


def standard_errors(rows):
    """Of the columns' means, from batches, since draws are correlated."""
    batches = np.array([batch.mean(axis=0) for batch in np.array_split(np.array(rows, float), BATCHES)])
    return batches.std(axis=0, ddof=1) / BATCHES**0.5


def worst_gap(rows, expected, expected_error=0):
    """The largest distance of a column's mean from what it should be, in standard errors."""
    errors = np.hypot(standard_errors(rows), expected_error) + 2 / len(rows)
    return np.max(np.abs(np.mean(rows, axis=0) - expected) / errors)
