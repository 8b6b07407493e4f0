"""What inventors work on together: coauthor topic models for patent analysts."""

__version__ = "0.1.0"
