"""Chains' draws -> one Result."""

from functools import reduce
from operator import add

import numpy as np
from scipy import sparse

from coatviz.corpus.corpus import Corpus, incidence
from coatviz.model import Influence, Result, Verdict
from coatviz.sampling.draws import Draws
from coatviz.sampling.matching import match_topics
from coatviz.sampling.offers import COLLABORATION, FORCED, INFLUENCE
from coatviz.sampling.problem import Problem
from coatviz.sampling.state import ALL_SLOTS

ENOUGH_VIEWS = 4


def pool(
    corpus: Corpus,
    problem: Problem,
    stretches: list[list[Draws]],
    fixed: bool,
    beta: float,
    verdict: Verdict,
    sweep: int,
) -> Result:
    chains = [reduce(add, each) for each in stretches]
    maps, recurrence = _slots_to_topics(chains, fixed)
    apart = [[chain] for chain in chains] if len(chains) >= ENOUGH_VIEWS else stretches
    draws = sum(chain.count for chain in chains)

    def pooled(name: str) -> sparse.csr_array:
        return reduce(
            add, (getattr(chain, name) @ to for chain, to in zip(chains, maps, strict=True))
        ) * np.float32(1 / draws)

    groups, members, dates = pooled("groups"), problem.offers.members, pooled("dates").T.toarray()
    return Result(
        topic_words=pooled("terms").T.tocsr(),
        document_topics=pooled("documents"),
        views=tuple(
            view.documents @ to * np.float32(1 / view.count)
            for each, to in zip(apart, maps, strict=True)
            for view in each
        ),
        pair_topics=_pair_groups(corpus, members) @ groups,
        tau=pooled("tau").toarray()[0],
        alpha=float(sum(chain.alpha for chain in chains) / draws),
        beta=beta,
        recurrence=recurrence,
        verdict=verdict,
        sweep=sweep,
        topic_dates=_normalised(dates) if dates.size else None,
        influence=_influence(problem, groups, np.sum([chain.leaning for chain in chains], axis=0) / draws),
    )


def _slots_to_topics(chains: list[Draws], fixed: bool) -> tuple[list[sparse.csr_array], np.ndarray]:
    """For each chain, slots × pooled topics; and those topics' recurrence. The largest topic is first."""
    live = [np.flatnonzero(chain.documents.sum(axis=0)) for chain in chains]
    documents = [
        chain.documents[:, slots] * np.float32(1 / chain.count)
        for chain, slots in zip(chains, live, strict=True)
    ]
    numbers, recurrence = match_topics(documents, fixed)
    words = [each.terms.sum(axis=0)[slots] / each.count for each, slots in zip(chains, live, strict=True)]
    sizes = np.bincount(np.concatenate(numbers), np.concatenate(words))
    order = np.argsort(-sizes, kind="stable")
    rank = np.argsort(order)
    shape = (ALL_SLOTS, len(order))
    maps = [
        incidence(slots, rank[number], shape).astype(np.float32)
        for slots, number in zip(live, numbers, strict=True)
    ]
    return maps, recurrence[order]


def _pair_groups(corpus: Corpus, members: np.ndarray) -> sparse.csr_array:
    """Pairs × groups. Under the influence model a pair is two groups, one for each of its people."""
    joint = np.flatnonzero((members[:, 2] == COLLABORATION) & (members[:, 0] != members[:, 1]))
    place = np.array([len(corpus.inventors), 1], np.int64)
    keys, known = np.sort(members[joint, :2], axis=1) @ place, corpus.pairs @ place
    paired = np.isin(keys, known)
    shape = (len(known), len(members))
    return incidence(np.searchsorted(known, keys[paired]), joint[paired], shape).astype(np.float32)


def _normalised(dates: np.ndarray) -> np.ndarray:
    return dates / dates.sum(axis=1, keepdims=True)


def _influence(problem: Problem, groups: sparse.csr_array, leaning: np.ndarray) -> Influence | None:
    choice, members = problem.offers.choice, problem.offers.members
    if choice is None:
        return None
    arrows = np.flatnonzero(members[:, 2] == INFLUENCE)
    chose = np.bincount(choice[choice != FORCED] // 2, minlength=problem.people) > 0
    return Influence(members[arrows][:, [1, 0]], groups[arrows], np.where(chose, leaning, np.nan))
