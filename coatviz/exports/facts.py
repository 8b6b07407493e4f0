"""What a reader needs to know about a run to trust it, for the report and the workbook."""

from dataclasses import asdict

from coatviz.analysis.influence import resolution
from coatviz.exports.source import Source
from coatviz.figures.style import span
from coatviz.model import MODELS
from coatviz.version import __version__

_SETTINGS = {
    "topics": "Fixed number of topics",
    "start_topics": "Topics at the start",
    "chains": "Chains",
    "seed": "Seed",
    "gamma": "γ, held at",
}


def corpus_facts(source: Source) -> dict[str, str]:
    analysis = source.analysis
    corpus = analysis.corpus
    return {
        "Patents": f"{corpus.counts.shape[0]:,}",
        "Inventors": f"{len(corpus.inventors):,}",
        "Pairs": f"{len(corpus.pairs):,}",
        "Topics": f"{len(analysis.shown_topics):,}",
        "Major topics": f"{analysis.shown_topics['major'].sum():,}",
        "Years": span(analysis.calendar.tolist()) if len(analysis.calendar) else "Undated",
    }


def run_facts(source: Source) -> dict[str, str]:
    run, analysis = source.run, source.analysis
    settings, result = run.settings, analysis.result
    chosen = asdict(settings)
    facts = {"Model": MODELS[settings.model], "Level of detail": settings.detail}
    facts |= {label: str(chosen[name]) for name, label in _SETTINGS.items() if chosen[name] is not None}
    facts |= {"α": f"{result.alpha:.3g}", "β": f"{result.beta:.3g}", "Sweeps": f"{result.sweep:,}"}
    facts |= {"State": run.status().label, "Verdict": result.verdict.summary}
    if result.verdict.perplexity is not None:
        facts[f"Perplexity on held-out {settings.hold_out}"] = f"{result.verdict.perplexity:,.1f}"
    if result.influence:
        facts["Citations"] = resolution(analysis.corpus)
    return facts | {
        "Records kept": f"{len(analysis.corpus.patents):,}",
        "Records left out": f"{len(analysis.corpus.left_out):,}",
        "Edits to topics": f"{len(analysis.edits):,}",
        "Run started": run.created.date().isoformat(),
        "Made with": f"coatviz {__version__}",
    }
