"""The yardstick: infinite coAT straight from the paper's equations 4 to 6, with no thought for speed."""

import random
from collections import Counter


class PlainSampler:
    def __init__(self, words, offered, terms, alpha, beta, gamma, seed):
        """`offered` has, for each word, the groups of its patent."""
        self.words, self.offered, self.terms = words, offered, terms
        self.alpha, self.beta, self.gamma = alpha, beta, gamma
        self.random = random.Random(seed)
        self.groups, self.topics = [groups[0] for groups in offered], [0] * len(words)
        self.tau, self.tau_new, self.births = {0: 0.5}, 0.5, 0

    def sweep(self):
        for index in range(len(self.words)):
            self._redraw(index)
        tables = Counter()
        for (_, topic), count in Counter(zip(self.groups, self.topics, strict=True)).items():
            weight = self.alpha * self.tau[topic]
            tables[topic] += sum(self.random.random() < weight / (weight + r) for r in range(count))
        *shares, rest = (self.random.gammavariate(shape, 1) for shape in [*tables.values(), self.gamma])
        total = sum(shares) + rest
        self.tau = {topic: share / total for topic, share in zip(tables, shares, strict=True)}
        self.tau_new = rest / total

    def _redraw(self, index):
        others = list(zip(self.groups, self.topics, self.words, strict=True))
        _, old, word = others.pop(index)
        n_g, n_k = Counter(g for g, _, _ in others), Counter(k for _, k, _ in others)
        n_gk, n_kw = Counter((g, k) for g, k, _ in others), Counter((k, w) for _, k, w in others)
        if not n_k[old]:
            self.tau_new += self.tau.pop(old)

        weights = {}
        for g in self.offered[index]:
            for k, tau in self.tau.items():
                theta = (n_gk[g, k] + self.alpha * tau) / (n_g[g] + self.alpha)
                weights[g, k] = theta * (n_kw[k, word] + self.beta) / (n_k[k] + self.terms * self.beta)
            weights[g, None] = self.alpha * self.tau_new / (n_g[g] + self.alpha) / self.terms
        [(group, topic)] = self.random.choices(list(weights), list(weights.values()))

        if topic is None:
            topic = self.births = self.births + 1
            share = self.random.betavariate(1, self.gamma)
            self.tau[topic], self.tau_new = share * self.tau_new, (1 - share) * self.tau_new
        self.groups[index], self.topics[index] = group, topic
