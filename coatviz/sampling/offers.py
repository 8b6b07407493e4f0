"""The groups that each document offers its words. This, and the prior, is all that tells the models apart."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from coatviz.corpus.corpus import Corpus, incidence

COLLABORATION, INFLUENCE = 0, 1
ETA = 1.0
"""Each author's mix of relations has a Beta(η, η) prior."""
FORCED = -1


@dataclass(frozen=True, eq=False)
class Offers:
    start: np.ndarray
    group: np.ndarray
    chance: np.ndarray
    """P(group | document), before the author's own mix of relations."""
    choice: np.ndarray | None
    """2 × author + relation where the author could choose between relations, else FORCED."""
    members: np.ndarray
    """Each group's (person, partner, relation). Someone alone is their own partner."""

    def chances(self, leaning: np.ndarray) -> np.ndarray:
        """P(group | document), given each author's share of influence."""
        if self.choice is None:
            return self.chance
        factors = np.append(np.column_stack([1 - leaning, leaning]), 1).astype(np.float32)
        return self.chance * factors[self.choice]

    def relation_counts(self, picked: np.ndarray, authors: int) -> np.ndarray:
        """Authors × relations: the words that chose each, given the offers that words picked."""
        choices = np.empty(0, int) if self.choice is None else self.choice[picked]
        return np.bincount(choices[choices != FORCED], minlength=2 * authors).reshape(-1, 2)


def pair_offers(corpus: Corpus) -> Offers:
    """A patent's unordered pairs, equally likely, or its only inventor."""
    offered = sparse.hstack([corpus.document_pairs, corpus.document_solos], format="csr")
    alone = np.arange(len(corpus.inventors), dtype=np.int32)
    people = np.concatenate([corpus.pairs, np.column_stack([alone, alone])])
    sizes = np.diff(offered.indptr)
    members = np.pad(people, ((0, 0), (0, 1)), constant_values=COLLABORATION)
    return _numbered(offered.indptr, offered.indices, np.repeat(1 / sizes, sizes), None, members)


def influence_offers(corpus: Corpus) -> Offers:
    """An author, then a relation, then a coauthor or an author of a cited document."""
    authors = corpus.document_inventors.sorted_indices()
    documents, people = authors.shape
    cites = incidence(corpus.citations[:, 0], corpus.citations[:, 1], (documents, documents))
    cited = (cites @ authors).astype(bool) > authors.astype(bool)

    # A seat is one author on one document.
    document, author = authors.nonzero()
    own = incidence(np.arange(len(author)), author, (len(author), people))
    coauthors, sources = authors[document] > own, cited.tocsr()[document]
    has_coauthors, has_sources = np.diff(coauthors.indptr) > 0, np.diff(sources.indptr) > 0
    partners = sparse.hstack(
        [coauthors + own.multiply(~(has_coauthors | has_sources)[:, None]), sources], format="csr"
    )
    seat, column = partners.nonzero()
    relation = column // people

    rivals = np.bincount(2 * seat + relation)[2 * seat + relation]
    chance = 1 / (np.diff(authors.indptr)[document[seat]] * rivals)
    choice = np.where((has_coauthors & has_sources)[seat], 2 * author[seat] + relation, FORCED)
    keys, group = np.unique(author[seat].astype(np.int64) * 2 * people + column, return_inverse=True)
    members = np.column_stack([keys // (2 * people), keys % people, keys // people % 2]).astype(np.int32)
    return _numbered(
        np.searchsorted(document[seat], np.arange(documents + 1)), group, chance, choice, members
    )


def pair_groups(corpus: Corpus, members: np.ndarray) -> sparse.csr_array:
    """Pairs × groups. Under the influence model a pair is two groups, one for each of its people."""
    joint = np.flatnonzero((members[:, 2] == COLLABORATION) & (members[:, 0] != members[:, 1]))
    place = np.array([len(corpus.inventors), 1], np.int64)
    keys, known = np.sort(members[joint, :2], axis=1) @ place, corpus.pairs @ place
    paired = np.isin(keys, known)
    shape = (len(known), len(members))
    return incidence(np.searchsorted(known, keys[paired]), joint[paired], shape).astype(np.float32)


def _numbered(
    start: np.ndarray, group: np.ndarray, chance: np.ndarray, choice: np.ndarray | None, members: np.ndarray
) -> Offers:
    """Number the groups as a sweep meets them, so that it reads memory in order."""
    _, first = np.unique(group, return_index=True)
    order = group[np.sort(first)]
    numbers = np.empty(len(members), np.uint32)
    numbers[order] = np.arange(len(order))
    return Offers(start.astype(np.int64), numbers[group], chance.astype(np.float32), choice, members[order])
