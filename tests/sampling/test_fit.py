"""One suite for all four models, then the verdict."""

import io
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from coatviz.errors import CoatvizError
from coatviz.model import Settings
from coatviz.sampling import fit as fit_module
from coatviz.sampling.chain import Moves
from coatviz.sampling.fit import Fit
from coatviz.sampling.judging import finding, stragglers
from coatviz.sampling.schedule import Schedule
from coatviz.sampling.scoring import score
from tests.corpora import corpus_of, planted_corpus
from tests.sampling import planted
from tests.sampling.chains import chain_of
from tests.sampling.planted import fitted

MODELS = [
    {"model": "infinite"},
    {"model": "finite", "topics": 4},
    {"model": "influence"},
    {"model": "over-time"},
]
every_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: model["model"])
CORPUS = planted_corpus()


def draws(fit):
    """The state, less the clock's part in it."""
    return {name: array[:, 1:] if name.endswith("trace") else array for name, array in fit.state().items()}


@every_model
def test_the_result_accounts_for_every_word(model):
    fit = fitted(CORPUS, chains=2, **model)
    result = fit.result()
    assert result.verdict.converged
    assert result.verdict.major_topics == (4, 4)
    assert result.topic_words.sum() == pytest.approx(fit.tokens)
    assert (np.diff(result.topic_words.sum(axis=1)) < 1).all()
    for counts in (result.document_topics, *result.views):
        assert counts.sum(axis=1) == pytest.approx(CORPUS.counts.sum(axis=1), rel=1e-4)
    assert result.pair_topics.shape == (len(CORPUS.pairs), len(result.tau))
    assert result.recurrence[:4].min() > 0.95
    assert len(set(zip(result.document_topics.argmax(axis=1), np.arange(120) % 4, strict=True))) == 4
    assert (result.influence is not None) == (model["model"] == "influence")
    assert (result.topic_dates is not None) == (model["model"] == "over-time")


@every_model
def test_a_fit_stored_after_every_round_ends_as_an_unbroken_one(model):
    settings = Settings(sweeps=70, chains=2, seed=3, **model)
    fit = Fit(CORPUS, settings)
    while not fit.done:
        fit.advance()
        np.savez(file := io.BytesIO(), allow_pickle=False, **fit.state())
        fit = Fit(CORPUS, settings, dict(np.load(io.BytesIO(file.getvalue()))))
    np.testing.assert_equal(draws(fit), draws(fitted(CORPUS, **vars(settings))))
    other = fitted(CORPUS, **vars(replace(settings, seed=4)))
    assert not fit.trace()["perplexity"].equals(other.trace()["perplexity"])


@every_model
def test_held_out_patents_are_predicted_from_their_inventors(model):
    result = fitted(CORPUS, hold_out="patents", chains=1, sweeps=100, **model).result()
    assert result.verdict.perplexity < len(CORPUS.terms) / 2
    assert result.document_topics.sum(axis=1).min() > 0


@every_model
@pytest.mark.parametrize("sweeps", [1, 2, 7, 40])
def test_the_smallest_runs_have_a_result(model, sweeps):
    corpus = corpus_of(["a", "a"], [["P"], ["Q"]], citations=[(1, 0)])
    fit = fitted(corpus, sweeps=sweeps, **model)
    assert fit.trace()["sweep"].max() == sweeps
    assert fit.result().topic_words.sum() == pytest.approx(2)
    assert fit.result().verdict.perplexity is None
    assert "too little text" in fit.result().verdict.summary


def test_the_scorer_gives_the_mixture_over_pairs():
    problem = Fit(CORPUS, Settings(chains=1)).problem
    chain, held = chain_of(problem), problem.held_out
    tau, counts = chain.topics.mass[:3], chain.topics.word_counts[:, :3]
    theta = chain.group_topics()[:, :3].toarray() + chain.alpha * tau
    theta, phi = theta / theta.sum(axis=1, keepdims=True), (counts + 0.2) / (counts + 0.2).sum(axis=0)
    patents = [theta[groups].mean(axis=0) for groups in np.split(held.offer_group, held.offer_start[1:-1])]
    expected = (np.repeat(patents, np.diff(held.word_start), axis=0) * phi[held.words]).sum(axis=1)
    assert score(chain, 0.2, back_off=False)[0] == pytest.approx(expected, rel=1e-4)


def test_held_out_words_depend_on_the_corpus_alone():
    first, *others = (Fit(CORPUS, Settings(seed=seed, **model)).problem for seed, model in enumerate(MODELS))
    assert 0.08 < len(first.held_out.words) / CORPUS.counts.sum() < 0.12
    assert all(np.array_equal(first.held_out.words, other.held_out.words) for other in others)


def test_the_trace_starts_far_apart_and_marks_the_warm_up():
    trace = fitted(CORPUS, sweeps=20, chains=2).trace()
    assert trace.query("sweep == 0")["topics"].tolist() == [1, 200]
    assert trace.query("chain == 1")["phase"].tolist() == ["start"] + ["warm-up"] * 10 + ["sampling"] * 10
    assert set(Fit(CORPUS, Settings(start_topics=7)).trace()["topics"]) == {7}


def test_a_fixed_concentration_stays_fixed():
    trace = fitted(CORPUS, sweeps=40, chains=1, alpha=0.3, gamma=2.0).trace()
    assert (set(trace["alpha"]), set(trace["gamma"])) == ({0.3}, {2.0})


def test_a_run_at_its_limit_says_so_and_can_go_on():
    fit = fitted(CORPUS, sweeps=100, chains=2)
    assert "limit of 100 sweeps" in fit.result().verdict.summary
    fit.extend()
    while not fit.done:
        fit.advance()
    assert fit.result().verdict.converged


@pytest.mark.parametrize(("model", "cause"), [("influence", "citations"), ("over-time", "dates")])
def test_a_model_names_what_the_corpus_lacks(model, cause):
    with pytest.raises(CoatvizError, match=cause):
        Fit(corpus_of(["a", "b"], [["P"], ["Q"]], date=pd.to_datetime([None, None])), Settings(model))


def test_the_verdict_fails_on_the_papers_sampler():
    papers = Schedule(warm_up_pass=0, limit=250, cycle=1, moves=Moves(tables=False, split_merges=0))
    corpus = planted.coauthors(topics=20, patents=800).corpus
    verdict = fitted(corpus, papers, chains=2).result().verdict
    assert not verdict.converged
    assert "disagree" in verdict.summary
    assert max(row["r_hat"] for row in verdict.diagnostics) > 1.5


@pytest.mark.parametrize(
    ("major", "fit", "words"),
    [
        ([[50], [56]], [[400], [400]], "disagree on major topics"),
        ([[50], [50], [50]], [[400], [401], [409]], "disagree on perplexity"),
        ([[46, 54], [46, 54]], [[400, 400], [400, 400]], "drifting"),
        ([[50]], [[400]], "second"),
        ([[50], [53]], [[400], [404]], "Converged"),
    ],
)
def test_the_verdict_needs_flat_chains_that_agree(major, fit, words):
    converged, summary = finding(*(np.repeat(each, 100, axis=1) for each in (major, fit)))
    assert words in summary
    assert converged == (words == "Converged")


def test_the_stragglers_are_the_fewest_that_leave_the_rest_agreeing():
    assert stragglers(np.array([[50], [60], [52], [51]]), np.array([[400], [400], [401], [420]])) == [1, 3]
    assert stragglers(np.array([[50], [60]]), np.array([[402], [400]])) == [0]
    assert stragglers(np.array([[50], [52]]), np.full((2, 1), np.nan)) == []


@pytest.mark.parametrize(("answers", "warm_up"), [([[1], []], 100), ([[], [1], []], 150)])
def test_a_straggler_warms_up_again_and_no_earlier_draw_is_kept(monkeypatch, answers, warm_up):
    replies = iter(answers)
    monkeypatch.setattr(fit_module, "stragglers", lambda *figures: next(replies, []))
    fit = fitted(CORPUS, Schedule(warm_up_pass=50), chains=2)
    trace = fit.trace()
    assert trace.query("phase == 'warm-up'")["sweep"].max() == warm_up
    most = trace.query(f"{warm_up - 50} < sweep <= {warm_up}").groupby("chain")["major_topics"].max()
    assert most[1] == 4 < most[2]
    assert sum(stretch.count for stretch in fit._walkers[0].kept()) == 20
