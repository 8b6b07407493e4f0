"""Where the files that are not Python modules are, in a checkout and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parent

ROOT = PACKAGE / "dashboard" if (PACKAGE / "dashboard").is_dir() else PACKAGE.parent
"""The folder that holds app.py, pages and .streamlit."""
