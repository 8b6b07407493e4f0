"""Whether the chains agree."""

from dataclasses import dataclass, field

MAJOR_SHARE = 0.002
"""A major topic holds more than this share of the words."""


@dataclass(frozen=True)
class Verdict:
    converged: bool
    summary: str
    """The finding in plain words."""
    major_topics: tuple[int, int]
    """The range of the count of major topics over the kept draws."""
    perplexity: float | None
    """Held-out perplexity, with each word's probability averaged over draws. None if nothing is held out."""
    diagnostics: list[dict[str, float | str | None]] = field(default_factory=list)
    """A row for each watched measure: measure, gap (between chains), allowed (gap), r_hat, ess."""
