"""How well a held-out patent's year is predicted: `python -m benchmarks.years CORPUS`.

A tenth of the patents is kept from the fit. Each gets its topics from its words and its inventors' other
patents, with no date, and its year from those topics.
"""

import argparse

import numpy as np
from scipy import sparse

from benchmarks.fitting import CORPUS_HELP, corpus_at, finished, print_header, print_row
from coatviz.analysis import Analysis
from coatviz.analysis.lifetimes import year_shares
from coatviz.corpus import Corpus
from coatviz.model import Settings
from coatviz.runs.status import count_range

FOLD_IN_STEPS = 30
FLOOR = 1e-3
"""The part of each topic that is spread evenly over the years, so that no year is impossible."""


def fitted(corpus: Corpus, settings: Settings) -> tuple[Analysis, np.ndarray]:
    """The result, and which documents the fit saw."""
    fit = finished(corpus, settings)
    return Analysis(corpus, fit.result()), np.diff(fit.problem.training.word_start) > 0


def colleagues_work(corpus: Corpus, seen: np.ndarray, unseen: np.ndarray) -> sparse.csr_array:
    """Unseen × seen documents: each of a patent's inventors spreads one vote over their seen patents."""
    known = corpus.document_inventors[seen]
    return corpus.document_inventors[unseen] @ known.multiply(1 / known.sum(axis=0).clip(1)).T


def topic_shares(analysis: Analysis, seen: np.ndarray, unseen: np.ndarray) -> np.ndarray:
    """Unseen documents × topics, by EM. The result's own rows for them were drawn knowing their dates."""
    result, counts = analysis.result, analysis.corpus.counts[unseen].tocoo()
    words = result.topic_words.toarray() + result.beta
    of_word = (words / words.sum(axis=1, keepdims=True)).T[counts.col]
    prior = (colleagues_work(analysis.corpus, seen, unseen) @ analysis.document_shares[seen]).toarray()
    prior += result.alpha * result.tau
    by_document = sparse.csr_array((counts.data, (counts.row, np.arange(counts.nnz))))
    shares = prior
    for _ in range(FOLD_IN_STEPS):
        chances = shares[counts.row] * of_word
        shares = prior + by_document @ (chances / chances.sum(axis=1, keepdims=True))
    return shares / shares.sum(axis=1, keepdims=True)


def dated_afterwards(analysis: Analysis, seen: np.ndarray) -> np.ndarray:
    return (analysis.document_shares[seen].T @ analysis.document_years[seen]).toarray()


def smoothed(weights: np.ndarray) -> np.ndarray:
    shares = weights / weights.sum(axis=1, keepdims=True).clip(1e-12) + FLOOR / weights.shape[1]
    return shares / shares.sum(axis=1, keepdims=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help=CORPUS_HELP)
    parser.add_argument("--chains", type=int, default=Settings.chains)
    parser.add_argument("--sweeps", type=int)
    parser.add_argument("--seed", type=int, default=Settings.seed)
    options = vars(parser.parse_args())
    corpus = corpus_at(options.pop("corpus"))
    timed, seen = fitted(corpus, Settings("over-time", hold_out="patents", **options))
    timeless, _ = fitted(corpus, Settings("infinite", hold_out="patents", **options))
    unseen, calendar = ~seen & ~np.isnan(timed.years), timed.calendar
    by_year, truth = timed.document_years[seen], timed.years[unseen]

    timed_topics = topic_shares(timed, seen, unseen)
    overall = smoothed(by_year.sum(axis=0)[None])
    beliefs = {
        "infinite coAT, topics dated afterwards": topic_shares(timeless, seen, unseen)
        @ smoothed(dated_afterwards(timeless, seen)),
        "over time, its own densities": timed_topics @ smoothed(year_shares(timed).sort_index().to_numpy()),
        "over time, topics dated afterwards": timed_topics @ smoothed(dated_afterwards(timed, seen)),
        "no topics: the years of all seen patents": overall.repeat(len(truth), axis=0),
        "no topics: the years of its inventors' patents": smoothed(
            (colleagues_work(corpus, seen, unseen) @ by_year).toarray() + overall
        ),
    }
    errors = {
        name: abs(calendar[(belief.cumsum(axis=1) >= 0.5).argmax(axis=1)] - truth)
        for name, belief in beliefs.items()
    }
    for name, analysis in (("Over time", timed), ("Infinite coAT", timeless)):
        verdict = analysis.result.verdict
        print(f"{name}: {count_range(*verdict.major_topics)} major topics. {verdict.summary}")
    caption = f"{len(truth):,} held-out patents, {calendar[0]}–{calendar[-1]}. The guess is the median year."
    measures = "mean error, years", "against the first row (± s.e.)", "within 2 years", "mean log chance"
    print_header(caption, "years from", *measures)
    for name, error in errors.items():
        gap = error - next(iter(errors.values()))
        chance = beliefs[name][np.arange(len(truth)), np.searchsorted(calendar, truth)]
        print_row(
            name,
            f"{error.mean():.2f}",
            f"{gap.mean():+.2f} ± {gap.std(ddof=1) / len(gap) ** 0.5:.2f}",
            f"{(error <= 2).mean():.0%}",
            f"{np.log(chance).mean():.2f}",
        )


if __name__ == "__main__":
    main()
