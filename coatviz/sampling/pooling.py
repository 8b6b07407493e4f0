"""Chains' draws -> one Result."""

from functools import reduce
from operator import add

import numpy as np
from scipy import sparse

from coatviz.corpus.corpus import incidence
from coatviz.model import Influence, Result, Verdict
from coatviz.sampling.draws import Draws, summed
from coatviz.sampling.matching import match_topics
from coatviz.sampling.offers import FORCED, INFLUENCE
from coatviz.sampling.problem import Problem
from coatviz.sampling.state import ALL_SLOTS

ENOUGH_VIEWS = 4


def pool(
    problem: Problem, chains: list[list[Draws]], fixed: bool, beta: float, verdict: Verdict, sweep: int
) -> Result:
    """Each chain is its kept stretches. One matrix of one chain is summed at a time, to spare memory."""
    maps, recurrence = _slots_to_topics(chains, fixed)
    every = [stretch for chain in chains for stretch in chain]
    draws = summed(every, "count")

    def pooled(name: str) -> sparse.csr_array:
        each = (summed(chain, name) @ to for chain, to in zip(chains, maps, strict=True))
        return _divided(reduce(add, each), draws)

    groups, dates = pooled("groups"), pooled("dates").T.toarray()
    return Result(
        topic_words=pooled("terms").T.tocsr(),
        document_topics=pooled("documents"),
        views=tuple(
            _divided(summed(view, "documents") @ to, summed(view, "count"))
            for chain, to in zip(chains, maps, strict=True)
            for view in ([chain] if len(chains) >= ENOUGH_VIEWS else [[stretch] for stretch in chain])
        ),
        pair_topics=problem.pair_groups @ groups,
        tau=pooled("tau").toarray()[0],
        alpha=float(summed(every, "alpha") / draws),
        beta=beta,
        recurrence=recurrence,
        verdict=verdict,
        sweep=sweep,
        topic_dates=_normalised(dates) if dates.size else None,
        influence=_influence(problem, groups, summed(every, "leaning") / draws),
    )


def _divided(fresh: sparse.csr_array, count: int) -> sparse.csr_array:
    fresh.data *= np.float32(1 / count)
    return fresh


def _slots_to_topics(chains: list[list[Draws]], fixed: bool) -> tuple[list[sparse.csr_array], np.ndarray]:
    """For each chain, slots × pooled topics; and those topics' recurrence. The largest topic is first."""
    live, documents, words = [], [], []
    for chain in chains:
        counts, draws = summed(chain, "documents"), summed(chain, "count")
        live.append(np.flatnonzero(counts.sum(axis=0)))
        documents.append(_divided(counts[:, live[-1]], draws))
        words.append(summed(chain, "terms").sum(axis=0)[live[-1]] / draws)
    numbers, recurrence = match_topics(documents, fixed)
    sizes = np.bincount(np.concatenate(numbers), np.concatenate(words))
    order = np.argsort(-sizes, kind="stable")
    rank = np.argsort(order)
    shape = (ALL_SLOTS, len(order))
    maps = [
        incidence(slots, rank[number], shape).astype(np.float32)
        for slots, number in zip(live, numbers, strict=True)
    ]
    return maps, recurrence[order]


def _normalised(dates: np.ndarray) -> np.ndarray:
    return dates / dates.sum(axis=1, keepdims=True)


def _influence(problem: Problem, groups: sparse.csr_array, leaning: np.ndarray) -> Influence | None:
    choice, members = problem.offers.choice, problem.offers.members
    if choice is None:
        return None
    arrows = np.flatnonzero(members[:, 2] == INFLUENCE)
    chose = np.bincount(choice[choice != FORCED] // 2, minlength=problem.people) > 0
    return Influence(members[arrows][:, [1, 0]], groups[arrows], np.where(chose, leaning, np.nan))
