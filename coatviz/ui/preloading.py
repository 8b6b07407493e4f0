"""Libraries that the server loads before its first visitor."""

import gc
import importlib
from itertools import product

import plotly.graph_objects as go

from coatviz.analysis import palette

# No module of `ui`: its components can be registered only once the server runs.
_MODULES = (
    "coatviz.analysis.network.layout",
    "coatviz.analysis.stored",
    "coatviz.exports.charts",
    "coatviz.runs.arrays",
    "pyarrow.dataset",
    "pyarrow.parquet",
    "scipy.cluster.hierarchy",
)


def preload() -> None:
    """Spare the first page these imports, and every click a search through them for garbage.

    Streamlit collects garbage after each script, holding up the page's last messages. With the libraries'
    objects frozen out of it, that is quick. Nothing of a run may be open yet, or it might never be freed.
    """
    gc.disable()
    try:
        for name in _MODULES:
            importlib.import_module(name)
        go.Figure([go.Bar(), go.Scatter()]).to_json()  # plotly loads its classes and template on first use
        for theme, dark in product(range(palette.THEME_COUNT), (False, True)):
            palette.shades(theme, dark)
        gc.freeze()
    finally:
        gc.enable()
