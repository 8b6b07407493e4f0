"""What the analyst can change about how records become a corpus."""

from dataclasses import dataclass

from coatviz.errors import CoatvizError


@dataclass(frozen=True)
class CorpusOptions:
    stop_words: tuple[str, ...] = ()
    """Words or phrases to drop, beside the built-in ones."""
    min_patents: int | None = None
    """Drop terms found in fewer inventions than this. None scales it with the corpus."""
    max_share: float | None = None
    """Drop terms found in more than this share of the inventions. None scales it with the corpus."""
    families: bool = True
    """Count a patent family once. Exact copies of an abstract count once either way."""
    thesaurus: tuple[tuple[str, str], ...] | None = None
    """(label, replace by) rules for names. None takes the analyst's saved decisions."""

    def __post_init__(self) -> None:
        if self.min_patents is not None and self.min_patents < 1:
            raise CoatvizError("The least number of patents for a word must be 1 or more.")
        if self.max_share is not None and not 0 < self.max_share <= 1:
            raise CoatvizError("The greatest share of patents for a word must be above 0 and at most 1.")
