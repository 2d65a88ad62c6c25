"""A plain web host on loopback, and Pyodide from its npm package."""

import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import contextmanager
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from rangeband_publish import PYODIDE

_INSTALLED = tempfile.TemporaryDirectory(prefix="pyodide-")


@cache
def _install():
    """Gives why Pyodide could not be installed, if it could not."""
    if (npm := shutil.which("npm")) is None:
        return "npm is not on the PATH"
    command = [npm, "install", "--prefer-offline", "--ignore-scripts", "--no-audit", "--prefix", _INSTALLED.name]
    ran = subprocess.run([*command, "--fetch-retries=1", PYODIDE], capture_output=True, text=True)
    return ran.stderr if ran.returncode else None


def npm_pyodide():
    if reason := _install():
        stop = pytest.fail if os.environ.get("RANGEBAND_REQUIRE_BROWSER") else pytest.skip
        stop(f"a site's tests need {PYODIDE} from npm: {reason}")
    return Path(_INSTALLED.name, "node_modules/pyodide")


class PlainHandler(SimpleHTTPRequestHandler):
    """It knows no type for WebAssembly or `.mjs`, and lets a browser keep any file for ten minutes, as hosts do."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def guess_type(self, path):
        types = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
        return types.get(Path(path).suffix, "application/octet-stream")

    def do_GET(self):
        del self.headers["If-Modified-Since"]  # Its seconds are too coarse for a test that publishes twice.
        if self.server.down:
            self.close_connection = True
        else:
            self.server.requested.append(self.path)
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """While it is `down`, it hangs up on every request."""

    request_queue_size = 64

    def __init__(self, folder, handler):
        super().__init__(("127.0.0.1", 0), partial(handler, directory=folder))
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.down = False
        self.requested = []

    def handle_error(self, *_):
        """A browser that closes may leave a download half done."""


@contextmanager
def hosted(folder, handler=PlainHandler):
    with Host(folder, handler) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
