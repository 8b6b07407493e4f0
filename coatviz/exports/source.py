"""What an export is made from."""

from dataclasses import dataclass
from functools import cached_property

from coatviz.runs import Run
lazy from coatviz.analysis import Analysis
lazy from coatviz.analysis.stored import open_analysis


@dataclass(frozen=True)
class Source:
    run: Run
    opened: Analysis | None = None
    """The run's analysis, if the caller has it. Otherwise it is opened only by an export that needs it."""

    @cached_property
    def analysis(self) -> Analysis:
        return self.opened or open_analysis(self.run)

    def has(self, part: str) -> bool:
        """Whether the run has what an export is `only_with`: "influence", "dates" or a "comparison"."""
        match part:
            case "influence":
                return self.analysis.result.influence is not None
            case "dates":
                return len(self.analysis.calendar) > 1
            case "comparison":
                return bool(self.run.manifest.get("series"))
        return True
