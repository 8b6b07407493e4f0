"""A real server, for tests in a browser."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

from coatviz.paths import ROOT

CHROMIUM_FLAGS = ["--disable-quic", "--disable-background-networking", "--enable-unsafe-swiftshader"]


def is_local(url):
    parts = urlsplit(url)
    return parts.scheme in ("data", "blob", "file") or parts.hostname == "127.0.0.1"


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)
    return value


@contextmanager
def serve(home, command=(sys.executable, "-m", "coatviz"), folder=ROOT):
    """Start the dashboard on a free port, and kill it at the end."""
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    process = subprocess.Popen(
        [*command, "--port", str(port), "--no-browser"],
        cwd=folder,
        env=os.environ | {"COATVIZ_HOME": str(home)},
    )

    def is_listening():
        assert process.poll() is None, "the server did not start"
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    try:
        wait_until(is_listening)
        yield SimpleNamespace(url=f"http://127.0.0.1:{port}", port=port, home=home, process=process)
    finally:
        process.kill()
        process.wait()
