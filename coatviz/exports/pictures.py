"""Plotly figures as SVG and PNG, drawn by a browser on this computer that is cut off from the network."""

from collections.abc import Sequence

import kaleido
import plotly.graph_objects as go
from choreographer.browsers.chromium import Chromium
from choreographer.errors import BrowserFailedError, ChromeNotFoundError

from coatviz.errors import CoatvizError

WIDTH = 1000
PNG_SCALE = 2.5


class _Offline(Chromium):
    def get_cli(self) -> Sequence[str]:
        """The browser would otherwise call its maker as it starts."""
        flags = [
            "--disable-background-networking",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND",
        ]
        return [*super().get_cli(), *flags]


def render(figure: go.Figure, form: str) -> bytes:
    """`form` is "svg" or "png"."""
    picture = {
        "format": form,
        "width": figure.layout.width or WIDTH,
        "height": figure.layout.height,
        "scale": PNG_SCALE if form == "png" else 1,
    }
    # By default kaleido fetches MathJax from the internet. plotly.js comes from the installed package.
    browser = {"mathjax": False, "browser_cls": _Offline, "enable_extensions": False, "timeout": 300}
    try:
        return kaleido.calc_fig_sync(figure, opts=picture, kopts=browser)
    except (ChromeNotFoundError, BrowserFailedError) as error:
        raise CoatvizError(
            "Saving this picture needs Chrome, Chromium, Edge or Brave, and none could be started. Install "
            "one, or name it in BROWSER_PATH. The dashboard's own PNG and SVG buttons work in any browser."
        ) from error
