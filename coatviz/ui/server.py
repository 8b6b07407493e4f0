"""What the web server adds to Streamlit's: plain error messages, and a wall against outside requests."""

import logging
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from coatviz.errors import CoatvizError
from coatviz.runs.processes import spare
from coatviz.ui import ahead
lazy from coatviz.ui.preloading import preload
lazy from coatviz.ui.text import plain  # its component can be registered only once the server runs

# Whatever text a patent file smuggles onto a page, the browser then fetches nothing from elsewhere.
CONTENT_POLICY = "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; form-action 'self'"


def show_error(error: Exception) -> bool:
    """Show a fault that the analyst can fix as a message. Returns whether it was one."""
    if not isinstance(error, CoatvizError):
        return False
    st.error(plain(error), icon=":material/error:")
    return True


def show_error_and_way_back(error: Exception) -> bool:
    """An error in a callback or a fragment ends the run before the page around it is drawn."""
    if shown := show_error(error):
        st.button("Back to the page", icon=":material/arrow_back:")
    return shown


class _StayLocal:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message)["Content-Security-Policy"] = CONTENT_POLICY
            await send(message)

        if scope["type"] == "websocket":
            # Streamlit would judge a foreign origin by asking an outside service for this machine's address.
            headers = Headers(scope=scope)
            if "origin" in headers and headers["origin"].partition("://")[2] != headers.get("host"):
                await WebSocketClose(1008)(scope, receive, send)
                return
        await self.app(scope, receive, send_with_policy)


def middleware() -> list[Middleware]:
    hosts = st.get_option("server.allowedHosts") or None
    return [Middleware(TrustedHostMiddleware, allowed_hosts=hosts), Middleware(_StayLocal)]


def routes() -> list[Route]:
    """plotly.js, from the installed package. The browser asks whether its copy is current."""
    package = StaticFiles(packages=[("plotly", "package_data")])

    async def plotly_js(request: Request) -> Response:
        response = await package.get_response("plotly.min.js", request.scope)
        response.headers["Cache-Control"] = "no-cache"
        return response

    return [Route("/plotly.js", plotly_js)]


def _is_a_bug(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], CoatvizError))


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    logging.getLogger("streamlit.error_util").addFilter(_is_a_bug)
    spare.allowed = True
    ahead.allow()
    address = f"http://127.0.0.1:{st.get_option('server.port')}"
    print(f"coatviz is at {address}. Ctrl-C stops the dashboard; runs go on without it.", flush=True)
    if not st.get_option("server.headless"):  # Streamlit opens no tab for an st.App
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    preload()  # while the browser starts: its request waits in the socket
    yield
