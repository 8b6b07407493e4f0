"""The chance of each held-out word: p(w) = Σ_g P(g | patent) Σ_k θ_gk φ_kw, where the spare gives 1 / V."""

import numpy as np

from coatviz.sampling.chain import Chain
from coatviz.sampling.chance import pick
from coatviz.sampling.compiling import kernel
from coatviz.sampling.lanes import LANES, aligned_zeros, lane, load, prefetch, spread, store, total
from coatviz.sampling.state import WIDTH, Documents, Groups, Priors, Topics, counted_groups, in_group_order


@kernel
def score_words(
    documents: Documents,
    topics: Topics,
    groups: Groups,
    priors: Priors,
    work: np.ndarray,
    chances: np.ndarray,
    drawn: np.ndarray,
    stream: np.ndarray,
) -> None:
    """Fill `chances`, and `drawn`, unless it is empty, with a topic in use for each word."""
    in_patent, prior, scale, sums = work[0], work[1], work[2], work[3]
    width, slots = topics.marks[WIDTH], len(topics.mass)
    for topic in range(width):
        prior[topic] = priors.alpha * topics.mass[topic]
        scale[topic] = 1 / (topics.totals[topic] + len(topics.word_counts) * priors.beta)
    for document in range(len(documents.period)):
        first, end = documents.word_start[document], documents.word_start[document + 1]
        if first == end:
            continue
        rates = 0.0
        for offer in range(documents.offer_start[document], documents.offer_start[document + 1]):
            group = documents.offer_group[offer]
            rate = documents.offer_chance[offer] / (groups.totals[group] + priors.alpha)
            rates += rate
            for entry in range(groups.start[group], groups.start[group] + groups.length[group]):
                in_patent[groups.topic[entry]] += np.float32(rate) * np.float32(groups.counts[entry])
        mass = spread(0.0)
        for block in range(0, width, LANES):
            share = load(in_patent, block) + load(prior, block) * rates
            share = share * load(topics.date_factor, documents.period[document] * slots + block)
            mass = mass + share
            store(in_patent, block, share * load(scale, block))
        for word in range(first, end):
            running, upcoming = spread(0.0), documents.words[min(word + 4, len(chances) - 1)]
            for block in range(0, width, LANES):
                prefetch(topics.word_counts, upcoming * slots + block)
                of_word = load(topics.word_counts, documents.words[word] * slots + block) + priors.beta
                running = running + load(in_patent, block) * of_word
                store(sums, block, running)
            chances[word] = lane(total(running) / total(mass), 0)
            while len(drawn):
                drawn[word] = pick(stream, sums, width, running)
                if topics.totals[drawn[word]]:
                    break
        for block in range(0, width, LANES):
            store(in_patent, block, spread(0.0))


def score(
    chain: Chain, beta: float, back_off: bool, stream: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray]:
    """Each held-out word's chance and, given a stream, a topic drawn for it."""
    documents = chain.problem.held_out._replace(offer_chance=chain.documents.offer_chance)
    documents, groups = _through_people(documents, chain) if back_off else (documents, chain.groups)
    chances = np.empty(len(documents.words), np.float32)
    drawn = np.empty(0 if stream is None else len(chances), np.uint16)
    work, priors = aligned_zeros(4, len(chain.topics.mass)), chain.priors._replace(beta=beta)
    score_words(
        documents,
        chain.topics,
        groups,
        priors,
        work,
        chances,
        drawn,
        np.zeros(1, np.uint64) if stream is None else stream,
    )
    return chances, drawn


def perplexity(chances: np.ndarray) -> float:
    return float(np.exp(-np.log(chances).mean(dtype=np.float64))) if len(chances) else np.nan


def _through_people(documents: Documents, chain: Chain) -> tuple[Documents, Groups]:
    """Replace each group that has no words by its two people, each with the words of all their groups."""
    people, known = chain.problem.offers.members[:, :2], len(chain.groups.totals)
    picked = documents.offer_group[chain.picks.offer]
    first, second = people[picked].T
    owners = np.concatenate([picked, known + first, (known + second)[first != second]])
    topics = np.concatenate([chain.picks.topic, chain.picks.topic, chain.picks.topic[first != second]])
    totals = np.bincount(owners, minlength=known + chain.problem.people)
    order = in_group_order(np.arange(len(totals), dtype=np.uint32), owners.astype(np.uint32), totals)
    groups = counted_groups(totals, order, topics, len(chain.topics.mass))

    offered = documents.offer_group[:, None]
    halves = np.where(totals[offered] > 0, offered, known + people[documents.offer_group])
    return documents._replace(
        offer_start=2 * documents.offer_start,
        offer_group=halves.ravel().astype(np.uint32),
        offer_chance=np.repeat(documents.offer_chance / 2, 2),
    ), groups
