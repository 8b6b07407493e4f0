"""Where the dashboard's files are, in a checkout and in an installed wheel, and where the user's go."""

import os
from pathlib import Path

import platformdirs

PACKAGE = Path(__file__).parent

ROOT = PACKAGE / "dashboard" if (PACKAGE / "dashboard").is_dir() else PACKAGE.parent
"""The folder that holds app.py, pages and .streamlit."""


def home() -> Path:
    """Where coatviz keeps its data: COATVIZ_HOME, or the user's data folder."""
    chosen = os.environ.get("COATVIZ_HOME")
    return Path(chosen).expanduser().absolute() if chosen else platformdirs.user_data_path("coatviz", False)
