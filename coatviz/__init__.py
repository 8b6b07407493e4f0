"""What inventors work on together: coauthor topic models for patent analysts."""

from coatviz.errors import CoatvizError
from coatviz.version import __version__
lazy from coatviz.api import Comparison, Study, compare, fit, load, open_run
lazy from coatviz.corpus import load_sample

__all__ = [
    "CoatvizError",
    "Comparison",
    "Study",
    "__version__",
    "compare",
    "fit",
    "load",
    "load_sample",
    "open_run",
]
