"""Every kept move leaves the posterior unchanged, in all four models."""

import inspect
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coatviz.sampling import chain as chain_module
from coatviz.sampling import desk, split_merge, word_moves
from coatviz.sampling.chain import Moves
from tests.corpora import corpus_of
from tests.sampling.chains import ALPHA, BETA, GAMMA, chain_of, problem_of, sampled_features
from tests.sampling.oracle import exact_features, features, standard_errors, worst_gap
from tests.sampling.plain import PlainSampler

LIMIT = 4.5
"""Standard errors. Right samplers stay under it on some fifty measures, and the broken ones below do not."""
SWEEPS = 8000
ALL = Moves(split_merges=2, alpha=False, gamma=False)
ALONE = {
    "words": replace(ALL, seating=False),
    "tables": replace(ALL, words=False, split_merges=0),
    "split-merge": replace(ALL, words=False, tables=False, split_merges=4),
    "the paper's": replace(ALL, tables=False, split_merges=0),
}


def tiny(model="infinite"):
    """Three pairs in one patent, one of them shared with another; and a lone inventor who cites."""
    dates = pd.to_datetime(["2001-01-01", "2020-01-01", None])
    teams = [["P", "Q", "R"], ["P", "Q"], ["S"]] if model != "influence" else [["P", "Q"], ["P"], ["R"]]
    problem = problem_of(corpus_of(["a b", "a a", "b"], teams, citations=[(0, 2), (1, 0)], date=dates), model)
    # Untempered densities, so that a fault in the date factor would show on five words.
    return replace(problem, densities=problem.densities[::17] ** 6)


def gap(problem, moves, fixed=None, sweeps=SWEEPS, **options):
    chain = chain_of(problem, fixed, **options)
    offers = None if moves.words else chain.picks.offer.tolist()
    exact = exact_features(problem, ALPHA, BETA, GAMMA, fixed, offers)
    return worst_gap(sampled_features(chain, moves, sweeps), exact)


@pytest.mark.parametrize("move", ALONE)
@pytest.mark.parametrize("model", ["infinite", "over-time"])
def test_each_move_alone(model, move):
    assert gap(tiny(model), ALONE[move], sweeps=SWEEPS * (3 if move == "words" else 1)) < LIMIT


@pytest.mark.parametrize(
    ("model", "fixed"),
    [("infinite", None), ("finite", 3), ("influence", None), ("influence", 2), ("over-time", None)],
)
def test_all_moves_together(model, fixed):
    assert gap(tiny(model), ALL, fixed) < LIMIT


def test_a_team_cut_into_windows():
    assert gap(tiny(), ALONE["the paper's"], window=2) < LIMIT


@pytest.mark.parametrize(
    ("resampled", "expected"), [(False, [0.273, 0.454, 0.234, 0.038, 0.002]), (True, [0.402, 0.355])]
)
def test_the_two_worked_cases(resampled, expected):
    problem = problem_of(corpus_of(["a a b", "a b"], [["P"], ["Q"]]))
    chain = chain_of(problem, alpha=1, beta=0.5, gamma=1)
    rows = np.array(sampled_features(chain, replace(ALL, gamma=resampled), 2 * SWEEPS))
    assert worst_gap(rows[:, : len(expected)], expected, 0.0005) < 3.5
    if not resampled:
        assert exact_features(problem, 1, 0.5, 1)[:5] == pytest.approx(expected, abs=0.0006)


def plain_features(problem, sweeps):
    documents = problem.training
    owners = np.repeat(np.arange(len(documents.period)), np.diff(documents.word_start))
    ranges = [range(*documents.offer_start[owner : owner + 2]) for owner in owners]
    offers = [{int(documents.offer_group[offer]): offer for offer in each} for each in ranges]
    plain = PlainSampler(
        documents.words.tolist(), list(map(list, offers)), problem.terms, ALPHA, BETA, GAMMA, 0
    )
    rows = []
    for _ in range(sweeps):
        plain.sweep()
        rows.append(features(problem, plain.topics, list(map(dict.get, offers, plain.groups, strict=True))))
    return rows


def test_the_plain_sampler_is_exact():
    assert worst_gap(plain_features(tiny(), SWEEPS), exact_features(tiny(), ALPHA, BETA, GAMMA)) < LIMIT


def test_a_corpus_too_large_to_enumerate_matches_the_plain_sampler():
    teams = [list("PQRSTUV"), list("PQR"), list("PQ")]  # 21 pairs: more than one block of lanes
    problem = problem_of(corpus_of(["a a b c", "a b b", "c c d d"], teams))
    plain = plain_features(problem, 2500)
    ours = sampled_features(chain_of(problem), ALL, SWEEPS // 2)
    assert worst_gap(ours, np.mean(plain, axis=0), standard_errors(plain)) < LIMIT


def test_topics_beyond_the_first_block_of_lanes():
    problem = problem_of(corpus_of(["a b", "a a"], [["P", "Q", "R"], ["P", "Q"]]), "finite")
    assert gap(problem, ALL, fixed=37) < LIMIT


@pytest.mark.parametrize(
    ("modules", "kernel", "right", "wrong", "move"),
    [
        ((desk, word_moves), "redraw_words", " / (desk.total[seat] - without + alpha)", "", "words"),
        ((split_merge,), "split_or_merge", " - log_allocation", "", "split-merge"),
    ],
    ids=["no n_g + alpha", "no Hastings term"],
)
def test_a_broken_move_is_caught(monkeypatch, modules, kernel, right, wrong, move):
    source = "\n".join(map(inspect.getsource, modules))
    source = re.sub(r"from coatviz.sampling.desk import (\([^)]*\)|.*)", "", source)
    assert source.count(right) == 1
    broken = {"__name__": modules[-1].__name__}
    exec(compile(source.replace(right, wrong), "<broken>", "exec"), broken)
    monkeypatch.setattr(chain_module, kernel, broken[kernel])
    assert gap(tiny(), ALONE[move]) > 2 * LIMIT
