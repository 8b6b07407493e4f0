"""Where runs from 1 and from 200 topics end, and how many topics each level of detail gives.

python -m benchmarks.convergence CORPUS... [--details]
"""

import argparse

import numpy as np

from benchmarks.fitting import CORPUS_HELP, corpus_at, finished, print_header, print_row, title
from coatviz.corpus import Corpus
from coatviz.model import DETAILS, Settings
from coatviz.sampling.judging import gap


def from_both_ends(corpus: Corpus) -> list[str]:
    fits = [
        finished(corpus, Settings(start_topics=start, seed=seed)) for seed, start in enumerate((1, 200), 1)
    ]
    kept = [fit.trace().query(f"sweep >= {fit.schedule.first_kept(fit.sweep)}") for fit in fits]
    cells = []
    for measure in ("major_topics", "perplexity"):
        means = np.array([trace[measure].mean() for trace in kept])
        cells += [f"{means[0]:.1f}, {means[1]:.1f}", f"{gap(means):.1%}"]
    return [
        *cells,
        ", ".join(
            f"{fit.sweep}{'' if fit.result().verdict.converged else ' (not converged)'}" for fit in fits
        ),
    ]


def at_each_detail(corpus: Corpus) -> list[str]:
    verdicts = [finished(corpus, Settings(detail=detail)).result().verdict for detail in DETAILS]
    return [
        "{} to {}".format(*each.major_topics) + ("" if each.converged else " (not converged)")
        for each in verdicts
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", help=CORPUS_HELP)
    parser.add_argument("--details", action="store_true", help="compare the levels of detail instead")
    arguments = parser.parse_args()
    if arguments.details:
        print_header("Major topics", "corpus", *DETAILS)
    else:
        print_header("From 1 topic, from 200", "corpus", "major topics", "gap", "perplexity", "gap", "sweeps")
    for name in arguments.corpora:
        corpus = corpus_at(name)
        print_row(title(name, corpus), *(at_each_detail if arguments.details else from_both_ends)(corpus))
