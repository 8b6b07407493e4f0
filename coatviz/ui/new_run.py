"""The form that starts a run."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from coatviz.corpus import Corpus, load_sample
from coatviz.errors import CoatvizError
from coatviz.model import MODELS, Settings
from coatviz.model.settings import LIMITS
from coatviz.runs import Run, list_runs
from coatviz.runs.launch import start_run
from coatviz.runs.processes import spare
from coatviz.runs.run import NAME_LIMIT
from coatviz.ui.importing import build_with_progress, current_import, make_room
from coatviz.ui.session import (
    SAMPLE_NAME,
    chosen_run_id,
    corpus_of,
    current_corpus,
    open_run_page,
    take_corpus,
)
from coatviz.ui.text import plain

_MODEL_HELP = {
    "infinite": "Finds the topics that pairs of inventors share, and how many there are. Start here.",
    "finite": "The same, with a number of topics that you choose.",
    "influence": "Also traces which topics flow from cited authors to those who cite them.",
    "over-time": "Also learns when each topic lived, and tells apart like topics of different eras.",
}
_DETAIL_HELP = {
    "broad": "About 15–30 topics: the fields of a portfolio.",
    "balanced": "About 30–70 topics: its technologies.",
    "fine": "About 70–200 topics: their niches. Takes longer.",
}


@st.cache_resource(show_spinner="Reading the sample…")
def sample() -> Corpus:
    return load_sample()


def start_sample() -> None:
    open_run_page(start_run(sample(), Settings(), corpus_name=SAMPLE_NAME), "train")


def show_form() -> None:
    spare.prepare()
    corpus, corpus_name = choose_corpus()
    left, right = st.columns(2, gap="large")
    with left:
        model = _choose_model(corpus)
    with right:
        choices: dict[str, Any] = {"model": model} | _choose_size(model)
    with st.expander("More settings"):
        name = st.text_input("Name", max_chars=NAME_LIMIT, placeholder="Made from the patents' name")
        choices |= _choose_sampling(model)
    if st.button("Start training", type="primary", icon=":material/play_arrow:"):
        with st.spinner("Saving the patents with the run…"):
            make_room(corpus)
            run = start_run(corpus, Settings(**choices), corpus_name=corpus_name, name=name)
        take_corpus(corpus)
        open_run_page(run, "train")
    st.caption("It runs in the background and stops by itself. You can close this tab and come back.")


def choose_corpus() -> tuple[Corpus, str]:
    sources: dict[str, tuple[str, Callable[[], Corpus]]] = {}
    if handed := _just_loaded():
        sources[f"{handed[1]} (just loaded)"] = (handed[1], lambda: handed[0])
    chosen = chosen_run_id()
    earlier: dict[str, Run] = {}
    for run in sorted(filter(Run.is_readable, list_runs()), key=lambda run: run.id != chosen):
        earlier.setdefault(run.corpus_key, run)
    for run in earlier.values():
        name = run.manifest["corpus"]["name"]
        sources[f"{name} (as in the run “{run.name}”)"] = (name, partial(corpus_of, run))
    sources["The sample: sensors, engines and materials"] = (SAMPLE_NAME, sample)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name, load = sources[st.selectbox("Patents", sources, width=520)]
        st.page_link("pages/corpus.py", label="Load other patents", icon=":material/upload_file:")
    with st.spinner("Opening the patents…"):
        corpus = load()
    st.caption(
        f"{corpus.counts.shape[0]:,} distinct patents · {len(corpus.inventors):,} inventors · "
        f"{len(corpus.pairs):,} pairs · {len(corpus.terms):,} distinct words"
    )
    return corpus, name


def _just_loaded() -> tuple[Corpus, str] | None:
    """With every decision on names that was made since, in this tab or another."""
    if (loaded := current_import()) and loaded.lacks_decisions() and not build_with_progress(loaded):
        return None
    return current_corpus()


def _choose_model(corpus: Corpus) -> str:
    lacking = {}
    for model in MODELS:
        try:
            Settings(model, topics=1 if model == "finite" else None).check(corpus)
        except CoatvizError as error:
            lacking[model] = str(error)
    offered = [model for model in MODELS if model not in lacking]
    model = st.radio(
        "Model", offered, format_func=MODELS.__getitem__, captions=[_MODEL_HELP[m] for m in offered]
    )
    for other, reason in lacking.items():
        st.caption(f"**{MODELS[other]} is not offered.** {plain(reason)}")
    return model


def _choose_size(model: str) -> dict[str, Any]:
    if model == "finite":
        return {"topics": st.number_input("Number of topics", *LIMITS["topics"], value=50, width=220)}
    detail = st.radio(
        "Level of detail",
        _DETAIL_HELP,
        index=list(_DETAIL_HELP).index(Settings.detail),
        format_func=str.capitalize,
        captions=list(_DETAIL_HELP.values()),
    )
    st.caption("These counts are typical of 5,000 abstracts. The run infers the count for yours.")
    return {"detail": detail}


def _choose_sampling(model: str) -> dict[str, Any]:
    fields = {
        "chains": (
            "Chains",
            "Independent tries. The verdict needs two or more, and more give steadier colours.",
        ),
        "sweeps": ("Sweeps", "A sweep is one pass over every word. Empty: stop when the chains agree."),
        "seed": ("Seed", "The same patents, settings and seed give the same result."),
        "beta": ("β", "Smaller gives more, sharper topics. Empty: set by the level of detail."),
        "alpha": ("α", "Larger lets a pair spread over more topics. Empty: learned from the patents."),
    }
    if model != "finite":
        fields["gamma"] = ("γ", "Larger makes new topics easier to open. Empty: learned from the patents.")
        fields["start_topics"] = ("Starting topics", "Empty: the chains start far apart, the harder test.")
    if model == "influence":
        fields["topics"] = ("Number of topics", "Empty: inferred.")
    choices: dict[str, Any] = {}
    with st.container(horizontal=True):
        for name, (label, explanation) in fields.items():
            kind = float if name in ("alpha", "beta", "gamma") else int
            default = getattr(Settings, name)
            low, high = map(kind, LIMITS[name])
            value = st.number_input(
                label,
                low,
                high,
                default,
                format="%.3f" if kind is float else None,
                help=explanation,
                placeholder="Automatic",
                width=200,
            )
            choices[name] = default if value is None else value
    choices["hold_out"] = st.radio(
        "Score perplexity on",
        ("words", "patents"),
        format_func={
            "words": "Words set aside from every patent",
            "patents": "Whole patents set aside",
        }.__getitem__,
        horizontal=True,
        help="Perplexity is how surprised the model is by text that it was not shown.",
    )
    return choices
