"""Corpora drawn from the models themselves, so that the truth is known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from coatviz.corpus.corpus import Corpus
from coatviz.model import Settings
from coatviz.sampling.fit import Fit
from tests.corpora import corpus_of

TEAM_SIZES = [0.22, 0.26, 0.2, 0.13, 0.08, 0.05, 0.03, 0.02, 0.01]
"""The chances of 1 to 9 inventors, about as in real files."""
LAB = 16


@dataclass
class Planted:
    corpus: Corpus
    phi: np.ndarray
    """Topics × the corpus's terms."""
    leaning: np.ndarray | None = None

    def matches(self, result):
        """Each planted topic's own found topic, and the cosine between their words."""
        found = result.topic_words.toarray()
        alike = self.phi @ found.T / np.outer(*(np.linalg.norm(each, axis=1) for each in (self.phi, found)))
        rows, columns = linear_sum_assignment(-alike)
        return columns, alike[rows, columns]


def fitted(corpus, schedule=None, **settings):
    fit = Fit(corpus, Settings(**settings), schedule=schedule)
    while not fit.done:
        fit.advance()
    return fit


def _topics(random, count, terms):
    """Each has words of its own, and a fifth of its mass on words that all share."""
    common = 1 / np.arange(1, terms + 1)
    return 0.8 * random.dirichlet(np.full(terms, 30 / terms), count) + 0.2 * common / common.sum()


def _team(random, lab):
    """Some people of a lab are far more prolific than others."""
    activity = 1 / np.arange(1, LAB + 1)
    size = 1 + random.choice(len(TEAM_SIZES), p=TEAM_SIZES)
    return lab * LAB + random.choice(LAB, size, replace=False, p=activity / activity.sum())


def _planted(random, phi, mixtures, teams, words, leaning=None, **columns):
    counts = random.multinomial(random.poisson(words, len(teams)) + 1, np.array(mixtures) @ phi)
    texts = [[f"w{term:05}" for term in np.repeat(np.arange(len(row)), row)] for row in counts]
    corpus = corpus_of(texts, [[f"p{person:05}" for person in team] for team in teams], **columns)
    people = [int(name[1:]) for name in corpus.inventors["name"]]
    return Planted(corpus, phi[:, counts.any(axis=0)], None if leaning is None else leaning[people])


def coauthors(topics, patents, terms=1200, words=40, seed=0):
    """Labs of inventors; each pair draws its own mixture about its lab's three subjects."""
    random = np.random.default_rng(seed)
    labs = max(topics, patents // 40)
    subjects = [[lab % topics, *random.choice(topics, 2)] for lab in range(labs)]
    theta, mixtures, teams = {}, [], [_team(random, lab) for lab in random.integers(labs, size=patents)]
    for team in teams:
        pairs = [(a, b) for a in team for b in team if a < b] or [(team[0], team[0])]
        for pair in pairs:
            if pair not in theta:
                theta[pair] = np.bincount(subjects[team[0] // LAB], random.dirichlet([0.6, 0.2, 0.1]), topics)
        mixtures.append(np.mean([theta[pair] for pair in pairs], axis=0))
    return _planted(random, _topics(random, topics, terms), mixtures, teams, words)


def influenced(papers=900, authors=30, topics=8, seed=0):
    """Each author has a mix of relations, and each (author, partner, relation) a topic of its own."""
    random = np.random.default_rng(seed)
    leaning, topic_of = (
        random.uniform(0.05, 0.95, authors),
        random.integers(topics, size=(authors, authors, 2)),
    )
    teams = [random.choice(authors, random.integers(2, 4), replace=False) for _ in range(papers)]
    citations = [(paper, random.integers(paper)) for paper in range(1, papers)]
    mixtures = np.zeros((papers, topics))
    for paper, team in enumerate(teams):
        cited = sorted(set(teams[citations[paper - 1][1]]) - set(team)) if paper else []
        for author in team:
            share = leaning[author] if cited else 0
            for relation, partners, weight in ((0, team[team != author], 1 - share), (1, cited, share)):
                for partner in partners:
                    mixtures[paper, topic_of[author, partner, relation]] += weight / len(partners) / len(team)
    return _planted(random, _topics(random, topics, 400), mixtures, teams, 50, leaning, citations=citations)


def eras(patents=1200, shared=0.8, seed=0):
    """Topics 0 and 1 share most of their words, one early and one late. Two others span all years."""
    random = np.random.default_rng(seed)
    phi = _topics(random, 5, 400)
    phi = np.vstack([shared * phi[4] + (1 - shared) * phi[:2], phi[2:4]])
    topic = random.integers(4, size=patents)
    when = random.beta(np.array([3, 12, 1, 1])[topic], np.array([12, 3, 1, 1])[topic])
    dates = pd.Timestamp("1990-01-01") + pd.to_timedelta((when * 30 * 365).round(), "D")
    teams = [[2 * patent, 2 * patent + 1] for patent in range(patents)]
    return _planted(random, phi, np.eye(4)[topic], teams, 15, date=dates)
