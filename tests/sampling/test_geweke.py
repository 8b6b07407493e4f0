"""Geweke (2004): sweeps alternated with fresh words must leave the prior of α, γ and τ as it is."""

from collections import defaultdict

import numpy as np

from coatviz.sampling.chain import Moves
from tests.corpora import corpus_of
from tests.sampling.chains import BETA, chain_of, problem_of
from tests.sampling.oracle import standard_errors, worst_gap

DRAWS = 10_000
PROBLEM = problem_of(corpus_of(["a b c", "a a b", "c c"], [["P", "Q", "R"], ["P", "Q"], ["S"]]))


def measures(alpha, gamma, topics, first_tau, tau_new):
    count = len(set(topics))
    return [
        alpha,
        np.log(alpha),
        gamma,
        np.log(gamma),
        count,
        first_tau,
        tau_new,
        gamma * tau_new,
        alpha * count,
    ]


def from_the_prior(generator):
    alpha, gamma = generator.exponential(size=2)
    documents, tau, rest = PROBLEM.training, [], 1.0
    earlier, topics = defaultdict(list), []
    for document, length in enumerate(np.diff(documents.word_start)):
        for offer in generator.integers(*documents.offer_start[document : document + 2], size=length):
            seen = earlier[documents.offer_group[offer]]
            if generator.random() * (len(seen) + alpha) < len(seen):
                topic = seen[generator.integers(len(seen))]
            elif (topic := np.searchsorted(np.cumsum(tau), generator.random())) == len(tau):
                tau.append(rest * generator.beta(1, gamma))
                rest -= tau[-1]
            seen.append(topic)
            topics.append(topic)
    return measures(alpha, gamma, topics, tau[0], rest)


def test_concentrations_and_tau_keep_their_prior():
    generator, chain, rows = np.random.default_rng(0), chain_of(PROBLEM), []
    for _ in range(DRAWS):
        chain.sweep(Moves(split_merges=2), generator)
        now = chain.position()
        phi = generator.dirichlet(np.full(PROBLEM.terms, BETA), len(now.tau))
        PROBLEM.training.words[:] = generator.multinomial(1, phi[now.topic]).argmax(axis=1)
        chain.move_to(now)
        rows.append(
            measures(now.alpha, now.gamma, now.topic.tolist(), now.tau[now.topic[0]], now.tau[now.spare])
        )
    prior = [from_the_prior(generator) for _ in range(DRAWS)]
    assert worst_gap(rows, np.mean(prior, axis=0), standard_errors(prior)) < 4
