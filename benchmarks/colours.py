"""Whether edges' colours mean something: under other seeds, against CPC codes, and beside tomotopy's LDA.

python -m benchmarks.colours CORPUS... [--seeds N]
"""

import argparse
from itertools import permutations

import numpy as np
import pandas as pd
import tomotopy
from scipy.optimize import linear_sum_assignment
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_mutual_info_score

from benchmarks.fitting import (
    CORPUS_HELP,
    corpus_at,
    finished,
    first_classes,
    loaded,
    print_header,
    print_row,
    title,
)
from coatviz.analysis.dominance import Dominance, dominant_topics
from coatviz.corpus import Corpus
from coatviz.model import Settings
from coatviz.sampling.problem import lay_out

BANDS = [0, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1]


def our_edges(corpus: Corpus, seed: int) -> Dominance:
    result = finished(corpus, Settings(seed=seed)).result()
    allowed = np.ones(len(result.tau), bool)
    return dominant_topics(corpus.document_pairs.T.tocsr(), result.document_topics, result.views, allowed)


def baseline_edges(corpus: Corpus, seed: int) -> np.ndarray:
    """LDA with 50 topics, summed over the pair's patents."""
    model = loaded(tomotopy.LDAModel(k=50, seed=seed + 1), lay_out(corpus, Settings(), held_out_share=0))
    model.train(500, workers=1)
    return (corpus.document_pairs.T @ np.array([each.get_topic_dist() for each in model.docs])).argmax(axis=1)


def survives(colours: np.ndarray, others: np.ndarray) -> np.ndarray:
    """Which edges keep their colour, once colours are matched one to one."""
    shared = pd.crosstab(colours, others)
    rows, columns = linear_sum_assignment(shared, maximize=True)
    return pd.Series(shared.columns[columns], shared.index[rows]).reindex(colours).to_numpy() == others


def scores(corpus: Corpus, seeds: list[np.ndarray]) -> tuple[str, str]:
    documents, pairs = corpus.document_pairs.nonzero()
    votes = pd.DataFrame({"pair": pairs, "code": first_classes(corpus).to_numpy()[documents]}).query(
        "code != ''"
    )
    codes = votes.value_counts().reset_index().drop_duplicates("pair")
    kept = np.mean([survives(*two).mean() for two in permutations(seeds, 2)])
    labels = pd.factorize(codes["code"])[0]
    agreement = np.mean([adjusted_mutual_info_score(labels, colours[codes["pair"]]) for colours in seeds])
    return f"{kept:.1%}", f"{agreement:.3f}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", help=CORPUS_HELP)
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    trials = {}
    print_header(
        "Edges' topics", "corpus", "kept under another seed", "AMI with CPC", "LDA: kept", "LDA: AMI"
    )
    for name in arguments.corpora:
        corpus = corpus_at(name)
        ours = [our_edges(corpus, seed) for seed in range(arguments.seeds)]
        theirs = [baseline_edges(corpus, seed) for seed in range(arguments.seeds)]
        print_row(
            title(name, corpus), *scores(corpus, [each.topic for each in ours]), *scores(corpus, theirs)
        )
        trials[name] = [
            (first, survives(first.topic, second.topic)) for first, second in permutations(ours, 2)
        ]

    bands = pd.IntervalIndex.from_breaks(BANDS)
    print_header(
        "Edges that keep their topic, by confidence", "corpus", *(f"{b.left} to {b.right}" for b in bands)
    )
    for name, each in trials.items():
        kept = pd.Series(np.concatenate([survived for _, survived in each]))
        marked = pd.cut(np.concatenate([edges.confidence for edges, _ in each]), bands)
        print_row(name.split("/")[-1], *kept.groupby(marked, observed=False).mean().map("{:.0%}".format))
    every = [trial for each in trials.values() for trial in each]
    signs, kept = (
        np.concatenate([edges.signs for edges, _ in every]),
        np.concatenate([each for _, each in every]),
    )
    print(
        "\nThe CALIBRATION that fits these:",
        LogisticRegression(fit_intercept=False).fit(signs, kept).coef_[0].round(2),
    )
