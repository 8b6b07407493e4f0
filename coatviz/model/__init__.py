"""What goes into a fit and what comes out, free of the compiled code in between."""

from coatviz.model.result import Influence, Result
from coatviz.model.settings import DETAILS, MODELS, Settings
from coatviz.model.verdict import MAJOR_SHARE, Verdict

__all__ = ["DETAILS", "MAJOR_SHARE", "MODELS", "Influence", "Result", "Settings", "Verdict"]
