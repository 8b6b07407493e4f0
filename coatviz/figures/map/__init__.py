"""The map: a `Scene` says what to draw, and the browser's canvas or a plotly figure draws it."""

from coatviz.figures.map.coinventors import coinventor_scene, inventor_scene
from coatviz.figures.map.scene import Scene, browser_code, browser_style
from coatviz.figures.map.still import map_figure, network_figure

__all__ = [
    "Scene",
    "browser_code",
    "browser_style",
    "coinventor_scene",
    "inventor_scene",
    "map_figure",
    "network_figure",
]
