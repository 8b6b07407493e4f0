"""Libraries that the server loads before its first visitor."""

import gc
import importlib
import pkgutil
from itertools import product

import pandas as pd
import plotly.graph_objects as go

from coatviz.analysis import palette
from coatviz.figures.style import figure

# Not `ui`: its components can be registered only once the server runs.
_PACKAGES = ("coatviz.analysis", "coatviz.figures")
_MODULES = (
    "coatviz.exports.charts",
    "coatviz.runs.arrays",
    "networkx",
    "pyarrow.dataset",
    "pyarrow.parquet",
    "scipy.cluster.hierarchy",
    "scipy.optimize",
)


def preload() -> None:
    """Spare the first page these imports, and every click a search through them for garbage.

    Streamlit collects garbage after each script, holding up the page's last messages. With the libraries'
    objects frozen out of it, that is quick. Nothing of a run may be open yet, or it might never be freed.
    """
    gc.disable()
    try:
        for package in map(importlib.import_module, _PACKAGES):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                importlib.import_module(module.name)
        for name in _MODULES:
            importlib.import_module(name)
        # plotly loads its classes, and its support for pandas, on first use.
        figure([go.Bar(x=pd.Series([1])), go.Scatter(), go.Heatmap()], "").to_json()
        for theme, dark in product(range(palette.THEME_COUNT), (False, True)):
            palette.shades(theme, dark)
        gc.freeze()
    finally:
        gc.enable()
