"""Heuristic sweeps that bring a chain to the posterior's bulk. None of their draws is kept.

Exact moves almost never split or merge a large topic, because the words have to rearrange before the gain
shows. So the warm-up cuts topics in two, lets ordinary sweeps pull the halves apart, and merges whatever the
posterior then prefers merged. A low β lets small topics form, and a high α lets a group's words change topic.
"""

from dataclasses import replace

import numpy as np
from scipy import sparse

from coatviz.sampling.blocks import look_up, tally
from coatviz.sampling.chain import Chain, Moves
from coatviz.sampling.chance import new_stream
from coatviz.sampling.halving import halves_by_date, halves_by_words
from coatviz.sampling.split_merge import log_split_odds, new_sides

FIRST_BETA, HIGHEST_BETA = 0.18, 1.4
"""Multiples of the run's own. The overshoot dissolves weak topics, which would fade only slowly."""
LOOSE_ALPHA = 1.0
GROWTH_ENDS, BETA_PEAKS, HEURISTICS_END = 0.14, 0.65, 0.8
"""As shares of the warm-up. Its last sweeps are exact, so that chains can be compared."""
GROWTH_STEP, GROWN_SHARE = 3, 1 / 64
CYCLE, SETTLING = 14, 3
"""Topics are merged once in a cycle, and split after settling for so many sweeps."""
SPLIT_SHARE = 0.006
NEIGHBOURS = 3


def warm_up_sweep(
    chain: Chain, step: int, steps: int, beta: float, moves: Moves, generator: np.random.Generator
) -> None:
    """Make sweep `step`, counted from 1, of a warm-up of so many steps."""
    remaining = int(HEURISTICS_END * steps) - step
    if remaining < 0:
        chain.beta = beta
        chain.sweep(moves, generator)
        return
    chain.beta = beta * HIGHEST_BETA * (FIRST_BETA / HIGHEST_BETA) ** max(0, 1 - step / (BETA_PEAKS * steps))
    if moves.alpha:
        chain.alpha = LOOSE_ALPHA
    chain.sweep(replace(moves, alpha=False, split_merges=0), generator)
    if not chain.infinite:
        return
    if step <= GROWTH_ENDS * steps:
        if step % GROWTH_STEP == 1:
            _split(chain, GROWN_SHARE, generator)
    elif remaining % CYCLE == 0:
        _merge(chain, generator)
    elif remaining % CYCLE == CYCLE - SETTLING:
        _split(chain, min(SPLIT_SHARE, 0.6 / np.count_nonzero(chain.topics.totals)), generator)


def _split(chain: Chain, share: float, generator: np.random.Generator) -> None:
    """Halve every topic above a share of the words, with each document's words on one side."""
    topics, topic = chain.topics, chain.picks.topic
    large = topics.totals > share * topics.totals.sum()
    sides = halves_by_words(chain, generator)
    if chain.dated:
        sides = np.where(look_up(generator.random(len(large)) < 0.5, topic), halves_by_date(chain), sides)
    moved = sides * look_up((large * len(large)).astype(np.uint16), topic)
    _relabel(chain, topic + moved, np.tile(topics.mass / (1 + large), 2), generator)


def _merge(chain: Chain, generator: np.random.Generator) -> None:
    """Merge like topics, in rounds of disjoint pairs, until no merge makes the state more probable."""
    terms, periods = chain.topics.word_counts.T.copy(), chain.topic_periods()
    tables = tally(chain.seat(new_stream(generator)).topic, len(terms)).astype(float)
    sides, priors = new_sides(terms.shape[1], periods.shape[1], 0), chain.priors
    log_densities = np.log(priors.densities)

    def odds_a_bit(pair: list[int]) -> float:
        """The odds against the merge, for each unit of information in which word is on which side."""
        sides.terms[:], sides.periods[:], sides.tables[:] = terms[pair], periods[pair], tables[pair]
        sides.words[:] = words = sides.periods.sum(axis=1)
        return log_split_odds(sides, priors, log_densities) / -(words @ np.log(words / words.sum()))

    owner = np.arange(len(terms))
    changed = np.flatnonzero(tables)
    while len(changed):
        merged: set[int] = set()
        for odds, (kept, gone) in sorted((odds_a_bit(pair), pair) for pair in _neighbours(terms, changed)):
            if odds > 0:
                break
            if merged.isdisjoint((kept, gone)):
                for counts in (terms, periods, tables):
                    counts[kept] += counts[gone]
                    counts[gone] = 0
                owner[owner == gone] = kept
            merged |= {kept, gone}
        changed = np.array([topic for topic in sorted(merged) if tables[topic]], int)
    _relabel(chain, look_up(owner.astype(np.uint16), chain.picks.topic), tables / tables.sum(), generator)


def _neighbours(terms: np.ndarray, topics: np.ndarray) -> list[list[int]]:
    """Each of some topics with the few that share most of its words, by the Bhattacharyya coefficient."""
    roots = sparse.csr_array(terms).sqrt()
    likeness = (roots @ roots[topics].toarray().T).T / np.sqrt(np.maximum(terms.sum(axis=1), 1)) + 1
    likeness[np.arange(len(topics)), topics] = likeness[:, np.diff(roots.indptr) == 0] = 0
    nearest = np.argsort(-likeness, axis=1, kind="stable")[:, :NEIGHBOURS]
    rows, places = np.nonzero(np.take_along_axis(likeness, nearest, axis=1))
    return np.unique(np.sort([topics[rows], nearest[rows, places]], axis=0), axis=1).T.tolist()


def _relabel(chain: Chain, topic: np.ndarray, mass: np.ndarray, generator: np.random.Generator) -> None:
    """Give the words new topics, numbered without gaps, which also keeps the kernels' rows short."""
    position, live = chain.position(), np.flatnonzero(tally(topic, len(mass)))
    numbers = np.zeros(len(mass), np.uint16)
    numbers[live] = np.arange(len(live))
    tau = np.append(mass[live], position.tau[position.spare])
    eras = np.zeros(len(tau), int)
    chain.move_to(
        replace(position, topic=look_up(numbers, topic), tau=tau / tau.sum(), era=eras, spare=len(live))
    )
    chain.redraw_eras(generator)
