"""From a fit's estimates to the tables that an analyst reads."""

from coatviz.analysis.analysis import Analysis

__all__ = ["Analysis"]
