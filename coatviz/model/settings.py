"""The choices that define a fit."""

from dataclasses import dataclass

from coatviz.errors import CoatvizError
lazy from coatviz.corpus.corpus import Corpus

MODELS = {
    "infinite": "Infinite coAT",
    "finite": "Finite coAT",
    "influence": "Collaboration and influence",
    "over-time": "Infinite coAT over time",
}
DETAILS = ("broad", "balanced", "fine")
LIMITS = {
    "topics": (1, 2_000),
    "start_topics": (1, 2_000),
    "chains": (1, 16),
    "sweeps": (1, 1_000_000),
    "seed": (0, 2**32 - 1),
    "beta": (0.001, 100),
    "alpha": (0.001, 1_000),
    "gamma": (0.001, 1_000),
}


@dataclass(frozen=True)
class Settings:
    """A field left as None is chosen by the sampler."""

    model: str = "infinite"
    detail: str = "balanced"
    topics: int | None = None
    """A fixed topic count: needed by finite coAT, and allowed for the influence model."""
    start_topics: int | None = None
    """Where every chain starts. By default they start far apart."""
    chains: int = 4
    sweeps: int | None = None
    """Run exactly this many sweeps, warm-up included. By default the run stops when its chains agree."""
    seed: int = 0
    beta: float | None = None
    """The topics' smoothing, in place of the one that `detail` gives."""
    alpha: float | None = None
    """Holds α at this value. By default it is resampled."""
    gamma: float | None = None
    """Holds γ at this value. By default it is resampled."""
    hold_out: str = "words"
    """What perplexity is scored on: "words" from every patent, or whole "patents"."""

    def __post_init__(self) -> None:
        for name, choices in (("model", MODELS), ("detail", DETAILS), ("hold_out", ("words", "patents"))):
            if getattr(self, name) not in choices:
                raise CoatvizError(f"The {name.replace('_', '-')} must be one of: {', '.join(choices)}.")
        for name, (low, high) in LIMITS.items():
            value = getattr(self, name)
            if value is not None and not low <= value <= high:
                raise CoatvizError(f"{name.replace('_', '-')} must be from {low:,} to {high:,}, not {value}.")
        if self.model == "finite" and self.topics is None:
            raise CoatvizError("Finite coAT needs a number of topics.")
        if self.topics is not None and self.model not in ("finite", "influence"):
            raise CoatvizError(
                f"{MODELS[self.model]} infers the number of topics. To fix it, choose finite coAT."
            )

    def check(self, corpus: Corpus) -> None:
        """Refuse a model that needs something the corpus lacks."""
        if self.model == "influence" and not len(corpus.citations):
            raise CoatvizError(
                "The influence model needs citations between the corpus's documents, and none was found. "
                "Export again with cited references, or add a column named 'cites' that lists the cited ids."
            )
        if self.model == "over-time" and corpus.documents["date"].nunique() < 2:
            raise CoatvizError(
                "The over-time model needs inventions of at least two different dates (copies count once). "
                "Load more patents, or export again with dates."
            )
